object_same: repeats the row
always: always
more_often: more often
less_often: less often
never: never
object_combined: has just what these have in common
object_full: has every attribute
attribute_same: repeats the column
attribute_combined: holds just where all of these do
attribute_full: holds in every row
only_as_key: only as a key
constant: the same in every row
rises: rises
falls: falls
counterexample: counterexample
undecided: undecided
reduction: Reduction
composition: Composition
generalization: Generalization
simplification: Simplification
right_simplification: Right simplification
