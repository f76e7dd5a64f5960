"""The basket format of R's arules: one line of item names for each object."""

import numpy as np

from fcasite._core.packed import unpack_names
from fcasite.diagnostics import Diagnostics
from fcasite.fca.context import Context
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import find_column_index
from fcasite.formats.assembly import (
    can_name_rows,
    make_object_names,
    note_empty_last_line,
    pack_pairs,
    warn_about_case_variants,
)
from fcasite.formats.delimited import DELIMITERS, parse_delimiter_option, sample_unquoted_lines
from fcasite.formats.escaping import format_csv_cell
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.model import ReadOptions
from fcasite.formats.sheets.grid import CellGrid
from fcasite.formats.sheets.item_lists import NamedLists, sample_rows, split_names


def read_baskets(document: InputDocument) -> CellGrid:
    return CellGrid.from_delimited(
        document.utf8, parse_delimiter_option(document) or _detect_delimiter(document)
    )


def _detect_delimiter(document: InputDocument) -> str:
    """The delimiter that occurs on the most lines, or else a space, the default of arules."""
    lines = sample_unquoted_lines(document)
    line_counts = {delimiter: sum(delimiter in line for line in lines) for delimiter in DELIMITERS}
    if any(line_counts.values()):
        return max(line_counts, key=line_counts.__getitem__)
    if not any(" " in line.strip() for line in lines):
        return ","
    document.remarks.add_note("Items were split at spaces.", "Set `delimiter:` if that is wrong.")
    return " "


def build_basket_context(grid: CellGrid, options: ReadOptions, diagnostics: Diagnostics) -> Context:
    """The context with one object for each row of `grid` below `options.header_row`."""
    header_row_count = int((grid.lines <= max(options.header_lines or (), default=0)).sum())
    names = None
    if named_lists := _find_names(grid, header_row_count, options):
        header = grid.get_row(header_row_count - 1)[:1] if header_row_count else []
        column = Column.from_cells("".join(header) or "column 1", named_lists.names)
        if options.objects is not None:
            find_column_index(options.objects, [column.name])
        if options.objects is not None or can_name_rows(column, diagnostics):
            names = make_object_names(named_lists.names, diagnostics)
        grid, header_row_count = CellGrid.from_rows(named_lists.lists), 0
    else:
        note_empty_last_line(grid, diagnostics)
    objects, items = grid.collect_items(header_row_count)
    crosses = pack_pairs(objects, items.codes, len(grid) - header_row_count, len(items.values))
    warn_about_case_variants(items.values, diagnostics)
    return Context.from_rows(crosses, names, items.values)


def _find_names(grid: CellGrid, first_row: int, options: ReadOptions) -> NamedLists | None:
    """The rows from the index `first_row` on as names and items, if they start with names."""
    if options.objects is None:
        sample = split_names(sample_rows(grid, first_row))
        if not (sample and sample.is_certain):
            return None
    indices = first_row + np.flatnonzero(grid.non_empty_rows[first_row:])
    rows = list(map(grid.get_row, indices.tolist()))
    if named_lists := split_names(rows):
        return named_lists
    if options.objects is None:
        return None
    return NamedLists([row[0] for row in rows], [row[1:] for row in rows], is_certain=True)


def write_baskets(context: Context) -> str:
    items = [format_csv_cell(name) for name in context.attributes]
    # If each basket has one item, an unquoted space would be detected as the delimiter.
    items = [f'"{item}"' if " " in item and item[0] != '"' else item for item in items]
    return "".join(",".join(basket) + "\n" for basket in unpack_names(context.rows, items))


FORMAT: Format = Format("baskets", (".baskets", ".basket"), read_baskets, write_baskets)
