"""Pointwise order dependencies: the minimal column sets in which a target is non-decreasing.

A set is violated by a pair of rows whose "lower" row is at most the "upper" row in all its columns,
but greater in the target. A solution must hit the columns in which the lower row is greater. Such a
pair is found by multidimensional divide and conquer (Bentley, 1980).
"""

import numpy as np

cimport cython
from libc.limits cimport INT_MAX, INT_MIN

from fcasite._core.hitting_sets cimport HittingSetSearch
from fcasite._core.meter cimport count_steps
from fcasite._core.sets cimport add_member, clear_set, word


cdef enum:
    MAX_BRUTE_FORCE_PAIRS = 128
    INITIAL_ROW_COUNT = 32

cdef struct RowSlice:
    int* indices
    int count

# One condition on a violating pair: lower_values[lower] <= upper_values[upper].
cdef struct Condition:
    const int* lower_values
    const int* upper_values


@cython.final
cdef class OrderDeterminantSearch(HittingSetSearch):
    """Searches for the determinants of `target`. `ranks` has one row per table column."""

    cdef const int[:, ::1] ranks, target
    cdef int[:, ::1] row_indices  # two permutations of the rows, which the search reorders
    cdef int max_size, size
    cdef word[::1] difference

    def __init__(self, ranks, target, int max_size, budget):
        super().__init__(len(ranks), budget)
        self.ranks, self.max_size = ranks, max_size
        self.target = np.array([-target, -target - 1], np.int32)
        self.row_indices = np.tile(np.arange(len(target) + 1, dtype=np.int32), (2, 1))
        self.difference = np.zeros(self.word_count, np.uint64)

    cdef int accept_vertex(self, int size) except -1 nogil:
        return size <= self.max_size

    cdef int add_missed_edges(self, int size) except -1 nogil:
        """Test growing samples of the rows, since most sets are violated within a few rows."""
        cdef int row_count = self.target.shape[1]
        cdef int sample_size = min(row_count, <int>INITIAL_ROW_COUNT)
        self.size = size
        while not self.find_violation(
            RowSlice(&self.row_indices[0, 0], sample_size),
            RowSlice(&self.row_indices[1, 0], sample_size), 0,
        ):
            if sample_size == row_count:
                break
            sample_size = min(<long long>row_count, 8LL * sample_size)
        return 0

    cdef inline Condition get_condition(self, int index) noexcept nogil:
        """Return the condition on column `path[index]`, or on the target if `index == size`."""
        if index == self.size:
            return Condition(&self.target[0, 0], &self.target[1, 0])
        return Condition(&self.ranks[self.path[index], 0], &self.ranks[self.path[index], 0])

    cdef int find_violation(
        self, RowSlice lower, RowSlice upper, int condition_index
    ) except -1 nogil:
        """Search rows that satisfy all conditions before `condition_index` for a violation."""
        if (
            condition_index > self.size
            or <long long>lower.count * upper.count <= MAX_BRUTE_FORCE_PAIRS
        ):
            return self.test_all_pairs(lower, upper, condition_index)
        count_steps(&self.meter, 16 + 6 * (<long long>lower.count + upper.count))
        cdef Condition condition = self.get_condition(condition_index)
        cdef int lower_min, lower_max, upper_min, upper_max
        lower_min, lower_max = find_min_max(lower, condition.lower_values)
        upper_min, upper_max = find_min_max(upper, condition.upper_values)
        if lower_min > upper_max:
            return False
        if lower_max <= upper_min:
            return self.find_violation(lower, upper, condition_index + 1)
        cdef int pivot = upper_min + (lower_max - upper_min - 1) // 2
        cdef RowSlice low_lower = split_rows(&lower, condition.lower_values, pivot)
        cdef RowSlice low_upper = split_rows(&upper, condition.upper_values, pivot)
        return (
            self.find_violation(low_lower, upper, condition_index + 1)
            or self.find_violation(low_lower, low_upper, condition_index)
            or self.find_violation(lower, upper, condition_index)
        )

    cdef int test_all_pairs(
        self, RowSlice lower, RowSlice upper, int condition_index
    ) except -1 nogil:
        cdef int i, j
        for i in range(lower.count if upper.count else 0):
            count_steps(&self.meter, 6 * <long long>upper.count)
            for j in range(upper.count):
                if self.is_violation(lower.indices[i], upper.indices[j], condition_index):
                    self.add_difference_edge(lower.indices[i], upper.indices[j])
                    return True
        return False

    cdef inline bint is_violation(self, int lower, int upper, int condition_index) noexcept nogil:
        cdef Condition condition
        cdef int index
        for index in range(self.size, condition_index - 1, -1):
            condition = self.get_condition(index)
            if condition.lower_values[lower] > condition.upper_values[upper]:
                return False
        return True

    cdef int add_difference_edge(self, int lower, int upper) except -1 nogil:
        cdef int column
        clear_set(&self.difference[0], self.word_count)
        for column in range(self.vertex_count):
            if self.ranks[column, lower] > self.ranks[column, upper]:
                add_member(&self.difference[0], column)
        count_steps(&self.meter, 4 * self.vertex_count)
        return self.add_edge(&self.difference[0], self.edges.size)


cdef inline (int, int) find_min_max(RowSlice rows, const int* values) noexcept nogil:
    cdef int i, min_value = INT_MAX, max_value = INT_MIN
    for i in range(rows.count):
        min_value = min(min_value, values[rows.indices[i]])
        max_value = max(max_value, values[rows.indices[i]])
    return min_value, max_value


cdef inline RowSlice split_rows(RowSlice* rows, const int* values, int pivot) noexcept nogil:
    """Remove from `rows`, and return, those whose value is at most `pivot`."""
    cdef RowSlice low = RowSlice(rows.indices, 0)
    cdef int i, row
    for i in range(rows.count):
        row = low.indices[i]
        low.indices[i] = low.indices[low.count]
        low.indices[low.count] = row
        low.count += values[row] <= pivot
    rows.indices += low.count
    rows.count -= low.count
    return low
