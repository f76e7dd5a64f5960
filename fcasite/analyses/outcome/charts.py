"""The bar charts of an outcome: by the values of a column, and by subgroup."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fcasite._core.arrays import Flags, Floats, Indices
from fcasite.analyses.components.charts import BarChartModel, create_bar_chart
from fcasite.analyses.draft import sentence
from fcasite.analyses.model import Sentence
from fcasite.analyses.outcome.conditions import get_levels, parse_measurements
from fcasite.analyses.outcome.subgroups import OutcomeSubgroup
from fcasite.analyses.outcome.targets import Estimate, Outcome
from fcasite.analyses.wording import get_column_label
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.fca.significance.fisher import SIGNIFICANCE_LEVEL
from fcasite.project.model import Dataset

_MAX_BARS = 12
_MAX_UNMERGED_INTERVALS = 7
_BAR_FRACTIONS = (0.2, 0.4, 0.6, 0.8)
_MIN_BAR_ROWS = 10


class ColumnEffect(NamedTuple):
    """An outcome by the values of one column."""

    scale: ScaledColumn
    bars: dict[str, Estimate]
    baseline: float
    strength: float
    """The sum of squares of the outcome that lies between the bars."""
    leader: OutcomeSubgroup | None
    """The column's best significant condition."""


def create_estimate_chart(
    title: str | Sentence,
    labels: Sequence[str | Sentence],
    estimates: Sequence[Estimate],
    outcome: Outcome,
    *,
    baseline: float | None = None,
    axis_values: Sequence[float] = (),
    is_comparison: bool = False,
    note: Sentence | None = None,
) -> BarChartModel:
    """Chart `estimates`. If `is_comparison`, they are a subgroup's and the other rows'."""
    totals, counts, values, lows, highs = zip(*estimates, strict=True)
    return create_bar_chart(
        title,
        labels,
        values,
        counts=counts if outcome.is_rate else None,
        totals=totals,
        lows=None if is_comparison else lows,
        highs=None if is_comparison else highs,
        baseline=baseline,
        is_rate=outcome.is_rate,
        compact=is_comparison,
        axis_values=axis_values,
        muted_indices=[1] if is_comparison else [],
        note=note,
    )


def find_column_effects(
    dataset: Dataset,
    outcome: Outcome,
    groups: Indices,
    excluded_group: int,
    leaders: Sequence[OutcomeSubgroup],
    search_count: int,
) -> list[ColumnEffect]:
    """Find the columns with a detectable effect, one for each of `groups`, the strongest first.

    A column has one if it has a subgroup among `leaders`, or if its bars differ significantly.
    The level is divided by `search_count` and by the number of columns.
    """
    group_of = dict(zip(dataset.context.attributes, groups.tolist(), strict=True))
    leader_of = {dataset.context.attributes[leader.attributes[0]]: leader for leader in leaders}
    scales = [
        s for s in dataset.scales if s.attributes and group_of[s.attributes[0]] != excluded_group
    ]
    effects = []
    for scale in scales:
        leader = next(filter(None, map(leader_of.get, scale.attributes)), None)
        bars = {
            label: estimate
            for label, rows in _split_rows(dataset, scale, leader).items()
            if (estimate := outcome.estimate_value(rows)).row_count
        }
        values = outcome.values[outcome.known & ~scale.missing]
        level = SIGNIFICANCE_LEVEL / (search_count * len(scales))
        if leader or (not scale.is_multivalued and _test_bars(bars.values(), values) < level):
            baseline = float(values.mean())
            strength = sum(bar.row_count * (bar.value - baseline) ** 2 for bar in bars.values())
            if scale.type == "nominal":
                bars = dict(sorted(bars.items(), key=lambda bar: -bar[1].value))
            effects.append(ColumnEffect(scale, bars, baseline, strength, leader))
    by_group: dict[int, ColumnEffect] = {}
    for effect in sorted(effects, key=lambda effect: (not effect.leader, -effect.strength)):
        by_group.setdefault(group_of[effect.scale.attributes[0]], effect)
    return sorted(by_group.values(), key=lambda effect: -effect.strength)


