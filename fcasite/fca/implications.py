"""Implications between attributes, and the stem base."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core import bits, stem_bases
from fcasite._core.arrays import Bits, Indices, Supports
from fcasite._core.budget import Budget
from fcasite.errors import MAX_LISTED_ITEMS, InputError, Problem
from fcasite.fca.rules.equivalences import Sides, concatenate_sides
from fcasite.fca.rules.ruleset import RuleLike, RuleSet, pack_rules, to_indices
from fcasite.fca.rules.syntax import Rule

if TYPE_CHECKING:
    from fcasite.fca.context import Context


Background: TypeAlias = Iterable[RuleLike]


@dataclass(frozen=True, slots=True)
class Implication(Rule):
    """A rule in a context. Its conclusion is what it adds to its premise."""

    support: float
    """How many objects have the premise."""


class Implications(RuleSet[Implication]):
    """Implications between the attributes of a context, as packed sets."""

    def __init__(
        self, context: Context, premises: Bits, conclusions: Bits, supports: Supports | None = None
    ) -> None:
        super().__init__(context.attribute_names, premises, conclusions & ~premises)
        self.context = context
        self.supports = context.supports_of(self.premises) if supports is None else supports

    @classmethod
    def of(cls, context: Context, rules: Background) -> Self:
        """Pack rules over the attributes of a context.

        Args:
            context: The context.
            rules: `Rule` objects, texts or (premise, conclusion) pairs.

        Returns:
            The rules, with their supports in `context`.

        Raises:
            InputError: A rule is malformed or contains an unknown name.
        """
        if isinstance(rules, cls) and rules.context is context:
            return rules
        return cls(context, *pack_rules(context.attribute_names, rules))

    def take(self, selection: ArrayLike) -> Self:
        """Select rules.

        Args:
            selection: Rule indices, or a Boolean mask.

        Returns:
            The selected rules.
        """
        indices = to_indices(selection, len(self))
        return type(self)(
            self.context, self.premises[indices], self.conclusions[indices], self.supports[indices]
        )

    def joined(self, others: Implications) -> Self:
        """Concatenate two sets of implications.

        Args:
            others: Implications of the same context.

        Returns:
            These rules, followed by `others`.
        """
        sides = concatenate_sides(self.sides, others.sides)
        return type(self)(self.context, *sides, np.r_[self.supports, others.supports])

    def by_support(self) -> Self:
        """Sort the rules by descending support, then by ascending premise length.

        Returns:
            The sorted rules. Those that relate only grades of one attribute come last.
        """
        attribute_counts = bits.count_members(
            self.names.drop_implied(self.premises | self.conclusions)
        )
        is_trivial = (
            (attribute_counts == 1) & (bits.count_members(self.premises) > 0) & (self.supports > 0)
        )
        return self.take(
            np.lexsort((bits.count_members(self.premises), -self.supports, is_trivial))
        )

    @cached_property
    def _violations(self) -> list[BackgroundViolation]:
        """Cached, so that several searches with one background validate it once."""
        return list(islice(find_background_violations(self.context, self.sides), MAX_LISTED_ITEMS))

    def _replace_sides(self, sides: Sides) -> Self:
        return type(self)(self.context, *sides)

    def _order_conclusions(self) -> Indices:
        # A premise with support 0 implies everything, so its conclusion is not shortened.
        order = np.lexsort((-bits.count_members(self.premises), self.supports)).astype(np.int32)
        return order[self.supports[order] > 0]

    def _create_items(self, indices: Indices) -> list[Implication]:
        names = self.context.attribute_names
        premises, conclusions = (names.unpack(side[indices]) for side in self.sides)
        return list(map(Implication, premises, conclusions, self.supports[indices].tolist()))


def mine_stem_base(
    context: Context, min_support: int, background: Background, budget: Budget
) -> Implications:
    background_rules = pack_background(context, background)
    premises, closures, supports = stem_bases.compute_stem_base(
        context.rows,
        context.attribute_supports,
        min_support,
        (background_rules.premises, background_rules.conclusions),
        budget,
    )
    return Implications(context, premises, closures, supports)


class BackgroundViolation(NamedTuple):
    """A background rule whose conclusion some objects with its premise lack, or may lack."""

    rule_index: int
    counterexamples: Bits
    """One packed set: the objects that are known to lack part of the conclusion."""
    undecided: Bits
    """One packed set: the other objects, for which part of the conclusion is unknown."""


def find_background_violations(context: Context, rules: Sides) -> Iterator[BackgroundViolation]:
    """Yield a violation for each of `rules` that `context` does not satisfy."""
    if not len(rules.premises):
        return
    joint_supports = context.supports_of(rules.premises | rules.conclusions)
    for index in np.flatnonzero(joint_supports < context.supports_of(rules.premises)).tolist():
        premise, conclusion = (side[[index]] for side in rules)
        unsatisfied = context.extents_of(premise) & ~context.extents_of(conclusion)
        undecided = unsatisfied & context.possible_extents_of(conclusion)
        yield BackgroundViolation(index, unsatisfied & ~undecided, undecided)


def pack_background(context: Context, background: Background) -> Implications:
    """Pack `background`, and raise `InputError` for the rules that `context` does not satisfy."""
    rules = Implications.of(context, background)
    problems = []
    for index, counterexamples, undecided in rules._violations:
        reason = "does not hold" if counterexamples.any() else "concludes an unknown cell"
        name = context.object_names.unpack(counterexamples if counterexamples.any() else undecided)
        cause = f'The background rule "{rules[index]}" {reason} for the object "{name[0][0]}".'
        problems.append(Problem(cause, "Correct the data, or remove the rule."))
    if problems:
        raise InputError(*problems)
    return rules
