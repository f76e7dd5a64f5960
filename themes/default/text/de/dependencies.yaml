title: Abhängigkeiten
headline:
  one: Unter den {columns} Spalten gibt es einen Fall, in dem einige eine andere bestimmen.
  other: Unter den {columns} Spalten gibt es {n} Fälle, in denen einige eine andere bestimmen.
headline_near:
  one: Unter den {columns} Spalten gibt es einen Fall, in dem einige eine andere in allen oder fast allen Zeilen bestimmen.
  other: Unter den {columns} Spalten gibt es {n} Fälle, in denen einige eine andere in allen oder fast allen Zeilen bestimmen.
example: Zum Beispiel stimmen Zeilen, die in {left} übereinstimmen, immer auch in {right} überein.
intro: Spalten bestimmen eine andere, wenn sie genügen, um deren Wert nachzuschlagen. Das beschreibt diese Tabelle, und neue Zeilen können es ändern.
compared: Diese Seite vergleicht {columns}.
compared_list: Die {n} verglichenen Spalten
cells: Zellen werden verglichen, wie sie dastehen, und eine leere Zelle gleicht einer anderen leeren.
empty_in: Leere Zellen gibt es in {columns}.
empty_in_many: '{n} Spalten haben leere Zellen.'
limited:
  one: Nur einzelne Spalten werden geprüft.
  other: Höchstens {n} Spalten werden kombiniert.
narrowed:
  one: Es gibt zu viel zu vergleichen, daher werden nur einzelne Spalten geprüft.
  other: Es gibt zu viel zu vergleichen, daher werden höchstens {n} Spalten kombiniert.
shortened:
  one: Es gibt zu viel aufzulisten, daher zeigen die Listen nur einzelne Spalten.
  other: Es gibt zu viel aufzulisten, daher zeigen die Listen nur Kombinationen aus höchstens {n} Spalten.
sections_dropped: Einige Abschnitte dieses Berichts bräuchten zu viel Rechenzeit und fehlen daher.
cover: Welche Spalten welche bestimmen
cover_intro:
  one: Alles, was ausnahmslos gilt, folgt aus dieser einen Regel.
  other: Alles, was ausnahmslos gilt, folgt aus diesen {n} Regeln.
tested: Eine Regel wird durch die Zeilen geprüft, die auf ihrer linken Seite mit einer anderen Zeile übereinstimmen. Je weniger das sind, desto eher ist sie Zufall. Eine Regel mit dem Vermerk „nur als Schlüssel“ gilt, weil ihre linke Seite alle verschiedenen Zeilen unterscheidet.
exceptions: Zeilen zum Nachprüfen
exceptions_intro: Jede dieser Zellen weicht von dem ab, was in gleichartigen Zeilen üblich ist. Oft ist das ein Tippfehler. Die deutlichsten Fälle stehen zuerst.
exceptions_part: Erfasst sind die {examined} deutlichsten der {n} Abhängigkeiten mit Ausnahmen.
concealed: Zellen, die als ••• erscheinen, werden nicht veröffentlicht.
no_exceptions: Auch wenn bis zu {share} der Zeilen wegfallen dürfen, zeigt sich keine weitere Abhängigkeit.
keys: Was die Zeilen unterscheidet
keys_intro: Keine zwei Zeilen stimmen in allen Spalten einer dieser Mengen überein. Jede Menge ist ein Schlüssel.
keys_without: Abgesehen davon stimmen keine zwei Zeilen in allen Spalten einer dieser Mengen überein.
duplicates:
  one: Eine Zeile stimmt in {columns} mit einer früheren überein, also unterscheiden diese Spalten nicht alle Zeilen.
  other: '{n} Zeilen stimmen in {columns} mit einer früheren überein, also unterscheiden diese Spalten nicht alle Zeilen.'
all_compared: allen {n} verglichenen Spalten
duplicates_part: Dies sind die ersten {listed}.
duplicates_label: Zeilen, die in den verglichenen Spalten übereinstimmen
no_short_key: Keine Menge aus so wenigen Spalten unterscheidet alle verschiedenen Zeilen.
one_row: Es gibt keine zwei verschiedenen Zeilen, die zu unterscheiden wären.
order: Spalten, die zusammen steigen oder fallen
order_intro: Ist eine von zwei Zeilen in allen linken Spalten mindestens so hoch wie die andere, dann ist sie in einer steigenden Spalte nie die niedrigere und in einer fallenden nie die höhere.
order_scope:
  one: Verglichen wurden die {columns} Spalten mit Zahlen, Datumsangaben oder geordneten Werten, jede für sich. Eine fehlende Zelle steht vor jedem Wert.
  other: Verglichen wurden die {columns} Spalten mit Zahlen, Datumsangaben oder geordneten Werten, bis zu {n} zugleich. Eine fehlende Zelle steht vor jedem Wert.
