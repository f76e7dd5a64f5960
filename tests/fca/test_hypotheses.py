from collections import Counter
from itertools import combinations

import numpy as np
import pandas
import pytest

import fcasite
from fcasite import Context, classify_objects, find_hypotheses


def compute_hypotheses_by_definition(examples, counterexamples, min_support):
    intersections = {
        frozenset.intersection(*subset)
        for size in range(1, len(examples) + 1)
        for subset in combinations(examples, size)
    }
    supports = {
        candidate: support
        for candidate in intersections
        if (support := sum(candidate <= row for row in examples)) >= min_support
        and not any(candidate <= row for row in counterexamples)
    }
    return {
        (candidate, support, not any(other < candidate for other in supports))
        for candidate, support in supports.items()
    }


@pytest.mark.parametrize("seed", range(40))
def test_find_hypotheses_with_unknown_cells_matches_definition(seed):
    rng = np.random.default_rng(seed)
    shape, min_support = (rng.integers(1, 12), 7), int(rng.integers(1, 3))
    unknown = rng.random(shape) < 0.1 * (seed % 2)
    crosses = (rng.random(shape) < 0.55) & ~unknown
    result = find_hypotheses(Context(crosses, None, "tabcdef", unknown=unknown), "t", min_support)

    def list_rows(matrix, mask):
        return [frozenset(np.array([*"abcdef"])[row[1:]].tolist()) for row in matrix[mask]]

    classes = crosses[:, 0], ~(crosses | unknown)[:, 0]
    for side, (mask, other) in zip(
        (result.positive, result.negative), (classes, classes[::-1]), strict=True
    ):
        expected = compute_hypotheses_by_definition(
            list_rows(crosses, mask), list_rows(crosses | unknown, other), min_support
        )
        assert {(frozenset(h.attributes), h.support, h.is_minimal) for h in side} == expected


def test_classify_objects_gives_all_four_classes_and_respects_unknown_cells():
    training = Context([[1, 0, 1, 0], [0, 1, 0, 1]], None, ["t", "not t", "a", "b"])
    hypotheses = find_hypotheses(training, "t", exclude=["not t"])
    unknown = [[0, 0]] * 4 + [[0, 1]]
    objects = Context([[1, 0], [0, 1], [1, 1], [0, 0], [1, 0]], "pqrsu", "ab", unknown=unknown)
    assert classify_objects(hypotheses, objects) == {
        "p": "positive",
        "q": "negative",
        "r": "contradictory",
        "s": "undetermined",
        "u": "undetermined",
    }


def test_find_hypotheses_with_unknown_target_raises():
    with pytest.raises(fcasite.InputError, match="tt"):
        find_hypotheses(Context([[1]], None, ["t"]), "tt")


@pytest.mark.parametrize(
    ("min_support", "expected"), [(1, [(79, 17), (1581, 82)]), (2, [(50, 14), (1446, 82)])]
)
def test_hypotheses_of_bob_ross_match_expected_counts(corpus, min_support, expected):
    frame = pandas.read_csv(corpus / "methods/bob_ross.csv", index_col=0).drop(columns="TITLE")
    result = find_hypotheses(Context(frame[:325]), "WINTER", min_support)
    sides = result.positive, result.negative
    assert [(len(side), sum(h.is_minimal for h in side)) for side in sides] == expected
    counts = Counter(classify_objects(result, Context(frame[325:])).values())
    assert counts == {"positive": 3, "negative": 55, "contradictory": 2, "undetermined": 18}
