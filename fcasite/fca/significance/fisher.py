"""Fisher's exact test and Wilson's interval, on arrays of counts."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core.arrays import Floats
from fcasite._core.subgroups import compute_table_log_p_values

SIGNIFICANCE_LEVEL = 0.05
_Z_SCORE = NormalDist().inv_cdf(1 - SIGNIFICANCE_LEVEL / 2)


def compute_log_p_values(
    positives: ArrayLike, supports: ArrayLike, total_positives: ArrayLike, totals: ArrayLike
) -> Floats:
    """Compute Fisher's one-sided exact test that a subset's rate is this high or higher.

    Args:
        positives: The positive rows of each subset. All arguments are broadcast together.
        supports: The rows of each subset.
        total_positives: The positive rows of the population, which includes the subset.
        totals: The rows of the population.

    Returns:
        The natural logarithm of each p-value, which does not underflow.

    Raises:
        ValueError: The counts give a 2 x 2 table with a negative cell.
    """
    counts = (positives, supports, total_positives, totals)
    inside, support, positive, total = np.broadcast_arrays(
        *(np.asarray(count, np.int64) for count in counts)
    )
    cells = [inside, support - inside, positive - inside, total - positive - support + inside]
    tables = np.ascontiguousarray(np.stack(cells, axis=-1).reshape(-1, 4))
    if (tables < 0).any():
        table = tables[(tables < 0).any(axis=1)][0].tolist()
        raise ValueError(f"the counts give the 2 x 2 table {table}, which has a negative cell")
    return compute_table_log_p_values(tables).reshape(inside.shape)


def compute_wilson_intervals(positives: ArrayLike, totals: ArrayLike) -> tuple[Floats, Floats]:
    """Compute Wilson's 95% score interval of each rate.

    Args:
        positives: The numerators.
        totals: The denominators. A total of 0 gives the interval from 0 to 1.

    Returns:
        The lower bounds and the upper bounds.
    """
    count, total = np.asarray(positives, np.float64), np.asarray(totals, np.float64)
    centre = count + _Z_SCORE**2 / 2
    radius = _Z_SCORE * np.sqrt(count * (total - count) / np.maximum(total, 1) + _Z_SCORE**2 / 4)
    divisor = total + _Z_SCORE**2
    return (
        np.where(count == 0, 0.0, (centre - radius) / divisor),
        np.where(count == total, 1.0, (centre + radius) / divisor),
    )
