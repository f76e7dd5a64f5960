stability: stability
separation: separation
lift: lift
kept:
  one: One of the {total} groups is kept.
  other: '{n} of the {total} groups are kept.'
floor_stability: The stability must be at least {least}.
floor_separation: The separation must be at least {least}.
floor_lift: The lift must be at least {least}.
ranked: The groups that have members are listed by their {measure}, the highest first.
ranked_part: This list has only the {listed} groups with the highest {measure}.
about_stability: is the chance that a random selection of a group’s members has just the same in common. A stable group does not hinge on a few {objects}.
about_separation: is the share of the crosses in a group’s rows and columns that lie within the group. A high one stands apart from the rest.
about_lift: says how many times larger a group is than it would be if its attributes had nothing to do with each other.
bounds: Where working it out would take too long, two bounds are given.
shape: 'Height: {height}. Width: {width}.'
law_distributive: The lattice is distributive.
law_modular: The lattice is modular, but not distributive.
law_neither: The lattice is neither modular nor distributive.
define_stability: 'Stability: The share of the subsets of a concept’s objects that have exactly its attributes in common.'
define_separation: 'Separation: The share of the crosses in a concept’s rows and columns that lie within the concept.'
define_height: 'Height and width: The number of lines on the longest way down a lattice, and the most concepts of which none lies below another.'
