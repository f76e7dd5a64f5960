"""Spreadsheets of Excel and LibreOffice."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from fcasite.errors import InputError, make_input_error
from fcasite.formats.cell_values import format_cell_value
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.interrupts import use_default_sigint_handler
from fcasite.formats.limits import EMPTY_CELLS, SHEET_CELLS, UNZIPPED_BYTES
from fcasite.formats.sheets.grid import CellGrid
from fcasite.formats.table_selection import select_table

if TYPE_CHECKING:
    from zipfile import ZipFile

    from python_calamine import CalamineSheet, CalamineWorkbook

    from fcasite.formats.workbooks.layout import SheetLayout

_ZIP_SIGNATURE = b"PK\x03\x04"
_COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ISO_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M(\d+(?:\.\d+)?)S")


@use_default_sigint_handler()
def read_workbook(document: InputDocument) -> CellGrid:
    from python_calamine import CalamineError, PasswordError

    from fcasite.formats.workbooks.displayed_grid import build_grid
    from fcasite.formats.workbooks.empty_cells import count_empty_ods_cells, count_empty_xls_cells

    if document.raw.startswith(_ZIP_SIGNATURE):
        with _open_archive(document) as archive:
            UNZIPPED_BYTES.check_amount(sum(member.file_size for member in archive.infolist()))
            EMPTY_CELLS.check_amount(count_empty_ods_cells(archive))
    else:
        EMPTY_CELLS.check_amount(count_empty_xls_cells(document.raw))
    try:
        with _open_workbook(document) as workbook:
            sheet = _select_sheet(workbook, document)
            if sheet.start is None or sheet.end is None:
                return CellGrid.from_rows([])
            layout = _read_layout(document, sheet.name, workbook.sheet_names.index(sheet.name))
            rows, columns = _read_rows(sheet), range(sheet.start[1], sheet.end[1] + 1)
    except PasswordError:
        raise make_input_error(
            "This workbook has a password.", "Save a copy without one."
        ) from None
    except CalamineError as error:
        # calamine enforces this limit itself, before it allocates the cells.
        if match := re.search(r"(\d+) cells requested", str(error)):
            SHEET_CELLS.check_amount(int(match[1]))
        raise _make_corruption_error(error) from None
    return build_grid(rows, columns, layout, document.options, document.remarks)


def _open_workbook(document: InputDocument) -> "CalamineWorkbook":
    from zipfile import ZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(document.raw))
    except CalamineError:
        if not document.raw.startswith(_ZIP_SIGNATURE):
            raise
    # calamine rejects an archive whose two headers of a member differ, even in the timestamp.
    with _open_archive(document) as archive, ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, archive.read(name))
    buffer.seek(0)
    return CalamineWorkbook.from_filelike(buffer)


@contextmanager
def _open_archive(document: InputDocument) -> Iterator["ZipFile"]:
    from zipfile import ZipFile

    with _translate_read_errors(), ZipFile(io.BytesIO(document.raw)) as archive:
        yield archive


@contextmanager
def _translate_read_errors() -> Iterator[None]:
    import struct
    import zlib
    from zipfile import BadZipFile

    archive_errors = BadZipFile, zlib.error, EOFError, OSError, RuntimeError
    content_errors = LookupError, SyntaxError, ValueError, OverflowError, struct.error
    try:
        yield
    except InputError:
        raise
    except archive_errors + content_errors as error:
        raise _make_corruption_error(error) from None


def _make_corruption_error(error: Exception) -> InputError:
    fix = "Open it in a spreadsheet program and save it again."
    return make_input_error(f"This is not a workbook that can be read: {error}.", fix)


def _select_sheet(workbook: "CalamineWorkbook", document: InputDocument) -> "CalamineSheet":
    """The sheet that `sheet:` names, or the only one that is visible and not empty."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    from fcasite.formats.workbooks.empty_cells import count_empty_sheet_cells

    def load_sheet(name: str) -> "CalamineSheet":
        if document.raw.startswith(_ZIP_SIGNATURE):
            with _open_archive(document) as archive:
                EMPTY_CELLS.check_amount(count_empty_sheet_cells(archive, name))
        return workbook.get_sheet_by_name(name, load_merged_cells=False)

    if (selector := document.options.sheet) is not None:
        return load_sheet(
            workbook.sheet_names[select_table(workbook.sheet_names, selector, "sheet")]
        )
    visible_sheets = (
        load_sheet(metadata.name)
        for metadata in workbook.sheets_metadata
        if metadata.typ == SheetTypeEnum.WorkSheet and metadata.visible == SheetVisibleEnum.Visible
    )
    non_empty_sheets = [sheet for sheet in visible_sheets if sheet.start is not None]
    return non_empty_sheets[select_table([sheet.name for sheet in non_empty_sheets], None, "sheet")]


def _read_layout(document: InputDocument, sheet_name: str, sheet_index: int) -> "SheetLayout":
    """The layout of the sheet. An unreadable layout is an error, since it may hide cells."""
    from fcasite.formats.workbooks import ods, xlsb, xlsx
    from fcasite.formats.workbooks.archive import find_sheet_member

    if not document.raw.startswith(_ZIP_SIGNATURE):
        from fcasite.formats.workbooks import xls

        with _translate_read_errors():
            return xls.read_layout(document.raw, sheet_index)
    with _open_archive(document) as archive:
        if (member := find_sheet_member(archive, sheet_name)) is None:
            return ods.read_layout(archive, sheet_index)
        read_layout = xlsb.read_layout if member.endswith(".bin") else xlsx.read_layout
        return read_layout(archive, member)


def _read_rows(sheet: "CalamineSheet") -> list[list[str]]:
    return [
        []
        if row.count("") == len(row)
        else [
            cell if type(cell) is str and "PT" not in cell else _format_cell(cell) for cell in row
        ]
        for row in sheet.iter_rows(preserve_errors=True)
    ]


def _format_cell(cell: object) -> str:
    if isinstance(cell, float):
        # Spreadsheets show 15 digits, so that 0.1 + 0.2 is 0.3.
        text = f"{cell + 0.0:.15g}"
        return format_cell_value(float(text)) if "e" in text or "n" in text else text
    # calamine passes on an ods duration of a day or more as text.
    if isinstance(cell, str) and (parts := _ISO_DURATION.fullmatch(cell)):
        return f"{parts[1]}{int(parts[2]):02}:{parts[3]}:{parts[4]}"
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds()), 3), 60)
        hours, minutes = divmod(int(minutes), 60)
        seconds_text = f"{seconds:06.3f}".removesuffix(".000")
        return f"{'-' * (cell.days < 0)}{hours:02}:{minutes:02}:{seconds_text}"
    # An error such as #DIV/0! keeps its text, and is never read as a blank.
    return format_cell_value(getattr(cell, "value", cell))


FORMAT: Format = Format(
    "workbook",
    (".xlsx", ".xls", ".ods", ".xlsm", ".xlsb"),
    read_workbook,
    signature=lambda document: document.raw.startswith((_ZIP_SIGNATURE, _COMPOUND_FILE_SIGNATURE)),
)
