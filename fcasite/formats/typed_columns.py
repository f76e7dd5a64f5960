"""Columns of text from the typed cells of frames and JSON, which may be lists or mappings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fcasite.fca.tables.column import Column
from fcasite.formats.cell_values import format_cell_value
from fcasite.formats.limits import NESTING, TABLE_CELLS
from fcasite.formats.sheets.grid import normalize_texts
from fcasite.formats.sheets.sheet import Sheet

LIST_TYPES = (list, tuple, set, frozenset, np.ndarray)

is_row_number = re.compile("0|-?[1-9][0-9]*").fullmatch

_MIN_WIDENED_LENGTH = 16
"""The length from which a number's text has more digits than a float32 can represent."""


def build_sheet(index_levels: Sequence[Column], columns: Sequence[Column]) -> Sheet:
    """The sheet of `columns`, with the row names of a pandas index.

    An unnamed index of integers is not a column: it only replaces the row numbers.
    """
    has_nulls = any(column.has_nulls for column in columns)
    if not index_levels:
        return Sheet(list(columns), has_nulls=has_nulls)
    index = index_levels[0]
    if len(index_levels) > 1:
        rows = zip(*(level.to_list() for level in index_levels), strict=True)
        index = Column.from_cells("", map(", ".join, rows))
    if index.name or not all(map(is_row_number, index.values)):
        return Sheet([index, *columns], has_nulls=has_nulls, has_index=True)
    is_default = list(index.values) == list(map(str, range(len(index.codes))))
    is_unique = len(index.values) == len(index.codes)
    labels = index if is_unique and not is_default else None
    return Sheet(list(columns), has_nulls=has_nulls, row_labels=labels)


def encode_column(
    name: str, values: Iterable[object], codes: ArrayLike, order: Iterable[object] | None = None
) -> Column:
    """The column whose cells are `values[code]`, or empty where the code is -1.

    `order` lists the categories of an ordered column, lowest first.
    """
    if isinstance(values, np.ndarray) and values.dtype == np.float64:
        values = _narrow_floats(values)
    unique_texts = Column.from_cells("", [*normalize_texts(map(format_cell_value, values)), ""])
    codes = np.asarray(codes)
    column = Column.from_codes(
        normalize_texts([name])[0], unique_texts.values, unique_texts.codes[codes]
    )
    column = replace(column, has_nulls=bool((codes < 0).any()))
    if order is None:
        return column
    return replace(
        column,
        order=tuple(filter(None, dict.fromkeys(normalize_texts(map(format_cell_value, order))))),
    )


def _narrow_floats(values: NDArray[np.float64]) -> Iterable[object]:
    """`values` as float32, if all were widened from it and so gained digits, else unchanged."""
    with np.errstate(over="ignore"):
        narrow_values = values.astype(np.float32)
    if np.array_equal(narrow_values, values, equal_nan=True):
        fractions = values[values != np.floor(values)]
        if any(len(repr(value)) >= _MIN_WIDENED_LENGTH for value in fractions[:100].tolist()):
            # Integers above 2**24 would lose digits, so they keep their precision.
            return [
                wide if wide.is_integer() else narrow
                for wide, narrow in zip(values, narrow_values, strict=True)
            ]
    return list(values.tolist())


def flatten_cells(name: str, cells: Sequence[Any], depth: int = 0) -> list[Column]:
    """The columns for `cells`: one, or one named `name.key` for each key of their mappings."""
    NESTING.check_amount(depth)
    types = set(map(type, cells))
    if any(issubclass(cell_type, dict) for cell_type in types):
        records = [cell if isinstance(cell, dict) else {} for cell in cells]
        scalars = [None if isinstance(cell, dict) else cell for cell in cells]
        has_scalars = any(cell is not None for cell in scalars)
        columns = flatten_cells(name, scalars, depth) if has_scalars else []
        return columns + flatten_records(records, f"{name}.", depth + 1)
    if any(issubclass(cell_type, LIST_TYPES) for cell_type in types):
        column = _join_lists(name, cells)
    else:
        texts = Column.from_cells("", cells if types == {str} else map(format_cell_value, cells))
        column = encode_column(name, texts.values, texts.codes)
    return [replace(column, has_nulls=type(None) in types)]


def flatten_records(
    records: Sequence[Mapping[Any, Any]], prefix: str = "", depth: int = 0
) -> list[Column]:
    """The columns for each key in `records`, in order of first use. An absent key is empty."""
    keys = dict.fromkeys(chain.from_iterable(records))
    columns: list[Column] = []
    TABLE_CELLS.check_amount(len(records) * len(keys))
    for key in keys:
        cells = [record.get(key) for record in records]
        columns += flatten_cells(f"{prefix}{format_cell_value(key)}", cells, depth)
        TABLE_CELLS.check_amount(len(records) * len(columns))
    return columns


def _join_lists(name: str, cells: Sequence[Any]) -> Column:
    """Each list as one text. An empty list is the bare separator, as it is not a missing cell."""
    lists = [None if cell is None else normalize_texts(_list_items(cell)) for cell in cells]
    if all(row is None or len(row) == 1 for row in lists):
        return Column.from_cells(
            normalize_texts([name])[0], (row[0] if row else "" for row in lists)
        )
    characters = set("".join(set(chain.from_iterable(filter(None, lists)))))
    candidates = chain(";|", map(chr, count(ord("•"))))
    separator = next(candidate for candidate in candidates if candidate not in characters)
    texts = ("" if row is None else f"{separator} ".join(row) or separator for row in lists)
    return replace(Column.from_cells(normalize_texts([name])[0], texts), separator=separator)


def _list_items(cell: object) -> list[str]:
    if not isinstance(cell, LIST_TYPES):
        return [format_cell_value(cell)]
    # A null or NaN item is skipped, and a set has no reproducible order.
    items = cell.ravel() if isinstance(cell, np.ndarray) else cell
    texts = [text for text in map(_format_item, items) if text not in ("", "NaN")]
    return sorted(texts) if isinstance(cell, set | frozenset) else texts


def _format_item(item: object, depth: int = 0) -> str:
    NESTING.check_amount(depth)
    if isinstance(item, dict):
        return ", ".join(
            f"{key}: {_format_item(member, depth + 1)}" for key, member in item.items()
        )
    if isinstance(item, LIST_TYPES):
        return ", ".join(_format_item(member, depth + 1) for member in item)
    return format_cell_value(item)
