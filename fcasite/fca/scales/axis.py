"""A column's values as floats: numbers, dates, or indices into an explicit order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, Self

import numpy as np
from pydantic import Field, PrivateAttr

from fcasite._core.arrays import Counts, Floats, Indices
from fcasite.errors import InputError, Problem, suggest_name
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.cells import MAX_REPORTED_VALUES, AmbiguityError, Cells, match_values
from fcasite.parsing.bands import find_bands
from fcasite.parsing.dates import (
    DateFormat,
    create_timestamp_parser,
    detect_date_format,
    format_date,
    parse_date,
    require_known_century,
)
from fcasite.parsing.digit_patterns import DigitPatterns
from fcasite.parsing.errors import AmbiguousTextError
from fcasite.parsing.intervals import Span, ValueParser, parse_span
from fcasite.parsing.numbers import format_number, normalize_numbers, parse_number
from fcasite.parsing.timestamps import parse_timestamps

_BATCH_SIZE = 1024


@dataclass(frozen=True)
class Axis:
    """The endpoints of each distinct value of a column. They differ if the value is a range."""

    kind: Literal["number", "date", "listed value"]
    low: Floats
    high: Floats
    """The same array as `low`, if no value is a range."""
    parse: ValueParser
    """Parses a value of the project file, such as a threshold."""
    format_value: Callable[[float], str]
    steps: Sequence[str] = ()
    """The explicit order, if there is one. The value `steps[i]` has the coordinate i."""
    bands: Mapping[str, Span] = field(default_factory=dict)
    """The spans of the values, ascending, if they are bands such as 18-29."""

    def find_band(self, text: str) -> Span | None:
        """The span of the threshold `text`, or None if it is not a numeric range."""
        if text in self.bands or self.kind != "number":
            return self.bands.get(text)
        # The band need not occur in the cells: a filter may have removed its rows.
        try:
            span = parse_span(normalize_numbers([text], None)[0], parse_number)
        except AmbiguousTextError:
            return None
        return span if span and span.low < span.high else None

    def format_threshold(self, value: float) -> str:
        """The name of the band that starts at `value`, or else `value` as text."""
        names = (name for name, span in self.bands.items() if span.low == value)
        return next(names, None) or self.format_value(value)

    def parse_threshold(self, text: str) -> float:
        """The coordinate of `text`. Raises `InputError` if it is not of the column's kind."""
        try:
            return self.parse(text)
        except ValueError:
            example = "2024-12-31" if self.kind == "date" else "1500 or 0.5"
            fix = suggest_name(text, self.steps) if self.steps else f"Write it as {example}."
            cause = f'The threshold "{text}" is not a {self.kind}, unlike the values of its column.'
            raise InputError(Problem(cause, fix)) from None

    def list_points(self) -> Floats:
        """The coordinates of all steps or, without steps, all distinct endpoints, ascending."""
        if self.steps:
            return np.arange(len(self.steps), dtype=np.float64)
        return np.unique(self.list_endpoints())

    def list_endpoints(self) -> Floats:
        """All finite endpoints, unsorted and with duplicates."""
        if self.low is self.high:
            return self.low
        is_bounded = np.isfinite(self.low) & np.isfinite(self.high)
        finite_ends = [self.high[np.isinf(self.low)], self.low[np.isinf(self.high)]]
        rounded_ends = _round_open_ends(np.concatenate(finite_ends))
        return np.concatenate([self.low[is_bounded], self.high[is_bounded], rounded_ends])

    def compute_quantiles(self, fractions: Floats, weights: Counts) -> Floats:
        """For each of `fractions`, the value with the nearest fraction of the objects below it.

        `weights` has the object count of each value. The result is never the minimum, unless that
        is the only value.
        """
        values = np.where(np.isinf(self.low), self.high, self.low)
        is_unbounded = np.isinf(self.low) | np.isinf(self.high)
        values[is_unbounded] = _round_open_ends(values[is_unbounded])
        object_values: Floats = np.repeat(values, weights)
        object_values.sort()
        count = len(object_values)
        second_value_index = np.searchsorted(object_values, object_values[0], "right")
        candidates = object_values[np.clip((fractions * count).astype(np.int64), 0, count - 1)]
        first, after = (
            np.searchsorted(object_values, candidates, side) for side in ("left", "right")
        )
        nearest = np.where((first / count + after / count) / 2 < fractions, after, first)
        return object_values.take(np.clip(nearest, second_value_index, count - 1))


def _round_open_ends(ends: Floats) -> list[float]:
    """Restore the endpoints of the source text: "< 100" is stored as the float before 100."""
    return [float(f"{end:.15g}") for end in ends.tolist()]


class AxisScale(Scale):
    """A scale that parses its cells as numbers or dates."""

    decimal: Literal[".", ","] | None = None
    """The decimal mark of the cells, where 1,500 could be read in two ways."""
    date_format: DateFormat | None = None
    """How the cells write dates, such as "%d/%m/%Y", where day and month could be confused."""
    earliest_year: int | None = Field(default=None, ge=100, le=9900)
    """The first of the 100 years that a two-digit year can mean: with 1930, 65 is 1965."""
    _delimiter: str | None = PrivateAttr(default=None)

    def copy_with_delimiter(self, delimiter: str | None) -> Self:
        """A copy that knows the source file's `delimiter`, which helps to interpret 1.200."""
        scale = self.model_copy()
        scale._delimiter = delimiter
        return scale

    def build_axis(self, cells: Cells) -> Axis:
        return parse_axis(
            cells, self.decimal, self.date_format, self.earliest_year, self._delimiter
        )


