"""Scales that discretize ordered values at thresholds."""

import math
import re
from collections.abc import Sequence
from itertools import compress, pairwise
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from fcasite._core.arrays import Flags, Floats, Indices
from fcasite.errors import InputError, Problem
from fcasite.fca.scales.axis import Axis, AxisScale, build_order_axis
from fcasite.fca.scales.base import ScaleTable, Values, check_attribute_count, require_distinct
from fcasite.fca.scales.categorical import build_chains_table
from fcasite.fca.scales.cells import Cells, match_values
from fcasite.parsing.dates import SECONDS_PER_DAY
from fcasite.parsing.intervals import Span, get_next_float, get_previous_float, is_numeric_text

_MAX_LINEAR_SEARCH_CUTS = 16


class Cut(NamedTuple):
    """A boundary immediately before `value` or, if `after` is set, immediately after it."""

    value: float
    after: bool
    text: str
    label: str = ""
    """The complete attribute label, if `text` already is a comparison such as "> 60"."""

    @property
    def start(self) -> float:
        """The smallest float above the cut."""
        return get_next_float(self.value) if self.after else self.value


class Interval(NamedTuple):
    """The values between two cuts. None means unbounded."""

    first: Cut | None
    last: Cut | None

    @property
    def span(self) -> Span:
        low = self.first.start if self.first else -math.inf
        return Span(low, get_previous_float(self.last.start) if self.last else math.inf)

    def __str__(self) -> str:
        first, last = self
        if first and last:
            if first.value == last.value:
                return first.text
            return f"{'> ' * first.after}{first.text} to {'< ' * (not last.after)}{last.text}"
        if (cut := first or last) and cut.label:
            return cut.label
        if first:
            return f"{'>' if first.after else '≥'} {first.text}"
        return f"{'≤' if last.after else '<'} {last.text}" if last else "any"


class _CutScale(AxisScale):
    unit: str | None = None
    """Follows each number in the attributes' names, such as "kg"."""

    def _create_cuts(self, axis: Axis, texts: Sequence[str], *, after: bool) -> list[Cut]:
        """A cut for each threshold in `texts`, ascending."""
        cuts = {(cut := self._create_cut(axis, text, after=after)).value: cut for text in texts}
        # YAML parses `[1,000, 2,500]` as four numbers.
        if len(cuts) < len(texts) or any(re.fullmatch("0[05]0", text) for text in texts[1:]):
            cause = f"The thresholds {' and '.join(texts)} contain a duplicate or a split number."
            raise InputError(Problem(cause, "List each number once, with no comma inside it."))
        unit = f" {self.unit}" if self.unit else ""
        return [cut._replace(text=cut.text + unit) for cut in sorted(cuts.values())]

    def _create_cut(self, axis: Axis, text: str, *, after: bool) -> Cut:
        return Cut(axis.parse_threshold(text), after, text)

    def _create_upward_intervals(self, axis: Axis, texts: Sequence[str]) -> list[Interval]:
        return [Interval(cut, None) for cut in self._create_cuts(axis, texts, after=False)]

    def _create_downward_intervals(self, axis: Axis, texts: Sequence[str]) -> list[Interval]:
        return [Interval(None, cut) for cut in self._create_cuts(axis, texts, after=True)]


