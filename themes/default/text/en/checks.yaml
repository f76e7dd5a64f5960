title: Checks
headline:
  one: The data passes its one check.
  other: The data passes all {n} checks.
failing:
  one: 'One check fails, out of {total}.'
  other: '{n} of the {total} checks fail.'
mostly_undecided:
  one: 'Missing cells leave one check undecided, out of {total}.'
  other: 'Missing cells leave {n} of the {total} checks undecided.'
intro: The authors of this report expect these statements to be true. They are tested whenever it is built.
holds: ✓ Holds
fails: ✗ Fails
outcome_undecided: '? Undecided'
undecided_majority: Missing cells leave more rows undecided ({undecided}) than decided ({decided}).
tally_decided: Of the decided rows, it is true for {part} of {total}.
untested: Not put to the test
untested_rule: No {object} meets the condition.
untested_never: There are no {objects} to test.
untested_dependency: No two rows agree in these columns.
claim_rule: If {premise}, then {conclusion}.
claim_rule_always: Always {conclusion}.
claim_never: No {object} has {premise}.
claim_never_always: There are no {objects}.
claim_dependency: Rows that agree in {premise} agree in {conclusion} too.
claim_dependency_always: All rows agree in {conclusion}.
tally: True for {part} of {total:objects} ({share}).
required: At least {share} is required.
evidence: Evidence
counterexamples:
  one: One counterexample
  other: '{n} counterexamples'
undecided: '{n} undecided, because a cell is missing'
cases: All counterexamples and undecided rows
