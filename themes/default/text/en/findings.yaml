title: What the data shows
every: Every {object} with {premise} also has {conclusion}.
every_phrased: Every {object} that {premise} {conclusion}.
never: No {object} has both {premise}.
never_phrased: There is no {object} that {premise}.
all: Every {object} has {premise}.
all_phrased: Every {object} {premise}.
common:
  one: One {object} has {premise}.
  other: '{n:objects} have {premise}.'
common_phrased:
  one: There is one {object} that {premise}.
  other: In {n} cases, the {object} {premise}.
has: has {name}
unknown: For {n} more, this is not known.
evidence: See the {objects} behind this
caution: These hold in this data, and need not hold beyond it. Each count says how many {objects} it rests on.
missing: Some cells are missing, so each count is among the {objects} whose values are known.
proposed: The attributes were proposed from the table’s columns.
almost: 'Almost every {object} with {premise} also has {conclusion}: all but {exceptions}.'
almost_phrased: 'Almost every {object} that {premise} {conclusion}: all but {exceptions}.'
rate: '{rate:percent} of the {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
all_of: 'All {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
all_but:
  one: 'All but one of the {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
  other: 'All but {n} of the {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
none: 'None of the {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
few:
  one: 'With one exception, none of the {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
  other: 'Only {n} of the {total:rows} {premise:group} {conclusion:outcome}, {comparison}.'
against_rate: against {rate:percent} of {others}
against_count: against {n} of {others}
against_none: against none of {others}
against_all: against all of {others}
others: the other {rows}
opposite: those {opposite:group}
others_label: the others
vanishes: 'This difference vanishes among {rows} that are alike in {column}.'
reverses: 'This difference reverses among {rows} that are alike in {column}.'
exceptions:
  one: 'The exception may be worth checking: {names}.'
  other: 'The exceptions may be worth checking: {names}.'
exception_numbers:
  one: 'The exception may be worth checking: row {names} of the data.'
  other: 'The exceptions may be worth checking: rows {names} of the data.'
evidence_link: Evidence
nothing: Nothing stands out. No difference is both sizeable and larger than chance would give.
tested: Each difference is larger than chance would give, allowing for the number of comparisons made. None of them shows a cause.
restated_title: Columns that restate each other
restated: The columns of each line follow from each other, exactly or very nearly, so they count as one.
