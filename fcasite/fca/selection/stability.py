"""Kuznetsov's stability: the fraction of the subsets of an extent that yield its intent.

A stable concept does not depend on a few objects. Computing it is #P-hard, so each concept
gets a number of steps, and where they do not suffice the result is a pair of bounds.
"""

from dataclasses import dataclass

import numpy as np

from fcasite._core.arrays import Bits, Counts, Flags, Floats
from fcasite._core.budget import Budget
from fcasite._core.stability import compute_instability_bounds
from fcasite.fca.concepts import Concepts
from fcasite.fca.context import Context, validate_context
from fcasite.fca.fuzzy.context import FuzzyContext
from fcasite.fca.lattice import Lattice

DEFAULT_STEPS_PER_CONCEPT = 1_000_000
_BATCH_SIZE = 512


@dataclass(frozen=True, eq=False)
class Stability:
    """Bounds for the stability of some concepts.

    They are stored as -log2(1 - stability), which distinguishes large concepts when their
    stabilities all round to 1.
    """

    log_low: Floats
    log_high: Floats

    @property
    def low(self) -> Floats:
        return 1 - np.exp2(-self.log_low)

    @property
    def high(self) -> Floats:
        return 1 - np.exp2(-self.log_high)

    @property
    def exact(self) -> Flags:
        """Where the bounds agree to twelve decimals."""
        return self.high - self.low < 1e-12


def stability(
    context: Context | FuzzyContext,
    intents: Bits,
    steps_each: int = DEFAULT_STEPS_PER_CONCEPT,
    *,
    budget: Budget | int | None = None,
) -> Stability:
    """Compute the stability of concepts.

    Args:
        context: The context.
        intents: Packed intents, one per row.
        steps_each: The maximum number of steps per concept.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Returns:
        A lower and an upper bound for each concept, which are equal if `steps_each` sufficed.

    Raises:
        InputError: `context` is not a `Context` or a `FuzzyContext`.
        BudgetExceeded: The work exceeds `budget`.
    """
    if isinstance(context, FuzzyContext):
        context = context.crisp
    validate_context(context, "stability")
    budget = Budget.of(budget)
    batches = []
    for batch in np.array_split(intents, len(intents) // _BATCH_SIZE + 1):
        # An object of a fuzzy concept is left out whole, and only its highest row rules out more.
        extents = context.object_names.drop_implied(context.extents_of(batch))
        batches.append(
            compute_instability_bounds(extents, batch, context.columns, steps_each, budget)
        )
    gaps, low, high = np.vstack(batches).T
    return Stability(np.maximum(gaps - np.log2(high), 0), gaps - np.log2(low))


def rank_by_stability(
    concepts: Concepts, count: int, budget: Budget, among: Counts | None = None
) -> Counts:
    """The indices of the most stable concepts that have objects, by their lower bounds."""
    upper_bounds = compute_stability_upper_bounds(concepts)
    candidates = np.flatnonzero(concepts.supports > 0) if among is None else among
    candidates = candidates[np.argsort(-upper_bounds[candidates], kind="stable")]
    best_indices, scores = candidates[:0], np.zeros(0)
    for start in range(0, len(candidates) if count else 0, _BATCH_SIZE):
        cutoff = scores[-1] if len(best_indices) == count else -np.inf
        if upper_bounds[candidates[start]] <= cutoff:
            break
        batch = candidates[start : start + _BATCH_SIZE]
        initial_bounds = stability(concepts.context, concepts.intents(batch), 0, budget=budget)
        cutoff = max(
            cutoff, np.sort(initial_bounds.log_low)[-count] - 1e-6 if len(batch) > count else cutoff
        )
        batch = batch[initial_bounds.log_high > cutoff]
        refined_bounds = stability(concepts.context, concepts.intents(batch), budget=budget)
        # Rounding keeps the last bits of a logarithm, which vary by machine, out of the order.
        best_indices, scores = (
            np.append(best_indices, batch),
            np.append(scores, refined_bounds.log_low.round(9)),
        )
        order = np.argsort(-scores, kind="stable")[:count]
        best_indices, scores = best_indices[order], scores[order]
    return best_indices


def compute_stability_upper_bounds(concepts: Concepts) -> Floats:
    """No logarithmic stability exceeds the objects that a concept has over one below it."""
    supports = concepts.supports / concepts.context.min_degree
    upper_bounds = supports.copy()
    upper_bounds[supports.argmin()] = np.inf  # the bottom, if it is there, has none below it
    if isinstance(concepts, Lattice):
        upper, lower = concepts.edges.T
        np.minimum.at(upper_bounds, upper, supports[upper] - supports[lower])
    return upper_bounds
