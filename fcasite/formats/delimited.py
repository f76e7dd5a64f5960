"""Delimited text: CSV, and its variants with semicolons, tabs or pipes."""

import re
from dataclasses import dataclass, replace
from functools import partial

from fcasite.errors import make_input_error, quote_text
from fcasite.fca.context import Context
from fcasite.formats import aligned
from fcasite.formats.escaping import format_csv, format_csv_cell
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.sheets.grid import CellGrid
from fcasite.formats.sheets.marks import format_mark_rows
from fcasite.parsing.markers import CROSS_MARKS
from fcasite.parsing.patterns import PLAIN_NUMBER

DELIMITERS = ",;\t|"

_EXCEL_HINT = re.compile(r'"?sep=([ -~\t])"?[,;\t]*\n', re.IGNORECASE)
# After a quote, a fence could be part of a cell.
_FENCE = re.compile(r'(?:[^"\n]*\n){0,5}? *(`{3,}) ?\w*[ \t]*\n')
_BORDER = re.compile(r"(?m)^\+?[-=]{2,}(\+[-=]{2,})+\+? *$")
_ROW_COUNT = re.compile(r"(?m)^(\(\d+ rows?\)|\d+ rows? in set.*)\s*\Z")
_BARE_COMMA = re.compile(r",(?! )(?!(?<=\d,)\d)")
_NAMED_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}
# Decoded text contains no NUL, so this delimiter never splits a line.
_ONE_COLUMN = "\0"


@dataclass(frozen=True, eq=False)
class DelimitedGrid(CellGrid):
    """A grid that was split from text."""

    delimiter: str | None = None
    """None if each line is one cell."""


def read_delimited(document: InputDocument) -> CellGrid:
    document = _remove_borders(_strip_code_fence(document))
    hint = _EXCEL_HINT.match(document.beginning)
    delimiter = parse_delimiter_option(document) or (hint[1] if hint else None)
    if delimiter is None:
        delimiter = _ONE_COLUMN if aligned.is_underlined(document) else _detect_delimiter(document)
        if delimiter == _ONE_COLUMN and (table := aligned.read_aligned(document)) is not None:
            return table
    elif delimiter == " " and not hint and _is_padded(document):
        return aligned.split_at_spaces(document)
    # The newline after the hint is retained to preserve line numbers.
    grid = DelimitedGrid.from_delimited(document.utf8[hint.end() - 1 if hint else 0 :], delimiter)
    return grid if delimiter == _ONE_COLUMN else replace(grid, delimiter=delimiter)


def _remove_borders(document: InputDocument) -> InputDocument:
    """`document` without the borders and the row count that database shells print.

    Their lines become empty, which preserves the line numbers.
    """
    lines = document.beginning.lstrip("\n").split("\n", 3)[:3]
    if not (any(map(_BORDER.fullmatch, lines)) and any("|" in line for line in lines)):
        return document
    text = _ROW_COUNT.sub("", _BORDER.sub("", document.text))
    return replace(document, raw=text.encode(), options=replace(document.options, encoding="utf-8"))


def _is_padded(document: InputDocument) -> bool:
    """Whether runs of spaces separate the cells, since single spaces give uneven rows."""
    lines = sample_unquoted_lines(document)
    return "  " in "\n".join(lines) and len({line.count(" ") for line in lines}) > 1


def _strip_code_fence(document: InputDocument) -> InputDocument:
    """The content of the Markdown code fence in `document`, if any, with the same line numbers."""
    if not (opening := _FENCE.match(document.beginning)):
        return document
    fenced_text, *trailing_parts = re.split(
        rf"(?m)^ *{opening[1]}[ \t]*$", document.text[opening.end() :], maxsplit=1
    )
    fenced_text = "\n" * opening[0].count("\n") + fenced_text
    if "".join(trailing_parts).strip():
        cause = "The code fence closes here, and the text after it was ignored."
        document.remarks.add_warning(cause, "Delete it from the file.", fenced_text.count("\n") + 1)
    options = replace(document.options, encoding="utf-8")
    return replace(document, raw=fenced_text.encode(), options=options)


def parse_delimiter_option(document: InputDocument) -> str | None:
    option = document.options.delimiter
    if option is None:
        return None
    delimiter = _NAMED_DELIMITERS.get(option, option)
    if len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n':
        fix = (
            "Set `delimiter:` to one ASCII character other than a quote, or the word tab or space."
        )
        raise make_input_error(f"{quote_text(option)} cannot be a delimiter.", fix)
    return delimiter


def sample_unquoted_lines(document: InputDocument) -> list[str]:
    """The first lines that are not empty, with quoted cells emptied."""
    text = document.first_lines
    if '"' in text:
        text = re.sub(r'(?<![^,;\t|\n ])"(?:[^"]|"")*+(?:"|\Z)', '""', text)
    return [line for line in text.split("\n") if line.strip(" ")]


