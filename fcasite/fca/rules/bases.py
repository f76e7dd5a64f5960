"""Direct bases, under which one pass over the rules gives any closure."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags
from fcasite._core.budget import Budget
from fcasite._core.premises import GeneratorSearch, ProperPremiseSearch
from fcasite._core.threads import map_in_threads
from fcasite.fca.batches import split_batches
from fcasite.fca.implications import Background, Implications, pack_background
from fcasite.fca.rules.equivalences import Sides, compose_rules, reduce_rules
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.ruleset import is_subset
from fcasite.fca.support import resolve_max_length

if TYPE_CHECKING:
    from fcasite.fca.context import Context

_MAX_SORTED_ROW_WORDS = 4


def mine_direct_base(
    mine: Callable[[Context, int, int | None, Budget], Sides],
    context: Context,
    min_support: int,
    max_length: int | None,
    background: Background,
    budget: Budget,
) -> Implications:
    """Run `mine`, and remove from its rules what follows from `background`."""
    context.require_crisp("A direct base")
    background_rules = pack_background(context, background)
    rules = mine(context, min_support, max_length, budget)
    budget.spend(int(bits.count_members(rules.premises).sum()) * context.columns.shape[1] // 2)
    return _subtract_background(Implications(context, *rules), background_rules, budget)


def _condense_rows(context: Context, min_support: int) -> Context:
    """The same rules in rows that are quicker to search.

    With similar rows adjacent, an extent has few non-zero words. A repeated row is needed
    only to reach a support. Wide rows are rarely similar, so they are not sorted.
    """
    if context.rows.shape[1] > _MAX_SORTED_ROW_WORDS or not context.size:
        return context
    rows = context.rows[np.lexsort(context.rows.T)]
    if min_support <= 1:
        rows = rows[np.r_[True, (rows[1:] != rows[:-1]).any(axis=1)]]
    return context.from_rows(rows, None, context.attributes)


def mine_proper_premises(
    target_names: Iterable[str] | None,
    context: Context,
    min_support: int,
    max_length: int | None,
    budget: Budget,
) -> Sides:
    """For each attribute, the minimal sets that imply it. Those with one premise are joined."""
    names = NameResolver.from_names(context.attribute_names)
    targets = range(names.count) if target_names is None else names.indices(target_names).tolist()
    context = _condense_rows(context, min_support)
    rules = find_minimal_premises(
        context, context.columns, targets, min_support, max_length, budget
    )
    return compose_rules(rules, budget)


def find_minimal_premises(
    context: Context,
    allowed_objects: Bits,
    targets: Iterable[int],
    min_support: int,
    max_length: int | None,
    budget: Budget,
) -> Sides:
    """For each target m, the minimal sets of other attributes that only `allowing[m]` have.

    A set counts if `min_support` objects have it together with m.
    """
    rows, columns, attribute_count = context.rows, context.columns, context.shape[1]
    limit, all_objects = (
        resolve_max_length(max_length, attribute_count),
        bits.make_full(len(rows))[0],
    )
    frequent_targets = [m for m in targets if context.attribute_supports[m] >= min_support]
    frequent_attributes = bits.pack_flags(context.attribute_supports[None] >= min_support)[0]

    def search_target(index: int, shared_budget: Budget) -> Sides:
        m = frequent_targets[index]
        target, counterexamples = (
            bits.from_pairs([0], [m], 1, attribute_count),
            all_objects & ~allowed_objects[m],
        )
        enumerator = ProperPremiseSearch(
            rows, columns, columns[m], counterexamples, min_support, limit, shared_budget
        )
        premises = enumerator.enumerate_sets(frequent_attributes & ~target[0])
        return Sides(premises, np.broadcast_to(target, premises.shape))

    no_rules = Sides(bits.make_empty(0, attribute_count), bits.make_empty(0, attribute_count))
    parts = map_in_threads(
        search_target, len(frequent_targets), len(rows) * attribute_count, budget
    )
    return Sides(*map(np.vstack, zip(no_rules, *parts, strict=True)))


def mine_minimal_generators(
    context: Context, min_support: int, max_length: int | None, budget: Budget
) -> Sides:
    """Return a rule from each minimal generator to the rest of its closure."""
    # Only frequent attributes are in such a rule, and a sparse table has few of them.
    frequent_attributes = np.flatnonzero(context.attribute_supports >= min_support).astype(np.int32)
    new_indices = np.full(context.shape[1], -1, np.int32)
    new_indices[frequent_attributes] = np.arange(len(frequent_attributes))
    frequent_context = context.from_rows(
        bits.renumber_members(context.rows, new_indices, len(frequent_attributes)),
        None,
        frequent_attributes,
    )
    rules = _enumerate_generator_rules(
        _condense_rows(frequent_context, min_support), min_support, max_length, budget
    )
    return Sides(
        *(bits.renumber_members(side, frequent_attributes, context.shape[1]) for side in rules)
    )


def _enumerate_generator_rules(
    context: Context, min_support: int, max_length: int | None, budget: Budget
) -> Sides:
    object_count, attribute_count = context.shape
    limit = resolve_max_length(max_length, attribute_count)
    enumerator = GeneratorSearch(
        context.rows, context.columns, bits.make_full(object_count)[0], min_support, limit, budget
    )
    generators = enumerator.enumerate_sets(bits.make_full(attribute_count)[0])[
        : None if min_support <= object_count else 0
    ]
    closures = [bits.make_empty(0, attribute_count)]
    for batch in split_batches(generators, object_count):
        extents = context.extents_of(batch)
        budget.spend(len(batch) * context.columns.size // 2)
        closures.append(bits.find_supersets(extents, context.columns))
    return reduce_rules(Sides(generators, np.vstack(closures)), budget)


def _subtract_background(
    rules: Implications, background: Implications, budget: Budget
) -> Implications:
    """A direct base that concludes nothing which the background would add."""
    if not len(background):
        return rules
    new_conclusions = rules.conclusions & ~background.closures_of(rules.premises, budget=budget)
    is_informative = new_conclusions.any(axis=1)
    premises, new_conclusions, supports = (
        rules.premises[is_informative],
        new_conclusions[is_informative],
        rules.supports[is_informative],
    )
    supported_indices = np.flatnonzero(supports)

    def is_sufficient(rows: Counts, candidates: Bits) -> Flags:
        closures = background.closures_of(
            premises[supported_indices[rows]] | candidates, budget=budget
        )
        return is_subset(new_conclusions[supported_indices[rows]], closures)

    new_conclusions[supported_indices] = prune_attributes(
        rules.context, new_conclusions[supported_indices], is_sufficient
    )
    return Implications(rules.context, premises, new_conclusions, supports)


def prune_attributes(
    context: Context, sets: Bits, is_sufficient: Callable[[Counts, Bits], Flags]
) -> Bits:
    """Remove the redundant attributes from `sets`, in order of descending support.

    `is_sufficient` gets the indices of some sets and a shorter form of each.
    """
    attribute_count, sets = context.shape[1], sets.copy()
    sets_by_attribute = bits.transpose_sets(sets, attribute_count)
    for m in np.argsort(-context.attribute_supports, kind="stable"):
        if sets_by_attribute[m].any():
            rows = np.flatnonzero(bits.unpack_flags(sets_by_attribute[m], len(sets)))
            candidates = sets[rows] & ~bits.from_pairs([0], [m], 1, attribute_count)
            is_removable = is_sufficient(rows, candidates)
            sets[rows[is_removable]] = candidates[is_removable]
    return sets
