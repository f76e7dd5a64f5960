title: Groups
headline:
  one: The {objects} form a single group.
  other: By what they have in common, the {objects} form {n} overlapping groups.
iceberg_headline:
  one: Only the group of all {objects} is listed, as no other has {least} or more.
  other: By what they have in common, the {objects} form {n} overlapping groups of {least} or more.
narrowed: There are too many groups to work out, so those of fewer than {n:objects} are left out.
list: The groups as a list
list_part: This list has the {listed} largest of the {n} groups.
term: 'the groups are formal concepts, and the picture is a line diagram of the concept lattice. Concepts: {concepts}. Cover edges: {edges}.'
define_concept: 'Concept: A group of objects together with all that they share, where no other object has all of that. The report calls it a group.'
define_extent: 'Extent: The objects of a concept, its members.'
define_intent: 'Intent: The attributes that all members of a concept share.'
define_lattice: 'Concept lattice: All concepts of a table, ordered from the most general to the most specific.'
define_diagram: 'Line diagram: The picture of a concept lattice, in which a line joins each concept to the next more general ones. Also called a Hasse diagram.'
define_support: 'Support: How many objects a concept has, or a rule applies to.'
define_iceberg: 'Iceberg lattice: The top part of a concept lattice, with only the concepts that have enough objects.'
define_join: 'Join: The most specific concept that includes two given ones.'
define_meet: 'Meet: The concept of the objects that two given concepts have in common.'
part_related: The diagram shows only the groups by {columns}, with every value of each. Of the columns that fit into one diagram, these are the most closely related.
part_target: The diagram shows only the groups by {target} and by {columns}, with every value of each. Of the columns that fit into one diagram, none is more closely related to {target}.
