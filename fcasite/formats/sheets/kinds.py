"""Detection of the kind of table in a sheet, and its conversion to a context or a table."""

import re
from dataclasses import replace

from fcasite.diagnostics import Diagnostics
from fcasite.errors import make_input_error, quote_text
from fcasite.fca.context import Context
from fcasite.fca.names import DistinctNames
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import Table, find_column_index
from fcasite.formats.assembly import can_name_rows, make_column_names, make_object_names
from fcasite.formats.model import Kind, ReadOptions, ReadResult
from fcasite.formats.sheets import pairs
from fcasite.formats.sheets.headerless import check_header, drop_repeated_headers
from fcasite.formats.sheets.marks import MarkParser, detect_notation
from fcasite.formats.sheets.non_data_rows import drop_non_data_rows
from fcasite.formats.sheets.sheet import Sheet
from fcasite.parsing.patterns import FRACTIONAL_NUMBER

_DEGREE = re.compile(r"|0|1|0?[.,]\d+|1[.,]0+|\d(\.\d+)?[eE]-\d+|\d/\d")
_KIND_DESCRIPTIONS = {
    "cross": "a cross table",
    "pairs": "pairs of an object and an attribute, with no header",
    "many-valued": "a many-valued table",
}


def interpret_sheet(sheet: Sheet, options: ReadOptions, diagnostics: Diagnostics) -> ReadResult:
    """The context or the table in `sheet`, of the kind that is set or detected."""
    sheet = drop_non_data_rows(drop_repeated_headers(sheet, diagnostics), diagnostics)
    if not sheet.row_count and any(sheet.names[:1]):
        diagnostics.add_warning("There is a header, but no row below it.", line=sheet.header_line)
    marks = _detect_marks(sheet, options)
    kind = options.kind or _detect_kind(sheet, marks, options)
    if options.kind is None:
        diagnostics.add_note(
            f"Read as {_KIND_DESCRIPTIONS[kind]}.", "Set `kind:` to override this."
        )
    if kind == "pairs":
        return ReadResult(kind, pairs.read_pairs(sheet, options, diagnostics))

    if options.header_row is None:
        check_header(sheet)
    name_index = _select_name_column(sheet, kind, marks, options)
    columns = _assign_column_names(sheet, kind, name_index, diagnostics)
    name_column = None if name_index is None else columns[name_index]
    objects = None
    if name_column is None:
        objects = _make_row_names(sheet.row_labels, diagnostics) if sheet.row_labels else None
    elif _is_publishable(name_column, kind, marks, options, diagnostics):
        objects = _make_row_names(name_column.apply_number_format(), diagnostics)
    data = _exclude_column(columns, name_index)
    if kind == "cross":
        return ReadResult(kind, marks.build_context(data, objects, diagnostics))
    if kind == "degrees" and sheet.has_nulls:
        _reject_nulls(data)
    if options.kind is None:
        degree_name_index = _select_name_column(sheet, "degrees", marks, options)
        _suggest_logic_option(_exclude_column(columns, degree_name_index), diagnostics)
        _suggest_objects_option(columns, marks, diagnostics)
        pairs.suggest_pairs(sheet, options, diagnostics)
    object_column = None
    if name_column is not None and (objects is not None or kind == "degrees"):
        object_column = name_column.name
    return ReadResult(kind, Table(columns, sheet.lines), objects, object_column)


def convert_context_to_table(context: Context, kind: Kind) -> ReadResult:
    """`context` as a table of 0 and 1, for a `kind` that requires a table."""
    columns = map(
        Column.from_codes, context.attributes, [("0", "1")] * context.shape[1], context.matrix.T
    )
    return ReadResult(kind, Table(columns), context.object_names.explicit)


def _detect_marks(sheet: Sheet, options: ReadOptions) -> MarkParser:
    """A parser for the mark notation of all columns except the potential name column."""
    index = 0 if options.objects is None else _find_objects_column(options.objects, sheet)
    data = _exclude_column(sheet.columns, index)
    if options.unknown is None and _is_fcasite_export(sheet):
        return MarkParser(sheet, "keep")
    if sheet.has_nulls and options.unknown is None and any("" in column.values for column in data):
        return MarkParser(sheet, options.unknown)
    return MarkParser(sheet, options.unknown, detect_notation(data, options))


def _is_fcasite_export(sheet: Sheet) -> bool:
    """Whether `sheet` has an empty corner cell and only 1, 0 and some `?`, as fcasite writes."""
    data = sheet.columns[1:]
    if not data or sheet.names[0] or not any("?" in column.values[:3] for column in data):
        return False
    return all(set(column.values[:4]) <= {"0", "1", "?"} for column in data)


