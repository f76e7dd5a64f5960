object: Name
attribute: Attribute
attributes: Attributes
description: Meaning
intent: What they share
extent: Members
support: '{Objects}'
premise: If
conclusion: Then
frequency: Then
matching: '{Rows}'
out_of: Out of
premise_rate: Rate
remaining_rate: Others
baseline_rate: In all
confounder: Fails within
together: Never all at once
determinant: Knowing these columns
dependent: Tells you this one
key: Columns
at_all: '{Objects} above 0'
mean_degree: Mean degree
why: Why
others: Which
factor: Factor
gain: New crosses
covered: Covered so far
grade_r: 'Grade: attributes'
grade_s: 'Grade: {objects}'
dependents: Tells you
tested: Tested by
remark: Remark
exceptions: Exceptions
row: Row
line: Line in the file
column: Column
found: It has
usual: Usual value
agreeing: Times seen
group: Among rows with
repeats: Agrees with
rising: As these rise
following: This one
trend: Trend
table_key: Key of the table
further_columns: Further columns
rows: Rows
counterexample: Counterexample
has: It has
reason: Reason
examples: Examples
stability: Stability
stability_low: Stability, at least
stability_high: at most
separation: Separation
lift: Lift
undecided: Undecided
confidence: Confidence
check: Check
finding: Finding
conflict: Conflicts with
step: Step
rules_before: Rules before
rules_after: Rules after
size_before: Size before
size_after: Size after
subgroup: Group
outcome: Outcome
rate: Rate
mean: Mean
