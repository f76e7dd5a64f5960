title: Was die Daten zeigen
every: Alle {objects} mit {premise} haben auch {conclusion}.
every_phrased: Wo „{premise}“ gilt, gilt immer auch „{conclusion}“.
never: Es gibt keine {objects} mit {premise} zugleich.
never_phrased: Nie gilt zugleich „{premise}“.
all: Alle {objects} haben {premise}.
all_phrased: Immer gilt „{premise}“.
common:
  one: '{n:objects} hat {premise}.'
  other: '{n:objects} haben {premise}.'
common_phrased:
  one: In einem Fall gilt „{premise}“.
  other: In {n} Fällen gilt „{premise}“.
has: hat {name}
unknown:
  one: In einem weiteren Fall ist das nicht bekannt.
  other: In {n} weiteren Fällen ist das nicht bekannt.
evidence: Die {objects} dahinter ansehen
caution: Dies gilt in diesen Daten, nicht unbedingt darüber hinaus. Die Zahl sagt jeweils, wie viele {objects} es belegen.
missing: Manche Werte fehlen, daher zählen jeweils nur die {objects}, deren Werte bekannt sind.
proposed: Die Merkmale wurden aus den Spalten der Tabelle vorgeschlagen.
almost: 'Fast alle {objects} mit {premise} haben auch {conclusion}: alle bis auf {exceptions}.'
almost_phrased: 'Wo „{premise}“ gilt, gilt fast immer auch „{conclusion}“. Ausnahmen: {exceptions}.'
rate: '{rate:percent} der {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
all_of: 'Alle {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
all_but:
  one: 'Alle {total:rows} {premise:group} {conclusion:outcome}, mit einer Ausnahme, {comparison}.'
  other: 'Alle {total:rows} {premise:group} {conclusion:outcome}, mit {n} Ausnahmen, {comparison}.'
none: '0 % der {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
few:
  one: 'Die {total:rows} {premise:group} {conclusion:outcome} nur in einem Fall, {comparison}.'
  other: 'Nur {n} der {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
against_rate: gegenüber {rate:percent} {others}
against_count: gegenüber {n} {others}
against_none: gegenüber 0 % {others}
against_all: gegenüber 100 % {others}
others: der übrigen {rows}
opposite: derjenigen {opposite:group}
others_label: die übrigen
vanishes: 'Dieser Unterschied verschwindet, wenn man nur {rows} vergleicht, die sich in {column} gleichen.'
reverses: 'Dieser Unterschied kehrt sich um, wenn man nur {rows} vergleicht, die sich in {column} gleichen.'
exceptions:
  one: 'Die Ausnahme lohnt eine Prüfung: {names}.'
  other: 'Die Ausnahmen lohnen eine Prüfung: {names}.'
exception_numbers:
  one: 'Die Ausnahme lohnt eine Prüfung: Datenzeile {names}.'
  other: 'Die Ausnahmen lohnen eine Prüfung: Datenzeilen {names}.'
evidence_link: Beleg
nothing: Nichts fällt auf. Kein Unterschied ist zugleich deutlich und größer, als der Zufall erwarten lässt.
tested: Jeder Unterschied ist größer, als der Zufall bei so vielen Vergleichen erwarten lässt. Keiner belegt eine Ursache.
restated_title: Spalten, die dasselbe aussagen
restated: Die Spalten jeder Zeile folgen genau oder fast genau auseinander und zählen daher als eine.
