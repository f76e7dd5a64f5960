"""The subgroups and the significant rules of a context, with names."""

from __future__ import annotations

import math
from abc import abstractmethod
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Indices
from fcasite._core.budget import Budget
from fcasite._core.packed import PackedSequence
from fcasite.errors import InputError, Problem
from fcasite.fca.rules.syntax import Rule
from fcasite.fca.significance.search import Descriptions, search_productive_descriptions
from fcasite.fca.support import resolve_max_length

if TYPE_CHECKING:
    from fcasite.fca.context import Context

Item = TypeVar("Item")

_UNLIMITED_TOP = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Subgroup:
    """The objects that have all attributes of a description, and the target's rate among them."""

    description: tuple[str, ...]
    support: int
    """How many objects have the description, of those for which the target is known."""
    positives: int
    """How many of them have the target."""
    rate: float
    """`positives` divided by `support`."""
    baseline: float
    """The target's rate among the objects for which it and the description are known."""
    quality: float
    """(positives - support * baseline) / the number of objects for which the target is known."""
    p_value: float
    """The largest p-value among the productivity tests, before the correction."""


@dataclass(frozen=True, slots=True)
class SignificantRule(Rule):
    """A rule in which each attribute of the premise significantly raises the confidence."""

    support: int
    """How many objects have both the premise and the conclusion."""
    premise_support: int
    """How many objects have the premise, of those for which the conclusion is known."""
    confidence: float
    """`support` divided by `premise_support`."""
    baseline: float
    """The conclusion's rate among the objects for which both sides are known."""
    quality: float
    """The weighted relative accuracy, as in `Subgroup`."""
    p_value: float
    """The largest p-value among the productivity tests, before the correction."""


class _DescriptionSequence(PackedSequence[Item]):
    def __init__(self, context: Context, descriptions: Descriptions) -> None:
        self.context = context
        self._descriptions = descriptions

    def __len__(self) -> int:
        return len(self._descriptions)

    @abstractmethod
    def _create_item(self, subgroup: Subgroup, target_index: int) -> Item: ...

    def _create_items(self, indices: Indices) -> list[Item]:
        batch = self._descriptions.select(indices)
        subgroups = map(
            Subgroup,
            self.context.attribute_names.unpack(batch.attribute_sets),
            batch.supports.tolist(),
            batch.positives.tolist(),
            (batch.positives / batch.supports).tolist(),
            (batch.total_positives / batch.totals).tolist(),
            batch.qualities.tolist(),
            map(math.exp, batch.log_p_values.tolist()),
        )
        return list(map(self._create_item, subgroups, batch.target_indices.tolist()))


class Subgroups(_DescriptionSequence[Subgroup]):
    """The subgroups of one target, by descending quality."""

    def _create_item(self, subgroup: Subgroup, target_index: int) -> Subgroup:
        return subgroup


class SignificantRules(_DescriptionSequence[SignificantRule]):
    """Significant rules, by descending quality."""

    def _create_item(self, subgroup: Subgroup, target_index: int) -> SignificantRule:
        return SignificantRule(
            premise=subgroup.description,
            conclusion=(self.context.attributes[target_index],),
            support=subgroup.positives,
            premise_support=subgroup.support,
            confidence=subgroup.rate,
            baseline=subgroup.baseline,
            quality=subgroup.quality,
            p_value=subgroup.p_value,
        )


def mine_subgroups(
    context: Context, target: str, max_length: int, top: int, significant: bool, budget: Budget
) -> Subgroups:
    """Return the `top` descriptions of `target` among the other attributes."""
    context.require_crisp("A subgroup")
    if not isinstance(top, Integral) or top < 0:
        raise InputError(Problem(f"top cannot be {top!r}.", "Give an integer of 0 or more."))
    targets = context.attribute_names.indices([target])
    return Subgroups(
        context, _search_attributes(context, targets, max_length, top, significant, budget)
    )


def mine_significant_rules(context: Context, max_length: int, budget: Budget) -> SignificantRules:
    """Return every significant rule, with the correction taken over all conclusions."""
    context.require_crisp("A significant rule")
    targets = np.arange(context.shape[1], dtype=np.int32)
    rules = _search_attributes(context, targets, max_length, _UNLIMITED_TOP, True, budget)
    return SignificantRules(context, rules.select(np.argsort(-rules.qualities, kind="stable")))


def _search_attributes(
    context: Context, targets: Indices, max_length: int, top: int, significant: bool, budget: Budget
) -> Descriptions:
    return search_productive_descriptions(
        context,
        context.columns[targets],
        context.known_columns[targets]
        if context.has_unknown
        else bits.make_full(context.shape[0]).repeat(len(targets), axis=0),
        max_length=resolve_max_length(max_length, context.shape[1]),
        excluded_groups=targets[:, None].tolist(),
        top=min(top, _UNLIMITED_TOP),
        significant=significant,
        budget=budget,
    )
