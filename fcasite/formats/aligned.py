"""Text tables whose columns are separated by spaces, as terminals and R print them."""

import re
from collections.abc import Sequence

import numpy as np

from fcasite.errors import make_input_error
from fcasite.formats.input_document import InputDocument
from fcasite.formats.sheets.grid import CellGrid
from fcasite.parsing.patterns import NUMERIC_CELL

_SEPARATOR_LINE = re.compile(r" *[-=]{2,}( +[-=]{2,})+ *")
_UNDERLINED = re.compile(rf"(?:.*\n){{1,6}}?{_SEPARATOR_LINE.pattern}\n")
_CELL_TOKEN = re.compile(r'"(?:[^"\n]|"")*"(?!\S)|\S+')
_COLUMN_GAP = re.compile(r"\S {2,}\S")
_MARK_LINE = re.compile(r"[Xx.]{3,}")
_MARKS = frozenset({"x", "X", ".", "TRUE", "FALSE"})
_SET_DELIMITER_HINT = 'Set `delimiter:` to space for several columns, or to "," for one.'


def is_underlined(document: InputDocument) -> bool:
    """Whether a line of dashes below the header delimits the columns."""
    return bool(_UNDERLINED.match(document.beginning))


def split_at_spaces(document: InputDocument) -> CellGrid:
    """The rows of `document`, split at each run of spaces outside quotes."""
    lines = document.text.removesuffix("\n").split("\n")
    return CellGrid.from_rows(
        [list(map(_unquote_cell, _CELL_TOKEN.findall(line))) for line in lines]
    )


def read_aligned(document: InputDocument) -> CellGrid | None:
    """The table in a text without a delimiter, or None if each line is one cell.

    Raises:
        InputError: If the spaces are as likely delimiters as text.
    """
    lines = [line for line in document.first_lines.split("\n") if line.strip()]
    if len(lines) < 2:
        return None
    if is_underlined(document):
        return _split_at_offsets(document)
    if len(set(map(len, lines))) == 1 and all(map(_MARK_LINE.fullmatch, lines)):
        digits = document.text.translate(str.maketrans("Xx.", "110"))
        return CellGrid.from_rows([list(line.strip()) for line in digits.split("\n")])
    header, *body = [_CELL_TOKEN.findall(line) for line in lines]
    widths = set(map(len, body))
    is_padded = 2 * sum(bool(_COLUMN_GAP.search(line)) for line in lines) >= len(lines)
    if is_padded:
        # R prints no corner cell above the names of the rows.
        if widths == {len(header) + lines[0].startswith(" ")} or widths == {len(header)}:
            return split_at_spaces(document)
        return _split_at_offsets(document)
    is_quoted = all(word[0] == '"' for word in header) and len(header) > 1
    if is_quoted and widths in ({len(header)}, {len(header) + 1}):
        return split_at_spaces(document)
    if len(header) < 2 or widths not in ({len(header)}, {len(header) + 1}):
        return None
    has_values = any(
        all(NUMERIC_CELL.fullmatch(word) or word in _MARKS for word in column)
        for column in zip(*body, strict=True)
    )
    if has_values and len(header) > 2:
        return split_at_spaces(document)
    if widths != {len(header)}:
        return None
    if has_values or len(header) > 2 or document.extension != ".csv":
        raise make_input_error(
            "It is not clear whether spaces separate the cells.", _SET_DELIMITER_HINT
        )
    return None


def _unquote_cell(word: str) -> str:
    is_quoted = len(word) > 1 and word[0] == word[-1] == '"'
    return word[1:-1].replace('""', '"') if is_quoted else word


def _split_at_offsets(document: InputDocument) -> CellGrid:
    """The rows of `document`, sliced at fixed offsets, so that a cell may be empty."""
    lines = document.text.removesuffix("\n").split("\n")
    underline_match = _UNDERLINED.match(document.beginning)
    header_index = underline_match[0].count("\n") - 2 if underline_match else 0
    offsets = _find_column_offsets(
        lines[header_index:], lines[header_index + 1], bool(underline_match)
    )
    if len(offsets) < 2:
        cause = "The cells seem to be aligned with spaces, but they form no columns."
        raise make_input_error(cause, f"Save the table as CSV. {_SET_DELIMITER_HINT}")
    spans = list(zip(offsets, [*offsets[1:], None], strict=True))
    titles = [[line] for line in lines[:header_index]]
    return CellGrid.from_rows(
        titles + [[line[start:end] for start, end in spans] for line in lines[header_index:]]
    )


def _find_column_offsets(lines: Sequence[str], separator: str, is_separated: bool) -> list[int]:
    """The start offset of each column: the end of each run of spaces common to all `lines`.

    A single space may be part of a cell, so it counts only between the dashes of `separator`.
    """
    is_used = np.zeros(max(map(len, lines)), np.bool_)
    for line in lines:
        is_used[: len(line)] |= np.frombuffer(line.encode("utf-32-le"), np.uint32) != ord(" ")
    profile = is_used.tobytes()
    gaps = re.finditer(rb"(?<=\x01)\0+(?=\x01)", profile)
    offsets = [0, *(gap.end() for gap in gaps if is_separated or len(gap[0]) > 1)]
    if is_separated:
        return offsets if len(offsets) == len(separator.split()) else []
    # Several spaces within a column mean that two columns were not separated.
    spans = zip(offsets, [*offsets[1:], None], strict=True)
    return (
        []
        if any(_COLUMN_GAP.search(line[start:end]) for start, end in spans for line in lines)
        else offsets
    )
