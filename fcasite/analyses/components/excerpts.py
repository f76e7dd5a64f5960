"""A sample of a table's rows and columns that is small enough to draw as a grid."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags, Floats
from fcasite.drawing.grid import GridGeometry, compute_grid
from fcasite.fca.context import Context
from fcasite.fca.fuzzy.table import DegreeTable
from fcasite.fca.structure.arrangement import block_order, sample_indices

MAX_ROWS = 240
MAX_COLUMNS = 120


class GridModel(GridGeometry):
    full_shape: tuple[int, int]
    """The shape of the table that the excerpt was taken from."""


@dataclass(frozen=True, eq=False)
class Excerpt:
    """At most `MAX_ROWS` evenly spaced rows and the `MAX_COLUMNS` densest columns of a table."""

    table: Context | DegreeTable
    rows: Counts
    """Row indices in `table`, in display order."""
    columns: Counts

    @classmethod
    def from_context(cls, context: Context) -> Self:
        """Sample `context`, or its table of degrees if it has one."""
        table = context.plain_table
        sums = table.attribute_supports if isinstance(table, Context) else table.matrix.sum(axis=0)
        columns = np.sort(np.argsort(-sums, kind="stable")[:MAX_COLUMNS])
        return cls(table, sample_indices(context.size, MAX_ROWS), columns)

    @property
    def cells(self) -> Floats:
        if isinstance(self.table, DegreeTable):
            return self.table.matrix[np.ix_(self.rows, self.columns)]
        return self.unpack_columns(self.table.rows[self.rows]).astype(np.float64)

    @property
    def objects(self) -> list[str]:
        names = self.table.object_names.explicit
        return [names[row] if names else str(row + 1) for row in self.rows.tolist()]

    @property
    def attributes(self) -> list[str]:
        return [self.table.attributes[column] for column in self.columns.tolist()]

    def unpack_columns(self, attribute_sets: Bits) -> Flags:
        """Unpack `attribute_sets` to flags, restricted to `columns`."""
        return bits.unpack_flags(attribute_sets, self.table.attribute_names.count)[:, self.columns]

    def reorder_axes(self, rows: Counts, columns: Counts) -> Self:
        return replace(self, rows=self.rows[rows], columns=self.columns[columns])

    def sort_into_blocks(self) -> Self:
        return self.reorder_axes(*block_order(self.cells))

    def build_grid_model(self, max_cell_size: int = 24) -> GridModel:
        """Build the model for the `render_grid` macro."""
        full_shape = self.table.object_names.count, self.table.attribute_names.count
        return {
            **compute_grid(self.cells, self.objects, self.attributes, max_cell_size),
            "full_shape": full_shape,
        }
