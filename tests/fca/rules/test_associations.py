from fractions import Fraction

import oracles
import pytest

import fcasite

CASES = [(seed, 1 + seed % 3, ["0", "0.5", "0.8", "1"][seed % 4]) for seed in range(100)]


def sort_sides(rules):
    return sorted((sorted(rule.premise), sorted(rule.conclusion)) for rule in rules)


def filter_confident_rules(rows, pairs, min_support, confidence):
    return sorted(
        (sorted(premise), sorted(both - premise))
        for premise, both in pairs
        if oracles.count_support(rows, both)
        >= max(min_support, Fraction(confidence) * oracles.count_support(rows, premise))
    )


def test_associations_match_confident_cover_edges():
    for seed, min_support, confidence in CASES:
        context = oracles.make_random_context(seed)
        edges = oracles.compute_covers(set(oracles.compute_intents(context)))
        expected = filter_confident_rules(
            oracles.list_rows(context), edges, min_support, confidence
        )
        assert sort_sides(context.associations(min_support, confidence)) == expected


def test_frequent_rules_match_brute_force():
    for seed, min_support, confidence in CASES:
        context, max_length = (
            oracles.make_random_context(seed, max_attributes=6),
            [6, 0, 1][seed % 7 % 3],
        )
        premises = [p for p in oracles.iterate_subsets(context.attributes) if len(p) <= max_length]
        pairs = [(p, p | {m}) for p in premises for m in context.attributes if m not in p]
        expected = filter_confident_rules(
            oracles.list_rows(context), pairs, min_support, confidence
        )
        assert (
            sort_sides(context.frequent_rules(min_support, confidence, max_length=max_length))
            == expected
        )


def test_shortened_associations_keep_measures_and_exceptions():
    rule_count = 0
    for seed, min_support, _ in CASES:
        context = oracles.make_random_context(seed)
        rules = context.associations(min_support, 0)
        rule_count += len(rules)
        for original_rule, rule in zip(rules, rules.shortened(), strict=True):
            covered, concluded = context.extent(rule.premise), context.extent(rule.conclusion)
            assert covered == context.extent(original_rule.premise)
            assert (
                set(rule.exceptions)
                == set(covered) - set(concluded)
                == set(original_rule.exceptions)
            )
            assert rule.support == len(covered) - len(rule.exceptions)
            assert rule.confidence == rule.support / len(covered)
            assert rule.lift == pytest.approx(rule.confidence * context.shape[0] / len(concluded))
            assert all(context.extent({*rule.premise} - {m}) != covered for m in rule.premise)
    assert rule_count > 100


def test_closed_and_maximal_itemsets_match_brute_force():
    for seed in range(100):
        context, min_support = oracles.make_random_context(seed), seed % 4
        closed = {
            i: n for i, n in oracles.compute_intents(context).items() if n >= max(1, min_support)
        }
        assert {
            frozenset(c.intent): c.support for c in context.closed_itemsets(min_support)
        } == closed
        maximal = {intent for intent in closed if not any(intent < other for other in closed)}
        assert {frozenset(c.intent) for c in context.maximal_itemsets(min_support)} == maximal


def test_mushroom_rules_match_arules_and_fcar(corpus):
    context = fcasite.read_context(corpus / "rules/arules-mushroom.csv", scales="nominal")
    # arules counts a missing cell as a no, which `matrix` does too.
    context = fcasite.Context(context.matrix, None, context.attributes)
    assert len(context.closed_itemsets(0.3)) == 406
    frequent_rules = context.frequent_rules(0.3, 1)
    narrow_gill_rule = next(
        r for r in frequent_rules if str(r) == "GillSize: narrow -> RingNumber: one"
    )
    assert (narrow_gill_rule.support, round(narrow_gill_rule.lift, 6)) == (2512, 1.084936)
    rules = fcasite.Rules.of(frequent_rules)
    result = rules.simplify()
    assert len(rules) == 4059
    assert [step.rules_after for step in result.steps] == [4059, 2168, 71, 55, 55]
    assert result.rules.equivalent(rules)
    assert len(rules.minimum()) == 48


@pytest.mark.parametrize("method_name", ["frequent_rules", "proper_premises", "minimal_generators"])
def test_rule_mining_with_negative_max_length_raises(method_name):
    with pytest.raises(fcasite.InputError, match="max_length cannot be -1"):
        getattr(fcasite.Context([[1, 1]]), method_name)(max_length=-1)


@pytest.mark.parametrize("method_name", ["associations", "frequent_rules"])
def test_association_mining_with_fuzzy_context_raises(method_name):
    crisp = fcasite.FuzzyContext([[1, 0.5], [0.5, 0]]).crisp
    with pytest.raises(fcasite.InputError, match="needs a table of crosses"):
        getattr(crisp, method_name)()
