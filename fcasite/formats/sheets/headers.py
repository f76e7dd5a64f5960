"""Headers of several rows: detecting them, and joining them into one name for each column."""

import re
from collections.abc import Sequence
from itertools import compress

from fcasite._core.arrays import Counts
from fcasite.errors import make_input_error
from fcasite.fca.tables.column import Column
from fcasite.formats.sheets.grid import CellGrid
from fcasite.parsing.markers import BOOLEAN_WORDS, PLACEHOLDERS
from fcasite.parsing.patterns import NUMERIC_CELL

SAMPLE_ROW_COUNT = 200
YEAR = re.compile(r"(19|20)\d\d")

_SEPARATOR_CELL = re.compile(r":?-{3,}:?|:-+:?|-+:|={3,}")
_QUALTRICS_ID = re.compile(r"""\{["']ImportId["']:.*""")
_SURVEYMONKEY_LABELS = frozenset({"Response", "Open-Ended Response"})
_ORANGE_TYPE = re.compile(r"discrete|continuous|string|text|time|basket|[dcst]?|\S+( \S+)+")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+)( |$))*")
_UNIT = re.compile(
    r"\(\D.*\)|\[.+\]|[%$€£°]|°[CF]|USD|EUR|GBP|CHF|years?|days?|min|sec|ppm|mph"
    r"|[kMcmµn]?(m|g|s|h|l|L|t|V|A|W|Wh|J|N|Pa|Hz|K|mol)[23²³]?(/\w+)?"
)

Row = list[str]


def count_header_rows(grid: CellGrid, rows: Counts) -> int:
    """How many of `rows`, the indices of the non-empty rows from the header on, are the header.

    Raises:
        InputError: If the second row is as likely a header as data.
    """
    if len(rows) < 3:
        return 1
    top, second, third = get_padded_rows(grid, rows[:3])
    if len(top) < 2:
        return 1
    if is_separator(second) or _is_qualtrics_ids(second):
        return 2
    if _is_qualtrics_ids(third):
        return 3
    if _is_orange_header(second, third):
        return 3 if all(map(_ORANGE_FLAGS.fullmatch, third)) else 2
    if has_subheader(grid, rows):
        return 2
    if any(cell.lower() in BOOLEAN_WORDS or NUMERIC_CELL.fullmatch(cell) for cell in second):
        return 1
    columns = grid.build_columns(second, rows[2 : 2 + SAMPLE_ROW_COUNT])
    # A dash marks a column without a unit, unless the rows below use it as a value.
    if set(second) <= {"", "-"} and not any("-" in column.values for column in columns):
        return 2
    labelled_columns = [column for column in columns if column.name.lower() not in PLACEHOLDERS]
    if not labelled_columns or any(column.name in column.values for column in labelled_columns):
        return 1
    numeric_names = [column.name for column in labelled_columns if is_numeric_column(column)]
    if len(numeric_names) == len(labelled_columns) and _is_units(second):
        return 2
    if _has_expanded_names(top, second):
        return 2
    categorical_count = sum(
        3 * len(column.values) <= len(column.codes) for column in labelled_columns
    )
    if len(set(numeric_names)) > 1 or (categorical_count > 1 and top[0] and not second[0]):
        first_line, second_line = grid.lines[rows[:2]].tolist()
        cause = "This row is unlike the rows below it, so it may be part of the header."
        fix = (
            f"Set `header_row:` to [{first_line}, {second_line}] if it is,"
            f" or to {first_line} if it is data."
        )
        raise make_input_error(cause, fix, second_line)
    return 1


def has_subheader(grid: CellGrid, rows: Counts) -> bool:
    """Whether the second of `rows` names the options of groups that the first row names."""
    top, second = get_padded_rows(grid, rows[:2])
    is_grouped = _flag_grouped_columns(top, second)
    if len(rows) < 3 or not (any(is_grouped) or _SURVEYMONKEY_LABELS.intersection(second)):
        return False
    columns = grid.build_columns(second, rows[2 : 2 + SAMPLE_ROW_COUNT])
    # The column of identifiers has a name in the first row alone, and a cell in every other.
    has_single_name = any(
        upper and not column.name and "" not in column.values
        for upper, column in zip(top, columns, strict=True)
    )
    labelled_columns = [column for column in columns if column.name in _SURVEYMONKEY_LABELS]
    if labelled_columns and (len(labelled_columns) > 1 or has_single_name):
        return not any(column.name in column.values for column in labelled_columns)
    ungrouped_pairs = [
        pair for *pair, flag in zip(top, second, is_grouped, strict=True) if not flag
    ]
    options = list(compress(columns, is_grouped))
    if any(upper and lower not in ("", upper) for upper, lower in ungrouped_pairs):
        return has_single_name and bool(options) and all(map(_is_checkbox, options))
    if any(upper for upper, _ in ungrouped_pairs):
        return all(map(_is_option_label, options))
    return all(_is_option_label(column) and _is_numeric_or_boolean(column) for column in options)


