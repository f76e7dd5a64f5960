"""Contexts with unknown cells, against a three-valued model: True, False or None in each cell."""

import pickle
from fractions import Fraction
from itertools import combinations
from math import prod

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fcasite
from fcasite import Context, InputError
from fcasite.fca import operations
from fcasite.fca.changes import ObjectEdit, compare_contexts
from fcasite.fca.exploration.answers import Answer
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.syntax import Rule, parse_rule
from fcasite.fca.rules.verdicts import evaluate_rule
from fcasite.fca.structure.reduction import Reduction
from fcasite.pipeline.digests import hash_value

each_seed = pytest.mark.parametrize("seed", range(12))


def make_context(rows, objects=None, attributes=None):
    cells = np.array(rows, object)
    return Context(np.isin(cells, [1]), objects, attributes, unknown=np.isin(cells, [None]))


def make_random_context(seed, shape=(70, 5), prefixes="gm"):
    rows = np.random.default_rng(seed).choice([True, False, None], shape, p=[0.55, 0.25, 0.2])
    names = ([f"{p}{index}" for index in range(n)] for p, n in zip(prefixes, shape, strict=True))
    return make_context(rows, *names)


def get_cells(context):
    assert not (context.matrix & context.unknown_matrix).any()
    values = np.where(context.unknown_matrix, None, context.matrix).tolist()
    return {
        (g, m): value
        for g, row in zip(context.objects, values, strict=True)
        for m, value in zip(context.attributes, row, strict=True)
    }


def get_known_rows(context, attributes):
    """The set of attributes of each object for which all of `attributes` are known."""
    cells = get_cells(context)
    return [
        {m for m in attributes if cells[g, m]}
        for g in context.objects
        if all(cells[g, m] is not None for m in attributes)
    ]


def measure_rule(context, premise, conclusion):
    """Support, confidence and lift."""
    rows = get_known_rows(context, (*premise, *conclusion))
    covered, concluded, both = (
        sum(row.issuperset(names) for row in rows)
        for names in (premise, conclusion, (*premise, *conclusion))
    )
    return (both, both / covered, both * len(rows) / (covered * concluded)) if both else (0, 0, 0)


def find_counterexamples(context, premise, conclusion):
    cells = get_cells(context)
    return tuple(
        g
        for g in context.objects
        if all(cells[g, m] for m in premise) and any(cells[g, m] is False for m in conclusion)
    )


@each_seed
def test_operations_keep_each_cell(seed):
    context = make_random_context(seed, (70, 67))
    cells = get_cells(context)
    transposed = operations.transpose(context)
    assert get_cells(transposed) == {(m, g): value for (g, m), value in cells.items()}
    assert operations.transpose(transposed) == context
    assert get_cells(operations.complement(context)) == {
        (g, f"not {m}"): None if value is None else not value for (g, m), value in cells.items()
    }
    objects, attributes = context.objects[::-3], context.attributes[::-2]
    part = operations.subcontext(context, objects, attributes)
    assert get_cells(part) == {(g, m): cells[g, m] for g in objects for m in attributes}
    right = make_random_context(seed + 100, (70, 3), "gn")
    reversed_right = operations.subcontext(right, right.objects[::-1])
    assert get_cells(operations.apposition(context, reversed_right)) == cells | get_cells(right)
    below = make_random_context(seed + 200, (3, 67), "hm")
    reversed_below = operations.subcontext(below, None, below.attributes[::-1])
    assert get_cells(operations.subposition(context, reversed_below)) == cells | get_cells(below)
    renamed = context.with_names(context.objects, map(str.upper, context.attributes))
    assert get_cells(renamed) == {(g, m.upper()): value for (g, m), value in cells.items()}


@each_seed
def test_clarification_and_reduction_keep_the_cells_that_remain(seed):
    reduction = Reduction(context := make_random_context(seed))
    for part in (reduction.clarified(), reduction.reduced()):
        assert part.has_unknown
        assert get_cells(part).items() <= get_cells(context).items()


@pytest.mark.parametrize("seed", range(40))
def test_reduction_never_equates_unknown_with_absent(seed):
    rows = np.random.default_rng(seed).choice([1, 0, None], (12, 3), p=[0.45, 0.45, 0.1]).tolist()
    context = make_context(rows)
    cells = dict(zip(context.objects, rows, strict=True))
    representatives = {name: context.objects[rows.index(row)] for name, row in cells.items()}
    complete = {
        name: np.array(cells[name]) for name in representatives.values() if None not in cells[name]
    }

    def intersect_rows(names):
        return [int(all(complete[name][index] for name in names)) for index in range(3)]

    reducible = {
        name
        for name, row in complete.items()
        if intersect_rows([g for g in complete if g != name and all(complete[g] >= row)])
        == cells[name]
    }
    transposed = make_context(list(zip(*rows, strict=True)))
    for side in (Reduction(context).objects, Reduction(transposed).attributes):
        assert side.merged() == {
            name: first for name, first in representatives.items() if name != first
        }
        assert set(side.dropped()) == reducible
        assert all(intersect_rows(others) == cells[g] for g, others in side.dropped().items())
    assert not (Reduction(context).down_arrows() & context.unknown_matrix).any()


