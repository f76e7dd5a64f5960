"""Rows that summarize other rows: totals, subtotals and means."""

import re
from functools import cache
from itertools import islice

import numpy as np

from fcasite._core.arrays import Counts, Floats
from fcasite.fca.tables.column import Column
from fcasite.formats.sheets.sheet import Sheet
from fcasite.parsing.markers import CROSS_MARKS

_SUM_WORDS = "(?:grand |sub-? ?)?totals?|sum|(?:gesamt|zwischen)?summe|(?:ins)?gesamt(?:ergebnis)?"
_MEAN_WORDS = "average|mean|mittelwert|durchschnitt"
_PLAIN_LABEL = re.compile(rf"(?i)(?:{_SUM_WORDS}|{_MEAN_WORDS}):?")
_LABEL = re.compile(rf"(?i)(?:{_SUM_WORDS}|{_MEAN_WORDS})\b.*|.* (?:{_SUM_WORDS}|ergebnis):?")
_MEAN_LABEL = re.compile(rf"(?i)(?:{_MEAN_WORDS})\b")
_LABEL_STEMS = ("total", "sum", "gesamt", "ergebnis", *_MEAN_WORDS.split("|"))
_AMOUNT = re.compile(r"([-+]?)[$€£¥]? ?(\d[\d.,'’ \xa0\u202f]{0,30}?)([eE][-+]\d\d?)? ?[%$€£¥]?")
_LABEL_COLUMN_COUNT = 3
_MAX_SEARCHED_VALUES = 20_000
_MAX_CANDIDATES = 2_000
_MAX_ROUNDING_ERROR = 0.02
"""The fraction by which a total may differ from the sum of rounded cells."""


def find_summary_rows(sheet: Sheet) -> list[int]:
    """The indices of the rows whose numbers show that they summarize others, ascending."""
    labels = _find_labels(sheet)
    last_row = sheet.row_count - 1
    if last_row not in labels and _can_be_unlabelled_total(sheet):
        labels[last_row] = ""
    if not labels or len(labels) > _MAX_CANDIDATES:
        return []
    amounts = _NumericCells(sheet)
    candidates = sorted(labels)
    data_rows = np.delete(np.arange(sheet.row_count), candidates)
    groups = np.split(data_rows, np.searchsorted(data_rows, candidates))
    summaries: list[int] = []
    single_row_summaries = []
    for index, row in enumerate(candidates):
        rows_above, rows_below = groups[index : index + 2]
        is_at_edge = row < data_rows.min(initial=last_row) or row > data_rows.max(initial=0)
        scopes = [rows_above, rows_below, data_rows] if is_at_edge else [rows_above, rows_below]
        if any(amounts.is_summary(row, scope, labels[row]) for scope in scopes):
            summaries.append(row)
        elif len(rows_above) == 1 and amounts.is_summary(
            row, rows_above, labels[row], min_addends=1
        ):
            single_row_summaries.append(row)
        elif (
            row == last_row
            and has_total_label(sheet)
            and _is_inexact_total(sheet, amounts, data_rows)
        ):
            summaries.append(row)
    return sorted(summaries + single_row_summaries) if summaries else []


def has_total_label(sheet: Sheet) -> bool:
    """Whether the first text of the last row is a word such as `Total`, beside an amount.

    A word that recurs, in a row without an empty cell, is a category.
    """
    cells = sheet.get_row(sheet.row_count - 1)
    label = next((cell for cell in cells if cell and not _AMOUNT.fullmatch(cell)), "")
    if not _PLAIN_LABEL.fullmatch(label) or not any(map(_is_amount, cells)):
        return False
    codes = sheet.columns[cells.index(label)].codes
    return "" in cells or bool((codes[:-1] != codes[-1]).all())


def _find_labels(sheet: Sheet) -> dict[int, str]:
    """The label of each row that is named like a summary, by the row's index."""
    labels: dict[int, str] = {}
    for column in islice(filter(_is_text_column, sheet.columns), _LABEL_COLUMN_COUNT):
        # Of very many values, only the last ones, which the last rows have, are searched.
        first_code = 0 if len(column.values) <= _MAX_SEARCHED_VALUES else len(column.values) - 5
        values = column.values[first_code:]
        searched_text = "\n".join(values).lower()
        if not any(stem in searched_text for stem in _LABEL_STEMS):
            continue
        for code, value in enumerate(values, first_code):
            if len(value) > 100 or not _LABEL.fullmatch(value):
                continue
            rows = np.flatnonzero(column.codes == code)[: _MAX_CANDIDATES + 1].tolist()
            # In statistics, `Total` recurs in complete rows as a category beside `Male`, `Female`.
            is_category = len(rows) > 1 and not re.match("(?i)sub|zwischen", value)
            labels |= {row: value for row in rows if not is_category or "" in sheet.get_row(row)}
            if len(labels) > _MAX_CANDIDATES:
                return labels
    return labels


def _can_be_unlabelled_total(sheet: Sheet) -> bool:
    """Whether the last row holds only numbers, and lacks a name that all other rows have."""
    cells = sheet.get_row(sheet.row_count - 1)
    non_empty_cells = list(filter(None, cells))
    if sheet.row_count < 4 or not any(map(_is_amount, non_empty_cells)):
        return False
    return all(map(_AMOUNT.fullmatch, non_empty_cells)) and any(
        not cell
        and (index == 0 or _is_text_column(column))
        and (column.codes[:-1] != column.codes[-1]).all()
        for index, (column, cell) in enumerate(zip(sheet.columns, cells, strict=True))
    )


