import numpy as np
import oracles
import pytest

from fcasite.errors import InputError
from fcasite.fca.context import Context
from fcasite.fca.implications import Implication


def to_closures(rules):
    closures = {
        frozenset(rule.premise): frozenset(rule.premise + rule.conclusion) for rule in rules
    }
    assert len(closures) == len(rules)
    return closures


def make_valid_rules(context, seed):
    """Return valid rules whose conclusions are random subsets of their premises' closures."""
    rng = np.random.default_rng(seed)
    premises = [
        [attribute for attribute in context.attributes if rng.random() < 0.25] for _ in range(4)
    ]
    return [
        (premise, [attribute for attribute in context.closure(premise) if rng.random() < 0.7])
        for premise in premises
    ]


def assert_stem_base_matches_oracle(context, min_support, background):
    rows = oracles.list_rows(context)
    base = context.stem_base(min_support, background=background)
    assert to_closures(base) == {
        premise: closure
        for premise, closure in oracles.compute_stem_base(context, background).items()
        if oracles.count_support(rows, premise) >= min_support
    }
    assert [rule.support for rule in base] == [
        oracles.count_support(rows, set(rule.premise)) for rule in base
    ]


@pytest.mark.parametrize("min_support", [0, 1, 3])
@pytest.mark.parametrize("with_background", [False, True])
def test_stem_base_of_small_context_matches_oracle(min_support, with_background):
    for seed in range(150):
        context = oracles.make_random_context(seed, 14)
        background = make_valid_rules(context, seed) if with_background else []
        assert_stem_base_matches_oracle(context, min_support, background)


@pytest.mark.parametrize("seed", range(3))
def test_stem_base_with_rebucketed_rules_matches_oracle(seed):
    context = Context(np.random.default_rng(seed).random((14, 13)) < 0.6)
    assert to_closures(context.stem_base()) == oracles.compute_stem_base(context)


@pytest.mark.parametrize("attribute_count", [64, 65, 128, 129, 257, 600])
def test_stem_base_with_duplicate_columns_as_background_matches_original(attribute_count):
    rng = np.random.default_rng(attribute_count)
    narrow_context = Context(rng.random((12, 8)) < 0.5)
    source_columns = np.r_[np.arange(8), rng.integers(0, 8, attribute_count - 8)]
    wide_context = Context(narrow_context.matrix[:, source_columns])
    duplicate_groups = [
        np.array(wide_context.attributes)[source_columns == column].tolist() for column in range(8)
    ]
    background = [([name], group) for group in duplicate_groups for name in group]

    def add_duplicates(names):
        return oracles.apply_rules(background, names)

    expected = {
        add_duplicates(premise): add_duplicates(conclusion)
        for premise, conclusion in oracles.compute_stem_base(narrow_context).items()
    }
    assert to_closures(wide_context.stem_base(background=background)) == expected


def test_stem_base_of_contranominal_scale_fits_small_budget():
    matrix = np.hstack([1 - np.eye(60), np.zeros((60, 1))])
    names = tuple(f"a{index}" for index in range(61))
    assert len(Context(matrix[:, :60]).stem_base(budget=10_000)) == 0
    assert to_closures(Context(matrix, attributes=names).stem_base(budget=1_000_000)) == {
        frozenset(names[:60]): frozenset(names),
        frozenset(names[60:]): frozenset(names),
    }


@pytest.mark.parametrize("min_support", [0, 2])
def test_stem_base_of_dense_context_matches_oracle(min_support):
    for seed in range(60):
        context = Context(np.random.default_rng(seed).random((5 + seed, 7)) < 0.8)
        assert_stem_base_matches_oracle(context, min_support, [])


def test_stem_base_with_added_identity_block_is_unchanged():
    narrow_context = Context(np.random.default_rng(0).random((12, 9)) < 0.5)
    matrix = np.block(
        [[narrow_context.matrix, np.zeros((12, 200))], [np.zeros((200, 9)), np.eye(200)]]
    )
    rules = [rule for rule in Context(matrix).stem_base(1) if rule.premise]
    assert rules
    assert to_closures(rules) == to_closures(narrow_context.stem_base(1))


def test_stem_base_with_constant_attribute_has_empty_premise():
    context = Context([[1, 1], [0, 1]], attributes=["a0", "a1"])
    assert list(context.stem_base()) == [Implication((), ("a1",), 2)]


def test_stem_base_with_itself_as_background_is_empty():
    context = Context(np.random.default_rng(0).random((30, 12)) < 0.4)
    assert len(context.stem_base()) > 0
    assert len(context.stem_base(background=context.stem_base())) == 0


def test_stem_base_with_false_background_reports_counterexample():
    context = Context([[1, 1], [0, 1]], ["cat", "dog"], ["purrs", "furry"])
    with pytest.raises(InputError, match='"furry -> purrs" does not hold for the object "dog"'):
        context.stem_base(background=[(["furry"], ["purrs"])])
