"""Removal of the rows of a table that are not data: totals and footnotes."""

import numpy as np

from fcasite.diagnostics import Diagnostics
from fcasite.errors import quote_text
from fcasite.formats.sheets import footnotes, totals
from fcasite.formats.sheets.sheet import Sheet

_DELETE_ROW_HINT = "Delete it from the file if it is not an object."


def drop_non_data_rows(sheet: Sheet, diagnostics: Diagnostics) -> Sheet:
    """`sheet` without totals and footnotes. A row that only resembles one gets a warning."""
    if sheet.lines is None or sheet.row_count < 2 or len(sheet.columns) < 2:
        return sheet
    sheet = _drop_footnotes(sheet, diagnostics)
    data_sheet = _drop_summaries(sheet, diagnostics)
    if data_sheet.row_count > 1 and data_sheet.get_line_number(-1) != sheet.get_line_number(-1):
        return _drop_footnotes(data_sheet, diagnostics)  # Notes may precede the final total.
    return data_sheet


def _drop_footnotes(sheet: Sheet, diagnostics: Diagnostics) -> Sheet:
    tail_start = footnotes.find_sparse_tail(sheet)
    if tail_start == sheet.row_count:
        return sheet
    # Nothing below a table's total is data.
    is_below_total = tail_start > 2 and _has_final_summary(_take_first_rows(sheet, tail_start))
    start = tail_start if is_below_total else footnotes.find_footnotes(sheet, tail_start)
    for row in range(tail_start, start):
        text = footnotes.get_row_text(sheet, row)
        if " " in text and footnotes.is_after_empty_line(sheet, row):
            cause = f"{quote_text(text)} is separated like a footnote, but was read as a row."
            diagnostics.add_warning(cause, _DELETE_ROW_HINT, sheet.get_line_number(row))
            break
    if start == sheet.row_count:
        return sheet
    diagnostics.add_note(
        "The footnotes from this line on were omitted.", line=sheet.get_line_number(start)
    )
    return _take_first_rows(sheet, start)


def _drop_summaries(sheet: Sheet, diagnostics: Diagnostics) -> Sheet:
    if sheet.row_count < 3:
        return sheet
    rows = totals.find_summary_rows(sheet)
    if sheet.row_count - 1 not in rows and totals.has_total_label(sheet):
        cause = "This row looks like totals, but was read as data."
        diagnostics.add_warning(cause, _DELETE_ROW_HINT, sheet.get_line_number(-1))
    if not rows:
        return sheet
    cause = "This row summarizes the others, so it was omitted."
    if len(rows) > 1:
        cause = f"This row and {len(rows) - 1:,} more summarize others, so they were omitted."
    diagnostics.add_note(cause, line=sheet.get_line_number(rows[0]))
    return sheet.take_rows(np.delete(np.arange(sheet.row_count, dtype=np.int32), rows))


def _has_final_summary(sheet: Sheet) -> bool:
    return sheet.row_count - 1 in totals.find_summary_rows(sheet)


def _take_first_rows(sheet: Sheet, row_count: int) -> Sheet:
    return sheet.take_rows(np.arange(row_count, dtype=np.int32))
