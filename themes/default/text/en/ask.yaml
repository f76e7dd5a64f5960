title: Ask the data
teaser: Tick what you know and see what follows, or test a rule of your own.
known: What do you know?
find: Find an attribute
nothing_yet: Nothing is ticked yet, so all {objects} count.
remove: Remove {name}
matches:
  one: 1 of {total:objects} matches
  other: '{n} of {total:objects} match'
no_match: No {object} matches
no_known_match: No {object} is known to match
excluded: 'Not counted, because a cell is empty: {n:objects}.'
unknown_count: '{n} unknown'
in_diagram: Show in the diagram
certain: What else they all have
nothing_certain: Nothing else is known to hold for all of them.
because: follows from {premise}, in {n} of {n}
because_all: holds for all {n:objects}
likely: What is likely
overall: '{share} overall'
absent: What none of them has
absent_known: What none is known to have, though some cells are empty
decide: What would decide it?
choose_target: Choose what you want to know
settled_yes: 'It is settled: all of them have {target}.'
settled_no: 'It is settled: none of them has {target}.'
open: '{target} holds for {part} of the {total}.'
open_known: 'Where it is known, {target} holds for {part} of {total}. For {n} more, the cell is empty and the data cannot tell.'
target_unknown:
  one: 'The data cannot tell: the cell for {target} is empty.'
  other: 'The data cannot tell: all {n} cells for {target} are empty.'
settling: 'Any one of these would settle it:'
closest: 'These do not settle it, but tell most:'
undecidable: No further attribute tells them apart.
then_yes: then yes, in {n} of {n}
then_no: then no, in {n} of {n}
then_maybe: then yes in {part} of {n}
add: Tick
test: Test a rule of your own
if: If
then: Then
add_if: Add a condition
add_then: Add a consequence
holds_title: It holds in this data
fails_title: It does not hold
almost_title: It holds almost always
share_title: It holds in {share} of cases
open_title: It holds wherever the cells are filled
mostly_open_title: Empty cells leave most cases undecided
unknown_title: The cells are empty, so the data cannot tell
untested_title: Nothing meets the condition, so the data cannot tell
tally:
  one: Of the {total:objects} with {premise}, 1 has {conclusion} ({share}).
  other: Of the {total:objects} with {premise}, {n} have {conclusion} ({share}).
tally_known:
  one: Of the {total:objects} with {premise} for which it is known, 1 has {conclusion} ({share}).
  other: Of the {total:objects} with {premise} for which it is known, {n} have {conclusion} ({share}).
tally_all:
  one: Of all {total:objects}, 1 has {conclusion} ({share}).
  other: Of all {total:objects}, {n} have {conclusion} ({share}).
tally_all_known:
  one: Of the {total:objects} for which it is known, 1 has {conclusion} ({share}).
  other: Of the {total:objects} for which it is known, {n} have {conclusion} ({share}).
required: At least {share} is required.
counterexamples:
  one: 1 counterexample
  other: '{n} counterexamples'
undecided: '{n} undecided, for an empty cell'
examples:
  one: 1 example
  other: '{n} examples'
gaps: 'Some of them have empty cells, which count neither as yes nor as no: {columns}.'
