"""The properties of a sheet that calamine does not report. Indices count from 0."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from fcasite.fca.tables.number_format import NumberFormat

MIN_COLUMN_WIDTH = 0.5
"""In characters. A narrower column displays nothing, and counts as hidden."""
MIN_ROW_HEIGHT = 1
"""In points, likewise."""


class CellRange(NamedTuple):
    """A rectangle of cells."""

    rows: range
    columns: range

    @classmethod
    def from_bounds(cls, top: int, bottom: int, left: int, right: int) -> Self:
        """The range between the inclusive row and column indices."""
        return cls(range(top, bottom + 1), range(left, right + 1))


@dataclass
class SheetLayout:
    """How a sheet is displayed."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged_ranges: list[CellRange] = field(default_factory=list)
    number_formats: dict[int, dict[int, NumberFormat]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """By column index, then by row index. Cells in the general format are omitted."""
    uncomputed_cells: list[tuple[int, int]] = field(default_factory=list)
    """The row and the column of each formula whose result is not stored."""

    def add_column_record(self, first: int, last: int, width: int, flags: int) -> None:
        """Apply a ColInfo record of xls or xlsb, whose `width` is in 256ths of a character."""
        if flags & 1 or width < 256 * MIN_COLUMN_WIDTH:
            self.hidden_columns.append(range(first, last + 1))


def parse_column_letters(letters: bytes) -> int:
    """The index of a column: 0 for `A`, 26 for `AA`."""
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def format_column_letters(index: int) -> str:
    """The inverse of `parse_column_letters`."""
    quotient, remainder = divmod(index, 26)
    return (format_column_letters(quotient - 1) if quotient else "") + chr(65 + remainder)
