"""Burmeister's format: `B`, a name, two counts, the names, and rows of `X` and `.`."""

import re

from fcasite.errors import make_input_error
from fcasite.fca.context import Context
from fcasite.formats.assembly import build_named_context
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.sheets.marks import format_mark_rows, parse_mark_rows

_KEEP_UNKNOWN_TITLE = "unknown: keep"
"""The title line of a written file with unknown cells, so that it round-trips."""
_HEADER = re.compile(
    r"\s*B[ \t]*\n(?:(.*)\n)?\s*(\d{1,15})[ \t]*\n\s*(\d{1,15})[ \t]*(?:\n|\Z)", re.ASCII
)


def read_burmeister(document: InputDocument) -> Context:
    header = _HEADER.match(document.text)
    if not header:
        fix = "It starts with B, a name, and the numbers of objects and attributes, a line each."
        raise make_input_error("This is not a Burmeister file.", fix, 1)
    object_count, attribute_count = int(header[2]), int(header[3])
    counts_line = header[0].rstrip().count("\n") + 1
    body = list(enumerate(document.lines(), 1))[counts_line:]
    expected_line_count = object_count + attribute_count + (object_count if attribute_count else 0)
    content_lines = [(line, text) for line, text in body if text]
    if len(content_lines) != expected_line_count:
        # Either some names are empty, or the counts are wrong.
        start = 1 if body and not body[0][1] else 0
        end = content_lines[-1][0] - counts_line if content_lines else start
        if end - start != expected_line_count:
            cause = (
                f"{object_count:,} objects and {attribute_count:,} attributes need"
                f" {expected_line_count:,} lines of names and rows,"
                f" but {len(content_lines):,} follow."
            )
            raise make_input_error(
                cause, "Correct the counts, or add the missing lines.", counts_line
            )
        content_lines = body[start:end]
    names = [text for _, text in content_lines[: object_count + attribute_count]]
    marks = (
        content_lines[object_count + attribute_count :]
        if attribute_count
        else [(counts_line, "")] * object_count
    )
    unknown = document.options.unknown
    if unknown is None and header[1] == _KEEP_UNKNOWN_TITLE:
        unknown = "keep"
    rows, unknown_rows = parse_mark_rows(marks, attribute_count, unknown)
    return build_named_context(
        rows, names[:object_count], names[object_count:], document.remarks, unknown_rows
    )


def write_burmeister(context: Context) -> str:
    names = (re.sub("[\r\n]+", " ", name) for name in context.objects + context.attributes)
    title = _KEEP_UNKNOWN_TITLE if context.has_unknown else ""
    return "\n".join(
        ["B", title, *map(str, context.shape), "", *names, *format_mark_rows(context), ""]
    )


FORMAT: Format = Format(
    "burmeister",
    (".cxt", ".ctx"),
    read_burmeister,
    write_burmeister,
    signature=lambda document: _HEADER.match(document.beginning),
)
