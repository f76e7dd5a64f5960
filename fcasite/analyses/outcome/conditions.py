"""The candidate conditions of the search: a dataset's attributes, with finer scales."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fcasite._core.arrays import Counts, Flags, Floats, Indices
from fcasite.errors import InputError
from fcasite.fca.context import Context
from fcasite.fca.scales.axis import Axis
from fcasite.fca.scales.categorical import Nominal
from fcasite.fca.scales.cells import split_column
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.scales.scaling import ScaledColumn, Scaling, scale_column
from fcasite.fca.scales.thresholds import choose_thresholds
from fcasite.project.model import Dataset

ORDERED_TYPES = ("ordinal", "interordinal", "biordinal", "bins")

_FINE_FRACTIONS = (0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.975)
_COARSE_FRACTIONS = (0.1, 0.25, 0.5, 0.75, 0.9)
_MAX_FINE_COLUMNS = 20
"""With more ordered columns than this, each is cut at `_COARSE_FRACTIONS`."""
_FRACTION_TOLERANCE = 0.02
_MIN_RESCALED_CORRELATION = 0.97


class Measurements(NamedTuple):
    """The parsed cells of a column."""

    axis: Axis
    weights: Counts
    """The row count of each value of `axis`."""
    values: Floats
    """The value of each row, or NaN."""


def list_scales(dataset: Dataset) -> list[ScaledColumn]:
    """List the scales of `dataset`, with a flag scale for each attribute that has none."""
    context = dataset.context
    scaled = {name for scale in dataset.scales for name in scale.attributes}
    table = Context([[1], [0]], ["yes", "no"], ["yes"])
    cell_rows, cell_starts = np.array([0, 1, -1], np.int32), np.arange(3, dtype=np.int32)
    scales = list(dataset.scales)
    for index, name in enumerate(context.attributes):
        if name not in scaled:
            codes = np.where(context.unknown_matrix[:, index], 2, ~context.matrix[:, index])
            cells = codes.astype(np.int32), cell_rows, cell_starts
            scales.append(ScaledColumn(name, name, "flag", None, (name,), table, False, *cells))
    return scales


def get_levels(scale: ScaledColumn) -> Indices:
    """Return each object's row in the table of the single-valued `scale`, or -1 if missing."""
    return scale.cell_rows[scale.cell_starts][scale.codes]


def parse_measurements(dataset: Dataset, scale: ScaledColumn) -> Measurements | None:
    """Parse the column of an ordered `scale`. None if its cells are unavailable or masked."""
    raw = dataset.raw
    if raw is None or scale.type not in ORDERED_TYPES or scale.is_multivalued:
        return None
    if scale.column in raw.masked_columns or scale.column not in raw.measuring_scales:
        return None
    column, measuring_scale = raw.source[scale.column], raw.measuring_scales[scale.column]
    if len(column.codes) != len(scale.codes):
        return None
    parts = split_column(column, None, measuring_scale.missing)
    try:
        axis = measuring_scale.build_axis(parts.cells)
    except InputError:
        return None
    values = np.append(axis.low, np.nan)[parts.parts][column.codes]
    return Measurements(axis, parts.cells.count_objects(), values)


def has_point_values(axis: Axis) -> bool:
    """Whether `axis` has numbers or dates, as opposed to words or ranges."""
    return not axis.steps and len(axis.low) > 0 and np.array_equal(axis.low, axis.high)


def refine_scales(dataset: Dataset, fixed_columns: Collection[str] = ()) -> Dataset:
    """Return `dataset` with one attribute for each candidate condition.

    Each value of a nominal or flag scale gets an attribute. A proposed ordinal scale gets more
    thresholds, unless its column is in `fixed_columns`, and attributes in both directions.
    """
    scales = list_scales(dataset)
    is_wide = sum(scale.type in ORDERED_TYPES for scale in scales) > _MAX_FINE_COLUMNS
    fractions = _COARSE_FRACTIONS if is_wide else _FINE_FRACTIONS
    used_names, refined_scales = set(dataset.context.attributes), []
    for scale in scales:
        refined = scale
        if scale.type in ("nominal", "flag") and not scale.is_multivalued:
            refined = _add_missing_values(scale)
        elif dataset.proposed and scale.column not in fixed_columns:
            refined = _add_cuts(dataset, scale, fractions)
        if used_names.intersection(refined.attributes) - set(scale.attributes):
            refined = scale
        used_names.update(refined.attributes)
        refined_scales.append(refined)
    scaling = Scaling.from_scales(refined_scales, dataset.context.shape[0])
    return replace(dataset, context=scaling.context, scaling=scaling, background=None)


