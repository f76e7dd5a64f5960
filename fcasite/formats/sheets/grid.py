"""Rows of cells in file order, before header detection."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from typing import Self
from unicodedata import normalize

import numpy as np

from fcasite._core import cells
from fcasite._core.arrays import Counts, Flags, Indices
from fcasite._core.packed_texts import PackedTexts, pack_texts
from fcasite.errors import make_input_error
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.number_format import NumberFormat
from fcasite.formats.escaping import unescape_formula
from fcasite.formats.limits import FILE_BYTES

_normalize_nfc = partial(normalize, "NFC")


def normalize_texts(texts: Iterable[str]) -> list[str]:
    """`texts`, stripped and normalized to NFC."""
    return list(map(_normalize_nfc, map(str.strip, texts)))


def _normalize_cell(cell: str) -> str:
    return unescape_formula(_normalize_nfc(cell.strip()))


def find_common_format(formats: Iterable[NumberFormat | None]) -> NumberFormat | None:
    """The most frequent of `formats`, or None if their units differ, as `$` and `€` do."""
    counts = Counter(filter(None, formats))
    units = {
        (number_format.prefix.strip(), number_format.suffix.strip(), number_format.percent)
        for number_format in counts
    }
    common_format = counts.most_common(1)[0][0] if len(units) == 1 else None
    return None if common_format == NumberFormat() else common_format


@dataclass(frozen=True, eq=False)
class CellGrid:
    """Rows of text cells, which may differ in length."""

    cells: PackedTexts
    """All cells, normalized, in row-major order."""
    starts: Counts
    """The offset of each row in `cells`, followed by the total number of cells."""
    lines: Indices
    """Each row's line number in the file."""
    hidden_columns: Sequence[Column] = ()
    """The unnamed columns that a workbook hides, with a cell for each row. `cells` omits them."""
    number_formats: Mapping[int, Sequence[NumberFormat | None]] = field(default_factory=dict)
    """By column index, the format of each row's cell, or None where it holds no number."""

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> Self:
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int64)
        lines = np.arange(1, len(rows) + 1, dtype=np.int32)
        return cls(pack_texts(normalize_texts(chain.from_iterable(rows))), starts, lines)

    @classmethod
    def from_delimited(cls, utf8: bytes, delimiter: str) -> Self:
        """The cells of delimited text, which may be quoted, or escaped for spreadsheets."""
        # The kernel uses 32-bit offsets, and transcoding can make the text longer than the file.
        FILE_BYTES.check_amount(len(utf8))
        try:
            packed_cells, starts, lines = cells.split_cells(utf8, ord(delimiter), _normalize_cell)
        except cells.UnterminatedCellError as error:
            fix = 'Close it, or write a quote that belongs to the text as "" within quotes.'
            raise make_input_error(
                "A quote opens here and is not closed.", fix, error.args[0]
            ) from None
        return cls(PackedTexts(*packed_cells), starts, lines)

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def row_lengths(self) -> Counts:
        return np.diff(self.starts)

    @cached_property
    def non_empty_rows(self) -> Flags:
        """For each row, whether it has a non-empty cell."""
        return self.flag_non_empty_rows(0)

    def flag_non_empty_rows(self, first_column: int) -> Flags:
        """For each row, whether it has a non-empty cell at `first_column` or after it."""
        flags = self.row_lengths > first_column
        bounds, rows = self.cells.starts, np.flatnonzero(flags)
        flags[rows] = bounds[self.starts[rows] + first_column] < bounds[self.starts[rows + 1]]
        return flags

    def find_non_empty_columns(self, index: int) -> Counts:
        """The column indices of the non-empty cells in the row at `index`."""
        bounds = self.cells.starts[self.starts[index] : self.starts[index + 1] + 1]
        return np.flatnonzero(np.diff(bounds))

    def get_row(self, index: int) -> list[str]:
        return self.cells[self.starts[index] : self.starts[index + 1]]

    def build_columns(self, names: Sequence[str], rows: Counts) -> list[Column]:
        """One column of `rows` for each of `names`. Short rows are padded with empty cells."""
        encodings = self.cells.encode_columns(self.starts[rows], self.row_lengths[rows], len(names))
        return [
            Column(name, *encoding, self._find_number_format(index, rows))
            for index, (name, encoding) in enumerate(zip(names, encodings, strict=True))
        ]

    def _find_number_format(self, column_index: int, rows: Counts) -> NumberFormat | None:
        formats = self.number_formats.get(column_index)
        return find_common_format(map(formats.__getitem__, rows.tolist())) if formats else None

    def collect_items(self, first_row: int = 0) -> tuple[Counts, Column]:
        """For the non-empty cells from `first_row` on: their relative row indices, and values."""
        start, row_lengths = self.starts[first_row], self.row_lengths[first_row:]
        cell_indices = np.flatnonzero(np.diff(self.cells.starts[start:]))
        rows = np.repeat(np.arange(len(row_lengths)), row_lengths)[cell_indices]
        return rows, Column("", *self.cells.encode_column(start + cell_indices))
