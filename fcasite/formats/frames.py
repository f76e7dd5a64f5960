"""Data frames of pandas and Polars, and Arrow tables. None of those libraries is imported.

Each column is factorized by its own library. narwhals has no equivalent: its `unique` and
`replace_strict` take up to six times as long on pandas.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

import numpy as np

from fcasite.errors import make_input_error
from fcasite.fca.tables.column import Column
from fcasite.formats import arrow
from fcasite.formats.cell_values import format_cell_value
from fcasite.formats.limits import TABLE_CELLS
from fcasite.formats.sheets.sheet import Sheet
from fcasite.formats.typed_columns import LIST_TYPES, build_sheet, encode_column, flatten_cells

_FrameColumns = tuple[Sequence[Column], Iterable[list[Column]]]
"""The levels of a frame's index, and the text columns for each of its columns."""


class Frame(Protocol):
    @property
    def columns(self) -> Any: ...


def read_frame(frame: Any) -> Sheet:
    libraries = (base.__module__.partition(".")[0] for base in type(frame).__mro__)
    convert = next(filter(None, map(_CONVERTERS.get, libraries)), None)
    if convert is None or not hasattr(type(frame), "columns"):
        fix = "Give a path, a list of rows, or a pandas or Polars DataFrame."
        raise make_input_error(f"A {type(frame).__name__} cannot be read as a table.", fix)
    index_levels, groups = convert(frame)
    columns: list[Column] = []
    for group in groups:
        columns += group
        TABLE_CELLS.check_amount(len(columns[0].codes) * len(columns) if columns else 0)
    return build_sheet(index_levels, columns)


def _convert_pandas(frame: Any) -> _FrameColumns:
    index = frame.index
    is_default = type(index).__name__ == "RangeIndex" and (index.start, index.step) == (0, 1)
    level_count = 0 if is_default and index.name is None else index.nlevels
    levels = [index.get_level_values(number).to_series() for number in range(level_count)]
    return (
        [column for level in levels for column in _convert_pandas_column(level.name, level)],
        (_convert_pandas_column(name, cells) for name, cells in frame.items()),
    )


def _convert_pandas_column(label: object, cells: Any) -> list[Column]:
    # pandas generates this name for the empty corner cell of a file that it reads.
    name = "" if label == "Unnamed: 0" else format_cell_value(label)
    if hasattr(cells.dtype, "pyarrow_dtype"):
        return arrow.convert_column(name, cells.array.__arrow_array__())
    if cells.dtype.name == "category":
        categories = _get_pandas_scalars(cells.dtype.categories)
        order = categories if cells.dtype.ordered else None
        return [encode_column(name, categories, cells.cat.codes, order)]
    if cells.dtype == object and set(map(type, cells.to_numpy())) & {dict, *LIST_TYPES}:
        return flatten_cells(name, cells.where(cells.notna(), None).tolist())
    codes, values = cells.factorize()
    if cells.dtype == np.float16:  # `factorize` widens it.
        return [encode_column(name, values.to_numpy().astype(np.float16), codes)]
    return [encode_column(name, _get_pandas_scalars(values), codes)]


def _get_pandas_scalars(values: Any) -> Any:
    """Floats stay NumPy scalars, since a float32 gains digits as a Python float."""
    return values.to_numpy() if values.dtype.kind == "f" else values.tolist()


def _convert_polars(frame: Any) -> _FrameColumns:
    return [], map(_convert_polars_column, frame.lazy().collect().get_columns())


def _convert_polars_column(cells: Any) -> list[Column]:
    type_name = cells.dtype.base_type().__name__
    if cells.dtype.is_nested() or type_name in ("Object", "Null", "Decimal"):
        return flatten_cells(cells.name, cells.to_list())
    order = cells.dtype.categories.to_list() if type_name == "Enum" else None
    is_float = cells.dtype.is_float()
    if is_float:
        cells = cells.fill_nan(None)
    elif type_name in ("Enum", "Categorical"):
        cells = cells.cast(str)
    values = cells.drop_nulls().unique(maintain_order=True)
    codes = cells.replace_strict(values, np.arange(len(values)), default=-1).to_numpy()
    scalars = values.to_numpy() if is_float else values.to_list()
    return [encode_column(cells.name, scalars, codes, order)]


_CONVERTERS: dict[str, Callable[[Any], _FrameColumns]] = {
    "pandas": _convert_pandas,
    "polars": _convert_polars,
    "pyarrow": arrow.convert_table,
}
