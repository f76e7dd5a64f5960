"""Detecting that the first row of a table is data, which would be lost as a header."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fcasite.diagnostics import Diagnostics
from fcasite.errors import InputError, make_input_error
from fcasite.fca.tables.column import Column
from fcasite.formats.sheets.headers import YEAR, is_numeric_column
from fcasite.formats.sheets.sheet import Sheet
from fcasite.parsing.markers import CROSS_MARKS, PLACEHOLDERS
from fcasite.parsing.patterns import NUMERIC_CELL

_SAMPLE_SIZE = 20
_DIGITS = re.compile(r"\d+")


def check_header(sheet: Sheet) -> None:
    """Raise an `InputError` if the names of `sheet` resemble the cells of their columns."""
    if sheet.header_line is None or not sheet.row_count:
        return
    if not sheet.names[0] and len(set(sheet.names)) == len(sheet.names):
        return
    if _has_text_header_above_numbers(sheet):
        return
    named_columns = _select_named_columns(sheet)
    numbers = [column.name for column in named_columns if NUMERIC_CELL.fullmatch(column.name)]
    if _is_label_sequence(numbers):
        return
    matches = [column for column in named_columns if _is_named_like_a_cell(column)]
    # A value cannot recur in a column of unique values, so such a column is not counted.
    counterexample_count = sum(
        2 * len(column.values) <= sheet.row_count
        for column in named_columns
        if column not in matches
    )
    is_majority = 2 * len(matches) > len(named_columns)
    if is_majority or len(matches) > counterexample_count:
        raise make_header_error(sheet)


def make_header_error(sheet: Sheet) -> InputError:
    cause = "This line may be the header, but it looks like the rows below it."
    fix = f"Set `header_row:` to 0 if it is data, or to {sheet.header_line} if it is the header."
    return make_input_error(cause, fix, sheet.header_line)


def drop_repeated_headers(sheet: Sheet, diagnostics: Diagnostics) -> Sheet:
    """`sheet` without the copies of its header that result from concatenating files."""
    if sheet.header_line is None or len(sheet.columns) < 2:
        return sheet
    if not all(column.name in column.values for column in sheet.columns):
        return sheet
    is_copy = np.logical_and.reduce(
        [column.codes == column.values.index(column.name) for column in sheet.columns]
    )
    if not is_copy.any():
        return sheet
    data = sheet.take_rows(np.flatnonzero(~is_copy).astype(np.int32))
    if not _has_text_header_above_numbers(data):
        return sheet
    cause = f"Rows that repeat the header were omitted: {int(is_copy.sum()):,}."
    diagnostics.add_note(cause, line=sheet.get_line_number(int(is_copy.argmax())))
    return data


def mask_digits(text: str) -> str:
    """`text` with each run of digits replaced by one zero, so that `r1` and `r20` are equal."""
    return _DIGITS.sub("0", text)


def _select_named_columns(sheet: Sheet) -> list[Column]:
    return [column for column in sheet.columns if column.name.lower() not in PLACEHOLDERS]


def _has_text_header_above_numbers(sheet: Sheet) -> bool:
    return any(
        not NUMERIC_CELL.fullmatch(column.name) and is_numeric_column(column)
        for column in _select_named_columns(sheet)
    )


def _is_label_sequence(numbers: Sequence[str]) -> bool:
    """Whether the header cells `numbers` are years, or three or more equidistant integers."""
    if not numbers or not all(number.isdecimal() and len(number) < 19 for number in numbers):
        return False
    steps = [second - first for first, second in pairwise(map(int, numbers))]
    if not steps or 0 in steps:
        return False
    if all(map(YEAR.fullmatch, numbers)):
        return True
    return len(steps) > 1 and len(set(steps)) == 1


def _is_named_like_a_cell(column: Column) -> bool:
    name = column.name
    sample = [value for value in column.values[:_SAMPLE_SIZE] if value]
    if name in column.values:
        # The only value of a checkbox is often its name.
        is_constant = "" not in column.values and len(column.codes) > 2
        return len(sample) > 1 or is_constant or name.lower() in CROSS_MARKS
    if NUMERIC_CELL.fullmatch(name):
        return is_numeric_column(column) and _is_near_values(name, sample)
    if "@" in name:
        return bool(sample) and all("@" in value for value in sample)
    return bool(_DIGITS.search(name)) and set(map(mask_digits, sample)) == {mask_digits(name)}


def _is_near_values(number: str, values: Sequence[str]) -> bool:
    """Whether `number` has the form of one of `values`, and about its length."""
    if set(values) <= {"0", "1"}:
        return number in ("0", "1")
    if YEAR.fullmatch(number):
        return any(map(YEAR.fullmatch, values))
    pattern = mask_digits(number)
    return any(
        mask_digits(value) == pattern and abs(len(value) - len(number)) <= 1 for value in values
    )
