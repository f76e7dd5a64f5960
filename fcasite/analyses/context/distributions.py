"""Bar charts of each scaled column's distribution, and of the missing cells.

They are computed from the scales, which store no cell text, so they reveal nothing more.
"""

from typing import NamedTuple, TypedDict

import numpy as np

from fcasite._core.arrays import Counts, Indices
from fcasite.analyses.components.charts import BarChartModel, create_bar_chart
from fcasite.analyses.context.scales import MAX_SCALE_ROWS
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import Sentence
from fcasite.analyses.wording import describe_columns, get_column_label
from fcasite.fca.scales.cells import count_parts
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.project.model import Dataset

_MAX_BARS = 12
_MAX_OPEN_CHARTS = 12
_MAX_PAGE_CHARTS = 120
_MISSING_CHART_NAME = "missing cells"
_INTERVAL_SCALE_TYPES = ("ordinal", "interordinal", "bins")


class DistributionsModel(TypedDict):
    """The names of the page's charts in `Result.charts`."""

    open_charts: list[str]
    collapsed_charts: list[str]
    omitted_count: int
    missing_chart: str | None
    """None if no cell is missing."""


class _Bars(NamedTuple):
    labels: list[str | Sentence]
    bar_indices: Indices
    """For each row of the scale, the index of its bar."""
    muted_indices: tuple[int, ...] = ()


def describe_distributions(draft: Draft) -> DistributionsModel:
    """Add a chart under the name of each scaled column, and one of the missing cells."""
    names = [
        _add_unique_chart(draft, scale.column, _create_distribution_chart(scale, title))
        for scale, title in zip(draft.dataset.scales, _list_titles(draft.dataset), strict=True)
    ]
    missing_chart = _create_missing_chart(draft.dataset)
    return {
        "open_charts": names[:_MAX_OPEN_CHARTS],
        "collapsed_charts": names[_MAX_OPEN_CHARTS:_MAX_PAGE_CHARTS],
        "omitted_count": len(names[_MAX_PAGE_CHARTS:]),
        "missing_chart": (
            _add_unique_chart(draft, _MISSING_CHART_NAME, missing_chart) if missing_chart else None
        ),
    }


def _list_titles(dataset: Dataset) -> list[str]:
    """Return each column's label, or its full text if it is a survey question.

    Each label is derived from all headers, so columns without a chart on the page keep theirs.
    """
    columns = [scale.column for scale in dataset.scales[:_MAX_PAGE_CHARTS]]
    return [
        *(question or label for label, question in describe_columns(dataset, columns)["columns"]),
        *(scale.title for scale in dataset.scales[_MAX_PAGE_CHARTS:]),
    ]


def _add_unique_chart(draft: Draft, name: str, chart: BarChartModel) -> str:
    """Add `chart` and return its name, which is `name` with a number if `name` is in use."""
    unique_name, number = name, 1
    while unique_name in draft.charts:
        unique_name = f"{name} ({(number := number + 1)})"
    draft.add_chart(unique_name, chart)
    return unique_name


def _create_distribution_chart(scale: ScaledColumn, title: str) -> BarChartModel:
    bars = _assign_bars(scale)
    counts = _count_objects(scale, bars)
    known_count = len(scale.codes) - scale.missing_count
    note = None
    if scale.missing_count:
        key = "chart.multivalued_known" if scale.is_multivalued else "chart.known"
        note = sentence(key, known=known_count, n=scale.missing_count)
    elif scale.is_multivalued:
        note = sentence("chart.multivalued")
    return create_bar_chart(
        title,
        bars.labels,
        counts / (known_count or np.nan),
        counts=counts,
        axis_values=[1],
        muted_indices=bars.muted_indices,
        note=note,
    )


