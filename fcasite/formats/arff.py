"""Weka's ARFF: declared attributes, and dense or sparse rows."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count

import numpy as np

from fcasite._core.arrays import Indices
from fcasite.errors import make_input_error, quote_text, suggest_name
from fcasite.fca.tables.column import Column
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.limits import TABLE_CELLS
from fcasite.formats.sheets.sheet import Sheet
from fcasite.formats.typed_columns import encode_column

# As in Weka's tokenizer, commas and spaces both separate, and `%` starts a comment.
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[^\s,{}%'"][^\s,{}%]*|[^\s,]""")
_SPECIAL = re.compile(r"""['"{}%]""")
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)")
_ESCAPED_CHARACTERS = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC_TYPES = ("numeric", "real", "integer")
_DATE_FIELDS = {"yyyy": "%Y", "MM": "%m", "M": "%m", "MMM": "%b", "dd": "%d", "d": "%d"}
_DATE_FIELDS |= {"HH": "%H", "H": "%H", "mm": "%M", "ss": "%S", "'T'": "T"}
_OMITTED_TOKEN = ""
"""The token for a cell that a sparse row omits."""

_Lines = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class _Attribute:
    name: str
    default: str
    """The value of a cell that a sparse row omits."""
    categories: tuple[str, ...] | None = None
    date_format: str | None = None
    """In the notation of `strptime`."""


def read_arff(document: InputDocument) -> Sheet:
    lines = _tokenize_lines(document)
    attributes = _read_header(lines)
    tokens, codes, line_numbers = _read_rows(lines, len(attributes), document)
    columns = [
        _decode_column(attribute, Column.from_codes("", tokens, column_codes), line_numbers)
        for attribute, column_codes in zip(attributes, codes, strict=True)
    ]
    # Baskets declare `{t}` for each item, and write `?` where it is absent.
    has_nulls = any(
        "" in column.values and len(attribute.categories or ()) != 1
        for attribute, column in zip(attributes, columns, strict=True)
    )
    return Sheet(columns, line_numbers, has_nulls=has_nulls)


def _tokenize_lines(document: InputDocument) -> _Lines:
    for line_number, line in enumerate(document.lines(), 1):
        if _SPECIAL.search(line):
            tokens = _TOKEN.findall(line)
            if tokens[-1].startswith("%"):
                tokens.pop()
            if "'" in tokens or '"' in tokens:
                fix = "Close it, and put a backslash before a quote that belongs to the text."
                raise make_input_error("A quote opens here and is not closed.", fix, line_number)
        else:
            tokens = line.replace(",", " ").split()
        if tokens:
            yield line_number, tokens


def _read_header(lines: _Lines) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for line_number, (keyword, *arguments) in lines:
        match keyword.lower():
            case "@attribute":
                attributes.append(_parse_attribute(arguments, line_number))
            case "@data" if attributes:
                return attributes
            case "@relation" | "@inputs" | "@outputs":
                pass
            case _:
                cause = f"{quote_text(keyword)} was found where @attribute is expected."
                raise make_input_error(
                    cause, "Declare the attributes, and put @data above the rows.", line_number
                )
    raise make_input_error("This ARFF file has no @data line.", "Put one above the rows.")


def _parse_attribute(arguments: list[str], line_number: int) -> _Attribute:
    match arguments:
        case [name, "{", *values, "}"]:
            categories = tuple(map(_unquote_token, values))
            return _Attribute(_unquote_token(name), "".join(categories[:1]), categories)
        case [name, type_name, *_] if type_name.lower().partition("[")[0] in _NUMERIC_TYPES:
            return _Attribute(_unquote_token(name), "0")
        case [name, type_name] if type_name.lower() in ("string", "date"):
            return _Attribute(_unquote_token(name), "")
        case [name, type_name, pattern] if type_name.lower() == "date":
            return _Attribute(
                _unquote_token(name), "", date_format=_convert_pattern(_unquote_token(pattern))
            )
    fix = "Give a name, quoted if it has a space, and numeric, string, date or {values}."
    raise make_input_error("This @attribute has no supported type.", fix, line_number)


