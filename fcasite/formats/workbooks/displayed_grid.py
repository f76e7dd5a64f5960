"""The grid of a sheet as it is displayed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from fcasite._core.arrays import Flags
from fcasite.diagnostics import Diagnostics
from fcasite.errors import format_names, make_input_error
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.number_format import STORED_NUMBER, NumberFormat
from fcasite.formats.model import ReadOptions
from fcasite.formats.sheets.grid import CellGrid, find_common_format, normalize_texts
from fcasite.formats.workbooks.format_codes import BLANK_NUMBERS, BLANK_VALUES
from fcasite.formats.workbooks.layout import CellRange, SheetLayout, format_column_letters
from fcasite.formats.workbooks.merges import Rows, fill_merged_ranges, find_header

_GENERAL = NumberFormat()


def build_grid(
    rows: Rows, columns: range, layout: SheetLayout, options: ReadOptions, diagnostics: Diagnostics
) -> CellGrid:
    """The visible cells, with merged values in all their cells.

    Args:
        rows: The stored values, from the sheet's first row on. They are modified.
        columns: The indices in the sheet of the columns that `rows` holds.
        layout: How the sheet is displayed.
        options: For `hidden_rows`, `header_row` and the columns that are named.
        diagnostics: Receives a note on what is omitted.
    """
    _hide_blanked_cells(rows, columns, layout, diagnostics)
    _pad_codes(rows, columns, layout)
    formats = _collect_number_formats(rows, columns, layout)
    is_hidden_row = _mark_ranges(layout.hidden_rows, range(len(rows)))
    is_dropped = np.zeros(len(rows), np.bool_)
    if ranges := _clip_ranges(layout.merged_ranges, len(rows), columns):
        dropped_rows = fill_merged_ranges(rows, ranges, join_headers=options.header_row is None)
        is_dropped[list(dropped_rows)] = True
        if dropped_rows:
            cause = "Rows of merged headings were not read as objects; this is the first."
            diagnostics.add_note(cause, line=min(dropped_rows) + 1)
    is_hidden = _mark_ranges(layout.hidden_columns, columns)
    if is_hidden.any():
        is_hidden &= ~_mark_named_columns(rows, len(columns), options)
    is_visible = (~is_hidden).tolist()
    if options.hidden_rows is None:
        _reject_hidden_rows(rows, np.flatnonzero(is_hidden_row & ~is_dropped).tolist(), is_visible)
    if options.hidden_rows != "include":
        is_dropped |= is_hidden_row
    uncomputed_columns = _check_formulas(layout, columns, is_dropped, is_hidden)

    selected_rows = np.flatnonzero(~is_dropped).tolist()
    rows = [rows[index] for index in selected_rows]
    formats = {
        column: [cells[index] for index in selected_rows] for column, cells in formats.items()
    }
    hidden_columns = {
        index: replace(
            Column.from_cells("", normalize_texts(row[index] if row else "" for row in rows)),
            number_format=find_common_format(formats.get(index, [])[find_header(rows) + 1 :]),
        )
        for index in np.flatnonzero(is_hidden).tolist()
        if any(row[index] for row in rows if row)
    }
    if hidden_columns:
        letters = [format_column_letters(columns[index]) for index in hidden_columns]
        fix = "To use one, name it under `columns:` or `scales:`."
        diagnostics.add_note(f"Omitted (hidden in the sheet): column {format_names(letters)}.", fix)
    if is_hidden.any():
        rows = [list(compress(row, is_visible)) for row in rows]
    visible_columns = enumerate(compress(range(len(columns)), is_visible))
    return replace(
        CellGrid.from_rows(rows),
        lines=np.array(selected_rows, np.int32) + 1,
        hidden_columns=[
            column for index, column in hidden_columns.items() if index not in uncomputed_columns
        ],
        number_formats={
            new_index: formats[old_index]
            for new_index, old_index in visible_columns
            if old_index in formats
        },
    )


def _hide_blanked_cells(
    rows: Rows, columns: range, layout: SheetLayout, diagnostics: Diagnostics
) -> None:
    """Clear the cells that their format blanks. A column with no other value becomes hidden."""
    blanked_cells: dict[int, dict[int, str]] = {}
    blank_formats = {BLANK_NUMBERS, BLANK_VALUES}
    for column, formats in layout.number_formats.items():
        if column not in columns or blank_formats.isdisjoint(formats.values()):
            continue
        index = column - columns.start
        for row in [row for row, cell_format in formats.items() if cell_format in blank_formats]:
            number_format = formats.pop(row)
            text = rows[row][index] if 0 <= row < len(rows) and rows[row] else ""
            if text and (number_format == BLANK_VALUES or STORED_NUMBER.fullmatch(text)):
                blanked_cells.setdefault(index, {})[row] = text
                rows[row][index] = ""
    header = find_header(rows) if blanked_cells else 0
    cleared_rows: list[int] = []
    for index, texts in blanked_cells.items():
        if max(texts) <= header or any(row[index] for row in rows[header + 1 :] if row):
            cleared_rows += texts
            continue
        layout.hidden_columns.append(columns[index : index + 1])
        for row, text in texts.items():
            rows[row][index] = text if row >= header else ""
    if cleared_rows:
        cause = "Cells that their number format blanks were read as empty, from this row on."
        diagnostics.add_note(cause, line=min(cleared_rows) + 1)


def _pad_codes(rows: Rows, columns: range, layout: SheetLayout) -> None:
    """A number with leading zeros is a code, so its displayed text becomes its value."""
    for column, formats in layout.number_formats.items():
        if column not in columns or not any(map(_is_code_format, set(formats.values()))):
            continue
        index = column - columns.start
        for row, number_format in list(formats.items()):
            if _is_code_format(number_format) and 0 <= row < len(rows) and rows[row]:
                rows[row][index] = formats.pop(row).format_number(rows[row][index])


def _is_code_format(number_format: NumberFormat) -> bool:
    is_amount = number_format.decimal_count or number_format.grouped or number_format.percent
    return number_format.integer_digits > 1 and not is_amount


def _collect_number_formats(
    rows: Rows, columns: range, layout: SheetLayout
) -> dict[int, list[NumberFormat | None]]:
    """The `number_formats` of a `Grid` of all `rows` and `columns`."""
    formats_by_column = {}
    for column, formats in layout.number_formats.items():
        if formats and column in columns:
            texts = [row[column - columns.start] if row else "" for row in rows]
            numbers = set(filter(STORED_NUMBER.fullmatch, set(texts)))
            formats_by_column[column - columns.start] = [
                formats.get(row, _GENERAL) if text in numbers else None
                for row, text in enumerate(texts)
            ]
    return formats_by_column


def _clip_range(indices: range, bounds: range) -> range:
    """The part of `indices` within `bounds`, counted from the start of `bounds`."""
    start, stop = max(indices.start, bounds.start), min(indices.stop, bounds.stop)
    return range(start - bounds.start, max(start, stop) - bounds.start)


def _clip_ranges(ranges: Iterable[CellRange], row_count: int, columns: range) -> list[CellRange]:
    clipped_ranges = (
        CellRange(
            _clip_range(cell_range.rows, range(row_count)), _clip_range(cell_range.columns, columns)
        )
        for cell_range in ranges
        if cell_range.columns.start in columns
    )
    return [cell_range for cell_range in clipped_ranges if cell_range.rows and cell_range.columns]


def _mark_ranges(ranges: Iterable[range], bounds: range) -> Flags:
    flags = np.zeros(len(bounds), np.bool_)
    for indices in ranges:
        clipped_range = _clip_range(indices, bounds)
        flags[clipped_range.start : clipped_range.stop] = True
    return flags


def _mark_named_columns(rows: Rows, column_count: int, options: ReadOptions) -> Flags:
    """The columns whose first value from the header on is a name that the project gives."""
    names = normalize_texts(
        filter(None, (options.objects, options.attributes, *(options.named_columns or ())))
    )
    folded_names = set(map(str.casefold, names))
    flags = np.zeros(column_count, np.bool_)
    for index in range(column_count) if names else ():
        cells = (row[index] for row in rows[find_header(rows) :] if row)
        flags[index] = (
            normalize_texts([next(filter(None, cells), "")])[0].casefold() in folded_names
        )
    return flags


def _reject_hidden_rows(rows: Rows, hidden_rows: list[int], is_visible: Sequence[bool]) -> None:
    if non_empty_rows := [index for index in hidden_rows if any(compress(rows[index], is_visible))]:
        subject = (
            "This row is"
            if len(non_empty_rows) == 1
            else f"This row and {len(non_empty_rows) - 1:,} more are"
        )
        fix = "Set `hidden_rows:` to skip to omit such rows, or to include to publish them."
        raise make_input_error(
            f"{subject} hidden or filtered out in the sheet.", fix, non_empty_rows[0] + 1
        )


def _check_formulas(
    layout: SheetLayout, columns: range, is_dropped: Flags, is_hidden: Flags
) -> set[int]:
    """Raise on a visible formula without a result. Return the hidden columns that have one."""
    hidden_columns = set()
    for row, column in layout.uncomputed_cells:
        if row < len(is_dropped) and is_dropped[row]:
            continue
        if not any(column in indices for indices in layout.hidden_columns) or (
            column in columns and not is_hidden[column - columns.start]
        ):
            cell = f"{format_column_letters(column)}{row + 1}"
            cause = f"The cell {cell} holds a formula whose result is not stored in the file."
            fix = "Open the workbook in a spreadsheet program, recalculate it and save it."
            raise make_input_error(cause, fix, row + 1)
        hidden_columns.add(column - columns.start)
    return hidden_columns