def _assign_bars(scale: ScaledColumn) -> _Bars:
    """Give each row of `scale` a bar, or combine rows if there are more than `_MAX_BARS`."""
    values = scale.table.objects
    if len(values) <= _MAX_BARS:
        return _Bars(list(values), np.arange(len(values), dtype=np.int32))
    return _merge_adjacent_rows(scale) if _is_interval_sequence(scale) else _merge_rare_rows(scale)


def _is_interval_sequence(scale: ScaledColumn) -> bool:
    """Whether the rows are ascending intervals, each distinguished by published attributes."""
    if scale.type not in _INTERVAL_SCALE_TYPES:
        return False
    matrix = scale.table.matrix
    # A row for cells that span several intervals is last: it is empty, or starts a second run.
    run_counts = np.diff(matrix, axis=0, prepend=False, append=False).sum(axis=0) // 2
    return bool(
        (run_counts <= 1).all()
        and np.diff(matrix, axis=0).any(axis=1).all()
        and (scale.type == "ordinal" or matrix[-1].any())
    )


def _merge_adjacent_rows(scale: ScaledColumn) -> _Bars:
    values = scale.table.objects
    rows_per_bar = -(-len(values) // _MAX_BARS)
    groups = [values[start : start + rows_per_bar] for start in range(0, len(values), rows_per_bar)]
    labels: list[str | Sentence] = [
        f"{group[0]} … {group[-1]}" if len(group) > 1 else group[0] for group in groups
    ]
    return _Bars(labels, np.arange(len(values), dtype=np.int32) // rows_per_bar)


def _merge_rare_rows(scale: ScaledColumn) -> _Bars:
    """Keep the most frequent values among those that the scales page or an attribute names."""
    values, attributes = scale.table.objects, set(scale.table.attributes)
    charted_rows = [
        row
        for row in np.argsort(-scale.counts, kind="stable").tolist()
        if row < MAX_SCALE_ROWS or values[row] in attributes
    ][: _MAX_BARS - 1]
    bar_indices = np.full(len(values), len(charted_rows), np.int32)
    bar_indices[charted_rows] = np.arange(len(charted_rows))
    other_label = sentence("chart.other_values", n=len(values) - len(charted_rows))
    return _Bars(
        [*(values[row] for row in charted_rows), other_label], bar_indices, (len(charted_rows),)
    )


def _count_objects(scale: ScaledColumn, bars: _Bars) -> Counts:
    """For each bar, the number of objects with at least one value in it."""
    bar_count = len(bars.labels)
    if not scale.is_multivalued:
        return np.bincount(bars.bar_indices, scale.counts, bar_count).astype(np.int64)
    part_bars = np.append(bars.bar_indices, np.int32(-1)).take(scale.cell_rows)
    part_counts = np.diff(scale.cell_starts, append=len(part_bars))
    cell_indices = np.repeat(np.arange(len(part_counts)), part_counts)
    _, first_indices = np.unique(cell_indices * (bar_count + 1) + part_bars, return_index=True)
    distinct_bars = np.full_like(part_bars, -1)
    distinct_bars[first_indices] = part_bars[first_indices]
    return count_parts(scale.codes, distinct_bars, scale.cell_starts, bar_count)


def _create_missing_chart(dataset: Dataset) -> BarChartModel | None:
    scales = dataset.scales
    incomplete = sorted((s for s in scales if s.missing_count), key=lambda s: -s.missing_count)
    if not incomplete:
        return None
    shown, omitted_count = incomplete[:_MAX_BARS], len(incomplete[_MAX_BARS:])
    note = None
    if omitted_count:
        note = sentence("chart.more_incomplete", n=omitted_count)
    elif len(shown) < len(scales):
        note = sentence("chart.others_complete", n=len(scales) - len(shown))
    return create_bar_chart(
        sentence("chart.missing"),
        [get_column_label(dataset, scale.column) for scale in shown],
        [scale.missing_count / len(scale.codes) for scale in shown],
        counts=[scale.missing_count for scale in shown],
        axis_values=[1],
        muted_indices=range(len(shown)),
        note=note,
    )
