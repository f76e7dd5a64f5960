some_rows: Gezeigt sind {n} der {total} Zeilen, in gleichen Abständen entnommen.
some_columns: Gezeigt sind die {n} häufigsten der {total} Merkmale.
blocks: Gleiches zu Gleichem
blocks_intro: Hier stehen ähnliche Zeilen beieinander, ebenso ähnliche Spalten. Ein Block gefüllter Zellen zeigt {objects}, die mehrere Merkmale teilen.
biplot: Eine Karte der Tabelle
biplot_intro: Jede blaue Linie ist ein Merkmal und zeigt dorthin, wo es zutrifft. Die übrigen Punkte sind die {objects}; ähnliche liegen nah beieinander.
biplot_share: Dieser Biplot ist eine flache Ansicht der Tabelle und zeigt {share} der Unterschiede zwischen ihren Zeilen.
biplot_longest: Nur die {n} Merkmale, die in dieser Ansicht am meisten zählen, haben eine Linie.
reduction: Was entfallen könnte
reduction_intro: Eine Zeile oder Spalte bringt keine neue Gruppe, wenn sie eine andere wiederholt oder genau das ist, was einige andere gemeinsam haben. Ohne sie behält das Diagramm der Gruppen seine Gestalt.
spare_objects:
  one: 1 der {total} Zeilen könnte entfallen
  other: '{n} der {total} Zeilen könnten entfallen'
spare_attributes:
  one: 1 der {total} Merkmale könnte entfallen
  other: '{n} der {total} Merkmale könnten entfallen'
spare_kinds: 'Wiederholungen, die das Bereinigen zusammenlegt: {merged}. Kombinationen anderer, die das Reduzieren streicht: {dropped}.'
spare_listed: Die ersten {n} sind aufgeführt.
needed_objects: Die bekannten Zellen zeigen keine Zeile, die entfallen könnte.
needed_attributes: Die bekannten Zellen zeigen kein Merkmal, das entfallen könnte.
unknown_objects: Die Tabelle ist zu groß, um dies für ihre Zeilen zu berechnen.
unknown_attributes: Die Tabelle ist zu groß, um dies für ihre Merkmale zu berechnen.
arrows: Die Pfeilrelationen, die zeigen, warum die übrigen gebraucht werden
arrows_intro: Dies ist die Tabelle ohne ihre Wiederholungen. Eine Zeile oder Spalte wird genau dann gebraucht, wenn sie einen Doppelpfeil enthält. Pfeile stehen in leeren Zellen.
arrow_down: 'Nach links unten: Jede Zeile, die alle Merkmale dieser Zeile und weitere hat, hat auch dieses.'
arrow_up: 'Nach rechts oben: Die Zeile hat jedes Merkmal, das auf alle Zeilen dieser Spalte und auf weitere zutrifft.'
arrow_both: 'Ein Doppelpfeil: Beides gilt.'
no_arrows: Die Tabelle ist zu groß, um ihre Pfeilrelationen zu zeigen.
define_clarification: 'Bereinigen: Gegenstände mit denselben Merkmalen zusammenlegen, ebenso Merkmale mit denselben Gegenständen.'
define_reduction: 'Reduzieren: Jede Zeile und Spalte streichen, die der Durchschnitt anderer ist. Der Begriffsverband behält seine Gestalt.'
define_biplot: 'Biplot: Ein Bild der Gegenstände und Merkmale auf den zwei Achsen, entlang derer sich die Gegenstände am meisten unterscheiden, den ersten Hauptkomponenten.'
