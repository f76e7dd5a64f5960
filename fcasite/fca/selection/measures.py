"""Which concepts matter: support, stability, separation and lift. For each, more is better."""

from functools import partial
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags, Floats
from fcasite._core.budget import Budget
from fcasite._core.weights import sum_member_weights
from fcasite.errors import InputError, Problem
from fcasite.fca.concepts import Concepts, derive_extents
from fcasite.fca.context import Context
from fcasite.fca.selection.separation import Scorer
from fcasite.fca.selection.stability import (
    compute_stability_upper_bounds,
    rank_by_stability,
    stability,
)

MeasureName = Literal["support", "stability", "separation", "lift"]

_TOLERANCE = 1e-9
_MAX_LOG = 700
"""The logarithm of about the largest number that floating point holds."""


def measure(
    concepts: Concepts,
    name: MeasureName,
    indices: ArrayLike | None = None,
    *,
    budget: Budget | int | None = None,
) -> Floats:
    """Score concepts by a measure.

    Args:
        concepts: The concepts, or a lattice.
        name: "support", "stability", "separation" or "lift".
        indices: Concept indices. None selects all concepts.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Returns:
        One score per concept. An inexact stability is its lower bound; `stability` gives both
        bounds.

    Raises:
        InputError: `name` is not a measure.
        BudgetExceeded: The work exceeds `budget`.
    """
    context, budget = concepts.context, Budget.of(budget)
    match name:
        case "support":
            return concepts.supports[_resolve_indices(concepts, indices)].astype(np.float64)
        case "stability":
            return concepts.evaluate(
                lambda intents: stability(context, intents, budget=budget).low, indices
            )
        case "separation":
            return concepts.evaluate(context.create_separation_scorer(budget), indices)
        case "lift":
            return concepts.evaluate(_create_lift_scorer(context, budget), indices)
    fix = f"Choose from {', '.join(get_args(MeasureName))}."
    raise InputError(Problem(f'There is no measure "{name}".', fix))


def rank(
    concepts: Concepts,
    by: MeasureName,
    count: int | None = None,
    among: ArrayLike | None = None,
    *,
    budget: Budget | int | None = None,
) -> Counts:
    """Rank the concepts with a non-empty extent by a measure.

    Args:
        concepts: The concepts, or a lattice.
        by: "support", "stability", "separation" or "lift".
        count: The maximum number of results. None is unlimited.
        among: The indices of the candidate concepts. None selects all.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Returns:
        Concept indices, by descending score.

    Raises:
        InputError: `by` is not a measure.
        BudgetExceeded: The work exceeds `budget`.
    """
    non_empty = _resolve_indices(concepts, among)
    non_empty = non_empty[concepts.supports[non_empty] > 0]
    if by == "stability":
        result_count = len(non_empty) if count is None else count
        return rank_by_stability(concepts, result_count, Budget.of(budget), non_empty)
    scores = measure(concepts, by, non_empty, budget=budget)
    return non_empty[np.lexsort((-concepts.supports[non_empty], -scores))[:count]]


def prune(
    concepts: Concepts,
    by: MeasureName,
    least: float,
    among: ArrayLike | None = None,
    *,
    budget: Budget | int | None = None,
) -> Counts:
    """Filter the concepts with a non-empty extent by a measure.

    Args:
        concepts: The concepts, or a lattice.
        by: "support", "stability", "separation" or "lift".
        least: The minimum score.
        among: The indices of the candidate concepts. None selects all.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Returns:
        The indices of the concepts that reach `least`. For an inexact stability, the upper bound
        counts.

    Raises:
        InputError: `by` is not a measure.
        BudgetExceeded: The work exceeds `budget`.
    """
    indices, budget, least = (
        _resolve_indices(concepts, among),
        Budget.of(budget),
        least - _TOLERANCE,
    )
    indices = indices[concepts.supports[indices] > 0]
    if by != "stability":
        return indices.compress(measure(concepts, by, indices, budget=budget) >= least)
    indices = indices[1 - np.exp2(-compute_stability_upper_bounds(concepts)[indices]) >= least]
    return indices.compress(
        concepts.evaluate(partial(_has_min_stability, concepts.context, least, budget), indices)
    )


def _resolve_indices(concepts: Concepts, indices: ArrayLike | None) -> Counts:
    return np.arange(len(concepts)) if indices is None else np.asarray(indices, np.int64)


def _has_min_stability(
    context: Context, min_stability: float, budget: Budget, intents: Bits
) -> Flags:
    """The first bounds decide for most concepts, and only the others get more steps."""
    initial_bounds = stability(context, intents, 0, budget=budget)
    is_stable = initial_bounds.high >= min_stability
    is_undecided = is_stable & (initial_bounds.low < min_stability)
    is_stable[is_undecided] = (
        stability(context, intents[is_undecided], budget=budget).high >= min_stability
    )
    return is_stable


def _create_lift_scorer(context: Context, budget: Budget) -> Scorer:
    """How many times more objects a concept has than if its attributes were independent.

    Both numbers are taken among the objects for which all of its attributes are known.
    """
    total = max(1, context.size)
    fractions = context.count(context.columns) / total
    surprisals = -np.log(np.where(fractions > 0, fractions, 1))

    def score_intents(intents: Bits) -> Floats:
        supports = context.count(derive_extents(context, intents, budget))
        if context.has_unknown:
            totals, surprisal = _measure_known_objects(context, intents, budget)
        else:
            totals = np.full(len(intents), total, np.float64)
            surprisal = sum_member_weights(
                context.attribute_names.drop_implied(intents), surprisals
            )
        # The last bits of a logarithm vary by machine, and must not decide a ranking.
        mantissas, exponents = np.frexp(supports / totals * np.exp(np.minimum(surprisal, _MAX_LOG)))
        lifts: Floats = np.ldexp(mantissas.round(10), exponents)
        return lifts

    return score_intents


def _measure_known_objects(
    context: Context, intents: Bits, budget: Budget
) -> tuple[Floats, Floats]:
    """For each intent, count the objects with it known, and -log of its expected fraction."""
    budget.spend(len(intents) * (context.columns.size // 2 + 8 * context.shape[1]))
    known = context.known_extents_of(intents)
    totals = np.maximum(context.count(known), 1).astype(np.float64)
    supports = context.count_by_attribute(known)
    fractions = supports / totals[:, np.newaxis]
    is_counted = bits.unpack_flags(
        context.attribute_names.drop_implied(intents), context.shape[1]
    ) & (fractions > 0)
    return totals, -np.log(np.where(is_counted, fractions, 1)).sum(axis=1)