def test_equality_pickles_and_digests_distinguish_unknown_from_absent():
    unknown, absent = make_context([[1, None]]), make_context([[1, 0]])
    assert unknown != absent
    assert hash_value(unknown) != hash_value(absent)
    assert pickle.loads(pickle.dumps(unknown)) == unknown


def test_a_scaled_column_stores_one_bit_for_each_row():
    rows = [["Size"], *([f"s{index % 50}" if index % 7 else "NA"] for index in range(6400))]
    context = fcasite.read_context(rows, scales={"Size": {"type": "nominal", "missing": ["NA"]}})
    (block,) = context.unknown_blocks
    assert (context.shape[1], block.objects.nbytes) == (50, 800)
    assert context.unknown_matrix.all(axis=1).tolist() == [i % 7 == 0 for i in range(6400)]
    assert not fcasite.complement(context).matrix[0].any()


@each_seed
def test_frequent_rules_are_measured_among_the_known_rows(seed):
    context, expected = make_random_context(seed), {}
    for premise in (p for size in range(5) for p in combinations(context.attributes, size)):
        for m in set(context.attributes) - set(premise):
            measures = measure_rule(context, premise, [m])
            if measures[0] >= 3 and measures[1] >= 0.7:
                expected[premise, (m,)] = pytest.approx(measures)
    rules = context.frequent_rules(3, "70%")
    assert expected
    assert {(r.premise, r.conclusion): (r.support, r.confidence, r.lift) for r in rules} == expected


@each_seed
def test_the_luxenburger_base_is_measured_among_the_known_rows(seed):
    context = make_random_context(seed, (20, 6))
    assert not context.presence_attributes.any()
    every_rule, rules = context.associations(2, 0), context.associations(2, "75%")
    assert len(every_rule) == len(context.lattice(2).edges)
    assert list(rules) == [rule for rule in every_rule if rule.confidence >= 0.75]
    assert len(rules)
    for rule in (*rules, *rules.shortened()):
        expected = measure_rule(context, rule.premise, rule.conclusion)
        assert (rule.support, rule.confidence, rule.lift) == pytest.approx(expected)
        assert rule.exceptions == find_counterexamples(context, rule.premise, rule.conclusion)


@each_seed
def test_the_lift_of_a_concept_is_measured_among_the_known_rows(seed):
    concepts = (context := make_random_context(seed)).concepts(1)
    for concept, lift in zip(concepts, fcasite.measure(concepts, "lift"), strict=True):
        rows = get_known_rows(context, concept.intent)
        fraction = prod(sum(m in row for row in rows) / len(rows) for m in concept.intent)
        assert lift == pytest.approx(concept.support / (fraction * len(rows)))


@each_seed
def test_verdicts_follow_the_three_valued_model(seed):
    context = make_random_context(seed, (6, 4))
    cells = get_cells(context)
    for m, n in combinations(context.attributes, 2):
        pairs = [(cells[g, m], cells[g, n]) for g in context.objects]
        example_count, counterexample_count = pairs.count((True, True)), pairs.count((True, False))
        undecided = sum(map(pairs.count, [(True, None), (None, False), (None, None)]))
        verdict = evaluate_rule(RuleEvaluator(context), Rule((m,), (n,)), Fraction(1))
        assert (verdict.example_count, verdict.counterexample_count) == (
            example_count,
            counterexample_count,
        )
        assert len(verdict.undecided) == undecided
        assert (verdict.outcome == "undecided") == (
            not counterexample_count and undecided > example_count
        )


def test_non_response_does_not_inflate_a_lift():
    answers = [("y", "y")] * 30 + [("y", "n")] * 10 + [("n", "y")] * 10 + [("n", "n")] * 50
    frame = pd.DataFrame([*answers, *[(None, None)] * 25, *[("y", None)] * 9], columns=["A", "B"])
    rules = fcasite.read_context(frame, scales="nominal").associations(1, "70%")
    (rule,) = rules.filter(premise=["A: y"])
    known = frame.dropna() == "y"
    assert rule.confidence == known.B[known.A].mean() == 0.75
    assert rule.lift == pytest.approx(0.75 / known.B.mean())