diagram: Die Spalten als Diagramm
diagram_intro: Wer von einer Spalte aus den Linien nach oben folgt, erreicht alles, was sie bestimmt. Ein Punkt ohne eigene Spalte steht für eine Kombination, die daneben genannt ist.
diagram_example: Zum Beispiel gelangt man von {left} zu {right}.
diagram_part: Alle {total} Spalten wären nicht mehr lesbar, daher sind {n} aus den am besten geprüften Regeln gezeigt.
form: Wiederholt sich die Tabelle?
form_1nf: Ja. Diese Spalten sind nur Teil eines Schlüssels und bestimmen doch eine andere, deren Wert deshalb immer wieder gespeichert wird. In der Sprache der Datenbanken ist die Tabelle in der ersten Normalform, aber nicht in der zweiten.
form_2nf: Ja. Diese Spalten sind kein Schlüssel und bestimmen doch eine andere, deren Wert deshalb immer wieder gespeichert wird. In der Sprache der Datenbanken ist die Tabelle in der zweiten Normalform, aber nicht in der dritten.
form_3nf: Ein wenig. Diese Spalten sind kein Schlüssel und bestimmen doch eine Spalte, die zu einem gehört. In der Sprache der Datenbanken ist die Tabelle in der dritten Normalform, aber nicht in der Boyce-Codd-Normalform.
form_bcnf: Nein. Nur Schlüssel bestimmen andere Spalten, also führt keine Abhängigkeit dazu, dass eine Angabe doppelt gespeichert wird. In der Sprache der Datenbanken ist die Tabelle in der Boyce-Codd-Normalform.
form_distinct: Zeilen, die in allen verglichenen Spalten übereinstimmen, zählen dabei als eine.
offenders: Abhängigkeiten, die gegen die nächste Normalform verstoßen
offenders_part: Dies sind die {listed} kürzesten von {n}.
decomposition: Eine mögliche Aufteilung
decomposition_intro: Diese {n} Tabellen sind in der dritten Normalform, erhalten jede Abhängigkeit und lassen sich verlustfrei wieder zusammenfügen. Vor dem Aufteilen sollte feststehen, dass die Abhängigkeiten kein Zufall sind.
no_decomposition: Es wird keine Aufteilung vorgeschlagen, denn von {n} Regeln sind die meisten vermutlich Zufall.
list: Alle Abhängigkeiten
list_intro: In keiner von ihnen ist links eine Spalte entbehrlich.
list_near: Bis zu {share} der Zeilen dürfen Ausnahmen sein.
term: Dies sind die minimalen funktionalen Abhängigkeiten und die minimalen Schlüssel.
term_structure: Die erste Tabelle ist eine minimale Überdeckung, und das Diagramm ist der Verband der abgeschlossenen Spaltenmengen mit ihren Erzeugern.
define_dependency: 'Funktionale Abhängigkeit: Einige Spalten bestimmen eine andere: Zeilen, die in ihnen übereinstimmen, stimmen auch in ihr überein.'
define_approximate: 'Approximative Abhängigkeit: Eine funktionale Abhängigkeit, die gilt, sobald einige Zeilen entfernt sind. Deren Anteil ist ihr Fehler, genannt g3.'
define_order: 'Ordnungsabhängigkeit: Ist eine Zeile in einigen Spalten höchstens so groß wie eine andere, dann auch in einer weiteren.'
define_cover: 'Minimale Überdeckung: Eine kürzeste Liste von Regeln, aus denen alle funktionalen Abhängigkeiten einer Tabelle folgen.'
define_key: 'Schlüssel: Eine Menge von Spalten, in denen keine zwei Zeilen übereinstimmen.'
define_normal_form: 'Normalform: Eine Stufe dafür, wie gut eine Tabelle doppelte Angaben vermeidet: die erste, die zweite, die dritte und dann die von Boyce und Codd.'
headline_tested:
  one: Unter den {columns} Spalten gibt es einen Fall, in dem einige eine andere bestimmen und Zufall das nicht erklärt.
  other: Unter den {columns} Spalten gibt es {n} Fälle, in denen einige eine andere bestimmen und Zufall das nicht erklärt.
headline_none_tested: Keine Spalte wird über den Zufall hinaus durch wenige andere bestimmt.
constant: Alle Zeilen stimmen in {columns} überein.
tested_intro: Eine Regel wird durch die Zeilen geprüft, die auf ihrer linken Seite mit einer anderen Zeile übereinstimmen. Zeilen, denen in ihren Spalten eine Zelle fehlt, prüfen nichts.
tested_order_intro: Von zwei Zeilen ist die, die in der linken Spalte mindestens gleich hoch liegt, in einer steigenden Spalte nie die niedrigere und in einer fallenden nie die höhere.
omitted: Was diese Seite auslässt
omitted_count:
  one: Eine Abhängigkeit gilt in dieser Tabelle und wird nicht gezeigt, weil zu wenige Zeilen sie prüfen, um Zufall auszuschließen, oder weil sie mehr als {length} Spalten kombiniert.
  other: '{n} Abhängigkeiten gelten in dieser Tabelle und werden nicht gezeigt, weil zu wenige Zeilen sie prüfen, um Zufall auszuschließen, oder weil sie mehr als {length} Spalten kombinieren.'
omitted_keys: Kombinationen von Spalten, die vielleicht nur zufällig die Zeilen unterscheiden oder gemeinsam steigen, werden nicht gezeigt.
omitted_download:
  one: Die eine Abhängigkeit ungefiltert herunterladen (CSV).
  other: '{n} Abhängigkeiten ungefiltert herunterladen (CSV).'
omitted_declare: Den vollständigen Bericht liefert eine Analyse mit {line} in der Projektdatei.
term_tested: Dies sind die minimalen funktionalen Abhängigkeiten und Schlüssel, die auf dem 5-%-Niveau signifikant sind, korrigiert um die Zahl der Kandidaten.
