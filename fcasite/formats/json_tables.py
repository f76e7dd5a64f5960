"""Tables in JSON: lists of records, JSON Lines, and every `orient` of pandas."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, Literal

from fcasite.errors import InputError, make_input_error, quote_text
from fcasite.fca.tables.column import Column
from fcasite.formats.assembly import context_of_names
from fcasite.formats.format import Format, ParsedContent
from fcasite.formats.input_document import InputDocument
from fcasite.formats.json_values import parse_json
from fcasite.formats.limits import NESTING, TABLE_CELLS
from fcasite.formats.sheets.grid import CellGrid
from fcasite.formats.sheets.sheet import Sheet
from fcasite.formats.table_selection import select_table
from fcasite.formats.typed_columns import (
    build_sheet,
    flatten_cells,
    flatten_records,
    is_row_number,
)

Orientation = Literal["columns", "rows"]
"""What the outermost keys of a mapping name."""

_SAMPLE_SIZE = 200
_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")


def read_table(value: Any, document: InputDocument) -> ParsedContent | None:
    """The table in the parsed JSON `value`, or None if it holds none."""
    match value:
        case [_, *_] if _has_only_type(dict, value):
            return build_sheet([], flatten_records(value))
        case [_, *_] if _has_only_type(list, value):
            return _read_rows(value, document)
        case {"columns": list(names), "data": list(rows)} if _has_only_type(list, rows):
            return read_matrix(value.get("index"), names, rows)
        case {"schema": {"fields": list()}, "data": list(rows)} if _has_only_type(dict, rows):
            return _read_table_schema(value["schema"], rows)
        case dict() if value:
            return _read_mapping(value, document)
    return None


def read_matrix(index: Any, names: Sequence[Any], rows: Sequence[Sequence[Any]]) -> Sheet:
    """The sheet of `rows` under the column `names`. `index` names the rows if it is a list."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(names):
            raise make_input_error(
                f"Row {number:,} has {len(row):,} cells for {len(names):,} columns."
            )
    if isinstance(index, list) and len(index) != len(rows):
        raise make_input_error(f"There are {len(rows):,} rows for {len(index):,} row names.")
    cells = zip(*rows, strict=True) if rows else [()] * len(names)
    groups = map(flatten_cells, map(_format_label, names), cells)
    levels = [Column.from_cells("", map(_format_label, index))] if isinstance(index, list) else []
    return build_sheet(levels, list(chain.from_iterable(groups)))


def _format_label(label: Any) -> str:
    """pandas writes a label of a MultiIndex as a list."""
    return ", ".join(map(str, label)) if isinstance(label, list) else str(label or "")


def _read_rows(rows: list[list[Any]], document: InputDocument) -> ParsedContent:
    """The first row is the header if it holds only names; pandas' orient "values" has none."""
    options = document.options
    if options.header_row is not None or options.kind in ("baskets", "pairs") or _is_header(rows):
        cells = flatten_cells("", list(chain.from_iterable(rows)))
        if len(cells) > 1 or any(column.name or column.separator for column in cells):
            raise make_input_error(
                "A cell of these rows is a list or an object.", "Give a list of records."
            )
        texts = iter(cells[0].to_list())
        return CellGrid.from_rows([[next(texts) for _ in row] for row in rows])
    cause = "The first row holds numbers, Booleans or nulls, so it was not taken as a header."
    document.remarks.add_note(cause, "Set `header_row:` to 1 if it is one.")
    return read_matrix(None, [f"column {index + 1}" for index in range(len(rows[0]))], rows)


def _is_header(rows: list[list[Any]]) -> bool:
    """Whether the first row holds only text, but for an empty corner cell."""
    return _classify_cells(rows[0]) <= {"text"} and None not in rows[0][1:]


def _read_table_schema(schema: dict[str, Any], records: list[dict[str, Any]]) -> Sheet:
    """pandas' orient "table", in which the primary key is the index."""
    orders = {}
    for field in schema["fields"]:
        match field:
            case {"name": str(name), "ordered": True, "constraints": {"enum": list(values)}}:
                orders[name] = tuple(map(str, values))
    key = schema.get("primaryKey") if "pandas_version" in schema else None
    key_names = key if isinstance(key, list) else []
    columns = [
        replace(column, order=orders.get(column.name)) for column in flatten_records(records)
    ]
    levels = [
        replace(column, name="") if column.name == "index" else column
        for column in columns
        if column.name in key_names
    ]
    return build_sheet(levels, [column for column in columns if column.name not in key_names])


def _read_mapping(mapping: dict[str, Any], document: InputDocument) -> ParsedContent | None:
    members = list(mapping.values())
    is_keyed = len(members) > 1 and _has_only_type(dict, members) and _has_common_keys(members)
    if not is_keyed and (tables := dict(_find_records(mapping))):
        names = list(tables)
        name = names[select_table(names, document.options.sheet, "table")]
        return build_sheet([], flatten_records(tables[name]))
    if _has_only_type(dict, members) or _has_only_type(list, members):
        return _read_keyed(mapping, _infer_orientation(mapping), document)
    return None


