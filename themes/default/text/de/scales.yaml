title: Skalen
intro: Die ursprüngliche Tabelle enthält Werte wie Wörter und Zahlen. Eine Skala macht aus jeder Spalte Merkmale, die zutreffen oder nicht. Das ist eine Deutung.
proposed: Diese Skalen wurden aus den Daten vorgeschlagen und nicht von Hand gewählt. Andere Skalen ergäben andere Gruppen und Regeln.
left_out: 'Ausgelassen:'
reason_identifier: benennt jede Zeile
reason_personal: identifiziert Personen
reason_form_metadata: vom Umfrageprogramm hinzugefügt
reason_free_text: Freitext
reason_constant: in jeder Zeile gleich
reason_empty: leer
reason_duplicate: nur ein anderer Code für eine frühere Spalte
reason_unreadable: einige Zahlen oder Daten sind nicht lesbar
reason_too_many_values: zu viele Werte
reason_too_many_columns: damit die Ergebnisse lesbar bleiben
type_nominal: getrennte Werte (nominal)
type_flag: ja oder nein (Flag)
type_dichotomic: eines oder das andere (dichotom)
type_ordinal: geordnet (ordinal)
type_interordinal: mindestens und höchstens (interordinal)
type_biordinal: zu zwei Polen hin (biordinal)
type_multiordinal: mehrere Ordnungen (multiordinal)
type_contranominal: was ein Wert nicht ist (kontranominal)
type_bins: Bereiche (Klassen)
type_custom: eigene Skala
size:
  one: 1 Merkmal
  other: '{n} Merkmale'
missing:
  one: 1 Wert fehlt
  other: '{n} Werte fehlen'
value: Wert
diagram: Diagramm der Skala für {column}
logic: Gilt schon durch die Skala
rule: Was {premise} hat, hat auch {conclusion}.
always: Jeder Wert hat {conclusion}.
never: Kein Wert hat {premise}.
exclusive: Keine zwei dieser Merkmale treten zusammen auf.
too_many: Es sind zu viele Regeln, um sie aufzuzählen.
no_logic: Keines dieser Merkmale folgt aus anderen.
define_scale: 'Skala: Die Vorschrift, die aus einer Spalte mit Wörtern oder Zahlen Merkmale macht, etwa „mindestens 200“.'
section: Von Spalten zu Merkmalen
teaser: Wie aus jeder Spalte der ursprünglichen Tabelle Merkmale wurden.
see: Jede Skala ansehen
