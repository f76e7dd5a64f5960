"""The column types of a page's table, and a factory function for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core import bits
from fcasite._core.arrays import Bits
from fcasite._core.packed import unpack_names
from fcasite.fca.names import Names
from fcasite.fca.rules.syntax import format_names

ColumnKind = Literal[
    "text",
    "degree",
    "number",
    "count",
    "percent",
    "cross",
    "attributes",
    "objects",
    "names",
    "word",
]
UNKNOWN_CELL = -1


@dataclass(frozen=True)
class PageColumn:
    """A column of numbers or text."""

    key: str
    """The heading in the CSV file. The page shows the message `column.KEY`."""
    kind: ColumnKind
    values: Any
    label: str | None = None
    """A heading from the data, which the page shows instead of that message."""
    total: int | None = None

    def __len__(self) -> int:
        return len(self.values)

    def to_page_cells(self, rows: slice) -> list[Any]:
        """Return the cells of `rows` for the template."""
        return list(self.values[rows])

    def to_csv_fields(self) -> list[Any]:
        """Return all cells for the CSV file."""
        return self.to_page_cells(slice(None))

    def to_browser_chunk(self, rows: slice) -> dict[str, Any]:
        """Return the cells of `rows` as JSON data for the table's script."""
        return {"values": self.to_page_cells(rows)}


@dataclass(frozen=True)
class SetColumn(PageColumn):
    """A column whose cells are packed sets of names."""

    names: Sequence[str] = field(default=())

    def to_page_cells(self, rows: slice) -> list[Any]:
        return list(map(list, unpack_names(self.values[rows], self.names)))

    def to_csv_fields(self) -> list[Any]:
        return list(
            map(", ".join, unpack_names(self.values, [format_names([n]) for n in self.names]))
        )

    def to_browser_chunk(self, rows: slice) -> dict[str, Any]:
        starts, members = bits.to_lists(self.values[rows])
        chunk = {"sizes": np.diff(starts).tolist(), "members": members.tolist()}
        return chunk if rows.start else chunk | {"names": list(self.names)}


@dataclass(frozen=True)
class SparseSetColumn(PageColumn):
    """A column of small sets out of many names. `values` holds each cell's indices in `names`."""

    names: Sequence[str] = field(default=())

    def to_page_cells(self, rows: slice) -> list[Any]:
        return [[self.names[index] for index in cell] for cell in self.values[rows]]

    def to_csv_fields(self) -> list[Any]:
        quoted = [format_names([name]) if "," in name else name for name in self.names]
        return [", ".join([quoted[index] for index in cell]) for cell in self.values]

    def to_browser_chunk(self, rows: slice) -> dict[str, Any]:
        cells = self.values[rows]
        chunk = {"sizes": list(map(len, cells)), "members": list(chain.from_iterable(cells))}
        return chunk if rows.start else chunk | {"names": list(self.names)}


def text(key: str, cells: Sequence[str]) -> PageColumn:
    """Create a column of text.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        cells: The text of each row.

    Returns:
        A column for `Draft.table`.
    """
    return PageColumn(key, "text", cells)


def words(key: str, messages: Sequence[str]) -> PageColumn:
    """Create a column of translated words.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        messages: For each row, NAME for the message `word.NAME`, or an empty string.

    Returns:
        A column for `Draft.table`.
    """
    return PageColumn(key, "word", messages)


def numbers(key: str, values: ArrayLike) -> PageColumn:
    """Create a column of numbers.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        values: The number of each row.

    Returns:
        A column for `Draft.table`.
    """
    return PageColumn(key, "number", np.asarray(values).tolist())


def counts(key: str, values: ArrayLike, total: int) -> PageColumn:
    """Create a column of object counts, each with a bar.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        values: The count of each row. It is rounded to three decimals.
        total: The count that fills a bar.

    Returns:
        A column for `Draft.table`.
    """
    return PageColumn(key, "count", np.asarray(values).round(3).tolist(), total=total)


def shares(key: str, values: ArrayLike) -> PageColumn:
    """Create a column of fractions, displayed as percentages.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        values: A number from 0 to 1 for each row.

    Returns:
        A column for `Draft.table`.
    """
    return PageColumn(key, "percent", np.asarray(values).tolist())


def crosses(label: str, flags: ArrayLike, unknown: ArrayLike = False) -> PageColumn:
    """Create a column of a cross table.

    Args:
        label: The heading, which is not translated.
        flags: For each row, whether it has a cross.
        unknown: For each row, whether the cell is unknown.

    Returns:
        A column for `Draft.table`, with the cells 1, 0 and `UNKNOWN_CELL`.
    """
    cells = np.where(unknown, UNKNOWN_CELL, np.asarray(flags, np.int8))
    return PageColumn(label, "cross", cells.tolist(), label)


def attributes(key: str, sets: Bits, labels: Sequence[str] | Names) -> PageColumn:
    """Create a column of attribute sets, in which each attribute links to its profile.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        sets: One packed set for each row.
        labels: The names of the context's attributes.

    Returns:
        A column for `Draft.table`.
    """
    return _create_set_column(key, "attributes", sets, labels)


def objects(key: str, sets: Bits, labels: Sequence[str] | Names) -> PageColumn:
    """Create a column of object sets, in which each object links to its profile.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        sets: One packed set for each row.
        labels: The names of the context's objects.

    Returns:
        A column for `Draft.table`.
    """
    return _create_set_column(key, "objects", sets, labels)


def names(key: str, sets: Bits, labels: Sequence[str] | Names) -> PageColumn:
    """Create a column of sets of other names, such as column names, without links.

    Args:
        key: The CSV heading. The page shows the message `column.KEY`.
        sets: One packed set for each row.
        labels: The name of each member index.

    Returns:
        A column for `Draft.table`.
    """
    return _create_set_column(key, "names", sets, labels)


def create_sparse_sets(
    key: str, kind: ColumnKind, sizes: ArrayLike, members: ArrayLike, labels: Sequence[str]
) -> PageColumn:
    """Create a column of sets of `sizes`. `members` concatenates their indices in `labels`."""
    used_indices, inverse = np.unique(members, return_inverse=True)
    indices = inverse.tolist()
    cells = [indices[start:end] for start, end in pairwise([0, *np.cumsum(sizes).tolist()])]
    return SparseSetColumn(
        key, kind, cells, names=[labels[index] for index in used_indices.tolist()]
    )


def _create_set_column(
    key: str, kind: ColumnKind, sets: Bits, labels: Sequence[str] | Names
) -> PageColumn:
    """If `labels` is a fuzzy context's `Names`, keep only the highest grade of each member."""
    if isinstance(labels, Names):
        sets, labels = labels.drop_implied(sets), labels.all
    return SetColumn(key, kind, np.ascontiguousarray(sets), names=labels)