def _has_common_keys(members: list[dict[str, Any]]) -> bool:
    return not members[0].keys().isdisjoint(members[1])


def _find_records(mapping: dict[str, Any], depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """The dotted path and the value of each list of records within `mapping`."""
    NESTING.check_amount(depth)
    for key, member in mapping.items():
        if isinstance(member, dict):
            yield from ((f"{key}.{path}", rows) for path, rows in _find_records(member, depth + 1))
        elif isinstance(member, list) and member and _has_only_type(dict, member):
            yield key, member


def _read_keyed(
    mapping: dict[str, Any], orientation: Orientation, document: InputDocument
) -> ParsedContent:
    """A mapping whose members are all mappings or all lists."""
    members = list(mapping.values())
    if _has_only_type(list, members):
        if orientation == "rows":
            if not _has_only_type(str, chain.from_iterable(members)):
                raise _make_lists_error()
            return context_of_names(list(mapping.items()), [], document.remarks)
        if len(set(map(len, members))) > 1:
            raise _make_lists_error()
        groups = map(flatten_cells, mapping, members)
        return build_sheet([], list(chain.from_iterable(groups)))
    if orientation == "rows":
        return build_sheet([Column.from_cells("", mapping)], flatten_records(members))
    index = list(dict.fromkeys(chain.from_iterable(members)))
    TABLE_CELLS.check_amount(len(index) * len(members))
    groups = map(flatten_cells, mapping, (list(map(member.get, index)) for member in members))
    return build_sheet([Column.from_cells("", index)], list(chain.from_iterable(groups)))


def _make_lists_error() -> InputError:
    cause = "These lists are neither columns of one length nor each object's attribute names."
    return make_input_error(cause, "Give a list of records.")


def _infer_orientation(mapping: dict[str, Any]) -> Orientation:
    members = list(mapping.values())
    if _has_only_type(list, members):
        if len(set(map(len, members))) > 1:
            if _classify_cells(chain.from_iterable(members)) == {"text"}:
                return "rows"
        elif _is_intent_list(members):
            raise _make_orientation_error(mapping)
        return "columns"
    inner_keys = dict.fromkeys(chain.from_iterable(members))
    # A column has cells of one type, and a row has a cell of each column's type.
    inner_types: dict[str, set[str]] = {}
    for member in members[:_SAMPLE_SIZE]:
        for key, cell in islice(member.items(), _SAMPLE_SIZE):
            inner_types.setdefault(key, set()).update(_classify_cells([cell]))
    outer_types = (
        _classify_cells(islice(member.values(), _SAMPLE_SIZE)) for member in members[:_SAMPLE_SIZE]
    )
    # Strongest first. Each pair is the result if the keys name columns, and if they name rows.
    criteria = (
        (_is_index_sequence(inner_keys), _is_index_sequence(mapping)),
        (_has_uniform_types(outer_types), _has_uniform_types(inner_types.values())),
        (all(map(is_row_number, inner_keys)), all(map(is_row_number, mapping))),
    )
    for suggests_columns, suggests_rows in criteria:
        if suggests_columns != suggests_rows:
            return "columns" if suggests_columns else "rows"
    raise _make_orientation_error(mapping)


def _is_intent_list(lists: list[list[Any]]) -> bool:
    """Whether no list repeats a name, but some share one, which columns seldom do."""
    if _classify_cells(chain.from_iterable(lists)) != {"text"}:
        return False
    sets = list(map(set, lists))
    item_count = sum(map(len, lists))
    return sum(map(len, sets)) == item_count > len(set().union(*sets))


def _make_orientation_error(mapping: dict[str, Any]) -> InputError:
    first_key = next(iter(mapping))
    cause = f"It is not clear whether the key {quote_text(first_key)} names a column or a row."
    return make_input_error(
        cause, "Set `format:` to json-columns (the default of pandas) or to json-rows."
    )


def _is_index_sequence(keys: Iterable[str]) -> bool:
    return all(key == str(index) for index, key in enumerate(keys))


def _has_uniform_types(type_sets: Iterable[set[str]]) -> bool:
    return all(len(types) <= 1 for types in type_sets)


def _classify_cells(cells: Iterable[Any]) -> set[str]:
    """The types of `cells`, excluding nulls."""
    return {
        ("number" if _NUMBER.fullmatch(cell) else "text")
        if isinstance(cell, str)
        else type(cell).__name__
        for cell in cells
        if cell is not None
    }


def _has_only_type(expected_type: type, values: Iterable[Any]) -> bool:
    return set(map(type, values)) <= {expected_type}


def _define_format(orientation: Orientation) -> Format:
    def read_oriented_json(document: InputDocument) -> ParsedContent:
        value = parse_json(document)
        members = list(value.values()) if isinstance(value, dict) else []
        if not members or not (_has_only_type(dict, members) or _has_only_type(list, members)):
            cause = f"This JSON is not an object with a key for each of its {orientation}."
            raise make_input_error(cause, "Set `format:` to json.")
        return _read_keyed(value, orientation, document)

    return Format(f"json-{orientation}", (), read_oriented_json)


COLUMNS_FORMAT: Format = _define_format("columns")
ROWS_FORMAT: Format = _define_format("rows")
