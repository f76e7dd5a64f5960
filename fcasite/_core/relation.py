"""A dictionary-encoded table, prepared once for all dependency searches."""

from dataclasses import dataclass, replace

import numpy as np

from fcasite._core.arrays import Counts, Indices
from fcasite._core.budget import Budget
from fcasite._core.determinants import DeterminantSearch
from fcasite._core.distinct import count_distinct_rows
from fcasite._core.threads import map_in_threads


@dataclass(frozen=True, eq=False)
class EncodedRelation:
    """The distinct rows of a table. Duplicates refute no dependency, so they are merged."""

    by_column: Indices
    by_row: Indices
    weights: Indices
    """The number of occurrences of each distinct row."""
    code_limit: int
    """An exclusive upper bound on the codes."""
    partitions: tuple[Indices, Counts] | None = None
    """Each column's classes of two rows or more, concatenated, and the offset of each column."""

    @staticmethod
    def from_codes(codes: Indices) -> "EncodedRelation":
        """Create a relation from `codes`, where `codes[i]` is the table's column i."""
        if codes.size and not 0 <= codes.min() <= codes.max() < codes.shape[1]:
            codes = np.array(
                [np.unique(column, return_inverse=True)[1] for column in codes], np.int32
            )
        # Rows are padded to whole 64-bit words.
        padded_rows = np.zeros((codes.shape[1], len(codes) // 2 * 2 + 2), np.int32)
        padded_rows[:, : len(codes)] = codes.T
        words, weights = count_distinct_rows(padded_rows.view(np.uint64))
        by_row = words.view(np.int32)[:, : len(codes)]
        by_column = np.ascontiguousarray(codes if len(by_row) == codes.shape[1] else by_row.T)
        return EncodedRelation(by_column, by_row, weights, int(by_column.max(initial=0)) + 1)

    def create_key_search(self, max_size: int, budget: Budget) -> DeterminantSearch:
        """Create the search whose target is the row index, so that its determinants are keys."""
        return DeterminantSearch(
            self, np.arange(len(self.weights), dtype=np.int32), max_size, budget
        )

    def add_partitions(self, budget: Budget) -> "EncodedRelation":
        """Return a copy with `partitions`, which save each search its slowest refinements."""

        def partition_column(column: int, shared_budget: Budget) -> Indices:
            return self.create_key_search(1, shared_budget).compute_partition(column)

        partitions = map_in_threads(
            partition_column, len(self.by_column), self.by_column.size, budget
        )
        starts = np.cumsum([0, *map(len, partitions)], dtype=np.int64)
        return replace(
            self, partitions=(np.concatenate([np.zeros(0, np.int32), *partitions]), starts)
        )
