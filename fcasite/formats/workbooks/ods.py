"""The layout of an OpenDocument sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from fcasite.fca.tables.number_format import NumberFormat
from fcasite.formats.workbooks.archive import XML_ATTRIBUTE
from fcasite.formats.workbooks.format_codes import BLANK_NUMBERS, BLANK_VALUES
from fcasite.formats.workbooks.layout import MIN_ROW_HEIGHT, CellRange, SheetLayout

_ROW = re.compile(rb"<table:table-row(?=[\s/>])([^<>]*)")
_COLUMN = re.compile(rb"<table:table-column(?=[\s/>])([^<>]*)")
_CELL = re.compile(rb"<table:(?:covered-)?table-cell(?=[\s/>])([^<>]*)")
_GROUP = re.compile(rb"<(/?)table:table-(?:row|column)-group([^<>]*)")
_POINTS_PER_UNIT = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
_VALUE_ATTRIBUTES = (b":value", b":date-value", b":string-value", b":formula")
_NUMBER_STYLES = ("number-style", "percentage-style", "currency-style", "text-style")
_MAX_ROWS, _MAX_COLUMNS = 1 << 20, 1 << 14


@dataclass
class _Styles:
    number_formats: dict[bytes, NumberFormat] = field(default_factory=dict)
    zero_sized: set[bytes] = field(default_factory=set)
    """The names of the row and column styles that are too small to display a value."""


@dataclass
class _RowLayout:
    number_formats: list[tuple[int, NumberFormat]] = field(default_factory=list)
    """Each with the index of its column."""
    spans: list[tuple[int, range]] = field(default_factory=list)
    """The height and the columns of each merged range that starts in the row."""
    uncomputed_columns: list[int] = field(default_factory=list)


def read_layout(archive: ZipFile, sheet_index: int) -> SheetLayout:
    """The layout of the sheet at `sheet_index`."""
    content = archive.read("content.xml")
    styles, layout = _read_styles(archive, content), SheetLayout()
    table = re.split(rb"<table:table\s", content)[sheet_index + 1]
    has_cell_layout = bool(styles.number_formats) or b"-spanned" in table or b":formula" in table
    # Without their values most rows have equal tags, which are then parsed once.
    for attribute in _VALUE_ATTRIBUTES if has_cell_layout else ():
        table = re.sub(attribute + rb'="[^"]*"', attribute + b'=""', table)
    # The pieces alternate between a row's attributes and the XML up to the next row.
    header, *pieces = _ROW.split(table)
    column_styles: list[bytes] = []
    for columns, attributes, _ in _iterate_lines(
        _COLUMN.split(header), styles, layout.hidden_columns
    ):
        style = attributes.get(b"default-cell-style-name", b"")
        column_styles += [style] * len(columns[: max(0, _MAX_COLUMNS - columns.start)])
    parse_row = lru_cache(1024)(partial(_parse_row, styles, column_styles))
    for rows, _, xml in _iterate_lines([header, *pieces], styles, layout.hidden_rows):
        if not has_cell_layout:
            continue
        cells = parse_row(tuple(_CELL.findall(xml)))
        for column, number_format in cells.number_formats:
            for row in range(rows.start, min(rows.stop, _MAX_ROWS)):
                layout.number_formats[column][row] = number_format
        for row_count, columns in cells.spans:
            layout.merged_ranges.append(
                CellRange(range(rows.start, rows.start + row_count), columns)
            )
        layout.uncomputed_cells += [(rows.start, column) for column in cells.uncomputed_columns]
    return layout


def _iterate_lines(
    pieces: list[bytes], styles: _Styles, hidden_ranges: list[range]
) -> Iterator[tuple[range, dict[bytes, bytes], bytes]]:
    """The indices, attributes and content of each row or column. Appends to `hidden_ranges`."""
    start = 0
    collapsed_groups: list[bool] = []
    for preceding, tag, content in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        for is_end, group in _GROUP.findall(preceding) if b"-group" in preceding else ():
            if is_end:
                del collapsed_groups[-1:]
            else:
                collapsed_groups.append(b'display="false"' in group)
        attributes = dict(XML_ATTRIBUTE.findall(tag))
        count = attributes.get(b"number-rows-repeated") or attributes.get(
            b"number-columns-repeated"
        )
        indices = range(start, start := start + int(count or 1))
        is_visible = attributes.get(b"visibility", b"visible") == b"visible"
        if (
            not is_visible
            or any(collapsed_groups)
            or attributes.get(b"style-name") in styles.zero_sized
        ):
            hidden_ranges.append(indices)
        yield indices, attributes, content


def _parse_row(styles: _Styles, column_styles: list[bytes], tags: tuple[bytes, ...]) -> _RowLayout:
    """The layout of a row whose cells have the attributes `tags`."""
    row, column = _RowLayout(), 0
    for tag in tags:
        attributes = dict(XML_ATTRIBUTE.findall(tag))
        count = int(attributes.get(b"number-columns-repeated", 1))
        row_count = int(attributes.get(b"number-rows-spanned", 1))
        column_count = int(attributes.get(b"number-columns-spanned", 1))
        if row_count * column_count > 1:
            row.spans.append((row_count, range(column, column + column_count)))
        if b"value" in attributes or b"value-type" in attributes:
            for index in range(column, min(column + count, len(column_styles))):
                style = attributes.get(b"style-name", column_styles[index])
                if number_format := styles.number_formats.get(style):
                    row.number_formats.append((index, number_format))
        elif b"formula" in attributes and b"value-type" not in attributes and tag.endswith(b"/"):
            row.uncomputed_columns.append(column)
        column += count
    return row


def _read_styles(archive: ZipFile, content: bytes) -> _Styles:
    preamble, body, _ = content.partition(b"<office:body")
    documents = [preamble + b"</office:document-content>"] if b"<style:style" in preamble else []
    if body and "styles.xml" in archive.namelist():
        documents.append(archive.read("styles.xml"))
    elements = [element for xml in documents for element in fromstring(xml).iterfind("*/*")]
    data_styles = {
        _get_attribute(element, "name"): element
        for element in elements
        if _get_local_name(element.tag) in _NUMBER_STYLES
    }
    cell_styles = {
        _get_attribute(element, "name"): element
        for element in elements
        if _get_attribute(element, "family") == "table-cell"
    }
    styles = _Styles()
    for name, element in cell_styles.items():
        parent = cell_styles.get(_get_attribute(element, "parent-style-name"), element)
        keys = (_get_attribute(style, "data-style-name") for style in (element, parent))
        data_style = data_styles.get(next(filter(None, keys), ""))
        blanks_text = data_style is not None and _is_blank_text_style(data_style)
        # A style with a separate form for negative numbers maps the others to a second style.
        if data_style is not None and (mapping := data_style.find("{*}map")) is not None:
            data_style = data_styles.get(_get_attribute(mapping, "apply-style-name"))
        if name and data_style is not None and (number_format := _parse_data_style(data_style)):
            is_blank = blanks_text and number_format == BLANK_NUMBERS
            styles.number_formats[name.encode()] = BLANK_VALUES if is_blank else number_format
    styles.zero_sized = {
        _get_attribute(element, "name").encode()
        for element in elements
        if any(map(_is_zero_sized, element))
    }
    return styles


def _is_zero_sized(properties: Element) -> bool:
    size = _get_attribute(properties, "column-width") or _get_attribute(properties, "row-height")
    return bool(size) and float(size[:-2]) * _POINTS_PER_UNIT.get(size[-2:], 1) < MIN_ROW_HEIGHT


def _is_blank(style: Element) -> bool:
    """Whether the data style `style` has no element that displays anything."""
    names = {_get_local_name(child.tag) for child in style}
    return names <= {"text", "text-properties", "map"} and not "".join(style.itertext()).strip()


def _is_blank_text_style(style: Element) -> bool:
    return _get_local_name(style.tag) == "text-style" and _is_blank(style)


def _parse_data_style(style: Element) -> NumberFormat | None:
    if _is_blank(style):
        return BLANK_NUMBERS
    number = style.find("{*}number")
    if number is None or len(number) or _get_attribute(number, "display-factor"):
        return None
    children = list(style)
    texts = [
        (child.text or "") if _get_local_name(child.tag) in ("text", "currency-symbol") else ""
        for child in children
    ]
    decimal_digits = _get_attribute(number, "min-decimal-places") or _get_attribute(
        number, "decimal-places"
    )
    number_format = NumberFormat(
        prefix="".join(texts[: children.index(number)]).lstrip(),
        suffix="".join(texts[children.index(number) :]).rstrip(),
        decimal_count=min(30, int(decimal_digits or 0)),
        integer_digits=min(30, max(1, int(_get_attribute(number, "min-integer-digits") or 1))),
        grouped=_get_attribute(number, "grouping") == "true",
        percent=_get_local_name(style.tag) == "percentage-style",
    )
    return None if number_format == NumberFormat() else number_format


def _get_attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if _get_local_name(key) == name), "")


def _get_local_name(qualified_name: str) -> str:
    return qualified_name.rpartition("}")[2]
