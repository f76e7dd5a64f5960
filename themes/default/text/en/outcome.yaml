title: The outcome
base_rate: '{value:percent} of the {n:rows} {conclusion:outcome}.'
base_mean: The mean of {conclusion} is {value}, over {n:rows}.
constant: '{target} does not vary, so there is nothing to compare.'
finding_rate: Of the {n:rows} {premise:group}, {value:percent} {conclusion:outcome}, against {other_value:percent} of {others}.
finding_all: Of the {n:rows} {premise:group}, all {conclusion:outcome}, against {other_value:percent} of {others}.
finding_none: Of the {n:rows} {premise:group}, none {conclusion:outcome}, against {other_value:percent} of {others}.
finding_mean: Among the {n:rows} {premise:group}, the mean of {conclusion} is {value}, against {other_value} among {others}.
other_rows: the other {rows}
opposite_rows: those {opposite:group}
other_label: the others
flag_yes: 'yes'
flag_no: 'no'
unknown_target:
  one: One {row} has no value for {target}, and is not counted.
  other: '{n:rows} have no value for {target}, and are not counted.'
restating_target:
  one: '{columns} restates the outcome, and is set aside.'
  other: '{columns} restate the outcome, and are set aside.'
columns: Column by column
columns_rate: Each bar is the share of its {rows} that {conclusion:outcome}. The column that makes the most difference comes first.
columns_mean: Each bar is the mean of {conclusion} among its {rows}. The column that makes the most difference comes first.
rare_values:
  one: One rare value is not shown.
  other: '{n} rare values are not shown.'
missing_cells: Unknown for {n:rows}.
weaker: 'A smaller difference, not charted: {columns}.'
restating:
  one: '{columns} restates a column above.'
  other: '{columns} restate columns above.'
no_effect:
  one: On its own, {columns} makes no detectable difference.
  other: On their own, {columns} make no detectable difference.
subgroups: Groups that stand out
subgroups_intro: Each group differs from the other {rows} by more than chance would explain, and each of its conditions adds to the difference. Groups can overlap. A difference does not show a cause.
no_subgroups: No group differs from the other {rows} by more than chance would explain.
diagram_intro: In the diagram, each dot is one of these groups, and lies below the groups that contain it. The top one is all {rows}. A condition holds for its dot and for all below it. Red is above the overall value and blue below; a larger dot has more {rows} (n).
table: The groups as a table
sufficient: Conditions with no exception
coverage:
  one: This covers {part} of the {total:rows} that {conclusion:outcome}.
  other: Together, these {n} cover {part} of the {total:rows} that {conclusion:outcome}.
sufficient_condition: Of the {n:rows} {premise:group}, all {conclusion:outcome}.
gain: '{n} not covered above.'
no_sufficient: No combination of conditions gives this outcome without exception, beyond what chance would explain.
shortened:
  one: To stay within the budget, only groups with one condition were searched.
  other: To stay within the budget, only groups with up to {n} conditions were searched.
shortened_sufficient:
  one: To stay within the budget, the search for conditions with no exception tried only one column at a time.
  other: To stay within the budget, the search for conditions with no exception combined at most {n}.
term: this is subgroup discovery. Each condition passes Fisher's exact test at 5%, corrected for all descriptions that were tried. Conditions with no exception are JSM hypotheses.
define_subgroup: 'Subgroup: The rows that meet a few conditions, and whose outcome differs from that of the other rows.'
