import numpy as np
import oracles
import pytest

from fcasite._core import bits
from fcasite.errors import BudgetExceeded, InputError
from fcasite.fca.context import Context
from fcasite.fca.names import Names
from fcasite.fca.rules.equivalences import SIMPLIFICATION_STEPS
from fcasite.fca.rules.ruleset import Rules

SEEDS = range(150)


def make_random_rules(seed):
    """Rules on six names, which every third seed spreads over several words."""
    rng = np.random.default_rng(seed)
    width = 200 if seed % 3 == 0 else 6
    used_names = rng.choice(width, 6, replace=False)
    sides = np.zeros((2, rng.integers(0, 10), width), bool)
    sides[:, :, used_names] = rng.random((*sides.shape[:2], 6)) < 0.3
    rules = Rules(Names("attribute", width), *map(bits.pack_flags, sides))
    return rules, [rules.names.all[index] for index in used_names]


def to_pairs(rules):
    return [(frozenset(rule.premise), frozenset(rule.conclusion)) for rule in rules]


def compute_closures(rules, used_names):
    return [oracles.apply_rules(rules, subset) for subset in oracles.iterate_subsets(used_names)]


def test_closures_of_matches_brute_force():
    for rules, used_names in map(make_random_rules, SEEDS):
        expected = rules.names.pack(compute_closures(to_pairs(rules), used_names))
        assert (
            rules.closures_of(rules.names.pack(oracles.iterate_subsets(used_names))) == expected
        ).all()


@pytest.mark.parametrize("step", SIMPLIFICATION_STEPS)
def test_simplify_step_keeps_rules_equivalent(step):
    for rules, used_names in map(make_random_rules, SEEDS):
        result = rules.simplify([step])
        assert compute_closures(to_pairs(result.rules), used_names) == compute_closures(
            to_pairs(rules), used_names
        )
        assert result.steps[0].rules_after == len(result.rules) <= len(rules)
        assert result.steps[0].size_after <= result.steps[0].size_before


@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        ("reduction", ["a, b -> b, c", "a -> a"], ["a, b -> c"]),
        ("composition", ["a -> b", "c -> d", "a -> c"], ["a -> b, c", "c -> d"]),
        ("generalization", ["a, d -> b", "a -> b, c", "a -> b, c"], ["a -> b, c"]),
        ("simplification", ["a -> b", "a, b, c -> d"], ["a -> b", "a, c -> d"]),
        ("right simplification", ["a -> b", "c -> a, b"], ["a -> b", "c -> a"]),
    ],
)
def test_simplify_step_on_example_gives_expected_rules(step, before, after):
    assert list(map(str, Rules.of(before).simplify([step]).rules)) == after


def test_shortened_leaves_no_redundant_name():
    for seed in SEEDS:
        all_rules, used_names = make_random_rules(seed)
        background = all_rules.take(np.arange(len(all_rules)) < seed % 3)
        shortened_rules = to_pairs(
            all_rules.take(np.arange(len(all_rules)) >= seed % 3).shortened(background)
        )
        combined_rules = [*shortened_rules, *to_pairs(background)]
        assert compute_closures(combined_rules, used_names) == compute_closures(
            to_pairs(all_rules), used_names
        )
        for index, (premise, conclusion) in enumerate(shortened_rules):
            assert all(
                name not in oracles.apply_rules(combined_rules, premise - {name})
                for name in premise
            )
            for name in conclusion:
                others = [
                    *combined_rules[:index],
                    (premise, conclusion - {name}),
                    *combined_rules[index + 1 :],
                ]
                assert name not in oracles.apply_rules(others, premise)


def test_shortened_with_equivalent_names_takes_linear_steps():
    names = [f"m{n}" for n in range(300)]
    rules = Rules.of([(name, names) for name in names])
    shortened_rules = rules.shortened(budget=100 * rules.sides.size)
    assert shortened_rules.equivalent(rules)
    assert shortened_rules.sides.size <= 4 * len(names)


def test_minimum_has_size_of_stem_base():
    for rules, used_names in map(make_random_rules, SEEDS):
        closed = compute_closures(to_pairs(rules), used_names)
        context = Context([[name in row for name in used_names] for row in closed])
        assert compute_closures(to_pairs(rules.minimum()), used_names) == closed
        assert len(rules.minimum()) == len(context.stem_base())


def test_proof_lists_rules_in_application_order():
    for rules, used_names in map(make_random_rules, SEEDS):
        goal, known = (used_names[:2], used_names[2:4]), set(used_names[:2])
        proof = rules.proof(goal)
        holds = oracles.apply_rules(to_pairs(rules), known) >= set(goal[1])
        assert rules.entails(goal) == (proof is not None) == holds
        for premise, conclusion in to_pairs(proof or ()):
            assert premise <= known
            known |= conclusion
        assert (known >= set(goal[1])) == holds


def test_proof_omits_unused_rules():
    rules = Rules.of(["c -> d", "a -> x", "b -> c", "a -> b"])
    assert list(map(str, rules.proof("a -> d"))) == ["a -> b", "b -> c", "c -> d"]


def test_minimal_keys_match_brute_force():
    for rules, used_names in map(make_random_rules, SEEDS):
        rule_pairs = to_pairs(rules)
        keys = oracles.find_minimal_subsets(
            used_names,
            lambda key: oracles.apply_rules(rule_pairs, key) == set(used_names),  # noqa: B023
        )
        assert sorted(map(sorted, keys)) == sorted(
            sorted({*k} & {*used_names}) for k in rules.minimal_keys()
        )
        premises = oracles.find_minimal_subsets(
            used_names[1:],
            lambda premise: used_names[0] in oracles.apply_rules(rule_pairs, premise),  # noqa: B023
        )
        assert premises == set(map(frozenset, rules.minimal_keys(of=[used_names[0]])))


def test_remaining_rules_preserve_closure_of_supersets():
    for rules, used_names in map(make_random_rules, SEEDS):
        known = oracles.apply_rules(to_pairs(rules), used_names[:1])
        remaining_rules = to_pairs(rules.remaining(used_names[:1]))
        assert not any(known & (premise | conclusion) for premise, conclusion in remaining_rules)
        for extra_names in oracles.iterate_subsets(used_names):
            assert known | oracles.apply_rules(remaining_rules, extra_names) == oracles.apply_rules(
                to_pairs(rules), known | extra_names
            )


def test_filter_and_recommend_select_by_name():
    rules = Rules.of(["a -> b", "b -> c", "a, d -> c, e"])
    assert list(map(str, rules.filter(premise=["a"], conclusion=["c"]))) == ["a, d -> c, e"]
    assert len(rules.filter(conclusion=["b", "e"])) == 2
    assert rules.recommend(["a"], among=["c", "e"]) == ("c",)


def test_closure_of_never_premise_is_all_names():
    assert Rules.of(["a, b -> ⊥", "c -> d"]).closure(["a", "b"]) == ("a", "b", "c", "d")


def test_rules_with_unknown_name_unknown_step_or_small_budget_raise():
    rules = Rules.of(["far -> moon"])
    with pytest.raises(InputError, match='Did you mean "moon"'):
        rules.entails("far -> mon")
    with pytest.raises(InputError, match="right simplification"):
        rules.simplify(["rsimplification"])
    with pytest.raises(BudgetExceeded):
        rules.shortened(budget=1)
