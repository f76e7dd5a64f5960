"""Ganter's pairs of squares."""

from fcasite.fca.context import Context

ATTRIBUTES = ("disjoint", "overlap", "parallel", "vertex", "segment", "edge")
EXAMPLES = [
    *("disjoint", "overlap", "vertex", "disjoint parallel", "overlap parallel", "parallel vertex"),
    *("parallel segment", "parallel vertex segment edge", "overlap parallel vertex segment edge"),
]
COUNTEREXAMPLES = {"turned": ("overlap", "vertex"), "slid": ("overlap", "parallel", "segment")}


def make_squares_context(examples=EXAMPLES, attributes=ATTRIBUTES):
    crosses = [[name in example.split() for name in attributes] for example in examples]
    return Context(crosses, examples, attributes)


def answer_squares_question(question):
    return next((case for case in COUNTEREXAMPLES.items() if question.refuted_by(case[1])), True)
