text: '{text}'
count_of_total: '{count} von {total}'
total: '{n:objects}'
baseline: 'Insgesamt: {value}'
interval: 95-%-Konfidenzintervall von {low} bis {high}
interval_key: 95-%-Konfidenzintervall
section: Auf einen Blick
known:
  one: Eine Angabe fehlt. Die Anteile beziehen sich auf die übrigen {known}.
  other: '{n} Angaben fehlen. Die Anteile beziehen sich auf die übrigen {known}.'
multivalued: Mehrfachnennungen sind möglich.
multivalued_known:
  one: Mehrfachnennungen sind möglich. Eine Angabe fehlt, die Anteile beziehen sich auf die übrigen {known}.
  other: Mehrfachnennungen sind möglich. {n} Angaben fehlen, die Anteile beziehen sich auf die übrigen {known}.
other_values: '{n} weitere Werte'
missing: Fehlende Angaben
others_complete:
  one: Die andere Spalte ist vollständig.
  other: Die übrigen {n} Spalten sind vollständig.
more_incomplete:
  one: In einer weiteren Spalte fehlen Angaben.
  other: In {n} weiteren Spalten fehlen Angaben.
more_columns:
  one: Eine weitere Spalte
  other: '{n} weitere Spalten'
omitted_columns:
  one: Eine weitere Spalte hat hier kein Diagramm.
  other: '{n} weitere Spalten haben hier kein Diagramm.'
