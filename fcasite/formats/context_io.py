"""Reading a context or a table from any source, and writing a context in any format."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fcasite._core import bits
from fcasite.diagnostics import Diagnostics, SourceMap
from fcasite.errors import InputError, attach_file, format_names, make_input_error
from fcasite.fca.context import Context
from fcasite.formats import baskets, frames, registry
from fcasite.formats.cell_values import format_cell_value
from fcasite.formats.delimited import DelimitedGrid
from fcasite.formats.files import read_file_bytes, replace_file
from fcasite.formats.format import Format, ParsedContent
from fcasite.formats.input_document import InputDocument
from fcasite.formats.model import InlineText, ReadOptions, ReadResult
from fcasite.formats.sheets.grid import CellGrid
from fcasite.formats.sheets.hidden_columns import attach_hidden_columns
from fcasite.formats.sheets.item_lists import check_for_item_lists
from fcasite.formats.sheets.kinds import convert_context_to_table, interpret_sheet
from fcasite.formats.sheets.sheet import find_table

Source = str | os.PathLike[str] | InlineText | Sequence[Sequence[object]] | frames.Frame
"""A path, a file's content, rows that start with their header, or a pandas or Polars frame."""


def read_source(
    source: Source, options: ReadOptions | None = None, *, name: str | None = None
) -> ReadResult:
    """Read `source`. Problems have `name` as their file, which defaults to its path."""
    options = options or ReadOptions()
    name = name or get_source_name(source)
    diagnostics = Diagnostics(SourceMap(name))
    try:
        format, content = _parse_source(source, options, diagnostics)
        if format == baskets.FORMAT.name:
            options = replace(options, kind="baskets")
        result = attach_hidden_columns(_interpret_content(content, options, diagnostics), content)
    except InputError as error:
        raise InputError(*attach_file(error.problems, name)) from None
    delimiter = content.delimiter if isinstance(content, DelimitedGrid) else None
    return replace(result, format=format, delimiter=delimiter, diagnostics=diagnostics)


def get_source_name(source: Source) -> str | None:
    """The path of `source` for messages, or None if it is not a file."""
    return os.fspath(source) if isinstance(source, str | os.PathLike) else None


def _parse_source(
    source: Source, options: ReadOptions, diagnostics: Diagnostics
) -> tuple[str, ParsedContent]:
    if isinstance(source, InlineText):
        raw = source.content.encode(errors="replace")
        document = InputDocument(raw, ".csv", replace(options, encoding="utf-8"), diagnostics)
    elif isinstance(source, str | os.PathLike):
        path = Path(source)
        document = InputDocument(read_file_bytes(path), path.suffix.lower(), options, diagnostics)
    elif isinstance(source, Sequence) and all(isinstance(row, list | tuple) for row in source):
        return "rows", CellGrid.from_rows([list(map(format_cell_value, row)) for row in source])
    else:
        return "frame", frames.read_frame(source)
    if not document.raw:
        raise make_input_error("The file is empty.")
    format = registry.detect_format(document)
    assert format.read
    return format.name, format.read(document)


def _interpret_content(
    content: ParsedContent, options: ReadOptions, diagnostics: Diagnostics
) -> ReadResult:
    if isinstance(content, Context):
        if options.kind in ("many-valued", "degrees"):
            return convert_context_to_table(content, options.kind)
        return ReadResult("cross", content)
    if options.kind == "baskets":
        grid = content if isinstance(content, CellGrid) else content.to_grid()
        return ReadResult("baskets", baskets.build_basket_context(grid, options, diagnostics))
    if isinstance(content, CellGrid):
        if options.kind is None and options.header_row is None:
            check_for_item_lists(content)
        content = find_table(content, options.header_lines, diagnostics)
    return interpret_sheet(content, options, diagnostics)


def serialize_context(context: Context, format: str) -> str:
    """The text of `context` in the format whose name or extension is `format`."""
    return _write_text(context, registry.find_format(format, "write"))


def save_context(context: Context, path: Path, format: str | None) -> Diagnostics:
    """Write `context` to `path`, and return a warning for each thing that the format loses."""
    target_format = registry.find_format(format or path.suffix or path.name, "write")
    text = _write_text(context, target_format)
    replace_file(path, text.encode())
    diagnostics = Diagnostics(SourceMap(str(path)))
    _check_unknown_cells(context, text, target_format, diagnostics)
    _check_round_trip(context, text, target_format, diagnostics)
    return diagnostics


def _write_text(context: Context, format: Format) -> str:
    assert format.write
    return format.write(context)


def _check_unknown_cells(
    context: Context, text: str, format: Format, diagnostics: Diagnostics
) -> None:
    """Add a warning if `text`, the serialized `context`, has blanks for its unknown cells."""
    if context.has_unknown and text == _write_text(fill_unknown(context), format):
        unknown_count = int(context.unknown_matrix.sum())
        diagnostics.add_warning(
            f"The {format.name} format cannot hold unknown cells."
            f" Written as blanks: {unknown_count:,}.",
            "Write CSV or Burmeister, which have `?` for them, or convert with `--unknown no`.",
        )


def _check_round_trip(
    context: Context, text: str, format: Format, diagnostics: Diagnostics
) -> None:
    """Read `text` back, and add a warning for each difference from `context`."""
    if format.read is None:
        return
    if format.preserves_incidence:
        empty_rows = bits.make_empty(*context.shape)
        context = Context.from_rows(empty_rows, context.object_names.explicit, context.attributes)
        text = _write_text(context, format)
    try:
        copy = read_source(InlineText(text), ReadOptions(format=format.name)).data
    except InputError as error:
        diagnostics.add_warning(f"The output cannot be read back. {error.problems[0].cause}")
        return
    for loss in _list_losses(context, copy) if isinstance(copy, Context) else ["this context"]:
        diagnostics.add_warning(f"The {format.name} format cannot hold {loss}.")


def fill_unknown(context: Context, value: bool = False) -> Context:
    """`context` with each unknown cell as a cross if `value` is true, and else as a blank."""
    if not context.has_unknown:
        return context
    rows = context.rows | context.unknown_rows if value else context.rows
    return Context.from_rows(rows, context.object_names.explicit, context.attributes)


def _list_losses(context: Context, copy: Context) -> list[str]:
    losses = []
    if lost_names := _list_missing_names(context.objects, copy.objects):
        losses.append(f"these names of objects: {format_names(lost_names)}")
    attributes = context.attributes
    if copy.shape[1] < context.shape[1]:
        unused_attributes = [
            name
            for name, support in zip(attributes, context.attribute_supports, strict=True)
            if not support
        ]
        losses.append(f"attributes that no object has: {format_names(unused_attributes)}")
        attributes = tuple(_list_missing_names(attributes, tuple(unused_attributes)))
    if lost_names := _list_missing_names(attributes, copy.attributes):
        losses.append(f"these names of attributes: {format_names(lost_names)}")
    elif attributes != copy.attributes:
        losses.append("the order of the attributes")
    return losses or ([] if fill_unknown(copy) == fill_unknown(context) else ["this context"])


def _list_missing_names(names: tuple[str, ...], copied_names: tuple[str, ...]) -> list[str]:
    name_set = set(copied_names)
    return [name for name in names if name not in name_set]
