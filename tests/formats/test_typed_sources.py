"""Workbooks, frames and Parquet, whose cells have types."""

import datetime
import io
import struct
import sys

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
import xlwt
from reading_files import PETS, collect_cells
from workbooks import pack_record, pack_text, write_relationships, zip_members

from fcasite.errors import InputError
from fcasite.formats import limits, workbook
from fcasite.formats.context_io import read_source
from fcasite.formats.model import ReadOptions

PET_ROWS = [[None, "purrs", "furry"], ["cat", 1, True], ["dog", 0, "x"], ["eel", 0, False]]


def build_xlsx(hidden=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def build_ods(*sheets):
    tables = (
        f'<table:table table:name="s{index}">{xml}</table:table>'
        for index, xml in enumerate(sheets)
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zip_members(
        {"mimetype": mimetype, "META-INF/manifest.xml": "<a/>", "content.xml": "".join(tables)}
    )


def build_xlsb(*sheets):
    """Each sheet maps a row and a column to a text, or to None for a cell with only a style."""

    def pack_cell(row, column, text):
        row_header = pack_record(0, struct.pack("<I21x", row))
        coordinates = struct.pack("<II", column, 0)
        if text is None:
            return row_header + pack_record(1, coordinates)
        return row_header + pack_record(6, coordinates + pack_text(text))

    paths = {f"s{index}": f"worksheets/{index}.bin" for index in range(len(sheets))}
    entries = b"".join(pack_record(156, bytes(8) + 2 * pack_text(name)) for name in paths)
    members = {
        "_rels/.rels": write_relationships(officeDocument="xl/workbook.bin"),
        "xl/workbook.bin": entries + pack_record(144) + pack_record(157, bytes(26)),
        "xl/_rels/workbook.bin.rels": write_relationships(**paths),
    }
    for path, cells in zip(paths.values(), sheets, strict=True):
        data = b"".join(pack_cell(*coordinates, text) for coordinates, text in cells.items())
        header = pack_record(148, bytes(16)) + pack_record(145)
        members[f"xl/{path}"] = header + data + pack_record(146)
    return zip_members(members)


def test_read_workbook_with_csv_extension_detects_format(read_file):
    assert read_file(build_xlsx(pets=PET_ROWS), "pets.csv").data == PETS


def test_read_ods_returns_context(read_file):
    cell = '<table:table-cell office:value-type="string" office:string-value="{}"/>'
    rows = [["pet", "purrs", "furry"], ["cat", "x", "x"], ["dog", "", "x"], ["eel"]]
    xml = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    assert read_file(build_ods("".join(xml)), "pets.ods").data == PETS


def test_read_workbook_with_offset_table_keeps_row_numbers(read_file):
    rows = [[], [None, "Our survey"], [], [None, "a", "b"], [None, "c", "d"], [], [None, "e", "f"]]
    table = read_file(build_xlsx(data=rows)).data
    assert (collect_cells(table), table.lines.tolist()) == (
        {"a": ["c", "e"], "b": ["d", "f"]},
        [5, 7],
    )


def test_read_workbook_returns_displayed_text(read_file):
    cells = {
        1.0: "1",
        0.1 + 0.7: "0.8",
        "007": "007",
        datetime.datetime(2024, 3, 1): "2024-03-01",
        datetime.datetime(2024, 3, 1, 12, 30): "2024-03-01 12:30:00",
        "#DIV/0!": "#DIV/0!",
    }
    table = read_file(build_xlsx(data=[[2024], *([cell] for cell in cells)])).data
    assert collect_cells(table) == {"2024": list(cells.values())}


def test_read_workbook_with_several_sheets_requires_sheet_option(read_file, read_error):
    book = build_xlsx(notes=[["a"]], pets=PET_ROWS)
    assert '"notes", "pets". Choose one with `sheet:`' in read_error(book)
    assert read_file(book, sheet="Pets").data == read_file(book, sheet="3").data == PETS
    assert 'no sheet "cats"' in read_error(book, sheet="cats")
    assert "every cell is empty" in read_error(book, sheet="Sheet")
    assert read_file(build_xlsx(hidden=["notes"], notes=[["a"]], pets=PET_ROWS)).data == PETS


def test_read_corrupt_binary_file_raises(read_error):
    assert "not a workbook" in read_error(build_xlsx(pets=PET_ROWS)[:900], "a.xlsx")
    assert "Parquet file cannot be read" in read_error(b"PAR1 and so on PAR1", "a.parquet")


def test_xlsx_empty_cell_limit_applies_per_sheet(read_file, read_error):
    book = build_xlsx(pets=PET_ROWS, notes=[["a"], *[[]] * 4998, {"XFD": "b"}])
    assert f"{5000 * 16_384 - 2:,} empty cells" in read_error(book, sheet="notes")
    assert read_file(book, sheet="pets").data == PETS


def test_xlsb_empty_cell_limit_applies_per_sheet(read_file, read_error):
    table = {(0, 0): "a", (1, 0): "b"}
    book = build_xlsb(table | {(90_000, 999): None}, table | {(89_999, 999): "c"})
    assert collect_cells(read_file(book, sheet="s0").data) == {"a": ["b"]}
    assert f"{90_000 * 1000 - 3:,} empty cells" in read_error(book, sheet="s1")


def test_ods_empty_cell_limit_applies_to_all_sheets(read_file, read_error):
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    gap = '<table:table-cell table:number-columns-repeated="999"/>'
    cell = '<table:table-cell office:value-type="string" office:string-value="a"/>'
    padded_sheet = row(2, cell + gap) + row(14_997, gap)
    assert collect_cells(
        read_file(build_ods(padded_sheet + row(1_000_000, gap)), header_row=1).data
    ) == {"a": ["a"]}
    distant_sheet = padded_sheet + row(1, gap + cell)
    assert f"{2 * (15_000 * 1000 - 3):,} empty cells" in read_error(
        build_ods(distant_sheet, distant_sheet)
    )


def test_xls_empty_cell_limit_applies_to_all_sheets(read_error):
    book, file = xlwt.Workbook(), io.BytesIO()
    for name in "ab":
        sheet = book.add_sheet(name)
        sheet.write(0, 0, "a")
        sheet.write(65_535, 255, "b")
    book.save(file)
    assert "empty cells between" in read_error(file.getvalue())


def test_read_workbook_above_limits_raises(read_error, monkeypatch):
    assert "Delete the cells far from" in read_error(
        build_xlsx(data=[["a"], *[[]] * 9000, {"XFD": "b"}])
    )
    monkeypatch.setattr(workbook, "UNZIPPED_BYTES", limits.Limit(1000, "bytes once unzipped"))
    assert "once unzipped" in read_error(build_xlsx(pets=PET_ROWS))


@pytest.fixture(params=["pandas", "polars", "parquet"])
def read_frame(request, tmp_path):
    def read_frame(data, **options):
        source = pl.DataFrame(data) if request.param == "polars" else pd.DataFrame(data)
        if request.param == "parquet":
            source.to_parquet(source := tmp_path / "data.parquet")
        return read_source(source, ReadOptions(**options))

    return read_frame


def test_read_frame_of_marks_returns_context(read_frame):
    data = {"pet": ["cat", "dog", "eel"], "purrs": [True, False, False], "furry": [1, 1, 0]}
    assert read_frame(data).data == PETS


def test_read_frame_of_values_returns_text_columns(read_frame):
    data = {
        "mass": [3750.0, float("nan"), 0.25],
        "single": np.array([0.1, 0.1, 2], np.float32),
        " town ": ["Rome ", None, "Rome"],
        "day": [datetime.datetime(2024, 3, 1), None, datetime.datetime(2024, 3, 1, 9)],
        "nothing": [None, None, None],
        "list": [[1], [1], None],
    }
    assert collect_cells(read_frame(data).data) == {
        "mass": ["3750", "", "0.25"],
        "single": ["0.1", "0.1", "2"],
        "town": ["Rome", "", "Rome"],
        "day": ["2024-03-01", "", "2024-03-01 09:00:00"],
        "nothing": ["", "", ""],
        "list": ["1", "1", ""],
    }


def test_read_frame_with_nan_mark_requires_unknown_option(read_frame):
    data = {"pet": ["cat", "dog", "eel"], "purrs": [1.0, np.nan, np.nan], "furry": [1, 1, None]}
    with pytest.raises(InputError, match='Column "purrs", row 2, holds NaN'):
        read_frame(data)
    assert read_frame(data, unknown=False).data == PETS


def test_read_categorical_column_omits_unused_categories(tmp_path):
    frame = pd.DataFrame({"size": pd.Categorical(["s", None, "l"], ["l", "m", "s"])})
    frame.to_parquet(tmp_path / "a.parquet")
    for source in (frame, pl.from_pandas(frame), tmp_path / "a.parquet"):
        assert read_source(source).data["size"].values == ("s", "", "l")


def test_read_frame_with_text_index_names_rows(tmp_path):
    frame = pd.DataFrame(PETS.matrix, index=PETS.objects, columns=PETS.attributes)
    frame.to_parquet(tmp_path / "a.parquet")
    assert read_source(frame).data == read_source(tmp_path / "a.parquet").data == PETS
    assert read_source(pd.read_csv(io.StringIO(frame.to_csv()))).data == PETS


def test_read_frame_with_named_index_adds_column(tmp_path):
    frame = pd.DataFrame({"pet": ["cat", "dog"], "size": ["s", "l"]}).set_index("pet")
    frame.to_parquet(tmp_path / "a.parquet")
    for source in (frame, tmp_path / "a.parquet"):
        result = read_source(source)
        assert (result.objects, result.data.columns) == (("cat", "dog"), ("pet", "size"))


def test_read_parquet_without_pyarrow_reports_install_command(read_error, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "pip install pyarrow" in read_error(b"PAR1PAR1")


@pytest.mark.parametrize("source", [None, {"a": [1]}, ["a,b"], pd.Series([1]), np.eye(2)], ids=type)
def test_read_source_of_unsupported_type_raises(source):
    with pytest.raises(InputError, match="cannot be read as a table"):
        read_source(source)