def _is_text_column(column: Column) -> bool:
    return not _AMOUNT.fullmatch(column.values[0]) and column.values[0].lower() not in CROSS_MARKS


def _is_inexact_total(sheet: Sheet, amounts: "_NumericCells", data_rows: Counts) -> bool:
    """Whether the last row is a total although its numbers are not the sums of `data_rows`.

    Its only text is a unique label such as `Total`, or it lacks a text that all of them have, or
    it exceeds their sum where lines were skipped.
    """
    last_row = sheet.row_count - 1
    if len(data_rows) > 1 and _has_only_sum_label(sheet, data_rows):
        return True
    if len(data_rows) < 3:
        return False
    for column, cell in zip(sheet.columns, sheet.get_row(last_row), strict=True):
        if (
            not cell
            and _is_text_column(column)
            and (column.codes[data_rows] != column.codes[last_row]).all()
        ):
            return True
    has_skipped_lines = sheet.lines is not None and bool((np.diff(sheet.lines) > 1).any())
    return has_skipped_lines and amounts.is_above_sum(last_row, data_rows)


def _has_only_sum_label(sheet: Sheet, data_rows: Counts) -> bool:
    """Whether the only text of the last row is a word for a sum that none of `data_rows` has.

    `Average` may be a rating, and a row with further text may be the company named `Total`.
    """
    cells = sheet.get_row(sheet.row_count - 1)
    texts = [cell for cell in cells if any(map(str.isalpha, cell)) and not _is_amount(cell)]
    if len(texts) != 1 or _MEAN_LABEL.match(texts[0]):
        return False
    codes = sheet.columns[cells.index(texts[0])].codes
    return bool((codes[data_rows] != codes[-1]).all())


class _NumericCells:
    """The cells of a sheet as numbers, under either decimal mark. A cross counts as 1."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._parse_column = cache(_parse_column)

    def is_summary(self, row: int, scope: Counts, label: str, min_addends: int = 2) -> bool:
        """Whether `row` holds a sum of the rows `scope`, or a mean if `label` says so.

        Without a label, each of its amounts must be a sum or a mean.
        """
        columns = self._select_columns(row)
        is_mean = bool(_MEAN_LABEL.match(label))
        min_addends = min_addends if label else 3
        matches = (
            self._match_aggregate(column, row, scope, is_mean, min_addends) for column in columns
        )
        if label:
            return any(matches)
        sums = list(matches)
        return any(sums) and all(
            is_sum or self._match_aggregate(column, row, scope, True, min_addends)
            for column, is_sum in zip(columns, sums, strict=True)
        )

    def is_above_sum(self, row: int, scope: Counts) -> bool:
        """Whether each amount of `row` is greater than the sum of the rows `scope`."""
        columns = (self._parse_column(column, ".") for column in self._select_columns(row))
        return all(numbers[row] > np.nansum(numbers[scope]) for numbers in columns)

    def _select_columns(self, row: int) -> list[Column]:
        cells = zip(self._sheet.columns, self._sheet.get_row(row), strict=True)
        return [column for column, cell in cells if _is_amount(cell)]

    def _match_aggregate(
        self, column: Column, row: int, scope: Counts, is_mean: bool, min_addends: int
    ) -> bool:
        text = column.values[column.codes[row]]
        for decimal_mark in ".,":
            numbers = self._parse_column(column, decimal_mark)
            addends = numbers[scope][~np.isnan(numbers[scope])]
            if np.count_nonzero(addends) < min_addends:
                continue
            resolution = 10.0 ** -sum(map(str.isdigit, text.partition(decimal_mark)[2]))
            rounding_error = resolution / 2 * (1 if is_mean else len(addends))
            # Whole numbers are counts, which add up exactly, unless they are percentages.
            is_exact = resolution == 1 and not is_mean and numbers[row] != 100
            tolerance = min(
                rounding_error * (not is_exact), _MAX_ROUNDING_ERROR * abs(numbers[row])
            )
            expected = addends.mean() if is_mean else addends.sum()
            if np.isclose(expected, numbers[row], rtol=1e-9, atol=np.nan_to_num(tolerance)):
                return True
        return False


def _parse_column(column: Column, decimal_mark: str) -> Floats:
    numbers = [_parse_amount(value, decimal_mark) for value in column.values]
    return np.array(numbers, np.float64)[column.codes]


def _parse_amount(cell: str, decimal_mark: str) -> float:
    if not (amount := _AMOUNT.fullmatch(cell)):
        return 1 if cell.lower() in CROSS_MARKS else np.nan
    integer, _, fraction = amount[2].partition(decimal_mark)
    leading_digits, *digit_groups = re.split(r"\D", integer)
    if any(len(group) != 3 for group in digit_groups) or (fraction and not fraction.isdecimal()):
        return np.nan
    return float(f"{amount[1]}{leading_digits}{''.join(digit_groups)}.{fraction}{amount[3] or ''}")


def _is_amount(cell: str) -> bool:
    """Whether `cell` is a number that is not also a mark, as 0 and 1 are."""
    return bool(_AMOUNT.fullmatch(cell)) and not re.fullmatch(r"[01]([.,]0{1,2})?", cell)
