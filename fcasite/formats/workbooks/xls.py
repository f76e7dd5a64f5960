"""The layout of an xls sheet. Record names and offsets are those of [MS-XLS]."""

import io
from collections.abc import Iterator
from struct import Struct, unpack_from

from olefile import OleFileIO

from fcasite.fca.tables.number_format import NumberFormat
from fcasite.formats.workbooks.format_codes import BLANK_VALUES, resolve_styles
from fcasite.formats.workbooks.layout import (
    MIN_ROW_HEIGHT,
    CellRange,
    SheetLayout,
)

_BOF, _EOF, _BOUND_SHEET, _FORMAT, _XF = 0x809, 0x0A, 0x85, 0x41E, 0xE0
_ROW, _COL_INFO, _MERGE_CELLS, _DB_CELL = 0x208, 0x7D, 0xE5, 0xD7
_FORMULA, _NUMBER, _RK, _MUL_RK = 0x06, 0x203, 0x27E, 0xBD
_TEXT_CELLS = (0xFD, 0x204, 0x205, 0xD6)  # LabelSst, Label, BoolErr and RString.
_BIFF8 = b"\x00\x06"
_ROW_HIDDEN, _ROW_CUSTOM_HEIGHT = 0x20, 0x40
_EMPTY_RESULT = b"\x03\0\0\0\0\0\xff\xff"
_RECORD_HEADER = Struct("<HH")


def read_layout(content: bytes, sheet_index: int) -> SheetLayout:
    """The layout of the sheet at `sheet_index` in the file whose bytes are `content`."""
    with OleFileIO(io.BytesIO(content)) as file:
        stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    sheet_offsets, styles = _read_globals(stream)
    layout, formulas, has_results = SheetLayout(), [], False
    for record_type, record in _iterate_records(stream, sheet_offsets[sheet_index]):
        if styles and record_type in (_RK, _NUMBER, _FORMULA, _MUL_RK):
            row, first = unpack_from("<HH", record)
            offsets = range(4, len(record) - 2, 6) if record_type == _MUL_RK else (4,)
            for column, offset in enumerate(offsets, first):
                if number_format := styles.get(record[offset] | record[offset + 1] << 8):
                    layout.number_formats[column][row] = number_format
        elif styles and record_type in _TEXT_CELLS:
            row, column, style = unpack_from("<HHH", record)
            if styles.get(style) == BLANK_VALUES:
                layout.number_formats[column][row] = BLANK_VALUES
        if record_type == _ROW:
            row, twips, flags = unpack_from("<H4xH4xH", record)
            if flags & _ROW_HIDDEN or (flags & _ROW_CUSTOM_HEIGHT and twips < 20 * MIN_ROW_HEIGHT):
                layout.hidden_rows.append(range(row, row + 1))
        elif record_type == _COL_INFO:
            layout.add_column_record(*unpack_from("<HHH2xH", record))
        elif record_type == _MERGE_CELLS:
            for bounds in Struct("<4H").iter_unpack(record[2:]):
                layout.merged_ranges.append(CellRange.from_bounds(*bounds))
        elif record_type == _FORMULA:
            formulas.append(unpack_from("<HH", record))
            has_results |= record[6:14] != _EMPTY_RESULT
        elif record_type == _DB_CELL:
            # Spreadsheet programs write this index. Libraries that cannot compute do not.
            has_results = True
    layout.uncomputed_cells = [] if has_results else formulas
    return layout


def _read_globals(stream: bytes) -> tuple[list[int], dict[int, NumberFormat]]:
    """The offset of each sheet in `stream`, and the number formats by style index."""
    sheet_offsets: list[int] = []
    format_ids: list[int] = []
    codes: dict[int, str] = {}
    for record_type, record in _iterate_records(stream, 0):
        if record_type == _BOUND_SHEET:
            sheet_offsets += unpack_from("<I", record)
        elif record_type == _XF:
            format_ids += unpack_from("<2xH", record)
        elif record_type == _FORMAT and stream[4:6] == _BIFF8:
            format_id, flags = unpack_from("<H2xB", record)
            codes[format_id] = record[5:].decode("utf-16le" if flags & 1 else "latin-1", "replace")
    return sheet_offsets, resolve_styles(format_ids, codes)


def _iterate_records(stream: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    """The records of the substream at `offset`, without those of embedded charts."""
    depth = 0
    while offset + 4 <= len(stream):
        record_type, size = _RECORD_HEADER.unpack_from(stream, offset)
        offset += 4 + size
        if record_type == _BOF:
            depth += 1
        elif record_type == _EOF and not (depth := depth - 1):
            return
        elif depth == 1:
            yield record_type, stream[offset - size : offset]
