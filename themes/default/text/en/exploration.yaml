title: Exploration
headline: 'Which rules hold in general? So far: {confirmed} confirmed, {refuted} refuted, {open} open.'
finished: 'Every question is settled: {confirmed} confirmed as rules in general, and {refuted} refuted.'
intro: A rule can hold for all the {objects} in a table just because a case is missing. So an expert is asked about each rule, and either confirms it or names a counterexample, which joins the examples.
background: What follows from the background knowledge is not asked.
missing: Some cells are missing in {columns}. They are unknown and refute no rule. Rules that only they leave open are asked last.
confirmed: Confirmed
confirmed_intro: The expert says that these rules hold for every {object}, not only for the examples.
confirmed_never: The expert says that no {object} can have all the attributes in one of these rows.
refuted: Refuted
refuted_intro: These rules held for the examples, until the expert named a counterexample.
refuted_never: No example had these attributes together, until the expert named one.
open: Open
open_intro: These rules hold for all examples so far, but nobody has confirmed them.
open_never: No example has all the attributes in one of these rows, but nobody has ruled that out.
never: '{state}: never together'
lattice: All the examples
lattice_open: The diagram includes the counterexamples. Further answers may add to it.
lattice_complete: The diagram includes the counterexamples. If the answers are right, no further {object} would add a group to it.
marked: Each counterexample is marked with {mark}.
term: this is attribute exploration, and the questions are the stem base of the examples beyond what is known.
define_exploration: 'Attribute exploration: Asking an expert to confirm or refute the rules of some examples, until every rule that is left holds in general.'
define_counterexample: 'Counterexample: An object that has the premise of a rule but lacks some of its conclusion.'
