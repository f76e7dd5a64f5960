title: Rules
headline:
  one: One rule holds without exception in this data.
  other: '{n} rules hold without exception in this data.'
none: No rule holds without exception in this data.
caution: 'A rule describes these {objects} and is no law: the fewer it rests on, the likelier it is chance.'
subtracted: What is true by the scales alone is left out.
by_cases: So is what follows from other rules by ruling out a column’s other values.
narrowed:
  one: There are too many rules to work out, so those that apply to no {object} are left out.
  other: There are too many rules to work out, so those that apply to fewer than {n:objects} are left out.
rules: What always follows
never: Never together
never_intro: No {object} has all the attributes in one of these rows.
never_intro_incomplete: No {object} is known to have all the attributes in one of these rows.
define_implication: 'Implication: A rule with no exception in the data: every object with the premise also has the conclusion.'
define_base: 'Stem base: The shortest list of implications from which all others follow. Also called the Duquenne–Guigues base.'
define_closure: 'Closure: Some attributes together with all that follow from them.'
reading_stem: 'The rules build on each other: what one concludes can meet the condition of the next.'
reading_proper-premises: Each rule gives a shortest condition for what it concludes.
reading_minimal-generators: Each rule gives a shortest description of some {objects}, and all else that they share.
imported: These rules come from a file, and were tested against the data.
longest:
  one: Conditions have one attribute at most.
  other: Conditions have {n} attributes at most.
only_premise: Only rules whose condition has one of {names} are listed.
only_conclusion: Only rules that conclude one of {names} are listed.
gaps: Cells are missing in {columns}, and such a cell counts as unknown. “Undecided” counts the {objects} that could break a rule if their cells were filled in. A missing cell can also keep a true rule off this list.
column_count: '{n} columns'
unlisted:
  one: One rule only says that an attribute holds fully or not at all, and is not listed.
  other: '{n} rules only say that an attribute holds fully or not at all, and are not listed.'
see_hidden:
  one: See one such rule.
  other: See {n} such rules.
hidden: Open because of missing cells
hidden_intro: No {object} is known to break these rules, but some lack the cell that would confirm them. Conditions of up to two attributes were tried.
inconclusive: Too many cells missing to tell
inconclusive_intro: No {object} is known to break these rules, but the cells that could break them are often missing. They are not counted among the rules above.
inconclusive_never: Not seen together, with too many cells missing to tell
inconclusive_never_intro: No {object} is known to have all the attributes in one of these rows, but the cells that could show one are often missing.
refuted: Refuted by a counterexample
refuted_intro: These rules hold for the {objects} in the table, but not in general. The exploration names a counterexample to each.
refuted_never: Together only in a counterexample
refuted_never_intro: No {object} in the table has all the attributes in one of these rows, but the exploration names one that does.
broken: Not borne out
broken_intro: For each of these rules of the file, some {objects} meet the condition and lack the conclusion.
background: Taken as known
background_intro: These rules were declared beforehand, so what follows from them alone is not listed above.
excluded: Known never to occur together
steps: How the rules were simplified
steps_intro: Each step keeps the meaning of the whole list. Its size is the number of attributes written in it.
downloads: 'Download the rules:'
as_text: text
as_json: JSON
as_latex: LaTeX
as_arules: CSV for arules
term: the rules are implications.
term_stem: the rules are implications, and together they are the stem base, from which all others follow.
term_proper-premises: the rules are implications, and their conditions are the proper premises.
term_minimal-generators: the rules are implications, and their conditions are the minimal generators of the concepts.
shortened: Each side is shortened as far as the whole list keeps its meaning.
unsettled: The search for rules that follow from the others by trying each value of a column reached its limit, so a few such rules may remain.
define_proper_premise: 'Proper premise: A set of attributes that implies another attribute, while no part of it does.'
define_generator: 'Minimal generator: A set of attributes that picks out the objects of a concept, while no part of it does.'
frequent_none: No rule that applies to at least {least:objects} holds without exception in this data.
frequent_headline:
  one: One rule applies to at least {least:objects} and holds without exception in this data.
  other: '{n} rules apply to at least {least:objects} and hold without exception in this data.'
significant_headline:
  one: One rule stands out from chance in this data.
  other: '{n} rules stand out from chance in this data.'
significant_none: No rule stands out from chance in this data.
significant_intro: Each rule says how often something occurs among the {rows} that meet a condition, against the other {rows}. The clearest come first. None proves a cause, and a further column can be behind it.
significant_confounders: Under “Fails within” is a column in whose groups the difference vanishes or reverses.
significant_part: These are the {listed} clearest.
significant_gaps: '{Rows} with a missing cell in a rule’s columns are not counted for it.'
omitted: What this page leaves out
omitted_scope: Conditions of up to two attributes were tried. A rule’s converse, and the same rule at other thresholds, are not repeated.
omitted_restated: Columns that restate each other count as one.
omitted_exact:
  one: The list of what holds without exception, by chance or not, has one rule and is not shown.
  other: The list of what holds without exception, by chance or not, has {n} rules and is not shown.
omitted_declare: For a page of the rules without exception, declare an analysis with {line} in the project file.
omitted_download_rules: Download what always follows, unfiltered (CSV)
omitted_download_never: Download what never occurs together, unfiltered (CSV)
term_significant: the rules are productive and significant at 5% by Fisher’s exact test, corrected for the whole search.
