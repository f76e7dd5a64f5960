"""Sufficient conditions: descriptions without a counterexample that cover the positive rows."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags, Floats, Indices
from fcasite._core.budget import Budget
from fcasite.fca.context import Context
from fcasite.fca.significance.fisher import SIGNIFICANCE_LEVEL, compute_log_p_values

_MAX_CONDITIONS = 10
_MAX_CANDIDATES = 20_000
"""For each length, only this many descriptions with the highest supports are tested."""
_PRODUCTS_PER_STEP = 16


def find_sufficient_conditions(
    context: Context,
    attributes: Indices,
    is_positive: Flags,
    known: Flags,
    *,
    max_length: int,
    target_count: int,
    budget: Budget,
) -> list[tuple[tuple[int, ...], int]]:
    """Cover the positive rows greedily with significant descriptions that no negative row has.

    Args:
        context: The rows and their conditions.
        attributes: The indices of the attributes that a description may use.
        is_positive: Whether each row has the outcome.
        known: Whether each row's outcome is known.
        max_length: The maximum number of attributes in a description, from 1 to 3.
        target_count: The number of outcomes that are searched, for the correction.
        budget: The step limit.

    Returns:
        Each description's attribute indices, and the number of rows that it is the first to cover.
    """
    rows = bits.pack_flags(np.array([is_positive, known]))
    positive_count, attribute_count = int(is_positive.sum()), len(attributes)
    if not 0 < positive_count < known.sum() or not attribute_count:
        return []
    log_levels = [
        math.log(
            SIGNIFICANCE_LEVEL / (max_length * target_count * math.comb(attribute_count, length))
        )
        for length in range(1, min(max_length, attribute_count) + 1)
    ]
    # The p-value of s positive rows is below the base rate to the power s, but not far below.
    min_support = max(3, int(log_levels[0] / math.log(positive_count / known.sum()) / 2))
    supports = bits.count_members(context.columns[attributes] & rows[0])
    order = np.argsort(supports, kind="stable")
    attributes = attributes[order[supports[order] >= min_support]]
    matrix = context.matrix[:, attributes]
    candidates = _iter_pure_descriptions(
        matrix[is_positive], matrix[known & ~is_positive], min_support, budget
    )
    descriptions: list[tuple[int, ...]] = []
    extents = [rows[:0]]
    for log_level, members in zip(log_levels, candidates, strict=False):
        members = attributes[members]
        budget.spend(members.size * 8 * rows.shape[1])
        members = members[_test_descriptions(context, members, rows) < log_level]
        descriptions += map(tuple, np.sort(members, axis=1).tolist())
        extents.append(np.bitwise_and.reduce(context.columns[members], axis=1) & rows[0])
    return [(descriptions[index], gain) for index, gain in _cover_rows(np.vstack(extents))]


def _iter_pure_descriptions(
    positives: Flags, negatives: Flags, min_support: int, budget: Budget
) -> Iterator[Indices]:
    """Yield, for the lengths 1 to 3, the minimal sets of columns that no row of `negatives` has."""

    def count_pairs(matrix: Flags) -> Floats:
        budget.spend(matrix.size * (1 + matrix.shape[1] // _PRODUCTS_PER_STEP))
        numbers = matrix.astype(np.float32)
        return np.asarray(numbers.T @ numbers, np.float64)

    def select_largest(members: Indices, supports: Floats) -> Indices:
        return members[np.argsort(-supports, kind="stable")[:_MAX_CANDIDATES]]

    is_impure = negatives.any(axis=0)
    yield np.flatnonzero(~is_impure).astype(np.int32)[:, None]

    supports, counterexamples = count_pairs(positives), count_pairs(negatives)
    is_frequent = np.triu((supports >= min_support) & np.outer(is_impure, is_impure), 1)
    is_pure = is_frequent & (counterexamples == 0)
    yield select_largest(np.argwhere(is_pure).astype(np.int32), supports[is_pure])

    is_extensible = is_frequent & ~is_pure
    triples, triple_supports = np.zeros((0, 3), np.int32), np.zeros(0)
    for first, is_partner in enumerate(is_extensible):
        others = np.flatnonzero(is_partner)
        is_pure = is_extensible[np.ix_(others, others)]
        is_pure &= count_pairs(negatives[negatives[:, first]][:, others]) == 0
        if is_pure.any():
            supports = count_pairs(positives[positives[:, first]][:, others])
            is_pure &= supports >= min_support
            members = np.insert(others[np.argwhere(is_pure)], 0, first, axis=1).astype(np.int32)
            triple_supports = np.append(triple_supports, supports[is_pure])
            triples = select_largest(np.vstack([triples, members]), triple_supports)
            triple_supports = -np.sort(-triple_supports)[:_MAX_CANDIDATES]
    yield triples


def _test_descriptions(context: Context, members: Indices, rows: Bits) -> Floats:
    """Return the logarithm of each description's worst productivity p-value.

    `rows` holds the positive rows and the rows with a known outcome.
    """
    length = members.shape[1]
    columns = context.columns[members]
    known = np.bitwise_and.reduce(context.known_columns[members], axis=1) & rows[1]
    supports = bits.count_members(np.bitwise_and.reduce(columns, axis=1) & known)
    worst = np.full(len(members), -np.inf)
    for subset in combinations(range(length), length - 1):
        parents = np.bitwise_and.reduce(columns[:, list(subset)], axis=1) & known
        counts = bits.count_members(parents & rows[0]), bits.count_members(parents)
        worst = np.maximum(worst, compute_log_p_values(supports, supports, *counts))
    return worst


def _cover_rows(extents: Bits) -> list[tuple[int, int]]:
    """Choose `extents` greedily. Return the index of each and its number of new rows."""
    selections: list[tuple[int, int]] = []
    while len(extents) and len(selections) < _MAX_CONDITIONS:
        gains = bits.count_members(extents)
        if not gains[best := int(gains.argmax())]:
            break
        selections.append((best, int(gains[best])))
        extents = extents & ~extents[best]
    return selections
