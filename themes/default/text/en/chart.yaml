text: '{text}'
count_of_total: '{count} of {total}'
total: '{n:objects}'
baseline: 'Overall: {value}'
interval: 95% confidence interval from {low} to {high}
interval_key: 95% confidence interval
section: At a glance
known:
  one: One cell is missing. The shares are of the other {known}.
  other: '{n} cells are missing. The shares are of the other {known}.'
multivalued: A cell can hold several values.
multivalued_known:
  one: A cell can hold several values. One cell is missing, and the shares are of the other {known}.
  other: A cell can hold several values. {n} cells are missing, and the shares are of the other {known}.
other_values: '{n} other values'
missing: Missing cells
others_complete:
  one: The other column is complete.
  other: The other {n} columns are complete.
more_incomplete:
  one: One more column has missing cells.
  other: '{n} more columns have missing cells.'
more_columns:
  one: One more column
  other: '{n} more columns'
omitted_columns:
  one: One further column has no chart here.
  other: '{n} further columns have no chart here.'
