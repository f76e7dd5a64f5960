title: Regeln
headline:
  one: Eine Regel gilt in diesen Daten ohne Ausnahme.
  other: '{n} Regeln gelten in diesen Daten ohne Ausnahme.'
none: Keine Regel gilt in diesen Daten ohne Ausnahme.
caution: 'Eine Regel beschreibt diese {objects} und ist kein Gesetz: Je weniger sie belegen, desto eher ist sie Zufall.'
subtracted: Was schon durch die Skalen gilt, ist weggelassen.
by_cases: Ebenso, was aus anderen Regeln folgt, indem man die übrigen Werte einer Spalte ausschließt.
narrowed:
  one: Es gibt zu viele Regeln, um alle zu berechnen. Regeln, die keine {objects} betreffen, fehlen daher.
  other: Es gibt zu viele Regeln, um alle zu berechnen. Regeln, die weniger als {n:objects} betreffen, fehlen daher.
rules: Was immer folgt
never: Nie zusammen
never_intro: Es gibt keine {objects} mit allen Merkmalen einer dieser Zeilen.
never_intro_incomplete: Es sind keine {objects} mit allen Merkmalen einer dieser Zeilen bekannt.
define_implication: 'Implikation: Eine Regel ohne Ausnahme in den Daten: Jeder Gegenstand mit der Prämisse hat auch die Konklusion.'
define_base: 'Stammbasis: Die kürzeste Liste von Implikationen, aus der alle anderen folgen. Auch Duquenne-Guigues-Basis genannt.'
define_closure: 'Hülle: Einige Merkmale samt allen, die aus ihnen folgen.'
reading_stem: 'Die Regeln bauen aufeinander auf: Was eine folgert, kann die Bedingung der nächsten erfüllen.'
reading_proper-premises: Jede Regel nennt eine kürzeste Bedingung für das, was sie folgert.
reading_minimal-generators: Jede Regel nennt eine kürzeste Beschreibung einiger {objects} und alles, was sie sonst gemeinsam haben.
imported: Diese Regeln stammen aus einer Datei und wurden an den Daten geprüft.
longest:
  one: Bedingungen haben höchstens ein Merkmal.
  other: Bedingungen haben höchstens {n} Merkmale.
only_premise: Aufgeführt sind nur Regeln, deren Bedingung eines von {names} enthält.
only_conclusion: Aufgeführt sind nur Regeln, die eines von {names} folgern.
gaps: In {columns} fehlen Werte, und ein fehlender Wert gilt als unbekannt. „Offen“ zählt die {objects}, die eine Regel verletzen könnten, wenn ihre Werte bekannt wären. Ein fehlender Wert kann auch dazu führen, dass eine wahre Regel hier fehlt.
column_count: '{n} Spalten'
unlisted:
  one: Eine Regel besagt nur, dass ein Merkmal ganz oder gar nicht gilt, und ist nicht aufgeführt.
  other: '{n} Regeln besagen nur, dass ein Merkmal ganz oder gar nicht gilt, und sind nicht aufgeführt.'
see_hidden:
  one: Eine solche Regel ansehen.
  other: '{n} solche Regeln ansehen.'
