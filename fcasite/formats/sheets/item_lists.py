"""Detection of rows that are lists of items rather than cells of fixed columns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from fcasite.errors import make_input_error
from fcasite.formats.sheets.grid import CellGrid
from fcasite.formats.sheets.headerless import mask_digits
from fcasite.parsing.patterns import NUMERIC_CELL

_SAMPLE_ROW_COUNT = 1000
_SAMPLE_CELL_COUNT = 3000
_NAME_AND_ITEM = re.compile(r"([^:\t]+)[:\t]\s*(.+)|(\S+) +(.+)")
_MIN_NAMED_ROWS = 4


class NamedLists(NamedTuple):
    """Rows that each start with a name."""

    names: list[str]
    lists: list[list[str]]
    is_certain: bool
    """Whether the names differ from the items in form, and so cannot be rare items."""


def check_for_item_lists(grid: CellGrid) -> None:
    """Raise an `InputError` that names `kind: baskets` if the rows of `grid` list items."""
    rows = sample_rows(grid)
    if len(rows) < 3:
        return
    if max(map(len, rows)) == 1:
        rows = [row[0].split() for row in rows]
    named_lists = split_names(rows)
    if named_lists and _has_item_lists(named_lists.lists):
        options = "`kind: baskets`" + ("" if named_lists.is_certain else " and `objects: column 1`")
    elif _has_item_lists(rows):
        options = "`kind: baskets`"
    else:
        return
    cause = "The rows look like lists of items, with no header and no fixed columns."
    fix = f"Set {options} if they are; else set `header_row:` to the header's line, or to 0."
    raise make_input_error(cause, fix, int(grid.lines[np.argmax(grid.non_empty_rows)]))


def sample_rows(grid: CellGrid, first_row: int = 0) -> list[list[str]]:
    """The first non-empty rows from the index `first_row` on, without trailing empty cells."""
    indices = first_row + np.flatnonzero(grid.non_empty_rows[first_row:][:_SAMPLE_ROW_COUNT])
    row_count = np.searchsorted(np.cumsum(grid.row_lengths[indices]), _SAMPLE_CELL_COUNT) + 1
    indices = indices[:row_count]
    cells = grid.cells[: grid.starts[indices[-1] + 1]] if len(indices) else []
    bounds = zip(grid.starts[indices].tolist(), grid.starts[indices + 1].tolist(), strict=True)
    rows = [cells[start:end] for start, end in bounds]
    for row in rows:
        while not row[-1]:
            row.pop()
    return rows


def split_names(rows: Sequence[list[str]]) -> NamedLists | None:
    """Each row's name and items, if every row starts with a name that occurs nowhere else.

    The name is the first cell, or its start, as in `p1 oar,sail` and `p1: oar,sail`.
    """
    first_cells = [row[0] for row in rows]
    items = {item for row in rows for item in row[1:]}
    if (
        len(rows) < _MIN_NAMED_ROWS
        or len(set(first_cells)) < len(rows)
        or items.intersection(first_cells)
    ):
        return None
    if 2 * len(items) > sum(map(len, rows)) or not items:
        return None
    parts = [_split_name(first) for first in first_cells]
    first_items = [item for _, item in parts if item]
    recurring_count = len(first_items) - len(set(first_items) - items)
    if 2 * recurring_count >= len(rows) == len({name for name, _ in parts}):
        lists = [[item, *row[1:]] for (_, item), row in zip(parts, rows, strict=True)]
        return NamedLists([name for name, _ in parts], lists, is_certain=True)
    patterns = set(map(mask_digits, first_cells))
    is_certain = len(patterns) == 1 and patterns.isdisjoint(map(mask_digits, items))
    return NamedLists(first_cells, [row[1:] for row in rows], is_certain)


def _split_name(cell: str) -> tuple[str, str]:
    """The name at the start of `cell`, and the item after it, which may be empty."""
    match = _NAME_AND_ITEM.fullmatch(cell)
    return (match[1] or match[3], match[2] or match[4]) if match else (cell.removesuffix(":"), "")


def _is_numeric_row(row: list[str]) -> bool:
    return len(row) > 2 and all(map(NUMERIC_CELL.fullmatch, row[1:]))


def _has_item_lists(rows: Sequence[list[str]]) -> bool:
    """Whether the rows are sets whose items, the first row's too, move between the columns."""
    first, *other_rows = rows
    is_ragged = len(set(map(len, rows))) > 1
    if not is_ragged and (len(first) < 3 or any(map(NUMERIC_CELL.fullmatch, first))):
        return False
    recurring_items = set(first).intersection(chain.from_iterable(other_rows))
    if 2 * len(recurring_items) < max(1, len(first)):
        return False
    # In a square matrix, the header recurs as the first column.
    if not _is_numeric_row(first) and any(map(_is_numeric_row, other_rows)):
        return False
    if 10 * sum("" in row or len(set(row)) < len(row) for row in rows) > len(rows):
        return False
    indices_by_item: dict[str, set[int]] = defaultdict(set)
    for row in rows:
        for index, item in enumerate(row):
            indices_by_item[item].add(index)
    moving_count = sum(len(indices_by_item[item]) > 1 for row in rows for item in row)
    return 3 * moving_count > sum(map(len, rows))
