"""Conversion of Arrow tables and their pandas metadata to text columns."""

import json
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from fcasite.errors import make_input_error
from fcasite.fca.tables.column import Column
from fcasite.formats.typed_columns import encode_column, flatten_cells

_UNNAMED_LEVEL = re.compile(r"__index_level_\d+__")
_WEEKDAYS = ("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN")
_PERIOD_UNITS = {"A": "Y", "Y": "Y", "M": "M", "D": "D", "H": "m", "h": "m", "T": "m", "min": "m"}
_PERIOD_UNITS |= {"S": "s", "s": "s", "ms": "ms", "us": "us", "ns": "ns"}


def convert_table(table: Any) -> tuple[list[Column], Iterable[list[Column]]]:
    """The levels of the table's pandas index, and the text columns for each other column."""
    index_columns = (table.schema.pandas_metadata or {}).get("index_columns", [])
    names = table.column_names

    def convert_field(index: int, name: str) -> list[Column]:
        return convert_column(name, table.column(index), table.field(index).metadata)

    levels: list[Column] = []
    for level in index_columns:
        if isinstance(level, dict):
            levels += _convert_range(level, table.num_rows)
        elif level in names:
            levels += convert_field(names.index(level), _UNNAMED_LEVEL.sub("", level))
    return levels, (
        convert_field(index, name) for index, name in enumerate(names) if name not in index_columns
    )


def _convert_range(level: dict[str, Any], row_count: int) -> list[Column]:
    """A RangeIndex is stored as its bounds alone, which are stale once rows have been filtered."""
    match level:
        case {"start": int(start), "stop": int(stop), "step": int(step), "name": name} if step:
            labels = range(start, stop, step)[: row_count + 1]
            if len(labels) == row_count and (name is not None or (start, step) != (0, 1)):
                return [Column.from_cells("" if name is None else str(name), map(str, labels))]
    return []


def convert_column(
    name: str, cells: Any, metadata: dict[bytes, bytes] | None = None
) -> list[Column]:
    """The text columns for the chunked array `cells`, whose field has this `metadata`."""
    import pyarrow as pa

    array, metadata = cells.combine_chunks(), metadata or {}
    # An extension type is in the metadata unless its library has been imported and registered it.
    extension = metadata.get(b"ARROW:extension:name", b"").decode()
    options = metadata.get(b"ARROW:extension:metadata", b"")
    if isinstance(array, pa.ExtensionArray):
        extension = array.type.extension_name
        options = array.type.__arrow_ext_serialize__() if extension == "pandas.period" else b""
        array = array.storage
    if array.type.num_fields:
        return flatten_cells(name, array.to_pylist())
    if pa.types.is_decimal(array.type) and array.type.bit_width < 128:
        array = array.cast(pa.decimal128(array.type.precision, array.type.scale))
    # Early versions of Polars mark an Enum in the metadata alone.
    is_enum = metadata.get(b"POLARS.CATEGORICAL_TYPE") == b"ENUM"
    is_ordered = pa.types.is_dictionary(array.type) and (array.type.ordered or is_enum)
    dictionary_array = array.dictionary_encode()
    codes = dictionary_array.indices.cast("int64").fill_null(-1).to_numpy()
    values = _convert_values(dictionary_array.dictionary)
    if isinstance(values, np.ndarray):
        codes = np.where(np.append(np.isnan(values), True)[codes], -1, codes)
    elif extension == "pandas.period":
        frequency = json.loads(options)["freq"]
        values = [_format_period(ordinal, frequency, name) for ordinal in values]
    elif extension == "arrow.uuid":
        from uuid import UUID

        values = [UUID(bytes=value) for value in values]
    elif extension == "arrow.bool8":
        values = list(map(bool, values))
    return [encode_column(name, values, codes, values if is_ordered else None)]


def _convert_values(values: Any) -> Any:
    """Floats stay NumPy scalars, since a float32 gains digits as a Python float."""
    if str(values.type) in ("halffloat", "float", "double"):
        return values.to_numpy(zero_copy_only=False)
    try:
        if str(values.type) == "time64[ns]":
            # `to_pylist` drops nanoseconds silently, whereas the cast raises if there are any.
            return values.cast("time64[us]").to_pylist()
        return values.to_pylist()
    except (ValueError, OverflowError):  # `datetime` has no nanoseconds, and no year 10000.
        return values.cast("string").to_pylist()


def _format_period(ordinal: int, frequency: str, column_name: str) -> str:
    """The text that pandas shows for the period `ordinal`, counted from 1970 at `frequency`."""
    unit, _, anchor = frequency.lstrip("0123456789").partition("-")
    if unit == "Q":
        return f"{1970 + ordinal // 4}Q{ordinal % 4 + 1}"
    if unit == "W" and anchor in _WEEKDAYS:
        end = np.datetime64("1969-12-29") + 7 * ordinal + (_WEEKDAYS.index(anchor) + 1) % 7 - 1
        return f"{end - 6}/{end}"
    if unit not in _PERIOD_UNITS:
        cause = f'The column "{column_name}" holds periods of the frequency "{frequency}".'
        raise make_input_error(cause, "Convert it with `.astype(str)` before saving.")
    count = ordinal * 60 if unit in "Hh" else ordinal
    return str(np.array(count, f"datetime64[{_PERIOD_UNITS[unit]}]")).replace("T", " ")
