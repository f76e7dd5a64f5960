some_rows: Shown are {n} of the {total} rows, taken at even distances.
some_columns: Shown are the {n} commonest of the {total} attributes.
blocks: Like with like
blocks_intro: Here similar rows stand together, and so do similar columns. A block of filled cells is a set of {objects} that share a set of attributes.
biplot: A map of the table
biplot_intro: Each blue line is an attribute, and points towards the {objects} that have it. The other dots are the {objects}, and similar ones lie close together.
biplot_share: This biplot is a flat view of the table, and shows {share} of how its rows differ.
biplot_longest: Only the {n} attributes that matter most in this view have a line.
reduction: What could be left out
reduction_intro: A row or a column adds no group if it repeats another, or if it is just what some others have in common. Without these, the diagram of groups keeps its shape.
spare_objects:
  one: 1 of the {total} rows could be left out
  other: '{n} of the {total} rows could be left out'
spare_attributes:
  one: 1 of the {total} attributes could be left out
  other: '{n} of the {total} attributes could be left out'
spare_kinds: 'Repeats, which clarification merges: {merged}. Combinations of others, which reduction drops: {dropped}.'
spare_listed: The first {n} are listed.
needed_objects: The known cells show no row that could be left out.
needed_attributes: The known cells show no attribute that could be left out.
unknown_objects: The table is too large to work this out for its rows.
unknown_attributes: The table is too large to work this out for its attributes.
arrows: The arrow relations, which show why the others are needed
arrows_intro: This is the table without its repeats. A row or a column is needed exactly if it holds a double arrow. Arrows stand in empty cells.
arrow_down: 'Pointing down and left: every row that has all of this row’s attributes, and more, has this one.'
arrow_up: 'Pointing up and right: the row has every attribute that covers all of this column’s rows, and more.'
arrow_both: 'A double arrow: both hold.'
no_arrows: The table is too large to show its arrow relations.
define_clarification: 'Clarification: Merging the objects that have the same attributes, and the attributes that have the same objects.'
define_reduction: 'Reduction: Dropping each row and column that is the intersection of others. The concept lattice keeps its shape.'
define_biplot: 'Biplot: A picture of objects and attributes on the two axes along which the objects differ most, the first principal components.'
