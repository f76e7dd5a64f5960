"""Finding the table in a grid: its header, its rows and its columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from fcasite._core.arrays import Counts, Indices
from fcasite.diagnostics import Diagnostics
from fcasite.errors import MAX_LISTED_ITEMS, Problem, combine_problems, make_input_error
from fcasite.fca.tables.column import Column
from fcasite.formats.limits import TABLE_CELLS
from fcasite.formats.sheets import headers
from fcasite.formats.sheets.grid import CellGrid
from fcasite.parsing.patterns import PLAIN_NUMBER

_SAMPLE_ROW_COUNT = 100
_SET_HEADER_ROW_HINT = "If the header is on another line, set `header_row:`."


@dataclass(frozen=True, eq=False)
class Sheet:
    """Named columns of text. The names may still be empty or duplicates."""

    columns: list[Column]
    lines: Indices | None = None
    """Each row's line number, if the sheet comes from a file."""
    header_line: int | None = None
    has_nulls: bool = False
    """Whether empty cells stand for a frame's NaN or null, rather than for blanks."""
    has_index: bool = False
    """Whether the first column is a frame's index, which names the rows."""
    row_labels: Column | None = None
    """A frame's unnamed index of integers, which names the rows but is not a column."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def row_count(self) -> int:
        return len(self.columns[0].codes) if self.columns else 0

    def get_line_number(self, row_index: int) -> int | None:
        return None if self.lines is None else int(self.lines[row_index])

    def get_row(self, index: int) -> list[str]:
        return [column.values[column.codes[index]] for column in self.columns]

    def take_rows(self, rows: Indices) -> "Sheet":
        lines = None if self.lines is None else self.lines[rows]
        labels = self.row_labels and self.row_labels.take(rows)
        columns = [column.take(rows) for column in self.columns]
        return replace(self, columns=columns, lines=lines, row_labels=labels)

    def to_grid(self) -> CellGrid:
        """The rows, without the header."""
        return CellGrid.from_rows(
            list(zip(*(column.to_list() for column in self.columns), strict=True))
        )


def find_table(
    grid: CellGrid, header_lines: Sequence[int] | None, diagnostics: Diagnostics
) -> Sheet:
    """The grid without titles, and without rows and columns that have no name and no cell.

    `header_lines` is empty if there is no header, and None to detect the header.
    """
    rows = np.flatnonzero(grid.non_empty_rows)
    if (
        len(grid)
        and grid.row_lengths[0] == 1 == grid.row_lengths.max()
        and not grid.non_empty_rows[0]
    ):
        # A single empty corner cell is the header of objects that have no attributes.
        return Sheet(grid.build_columns([""], rows), grid.lines[rows], 1)
    if not len(rows):
        raise make_input_error("The table has no content: every cell is empty.")
    if header_lines is None and _has_binary_first_rows(grid, rows):
        diagnostics.add_note(
            "The first row holds only 0 and 1, so it was read as data.", _SET_HEADER_ROW_HINT
        )
        header_lines = ()
    if header_lines is not None and not header_lines:
        header_line, names = None, [""] * int(grid.row_lengths[rows].max())
    else:
        if header_lines:
            header = _get_header_rows(grid, rows, header_lines)
        else:
            header = _detect_header_rows(grid, rows, diagnostics)
        rows = rows[rows > header[-1]]
        header_line = int(grid.lines[header[0]])
        names = _read_column_names(grid, header, rows, diagnostics)
    TABLE_CELLS.check_amount(len(rows) * len(names))
    columns = grid.build_columns(names, rows)
    # Without data rows, an empty corner cell would be dropped as an empty column.
    corner = [] if len(rows) or names[0] else columns[:1]
    columns = corner + [column for column in columns if column.name or any(column.values)]
    if header_line is None:
        columns = [
            replace(column, name=f"column {number}") for number, column in enumerate(columns, 1)
        ]
    return Sheet(columns, grid.lines[rows], header_line)


def _has_binary_first_rows(grid: CellGrid, rows: Counts) -> bool:
    """Whether the first rows contain only 0 and 1, and the first has duplicates."""
    first = grid.get_row(rows[0])
    if len(set(first)) == len(first):
        return False
    return all(set(grid.get_row(row)) <= {"0", "1"} for row in rows[:3].tolist())


def _get_header_rows(grid: CellGrid, rows: Counts, header_lines: Sequence[int]) -> Counts:
    header = rows[np.isin(grid.lines[rows], header_lines)]
    if missing_lines := sorted(set(header_lines) - set(grid.lines[header].tolist())):
        fix = "Set `header_row:` to the line that names the columns."
        raise make_input_error(
            f"Line {missing_lines[0]} of `header_row:` is empty or missing.", fix
        )
    return header


def _detect_header_rows(grid: CellGrid, rows: Counts, diagnostics: Diagnostics) -> Counts:
    sample = rows[:_SAMPLE_ROW_COUNT].tolist()
    spans = [grid.find_non_empty_columns(row).tolist() for row in sample]
    title_count = 0
    while title_count + 1 < len(sample) and _is_title(
        grid, sample[title_count:], spans[title_count:]
    ):
        title_count += 1
    if title_count and _is_group_row(grid, rows[title_count - 1 :]):
        title_count -= 1
    header = rows[title_count : title_count + headers.count_header_rows(grid, rows[title_count:])]
    first, last = grid.lines[header[[0, -1]]].tolist()
    if title_count:
        cause = f"Line {first} was taken as the header, and the lines above it as a title."
        diagnostics.add_note(cause, _SET_HEADER_ROW_HINT)
    if len(header) > 1 and not headers.is_separator(grid.get_row(header[1])):
        fix = f"Set `header_row:` to {first} if only that line is the header."
        diagnostics.add_note(f"Lines {first} to {last} were read as one header.", fix)
    return header


def _is_group_row(grid: CellGrid, rows: Counts) -> bool:
    """Whether the first of `rows`, though sparse as a title, has names that the second needs."""
    top, second = grid.get_row(rows[0]), grid.get_row(rows[1])
    labels = list(filter(None, top))
    if rows[1] - rows[0] > 1 or len(top) < len(second) or len(labels) < 2:
        return False
    options = list(filter(None, second))
    is_needed = (top[0] and not second[0]) or len(set(options)) < len(options)
    return bool(is_needed) and not labels[0].endswith(":") and headers.has_subheader(grid, rows)


def _is_title(grid: CellGrid, rows: list[int], spans: list[list[int]]) -> bool:
    """Whether the first of these rows is too narrow to name the columns of the others.

    `spans` has, for each row, the indices of its non-empty cells.
    """
    first_span, later_spans = spans[0], spans[1:]
    used_columns = sorted(set().union(*later_spans))
    if first_span == used_columns[1:] or set(used_columns) <= set(first_span):
        return False
    if len(first_span) == 1:
        # One overlong row must not turn the rows of a one-column table into titles.
        return len(used_columns) > 1 and median(grid.row_lengths[rows[1:]].tolist()) > 1
    # A title with a comma, or a label and its value, is identified by an empty line below it.
    steps = np.diff(rows[:3]).tolist()
    is_separated = (
        steps[0] > 1
        and steps[1:] in ([], [1])
        and first_span[-1] < later_spans[0][-1] == used_columns[-1]
    )
    # Numbers below a narrow row indicate overlong data rows rather than a header.
    has_text = not all(map(PLAIN_NUMBER.fullmatch, filter(None, grid.get_row(rows[1]))))
    return is_separated or (has_text and 2 * len(first_span) <= median(map(len, later_spans)))


def _read_column_names(
    grid: CellGrid, header: Counts, rows: Counts, diagnostics: Diagnostics
) -> list[str]:
    """The names in the `header` rows. Raises an `InputError` if one of `rows` is longer."""
    names = headers.join_header_rows(headers.get_padded_rows(grid, header))
    overlong_rows = rows[grid.flag_non_empty_rows(len(names))[rows]]
    if not len(overlong_rows):
        return names
    if _is_corner_missing(grid, names, rows):
        cause = "The header is one cell short, so the first column was taken as the rows' names."
        diagnostics.add_note(cause, _SET_HEADER_ROW_HINT, int(grid.lines[header[0]]))
        return ["", *names]
    fix = f"Put quotes around a cell that holds the delimiter. {_SET_HEADER_ROW_HINT}"
    problems = [
        Problem(
            f"This row has {grid.row_lengths[row]:,} cells, but the header has {len(names):,}.",
            fix,
            line=int(grid.lines[row]),
        )
        for row in overlong_rows[:MAX_LISTED_ITEMS]
    ]
    raise combine_problems(problems, len(overlong_rows))


def _is_corner_missing(grid: CellGrid, names: list[str], rows: Counts) -> bool:
    """Whether each row starts with a unique name that has no header cell, as R writes it."""
    return bool(
        names[0]
        and len(rows) > 1
        and (grid.row_lengths[rows] == len(names) + 1).all()
        and len(grid.build_columns([""], rows)[0].values) == len(rows)
    )
