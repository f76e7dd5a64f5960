"""The layout of an xlsx or xlsm sheet.

The sheet's XML is searched with patterns: a parser would take longer than calamine does for all.
"""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from fcasite.fca.tables.number_format import NumberFormat
from fcasite.formats.workbooks.archive import (
    XML_ATTRIBUTE,
    find_workbook_member,
    read_styles_member,
)
from fcasite.formats.workbooks.format_codes import resolve_styles
from fcasite.formats.workbooks.layout import (
    MIN_COLUMN_WIDTH,
    MIN_ROW_HEIGHT,
    CellRange,
    SheetLayout,
    parse_column_letters,
)

_REFERENCE = re.compile(rb"([A-Z]{1,3})\$?(\d+)")
_HIDDEN_ROW_HINTS = (rb"""hidden\s*=\s*["'][1t]""", rb"""ht\s*=\s*["']0""")
_FORMULA = re.compile(rb"<f(?=[\s/>])[^<>]*+(?:(?<=/)>|>[^<]*+</f>)\s*+(?:<v[^<>]*+>([^<]*+))?")


def read_layout(archive: ZipFile, member: str) -> SheetLayout:
    """The layout of the sheet that is stored in `member`."""
    xml = _strip_namespace_prefix(archive.read(member))
    header, _, body = xml.partition(b"<sheetData")
    layout = SheetLayout(hidden_rows=list(_find_hidden_rows(body)))
    for column in _find_elements(header, b"col"):
        if _is_hidden(column, b"width", MIN_COLUMN_WIDTH):
            layout.hidden_columns.append(range(int(column[b"min"]) - 1, int(column[b"max"])))
    for merge in _find_elements(body[max(0, body.rfind(b"</sheetData")) :], b"mergeCell"):
        corners = [_parse_reference(corner) for corner in merge[b"ref"].split(b":")]
        (top, left), (bottom, right) = corners[0], corners[-1]
        layout.merged_ranges.append(CellRange.from_bounds(top, bottom, left, right))
    _add_number_formats(layout, body, _read_styles(archive))
    workbook = archive.read(find_workbook_member(archive) or "")
    layout.uncomputed_cells = _find_uncomputed_cells(body, workbook)
    return layout


def _strip_namespace_prefix(xml: bytes) -> bytes:
    if not (root := re.search(rb"<([\w.-]+:)?(?:work|chart|dialog|macro)sheet\b", xml)):
        raise ValueError("the sheet has no worksheet element")
    return xml.replace(b"<" + root[1], b"<").replace(b"</" + root[1], b"</") if root[1] else xml


def _find_elements(xml: bytes, tag: bytes) -> Iterator[dict[bytes, bytes]]:
    """The attributes of each element named `tag`."""
    for attributes in re.findall(rb"<%b(?=[\s/>])([^<>]*)" % tag, xml):
        yield dict(XML_ATTRIBUTE.findall(attributes))


def _is_hidden(attributes: dict[bytes, bytes], size_key: bytes, min_size: float) -> bool:
    size = float(attributes.get(size_key, min_size))
    return attributes.get(b"hidden") in (b"1", b"true") or size < min_size


def _find_hidden_rows(body: bytes) -> Iterator[range]:
    if not any(re.search(hint, body) for hint in _HIDDEN_ROW_HINTS):
        return
    row_number = 0
    for row in _find_elements(body, b"row"):
        row_number = int(row.get(b"r", row_number + 1))
        if _is_hidden(row, b"ht", MIN_ROW_HEIGHT):
            yield range(row_number - 1, row_number)


def _parse_reference(reference: bytes) -> tuple[int, int]:
    """The row index and the column index of a reference such as `B7`."""
    if not (match := _REFERENCE.search(reference.upper())):
        raise ValueError(f"invalid cell reference {reference.decode(errors='replace')!r}")
    return int(match[2]) - 1, parse_column_letters(match[1])


def _read_styles(archive: ZipFile) -> dict[int, NumberFormat]:
    if not (content := read_styles_member(archive)):
        return {}
    root = fromstring(content)
    codes = {
        int(entry.get("numFmtId", 0)): entry.get("formatCode", "")
        for entry in root.iterfind("{*}numFmts/{*}numFmt")
    }
    styles = root.iterfind("{*}cellXfs/{*}xf")
    return resolve_styles((int(style.get("numFmtId", 0)) for style in styles), codes)


def _add_number_formats(layout: SheetLayout, body: bytes, styles: dict[int, NumberFormat]) -> None:
    if not styles:
        return
    formats = {b"%d" % index: number_format for index, number_format in styles.items()}
    # XML attributes may come in any order, and in either kind of quotes.
    has_style = rb"""(?=[^<>]*?\ss=["'](%b)["'])""" % b"|".join(formats)
    pattern = rb"""<c%b[^<>]*?\sr=["']([A-Z]{1,3})(\d+)["'][^<>/]*>""" % has_style
    columns: dict[bytes, dict[int, NumberFormat]] = {}
    for style, letters, row_number in re.findall(pattern, body):
        if letters not in columns:
            columns[letters] = layout.number_formats[parse_column_letters(letters)]
        columns[letters][int(row_number) - 1] = formats[style]


def _find_uncomputed_cells(body: bytes, workbook: bytes) -> list[tuple[int, int]]:
    """Libraries that cannot compute store no result, or store 0 and request a recalculation."""
    has_placeholders = re.search(rb'fullCalcOnLoad="[1t]', workbook) and all(
        formula[1] in (None, b"", b"0") for formula in _FORMULA.finditer(body)
    )
    cells = []
    for formula in _FORMULA.finditer(body):
        if formula[1] and not has_placeholders:
            continue
        tag = body[body.rfind(b"<c", 0, formula.start()) : formula.start()]
        is_empty_text = formula[1] == b"" and b't="str"' in tag
        if not is_empty_text and not body.startswith(b"<is>", formula.end()):
            cells.append(_parse_reference(dict(XML_ATTRIBUTE.findall(tag)).get(b"r", b"A1")))
    return cells
