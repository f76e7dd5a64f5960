"""The outcomes of a target column: the rates of its values, or its mean."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcasite._core.arrays import Flags, Floats
from fcasite.analyses.outcome.conditions import (
    ORDERED_TYPES,
    has_point_values,
    parse_measurements,
)
from fcasite.fca.scales.axis import Axis
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.fca.significance.fisher import compute_wilson_intervals
from fcasite.parsing.markers import FALSE_VALUES, TRUE_VALUES
from fcasite.project.model import Dataset

_MAX_OUTCOMES = 6
_NORMAL_QUANTILE = 1.96
_MIN_ROWS_FOR_MEAN_INTERVAL = 5


class Estimate(NamedTuple):
    """A rate or a mean, with its 95% confidence interval. Undefined numbers are NaN."""

    row_count: int
    positive_count: int
    """0 for a mean."""
    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Outcome:
    """A number for each row: 0 or 1 for an attribute, or the value of a numeric column."""

    column: str
    attribute: int | None
    """The index of the attribute whose rate is measured. None for the mean of `column`."""
    values: Floats
    """0 in the rows outside `known`."""
    known: Flags

    @property
    def is_rate(self) -> bool:
        return self.attribute is not None

    def estimate_value(self, rows: Flags) -> Estimate:
        """Estimate the rate or mean among those of `rows` whose outcome is known."""
        values = self.values[rows & self.known]
        if not (count := len(values)):
            return Estimate(0, 0, np.nan, np.nan, np.nan)
        mean = float(values.mean())
        if self.is_rate:
            positive_count = int(values.sum())
            low, high = compute_wilson_intervals(np.array([positive_count]), np.array([count]))
            return Estimate(count, positive_count, mean, float(low[0]), float(high[0]))
        margin = np.nan
        if count >= _MIN_ROWS_FOR_MEAN_INTERVAL:
            margin = _compute_t_quantile(count - 1) * float(values.std(ddof=1)) / count**0.5
        return Estimate(count, 0, mean, mean - margin, mean + margin)


def _compute_t_quantile(degrees: int) -> float:
    """Approximate the 97.5% quantile of Student's t (Abramowitz and Stegun, 26.7.5)."""
    z = _NORMAL_QUANTILE
    return z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)


def _is_numeric(axis: Axis) -> bool:
    return has_point_values(axis) and axis.kind == "number" and len(axis.list_points()) > 2


def list_outcomes(dataset: Dataset, scale: ScaledColumn, attribute: str | None) -> list[Outcome]:
    """List the outcomes of the target `scale`, or only that of its `attribute`.

    A nominal column of more than two values has one for each frequent value. Others have one.
    """
    context, known = dataset.context, ~scale.missing
    measurements = None if attribute else parse_measurements(dataset, scale)
    if measurements and _is_numeric(measurements.axis):
        return [Outcome(scale.column, None, np.nan_to_num(measurements.values), known)]
    indices = context.attribute_names.indices([attribute] if attribute else scale.attributes)
    supports = dict(zip(indices.tolist(), context.attribute_supports[indices], strict=True))
    labels = dict(zip(scale.attributes, scale.table.attributes, strict=True))
    selected = [index for index, support in supports.items() if 0 < support < known.sum()]

    def rank_binary_value(index: int) -> tuple[bool, bool, int]:
        label = labels[context.attributes[index]].casefold()
        return label not in TRUE_VALUES, label in FALSE_VALUES, supports[index]

    if scale.type in ORDERED_TYPES:
        selected = sorted(selected, key=lambda index: abs(2 * supports[index] - known.sum()))[:1]
    elif np.count_nonzero(scale.counts) == 2 and not scale.is_multivalued:
        selected = sorted(selected, key=rank_binary_value)[:1]
    else:
        selected = sorted(selected, key=lambda index: -supports[index])[:_MAX_OUTCOMES]
    return [
        Outcome(scale.column, index, context.matrix[:, index].astype(np.float64), known)
        for index in selected
    ]
