"""The model of a horizontal bar chart, which `components/chart.html` renders."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypedDict

from fcasite.drawing.bars import ChartAxis, fit_axis

if TYPE_CHECKING:
    from fcasite.analyses.model import Sentence


class BarModel(TypedDict):
    label: str | Sentence
    value: float | None
    """None if it is undefined, as is the rate among no rows."""
    count: int | None
    total: int | None
    interval: list[float] | None
    """The lower and upper bound of the 95% confidence interval."""
    span: list[float]
    """The left edge and the width of the bar, in percent of the plot's width."""
    interval_span: list[float] | None
    is_muted: bool


class BarChartModel(TypedDict):
    title: str | Sentence
    bars: list[BarModel]
    baseline: float | None
    baseline_position: float | None
    has_intervals: bool
    has_track: bool
    """Whether the bars have a background. Readers take it for 100%, so only that axis has one."""
    is_rate: bool
    is_compact: bool
    note: Sentence | None


def create_bar_chart(
    title: str | Sentence,
    labels: Sequence[str | Sentence],
    values: Iterable[float],
    *,
    counts: Iterable[int] | None = None,
    totals: Iterable[int] | None = None,
    lows: Iterable[float] | None = None,
    highs: Iterable[float] | None = None,
    baseline: float | None = None,
    is_rate: bool = True,
    compact: bool = False,
    axis_values: Iterable[float] = (),
    muted_indices: Sequence[int] = (),
    note: Sentence | None = None,
) -> BarChartModel:
    """Lay out a bar chart with one bar for each label. NumPy arrays are accepted.

    Args:
        title: The heading and accessible name: plain text, or a `sentence`.
        labels: The label of each bar: plain text, or a `sentence`.
        values: The value of each bar. NaN gives no bar.
        counts: The numerator of each rate.
        totals: The number of rows behind each value.
        lows: The lower bound of each 95% confidence interval. NaN gives no interval.
        highs: The upper bound of each interval.
        baseline: The overall value, which is marked across all bars.
        is_rate: Whether the values are fractions, which are shown as percentages.
        compact: Whether to omit the visible heading, as beside a sentence. The axis of
            compact rates ends at 100%, so that charts in a list are comparable.
        axis_values: Further values that the axis must contain, so that charts can share an axis.
        muted_indices: The indices of the bars to draw in grey, such as a comparison group.
        note: A sentence under the chart.

    Returns:
        A JSON-serializable model for the macro `render_bar_chart` and for `Draft.add_chart`.

    Raises:
        ValueError: If a sequence of per-bar values differs in length from `labels`.
    """
    bar_values, bar_counts, bar_totals, bar_lows, bar_highs = (
        [None] * len(labels) if numbers is None else list(map(_convert_finite, numbers))
        for numbers in (values, counts, totals, lows, highs)
    )
    baseline = _convert_finite(baseline)
    plotted = [*bar_values, *bar_lows, *bar_highs, baseline, *map(_convert_finite, axis_values)]
    if compact and is_rate:
        plotted.append(1.0)
    axis = fit_axis((value for value in plotted if value is not None), is_rate=is_rate)
    rows = zip(labels, bar_values, bar_counts, bar_totals, bar_lows, bar_highs, strict=True)
    bars = [
        _create_bar(axis, *row, is_muted=index in muted_indices) for index, row in enumerate(rows)
    ]
    return {
        "title": title,
        "bars": bars,
        "baseline": baseline,
        "baseline_position": None if baseline is None else axis.compute_position(baseline),
        "has_intervals": any(bar["interval"] for bar in bars),
        "has_track": is_rate and axis == (0, 1),
        "is_rate": is_rate,
        "is_compact": compact,
        "note": note,
    }


def _create_bar(
    axis: ChartAxis,
    label: str | Sentence,
    value: float | None,
    count: float | None,
    total: float | None,
    low: float | None,
    high: float | None,
    *,
    is_muted: bool,
) -> BarModel:
    interval = None if value is None or low is None or high is None else [low, high]
    return {
        "label": label,
        "value": value,
        "count": None if count is None else int(count),
        "total": None if total is None else int(total),
        "interval": interval,
        "span": axis.compute_span(0, value or 0),
        "interval_span": interval and axis.compute_span(*interval),
        "is_muted": is_muted,
    }


def _convert_finite(number: float | None) -> float | None:
    """Return `number` as a built-in float, or None for NaN and infinity, which JSON lacks."""
    return float(number) if number is not None and math.isfinite(number) else None
