title: Prüfungen
headline:
  one: Die Daten bestehen ihre Prüfung.
  other: Die Daten bestehen alle {n} Prüfungen.
failing:
  one: Eine von {total} Prüfungen schlägt fehl.
  other: '{n} von {total} Prüfungen schlagen fehl.'
mostly_undecided:
  one: Wegen fehlender Werte bleibt eine von {total} Prüfungen offen.
  other: Wegen fehlender Werte bleiben {n} von {total} Prüfungen offen.
intro: Diese Aussagen sollen für die Daten gelten. Sie werden jedes Mal geprüft, wenn der Bericht erstellt wird.
holds: ✓ Gilt
fails: ✗ Gilt nicht
outcome_undecided: '? Offen'
undecided_majority: Wegen fehlender Werte sind mehr Zeilen offen ({undecided}) als entschieden ({decided}).
tally_decided: Unter den entschiedenen Zeilen trifft es auf {part} von {total} zu.
untested: Nicht auf die Probe gestellt
untested_rule: Es gibt keine {objects}, die die Bedingung erfüllen.
untested_never: Es gibt keine {objects} zum Prüfen.
untested_dependency: Keine zwei Zeilen stimmen in diesen Spalten überein.
claim_rule: Wenn {premise}, dann {conclusion}.
claim_rule_always: Immer {conclusion}.
claim_never: Nie {premise}.
claim_never_always: Es gibt keine {objects}.
claim_dependency: Zeilen, die in {premise} übereinstimmen, stimmen auch in {conclusion} überein.
claim_dependency_always: Alle Zeilen stimmen in {conclusion} überein.
tally: Trifft in {part} von {total} Fällen zu ({share}).
required: Verlangt sind mindestens {share}.
evidence: Ansehen
counterexamples:
  one: Ein Gegenbeispiel
  other: '{n} Gegenbeispiele'
undecided: '{n} offen, weil ein Wert fehlt'
cases: Alle Gegenbeispiele und offenen Zeilen
