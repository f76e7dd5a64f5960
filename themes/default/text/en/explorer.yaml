start: Start at the top
top: All {objects}
bottom: Every attribute at once
shared:
  one: What it has
  other: What they all have
below: Narrow it down
above: Widen it
rules: Rules in this data
rule: Whatever has {premise} also has {conclusion}.
always: All {objects} have {conclusion}.
never: Nothing in this data has {premise}.
never_known: 'Nothing in this data is known to have {premise}. Empty cells leave it open for {n:objects}.'
share_known: '{share} of the {total} for which it is known'
empty_known: This dot stands for having every attribute at once, which nothing in this data is known to do.
empty: This dot stands for having every attribute at once, which nothing in this data does.
not_drawn: This group is not drawn. Those that include it are lit.
compare: Compare with…
in_table: Show in the table
in_rules: Find in the rules
open: Open on its own page
comparison: Two groups
choose_second: Now choose another dot in the diagram.
group: '{objects} with {names}'
group_all: '{objects}'
group_size: 'All {group}: {n}'
both_have: True of all in both groups
not_all: True of all {these}, but not of all {those}
maybe_all: True of all {these}; empty cells leave it open for {those}
share_of_those: '{part} of {total} in the other group'
none_known: none known, as some cells are empty
in_both: Members of both
join: Smallest group around both (join)
meet: Largest group within both (meet)
