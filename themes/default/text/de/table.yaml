all:
  one: 1 Zeile
  other: '{n} Zeilen'
range: Zeilen {first}–{last} von {n}
matching:
  one: 1 Treffer unter {total} Zeilen
  other: Treffer {first}–{last} von {n}
none: Keine Zeile passt.
filter: Zeilen filtern
side: Spalte, nach der gefiltert wird
anywhere: in allen Spalten
unknown: unbekannt
download: CSV herunterladen
links: Links
link_rule: Belege
link_concept: Diagramm
cropped: Auf Papier stehen nur die Spalten, die Platz finden.
