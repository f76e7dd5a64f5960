"""The geometry of a horizontal bar chart, in percent of the plot's width."""

from collections.abc import Iterable
from typing import NamedTuple

_RATE_AXIS_MAXIMA = (0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0)


class ChartAxis(NamedTuple):
    """A linear axis. It contains 0, so the length of a bar is proportional to its value."""

    minimum: float
    maximum: float

    def compute_position(self, value: float) -> float:
        """Return the distance of `value` from the left edge, in percent."""
        return round(100 * (value - self.minimum) / (self.maximum - self.minimum or 1), 2)

    def compute_span(self, first: float, second: float) -> list[float]:
        """Return the left edge and the width of the range between two values, in percent."""
        left, right = sorted(map(self.compute_position, (first, second)))
        return [left, round(right - left, 2)]


def fit_axis(values: Iterable[float], *, is_rate: bool) -> ChartAxis:
    """Return an axis that contains 0 and `values`. An axis of rates ends at a round percentage."""
    bounds = [0.0, *values]
    maximum = max(bounds)
    if is_rate:
        maximum = next((limit for limit in _RATE_AXIS_MAXIMA if limit >= maximum), maximum)
    return ChartAxis(min(bounds), maximum)