def _convert_pattern(pattern: str) -> str | None:
    """Java's date `pattern` for `strptime`, or None if the cells must stay as they are typed."""
    parts = [match[0] for match in re.finditer(r"'T'|([A-Za-z%'])\1*|.", pattern)]
    fields = [_DATE_FIELDS.get(part) for part in parts if re.match("[A-Za-z%']", part)]
    if None in fields or len(set(fields)) < len(fields) or not {"%Y", "%d"} <= set(fields):
        return None
    return "".join(_DATE_FIELDS.get(part, part) for part in parts)


def _read_rows(
    lines: _Lines, column_count: int, document: InputDocument
) -> tuple[list[str], Indices, Indices]:
    """The distinct tokens, each column's indices into them, and each row's line number."""
    token_codes: defaultdict[str, int] = defaultdict(count().__next__)
    omitted_row = array("i", [token_codes[_OMITTED_TOKEN]] * column_count)
    codes, line_numbers, weighted_line = array("i"), [], None
    for line_number, tokens in lines:
        TABLE_CELLS.check_amount(len(codes) + column_count)
        if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            if tokens[-2] not in ("1", "1.0"):
                weighted_line = weighted_line or line_number
            del tokens[-3:]
        if tokens[0] == "{":
            start = len(codes)
            codes.extend(omitted_row)
            for index, token in _parse_sparse_row(tokens, column_count, line_number):
                codes[start + index] = token_codes[token]
        elif len(tokens) == column_count:
            codes.extend(map(token_codes.__getitem__, tokens))
        else:
            cause = f"This row has {len(tokens):,} values for {column_count:,} attributes."
            fix = "Write ? for a missing value, and quote a value that has a space or a comma."
            raise make_input_error(cause, fix, line_number)
        line_numbers.append(line_number)
    if weighted_line:
        cause = "Rows have weights, which fcasite does not use: each row counts once."
        document.remarks.add_warning(cause, "Repeat a row to count it more often.", weighted_line)
    matrix = np.array(codes, np.int32).reshape(-1, column_count)
    return list(token_codes), matrix.T, np.array(line_numbers, np.int32)


def _parse_sparse_row(
    tokens: list[str], column_count: int, line_number: int
) -> Iterator[tuple[int, str]]:
    fix = f"Write it as {{0 a, 2 b}}, with attribute indices from 0 to {column_count - 1:,}."
    if tokens[-1] != "}" or len(tokens) % 2:
        raise make_input_error(
            "This sparse row is not a list of indices and values.", fix, line_number
        )
    for index, token in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
        if not (index.isdecimal() and len(index) < 10 and int(index) < column_count):
            raise make_input_error(
                f"{quote_text(index)} is not the index of an attribute.", fix, line_number
            )
        yield int(index), token


def _decode_column(attribute: _Attribute, tokens: Column, line_numbers: Indices) -> Column:
    categories = set(attribute.categories or ())
    values: list[object] = []
    for code, token in enumerate(tokens.values):
        if token in ("?", _OMITTED_TOKEN):
            values.append("" if token else attribute.default)
            continue
        text = _unquote_token(token)
        try:
            if categories and text not in categories:
                raise ValueError(suggest_name(text, categories) or "Add it to the @attribute.")
            date_format = attribute.date_format
            values.append(datetime.strptime(text, date_format) if date_format else text)
        except ValueError as error:
            cause = (
                f"{quote_text(text)} does not fit the declaration of {quote_text(attribute.name)}."
            )
            fix = str(error) if categories else "Correct it, or the date format."
            raise make_input_error(
                cause, fix, int(line_numbers[(tokens.codes == code).argmax()])
            ) from None
    return encode_column(attribute.name, values, tokens.codes)


def _unquote_token(token: str) -> str:
    return _ESCAPE.sub(_decode_escape, token[1:-1]) if token[0] in "'\"" else token


def _decode_escape(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED_CHARACTERS.get(code, code)


FORMAT: Format = Format(
    "arff",
    (".arff",),
    read_arff,
    signature=lambda document: (
        re.match(r"(?i)(?:\s*+%.*+)*+\s*+@relation\s", document.beginning)
        or (document.extension == ".arff" and document.beginning.lstrip().startswith("%"))
    ),
)
