all:
  one: 1 row
  other: '{n} rows'
range: Rows {first}–{last} of {n}
matching:
  one: 1 row matches, of {total}
  other: '{first}–{last} of {n} matching rows'
none: No row matches.
filter: Filter the rows
side: The column to filter by
anywhere: in any column
unknown: unknown
download: Download CSV
links: Links
link_rule: Evidence
link_concept: Diagram
cropped: On paper, only the columns that fit are shown.
