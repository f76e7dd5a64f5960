"""The counts behind a rule's confidence and lift."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Counts, Floats
from fcasite.fca.rules.equivalences import Sides, split_rule_batches

if TYPE_CHECKING:
    from fcasite.fca.context import Context


class RuleCounts(NamedTuple):
    """For each of some rules, counts among the objects for which all its attributes are known."""

    known: Counts
    premise: Counts
    conclusion: Counts
    both: Counts

    @property
    def lifts(self) -> Floats:
        return self.both * self.known / (self.premise * self.conclusion)


def count_rules(context: Context, rules: Sides) -> RuleCounts:
    """Count each of `rules` among the objects of `context` for which both sides are known."""
    batches = [np.zeros((len(RuleCounts._fields), 0), np.int64)]
    for premises, conclusions in split_rule_batches(rules, context.shape[0]):
        known = bits.make_full(context.shape[0]).repeat(len(premises), axis=0)
        if context.has_unknown:
            known = context.known_extents_of(premises | conclusions)
        premise, conclusion = (context.extents_of(s) & known for s in (premises, conclusions))
        object_sets = (known, premise, conclusion, premise & conclusion)
        batches.append(np.array([bits.count_members(objects) for objects in object_sets]))
    return RuleCounts(*np.hstack(batches))


def count_coverages(context: Context, rules: Sides) -> Counts:
    """Only the `premise` counts of `count_rules`, for a third of its work."""
    counts = [
        bits.count_members(context.extents_of(premises) & context.known_extents_of(conclusions))
        for premises, conclusions in split_rule_batches(rules, context.shape[0])
    ]
    return np.concatenate([np.zeros(0, np.int64), *counts])
