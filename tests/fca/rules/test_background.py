from itertools import compress, product

import numpy as np
import oracles
from sites import EXAMPLES

from fcasite import Budget, Rules
from fcasite.analyses.registry import load_option_models
from fcasite.fca.rules.background import drop_entailed_by_cases
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.ruleset import pack_rules
from fcasite.fca.scales.registry import load_scale_types
from fcasite.fca.scales.scaling import Scaling, scale_column
from fcasite.fca.tables.column import Column
from fcasite.project.load import load_project

PUBLISHED_RULES = [
    "large -> dome",
    "not small -> treelike",
    "dome -> not small",
    "not large, intermediate or saddle -> treelike",
    "small, treelike -> saddle",
    "not small, not large, intermediate or saddle -> intermediate",
]


def make_random_scaling(seed):
    """Three columns, of which the last is ordinal and may have gaps."""
    rng = np.random.default_rng(seed)
    rows, scales = int(rng.integers(3, 12)), []
    for name, kind in zip("ABC", ("nominal", "nominal", "ordinal"), strict=True):
        values = ["1", "2", "3", *([""] if name != "A" and seed % 2 else [])]
        column = Column.from_cells(name, ["1", "3", *rng.choice(values, rows - 2).tolist()])
        scales.append(scale_column(column, load_scale_types()[kind](type=kind))[0])
    return Scaling.from_scales(scales, rows)


def enumerate_models(scaling, rules):
    """The objects that the scales allow and that keep the rules."""
    names = scaling.context.attribute_names
    choices = [names.unpack(scaling.embed_sets(scale, scale.cases)) for scale in scaling.scales]
    allowed = (frozenset().union(*choice) for choice in product(*choices))
    pairs = [(rule.premise, rule.conclusion) for rule in rules]
    return {row for row in allowed if oracles.apply_rules(pairs, row) == row}


def subtract_scale_logic(scaling, budget=None):
    background = scaling.compute_background()
    base = scaling.context.stem_base(background=background)
    return base, drop_entailed_by_cases(base.shortened(background), background, scaling, budget)


def test_scale_logic_reduces_tortoises_from_14_rules_to_6():
    scaling = (
        load_project(EXAMPLES / "tortoises", load_option_models()).datasets["tortoises"].scaling
    )
    base, (rules, is_complete) = subtract_scale_logic(scaling)
    assert [len(scaling.context.stem_base()), len(base), len(rules)] == [14, 7, 6]
    assert is_complete
    assert enumerate_models(scaling, rules) == enumerate_models(
        scaling, Rules.of(PUBLISHED_RULES, scaling.context.attributes)
    )


def test_drop_entailed_by_cases_keeps_models_and_leaves_no_redundant_rule():
    dropped_count = 0
    for scaling in map(make_random_scaling, range(60)):
        base, (rules, is_complete) = subtract_scale_logic(scaling)
        assert is_complete
        assert enumerate_models(scaling, rules) == enumerate_models(scaling, base)
        for rule in rules:
            others = [other for other in rules if other != rule and other.support >= rule.support]
            assert enumerate_models(scaling, others) != enumerate_models(scaling, [*others, rule])
        dropped_count += len(base) - len(rules)
    assert dropped_count > 0


def test_drop_entailed_by_cases_over_budget_keeps_rules_and_reports_incomplete():
    base, (rules, is_complete) = subtract_scale_logic(make_random_scaling(0), budget=1)
    assert (len(rules), is_complete) == (len(base), False)


def classify_objects(scaling, premise, conclusion):
    """For each object: whether it bears the rule out, breaks it, or might break it."""
    for index, row in enumerate(oracles.list_rows(scaling.context)):
        possible_attributes = row.union(
            *(scale.attributes for scale in scaling.scales if scale.missing[index])
        )
        is_counterexample = premise <= row and not conclusion <= possible_attributes
        yield (
            premise | conclusion <= row,
            is_counterexample,
            premise <= possible_attributes and not (conclusion <= row or is_counterexample),
        )


def test_match_rules_treats_missing_cells_as_unknown():
    for scaling in map(make_random_scaling, range(1, 20, 2)):
        context = scaling.context
        rules = [({m}, {n}) for m, n in product(context.attributes, repeat=2)]
        matches = RuleEvaluator(context).match_rules(pack_rules(context.attribute_names, rules))
        for rule, *actual in zip(rules, *map(context.object_names.unpack, matches), strict=True):
            flags = np.array(list(classify_objects(scaling, *rule))).T
            assert actual == [tuple(np.array(context.objects)[mask]) for mask in flags]


def test_find_hidden_rules_matches_brute_force():
    total = 0
    for scaling in map(make_random_scaling, range(1, 40, 2)):
        context, expected = scaling.context, set()
        for m in compress(context.attributes, ~context.universal_attributes):

            def has_no_counterexample(premise, m=m, scaling=scaling):
                return not any(
                    is_counterexample
                    for _, is_counterexample, _ in classify_objects(scaling, premise, {m})
                )

            for premise in oracles.find_minimal_subsets(
                set(context.attributes) - {m}, has_no_counterexample
            ):
                support = len(context.extent(premise | {m}))
                if len(premise) <= 2 and 0 < support < len(context.extent(premise)):
                    expected.add((premise, m, support))
        hidden = RuleEvaluator(context).find_hidden_rules(0, 2, Budget())
        assert {(frozenset(r.premise), *r.conclusion, r.support) for r in hidden} == expected
        total += len(expected)
    assert total > 0
