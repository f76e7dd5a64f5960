"""The FIMI format: a line of item numbers for each object."""

import re

import numpy as np

from fcasite._core.packed import unpack_names
from fcasite.errors import MAX_LISTED_ITEMS, Problem, combine_problems, make_input_error, quote_text
from fcasite.fca.context import Context
from fcasite.formats.aligned import split_at_spaces
from fcasite.formats.assembly import note_empty_last_line, pack_pairs
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.sheets.grid import CellGrid

_ITEM = re.compile("[0-9]{1,18}")


def read_fimi(document: InputDocument) -> Context | CellGrid:
    """The context with an attribute for each item number that occurs, or a matrix as a grid."""
    if document.options.format is None and _is_matrix(document):
        return split_at_spaces(document)
    grid = CellGrid.from_delimited(document.utf8.replace(b"\t", b" "), " ")
    note_empty_last_line(grid, document.remarks)
    objects, items = grid.collect_items()
    invalid_items = [
        (code, item) for code, item in enumerate(items.values) if not _ITEM.fullmatch(item)
    ]
    if invalid_items:
        fix = "For named items set `kind:` to baskets; for a table, set `format:` to csv."
        problems = [
            Problem(
                f"{quote_text(item)} is not an item number.",
                fix,
                line=int(grid.lines[objects[(items.codes == code).argmax()]]),
            )
            for code, item in invalid_items[:MAX_LISTED_ITEMS]
        ]
        raise combine_problems(problems, len(invalid_items))
    numbers, attribute_indices = np.unique(list(map(int, items.values)), return_inverse=True)
    rows = pack_pairs(objects, attribute_indices[items.codes], len(grid), len(numbers))
    return Context.from_rows(rows, None, numbers.tolist())


def _is_matrix(document: InputDocument) -> bool:
    """Whether all lines have the same number of cells, and are not item sets.

    Raises:
        InputError: If they could be either, or if the first line could be a header.
    """
    rows = [line.split() for line in document.first_lines.strip().split("\n")]
    if len(rows) < 2 or len(set(map(len, rows))) > 1 or len(rows[0]) < 2:
        return False
    has_repeats = any(len(set(row)) < len(row) for row in rows)
    is_numeric = all(_ITEM.fullmatch(cell) for row in rows for cell in row)
    is_sorted = is_numeric and all(row == sorted(row, key=int) for row in rows)
    if not has_repeats and (document.extension in FORMAT.extensions or is_sorted or not is_numeric):
        return False
    is_binary = len(rows[0]) > 2 and all(set(row) <= {"0", "1"} for row in rows)
    if is_binary or not is_numeric or document.options.header_row is not None:
        return True
    cause = "Every line has the same count of numbers, so they may be columns or item numbers."
    raise make_input_error(
        cause, "Set `header_row:` to 0 for columns, or `format:` to fimi for items."
    )


def write_fimi(context: Context) -> str:
    """Attribute names that are ascending integers are retained; others are numbered from 1."""
    numbers = [int(name) for name in context.attributes if _ITEM.fullmatch(name)]
    if len(numbers) < context.shape[1] or numbers != sorted(set(numbers)):
        numbers = list(range(1, context.shape[1] + 1))
    intents = unpack_names(context.rows, list(map(str, numbers)))
    return "".join(" ".join(intent) + "\n" for intent in intents)


def _is_numeric_text(document: InputDocument) -> bool:
    text = document.beginning
    return bool(re.fullmatch(r"[0-9\s]+", text) and re.search(r"\d[ \t]+\d", text))


FORMAT: Format = Format(
    "fimi", (".dat", ".fimi"), read_fimi, write_fimi, resembles=_is_numeric_text
)
