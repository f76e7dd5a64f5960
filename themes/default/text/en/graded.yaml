title: Groups by threshold
headline: Depending on the degree that counts as “yes”, the {objects} form {fewest} to {n} groups.
even_headline:
  one: At each threshold, the {objects} form a single group.
  other: At each threshold, the {objects} form {n} groups.
intro: The table holds degrees from 0 to 1. A threshold turns them into yes and no, and an attribute counts where its degree is at least that high.
least: Only groups of at least {n:objects} count.
threshold: 'Threshold:'
cut:
  one: 'At least {threshold}: 1 group'
  other: 'At least {threshold}: {n} groups'
picture: The grades of the groups
numbered: Number the columns and the rows from 1.
ranked: Columns and rows stand in the order of their ranks.
picture_intro: A group’s grade is a pair, its last column and its last row. So the rectangle from the top left corner to that point is the smallest that holds the group. Dots mark the cells that reach the threshold.
some_grades: Only the grades of the largest groups are drawn.
grade: ({r}, {s})
choose: Choose attributes to find their group
closed: All that comes with them
its_grade: Grade
list: The groups and their grades
term: the groups at one threshold form a graded lattice, and all that comes with some attributes is their graded closed itemset.
define_grade: 'Grade of a concept: The highest rank among its attributes, and the highest among its objects. Without ranks, their positions in the table count.'
define_threshold: 'Threshold: The least degree at which an object counts as having an attribute.'
