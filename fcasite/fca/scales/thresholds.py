"""Selection of round thresholds near the quantiles of a column."""

import math
from collections.abc import Sequence

import numpy as np

from fcasite._core.arrays import Counts
from fcasite.fca.scales.axis import Axis
from fcasite.parsing.dates import SECONDS_PER_DAY

_FRACTION_TOLERANCE = 0.06
"""A threshold may deviate from its target fraction by this much, if it is then rounder."""


def choose_thresholds(
    axis: Axis, weights: Counts, fractions: Sequence[float], tolerance: float = _FRACTION_TOLERANCE
) -> list[float]:
    """Round numbers, or whole days, with about `fractions` of the objects below them.

    For a column of bands, these are the lower edges that come nearest to `fractions`.
    """
    if axis.bands:
        edges = [span.low for span in axis.bands.values()][1:]
        fractions_below = (
            np.array([weights[axis.low < edge].sum() for edge in edges]) / weights.sum()
        )
        return sorted(
            {edges[np.abs(fractions_below - fraction).argmin()] for fraction in fractions if edges}
        )
    points = axis.list_points()
    if len(points) < 2:
        return []
    fraction_ranges = np.add.outer(fractions, [-tolerance, 0, tolerance])
    thresholds = set()
    for minimum, target, maximum in axis.compute_quantiles(fraction_ranges, weights):
        floor = points[max(np.searchsorted(points, minimum) - 1, 0)]
        steps = (
            [SECONDS_PER_DAY]
            if axis.kind == "date"
            else _list_round_steps(max(abs(floor), abs(maximum)))
        )
        thresholds.add(_find_roundest(floor, target, maximum, steps))
    return sorted(thresholds)


def _list_round_steps(magnitude: float) -> list[float]:
    """The sequence …, 100, 50, 10, 5, 1, 0.5, …, starting at or above `magnitude`."""
    top = math.ceil(math.log10(max(magnitude, 1e-200)))
    return [
        factor * 10.0**power for power in range(min(top, 300), top - 12, -1) for factor in (1, 0.5)
    ]


def _find_roundest(floor: float, target: float, maximum: float, steps: Sequence[float]) -> float:
    """The number in (`floor`, `maximum`] nearest to `target`, at the coarsest possible step."""
    for step in steps:
        neighbors = (
            float(f"{to_integer(target / step) * step:.14g}")
            for to_integer in (math.floor, math.ceil)
        )
        if candidates := [number for number in neighbors if floor < number <= maximum]:
            return min(candidates, key=lambda number: abs(number - target))
    return float(target)