def _is_publishable(
    column: Column, kind: Kind, marks: MarkParser, options: ReadOptions, diagnostics: Diagnostics
) -> bool:
    """Whether the cells of `column` may be published as the names of the objects."""
    if options.objects is not None:
        return True
    if kind == "cross" and not marks.is_standard:
        cause = f"Tables of yes and no often list people, so {quote_text(column.name)} was omitted."
        diagnostics.add_note(
            cause, f"Set `objects: {column.name}` to publish it as the rows' names."
        )
        return False
    return can_name_rows(column, diagnostics)


def _is_data_column(column: Column, marks: MarkParser) -> bool:
    """Whether `column`, which precedes the marks, contains categories or numbers, not names."""
    row_count = len(column.codes)
    if not column.name:
        return False
    if not marks.is_standard:
        has_fractions = any(map(FRACTIONAL_NUMBER.fullmatch, column.values[:100]))
        return has_fractions or 10 * len(column.values) < 9 * row_count
    return row_count >= 6 and 2 * len(column.values) <= row_count


def _find_objects_column(name: str, sheet: Sheet) -> int:
    """The index of the column `name`. A first column without a header is called `object`."""
    names = sheet.names
    if names and not names[0] and name not in names:
        names[0] = "object"
    return find_column_index(name, names)


def _detect_kind(sheet: Sheet, marks: MarkParser, options: ReadOptions) -> Kind:
    name_index = _select_name_column(sheet, "cross", marks, options)
    data = _exclude_column(sheet.columns, name_index)
    is_implicit = name_index is not None and options.objects is None and not sheet.has_index
    if is_implicit and _is_data_column(sheet.columns[0], marks):
        data = sheet.columns
    if marks.can_parse(data) if data else not any(sheet.names):
        return "cross"
    if options.objects is None and options.header_row in (None, 0) and pairs.is_pair_table(sheet):
        return "pairs"
    return "many-valued"


def _select_name_column(
    sheet: Sheet, kind: Kind, marks: MarkParser, options: ReadOptions
) -> int | None:
    """The index of the column that names the rows, or None."""
    if options.objects is not None:
        return _find_objects_column(options.objects, sheet)
    if not sheet.columns:
        return None
    first = sheet.columns[0]
    if not first.name or sheet.has_index:
        return 0
    if kind == "many-valued" or marks.can_parse([first]):
        return None
    return None if kind == "degrees" and _is_degree_column(first) else 0


def _assign_column_names(
    sheet: Sheet, kind: Kind, name_index: int | None, diagnostics: Diagnostics
) -> list[Column]:
    names = sheet.names
    # A cross table's corner cell names no attribute, so an attribute may repeat it.
    if name_index is not None and (kind == "cross" or not names[name_index]):
        corner = names[name_index] or "object"
        names[name_index] = "object"
        while names.count(names[name_index]) > 1:
            names[name_index] += " name"
    names = make_column_names(names, diagnostics, sheet.header_line)
    if name_index is not None and kind == "cross":
        names[name_index] = corner
    return [
        column if column.name == name else replace(column, name=name)
        for column, name in zip(sheet.columns, names, strict=True)
    ]


def _make_row_names(column: Column, diagnostics: Diagnostics) -> tuple[str, ...]:
    if len(column.values) == len(column.codes) and "" not in column.values:
        return DistinctNames(column.values[:])
    return make_object_names(column.to_list(), diagnostics)


def _exclude_column(columns: list[Column], excluded_index: int | None) -> list[Column]:
    return [column for index, column in enumerate(columns) if index != excluded_index]


def _reject_nulls(columns: list[Column]) -> None:
    """Raise on a frame's NaN or null: unlike an empty cell in a file, it is not the degree 0."""
    for column in (column for column in columns if "" in column.values):
        cause = f'The column "{column.name}" has missing values, which are not degrees.'
        raise make_input_error(cause, "Replace them with degrees such as 0, or drop their rows.")


def _is_degree_column(column: Column) -> bool:
    return all(map(_DEGREE.fullmatch, column.values))


def _suggest_logic_option(columns: list[Column], diagnostics: Diagnostics) -> None:
    if columns and all(map(_is_degree_column, columns)):
        fix = "If they are degrees of truth, set `logic:` to goedel or lukasiewicz."
        diagnostics.add_note("All values are numbers from 0 to 1.", fix)


def _suggest_objects_option(
    columns: list[Column], marks: MarkParser, diagnostics: Diagnostics
) -> None:
    non_mark_columns = [column for column in columns if not marks.can_parse([column])]
    if len(columns) > 2 and len(non_mark_columns) == 1 and non_mark_columns[0] is not columns[0]:
        fix = "If it names the rows of a cross table, set `objects:` to it."
        diagnostics.add_note(
            f"Only the column {quote_text(non_mark_columns[0].name)} has values other than marks.",
            fix,
        )
