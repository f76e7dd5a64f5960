"""The state that the sections of a dependency report have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.columns import PageColumn
from fcasite.analyses.draft import Draft, sentence
from fcasite.errors import BudgetExceeded
from fcasite.fca.tables.dependencies import Dependencies
from fcasite.fca.tables.table import Table


@dataclass(frozen=True)
class DependencyReport:
    """The analysed table, with the draft and the step limit of its report."""

    draft: Draft
    work: Work
    table: Table
    distinct: Table
    """The table without its duplicate rows. It is `table` itself if there are none."""
    masked_columns: frozenset[str]
    """The columns whose cells must not be shown."""

    @contextmanager
    def skip_if_over_budget(self) -> Iterator[None]:
        """In an automatic analysis, turn `BudgetExceeded` in the block into an omission."""
        try:
            yield
        except BudgetExceeded:
            if not self.work.may_narrow:
                raise
            self.draft.omission = self.draft.omission or sentence("dependencies.sections_dropped")

    @cached_property
    def _compacted(self) -> tuple[Table, int]:
        """The table with at most two copies of a row, and how many rows of `table` have a copy."""
        if self.distinct is self.table:
            return self.table, 0
        repeats, originals = self.table.duplicates().T
        first_repeats = np.unique(originals, return_index=True)[1]
        row_mask = np.ones(len(self.table), np.bool_)
        row_mask[np.delete(repeats, first_repeats)] = False
        return self.table.take(row_mask), len(repeats) + len(first_repeats)

    @property
    def key_support(self) -> int:
        """The support of a determinant that is a key of `distinct`: only copies agree on it."""
        return self._compacted[1]

    def compute_supports(self, determinants: Bits) -> Counts:
        """For each set of columns, how many rows of `table` agree with another row on it."""
        # A third or later copy of a row counts for every determinant, so it needs no comparison.
        compacted = self._compacted[0]
        supports = compacted.supports_of(determinants, budget=self.work.budget())
        return supports + (len(self.table) - len(compacted))

    def create_support_columns(self, determinants: Bits, supports: Counts) -> list[PageColumn]:
        """Create the support column and, if a dependency holds trivially, a column of remarks."""
        kinds = np.where(
            bits.count_members(determinants) == 0, 2, supports == self.key_support
        ).tolist()
        remark_keys = list(map(("", "only_as_key", "constant").__getitem__, kinds))
        support_column = columns.counts("tested", supports, len(self.table))
        return (
            [support_column, columns.words("remark", remark_keys)]
            if any(kinds)
            else [support_column]
        )

    def create_row_name_column(self, key: str, rows: list[int]) -> PageColumn:
        objects = self.draft.dataset.context.objects
        return columns.text(key, [objects[row] for row in rows])


def create_side_columns(
    dependencies: Dependencies, left: str = "determinant", right: str = "dependent"
) -> list[PageColumn]:
    """Create the columns of the determinants and the dependents, with keys `left` and `right`."""
    return [
        columns.names(left, dependencies.determinants, dependencies.columns),
        columns.names(right, dependencies.dependent_sets, dependencies.columns),
    ]


def order_by_support(determinants: Bits, supports: Counts) -> Counts:
    """Return the indices that sort by descending support, with constant columns last."""
    lengths = bits.count_members(determinants)
    return np.lexsort((lengths, -supports, lengths == 0))