def join_header_rows(header_rows: Sequence[Row]) -> Row:
    """One name for each column: `Question - Option`, or `price (EUR)` for a row of units."""
    top, *lower_rows = header_rows
    if not lower_rows:
        return top
    if _is_orange_header(lower_rows[0], lower_rows[-1]):
        return top
    is_qualtrics = any(map(_is_qualtrics_ids, lower_rows)) or _has_expanded_names(
        top, lower_rows[0]
    )
    lower_rows = [row for row in lower_rows if not (is_separator(row) or _is_qualtrics_ids(row))]
    if is_qualtrics and lower_rows:
        return [" ".join(text.split()) or key for key, text in zip(top, lower_rows[0], strict=True)]
    names = top
    for row in lower_rows:
        is_grouped = _flag_grouped_columns(names, row)
        is_units = _is_units(row) and not (
            any(is_grouped) or _SURVEYMONKEY_LABELS.intersection(row)
        )
        group, joined_names = "", []
        for name, cell in zip(names, row, strict=True):
            group = name or group
            joined_names.append(_join_name(group, cell, is_units) if cell else name)
        names = joined_names
    return names


def get_padded_rows(grid: CellGrid, rows: Counts) -> list[Row]:
    """The cells of `rows`, padded with empty ones to equal length."""
    cells = [grid.get_row(row) for row in rows.tolist()]
    column_count = max(map(len, cells))
    return [row + [""] * (column_count - len(row)) for row in cells]


def is_numeric_column(column: Column) -> bool:
    """Whether the first values of `column` are numbers or missing, and not all are missing."""
    values = (
        value for value in column.values[:SAMPLE_ROW_COUNT] if value.lower() not in PLACEHOLDERS
    )
    return bool(NUMERIC_CELL.fullmatch(next(values, ""))) and all(
        map(NUMERIC_CELL.fullmatch, values)
    )


def _join_name(name: str, cell: str, is_unit: bool) -> str:
    if not name or cell == name:
        return cell
    if cell in _SURVEYMONKEY_LABELS or cell == "-":
        return name
    if is_unit:
        return f"{name} {cell}" if cell[0] in "([" else f"{name} ({cell})"
    return f"{name} - {cell}"


def _flag_grouped_columns(top: Row, second: Row) -> list[bool]:
    """Which columns share a name of `top`: it is followed by empty cells, or is a merged cell."""
    is_grouped = [False] * len(top)
    group = ""
    for index, (upper, lower) in enumerate(zip(top, second, strict=True)):
        if group and upper in ("", group) and lower and second[index - 1] not in ("", lower):
            is_grouped[index - 1] = is_grouped[index] = True
        group = upper or group
    return is_grouped


def _is_checkbox(column: Column) -> bool:
    return set(column.values) <= {"", column.name}


def _is_option_label(column: Column) -> bool:
    """Whether the name of `column` is the only value of a checkbox, or none of its values."""
    if _is_checkbox(column):
        return True
    is_number = NUMERIC_CELL.fullmatch(column.name) and not YEAR.fullmatch(column.name)
    return not is_number and column.name not in column.values


def _is_numeric_or_boolean(column: Column) -> bool:
    return (
        is_numeric_column(column)
        or {value.lower() for value in column.values if value} <= BOOLEAN_WORDS
    )


def is_separator(row: Row) -> bool:
    """Whether `row` is the line of dashes below the header of a Markdown or aligned table."""
    return any(row) and all(map(_SEPARATOR_CELL.fullmatch, filter(None, row)))


def _is_qualtrics_ids(row: Row) -> bool:
    return any(row) and all(map(_QUALTRICS_ID.fullmatch, filter(None, row)))


def _has_expanded_names(top: Row, second: Row) -> bool:
    """Whether `second` expands a name of `top`, as Qualtrics puts `Start Date` below its key."""
    return any(
        " " in lower and " " not in upper and lower.replace(" ", "").lower() == upper.lower()
        for upper, lower in zip(top, second, strict=True)
    )


def _is_orange_header(types: Row, flags: Row) -> bool:
    """Whether the rows are the column types and roles of Orange's `.tab` format."""
    if types == flags and not {"discrete", "continuous"}.intersection(types):
        return False
    if not all(map(_ORANGE_TYPE.fullmatch, types)):
        return False
    if all(map(_ORANGE_FLAGS.fullmatch, flags)) and {"class", "meta"}.intersection(flags):
        return True
    return len(types) > 1 and set(types) <= {"discrete", "continuous", "string", "time"}


def _is_units(row: Row) -> bool:
    """Whether `row` has no name in its first cell, or holds only well-known units."""
    cells = [cell for cell in row if cell.lower() not in PLACEHOLDERS]
    return not row[0] or all(map(_UNIT.fullmatch, cells))