class _ThresholdScale(_CutScale):
    thresholds: Values = ()
    """The numbers, dates, bands or listed values at which to cut. Without it, every value."""
    order: Values = ()
    """The values in ascending order, if they are neither numbers nor dates."""

    def build_axis(self, cells: Cells) -> Axis:
        order = self.order or self._get_source_order(cells)
        return build_order_axis(cells, order) if order else super().build_axis(cells)

    def _get_source_order(self, cells: Cells) -> Sequence[str]:
        """The column's ordered categories, unless a threshold is a number not among them."""
        order = [category for category in cells.order if category not in ("", *self.missing)]
        unmatched_thresholds = compress(self.thresholds, match_values(self.thresholds, order) < 0)
        return () if self.separator or any(map(is_numeric_text, unmatched_thresholds)) else order

    def _create_cut(self, axis: Axis, text: str, *, after: bool) -> Cut:
        """The cut for `text`. If that names a band, the attribute includes the whole band."""
        band = axis.find_band(text)
        if band is None:
            return super()._create_cut(axis, text, after=after)
        edge, other_edge = band[::-1] if after else band
        if math.isinf(edge):
            cause = f'The threshold "{text}" holds for every value, as that side is unbounded.'
            raise InputError(Problem(cause, "Remove it from thresholds:."))
        return Cut(edge, after, text, text if math.isinf(other_edge) else "")

    def _build_table(
        self, cells: Cells, *, with_upper_bounds: bool, with_lower_bounds: bool
    ) -> ScaleTable:
        axis = self.build_axis(cells)
        points = axis.list_points() if axis.steps or not self.thresholds else None
        count = len(self.thresholds) or (0 if points is None else len(points))
        check_attribute_count(count * (with_upper_bounds + with_lower_bounds), cells)
        rows = (
            None if points is None else {axis.format_value(p): Span(p, p) for p in points.tolist()}
        )
        texts = self.thresholds or list(rows or ())
        if any(map(axis.find_band, self.thresholds)):
            rows = dict(axis.bands) or None
        intervals = self._create_downward_intervals(axis, texts) if with_upper_bounds else []
        intervals += self._create_upward_intervals(axis, texts) if with_lower_bounds else []
        return _build_interval_table(cells, axis, intervals, rows)


class Ordinal(_ThresholdScale):
    """One attribute for each threshold that a value reaches: "≥ 200"."""

    type: str = "ordinal"
    direction: Literal["at least", "at most"] = "at least"
    """Whether the attributes say ≥ or ≤."""

    def table(self, cells: Cells) -> ScaleTable:
        is_upward = self.direction == "at least"
        return self._build_table(
            cells, with_upper_bounds=not is_upward, with_lower_bounds=is_upward
        )


class Interordinal(_ThresholdScale):
    """Both "≤" and "≥" for each threshold, so that every interval is a concept."""

    type: str = "interordinal"

    def table(self, cells: Cells) -> ScaleTable:
        return self._build_table(cells, with_upper_bounds=True, with_lower_bounds=True)


class Biordinal(_CutScale):
    """Two poles, each with its degrees: what is very small is small too, and never large."""

    type: str = "biordinal"
    low: Values
    """The lower values, ascending: `[very small, small]`. Numbers and dates mean "≤"."""
    high: Values
    """The higher values, ascending: `[large, very large]`. Numbers and dates mean "≥"."""
    middle: Values = ()
    """Listed values between the poles, which get no attribute."""

    @model_validator(mode="after")
    def _validate_disjoint_poles(self) -> Self:
        require_distinct(self.low + self.middle + self.high)
        return self

    def table(self, cells: Cells) -> ScaleTable:
        poles = self.low + self.high
        if self.middle or not all(map(is_numeric_text, poles)):
            values = self.low + self.middle + self.high
            table = build_chains_table([self.low[::-1], self.high], values, cells)
            return table.without(match_values(self.middle, values))
        check_attribute_count(len(poles), cells)
        axis = self.build_axis(cells)
        low, high = (
            self._create_downward_intervals(axis, self.low),
            self._create_upward_intervals(axis, self.high),
        )
        if low and high and low[-1].span.high >= high[0].span.low:
            cause = f'The poles overlap: a value can be both "{low[-1]}" and "{high[0]}".'
            raise InputError(Problem(cause, "Keep all of low: below all of high:."))
        return _build_interval_table(cells, axis, low + high)


