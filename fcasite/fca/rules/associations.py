"""Association rules: implications that may have exceptions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags, Floats, Indices
from fcasite._core.budget import STEPS_PER_STORED_WORD, Budget
from fcasite._core.packed import PackedSequence, unpack_names
from fcasite._core.premises import count_common_objects
from fcasite.fca.lattice import Lattice, mine_lattice
from fcasite.fca.rules.bases import prune_attributes
from fcasite.fca.rules.equivalences import Sides
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.rates import RuleCounts, count_coverages, count_rules
from fcasite.fca.rules.ruleset import match_names, to_indices
from fcasite.fca.rules.syntax import Rule
from fcasite.fca.support import resolve_max_length

if TYPE_CHECKING:
    from fcasite.fca.context import Context

_BATCH_COUNTS = 1 << 20


@dataclass(frozen=True, slots=True)
class Association(Rule):
    """A rule that may have exceptions, measured among the objects with both sides known."""

    support: int
    """How many objects have both the premise and the conclusion."""
    confidence: float
    """`support` divided by the number of objects with the premise."""
    lift: float
    """How many times as common the conclusion is among those as among all objects."""
    context: Context = field(repr=False, compare=False)

    @property
    def exceptions(self) -> tuple[str, ...]:
        """The objects that have the premise, and are known to lack part of the conclusion."""
        context = self.context
        premise, conclusion = map(context.attribute_names.pack, ([self.premise], [self.conclusion]))
        counterexamples = context.extents_of(premise) & ~context.possible_extents_of(conclusion)
        return context.object_names.unpack(counterexamples)[0]


class Associations(PackedSequence[Association]):
    """Association rules as packed sets, with their measures as arrays."""

    def __init__(self, context: Context, sides: Sides, supports: Counts, coverages: Counts) -> None:
        self.context = context
        self.sides = sides
        self.supports = supports
        self.coverages = coverages
        """How many objects have each premise, of those for which the conclusion is known."""

    def __len__(self) -> int:
        return len(self.supports)

    @cached_property
    def confidences(self) -> Floats:
        return self.supports / self.coverages

    @cached_property
    def counts(self) -> RuleCounts:
        """The counts behind the measures."""
        context = self.context
        if context.has_unknown:
            return count_rules(context, self.sides)
        conclusion_supports = np.asarray(context.supports_of(self.sides.conclusions))
        return RuleCounts(
            np.full(len(self), context.shape[0]), self.coverages, conclusion_supports, self.supports
        )

    @cached_property
    def lifts(self) -> Floats:
        return self.counts.lifts

    def take(self, selection: ArrayLike) -> Self:
        """Select rules.

        Args:
            selection: Rule indices, or a Boolean mask.

        Returns:
            The selected rules.
        """
        indices = to_indices(selection, len(self))
        sides = Sides(self.sides.premises[indices], self.sides.conclusions[indices])
        return type(self)(self.context, sides, self.supports[indices], self.coverages[indices])

    def filter(
        self, *, premise: Iterable[str] | None = None, conclusion: Iterable[str] | None = None
    ) -> Self:
        """Select rules by the names on each side.

        Args:
            premise: The premise must contain one of these names. None accepts all.
            conclusion: The conclusion must contain one of these names. None accepts all.

        Returns:
            The matching rules.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        names = NameResolver.from_names(self.context.attribute_names)
        return self.take(match_names(names, self.sides, premise, conclusion))

    def by_leverage(self) -> Self:
        """Sort the rules by how far their support exceeds that expected under independence.

        Returns:
            The rules, by descending leverage.
        """
        return self.take(np.argsort(self.supports / self.lifts - self.supports, kind="stable"))

    def shortened(self, *, budget: Budget | int | None = None) -> Self:
        """Remove the attributes that do not affect which objects a rule matches.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The same rules, in the same order and with the same measures.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        context, (premises, conclusions) = self.context, self.sides
        lengths = bits.count_members(premises | conclusions)
        Budget.of(budget).spend(int((lengths**2).sum()) * (4 + context.columns.shape[1] // 4))

        premise_supports = context.supports_of(premises) if context.has_unknown else self.coverages

        def has_same_coverage(rows: Counts, candidates: Bits) -> Flags:
            return np.asarray(context.supports_of(candidates) == premise_supports[rows])

        def has_same_support(rows: Counts, candidates: Bits) -> Flags:
            is_same = bits.count_members(candidates) > 0
            rows, candidates = rows[is_same], candidates[is_same]
            is_same[is_same.copy()] = (
                context.supports_of(premises[rows] | candidates) == self.supports[rows]
            )
            return is_same

        conclusions = prune_attributes(context, conclusions, has_same_support)
        sides = Sides(prune_attributes(context, premises, has_same_coverage), conclusions)
        return type(self)(context, sides, self.supports, self.coverages)

    def _create_items(self, indices: Indices) -> list[Association]:
        sides = (unpack_names(side[indices], self.context.attributes) for side in self.sides)
        measures = (m[indices].tolist() for m in (self.supports, self.confidences, self.lifts))
        return list(map(Association, *sides, *measures, [self.context] * len(indices)))


def mine_rule_iceberg(context: Context, min_support: int, budget: Budget) -> Lattice:
    """Mine the iceberg at `min_support`, without the `presence_attributes`."""
    if (presence := context.presence_attributes).any():
        rows = context.rows & ~bits.pack_flags(presence[np.newaxis])
        context = context.from_rows(rows, context.object_names.explicit, context.attributes)
    return mine_lattice(context, min_support, budget)


def mine_luxenburger_base(
    iceberg: Lattice, context: Context, confidence: Fraction, budget: Budget
) -> Associations:
    """A rule along each cover edge. With the implications, these give all the other rules.

    `iceberg` is the result of `mine_rule_iceberg` for `context`.
    """
    coverages, supports = iceberg.supports.astype(np.int64)[iceberg.edges.T]
    max_unknown_count = context.shape[0] - context.known_counts.min(initial=context.shape[0])
    is_confident = has_min_confidence(supports, coverages - max_unknown_count, confidence) & (
        supports > 0
    )
    budget.spend(STEPS_PER_STORED_WORD * int(is_confident.sum()) * context.rows.shape[1])
    upper, lower = map(iceberg.intents, iceberg.edges[is_confident].T)
    if not context.has_unknown:
        return Associations(
            context, Sides(upper, lower & ~upper), supports[is_confident], coverages[is_confident]
        )
    # Any one attribute of an edge selects its lower concept. Each further one would only drop the
    # objects for which it is unknown, which are all exceptions, and so inflate the confidence.
    conclusions = prune_attributes(
        context, lower & ~upper, lambda _, candidates: bits.count_members(candidates) > 0
    )
    budget.spend(int(bits.count_members(lower).sum()) * context.columns.shape[1])
    sides = Sides(upper, conclusions)
    rules = Associations(context, sides, supports[is_confident], count_coverages(context, sides))
    return rules.take(has_min_confidence(rules.supports, rules.coverages, confidence))


def mine_frequent_rules(
    context: Context, min_support: int, confidence: Fraction, max_length: int | None, budget: Budget
) -> Associations:
    """A rule from each frequent set to each single attribute, as Apriori gives them."""
    attribute_count = context.shape[1]
    max_length = resolve_max_length(max_length, attribute_count)
    no_sets, no_counts = bits.make_empty(0, attribute_count), np.zeros(0, np.int64)
    batches = [(no_sets, no_sets, no_counts, no_counts)]
    for sets, coverages, rows, added_attributes, supports in _iterate_extensions(
        context, min_support, max_length, budget
    ):
        is_confident = has_min_confidence(supports, coverages, confidence)
        rule_count = int(is_confident.sum())
        budget.spend(STEPS_PER_STORED_WORD * rule_count * sets.shape[1])
        conclusions = bits.from_pairs(
            np.arange(rule_count), added_attributes[is_confident], rule_count, attribute_count
        )
        batches.append(
            (sets[rows[is_confident]], conclusions, supports[is_confident], coverages[is_confident])
        )
    premises, conclusions, supports, coverages = map(np.concatenate, zip(*batches, strict=True))
    return Associations(context, Sides(premises, conclusions), supports, coverages)


def _iterate_extensions(
    context: Context, min_support: int, max_length: int, budget: Budget
) -> Iterator[tuple[Bits, Counts, Counts, Counts, Counts]]:
    """Batches of frequent sets, and each attribute that keeps one frequent.

    The four arrays after the sets have, for each such pair, the support of the set where the
    attribute is known, the set's row, the attribute, and the support of both.
    """
    attribute_count = context.shape[1]
    frequent_attributes = np.flatnonzero(
        (context.attribute_supports >= min_support) & ~context.presence_attributes
    )
    columns = context.columns[frequent_attributes]
    known_columns = context.known_columns[frequent_attributes] if context.has_unknown else None
    batch_size = 1 + _BATCH_COUNTS // max(attribute_count, columns.shape[1])
    # A set grows only by attributes after its last, so that each is reached once.
    stack = [(bits.make_empty(1, attribute_count), np.array([-1]), 0)]
    while stack:
        sets, last_attributes, length = stack.pop()
        budget.spend(
            len(sets) * (columns.size // 2 + 8 * len(frequent_attributes) + attribute_count)
        )
        extents = context.extents_of(sets)
        counts = count_common_objects(extents, columns)
        rows, indices = np.nonzero(
            (counts >= min_support)
            & ~bits.unpack_flags(sets, attribute_count)[:, frequent_attributes]
        )
        added_attributes = frequent_attributes[indices]
        if known_columns is None:
            coverages = bits.count_members(extents)[rows]
        else:
            budget.spend(len(sets) * columns.size // 2)
            coverages = count_common_objects(extents, known_columns)[rows, indices]
        yield sets, coverages, rows, added_attributes, counts[rows, indices]
        extension_indices = np.flatnonzero(added_attributes > last_attributes[rows])[
            : 0 if length == max_length else None
        ]
        budget.spend(32 * len(extension_indices) * sets.shape[1])
        for batch in (
            extension_indices[start : start + batch_size]
            for start in range(0, len(extension_indices), batch_size)
        ):
            singletons = bits.from_pairs(
                np.arange(len(batch)), added_attributes[batch], len(batch), attribute_count
            )
            stack.append((sets[rows[batch]] | singletons, added_attributes[batch], length + 1))


def has_min_confidence(supports: Counts, coverages: Counts, confidence: Fraction) -> Flags:
    """Whether each rule has the confidence, in whole numbers, so that 4 of 5 reaches 80%."""
    threshold = confidence.limit_denominator(10**9)
    return supports * threshold.denominator >= coverages * threshold.numerator
