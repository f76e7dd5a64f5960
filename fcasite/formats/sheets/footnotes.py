"""Notes below a table."""

import re

from fcasite.formats.sheets.sheet import Sheet
from fcasite.parsing.markers import CROSS_MARKS

_MAX_FOOTNOTES = 100
_MIN_SENTENCE_WORDS = 6
_NOTE_MARKER = re.compile(
    r"(?i)(?:(?:data )?sources?|(?:foot)?notes?|quellen?|anmerkung(?:en)?|hinweise?|stand"
    r"|legende?|n\.?b\.?)\s*:|[*†‡©¹²³]+\s*\w+|[(\[]?\w[)\]]\s+\w"
)


def find_sparse_tail(sheet: Sheet) -> int:
    """The index from which on each row is one text, or a note's label and its text."""
    start = sheet.row_count
    while start > max(1, sheet.row_count - _MAX_FOOTNOTES) and _is_sparse(sheet, start - 1):
        start -= 1
    return start


def find_footnotes(sheet: Sheet, tail_start: int) -> int:
    """The index of the first footnote from `tail_start` on, or the row count of `sheet`.

    An object without attributes is also a single cell, so a footnote needs a further indicator.
    """
    for row in range(tail_start, sheet.row_count):
        text = get_row_text(sheet, row)
        if is_after_empty_line(sheet, row):
            is_sentence = len(text.split()) >= _MIN_SENTENCE_WORDS
            # If no other row is sparse and the cells contain values, a single phrase is a note.
            is_phrase = " " in text and row == tail_start and _has_value_cells(sheet, tail_start)
            if _NOTE_MARKER.match(text) or is_sentence or is_phrase:
                return row
        elif _NOTE_MARKER.match(text) and not _NOTE_MARKER.match(get_row_text(sheet, 0)):
            return row
    return sheet.row_count


def is_after_empty_line(sheet: Sheet, row: int) -> bool:
    """Whether an empty line precedes `row`, but not the row before it."""
    return _count_empty_lines(sheet, row) > 0 and (
        row < 2 or not _count_empty_lines(sheet, row - 1)
    )


def get_row_text(sheet: Sheet, row: int) -> str:
    return " ".join(filter(None, sheet.get_row(row)))


def _count_empty_lines(sheet: Sheet, row: int) -> int:
    assert sheet.lines is not None
    line_count = int(sheet.lines[row] - sheet.lines[row - 1])
    return max(0, line_count - 1 - get_row_text(sheet, row - 1).count("\n"))


def _is_sparse(sheet: Sheet, row: int) -> bool:
    first, *other_cells = [cell for cell in sheet.get_row(row) if cell] or [""]
    if not other_cells:
        return any(map(str.isalpha, first))
    # Constant columns carry no information about the row.
    cells = zip(sheet.columns, sheet.get_row(row), strict=True)
    varying_cells = [cell for column, cell in cells if len(column.values) > 1]
    if list(filter(None, varying_cells)) == [first] and len(varying_cells) > 1:
        return bool(_NOTE_MARKER.match(first))
    is_label = first in ("*", "**") or (first.endswith(":") and bool(_NOTE_MARKER.match(first)))
    return is_label and len(other_cells) == 1


def _has_value_cells(sheet: Sheet, tail_start: int) -> bool:
    rows = [
        sheet.get_row(row)[1:] for row in range(max(0, tail_start - _MAX_FOOTNOTES), tail_start)
    ]
    has_values = any(
        len(cell) > 1 and cell.lower() not in CROSS_MARKS for row in rows for cell in row
    )
    return has_values and all(map(any, rows))
