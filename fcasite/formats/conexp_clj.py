"""The "simple" format of conexp-clj: a header line, and a context as Clojure prints it."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from fcasite.errors import InputError, make_input_error, quote_text
from fcasite.fca.context import Context
from fcasite.fca.tables.column import Column
from fcasite.formats.assembly import build_named_context, pack_pairs
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.limits import NESTING, TABLE_CELLS, TREE_BYTES
from fcasite.formats.sheets.grid import normalize_texts
from fcasite.formats.sheets.sheet import Sheet
from fcasite.formats.typed_columns import build_sheet, flatten_cells

_HEADER = re.compile(r"\s*conexp-clj simple[ \t]*\n")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|\\.\w*|#\{|;.*|[^\s,()\[\]{}"]+|[^\s,]')
_CLOSING_BRACKETS = {"#{": "}", "{": "}", "[": "]", "(": ")"}

_Form = str | tuple["_Form", ...]
"""An atom's token, or a collection's opening bracket followed by its members."""


def read_conexp_clj(document: InputDocument) -> Context | Sheet:
    match _parse_forms(document):
        case [("{", ":context", ("[", (_, *objects), (_, *attributes), (_, *pairs)))]:
            return _build_context(objects, attributes, pairs, document)
        case [("{", ":many-valued-context", ("[", (_, *objects), (_, *attributes), ("{", *cells)))]:
            return _build_table(objects, attributes, cells)
    raise _make_syntax_error("This conexp-clj file holds no context.")


def _parse_forms(document: InputDocument) -> list[_Form]:
    TREE_BYTES.check_amount(len(document.raw))
    text = document.text
    if not (header := _HEADER.match(text)):
        raise _make_syntax_error('The first line is not "conexp-clj simple".')
    stack: list[list[_Form]] = [[""]]
    for token in _TOKEN.findall(text, header.end()):
        if token in _CLOSING_BRACKETS:
            NESTING.check_amount(len(stack))
            stack.append([token])
        elif token in ("}", "]", ")", '"'):
            members = stack.pop()
            if _CLOSING_BRACKETS.get(str(members[0])) != token:
                raise _make_syntax_error(f"This file has an unmatched {token}.")
            if members[0] == "#{" and len(stack) > 3:
                members[1:] = sorted(members[1:], key=str)  # Equal sets can print in any order.
            stack[-1].append(tuple(members))
        elif token[0] != ";":
            stack[-1].append(token)
    if len(stack) > 1:
        raise _make_syntax_error(f"This file has an unmatched {stack[-1][0]}.")
    return stack[0][1:]


def _build_context(
    objects: list[_Form], attributes: list[_Form], pairs: list[_Form], document: InputDocument
) -> Context:
    rows, columns = _index_forms(objects), _index_forms(attributes)
    cells = [_locate_pair(pair, rows, columns) for pair in pairs]
    packed_rows = pack_pairs(
        [row for row, _ in cells], [column for _, column in cells], len(rows), len(columns)
    )
    return build_named_context(
        packed_rows, map(_format_form, rows), map(_format_form, columns), document.remarks
    )


def _build_table(objects: list[_Form], attributes: list[_Form], entries: list[_Form]) -> Sheet:
    """`entries` alternates between a pair of an object and an attribute, and its value."""
    if len(entries) % 2:
        raise _make_syntax_error("A pair of an object and an attribute has no value.")
    rows, columns = _index_forms(objects), _index_forms(attributes)
    TABLE_CELLS.check_amount(len(rows) * len(columns))
    cells: list[list[str | None]] = [[None] * len(rows) for _ in columns]
    for pair, value in zip(entries[::2], entries[1::2], strict=True):
        row, column = _locate_pair(pair, rows, columns)
        cells[column][row] = None if value == "nil" else _format_form(value)
    groups = map(flatten_cells, map(_format_form, columns), cells)
    sheet = build_sheet([], [column for group in groups for column in group])
    names = Column.from_cells("", normalize_texts(map(_format_form, rows)))
    return replace(sheet, columns=[names, *sheet.columns], has_index=True)


def _index_forms(forms: Sequence[_Form]) -> dict[_Form, int]:
    """Each form's index. A set is printed in the order of its hashes, so integers are sorted."""
    unique_forms = list(dict.fromkeys(forms))
    if all(isinstance(form, str) and form.isdecimal() for form in unique_forms):
        unique_forms.sort(key=lambda form: (len(form), form))
    return {form: index for index, form in enumerate(unique_forms)}


def _locate_pair(pair: _Form, rows: dict[_Form, int], columns: dict[_Form, int]) -> tuple[int, int]:
    if isinstance(pair, str) or len(pair) != 3 or pair[1] not in rows or pair[2] not in columns:
        cause = f"{quote_text(_format_form(pair))} is not a pair of an object and an attribute."
        raise _make_syntax_error(cause)
    return rows[pair[1]], columns[pair[2]]


def _format_form(form: _Form) -> str:
    if isinstance(form, tuple):
        opening = str(form[0])
        return opening + " ".join(map(_format_form, form[1:])) + _CLOSING_BRACKETS[opening]
    if not form.startswith('"'):
        return form[1:] if form[0] in ":\\" else form
    try:
        # Clojure prints a string with the escapes that JSON has.
        return str(json.loads(form, strict=False).encode().decode())
    except ValueError:
        raise _make_syntax_error(f"The string {quote_text(form)} has an invalid escape.") from None


def _make_syntax_error(cause: str) -> InputError:
    return make_input_error(cause, "Save it again with `write-context` of conexp-clj.")


FORMAT: Format = Format(
    "conexp-clj", (), read_conexp_clj, signature=lambda document: _HEADER.match(document.beginning)
)
