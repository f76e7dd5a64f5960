"""Order dependencies: columns that increase or decrease monotonically with others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from fcasite._core import profiling
from fcasite._core.arrays import Indices
from fcasite._core.budget import Budget
from fcasite.errors import InputError
from fcasite.fca.scales.axis import Axis, AxisScale
from fcasite.fca.scales.cells import split_column
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.support import resolve_max_length
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.dependencies import Dependencies

if TYPE_CHECKING:
    from fcasite.fca.tables.table import Table

_MAX_EXACT_INTEGER = 2.0**53


@dataclass(frozen=True, eq=False)
class RankedColumns:
    """The ordered columns of a table, with the rank of each cell."""

    columns: tuple[str, ...]
    ranks: Indices
    """A matrix of columns by rows. A missing cell is 0, and the lowest value is 1."""

    @classmethod
    def from_table(cls, table: Table, scales: Mapping[str, AxisScale]) -> RankedColumns:
        """Rank each column that its scale can parse as numbers, dates or an explicit order."""
        ranks_by_column = {
            name: ranks
            for name in table.columns
            if (ranks := _rank_column(table[name], table.lines, scales[name])) is not None
        }
        ranks = np.array(list(ranks_by_column.values()), np.int32).reshape(
            len(ranks_by_column), len(table)
        )
        return cls(tuple(ranks_by_column), ranks)

    def find_dependencies(
        self, falling: bool, max_length: int | None, budget: Budget
    ) -> Dependencies:
        """The minimal order dependencies, as `Table.order_dependencies` defines them."""
        ranks = targets = self.ranks
        if falling:
            targets = np.where(ranks, ranks.max(initial=0) + 1 - ranks, 0).astype(np.int32)
        max_size = resolve_max_length(max_length, len(ranks))
        arrays = profiling.mine_order_dependencies(ranks, targets, max_size, budget)
        return Dependencies(self.columns, *arrays)


def create_ordinal_scales(
    table: Table, orders: Mapping[str, Sequence[str]], missing: Iterable[str]
) -> dict[str, Ordinal]:
    """An ordinal scale for each column of `table`, with its entry of `orders` if it has one."""
    default_scale = Ordinal(missing=(missing,) if isinstance(missing, str) else tuple(missing))
    ordered_scales = {
        table.find(name).name: default_scale.model_copy(update={"order": tuple(map(str, order))})
        for name, order in orders.items()
    }
    return dict.fromkeys(table.columns, default_scale) | ordered_scales


def _rank_column(column: Column, lines: Indices | None, scale: AxisScale) -> Indices | None:
    parts = split_column(column, lines, scale.missing)
    try:
        ranks = None if scale.separator else _rank_values(scale.build_axis(parts.cells))
    except InputError:
        if isinstance(scale, Ordinal) and scale.order:
            raise
        return None
    return None if ranks is None else np.append(ranks, np.int32(0))[parts.parts][column.codes]


def _rank_values(axis: Axis) -> Indices | None:
    """The rank of each value, or None if two values are incomparable."""
    lows, ranks = np.unique(axis.low, return_inverse=True)
    highs = np.empty_like(lows)
    highs[ranks] = axis.high
    has_overlap = (highs[:-1] >= lows[1:]).any() or (highs[ranks] != axis.high).any()
    # Long serial numbers that differ may round to one float.
    has_precision_loss = (np.abs(lows[np.bincount(ranks) > 1]) >= _MAX_EXACT_INTEGER).any()
    return (
        None if has_overlap or has_precision_loss or not len(lows) else (ranks + 1).astype(np.int32)
    )
