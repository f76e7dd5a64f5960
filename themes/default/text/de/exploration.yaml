title: Exploration
headline: 'Welche Regeln gelten allgemein? Bisher: {confirmed} bestätigt, {refuted} widerlegt, {open} offen.'
finished: 'Alle Fragen sind geklärt: {confirmed} als allgemeine Regel bestätigt und {refuted} widerlegt.'
intro: Eine Regel kann für alle {objects} einer Tabelle gelten, nur weil ein Fall fehlt. Deshalb wird jede Regel einer Fachperson vorgelegt, die sie bestätigt oder ein Gegenbeispiel nennt, das dann zu den Beispielen kommt.
background: Was aus dem Hintergrundwissen folgt, wird nicht gefragt.
missing: In {columns} fehlen Zellen. Sie sind unbekannt und widerlegen keine Regel. Regeln, die nur ihretwegen offen sind, werden zuletzt gefragt.
confirmed: Bestätigt
confirmed_intro: Laut Fachperson gelten diese Regeln für alle {objects}, nicht nur für die Beispiele.
confirmed_never: Laut Fachperson können die Merkmale einer dieser Zeilen nie alle zugleich auftreten.
refuted: Widerlegt
refuted_intro: Diese Regeln galten für die Beispiele, bis die Fachperson ein Gegenbeispiel nannte.
refuted_never: Kein Beispiel hatte diese Merkmale zugleich, bis die Fachperson eines nannte.
open: Offen
open_intro: Diese Regeln gelten für alle bisherigen Beispiele, aber niemand hat sie bestätigt.
open_never: Kein Beispiel hat alle Merkmale einer dieser Zeilen, aber niemand hat das ausgeschlossen.
never: '{state}: nie zusammen'
lattice: Alle Beispiele
lattice_open: Das Diagramm enthält auch die Gegenbeispiele. Weitere Antworten können es ergänzen.
lattice_complete: Das Diagramm enthält auch die Gegenbeispiele. Stimmen die Antworten, dann fügen weitere {objects} ihm keine Gruppe mehr hinzu.
marked: Jedes Gegenbeispiel ist mit {mark} markiert.
term: Dies ist eine Merkmalexploration, und die Fragen sind die Stammbasis der Beispiele über das Bekannte hinaus.
define_exploration: 'Merkmalexploration: Eine Fachperson bestätigt oder widerlegt die Regeln einiger Beispiele, bis jede verbleibende Regel allgemein gilt.'
define_counterexample: 'Gegenbeispiel: Ein Gegenstand, der die Prämisse einer Regel hat, dem aber etwas von ihrer Konklusion fehlt.'
