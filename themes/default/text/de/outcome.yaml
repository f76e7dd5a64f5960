title: Die Zielgröße
base_rate: '{value:percent} der {n:rows} {conclusion:outcome}.'
base_mean: Der Mittelwert von {conclusion} ist {value} ({n:rows}).
constant: '{target} ist überall gleich, also gibt es nichts zu vergleichen.'
finding_rate: '{value:percent} der {n:rows} {premise:group} {conclusion:outcome}, gegenüber {other_value:percent} {others}.'
finding_all: Alle {n:rows} {premise:group} {conclusion:outcome}, gegenüber {other_value:percent} {others}.
finding_none: 0 der {n:rows} {premise:group} {conclusion:outcome}, gegenüber {other_value:percent} {others}.
finding_mean: Die {n:rows} {premise:group} haben bei {conclusion} den Mittelwert {value}; der Mittelwert {others} ist {other_value}.
other_rows: der übrigen {rows}
opposite_rows: der {rows} {opposite:group}
other_label: die übrigen
flag_yes: ja
flag_no: nein
unknown_target:
  one: 'Ohne Wert für {target}, daher nicht gezählt: {n:rows}.'
  other: 'Ohne Wert für {target}, daher nicht gezählt: {n:rows}.'
restating_target:
  one: '{columns} wiederholt nur die Zielgröße und bleibt außen vor.'
  other: '{columns} wiederholen nur die Zielgröße und bleiben außen vor.'
columns: Spalte für Spalte
columns_rate: 'Jeder Balken zeigt den Anteil mit {conclusion:label}. Die Spalte mit dem größten Unterschied steht vorn.'
columns_mean: Jeder Balken zeigt den Mittelwert von {conclusion}. Die Spalte mit dem größten Unterschied steht vorn.
rare_values:
  one: Ein seltener Wert ist nicht gezeigt.
  other: '{n} seltene Werte sind nicht gezeigt.'
missing_cells: Unbekannt für {n:rows}.
weaker: 'Ein kleinerer Unterschied, ohne Diagramm: {columns}.'
restating:
  one: '{columns} wiederholt eine der Spalten oben.'
  other: '{columns} wiederholen Spalten von oben.'
no_effect:
  one: Für sich allein macht {columns} keinen erkennbaren Unterschied.
  other: Für sich allein machen {columns} keinen erkennbaren Unterschied.
subgroups: Auffällige Gruppen
subgroups_intro: Jede Gruppe weicht stärker vom Rest ab, als der Zufall erklärt, und jede ihrer Bedingungen trägt dazu bei. Gruppen können sich überschneiden. Ein Unterschied belegt keine Ursache.
no_subgroups: Keine Gruppe weicht stärker vom Rest ab, als der Zufall erklärt.
diagram_intro: Im Diagramm ist jeder Punkt eine dieser Gruppen und liegt unter den Gruppen, die sie enthalten. Der oberste umfasst alle {rows}. Eine Bedingung gilt für ihren Punkt und alle darunter. Rot liegt über dem Gesamtwert, Blau darunter; ein größerer Punkt hat mehr {rows} (n).
table: Die Gruppen als Tabelle
sufficient: Bedingungen ohne Ausnahme
coverage:
  one: Das erfasst {part} der {total:rows} {conclusion:group}.
  other: Zusammen erfassen diese {n} Bedingungen {part} der {total:rows} {conclusion:group}.
sufficient_condition: Alle {n:rows} {premise:group} {conclusion:outcome}.
gain: 'Davon oben noch nicht erfasst: {n}.'
no_sufficient: Keine Kombination von Bedingungen geht ausnahmslos mit diesem Ergebnis einher, soweit nicht der Zufall es erklärt.
shortened:
  one: Um das Budget einzuhalten, wurden nur Gruppen mit einer Bedingung gesucht.
  other: Um das Budget einzuhalten, wurden nur Gruppen mit bis zu {n} Bedingungen gesucht.
shortened_sufficient:
  one: Um das Budget einzuhalten, wurden Bedingungen ohne Ausnahme nur Spalte für Spalte gesucht.
  other: Um das Budget einzuhalten, wurden für Bedingungen ohne Ausnahme höchstens {n} kombiniert.
term: Dies ist Subgruppensuche. Jede Bedingung besteht den exakten Test nach Fisher zum Niveau 5 %, korrigiert für alle geprüften Beschreibungen. Bedingungen ohne Ausnahme sind JSM-Hypothesen.
define_subgroup: 'Subgruppe: Die Zeilen, die einige Bedingungen erfüllen und in der Zielgröße von den übrigen abweichen.'