def parse_axis(
    cells: Cells,
    decimal: str | None = None,
    date_format: str | None = None,
    earliest_year: int | None = None,
    delimiter: str | None = None,
) -> Axis:
    """Parse `cells` as dates if the first is a date, and otherwise as numbers.

    Raises:
        AmbiguityError: If all cells are valid, but have more than one interpretation.
        InputError: If a cell is invalid.
    """
    if not cells.texts:
        return Axis("number", np.zeros(0), np.zeros(0), _parse_number_or_date, format_number)
    with cells.locate_ambiguity():
        if cell_format := detect_date_format(cells.texts, date_format):
            low, high = _parse_dates(cells, cell_format, earliest_year)
            if "%y" in cell_format and earliest_year is None:
                require_known_century(cells.texts, low)
            parse = partial(parse_date, date_format=cell_format, earliest_year=earliest_year)
            return Axis("date", low, high, parse, format_date)
    try:
        low, high = _parse_numbers(cells, decimal, delimiter)
    except AmbiguityError:
        # Cells that are invalid with both decimal marks are reported instead of the ambiguity.
        try:
            _parse_numbers(cells, ".", delimiter)
        except InputError:
            _parse_numbers(cells, ",", delimiter)
        raise
    bands = find_bands(cells.texts, low, high)
    return Axis("number", low, high, _parse_option_number, format_number, bands=bands)


def build_order_axis(cells: Cells, order: Sequence[str]) -> Axis:
    """The axis on which each value's coordinate is its index in `order`."""

    def parse_step(text: str) -> float:
        (index,) = match_values([text], order)
        if index < 0:
            raise ValueError(text)
        return float(index)

    steps = cells.find_indices(order).astype(np.float64)
    return Axis("listed value", steps, steps, parse_step, lambda step: order[int(step)], order)


def _parse_dates(
    cells: Cells, date_format: str, earliest_year: int | None
) -> tuple[Floats, Floats]:
    parse_cell = partial(parse_date, date_format=date_format, earliest_year=earliest_year)

    def parse_individually(subset: Cells) -> tuple[Floats, Floats]:
        return _parse_spans(subset, subset.texts, parse_cell, "date")

    if not (parse := create_timestamp_parser(date_format, earliest_year)):
        return parse_individually(cells)
    seconds = parse_timestamps(cells.texts, parse)
    return _parse_remaining(cells, seconds, seconds, parse_individually)


def _parse_numbers(
    cells: Cells, decimal: str | None, delimiter: str | None
) -> tuple[Floats, Floats]:
    def normalize_cells(subset: Cells) -> Sequence[str]:
        with subset.locate_ambiguity():
            return normalize_numbers(subset.texts, decimal, delimiter)

    def parse_individually(subset: Cells) -> tuple[Floats, Floats]:
        return _parse_spans(subset, normalize_cells(subset), parse_number, "number")

    if not (patterns := DigitPatterns.from_texts(cells.texts)):
        return parse_individually(cells)
    low, high = patterns.parse_spans(normalize_cells(cells.take(patterns.example_indices)))
    # Any example may determine the decimal mark, so all are parsed with the remaining cells.
    return _parse_remaining(cells, low, high, parse_individually, patterns.example_indices)


def _parse_remaining(
    cells: Cells,
    low: Floats,
    high: Floats,
    parse_individually: Callable[[Cells], tuple[Floats, Floats]],
    example_indices: Indices | None = None,
) -> tuple[Floats, Floats]:
    """Fill in the endpoints that a fast path left as NaN or in the wrong order."""
    unparsed = ~(low <= high)
    if not unparsed.any():
        return low, high
    if example_indices is not None:
        unparsed[example_indices] = True
    high = high.copy()
    low[unparsed], high[unparsed] = parse_individually(
        cells.take(np.flatnonzero(unparsed).astype(np.int32))
    )
    return low, high


def _parse_spans(
    cells: Cells, texts: Sequence[str], parse: ValueParser, kind: str
) -> tuple[Floats, Floats]:
    """The endpoints of each text. A batch without ranges, the common case, is parsed faster."""
    low, high = np.empty((2, len(texts)))
    unparsed: list[int] = []
    for start in range(0, len(texts), _BATCH_SIZE):
        batch = slice(start, start + _BATCH_SIZE)
        try:
            low[batch] = high[batch] = list(map(parse, texts[batch]))
        except ValueError:
            spans = [parse_span(text, parse) for text in texts[batch]]
            unparsed += [start + index for index, span in enumerate(spans) if span is None]
            if len(unparsed) >= MAX_REPORTED_VALUES:
                break
            low[batch], high[batch] = zip(*(span or Span() for span in spans), strict=True)
    if unparsed:
        fix = "Correct the cell, or list it under missing:. For words, set order: or use nominal."
        raise cells.create_error(unparsed, f"is not a {kind}", lambda _: fix)
    return low, high


def _parse_option_number(text: str) -> float:
    """Parse a number of the project file, which may be localized like the cells."""
    return parse_number(normalize_numbers([text], None)[0])


def _parse_number_or_date(text: str) -> float:
    """Parse a threshold of an empty column, whose kind is unknown."""
    try:
        return parse_number(text)
    except ValueError:
        return parse_date(text)
