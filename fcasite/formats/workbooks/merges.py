"""Merged ranges: a value that fills its range, a title, a band, or a header over a subheader."""

from collections.abc import Sequence

from fcasite.formats.limits import SHEET_CELLS
from fcasite.formats.workbooks.layout import CellRange
from fcasite.parsing.patterns import PLAIN_NUMBER

_SAMPLE_ROW_COUNT = 100

Rows = list[list[str]]
"""Rows of equal length. An empty row may be `[]`."""


def find_header(rows: Rows) -> int:
    """The index of the first row with several values, or 0 if there is none."""
    return next((index for index, row in enumerate(rows) if len(row) - row.count("") > 1), 0)


def fill_merged_ranges(rows: Rows, ranges: Sequence[CellRange], *, join_headers: bool) -> set[int]:
    """Copy each merged value into its range, in place.

    Rows and columns that have no value of their own only add space, and stay empty.

    Args:
        rows: The cells of the sheet.
        ranges: Its merged ranges, within the bounds of `rows`.
        join_headers: Whether a header of several rows is joined into its last row.

    Returns:
        The indices of the rows that are not table rows: bands, and joined header rows.
    """
    SHEET_CELLS.check_amount(
        sum(len(merged_range.rows) * len(merged_range.columns) for merged_range in ranges)
    )
    for merged_range in ranges:
        _clear_covered_cells(rows, merged_range)
    used_rows = {index for index, row in enumerate(rows) if any(row)}
    columns = zip(*(rows[index] for index in used_rows), strict=True)
    used_columns = {index for index, cells in enumerate(columns) if any(cells)}
    header = find_header(rows)
    dropped_rows, value_ranges = set(), []
    for merged_range in ranges:
        top, left = merged_range.rows.start, merged_range.columns.start
        if top not in used_rows or not rows[top][left]:
            continue
        is_wide = len(used_columns.intersection(merged_range.columns)) > 1
        if is_wide and top < header:
            continue  # A title.
        if is_wide and top > header and all(map(merged_range.columns.__contains__, used_columns)):
            dropped_rows.add(top)
        else:
            value_ranges.append(merged_range)
    last_header = _find_last_header_row(rows, header, value_ranges) if join_headers else header
    for merged_range in value_ranges:
        value = rows[merged_range.rows.start][merged_range.columns.start]
        for row in used_rows.intersection(merged_range.rows):
            for column in used_columns.intersection(merged_range.columns):
                rows[row][column] = value
    if last_header > header:
        names = zip(*rows[header : last_header + 1], strict=True)
        rows[last_header] = [": ".join(dict.fromkeys(filter(None, parts))) for parts in names]
    return dropped_rows.union(range(header, last_header))


def _clear_covered_cells(rows: Rows, merged_range: CellRange) -> None:
    """A file may keep the values that a merge covers, but the sheet does not display them."""
    for row in merged_range.rows:
        start, stop = (
            merged_range.columns.start + (row == merged_range.rows.start),
            merged_range.columns.stop,
        )
        if rows[row]:
            rows[row][start:stop] = [""] * (stop - start)


def _find_last_header_row(rows: Rows, header: int, ranges: Sequence[CellRange]) -> int:
    """The index of the last row from `header` on that subdivides merged cells above it."""
    while header + 2 < len(rows) and rows[header + 1]:
        upper, lower = rows[header : header + 2]
        groups = [
            merged_range.columns for merged_range in ranges if merged_range.rows.stop == header + 1
        ]
        groups = [group for group in groups if all(lower[column] for column in group[:2])]
        grouped_columns = {column for group in groups if len(group) > 1 for column in group}
        other_columns = [
            column
            for column in range(len(upper))
            if column not in grouped_columns and (upper[column] or lower[column])
        ]
        # Outside the groups, a column usually has its name in only one of the two rows.
        is_stacked = any(upper[column] and lower[column] for column in other_columns)
        if not grouped_columns or (is_stacked and not _is_header_row(rows, header + 1)):
            break
        if not other_columns and any(map(PLAIN_NUMBER.fullmatch, lower)):
            break
        if any(len({lower[column] for column in group}) == 1 < len(group) for group in groups):
            break
        header += 1
    return header


def _is_header_row(rows: Rows, index: int) -> bool:
    """Whether the row at `index` has words that do not recur, above numbers or categories."""
    sample = list(filter(None, rows[index + 1 : index + 1 + _SAMPLE_ROW_COUNT]))
    columns = [list(filter(None, cells)) for cells in zip(*sample, strict=True)]
    named_columns = [
        (name, cells) for name, cells in zip(rows[index], columns, strict=False) if name
    ]
    if any(name in cells or PLAIN_NUMBER.fullmatch(name) for name, cells in named_columns):
        return False
    return any(
        all(map(PLAIN_NUMBER.fullmatch, cells)) or 2 * len(set(cells)) <= len(cells)
        for _, cells in named_columns
        if cells
    )
