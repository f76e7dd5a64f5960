import numpy as np
import oracles
import pytest

from fcasite import Context
from fcasite.fca.changes import compare_contexts
from fcasite.fca.rules.syntax import NEVER


def make_versions(seed):
    """A context, and one with other cells, rows and perhaps columns, in another order."""
    rng = np.random.default_rng(seed)
    matrix = rng.random((8, 6)) < 0.55

    def sample_context(matrix):
        rows = rng.permutation(8)[: rng.integers(0, 9)]
        columns = rng.permutation(6)[: 6 if seed % 2 else rng.integers(0, 7)]
        return Context(
            matrix[rows][:, columns], (f"g{g}" for g in rows), (f"m{m}" for m in columns)
        )

    return sample_context(matrix), sample_context(matrix ^ (rng.random((8, 6)) < 0.05))


def compute_closure(context, attributes):
    return oracles.compute_closure(context, oracles.list_rows(context), frozenset(attributes))


@pytest.mark.parametrize("seed", range(60))
def test_compare_contexts_matches_brute_force(seed):
    old, new = make_versions(seed)
    result = compare_contexts(old, new)
    shared = frozenset(old.attributes) & frozenset(new.attributes)
    for side, context, other in (("went", old, new), ("came", new, old)):
        assert set(getattr(result.objects, side).items) == set(context.objects) - set(other.objects)
        assert set(getattr(result.attributes, side).items) == set(context.attributes) - shared

        common_intents = {
            compute_closure(context, attributes)
            for attributes in oracles.iterate_subsets(shared)
            if compute_closure(context, attributes) & shared
            == attributes
            == compute_closure(other, attributes) & shared
        }
        changed_intents = {
            frozenset(concept.intent) for concept in getattr(result.concepts, side).items
        }
        assert changed_intents == set(oracles.compute_intents(context)) - common_intents

        rules = getattr(result.rules, side).items
        for rule in rules:
            conclusion = set(context.attributes if rule.conclusion == (NEVER,) else rule.conclusion)
            assert conclusion <= compute_closure(context, rule.premise)
            assert rule.support == len(context.extent(rule.premise))
            if rule.counterexamples.count:
                counterexamples = set(other.extent(rule.premise)) - set(
                    other.extent(conclusion & shared)
                )
                assert set(rule.counterexamples.items) == counterexamples
            else:
                assert {*rule.premise, *conclusion} - shared
        has_broken_rule = any(
            compute_closure(context, premise) & shared - compute_closure(other, premise)
            for premise in oracles.iterate_subsets(shared)
        )
        assert any(rule.counterexamples.count for rule in rules) == has_broken_rule


@pytest.mark.parametrize("seed", range(10))
def test_compare_contexts_with_reordered_or_reducible_rows_reports_no_rule_change(seed):
    matrix = np.random.default_rng(seed).random((7, 6)) < 0.6
    old = Context(matrix, None, "abcdef")
    assert not compare_contexts(old, Context(matrix[::-1, ::-1], None, "fedcba"))
    result = compare_contexts(old, Context([matrix[0] & matrix[1], *matrix], None, "abcdef"))
    assert result.objects.came.count == 1
    for change in (result.rules, result.concepts):
        assert change.came.count == change.went.count == 0


def test_compare_contexts_with_limit_truncates_items_and_keeps_counts():
    old, new = Context(np.ones((1, 5))), Context(~np.eye(5, dtype=bool))
    added = compare_contexts(old, new, limit=2).concepts.came
    assert (added.count, [concept.support for concept in added.items]) == (31, [5, 4])
