"""Detection of rules whose attributes are unknown for too many objects."""

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags
from fcasite.fca.context import Context
from fcasite.fca.rules.equivalences import Sides

MAX_UNKNOWN_FRACTION = 0.25


def find_poorly_covered(context: Context, rules: Sides) -> Flags:
    """For each of `rules`, whether unknown cells could conceal its counterexamples.

    A counterexample has each attribute of the premise, and lacks one of the conclusion. A rule is
    poorly covered if, in one of these groups of objects, another of its attributes is unknown for
    several objects, and for more than `MAX_UNKNOWN_SHARE` of the group.
    """
    poorly_covered = np.zeros(len(rules.premises), np.bool_)
    if not context.has_unknown:
        return poorly_covered
    groups = (context.columns, context.known_columns & ~context.columns)
    limits = [np.maximum(1, MAX_UNKNOWN_FRACTION * bits.count_members(group)) for group in groups]
    mentioned = rules.premises | rules.conclusions
    for block in context.unknown_blocks:
        exceeding = np.zeros_like(poorly_covered)
        for side, group, limit in zip(rules, groups, limits, strict=True):
            exceeding |= _find_intersecting(side, bits.count_members(group & block.objects) > limit)
        if exceeding.any():
            in_block = np.isin(np.arange(context.shape[1]), block.attributes)
            poorly_covered |= exceeding & _find_intersecting(mentioned, in_block)
    return poorly_covered


def _find_intersecting(attribute_sets: Bits, selected: Flags) -> Flags:
    """For each of the packed `attribute_sets`, whether it has one of the `selected` attributes."""
    return np.asarray((attribute_sets & bits.pack_flags(selected[np.newaxis])).any(axis=1))
