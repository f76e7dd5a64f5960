"""Inference of a column's type, and of whether it should get a proposed scale."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from fcasite._core.arrays import Counts
from fcasite.errors import InputError, Problem
from fcasite.fca.scales.answer_scales import find_answer_order
from fcasite.fca.scales.axis import Axis, AxisScale
from fcasite.fca.scales.cells import MAX_REPORTED_VALUES, AmbiguityError, Cells, split_column
from fcasite.fca.scales.checkboxes import is_option_of, is_single_value
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import Table
from fcasite.parsing.intervals import is_numeric_text
from fcasite.parsing.lists import find_separator
from fcasite.parsing.markers import MISSING_MARKERS, NUMERIC_MISSING_MARKERS

MAX_CATEGORY_COUNT = 12
_MAX_CODE_COUNT = 3
"""A column with up to this many distinct numbers is treated as categorical codes."""

ExclusionReason = Literal[
    "identifier",
    "personal",
    "form metadata",
    "free text",
    "constant",
    "empty",
    "duplicate",
    "unreadable",
    "ambiguous",
    "too many values",
    "too many columns",
]
"""Why a column gets no scale."""

_SAMPLE_SIZE = 200
_IDENTIFYING_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|guid|key|nr|no\.?|number|index|zip|postcode|phone|ssn|iban))$"
    r"|[a-z]I[dD]$"
)
_CONTACT = re.compile(r"[^\s@]+@[^\s@]+\.\w+|https?://\S+")
_WRITE_IN_HEADER = re.compile(r" - .*(please specify|bitte angeben|- text$)", re.IGNORECASE)


@dataclass(frozen=True)
class ColumnProfile:
    """The properties of one column that determine its proposed scale."""

    cells: Cells
    """The distinct values or, if the cells are lists, the distinct items."""
    weights: Counts
    """The number of rows with each value."""
    missing: tuple[str, ...]
    """The missing markers that occur in the column."""
    row_count: int
    axis: Axis | None = None
    """The parsed values, if they are numbers or dates."""
    problems: tuple[Problem, ...] = ()
    """The errors that prevent parsing the column as numbers or dates, if they are few."""
    is_ambiguous: bool = False
    """Whether the column has two interpretations. `problems` then names the option to set."""
    separator: str | None = None
    """The text between the items, if the cells are lists."""
    order: tuple[str, ...] = ()
    """The values, ascending, if they are words with a known order."""

    @classmethod
    def from_table(cls, table: Table, name: str, notation: AxisScale) -> "ColumnProfile":
        column = table[name]
        markers = {marker for marker in notation.missing if marker in column.values}
        missing = tuple(sorted(marker for marker in markers if not is_option_of(name, marker)))

        def create_profile(missing: tuple[str, ...], separator: str | None = None) -> ColumnProfile:
            cells = split_column(column, table.lines, missing, separator).cells
            return cls(cells, cells.count_objects(), missing, len(table), separator=separator)

        profile = create_profile(missing)
        texts = profile.cells.texts
        if column.order and len(texts) > 2:
            return replace(
                profile, order=tuple(text for text in column.order if text not in missing)
            )
        if answers := find_answer_order(texts):
            order, non_answers = answers
            return replace(create_profile((*missing, *non_answers)), order=tuple(order))
        try:
            with profile.cells.locate_ambiguity():
                filled_count = int(profile.weights.sum())
                separator = column.separator or find_separator(
                    texts, filled_count, notation.decimal
                )
            if separator:
                return create_profile(missing, separator)
            return profile._add_axis(notation)
        except AmbiguityError as error:
            return replace(profile, problems=error.problems, is_ambiguous=True)

    def _add_axis(self, notation: AxisScale) -> Self:
        """A copy with the parsed `axis`, or with the `problems` that prevent parsing."""
        sample = self.cells.texts[:_SAMPLE_SIZE]
        # A leading zero indicates a code, such as 007.
        if len(sample) <= _MAX_CODE_COUNT or any(re.fullmatch(r"0\d+", text) for text in sample):
            return self
        try:
            return replace(self, axis=notation.build_axis(self.cells))
        except AmbiguityError:
            raise
        except InputError as error:
            has_few_problems = len(error.problems) < min(
                MAX_REPORTED_VALUES, len(self.cells.texts) / 3
            )
            return replace(self, problems=error.problems if has_few_problems else ())

    def find_exclusion_reason(self) -> ExclusionReason | None:
        value_count, filled_count = len(self.cells.texts), int(self.weights.sum())
        sample = self.cells.texts[:_SAMPLE_SIZE]
        if value_count == 0:
            return "empty"
        if any(_CONTACT.fullmatch(text[:300]) for text in sample):
            return "identifier"
        if is_single_value(sample) and (value_count == 1 or filled_count < self.row_count):
            return "constant" if filled_count == self.row_count > 1 else None
        if self.order:
            return None
        if _WRITE_IN_HEADER.search(self.cells.column):
            return "free text"
        if self.is_ambiguous:
            return "identifier" if _IDENTIFYING_NAME.search(self.cells.column) else "ambiguous"
        # Lists of measurements, unlike lists of codes, have no categorical items.
        if (
            self.separator
            and value_count > MAX_CATEGORY_COUNT
            and all(map(is_numeric_text, sample))
        ):
            return "too many values"
        if self.axis is not None:
            return (
                "identifier"
                if value_count > filled_count / 2 and self._is_numeric_identifier(self.axis)
                else None
            )
        # Mostly unique values form no groups, and are likely to identify individuals.
        is_mostly_unique = value_count > filled_count * (
            0.5 if value_count > MAX_CATEGORY_COUNT else 0.8
        )
        if self.problems and (is_mostly_unique or value_count > MAX_CATEGORY_COUNT):
            return "unreadable"
        if not is_mostly_unique or (
            value_count <= _MAX_CODE_COUNT and all(map(_is_short_number, sample))
        ):
            return None
        return "free text" if np.mean([len(text.split()) for text in sample]) > 4 else "identifier"

    def _is_numeric_identifier(self, axis: Axis) -> bool:
        if axis.kind != "number" or not np.isfinite(axis.low).all() or (axis.low % 1).any():
            return False
        is_unique = len(axis.low) == self.row_count
        is_row_number = (
            is_unique and self.row_count > MAX_CATEGORY_COUNT and (np.diff(axis.low) == 1).all()
        )
        # Amounts vary in length, whereas telephone and account numbers have a fixed length.
        lengths = set(map(len, self.cells.texts[:_SAMPLE_SIZE]))
        is_serial_number = is_unique and len(lengths) == 1 and min(lengths) > 7
        return bool(
            is_row_number or is_serial_number or _IDENTIFYING_NAME.search(self.cells.column)
        )


def find_missing_markers(columns: Iterable[Column]) -> list[str]:
    """The cells that proposed scales treat as missing in a table of these `columns`."""
    markers, candidates = set(MISSING_MARKERS), {"", *MISSING_MARKERS, *NUMERIC_MISSING_MARKERS}
    for column in columns:
        values = set(column.values[:_SAMPLE_SIZE]) - candidates
        if values and all(map(is_numeric_text, values)):
            markers |= {marker for marker in NUMERIC_MISSING_MARKERS if marker in column.values}
    return sorted(markers)


def _is_short_number(text: str) -> bool:
    return len(text) < 7 and is_numeric_text(text)