def list_rescaled_columns(dataset: Dataset, column_groups: Mapping[str, int]) -> list[str]:
    """List the ordered columns that rank the rows like an earlier column of their group."""
    levels_by_group: dict[int, list[Indices]] = {}
    rescaled = []
    for scale in dataset.scales:
        is_ordered = scale.type in ORDERED_TYPES and not scale.is_multivalued
        if is_ordered and scale.column in column_groups:
            levels = get_levels(scale)
            earlier = levels_by_group.setdefault(column_groups[scale.column], [])
            if any(_are_correlated(levels, other) for other in earlier):
                rescaled.append(scale.column)
            else:
                earlier.append(levels)
    return rescaled


def _are_correlated(levels: Indices, other: Indices) -> bool:
    if not np.array_equal(levels < 0, other < 0):
        return False
    pair = np.array([levels, other])[:, levels >= 0]
    if not pair.size or not np.ptp(pair, axis=1).all():
        return False
    return bool(abs(np.corrcoef(pair)[0, 1]) >= _MIN_RESCALED_CORRELATION)


def _add_missing_values(scale: ScaledColumn) -> ScaledColumn:
    """Add an attribute for each value that has none, such as the `usual` one."""
    rows = np.flatnonzero(~scale.table.matrix.any(axis=1) & (scale.counts > 0))
    labels = [scale.table.objects[row] for row in rows.tolist()]
    return _append_attributes(scale, labels, np.arange(scale.table.shape[0])[:, None] == rows)


def _add_cuts(dataset: Dataset, scale: ScaledColumn, fractions: Sequence[float]) -> ScaledColumn:
    measurements = parse_measurements(dataset, scale)
    if measurements is None or dataset.raw is None:
        return scale
    axis, ordinal = measurements.axis, dataset.raw.measuring_scales[scale.column]
    if axis.steps or axis.bands:
        return _cut_between_levels(scale)
    if not has_point_values(axis) or not isinstance(ordinal, Ordinal):
        return scale
    cuts = axis.list_points()[1:].tolist()
    if len(cuts) > len(fractions):
        cuts = choose_thresholds(axis, measurements.weights, fractions, _FRACTION_TOLERANCE)
    if not cuts:
        return scale
    options = {"thresholds": tuple(map(axis.format_value, cuts)), "label": scale.label}
    try:
        finer, _ = scale_column(
            dataset.raw.source[scale.column], ordinal.model_copy(update=options)
        )
    except InputError:
        # Distinct cuts, such as two times of one day, can have the same text.
        return scale
    labels = [label.replace("≥", "<", 1) for label in finer.table.attributes]
    return _append_attributes(finer, labels, ~finer.table.matrix)


def _cut_between_levels(scale: ScaledColumn) -> ScaledColumn:
    """Replace the attributes of `scale` with both sides of each cut between two of its rows."""
    names, rows = scale.table.objects, np.arange(scale.table.shape[0])
    used = np.flatnonzero(scale.counts).tolist()
    crosses = {("≥ " * (row != used[-1])) + names[row]: rows >= row for row in used[1:]}
    crosses |= {("≤ " * (row != used[0])) + names[row]: rows <= row for row in used[:-1]}
    if not crosses:
        return scale
    empty = replace(scale, attributes=(), table=Context(np.zeros((len(rows), 0), bool), names, []))
    return _append_attributes(empty, list(crosses), np.column_stack(list(crosses.values())))


def _append_attributes(scale: ScaledColumn, labels: Sequence[str], crosses: Flags) -> ScaledColumn:
    table = scale.table
    names = [Nominal().format_attribute(scale.title, label) for label in labels]
    return replace(
        scale,
        attributes=(*scale.attributes, *names),
        table=Context(
            np.hstack([table.matrix, crosses]), table.objects, [*table.attributes, *labels]
        ),
    )
