"""The layout of an xlsb sheet. Record names and offsets are those of [MS-XLSB]."""

from struct import unpack_from
from zipfile import ZipFile

from fcasite.fca.tables.number_format import NumberFormat
from fcasite.formats.workbooks.archive import iterate_records, read_styles_member
from fcasite.formats.workbooks.format_codes import resolve_styles
from fcasite.formats.workbooks.layout import (
    MIN_ROW_HEIGHT,
    CellRange,
    SheetLayout,
)

_ROW_HDR, _FMT, _XF, _COL_INFO, _MERGE_CELL, _BEGIN_CELL_XFS = 0, 44, 47, 60, 176, 617
_FILLED_CELLS = (*range(2, 12), 62)
_ROW_HIDDEN, _ROW_CUSTOM_HEIGHT = 0x1000, 0x2000


def read_layout(archive: ZipFile, member: str) -> SheetLayout:
    """The layout of the sheet that is stored in `member`."""
    layout, styles, row = SheetLayout(), _read_styles(archive), 0
    for record_type, record in iterate_records(archive.read(member)):
        if record_type in _FILLED_CELLS and styles:
            column, style = unpack_from("<II", record)
            if number_format := styles.get(style & 0xFFFFFF):
                layout.number_formats[column][row] = number_format
        elif record_type == _ROW_HDR:
            row, twips, flags = unpack_from("<I4xHH", record)
            if flags & _ROW_HIDDEN or (flags & _ROW_CUSTOM_HEIGHT and twips < 20 * MIN_ROW_HEIGHT):
                layout.hidden_rows.append(range(row, row + 1))
        elif record_type == _COL_INFO:
            layout.add_column_record(*unpack_from("<III4xH", record))
        elif record_type == _MERGE_CELL:
            layout.merged_ranges.append(CellRange.from_bounds(*unpack_from("<4I", record)))
    return layout


def _read_styles(archive: ZipFile) -> dict[int, NumberFormat]:
    codes: dict[int, str] = {}
    format_ids: list[int] = []
    for record_type, record in iterate_records(read_styles_member(archive)):
        if record_type == _FMT:
            format_id, length = unpack_from("<HI", record)
            codes[format_id] = record[6 : 6 + 2 * length].decode("utf-16le", "replace")
        elif record_type == _BEGIN_CELL_XFS:
            format_ids.clear()  # The preceding XF records describe named styles.
        elif record_type == _XF:
            format_ids += unpack_from("<2xH", record)
    return resolve_styles(format_ids, codes)
