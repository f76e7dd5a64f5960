"""An exploration asks every rule that holds in general, whichever cells are unknown."""

from itertools import combinations

import numpy as np
import pytest

import fcasite


@pytest.mark.parametrize("seed", range(25))
def test_confirmed_rules_are_complete_despite_unknown_cells(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.random((8, 5)) < 0.5
    universe = fcasite.Context(matrix, attributes=list("abcde"))
    unknown = rng.random(matrix.shape) < 0.25
    start = fcasite.Context(matrix, attributes=list("abcde"), unknown=unknown)

    def answer_question(question):
        for index, attributes in enumerate(universe.attribute_names.unpack(universe.rows)):
            if question.refuted_by(attributes):
                return f"example {index}", attributes
        return True

    exploration = fcasite.explore(start, answer_question)
    assert exploration.finished
    for size in range(5):
        for premise in combinations("abcde", size):
            assert exploration.knowledge.rules.closure(premise) == tuple(universe.closure(premise))
