start: Oben beginnen
top: Alle {objects}
bottom: Alle Merkmale zugleich
shared:
  one: Merkmale
  other: Was alle haben
below: Eingrenzen
above: Erweitern
rules: Regeln in diesen Daten
rule: Was {premise} hat, hat auch {conclusion}.
always: Alle {objects} haben {conclusion}.
never: Nichts in diesen Daten hat {premise}.
never_known: 'Für nichts in diesen Daten ist {premise} belegt. Leere Zellen lassen es für {n:objects} offen.'
share_known: '{share} der {total}, für die es bekannt ist'
empty_known: Dieser Punkt steht für alle Merkmale zugleich; das ist in diesen Daten für nichts belegt.
empty: Dieser Punkt steht für alle Merkmale zugleich; das trifft in diesen Daten auf nichts zu.
not_drawn: Diese Gruppe ist nicht gezeichnet. Hervorgehoben sind die Gruppen, die sie enthalten.
compare: Vergleichen mit …
in_table: In der Tabelle zeigen
in_rules: In den Regeln suchen
open: Auf eigener Seite öffnen
comparison: Zwei Gruppen
choose_second: Wählen Sie nun einen anderen Punkt im Diagramm.
group: '{objects} mit {names}'
group_all: '{objects}'
group_size: 'Alle {group}: {n}'
both_have: Gilt für alle in beiden Gruppen
not_all: Gilt für alle {these}, aber nicht für alle {those}
maybe_all: Gilt für alle {these}; leere Zellen lassen es für {those} offen
share_of_those: '{part} von {total} in der anderen Gruppe'
none_known: keine belegt, da einige Zellen leer sind
in_both: Mitglieder beider
join: Kleinste Gruppe um beide (Supremum)
meet: Größte Gruppe in beiden (Infimum)
