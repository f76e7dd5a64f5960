"""Tables with one row for each cross: an object, then an attribute."""

import re
from collections.abc import Sequence

import numpy as np

from fcasite.diagnostics import Diagnostics
from fcasite.errors import format_names, make_input_error, quote_text
from fcasite.fca.context import Context
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import find_column_index
from fcasite.formats.assembly import can_name_rows, pack_pairs, warn_about_case_variants
from fcasite.formats.model import ReadOptions
from fcasite.formats.sheets.headerless import make_header_error, mask_digits
from fcasite.formats.sheets.headers import is_numeric_column
from fcasite.formats.sheets.sheet import Sheet
from fcasite.parsing.patterns import NUMERIC_CELL

_SAMPLE_SIZE = 200
_MAX_SUGGESTED_COLUMNS = 5
_DATE = re.compile(r"\d+([-./])\d+\1\d+")
_HEADER_WORD = re.compile(
    r"(?i)(.*[ _])?(id|name|object|objekt|gegenstand|attribute?|merkmal|property|feature|trait|tag"
    r"|label|item|product|artikel|order|basket|transaction|user|customer|person|key|value|type"
    r"|class|group|categor(y|ie)|source|target|from|to|subject|genre|skill|role|keyword|term)s?"
)


def is_pair_table(sheet: Sheet) -> bool:
    """Whether there are two columns, no row twice, and a first row whose values recur below.

    Without a header, both columns must have repeats.
    """
    if len(sheet.columns) != 2 or sheet.lines is None:
        return False
    if sheet.header_line is None:
        return _is_relation(*sheet.columns)
    if not all(column.name and column.name in column.values for column in sheet.columns):
        return False
    return _has_unique_pairs(*map(_prepend_header, sheet.columns))


def suggest_pairs(sheet: Sheet, options: ReadOptions, diagnostics: Diagnostics) -> None:
    """Add a note if the first two columns relate many objects to many attributes.

    Raises:
        InputError: If the first row of such a table is as likely a pair as a header.
    """
    if not 2 <= len(sheet.columns) <= _MAX_SUGGESTED_COLUMNS or not all(sheet.names):
        return
    objects, attributes = sheet.columns[:2]
    if not _is_relation(objects, attributes):
        return
    object_count, attribute_count = len(objects.values), len(attributes.values)
    if len(sheet.columns) == 2:
        if options.header_row is None and sheet.header_line and not _has_header(sheet.columns):
            raise make_header_error(sheet)
        fix = "Set `kind: pairs` to make one object of the rows that share the first."
    elif sheet.row_count >= 1.5 * max(object_count, attribute_count) and object_count >= 10:
        fix = (
            f"Set `kind: pairs`, `objects: {objects.name}` and `attributes: {attributes.name}`"
            " to make one object of the rows that share the first."
        )
    else:
        return
    cause = f"Each row pairs one {quote_text(objects.name)} with one {quote_text(attributes.name)}."
    diagnostics.add_note(cause, fix)


def read_pairs(sheet: Sheet, options: ReadOptions, diagnostics: Diagnostics) -> Context:
    objects, attributes = _select_columns(sheet, options)
    if "" in objects.values:
        row = int((objects.codes == objects.values.index("")).argmax())
        raise make_input_error(
            "This pair has no object.", "Name it, or delete the row.", sheet.get_line_number(row)
        )
    explicit_options = (options.header_row, options.objects, options.attributes)
    if sheet.header_line is not None and explicit_options == (None, None, None):
        if any(column.name in column.values for column in sheet.columns):
            objects, attributes = _prepend_header(objects), _prepend_header(attributes)
        elif not _has_header(sheet.columns):
            raise make_header_error(sheet)
    # An object with an empty cell beside it is listed, and has no attribute.
    has_attribute = np.array(list(map(bool, attributes.values)), np.bool_)[attributes.codes]
    attributes = attributes.take(has_attribute).apply_number_format()
    is_named = options.objects is not None or can_name_rows(objects, diagnostics)
    warn_about_case_variants(objects.values, diagnostics)
    warn_about_case_variants(attributes.values, diagnostics)
    shape = len(objects.values), len(attributes.values)
    rows = pack_pairs(objects.codes[has_attribute], attributes.codes, *shape)
    names = objects.apply_number_format().values if is_named else None
    return Context.from_rows(rows, names, attributes.values)


def _select_columns(sheet: Sheet, options: ReadOptions) -> tuple[Column, Column]:
    """The column of objects and that of attributes. Of two, one implies the other."""
    names = sheet.names
    selectable_names = [name or "column 1" for name in names]
    object_index, attribute_index = (
        None if name is None else find_column_index(name, selectable_names)
        for name in (options.objects, options.attributes)
    )
    if len(names) == 2:
        if object_index is None:
            object_index = 0 if attribute_index is None else 1 - attribute_index
        if attribute_index is None:
            attribute_index = 1 - object_index
    if object_index is None or attribute_index is None or object_index == attribute_index:
        cause = f"Pairs need two columns, and the table has {len(names):,}: {format_names(names)}."
        fix = "Set `objects:` to the column of objects, and `attributes:` to that of attributes."
        raise make_input_error(cause, fix, sheet.header_line)
    return sheet.columns[object_index], sheet.columns[attribute_index]


def _is_relation(objects: Column, attributes: Column) -> bool:
    """Whether the columns relate many objects to many named attributes, each pair once."""
    counts = len(objects.values), len(attributes.values)
    # A panel or a designed experiment has nearly every combination of its first two columns.
    if not max(counts) < len(objects.codes) < 0.8 * counts[0] * counts[1]:
        return False
    if is_numeric_column(attributes) or _DATE.match(objects.values[0]):
        return False
    return _has_unique_pairs(objects, attributes)


def _has_unique_pairs(objects: Column, attributes: Column) -> bool:
    """Whether no pair occurs twice. Most tables that repeat one do so in their first rows."""
    for row_count in (10 * _SAMPLE_SIZE, None):
        keys = objects.codes[:row_count].astype(np.int64) * len(attributes.values)
        keys = np.sort(keys + attributes.codes[:row_count])
        if (keys[1:] == keys[:-1]).any():
            return False
    return True


def _has_header(columns: Sequence[Column]) -> bool:
    """Whether a name is a usual header, or differs in form from every value of its column."""
    return any(
        _HEADER_WORD.fullmatch(column.name)
        or _classify_text(column.name) not in set(map(_classify_text, column.values[:_SAMPLE_SIZE]))
        for column in columns
    )


def _classify_text(text: str) -> tuple[bool, bool, bool]:
    """Whether `text` is a number, has a digit, and starts with an uppercase letter."""
    return bool(NUMERIC_CELL.fullmatch(text)), "0" in mask_digits(text), text[:1].isupper()


def _prepend_header(column: Column) -> Column:
    """The column with its name as its first cell."""
    all_values = Column.from_cells("", [column.name, *column.values])
    return Column(
        "column 1", all_values.values, np.insert(all_values.codes[1:][column.codes], 0, 0)
    )