def _test_bars(bars: Iterable[Estimate], values: Floats) -> float:
    """Return the chi-squared p-value of the differences between `bars`, which partition `values`.

    Only the bars that are large enough for a normal approximation count (Cochran's rule).
    """
    if len(values) < 2 or not (variance := float(values.var())):
        return 1.0
    skewness = float(((values - values.mean()) ** 3).mean()) / variance**1.5
    large = [bar for bar in bars if bar.row_count >= _MIN_BAR_ROWS * (1 + skewness**2)]
    if (degrees := len(large) - 1) < 1:
        return 1.0
    counts, means = np.array([(bar.row_count, bar.value) for bar in large]).T
    statistic = counts @ (means - np.average(means, weights=counts)) ** 2 / variance
    # The cube root of the statistic is nearly normal (Wilson and Hilferty, 1931).
    spread = 2 / (9 * degrees)
    return math.erfc(((statistic / degrees) ** (1 / 3) - 1 + spread) / (2 * spread) ** 0.5) / 2


def create_column_charts(
    dataset: Dataset, outcome: Outcome, effects: Sequence[ColumnEffect]
) -> dict[str, BarChartModel]:
    """Chart each of `effects` on a shared axis, by column name."""
    limits = [limit for effect in effects for bar in effect.bars.values() for limit in bar[2:]]
    charts = {}
    for scale, bars, baseline, _, _ in effects:
        shown = sorted(bars, key=lambda label: -bars[label].row_count)[:_MAX_BARS]
        labels = [label for label in bars if label in shown]
        notes = [("rare_values", len(bars) - len(shown))]
        notes.append(("missing_cells", int((scale.missing & outcome.known).sum())))
        charts[scale.column] = create_estimate_chart(
            get_column_label(dataset, scale.column),
            [_translate_label(scale, label) for label in labels],
            [bars[label] for label in labels],
            outcome,
            baseline=baseline,
            axis_values=limits,
            note=next((sentence(f"outcome.{key}", n=n) for key, n in notes if n), None),
        )
    return charts


def _translate_label(scale: ScaledColumn, label: str) -> str | Sentence:
    is_answer = scale.type == "flag" and label in ("yes", "no")
    return sentence(f"outcome.flag_{label}") if is_answer else label


def _split_rows(
    dataset: Dataset, scale: ScaledColumn, leader: OutcomeSubgroup | None
) -> dict[str, Flags]:
    """Map the label of each bar to its rows. Many intervals are merged, at `leader`'s cut too."""
    context = dataset.context
    if scale.is_multivalued:
        indices = context.attribute_names.indices(scale.attributes)
        return dict(zip(scale.table.attributes, context.matrix[:, indices].T, strict=True))
    levels, names = get_levels(scale), scale.table.objects
    bounds = [label[2:] for label in scale.table.attributes if label.startswith("≥ ")]
    is_cut = len(bounds) == len(names) - 1 > 0 and names[0] == f"< {bounds[0]}"
    if not is_cut:
        return {name: levels == level for level, name in enumerate(names)}
    cuts = set(range(1, len(names)))
    if len(names) > _MAX_UNMERGED_INTERVALS:
        fractions = np.cumsum(scale.counts)[:-1] / scale.counts.sum()
        cuts = {int(np.abs(fractions - fraction).argmin()) + 1 for fraction in _BAR_FRACTIONS}
        if leader:
            inside = levels[leader.rows]
            cuts.add(int(inside.min() or inside.max() + 1))
    edges = sorted({0, *cuts, len(names)})
    measurements = parse_measurements(dataset, scale)
    minimum = None
    if measurements and all(bound.isdecimal() for bound in bounds):
        axis = measurements.axis
        # A workbook may display other numbers than it stores, so the first bound is compared.
        is_stored = (
            measurements.values[levels == 0].max(initial=-1) < int(bounds[0]) <= axis.low.max()
        )
        if is_stored and axis.low.min() >= 0 and not (axis.low % 1).any():
            minimum = int(axis.low.min())
    return {
        _format_interval(bounds, start, end, minimum): (levels >= start) & (levels < end)
        for start, end in pairwise(edges)
    }


def _format_interval(bounds: Sequence[str], start: int, end: int, minimum: int | None) -> str:
    """Label the intervals from `start` to before `end`. `bounds[i]` starts the interval i + 1.

    `minimum` is the lowest value of a column of natural numbers, and None for any other column.
    """
    if minimum is not None and end <= len(bounds):
        low, high = int(bounds[start - 1]) if start else minimum, int(bounds[end - 1]) - 1
        return str(low) if low == high else f"{low}–{high}"
    if not start:
        return f"< {bounds[end - 1]}"
    if end > len(bounds):
        return f"≥ {bounds[start - 1]}"
    return f"{bounds[start - 1]} – < {bounds[end - 1]}"
