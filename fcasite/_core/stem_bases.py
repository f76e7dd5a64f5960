"""The stem base of packed rows: pre- and postprocessing for the pseudo-intent kernel."""

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts
from fcasite._core.budget import Budget
from fcasite._core.chaining import ForwardChainer
from fcasite._core.pseudo_intents import find_pseudo_intents
from fcasite._core.ranking import rank_attributes, to_ranked_rows, to_ranked_sets


def compute_stem_base(
    rows: Bits, supports: Counts, min_support: int, background: tuple[Bits, Bits], budget: Budget
) -> tuple[Bits, Bits, Counts]:
    """Return the premises, closures and supports of the frequent rules of the stem base.

    `background` is (premises, conclusions) of rules that must hold in `rows`.
    """
    attribute_count = len(supports)
    if min_support > len(rows):
        no_sets = bits.make_empty(0, attribute_count)
        return no_sets, no_sets, np.zeros(0, np.int64)
    top, infrequent_attributes = np.split(
        bits.pack_flags(np.array([supports == len(rows), supports < min_support])), 2
    )
    order, ranks = rank_attributes(supports)
    frequent_count = int((supports >= min_support).sum())
    is_usable = ~(background[0] & infrequent_attributes).any(axis=1)
    ranked_top, *ranked_background = (
        to_ranked_sets(sets, ranks, frequent_count)
        for sets in (top, *(side[is_usable] for side in background))
    )
    premises, closures, rule_supports = find_pseudo_intents(
        to_ranked_rows(rows, ranks, frequent_count),
        frequent_count,
        min_support,
        ranked_top[0],
        ranked_background[0],
        ranked_background[1],
        budget,
    )
    premises = bits.renumber_members(np.ascontiguousarray(premises), order, attribute_count)
    # An unsupported premise implies all attributes. Such rules are common, and slow to renumber.
    is_unsupported = rule_supports[:, None] == 0
    closures = bits.renumber_members(np.where(is_unsupported, 0, closures), order, attribute_count)
    np.copyto(closures, bits.make_full(attribute_count), where=is_unsupported)
    background_closure = ForwardChainer(*background, budget).compute_closures(
        bits.make_empty(1, attribute_count)
    )
    if np.array_equal(background_closure, top):
        return premises, closures, rule_supports
    return (
        np.vstack([background_closure, premises]),
        np.vstack([top, closures]),
        np.r_[len(rows), rule_supports],
    )