class Bins(_CutScale):
    """Discretizes values into bins. Each includes its lower edge; the outer two are unbounded."""

    type: str = "bins"
    edges: Values = ()
    """Where one bin ends and the next begins: two edges give three bins."""
    count: int | None = Field(default=None, ge=2, le=1000)
    """The number of bins, if their edges are to come from the data."""
    method: Literal["width", "quantile"] = "width"
    """Whether those bins have equal widths, or about equal numbers of rows."""
    names: Values = ()
    """A name for each bin, ascending, instead of its interval."""

    @model_validator(mode="after")
    def _validate_edges_or_count(self) -> Self:
        if bool(self.edges) == bool(self.count):
            raise ValueError("Bins need either edges: or count:. Give one of them.")
        return self

    def table(self, cells: Cells) -> ScaleTable:
        check_attribute_count(len(self.edges), cells)
        axis = self.build_axis(cells)
        edges = self.edges or [axis.format_value(edge) for edge in self._compute_edges(axis, cells)]
        intervals = _create_adjacent_intervals(self._create_cuts(axis, edges, after=False))
        if self.names and len(self.names) != len(intervals):
            cause = (
                f"There are {len(self.names)} names for the bins {', '.join(map(str, intervals))}."
            )
            raise InputError(Problem(cause, f"Give {len(intervals)} names."))
        return _build_interval_table(cells, axis, intervals, names=self.names)

    def _compute_edges(self, axis: Axis, cells: Cells) -> list[float]:
        points = axis.list_endpoints()
        if not len(points) or (minimum := points.min()) == (maximum := points.max()):
            return []
        fractions = np.linspace(0, 1, (self.count or 0) + 1)[1:-1]
        if self.method == "quantile":
            edges = axis.compute_quantiles(fractions, cells.count_objects())
        else:
            edges = minimum + fractions * (maximum - minimum)
            # Rounding to about four digits of the bin width, or to whole days, shortens the labels.
            digits = 3 - math.floor(math.log10(edges[0] - minimum))
            has_whole_days = axis.kind == "date" and not (points % SECONDS_PER_DAY).any()
            edges = (
                np.ceil(edges / SECONDS_PER_DAY) * SECONDS_PER_DAY
                if has_whole_days
                else edges.round(max(digits, 0))
            )
        return [edge for edge in np.unique(edges).tolist() if edge > minimum]


def _create_adjacent_intervals(cuts: Sequence[Cut]) -> list[Interval]:
    return [Interval(*ends) for ends in pairwise([None, *cuts, None])]


def _count_cuts_reached(cuts: Floats, values: Floats) -> Indices:
    """For each value, the number of ascending `cuts` at or below it.

    For a few cuts, comparing with each is faster than a binary search.
    """
    if len(cuts) > _MAX_LINEAR_SEARCH_CUTS:
        return np.searchsorted(cuts, values, "right").astype(np.int32)
    return np.asarray((values >= cuts[:, None]).sum(0, np.uint8), np.int32)


def _build_interval_table(
    cells: Cells,
    axis: Axis,
    intervals: Sequence[Interval],
    rows: dict[str, Span] | None = None,
    names: Sequence[str] = (),
) -> ScaleTable:
    """The scale with one attribute per interval. By default, adjacent cuts delimit its `rows`.

    A cell has an attribute if its whole span lies in that attribute's interval.
    """
    lows, highs = np.array([interval.span for interval in intervals]).reshape(-1, 2).T

    def compute_crosses(low: Floats, high: Floats) -> Flags:
        is_inside: Flags = (low[:, None] >= lows) & (high[:, None] <= highs)
        return is_inside

    if rows is None:
        cuts = sorted({cut for interval in intervals for cut in interval if cut})
        rows = {str(part): part.span for part in _create_adjacent_intervals(cuts)}
    row_lows, row_highs = np.array(list(rows.values())).reshape(-1, 2).T
    row_of = _count_cuts_reached(row_lows, axis.low) - 1
    labels = names or [str(interval) for interval in intervals]
    table = ScaleTable(list(rows), labels, compute_crosses(row_lows, row_highs), row_of)
    spanning_indices = np.flatnonzero((row_of < 0) | (axis.high > row_highs.take(row_of))).astype(
        np.int32
    )
    return table.placing(
        cells,
        spanning_indices,
        compute_crosses(axis.low[spanning_indices], axis.high[spanning_indices]),
    )
