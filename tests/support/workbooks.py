"""One description of a sheet, written in each workbook format."""

import io
import re
import struct
import zipfile
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

import openpyxl
import xlwt
from openpyxl.utils import get_column_letter

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODS_NUMBER_STYLES = {
    "0%": (
        "percentage-style",
        '<number:number number:decimal-places="0"/><number:text>%</number:text>',
    ),
    ";;;": ("text-style", "<number:text/>"),
    ";;": ("number-style", "<number:text/>"),
    "00000": ("number-style", '<number:number number:min-integer-digits="5"/>'),
}


@dataclass
class SheetSpec:
    """Indices count from 0. A merged range is (top, bottom, left, right), inclusive."""

    rows: list
    hidden_rows: tuple = ()
    hidden_columns: tuple = ()
    zero_width_columns: tuple = ()
    merged_ranges: tuple = ()
    number_formats: dict = field(default_factory=dict)

    def iterate_cells(self):
        for row, values in enumerate(self.rows):
            yield from ((row, column, v) for column, v in enumerate(values) if v is not None)


def zip_members(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def edit_member(content, name, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name], count = re.subn(pattern, replacement, members[name])
    assert count
    return zip_members(members)


def save_workbook(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def write_xlsx(spec):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for row, column, value in spec.iterate_cells():
        cell = sheet.cell(row + 1, column + 1, value)
        cell.number_format = spec.number_formats.get(column, cell.number_format)
    for row in spec.hidden_rows:
        sheet.row_dimensions[row + 1].hidden = True
    for column in spec.hidden_columns:
        sheet.column_dimensions[get_column_letter(column + 1)].hidden = True
    for column in spec.zero_width_columns:
        sheet.column_dimensions[get_column_letter(column + 1)].width = 0.01
    for top, bottom, left, right in spec.merged_ranges:
        sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return save_workbook(workbook)


def write_xls(spec):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("data")
    for row, column, value in spec.iterate_cells():
        style = xlwt.easyxf(num_format_str=spec.number_formats.get(column, "General"))
        is_formula = str(value).startswith("=")
        sheet.write(row, column, xlwt.Formula(value[1:]) if is_formula else value, style)
    for row in spec.hidden_rows:
        sheet.row(row).hidden = True
    for column in spec.hidden_columns:
        sheet.col(column).hidden = True
    for column in spec.zero_width_columns:
        sheet.col(column).width = 0
    sheet.merged_ranges.extend(spec.merged_ranges)
    return save_workbook(workbook)


def write_ods_cell(spec, row, column, value):
    attributes = ""
    for top, bottom, left, right in spec.merged_ranges:
        if (top, left) == (row, column):
            attributes += f' table:number-rows-spanned="{bottom - top + 1}"'
            attributes += f' table:number-columns-spanned="{right - left + 1}"'
    if str(value).startswith("="):
        attributes += f" table:formula={quoteattr(value)}"
    elif isinstance(value, str):
        attributes += f' office:value-type="string" office:string-value={quoteattr(value)}'
    elif value is not None:
        attributes += f' office:value-type="float" office:value="{value}"'
    return f"<table:table-cell{attributes}/>"


def write_ods(spec):
    styles = '<style:style style:name="narrow"><style:p style:column-width="0cm"/></style:style>'
    for column, code in spec.number_formats.items():
        tag, content = ODS_NUMBER_STYLES[code]
        styles += f'<number:{tag} style:name="n{column}">{content}</number:{tag}>'
        styles += f'<style:style style:name="c{column}" style:family="table-cell" '
        styles += f'style:data-style-name="n{column}"/>'
    collapsed, table = ' table:visibility="collapse"', ""
    for column in range(max(map(len, spec.rows))):
        table += f'<table:table-column table:default-cell-style-name="c{column}"'
        table += ' table:style-name="narrow"' * (column in spec.zero_width_columns)
        table += collapsed * (column in spec.hidden_columns) + "/>"
    for row, values in enumerate(spec.rows):
        cells = "".join(write_ods_cell(spec, row, *cell) for cell in enumerate(values))
        table += (
            f"<table:table-row{collapsed * (row in spec.hidden_rows)}>{cells}</table:table-row>"
        )
    namespaces = " ".join(f'xmlns:{n}="urn:{n}"' for n in ("office", "table", "style", "number"))
    content = (
        f"<office:document-content {namespaces}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f'<office:body><table:table table:name="data">{table}</table:table></office:body>'
        "</office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zip_members(
        {"mimetype": mimetype, "META-INF/manifest.xml": "<a/>", "content.xml": content}
    )


def pack_record(record_type, data=b""):
    prefix = [record_type % 128 + 128, record_type // 128] if record_type > 127 else [record_type]
    return bytes([*prefix, len(data)]) + data


def pack_text(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16le")


def write_relationships(**targets):
    tags = (
        f'<Relationship Id="{name}" Type="{RELATIONSHIPS}/{name}" Target="{target}"/>'
        for name, target in targets.items()
    )
    return f"<Relationships>{''.join(tags)}</Relationships>"


def write_xlsb(spec):
    """Each column has the cell style of its own index."""
    column_count = max(map(len, spec.rows))
    styles = pack_record(615, struct.pack("<I", len(spec.number_formats)))
    for column, code in spec.number_formats.items():
        styles += pack_record(44, struct.pack("<H", 164 + column) + pack_text(code))
    styles += pack_record(616) + pack_record(617, struct.pack("<I", column_count))
    sheet = pack_record(148, bytes(16))
    for column in range(column_count):
        format_id = 164 + column if column in spec.number_formats else 0
        styles += pack_record(47, struct.pack("<HH12x", 0, format_id))
        width, flags = 2048 * (column not in spec.zero_width_columns), column in spec.hidden_columns
        sheet += pack_record(60, struct.pack("<III4xH", column, column, width, flags))
    sheet += pack_record(145)
    for row, column, value in spec.iterate_cells():
        sheet += pack_record(
            0, struct.pack("<I4xHH13x", row, 300, 4096 * (row in spec.hidden_rows))
        )
        data = pack_text(value) if isinstance(value, str) else struct.pack("<d", value)
        sheet += pack_record(5 + isinstance(value, str), struct.pack("<II", column, column) + data)
    sheet += pack_record(146)
    sheet += b"".join(pack_record(176, struct.pack("<4I", *each)) for each in spec.merged_ranges)
    entry = pack_record(156, bytes(8) + pack_text("worksheet") + pack_text("data"))
    relationships = write_relationships(worksheet="worksheets/1.bin", styles="styles.bin")
    return zip_members(
        {
            "_rels/.rels": write_relationships(officeDocument="xl/workbook.bin"),
            "xl/workbook.bin": entry + pack_record(144) + pack_record(157, bytes(26)),
            "xl/_rels/workbook.bin.rels": relationships,
            "xl/styles.bin": styles + pack_record(618),
            "xl/worksheets/1.bin": sheet,
        }
    )


WRITERS = {"xlsx": write_xlsx, "xls": write_xls, "ods": write_ods, "xlsb": write_xlsb}
SHOPS = [
    ["Region", "Shop", "Kind", "Sales"],
    ["North", "a", "big", 10],
    ["North", "b", "small", 22],
    ["North", "c", "big", 35],
    ["South", "d", "small", 41],
    ["South", "e", "small", 57],
    ["South", "f", "big", 63],
]
RATED_SHOPS = [
    [*row, rating]
    for row, rating in zip(SHOPS, ["Rating", *["SECRET", "fair", "good"] * 2], strict=True)
]
