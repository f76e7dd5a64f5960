"""Tests of dependencies and keys against chance, for the page of an automatic analysis."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Counts, Flags, Indices
from fcasite._core.budget import Budget
from fcasite._core.packed_texts import mask_texts
from fcasite._core.profiling import count_agreeing_rows, encode_row_classes
from fcasite.fca.tables.dependencies import Dependencies
from fcasite.fca.tables.table import Table

MAX_TESTED_LENGTH = 3
"""The maximum number of columns in a tested determinant or key."""
MIN_AGREEING_ROWS = 10

_SIGNIFICANCE_LEVEL = 0.05
_STEPS_PER_CELL = 50


@dataclass(frozen=True)
class Evidence:
    """The cells of a table, as a matrix of columns by rows."""

    codes: Indices
    """Each missing cell has a code of its own, so that it agrees with no other cell."""
    known: Flags

    @classmethod
    def from_table(cls, table: Table, missing_markers: Mapping[str, Collection[str]]) -> Self:
        codes = table.codes()
        known = np.ones(codes.shape, np.bool_)
        for index, name in enumerate(table.columns):
            known[index] = ~mask_texts(table[name].values, missing_markers[name])[codes[index]]
            labels = np.where(known[index], codes[index], -1 - np.arange(len(table)))
            codes[index] = np.unique(labels, return_inverse=True)[1]
        return cls(codes, known)

    def find_candidates(self, dependencies: Dependencies, budget: Budget) -> Dependencies:
        """Select the short dependencies with enough agreeing rows, shortest first."""
        lengths = dependencies.lengths
        short = dependencies.take((lengths > 0) & (lengths <= MAX_TESTED_LENGTH))
        supports = count_agreeing_rows(self.codes, short.determinants, budget)
        order = np.lexsort((-supports, short.lengths))
        return short.take(order[supports[order] >= MIN_AGREEING_ROWS])

    def is_significant_dependency(
        self, determinant: Sequence[int], dependent: int, budget: Budget
    ) -> bool:
        """Whether the agreeing rows support `determinant` beyond each subset with one column less.

        A row that repeats a determinant's values matches in `dependent` by chance at most as often
        as the most frequent value occurs among the rows that agree in the subset.
        """
        budget.spend(self.codes.shape[1] * len(determinant) * _STEPS_PER_CELL)
        codes = self._select_known_rows([*determinant, dependent])
        labels = _encode_rows(codes[:-1])
        if _count_repeated(labels) < MIN_AGREEING_ROWS:
            return False
        is_repeat = np.ones(len(labels), np.bool_)
        is_repeat[np.unique(labels, return_index=True)[1]] = False
        log_threshold = self._compute_log_threshold(len(determinant) + 1)
        for omitted in range(len(determinant)):
            subset_codes = np.delete(codes, omitted, axis=0)
            groups, cells = _encode_rows(subset_codes[:-1]), _encode_rows(subset_codes)
            mode_counts = np.zeros(groups.max() + 1, np.int64)
            np.maximum.at(mode_counts, groups, np.bincount(cells)[cells])
            match_rates = mode_counts / np.bincount(groups)
            if np.log(match_rates[groups[is_repeat]]).sum() > log_threshold:
                return False
        return True

    def count_testing_rows(self, determinant: Sequence[int], dependent: int) -> int:
        """Count the rows that agree with another in `determinant`, with no cell missing."""
        codes = self._select_known_rows([*determinant, dependent])
        return _count_repeated(_encode_rows(codes[:-1]))

    def is_significant_key(self, key: Sequence[int]) -> bool:
        """Whether `key` is complete, and one column or too coarse to be unique by chance."""
        if not self.known[list(key)].all():
            return False
        pair_count = math.comb(self.codes.shape[1], 2)
        expected_collisions = float(pair_count)
        for column in key:
            counts = np.bincount(self.codes[column])
            expected_collisions *= (counts * (counts - 1)).sum() / (2 * pair_count)
        return len(key) == 1 or -expected_collisions <= self._compute_log_threshold(len(key))

    def is_significant_order(self, left: int, right: int) -> bool:
        """Whether the known cells of `right` are unlikely to be sorted by chance."""
        counts = np.bincount(self._select_known_rows([left, right])[1])
        log_p_value = sum(map(math.lgamma, counts[counts > 1] + 1)) - math.lgamma(counts.sum() + 1)
        return log_p_value + math.log(2) <= self._compute_log_threshold(2)

    def _select_known_rows(self, columns: list[int]) -> Indices:
        return self.codes[columns][:, self.known[columns].all(axis=0)]

    def _compute_log_threshold(self, column_count: int) -> float:
        """The significance level, corrected for all candidates of `column_count` columns."""
        candidate_count = column_count * math.comb(len(self.codes), column_count)
        return math.log(_SIGNIFICANCE_LEVEL / (MAX_TESTED_LENGTH * candidate_count))


def list_determinants(dependencies: Dependencies) -> list[list[int]]:
    """List the column indices of each determinant."""
    flags = bits.unpack_flags(dependencies.determinants, len(dependencies.columns))
    return [np.flatnonzero(row).tolist() for row in flags]


def _encode_rows(codes: Indices) -> Indices:
    """Number the distinct rows from 0."""
    return encode_row_classes(np.ascontiguousarray(codes))


def _count_repeated(labels: Indices) -> int:
    counts: Counts = np.bincount(labels)
    return int(counts[counts > 1].sum())
