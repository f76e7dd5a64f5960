title: Die Daten befragen
teaser: Kreuzen Sie an, was Sie wissen, und sehen Sie, was daraus folgt. Oder prüfen Sie eine eigene Regel.
known: Was wissen Sie?
find: Merkmal suchen
nothing_yet: Noch ist nichts angekreuzt, also zählen alle {objects}.
remove: '{name} entfernen'
matches:
  one: '{Objects}: 1 von {total} passt'
  other: '{Objects}: {n} von {total} passen'
no_match: Keine {objects} passen
no_known_match: Kein Treffer ist belegt
excluded: 'Nicht gezählt, weil eine Zelle leer ist: {n:objects}.'
unknown_count: '{n} unbekannt'
in_diagram: Im Diagramm zeigen
certain: Was alle außerdem haben
nothing_certain: Sonst ist nichts für alle belegt.
because: folgt aus {premise}, in {n} von {n}
because_all: gilt für alle {n:objects}
likely: Was wahrscheinlich ist
overall: insgesamt {share}
absent: Was darunter nicht vorkommt
absent_known: Was darunter nicht belegt ist, bei einigen leeren Zellen
decide: Was würde entscheiden?
choose_target: Wählen Sie, was Sie wissen möchten
settled_yes: 'Das steht fest: Alle haben {target}.'
settled_no: 'Das steht fest: {target} kommt darunter nicht vor.'
open: '{target} gilt für {part} von {total}.'
open_known:
  one: 'Soweit bekannt, gilt {target} für {part} von {total}. In einem weiteren Fall ist die Zelle leer, und die Daten sagen nichts dazu.'
  other: 'Soweit bekannt, gilt {target} für {part} von {total}. In {n} weiteren Fällen ist die Zelle leer, und die Daten sagen nichts dazu.'
target_unknown:
  one: 'Die Daten sagen nichts dazu: Die Zelle für {target} ist leer.'
  other: 'Die Daten sagen nichts dazu: Alle {n} Zellen für {target} sind leer.'
settling: 'Jedes dieser Merkmale würde es entscheiden:'
closest: 'Diese entscheiden es nicht, sagen aber am meisten:'
undecidable: Kein weiteres Merkmal unterscheidet sie.
then_yes: dann ja, in {n} von {n}
then_no: dann nein, in {n} von {n}
then_maybe: dann ja in {part} von {n}
add: Ankreuzen
test: Eine eigene Regel prüfen
if: Wenn
then: Dann
add_if: Bedingung hinzufügen
add_then: Folge hinzufügen
holds_title: Sie gilt in diesen Daten
fails_title: Sie gilt nicht
almost_title: Sie gilt fast immer
share_title: Sie gilt in {share} der Fälle
open_title: Sie gilt überall, wo die Zellen gefüllt sind
mostly_open_title: Leere Zellen lassen die meisten Fälle offen
unknown_title: Die Zellen sind leer, also sagen die Daten nichts dazu
untested_title: Nichts erfüllt die Bedingung, also sagen die Daten nichts dazu
tally:
  one: '{Objects} mit {premise}: 1 von {total} hat {conclusion} ({share}).'
  other: '{Objects} mit {premise}: {n} von {total} haben {conclusion} ({share}).'
tally_known:
  one: '{Objects} mit {premise}, für die es bekannt ist: 1 von {total} hat {conclusion} ({share}).'
  other: '{Objects} mit {premise}, für die es bekannt ist: {n} von {total} haben {conclusion} ({share}).'
tally_all:
  one: '{Objects}: 1 von {total} hat {conclusion} ({share}).'
  other: '{Objects}: {n} von {total} haben {conclusion} ({share}).'
tally_all_known:
  one: '{Objects}, für die es bekannt ist: 1 von {total} hat {conclusion} ({share}).'
  other: '{Objects}, für die es bekannt ist: {n} von {total} haben {conclusion} ({share}).'
required: Verlangt sind mindestens {share}.
counterexamples:
  one: 1 Gegenbeispiel
  other: '{n} Gegenbeispiele'
undecided: '{n} offen, wegen einer leeren Zelle'
examples:
  one: 1 Beispiel
  other: '{n} Beispiele'
gaps: 'Einige davon haben leere Zellen, die weder als Ja noch als Nein zählen: {columns}.'
