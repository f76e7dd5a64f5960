"""Scales whose rows are listed explicitly."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from fcasite._core.arrays import Floats, Indices
from fcasite.errors import InputError, Problem, suggest_name
from fcasite.fca.scales.axis import Axis, AxisScale
from fcasite.fca.scales.base import ScaleTable, Values, check_attribute_count
from fcasite.fca.scales.cells import Cells, match_values
from fcasite.parsing.intervals import is_numeric_text, parse_span


class Custom(AxisScale):
    """A user-defined scale: each value or range with the attributes that it gets."""

    type: str = "custom"
    rows: dict[str, Values] = Field(default_factory=dict)
    """By value or range ("< 100", "100..1000", "100..<1000"), the attributes that it gets."""
    attributes: Values = ()
    """All attributes, in the order in which to show them. Without it, those of the rows."""
    source: str | None = None
    """A context file to take the rows from: its objects are the values or ranges."""

    @model_validator(mode="after")
    def _validate_rows(self) -> Self:
        if bool(self.rows) == bool(self.source):
            raise ValueError("A custom scale needs either rows: or source:. Give one of them.")
        for name in chain.from_iterable(self.rows.values()):
            if self.attributes and name not in self.attributes:
                fix = suggest_name(name, self.attributes) or "Add it there."
                raise ValueError(f'"{name}" is not listed under attributes:. {fix}')
        return self

    def table(self, cells: Cells) -> ScaleTable:
        rows = list(self.rows)
        labels = self.attributes or tuple(dict.fromkeys(chain.from_iterable(self.rows.values())))
        check_attribute_count(len(labels), cells)
        crosses = np.zeros((len(rows), len(labels)), np.bool_)
        for row, row_attributes in zip(crosses, self.rows.values(), strict=True):
            row[match_values(row_attributes, labels)] = True
        first, last = self._find_end_rows(cells, rows)
        cells.require_matched(np.minimum(first, last), rows)
        table = ScaleTable(rows, labels, crosses, first)
        spanning_indices = np.flatnonzero(first != last).astype(np.int32)
        if not len(spanning_indices):
            return table
        axis = self.build_axis(cells.take(spanning_indices))
        ranges, lows, highs = _parse_range_rows(rows, axis)
        overlaps = (axis.low[:, None] <= highs) & (axis.high[:, None] >= lows)
        return table.placing(cells, spanning_indices, ~(overlaps @ ~crosses[ranges]))

    def _find_end_rows(self, cells: Cells, rows: Sequence[str]) -> tuple[Indices, Indices]:
        """The indices of the rows that contain each value's lower and upper endpoint, or -1.

        A row whose name equals the value takes precedence over a range.
        """
        first = match_values(cells.texts, rows)
        last = first.copy()
        unmatched_indices = np.flatnonzero(first < 0).astype(np.int32)
        # If no row is numeric, an unmatched cell is an unknown word, not an invalid number.
        if len(unmatched_indices) and any(map(is_numeric_text, rows)):
            axis = self.build_axis(cells.take(unmatched_indices))
            ranges, lows, highs = _parse_range_rows(rows, axis)
            for end_rows, ends in ((first, axis.low), (last, axis.high)):
                index = np.searchsorted(lows, ends, "right") - 1
                end_rows[unmatched_indices] = np.where(
                    (index >= 0) & (ends <= highs[index]), ranges[index], -1
                )
        return first, last


def _parse_range_rows(rows: Sequence[str], axis: Axis) -> tuple[Indices, Floats, Floats]:
    """The indices and endpoints of the `rows` that are numbers, dates or ranges, ascending."""
    spans = sorted(
        (span, index) for index, row in enumerate(rows) if (span := parse_span(row, axis.parse))
    )
    if not spans:
        cause = f"The cells are {axis.kind}s, but no row of the scale is a {axis.kind} or a range."
        raise InputError(Problem(cause, 'Write rows such as "< 100" and "100..1000".'))
    for (lower, lower_index), (upper, upper_index) in pairwise(spans):
        if lower.high >= upper.low:
            cause = f'The rows "{rows[lower_index]}" and "{rows[upper_index]}" overlap.'
            raise InputError(Problem(cause, 'A range includes both ends; "1..<5" excludes 5.'))
    lows, highs = np.array([span for span, _ in spans]).T
    return np.array([index for _, index in spans], np.int32), lows, highs