def test_the_lowest_threshold_is_in_no_association():
    order = ["disagree", "neutral", "agree"]
    answers = [("agree", "agree")] * 6 + [("agree", "neutral"), ("disagree", "disagree")] * 2
    frame = pd.DataFrame([*answers, (None, "agree"), ("agree", None)], columns=["q1", "q2"])
    scale = {"type": "ordinal", "order": order}
    context = fcasite.read_context(frame, scales={"q1": scale, "q2": scale})
    for rules in (context.associations(1, 0), context.frequent_rules(1, 0)):
        assert len(rules)
        assert not any("≥ disagree" in str(rule) for rule in rules)


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"x": [1, 0], "y": [np.nan, 1]}),
        pd.DataFrame({"x": [True, False], "y": [None, True]}),
        pd.DataFrame({"x": [True, False], "y": pd.array([None, True], "boolean")}),
        pl.DataFrame({"x": [True, False], "y": [None, True]}),
        pl.DataFrame({"x": [1, 0], "y": [None, 1]}),
        pa.table({"x": [True, False], "y": [None, True]}),
    ],
)
def test_a_frame_supplies_names_and_unknown_cells(frame):
    assert Context(frame) == make_context([[1, None], [0, 1]], ["1", "2"], ["x", "y"])


def test_a_frames_index_names_the_objects_unless_names_are_given():
    frame = pd.DataFrame({"x": [1, 0]}, index=["a", "b"])
    assert Context(frame).objects == ("a", "b")
    assert Context(frame.set_axis([101, 102])).objects == ("101", "102")
    assert Context(frame, "cd", "z") == Context([[1], [0]], "cd", "z")


def test_a_mask_of_another_shape_is_refused():
    with pytest.raises(InputError, match=r"`unknown` has the shape \(1, 1\)"):
        Context([[1, 0]], unknown=[[True]])


@each_seed
def test_a_rule_that_came_or_went_has_a_known_counterexample(seed):
    old, new = make_random_context(seed, (8, 7)), make_random_context(seed + 50, (8, 7))
    rules = compare_contexts(old, new).rules
    assert rules.went.count + rules.came.count
    for context, other, changed_rules in ((old, new, rules.went), (new, old, rules.came)):
        for rule in changed_rules.items:
            if rule.support:
                assert not find_counterexamples(context, rule.premise, rule.conclusion)
                counterexamples = find_counterexamples(other, rule.premise, rule.conclusion)
                assert tuple(rule.counterexamples.items) == counterexamples
            else:
                assert not context.extent(rule.premise)
            assert rule.counterexamples.count


def test_a_cell_that_goes_missing_is_not_lost_and_breaks_no_rule():
    old = make_context([[1, 1], [1, 1], [0, 0], [None, 1]], "abcd", "xy")
    new = make_context([[1, 1], [1, None], [0, 0], [0, 1]], "abcd", "xy")
    result = compare_contexts(old, new)
    assert result.changed_objects.items == [
        ObjectEdit("b", (), (), ("y",)),
        ObjectEdit("d", (), (), (), ("x",)),
    ]
    assert not result.rules.went.count
    assert compare_contexts(old, new, match_by_name=False).objects.came.count == 2


def test_an_unknown_cell_breaks_no_confirmed_rule():
    context = make_context([[1, 1, 1], [1, None, 0], [0, 0, None]], "abc", "xyz")
    exploration = fcasite.Exploration(context)
    exploration.add(Answer(parse_rule("x -> y"), None))
    assert get_cells(exploration.examples) == get_cells(context) | {("b", "y"): True}
    assert exploration.question
    with pytest.raises(InputError, match='"b" breaks'):
        exploration.add(Answer(parse_rule("y -> z"), None))


def test_a_background_rule_is_not_said_to_fail_on_an_unknown_cell():
    with pytest.raises(InputError, match='concludes an unknown cell for the object "a"'):
        make_context([[1, None]], "a", "xy").stem_base(background=["x -> y"])


@each_seed
def test_degrees_of_0_and_1_give_the_results_of_crosses(seed):
    crisp = [make_random_context(seed + offset, (12, 4)) for offset in (0, 50)]
    graded = [
        fcasite.FuzzyContext(
            context.matrix,
            context.objects,
            context.attributes,
            unknown=context.unknown_matrix,
            grades=3,
        ).crisp
        for context in crisp
    ]
    lifts = [
        {
            c.intent: lift
            for c, lift in zip(concepts, fcasite.measure(concepts, "lift"), strict=True)
        }
        for concepts in (crisp[0].concepts(1), graded[0].concepts(1))
    ]
    assert {intent: lifts[1][intent] for intent in lifts[0]} == pytest.approx(lifts[0])
    assert (
        compare_contexts(*graded).changed_objects.count
        == compare_contexts(*crisp).changed_objects.count
    )
