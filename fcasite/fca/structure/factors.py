"""Boolean matrix factorization: a few concepts that together cover a cross table.

The method is Bělohlávek and Vychodil's GreConD ("Discovery of optimal factors in binary data via
a novel method of matrix decomposition", 2010). Finding the fewest factors is NP-hard.
"""

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Floats, Indices
from fcasite._core.budget import Budget
from fcasite._core.packed import PackedSequence
from fcasite._core.weights import compute_coverage_gains
from fcasite.fca.concepts import Concept, unpack_intents
from fcasite.fca.context import Context, validate_context
from fcasite.fca.support import parse_fraction


class Factors(PackedSequence[Concept]):
    """Concepts in the order in which they were chosen. No factor covers a blank."""

    def __init__(self, context: Context, intents: Bits, gains: list[int]) -> None:
        self.context = context
        self.intents = intents
        self.gains = np.array(gains, np.int64)
        """The crosses that each covers and none before it does."""
        self.cross_count = int(context.attribute_supports.sum())

    def __len__(self) -> int:
        return len(self.intents)

    @property
    def coverage(self) -> Floats:
        """For each factor, the fraction of all crosses that it and those before it cover."""
        return np.cumsum(self.gains) / max(1, self.cross_count)

    def _create_items(self, indices: Indices) -> list[Concept]:
        return unpack_intents(self.context, self.intents[indices])


def factorize(
    context: Context,
    coverage: float | str = 1,
    limit: int | None = None,
    *,
    budget: Budget | int | None = None,
) -> Factors:
    """Select concepts greedily until they cover `coverage` of the crosses, or reach `limit`.

    Args:
        context: The context.
        coverage: The fraction of the crosses to cover, as `0.9` or `"90%"`.
        limit: The maximum number of factors. None is unlimited.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Returns:
        The factors, in the order of selection.

    Raises:
        InputError: `context` is not a crisp `Context`, or `coverage` is invalid.
        BudgetExceeded: The work exceeds `budget`.

    >>> factorize(Context([[1, 1, 0], [1, 1, 0], [0, 0, 1]])).coverage.tolist()
    [0.8, 1.0]
    """
    validate_context(context, "factorize")
    context.require_crisp("A factorization")
    budget = Budget.of(budget)
    target_count = parse_fraction(coverage) * int(context.attribute_supports.sum()) - 1e-9
    uncovered = context.rows.copy()
    intents, gains = [uncovered[:0]], list[int]()
    while sum(gains) < target_count and (limit is None or len(gains) < limit):
        extent, gain = _find_best_extent(context, uncovered, budget)
        intents.append(context.intents_of(extent))
        gains.append(gain)
        uncovered[bits.unpack_flags(extent[0], context.shape[0])] &= ~intents[-1]
    return Factors(context, np.vstack(intents), gains)


def _find_best_extent(context: Context, uncovered: Bits, budget: Budget) -> tuple[Bits, int]:
    """From the top, step down by the attribute that covers most, as long as that covers more."""
    object_count, attribute_count = context.shape
    extent, gain = bits.make_full(object_count), 0
    while True:
        candidates = context.columns & extent
        gains = compute_coverage_gains(context.rows, uncovered, candidates, attribute_count, budget)
        if gains.max() <= gain:
            return extent, gain
        extent, gain = candidates[[gains.argmax()]], int(gains.max())
