object_same: wiederholt die Zeile
always: immer
more_often: häufiger
less_often: seltener
never: nie
object_combined: hat genau das, was diese gemeinsam haben
object_full: hat jedes Merkmal
attribute_same: wiederholt die Spalte
attribute_combined: gilt genau dort, wo all diese gelten
attribute_full: gilt in jeder Zeile
only_as_key: nur als Schlüssel
constant: in jeder Zeile gleich
rises: steigt
falls: fällt
counterexample: Gegenbeispiel
undecided: offen
reduction: Reduktion
composition: Komposition
generalization: Verallgemeinerung
simplification: Vereinfachung
right_simplification: Rechte Vereinfachung
