import numpy as np
import oracles
import pytest

from fcasite._core.packed import unpack_names
from fcasite.fca.context import Context
from fcasite.fca.selection import parts
from fcasite.fca.selection.nesting import compute_scale_lattice, nest_lattices

seeds = pytest.mark.parametrize("seed", range(40))


def list_intents(part):
    return [frozenset(intent) for intent in unpack_names(part.intents, part.context.attributes)]


def assert_part_equals(part, expected):
    intents = list_intents(part)
    assert sorted(map(sorted, intents)) == sorted(map(sorted, expected))
    assert {(intents[u], intents[v]) for u, v in part.edges} == oracles.compute_covers(intents)


@seeds
def test_iceberg_part_is_complete_only_with_all_concepts(seed):
    context = oracles.make_random_context(seed)
    for support in (0, 1, 3, 20):
        part, expected = (
            parts.of(context.concepts(support)),
            oracles.compute_intents(context, support),
        )
        assert_part_equals(part, expected)
        assert part.complete == (len(expected) == len(oracles.compute_intents(context)))


@seeds
def test_largest_returns_iceberg_or_reports_split_tie(seed):
    context = oracles.make_random_context(seed)
    part = parts.largest(context.lattice(), 6)
    iceberg = oracles.compute_intents(context, part.min_support)
    assert 1 <= len(part) <= 6
    if part.kind == "largest":
        assert set(oracles.compute_intents(context, part.min_support + 1)) < set(list_intents(part))
        assert set(list_intents(part)) < set(iceberg)
    else:
        assert_part_equals(part, iceberg)


def test_largest_with_equal_supports_fills_limit():
    part = parts.largest(Context(np.eye(100, dtype=bool)).lattice(), 20)
    assert (len(part), part.kind, part.min_support) == (20, "largest", 1)


@seeds
def test_aoc_poset_has_attribute_and_object_concepts(seed):
    context = oracles.make_random_context(seed)
    expected = {frozenset(context.closure([name])) for name in context.attributes}
    expected |= set(oracles.list_rows(context))
    assert_part_equals(parts.aoc_poset(context), expected or {frozenset()})
    limited = parts.aoc_poset(context, 3)
    assert len(limited) <= 3
    assert len(limited) + limited.omitted == max(1, len(expected))


@seeds
def test_above_and_below_match_brute_force(seed):
    context = oracles.make_random_context(seed)
    all_intents = oracles.compute_intents(context)
    for size in (0, 1, 3, 8):
        attributes = context.attributes[:size]
        intent = frozenset(context.closure(attributes))
        assert_part_equals(
            parts.above(context, attributes), [i for i in all_intents if i <= intent]
        )
        assert_part_equals(
            parts.below(context, attributes), [i for i in all_intents if i >= intent]
        )
        assert frozenset(parts.below(context, attributes).anchor) == intent


@seeds
def test_nesting_realised_pairs_are_concepts_of_both_scales(seed):
    context = oracles.make_random_context(seed)
    outer, inner = context.attributes[:3], context.attributes[2:6]
    nesting = nest_lattices(
        context, compute_scale_lattice(context, outer), compute_scale_lattice(context, inner)
    )
    pairs = list(zip(list_intents(nesting), nesting.supports, nesting.realised, strict=True))
    realised = [(intent, support) for intent, support, is_realised in pairs if is_realised]
    assert len(realised) == len(dict(realised))
    assert dict(realised) == oracles.compute_intents(nesting.context)
    rows = dict(zip(context.objects, oracles.list_rows(nesting.context), strict=True))
    introduced = zip(unpack_names(nesting.introduced_objects, context.objects), pairs, strict=True)
    assert {name: pair[0] for names, pair in introduced for name in names} == rows
