import numpy as np
import oracles
import pytest

from fcasite.errors import BudgetExceeded, InputError
from fcasite.fca.context import Context

CASES = [(seed, seed % 3, [None, None, 0, 1, 2][seed % 5]) for seed in range(120)]


def to_dict(rules):
    conclusions = {frozenset(rule.premise): frozenset(rule.conclusion) for rule in rules}
    assert len(conclusions) == len(rules)
    return conclusions


def compute_direct_base(context, min_support, max_length, proper):
    rows, conclusions = oracles.list_rows(context), {}
    for premise in oracles.iterate_subsets(context.attributes):
        closed = oracles.compute_closure(context, rows, premise)
        parts = [oracles.compute_closure(context, rows, premise - {m}) for m in premise]
        added = closed - premise.union(*parts) if proper else closed - premise
        is_short = max_length is None or len(premise) <= max_length
        if (
            added
            and is_short
            and closed not in parts
            and oracles.count_support(rows, premise) >= min_support
        ):
            conclusions[premise] = added
    return conclusions


@pytest.mark.parametrize("base", ["proper_premises", "minimal_generators"])
def test_direct_bases_match_brute_force(base):
    for seed, min_support, max_length in CASES:
        context = oracles.make_random_context(seed, max_attributes=7)
        rules = getattr(context, base)(min_support, max_length=max_length)
        assert to_dict(rules) == compute_direct_base(
            context, min_support, max_length, base == "proper_premises"
        )
        assert [r.support for r in rules] == [len(context.extent(r.premise)) for r in rules]


@pytest.mark.parametrize("base", ["stem_base", "proper_premises", "minimal_generators"])
def test_base_with_background_is_sound_and_complete(base):
    for seed in range(80):
        context = oracles.make_random_context(seed, max_attributes=6)
        background = context.stem_base()[: seed % 3]
        rules = getattr(context, base)(background=background)
        for form in (rules, rules.shortened(background)):
            rule_pairs = [(rule.premise, rule.conclusion) for rule in [*form, *background]]
            for subset in oracles.iterate_subsets(context.attributes):
                assert oracles.apply_rules(rule_pairs, subset) == set(context.closure(subset))


@pytest.mark.parametrize("base", ["proper_premises", "minimal_generators"])
def test_direct_base_of_multiword_context_matches_narrow_context(base):
    small = np.random.default_rng(1).random((8, 6)) < 0.6
    wide = np.zeros((160, 150), bool)
    wide[:, ::25] = np.repeat(small, 20, axis=0)
    names = [str(index + 1) for index in range(0, 150, 25)]
    expected = to_dict(getattr(Context(small, attributes=names), base)(1))
    assert to_dict(getattr(Context(wide), base)(1)) == expected != {}


@pytest.mark.parametrize("base", ["proper_premises", "minimal_generators", "frequent_rules"])
def test_rule_mining_over_budget_raises(base):
    context = Context(np.random.default_rng(0).random((200, 60)) < 0.7)
    with pytest.raises(BudgetExceeded):
        getattr(context, base)(budget=5_000_000)


def test_proper_premises_with_violated_background_raises():
    with pytest.raises(InputError, match="does not hold"):
        Context([[1, 0]], attributes="ab").proper_premises(background=["a -> b"])


@pytest.mark.parametrize("base", ["stem_base", "proper_premises", "minimal_generators"])
def test_base_with_huge_min_support_is_empty(base):
    assert not getattr(Context([[1, 1], [0, 1]]), base)(10**25)
