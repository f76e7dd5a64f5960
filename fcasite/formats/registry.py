"""The registry of file formats, and format detection."""

from collections.abc import Iterable
from typing import Literal

from fcasite.entry_points import load_registry
from fcasite.errors import InputError, make_input_error, quote_text, suggest_name
from fcasite.formats import (
    arff,
    baskets,
    burmeister,
    conexp,
    conexp_clj,
    delimited,
    fimi,
    galicia,
    json_contexts,
    json_tables,
    latex,
    oal,
    parquet,
    workbook,
)
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument

# Binary formats come first, so that their files are never decoded as text.
_BUILT_IN_FORMATS = (
    workbook.FORMAT,
    parquet.FORMAT,
    burmeister.FORMAT,
    conexp.FORMAT,
    galicia.FORMAT,
    conexp_clj.FORMAT,
    arff.FORMAT,
    json_contexts.FORMAT,
    json_contexts.JSON_LINES_FORMAT,
    json_tables.COLUMNS_FORMAT,
    json_tables.ROWS_FORMAT,
    fimi.FORMAT,
    oal.FORMAT,
    delimited.FORMAT,
    delimited.TSV_FORMAT,
    baskets.FORMAT,
    latex.FORMAT,
)


def load_formats() -> tuple[Format, ...]:
    built_in_formats = {format.name: format for format in _BUILT_IN_FORMATS}
    return tuple(load_registry(built_in_formats, "fcasite.formats", Format).values())


def list_formats(operation: Literal["read", "write"]) -> list[Format]:
    return [format for format in load_formats() if getattr(format, operation)]


def find_format(name: str, operation: Literal["read", "write"]) -> Format:
    """The format that supports `operation`, and whose name or extension is `name`."""
    candidates = list_formats(operation)
    normalized_name = name.lower().removeprefix(".")
    for format in candidates:
        if normalized_name == format.name or f".{normalized_name}" in format.extensions:
            return format
    suggestion = suggest_name(name, (format.name for format in candidates))
    raise _make_unknown_format_error(
        f"{quote_text(name)} is not a format that fcasite can {operation}. {suggestion}", candidates
    )


def detect_format(document: InputDocument) -> Format:
    """The format of `document`. Its content takes precedence over its extension."""
    if document.options.format:
        return find_format(document.options.format, "read")
    readable_formats = list_formats("read")
    for format in readable_formats:
        if format.signature(document):
            return format
    if document.options.kind == "baskets" or document.extension in baskets.FORMAT.extensions:
        return baskets.FORMAT
    if document.options.delimiter:
        return delimited.FORMAT
    extension_matches = [
        format for format in readable_formats if document.extension in format.extensions
    ]
    # A plugin's file extension takes precedence over the heuristics for CSV and FIMI.
    if extension_matches and extension_matches[0] not in _BUILT_IN_FORMATS:
        return extension_matches[0]
    content_matches = [
        format for format in extension_matches + readable_formats if format.resembles(document)
    ]
    if not content_matches + extension_matches:
        raise _make_unknown_format_error(
            "The file format cannot be detected. Set `format:`.", readable_formats
        )
    return (content_matches + extension_matches)[0]


def _make_unknown_format_error(cause: str, known_formats: Iterable[Format]) -> InputError:
    entries = (f"{format.name} ({' '.join(format.extensions)})" for format in known_formats)
    names = ", ".join(entry.removesuffix(" ()") for entry in entries)
    return make_input_error(cause.strip(), f"The formats are: {names}.")
