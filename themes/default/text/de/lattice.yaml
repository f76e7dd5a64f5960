title: Gruppen
headline:
  one: Die {objects} bilden eine einzige Gruppe.
  other: Nach ihren Gemeinsamkeiten bilden die {objects} {n} Gruppen, die sich überschneiden.
iceberg_headline:
  one: Nur die Gesamtgruppe ist aufgeführt, denn keine andere erreicht die Größe {least}.
  other: Nach ihren Gemeinsamkeiten bilden die {objects} {n} Gruppen der Größe {least} oder mehr.
narrowed: Es gibt zu viele Gruppen, um alle zu berechnen. Gruppen, die weniger als {n:objects} umfassen, fehlen daher.
list: Die Gruppen als Liste
list_part: Diese Liste enthält die {listed} größten der {n} Gruppen.
term: 'Die Gruppen sind formale Begriffe, und das Bild ist ein Liniendiagramm des Begriffsverbands. Begriffe: {concepts}. Kanten: {edges}.'
define_concept: 'Begriff: Eine Gruppe von Gegenständen samt allem, was sie gemeinsam haben, wobei kein anderer Gegenstand all das hat. Im Bericht heißt er Gruppe.'
define_extent: 'Umfang: Die Gegenstände eines Begriffs, seine Mitglieder.'
define_intent: 'Inhalt: Die Merkmale, die alle Mitglieder eines Begriffs teilen.'
define_lattice: 'Begriffsverband: Alle Begriffe einer Tabelle, geordnet vom allgemeinsten zum speziellsten.'
define_diagram: 'Liniendiagramm: Das Bild eines Begriffsverbands, in dem Linien jeden Begriff mit den nächstallgemeineren verbinden. Auch Hasse-Diagramm genannt.'
define_support: 'Support: Wie viele Gegenstände ein Begriff hat oder eine Regel betrifft.'
define_iceberg: 'Eisbergverband: Der obere Teil eines Begriffsverbands, nur mit den Begriffen, die genug Gegenstände haben.'
define_join: 'Supremum: Der speziellste Begriff, der zwei gegebene umfasst.'
define_meet: 'Infimum: Der Begriff der Gegenstände, die zwei gegebenen Begriffen gemeinsam sind.'
part_related: Das Diagramm zeigt nur die Gruppen nach {columns}, mit allen ihren Werten. Von den Spalten, die in ein Diagramm passen, hängen diese am engsten zusammen.
part_target: Das Diagramm zeigt nur die Gruppen nach {target} und nach {columns}, mit allen ihren Werten. Von den Spalten, die in ein Diagramm passen, hängt keine enger mit {target} zusammen.
