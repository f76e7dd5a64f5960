"""Mining and scoring of rules with one or two attributes in their premise.

A stem base does not contain these: its premises include the conclusions of all shorter premises.
A rule's strength grows with its improbability under independence. Every rate is computed among
the objects for which the rule's attributes are known.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, compress

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Floats
from fcasite.analyses.coverage import find_poorly_covered
from fcasite.fca.context import Context
from fcasite.fca.rules.equivalences import Sides
from fcasite.project.model import Dataset

MIN_CONFIDENCE = 0.95
"""The minimum confidence of a finding that says "almost every"."""
_MAX_SINGLE_ATTRIBUTES = 300
_MAX_PAIRED_ATTRIBUTES = 60
_MAX_EXTENT_BITS = 2**28
# Short, positive and exact rules are easier to read, so they get higher weights.
_SINGLE_WEIGHT, _APPROXIMATE_WEIGHT, _PAIR_WEIGHT, _EXCLUSION_WEIGHT = 1.0, 0.6, 0.5, 0.4


@dataclass(frozen=True)
class ShortRule:
    strength: float
    premise: tuple[int, ...]
    conclusion: int | None
    """None if the premise's attributes never occur together."""

    @property
    def attributes(self) -> list[int]:
        return [*self.premise] if self.conclusion is None else [*self.premise, self.conclusion]


def compute_premise_extents(context: Context, premises: Sequence[tuple[int, ...]]) -> Bits:
    firsts, lasts = ([premise[end] for premise in premises] for end in (0, -1))
    return context.columns[firsts] & context.columns[lasts]


def pack_short_rules(context: Context, rules: Sequence[ShortRule]) -> Sides:
    """The packed sides of `rules`. A rule without a conclusion gets the empty set."""
    premises = [[context.attributes[m] for m in rule.premise] for rule in rules]
    conclusions = [[context.attributes[m] for m in r.attributes[len(r.premise) :]] for r in rules]
    return Sides(*map(context.attribute_names.pack, (premises, conclusions)))


class ShortRuleMiner:
    """Mines rules among the most frequent attributes of a non-empty context."""

    def __init__(self, dataset: Dataset) -> None:
        self._context = context = dataset.context
        grades = context.shape[1] // context.plain_names.attributes.count
        self.topics = np.arange(context.shape[1]) // grades
        """For each attribute, an id that is equal for all attributes of one source column."""
        for scale in dataset.scales:
            if len(members := context.attribute_names.indices(scale.attributes)):
                self.topics[members] = members[0]
        self._incomplete = context.known_counts < context.shape[0]
        # In a fuzzy context, only objects that have the premise to degree 1 count as support.
        self._supports = bits.count_members(context.object_names.drop_partial(context.columns))
        self._frequencies = self._supports / context.size
        informative = (
            (self._frequencies > 0) & (self._frequencies < 1) & ~context.universal_attributes
        )
        self._informative = context.attribute_names.displayed & informative
        order = np.argsort(-self._frequencies, kind="stable")
        self._candidates: list[int] = order[self._informative[order]][
            :_MAX_SINGLE_ATTRIBUTES
        ].tolist()
        self._base_rates: dict[tuple[int, ...], Floats] = {}

    def mine_rules(self) -> list[ShortRule]:
        confidences = {m: self._compute_confidences(m) for m in self._candidates}
        rules = [*self._iter_single_rules(confidences), *self._iter_pair_rules(confidences)]
        if self._context.has_unknown:
            excluded = find_poorly_covered(self._context, pack_short_rules(self._context, rules))
            rules = list(compress(rules, ~excluded))
        return sorted(rules, key=lambda rule: -rule.strength)

    def _compute_confidences(self, premise: int) -> Floats:
        context, extent = self._context, self._context.columns[premise]
        joint_supports = bits.count_members(context.columns & extent)
        if not context.has_unknown:
            return np.asarray(joint_supports / joint_supports[premise])
        return np.asarray(
            joint_supports / np.maximum(1, bits.count_members(context.known_columns & extent))
        )

    def _get_base_rates(self, premise: tuple[int, ...]) -> Floats:
        """For each attribute, its rate among the objects for which it and `premise` are known."""
        context = self._context
        if not context.has_unknown:
            return np.asarray(self._frequencies)
        incomplete = tuple(m for m in premise if self._incomplete[m])
        if incomplete not in self._base_rates:
            known = np.bitwise_and.reduce(context.known_columns[list(incomplete)])
            known_counts = np.maximum(1, bits.count_members(context.known_columns & known))
            self._base_rates[incomplete] = (
                bits.count_members(context.columns & known) / known_counts
            )
        return self._base_rates[incomplete]

    def _iter_single_rules(self, confidences: dict[int, Floats]) -> Iterator[ShortRule]:
        # Exceptions cannot be counted in objects if there are degrees, so require exact rules.
        min_confidence = 1 if self._context.graded else MIN_CONFIDENCE
        for m, confidence in confidences.items():
            # An approximate rule must exceed the base rate of its conclusion by 0.2.
            is_approximate = (confidence >= min_confidence) & (
                self._get_base_rates((m,)) < confidence - 0.2
            )
            weights = np.where(
                confidence == 1,
                _SINGLE_WEIGHT,
                is_approximate * _APPROXIMATE_WEIGHT * confidence**8,
            )
            yield from self._iter_best_rule((m,), int(self._supports[m]), weights)

    def _iter_pair_rules(self, confidences: dict[int, Floats]) -> Iterator[ShortRule]:
        context = self._context
        pairs = [
            (m, n)
            for m, n in combinations(sorted(self._candidates[:_MAX_PAIRED_ATTRIBUTES]), 2)
            if self.topics[m] != self.topics[n]
        ][: _MAX_EXTENT_BITS // context.shape[0]]
        extents = compute_premise_extents(context, pairs)
        implied = bits.unpack_flags(
            bits.find_supersets(extents, context.possible_columns), context.shape[1]
        )
        supports = bits.count_members(context.object_names.drop_partial(extents)).tolist()
        for (m, n), extent, support, is_implied in zip(
            pairs, extents, supports, implied, strict=True
        ):
            if extent.any():
                # If one attribute suffices, the other only removes its exceptions.
                needs_both = np.maximum(confidences[m], confidences[n]) < MIN_CONFIDENCE
                yield from self._iter_best_rule(
                    (m, n), support, _PAIR_WEIGHT * (is_implied & needs_both)
                )
            elif not self._incomplete[[m, n]].any():
                # With an unknown cell, an object could still have both attributes.
                expected = context.size * math.prod(self._frequencies[[m, n]])
                if expected >= 1:
                    yield ShortRule(_EXCLUSION_WEIGHT * expected, (m, n), None)

    def _iter_best_rule(
        self, premise: tuple[int, ...], support: int, weights: Floats
    ) -> Iterator[ShortRule]:
        """Yield the highest-scoring rule whose conclusion is from another column, if any."""
        context = self._context
        if support < 2 or not (scores := weights * self._informative).any():
            return
        for member in premise:
            scores[self.topics == self.topics[member]] = 0
        scores *= -np.log(np.maximum(self._get_base_rates(premise), 1 / context.size))
        # Where a conclusion has unknown cells, only the objects known to have it are support.
        incomplete = np.flatnonzero(self._incomplete & (scores > 0))
        if len(incomplete):
            known = bits.count_members(
                context.columns[incomplete] & compute_premise_extents(context, [premise])
            )
            scores[incomplete] *= np.where(known > 1, known / support, 0)
        if scores.any():
            yield ShortRule(support * scores.max(), premise, int(scores.argmax()))
