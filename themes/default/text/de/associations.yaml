title: Tendenzen
headline:
  one: Eine Regel gilt oft, wenn auch nicht unbedingt immer.
  other: '{n} Regeln gelten oft, wenn auch nicht unbedingt immer.'
limits: Jede Regel trifft auf mindestens {least:objects} zu und auf mindestens {confidence} derer, die ihre Bedingung erfüllen.
reading_luxenburger: Weggelassen sind Regeln, die immer gelten, und solche, die nur andere verketten.
reading_all: Aufgeführt ist jede solche Regel, die ein einzelnes Merkmal folgert.
gaps: In {columns} fehlen Werte.
many_gaps: In {n} Spalten fehlen Werte.
known_only: Konfidenz und Lift zählen nur die {objects}, für die beide Seiten einer Regel bekannt sind. „Offen“ zählt die übrigen, die eine Ausnahme sein könnten.
rules: Was meistens folgt
rules_intro: Zuerst stehen die Regeln, die sich am stärksten vom Zufall abheben. Die Konfidenz sagt, wie oft eine Regel stimmt. Ein Lift von 2 heißt, dass die Folgerung unter der Bedingung doppelt so häufig ist wie insgesamt.
closed: Häufige Kombinationen
closed_intro: Jede Zeile nennt alles, was einige {objects} gemeinsam haben.
maximal: Längste häufige Kombinationen
maximal_intro: Mit jedem weiteren Merkmal wäre eine solche Kombination zu selten für diese Liste.
term_luxenburger: Diese Assoziationsregeln sind die Luxenburger-Basis; jede Seite ist auf die Merkmale gekürzt, die ihre {objects} bestimmen. Die Kombinationen sind die abgeschlossenen und die maximalen häufigen Itemsets.
term_all: Dies sind Assoziationsregeln. Die Kombinationen sind die abgeschlossenen und die maximalen häufigen Itemsets.
define_association: 'Assoziationsregel: Eine Regel, die Ausnahmen haben darf.'
define_confidence: 'Konfidenz: Unter den Gegenständen, die die Bedingung einer Regel erfüllen, der Anteil mit ihrer Folgerung.'
define_lift: 'Lift: Die Konfidenz einer Regel, geteilt durch den Anteil aller Gegenstände mit ihrer Folgerung. Bei 1 macht die Bedingung keinen Unterschied.'
define_luxenburger: 'Luxenburger-Basis: Die Assoziationsregeln zwischen benachbarten Begriffen. Mit den Implikationen ergeben sie alle anderen.'
