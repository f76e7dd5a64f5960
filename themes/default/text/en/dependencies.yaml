title: Dependencies
headline:
  one: Among the {columns} columns there is one case where some determine another.
  other: Among the {columns} columns there are {n} cases where some determine another.
headline_near:
  one: Among the {columns} columns there is one case where some determine another, in all rows or nearly all.
  other: Among the {columns} columns there are {n} cases where some determine another, in all rows or nearly all.
example: For example, rows with the same {left} always have the same {right}.
intro: Some columns determine another if knowing them is enough to tell its value. That describes this table, and new rows could change it.
compared: This page compares {columns}.
compared_list: The {n} compared columns
cells: Cells are compared as they were written, and an empty cell equals another empty cell.
empty_in: There are empty cells in {columns}.
empty_in_many: '{n} columns have empty cells.'
limited:
  one: Only single columns are tried.
  other: At most {n} columns are combined.
narrowed:
  one: There is too much to compare, so only single columns are tried.
  other: There is too much to compare, so at most {n} columns are combined.
shortened:
  one: There is too much to list, so the lists keep to single columns.
  other: There is too much to list, so the lists keep to combinations of at most {n} columns.
sections_dropped: Some sections of this report would take too long to work out, and are left out.
cover: Which columns determine which
cover_intro:
  one: All that holds without exception follows from this one rule.
  other: All that holds without exception follows from these {n} rules.
tested: A rule is tested by the rows that agree with another row on its left side. The fewer they are, the likelier it is chance. One marked “only as a key” holds because its left side tells all different rows apart.
exceptions: Rows to check
exceptions_intro: Each of these cells differs from what is usual in rows like it. That is often a typing error. The clearest cases come first.
exceptions_part: This covers the {examined} clearest of the {n} dependencies that have exceptions.
concealed: Cells shown as ••• are not published.
no_exceptions: Leaving out up to {share} of the rows brings no further dependency to light.
keys: What tells the rows apart
keys_intro: No two rows agree in all the columns of one of these sets. Each set is a key.
keys_without: Apart from those, no two rows agree in all the columns of one of these sets.
duplicates:
  one: One row agrees with an earlier one in {columns}, so these columns do not tell all rows apart.
  other: '{n} rows agree with an earlier one in {columns}, so these columns do not tell all rows apart.'
all_compared: all {n} compared columns
duplicates_part: These are the first {listed}.
duplicates_label: Rows that agree in the compared columns
no_short_key: No set of so few columns tells all different rows apart.
one_row: There are no two different rows to tell apart.
order: Columns that rise or fall together
order_intro: Of two rows, the one that is at least as high in all the columns on the left is never the lower in a column that rises, nor the higher in one that falls.
order_scope:
  one: The {columns} columns that hold numbers, dates or ordered values were compared, one at a time. A missing cell counts as coming before every value.
  other: The {columns} columns that hold numbers, dates or ordered values were compared, up to {n} at a time. A missing cell counts as coming before every value.
diagram: The columns as a diagram
diagram_intro: Follow the lines upward from a column to reach all that it determines. A dot without a column of its own stands for a combination, which is written beside it.
diagram_example: For example, from {left} you reach {right}.
diagram_part: All {total} columns would be too many to read, so this shows {n} from the best-tested rules.
form: Does the table repeat itself?
form_1nf: Yes. These columns are only part of a key, yet they determine another, whose value is therefore stored again and again. In database terms the table is in first normal form, but not in second.
form_2nf: Yes. These columns are no key, yet they determine another, whose value is therefore stored again and again. In database terms the table is in second normal form, but not in third.
form_3nf: A little. These columns are no key, yet they determine a column that belongs to one. In database terms the table is in third normal form, but not in Boyce–Codd form.
form_bcnf: No. Only keys determine other columns, so no dependency makes the table store a fact twice. In database terms it is in Boyce–Codd normal form.
form_distinct: Rows that agree in all compared columns count as one here.
offenders: Dependencies that break the next normal form
offenders_part: These are the {listed} shortest of {n}.
decomposition: A way to split it
decomposition_intro: These {n} tables are in third normal form, keep every dependency, and can be joined again with nothing lost. Before you split a table, make sure that its dependencies are no coincidence.
no_decomposition: No split is suggested, since among {n} rules most are likely to be chance.
list: Every dependency
list_intro: In each of these, no column on the left can be spared.
list_near: Up to {share} of the rows may be exceptions.
term: these are the minimal functional dependencies and the minimal keys.
term_structure: The first table is a minimum cover, and the diagram is the lattice of closed column sets with their generators.
define_dependency: 'Functional dependency: Some columns determine another: rows that agree in them agree in it too.'
define_approximate: 'Approximate dependency: A functional dependency that holds once a few rows are removed. Their share is its error, called g3.'
define_order: 'Order dependency: A row that is at most another in some columns is at most it in a further one.'
define_cover: 'Minimum cover: A shortest list of rules from which all functional dependencies of a table follow.'
define_key: 'Key: A set of columns in which no two rows agree.'
define_normal_form: 'Normal form: A grade for how well a table avoids storing a fact twice: first, second, third, and then Boyce–Codd.'
headline_tested:
  one: Among the {columns} columns there is one case, beyond chance, where some determine another.
  other: Among the {columns} columns there are {n} cases, beyond chance, where some determine another.
headline_none_tested: No column is determined by a few others beyond what chance would give.
constant: All rows have the same {columns}.
tested_intro: A rule is tested by the rows that agree with another row on its left side. Rows with a missing cell in its columns test nothing.
tested_order_intro: Of two rows, the one that is at least as high in the column on the left is never the lower in a column that rises, nor the higher in one that falls.
omitted: What this page leaves out
omitted_count:
  one: One dependency holds in this table and is not shown, as too few rows test it to rule out chance, or it combines more than {length} columns.
  other: '{n} dependencies hold in this table and are not shown, as too few rows test them to rule out chance, or they combine more than {length} columns.'
omitted_keys: Combinations of columns that may tell the rows apart, or rise together, by chance are not shown.
omitted_download:
  one: Download the one dependency, unfiltered (CSV).
  other: Download {n} dependencies, unfiltered (CSV).
omitted_declare: For the complete report, declare an analysis with {line} in the project file.
term_tested: these are the minimal functional dependencies and keys that are significant at 5%, corrected for the number of candidates.
