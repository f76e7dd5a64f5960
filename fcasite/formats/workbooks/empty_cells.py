"""Counting of the empty cells in the bounding box of a sheet's content.

calamine allocates them all and aborts the process if memory runs out, so they are counted first.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from zipfile import ZipFile

from fcasite.formats.workbooks.archive import find_sheet_member, iterate_records
from fcasite.formats.workbooks.layout import parse_column_letters

_BLOCK_BYTES = 1 << 22
# A cell that only has a style closes itself.
_XLSX_CELL = re.compile(rb'[<:]c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,10})""")
_XLS_DIMENSIONS = re.compile(rb"(?s)\0\x02\x0e\0(..\0\0..[\0\x01]\0.\0.[\0\x01])\0\0")
_XLS_MIN_CELL_BYTES = 6
_XLSB_ROW, _XLSB_FILLED_CELLS = 0, range(2, 12)


@dataclass
class _BoundingBox:
    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    non_empty_count: int = 0

    @property
    def empty_count(self) -> int:
        row_count, column_count = (
            max(indices) - min(indices) + 1 if indices else 0
            for indices in (self.rows, self.columns)
        )
        return row_count * column_count - self.non_empty_count


def count_empty_sheet_cells(archive: ZipFile, sheet_name: str) -> int:
    """The count for one sheet of an xlsx or xlsb file, which loads sheets singly; otherwise 0."""
    if (member := find_sheet_member(archive, sheet_name)) is None:
        return 0
    if member.endswith(".bin"):
        return _measure_xlsb_sheet(archive.read(member)).empty_count
    return _measure_xlsx_sheet(archive, member).empty_count


def count_empty_ods_cells(archive: ZipFile) -> int:
    """The count for all sheets of an ods file, which are loaded together; otherwise 0."""
    sheets, row, row_count, column = [_BoundingBox()], 0, 0, 0
    for block in (
        _iterate_xml_blocks(archive, "content.xml") if "content.xml" in archive.namelist() else ()
    ):
        for tag, values in _ODS_TAG.findall(block):
            repeat_count = int(match[1]) if (match := _ODS_REPEATS.search(values)) else 1
            if tag == b"table":
                sheets.append(_BoundingBox())
            elif tag == b"table-row":
                row, row_count, column = row + row_count, repeat_count, 0
            else:
                if b"value-type" in values or b"formula" in values:
                    sheets[-1].rows.update((row, row + row_count - 1))
                    sheets[-1].columns.update((column, column + repeat_count - 1))
                    sheets[-1].non_empty_count += row_count * repeat_count
                column += repeat_count
    return sum(sheet.empty_count for sheet in sheets)


def count_empty_xls_cells(raw: bytes) -> int:
    """A lower bound for all sheets: their declared ranges, less the cells that fit in `raw`."""
    ranges = (struct.unpack("<IIHH", match) for match in _XLS_DIMENSIONS.findall(raw))
    cells = sum(max(0, bottom - top) * max(0, right - left) for top, bottom, left, right in ranges)
    return cells - len(raw) // _XLS_MIN_CELL_BYTES


def _measure_xlsx_sheet(archive: ZipFile, member: str) -> _BoundingBox:
    box = _BoundingBox()
    for block in _iterate_xml_blocks(archive, member):
        if cells := _XLSX_CELL.findall(block):
            box.non_empty_count += len(cells)
            box.rows |= {int(cells[0][1]), int(cells[-1][1])}
            box.columns.update(map(parse_column_letters, {letters for letters, _ in cells}))
    return box


def _iterate_xml_blocks(archive: ZipFile, member: str) -> Iterator[bytes]:
    """The XML of `member` in blocks that end with a complete tag."""
    with archive.open(member) as stream:
        remainder = b""
        while chunk := stream.read(_BLOCK_BYTES):
            block, end, remainder = (remainder + chunk).rpartition(b">")
            yield block + end


def _measure_xlsb_sheet(part: bytes) -> _BoundingBox:
    box, row = _BoundingBox(), 0
    for record_type, content in iterate_records(part):
        if record_type == _XLSB_ROW:
            row = int.from_bytes(content[:4], "little")
        elif record_type in _XLSB_FILLED_CELLS:
            box.rows.add(row)
            box.columns.add(int.from_bytes(content[:4], "little"))
            box.non_empty_count += 1
    return box
