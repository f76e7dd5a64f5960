object: Name
attribute: Merkmal
attributes: Merkmale
description: Bedeutung
intent: Gemeinsame Merkmale
extent: Mitglieder
support: '{Objects}'
premise: Wenn
conclusion: Dann
frequency: Dann
matching: '{Rows}'
out_of: Von
premise_rate: Anteil
remaining_rate: Übrige
baseline_rate: Insgesamt
confounder: Gilt nicht innerhalb
together: Nie alle zugleich
determinant: Diese Spalten
dependent: Bestimmen diese
key: Spalten
at_all: '{Objects} über 0'
mean_degree: Mittlerer Grad
why: Grund
others: Bezug
factor: Faktor
gain: Neue Kreuze
covered: Bisher abgedeckt
grade_r: 'Rang: Merkmale'
grade_s: 'Rang: {objects}'
dependents: Bestimmen
tested: Geprüft durch
remark: Hinweis
exceptions: Ausnahmen
row: Zeile
line: Zeile der Datei
column: Spalte
found: Dort steht
usual: Üblich ist
agreeing: So oft
group: Unter Zeilen mit
repeats: Stimmt überein mit
rising: Wenn diese steigen
following: Diese Spalte
trend: Verlauf
table_key: Schlüssel der Tabelle
further_columns: Weitere Spalten
rows: Zeilen
counterexample: Gegenbeispiel
has: Es hat
reason: Begründung
examples: Beispiele
stability: Stabilität
stability_low: Stabilität, mindestens
stability_high: höchstens
separation: Abgrenzung
lift: Lift
undecided: Offen
confidence: Konfidenz
check: Prüfung
finding: Befund
conflict: Widerspricht
step: Schritt
rules_before: Regeln vorher
rules_after: Regeln nachher
size_before: Umfang vorher
size_after: Umfang nachher
subgroup: Gruppe
outcome: Zielgröße
rate: Anteil
mean: Mittelwert