def _find_delimiters_on_all_lines(document: InputDocument) -> list[str]:
    lines = sample_unquoted_lines(document)
    return [delimiter for delimiter in DELIMITERS if all(delimiter in line for line in lines)]


def _detect_delimiter(document: InputDocument) -> str:
    # Given all delimiters, clevercsv may select the semicolon of `red;blue`, or the comma of `1,5`
    # in a single column. It therefore only decides between likely candidates.
    if len(common_delimiters := _find_delimiters_on_all_lines(document)) == 1:
        return common_delimiters[0]
    if not (candidates := common_delimiters or _find_frequent_delimiters(document)):
        return _ONE_COLUMN
    if len(candidates) == 1 and _is_single_column(document, candidates[0]):
        return _ONE_COLUMN
    import clevercsv

    dialect = clevercsv.Detector().detect(document.first_lines, delimiters=candidates)
    if dialect is None or (dialect.delimiter == "," and _can_commas_be_text(document)):
        raise make_input_error("The delimiter cannot be detected.", "Set `delimiter:`.")
    return str(dialect.delimiter) or _ONE_COLUMN


def _can_commas_be_text(document: InputDocument) -> bool:
    """Whether another delimiter is as consistent, as with `Mass, kg;Size` above `1,5;2`."""
    lines = sample_unquoted_lines(document)
    other_delimiters = set(_find_delimiters_on_all_lines(document)) - {","}
    has_uniform_count = any(
        len({line.count(delimiter) for line in lines}) == 1 for delimiter in other_delimiters
    )
    return has_uniform_count and not _BARE_COMMA.search("\n".join(lines))


def _is_single_column(document: InputDocument, delimiter: str) -> bool:
    """Whether a line without `delimiter` is the header of values such as `Smith, John`.

    It could also be the title of a table, so this raises an `InputError` without `header_row`.
    """
    lines = document.first_lines.split("\n")
    start = next(number for number, line in enumerate(lines) if delimiter in line)
    body = "\n".join(lines[start:])
    if not start or not lines[start - 1].strip():
        return False
    if re.search(f"[{delimiter}](?! [^ {delimiter}])", body) and not _has_list_cells(
        lines[start:], delimiter
    ):
        return False
    cells = [cell.strip().lower() for cell in re.split(f"[{delimiter}\n]", body)]
    if any(
        PLAIN_NUMBER.fullmatch(cell) or cell in CROSS_MARKS or cell.startswith('"')
        for cell in cells
    ):
        return False
    header_lines = document.options.header_lines
    if header_lines is None:
        cause = f"{quote_text(lines[start - 1])} may be the header of one column, or a title."
        fix = f"Set `header_row:` to {start} for one column, or to {start + 1} for several."
        raise make_input_error(cause, fix, start)
    return 0 < max(header_lines, default=0) <= start


def _has_list_cells(lines: list[str], delimiter: str) -> bool:
    """Whether the lines differ in length, and what would be their header recurs below."""
    first_row, *other_rows = [
        list(map(str.strip, line.split(delimiter))) for line in lines if line.strip()
    ]
    is_ragged = any(len(cells) != len(first_row) for cells in other_rows)
    return is_ragged and any(cell in first_row for cells in other_rows for cell in cells if cell)


def _find_frequent_delimiters(document: InputDocument) -> list[str]:
    """The delimiters on the first line or on most other lines, excluding decimal commas."""
    first_line, *other_lines = sample_unquoted_lines(document)
    if all(PLAIN_NUMBER.fullmatch(line.strip()) for line in other_lines):
        other_lines = []
    return [
        delimiter
        for delimiter in DELIMITERS
        if delimiter in first_line
        or 2 * sum(delimiter in line for line in other_lines) > len(other_lines) + 1
    ]


def write_delimited(context: Context, delimiter: str = ",") -> str:
    """ConExp counts only `1` as a cross, and skips empty cells, so a blank is `0`."""
    digits = str.maketrans("X.", "10")
    rows = (
        delimiter.join([format_csv_cell(name), *marks.translate(digits)]) + "\n"
        for name, marks in zip(context.objects, format_mark_rows(context), strict=True)
    )
    header = format_csv([["", *context.attributes]], delimiter) if context.attributes else '""\n'
    return header + "".join(rows)


def _is_delimited_text(document: InputDocument) -> bool:
    """Whether a delimiter occurs on every line. A single line also needs a matching extension."""
    min_line_count = 1 if document.extension in (".csv", ".tsv") else 2
    return len(sample_unquoted_lines(document)) >= min_line_count and bool(
        _find_delimiters_on_all_lines(document)
    )


FORMAT: Format = Format(
    "csv", (".csv", ".txt"), read_delimited, write_delimited, resembles=_is_delimited_text
)
TSV_FORMAT: Format = replace(
    FORMAT, name="tsv", extensions=(".tsv", ".tab"), write=partial(write_delimited, delimiter="\t")
)
