"""The hidden columns of a workbook, which a table holds only for lookup by name."""

from dataclasses import replace

import numpy as np

from fcasite.fca.tables.table import Table
from fcasite.formats.model import ReadResult
from fcasite.formats.sheets.grid import CellGrid


def attach_hidden_columns(result: ReadResult, content: object) -> ReadResult:
    """`result` with the hidden columns of `content`, the grid from which it was read."""
    table = result.data
    if not (isinstance(content, CellGrid) and content.hidden_columns and isinstance(table, Table)):
        return result
    if table.lines is None or not len(table):
        return result
    rows = np.searchsorted(content.lines, table.lines).astype(np.int32)
    columns = {}
    for column in content.hidden_columns:
        header_cells = [column.values[code] for code in column.codes[: rows[0]].tolist()]
        name = next(filter(None, reversed(header_cells)), "")
        if name and name not in table.columns:
            columns[name] = replace(column.take(rows), name=name)
    visible_columns = map(table.__getitem__, table.columns)
    return replace(result, data=Table(visible_columns, table.lines, columns.values()))
