"""Evaluates the row filters `rows:`, `without_rows:` and `where:`."""

from collections.abc import Sequence

import numpy as np

from fcasite._core.arrays import Flags, Indices
from fcasite.config.declarations import ContextConfig
from fcasite.diagnostics import DataLocation, Diagnostics
from fcasite.errors import InputError, Problem, suggest_name
from fcasite.fca.names import Names
from fcasite.fca.scales.axis import AxisScale
from fcasite.fca.scales.cells import Cells, match_values, split_column
from fcasite.parsing.intervals import is_numeric_text, parse_span
from fcasite.project.model import RawColumns

_MAX_SUGGESTION_CANDIDATES = 10_000
"""The maximum number of values to search for a spelling suggestion."""


def select_rows(
    config: ContextConfig,
    objects: Names,
    raw: RawColumns | None,
    diagnostics: Diagnostics,
    location: DataLocation = "",
) -> Indices:
    """Return the indices of the rows that pass all filters."""
    options = config.options
    is_selected = np.full(objects.count, options.rows is None)
    for key, names in (("rows", options.rows or ()), ("without_rows", options.without_rows)):
        with diagnostics.capture_errors(config.get_key_path(key)):
            is_selected[objects.indices(names)] = key == "rows"
    for name, conditions in options.where.items():
        with diagnostics.capture_errors(config.get_key_path("where", name), location):
            if raw is None:
                cause = "where: compares cells, and this context has only crosses."
                raise InputError(Problem(cause, "Use having: with a list of attributes."))
            is_selected &= _match_rows(raw, name, conditions or [""])
    if not is_selected.any():
        fix = "Loosen where:, rows: or without_rows:."
        diagnostics.add_warning("No row is left.", fix, path=config.get_key_path("where"))
    return np.flatnonzero(is_selected).astype(np.int32)


def _match_rows(raw: RawColumns, name: str, conditions: Sequence[str]) -> Flags:
    """Return a mask of the rows that match a value or range in `conditions`. "" matches missing."""
    column = raw.source.find(name)
    if column.number_format:
        conditions = list(map(column.number_format.parse_condition, conditions))
    scale = raw.measuring_scales[column.name]
    parts = split_column(column, raw.source.lines, scale.missing, scale.separator)
    # The extra last element is for missing cells, whose index is -1.
    is_match = np.zeros(len(parts.cells.texts) + 1, np.bool_)
    for text, index in zip(conditions, match_values(conditions, parts.cells.texts), strict=True):
        if index >= 0 or text in ("", *scale.missing):
            is_match[index] = True
        else:
            is_match[:-1] |= _match_range(text, parts.cells, scale)
    return np.logical_or.reduceat(is_match[parts.parts], parts.starts)[column.codes]


def _match_range(text: str, cells: Cells, scale: AxisScale) -> Flags:
    if is_numeric_text(text):
        axis = scale.build_axis(cells)
        if span := parse_span(text, axis.parse):
            return (axis.low >= span.low) & (axis.high <= span.high)
    cause = f'No row has "{text}" in the column "{cells.column}".'
    raise InputError(Problem(cause, suggest_name(text, cells.texts[:_MAX_SUGGESTION_CANDIDATES])))
