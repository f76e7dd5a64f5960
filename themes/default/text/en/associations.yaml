title: Tendencies
headline:
  one: One rule holds often, if not always.
  other: '{n} rules hold often, if not always.'
limits: Each rule is true of at least {least:objects}, and of at least {confidence} of those that meet its condition.
reading_luxenburger: Rules that always hold are left out, and so are those that only chain others together.
reading_all: Every such rule that concludes one attribute is listed.
gaps: Cells are missing in {columns}.
many_gaps: Cells are missing in {n} columns.
known_only: Confidence and lift are taken among the {objects} for which both sides of a rule are known. “Undecided” counts the others that could be an exception.
rules: What usually follows
rules_intro: The rules that stand out most from chance come first. Confidence is how often a rule is right. A lift of 2 means that the conclusion is twice as common under the condition as among all {objects}.
closed: Frequent combinations
closed_intro: Each row has all that some {objects} share.
maximal: Longest frequent combinations
maximal_intro: With any further attribute, one of these would be too rare to be listed.
term_luxenburger: these association rules are the Luxenburger base, with each side shortened to the attributes that pick out its {objects}. The combinations are the closed and the maximal frequent itemsets.
term_all: these are association rules. The combinations are the closed and the maximal frequent itemsets.
define_association: 'Association rule: A rule that may have exceptions.'
define_confidence: 'Confidence: Of the objects that meet a rule’s condition, the share that have its conclusion.'
define_lift: 'Lift: A rule’s confidence, divided by the share of all objects that have its conclusion. At 1, the condition makes no difference.'
define_luxenburger: 'Luxenburger base: The association rules between neighbouring concepts. With the implications, they give all the others.'
