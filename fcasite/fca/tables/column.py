"""One column of a many-valued table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fcasite._core.arrays import Flags, Indices
from fcasite._core.packed_texts import take_texts
from fcasite._core.texts import compact_codes
from fcasite.fca.tables.number_format import NumberFormat


@dataclass(frozen=True, eq=False)
class Column:
    """A column of text, with each distinct value stored once."""

    name: str
    """The header."""
    values: Sequence[str]
    """The distinct cells, in the order of their first occurrence. An empty cell is ""."""
    codes: Indices
    """For each row, the index of its cell in `values`."""
    number_format: NumberFormat | None = None
    """How a workbook displays the numbers among `values`, which are the stored ones."""
    order: tuple[str, ...] | None = None
    """The categories of an ordered DataFrame column, ascending, including unused ones."""
    separator: str | None = None
    """The text that joins the items of a cell, if the source holds lists."""
    has_nulls: bool = False
    """Whether the source has null or NaN in this column, and not only empty strings."""

    @classmethod
    def from_cells(cls, name: str, cells: Iterable[str]) -> Self:
        """Create a column from its cells.

        Args:
            name: The header.
            cells: The text of each row.

        Returns:
            The column, with its distinct values encoded.
        """
        codes_by_cell: dict[str, int] = {}
        codes = np.array(
            [codes_by_cell.setdefault(cell, len(codes_by_cell)) for cell in cells], np.int32
        )
        return cls(name, tuple(codes_by_cell), codes)

    @classmethod
    def from_codes(cls, name: str, values: Sequence[str], codes: Indices) -> Self:
        """Create a column whose cells are `values[code]`.

        Args:
            name: The header.
            values: Distinct texts. Those that no row uses are dropped.
            codes: For each row, an index into `values`.

        Returns:
            The column, with its values renumbered in the order of their first occurrence.
        """
        used_indices, codes = compact_codes(np.ascontiguousarray(codes, np.int32), len(values))
        return cls(name, take_texts(values, used_indices), codes)

    def to_list(self) -> list[str]:
        """Decode the column.

        Returns:
            The text of each row.
        """
        return list(map(self.values[:].__getitem__, self.codes.tolist()))

    def format_cell(self, row: int) -> str:
        """Format one cell as its workbook displays it.

        Args:
            row: The index of the row.

        Returns:
            The cell in `number_format`, or unchanged if there is none.
        """
        text = self.values[self.codes[row]]
        return self.number_format.format_number(text) if self.number_format else text

    def apply_number_format(self) -> Self:
        """Replace the stored values with the displayed ones, for use as names.

        Returns:
            A column without a `number_format`.
        """
        if self.number_format is None:
            return self
        values = tuple(self.number_format.format_values(self.values[:]))
        return replace(self, values=values, number_format=None)

    def take(self, rows: Indices | Flags) -> Self:
        """Select rows.

        Args:
            rows: Row indices, or a Boolean mask.

        Returns:
            The column of those rows.
        """
        subset = self.from_codes(self.name, self.values, self.codes[rows])
        return replace(self, values=subset.values, codes=subset.codes)