hidden: Offen wegen fehlender Werte
hidden_intro: Zu diesen Regeln ist kein Gegenbeispiel bekannt, doch manchmal fehlt der Wert, der sie bestätigen würde. Geprüft wurden Bedingungen mit bis zu zwei Merkmalen.
inconclusive: Zu viele Werte fehlen für ein Urteil
inconclusive_intro: Zu diesen Regeln ist kein Gegenbeispiel bekannt, doch die Werte, die sie verletzen könnten, fehlen oft. Sie zählen nicht zu den Regeln oben.
inconclusive_never: Nie zusammen beobachtet, doch zu viele Werte fehlen
inconclusive_never_intro: Es sind keine {objects} mit allen Merkmalen einer dieser Zeilen bekannt, doch die Werte, die solche zeigen könnten, fehlen oft.
refuted: Durch ein Gegenbeispiel widerlegt
refuted_intro: Diese Regeln gelten für die {objects} der Tabelle, aber nicht allgemein. Die Exploration nennt zu jeder ein Gegenbeispiel.
refuted_never: Nur in einem Gegenbeispiel zusammen
refuted_never_intro: In der Tabelle treten die Merkmale einer dieser Zeilen nie alle zugleich auf, aber die Exploration nennt ein Beispiel dafür.
broken: Nicht bestätigt
broken_intro: Zu jeder dieser Regeln der Datei gibt es {objects}, die die Bedingung erfüllen, die Folgerung aber nicht.
background: Als bekannt vorausgesetzt
background_intro: Diese Regeln wurden vorab angegeben. Was allein aus ihnen folgt, steht daher oben nicht.
excluded: Bekanntlich nie zusammen
steps: Wie die Regeln vereinfacht wurden
steps_intro: Jeder Schritt erhält die Bedeutung der ganzen Liste. Ihr Umfang ist die Zahl der darin genannten Merkmale.
downloads: 'Regeln herunterladen:'
as_text: Text
as_json: JSON
as_latex: LaTeX
as_arules: CSV für arules
term: Die Regeln sind Implikationen.
term_stem: Die Regeln sind Implikationen. Zusammen bilden sie die Stammbasis, aus der alle anderen folgen.
term_proper-premises: Die Regeln sind Implikationen, und ihre Bedingungen sind die echten Prämissen.
term_minimal-generators: Die Regeln sind Implikationen, und ihre Bedingungen sind die minimalen Erzeuger der Begriffe.
shortened: Beide Seiten sind so weit gekürzt, wie die ganze Liste ihre Bedeutung behält.
unsettled: Die Suche nach Regeln, die durch Fallunterscheidung aus den anderen folgen, hat ihre Grenze erreicht. Einige solche Regeln können daher geblieben sein.
define_proper_premise: 'Echte Prämisse: Eine Menge von Merkmalen, aus der ein weiteres Merkmal folgt, aus keinem ihrer Teile aber.'
define_generator: 'Minimaler Erzeuger: Eine Menge von Merkmalen, die genau die Gegenstände eines Begriffs beschreibt, während keiner ihrer Teile das tut.'
frequent_none: Keine Regel, die mindestens {least:objects} betrifft, gilt in diesen Daten ohne Ausnahme.
frequent_headline:
  one: Eine Regel betrifft mindestens {least:objects} und gilt in diesen Daten ohne Ausnahme.
  other: '{n} Regeln betreffen mindestens {least:objects} und gelten in diesen Daten ohne Ausnahme.'
significant_headline:
  one: Eine Regel hebt sich in diesen Daten vom Zufall ab.
  other: '{n} Regeln heben sich in diesen Daten vom Zufall ab.'
significant_none: Keine Regel hebt sich in diesen Daten vom Zufall ab.
significant_intro: Jede Regel vergleicht die {rows}, die eine Bedingung erfüllen, mit den übrigen. Die deutlichsten stehen zuerst. Keine beweist eine Ursache, und eine weitere Spalte kann dahinterstehen.
significant_confounders: Unter „Gilt nicht innerhalb“ steht eine Spalte, in deren Gruppen der Unterschied verschwindet oder sich umkehrt.
significant_part: Dies sind die {listed} deutlichsten.
significant_gaps: '{Rows}, denen in den Spalten einer Regel eine Zelle fehlt, zählen für diese nicht.'
omitted: Was diese Seite auslässt
omitted_scope: Geprüft wurden Bedingungen aus bis zu zwei Merkmalen. Die Umkehrung einer Regel und dieselbe Regel mit anderen Schwellen werden nicht wiederholt.
omitted_restated: Spalten, die dasselbe ausdrücken, zählen als eine.
omitted_exact:
  one: Die Liste dessen, was ausnahmslos gilt, ob zufällig oder nicht, hat eine Regel und wird nicht gezeigt.
  other: Die Liste dessen, was ausnahmslos gilt, ob zufällig oder nicht, hat {n} Regeln und wird nicht gezeigt.
omitted_declare: Eine Seite der ausnahmslosen Regeln liefert eine Analyse mit {line} in der Projektdatei.
omitted_download_rules: Was immer folgt, ungefiltert herunterladen (CSV)
omitted_download_never: Was nie zusammen vorkommt, ungefiltert herunterladen (CSV)
term_significant: Die Regeln sind produktiv und nach Fishers exaktem Test auf dem 5-%-Niveau signifikant, korrigiert für die ganze Suche.
