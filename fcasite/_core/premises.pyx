"""Proper premises as hitting sets (Ryssel, Distel and Borchmann), and minimal generators.

An attribute set excludes an object when it hits the complement of the object's row. A proper
premise of m is a minimal set that excludes every object without m. A minimal generator is a set in
which each attribute excludes some object that the others do not.
"""

import numpy as np

cimport cython
from libc.stdint cimport int64_t

from fcasite._core.buffer cimport reserve_bytes
from fcasite._core.hitting_sets cimport HittingSetSearch, emit_solution
from fcasite._core.meter cimport count_steps
from fcasite._core.sets cimport (
    count_common, fill_set, find_lowest_bit, list_members, popcount, subtract_set, word,
)


cdef enum:
    MAX_EDGES_PER_CALL = 8


cdef class PremiseSearch(HittingSetSearch):
    """Visits sets of at most `max_size` attributes with `min_support` in `supporting_objects`."""

    cdef const word[:, ::1] rows, columns
    cdef const word[::1] supporting_objects
    # For each prefix of the path, the non-zero words of its extent and their indices.
    cdef word[:, ::1] extents
    cdef int[:, ::1] word_indices
    cdef int[::1] lengths, sizes
    cdef int min_support, max_size

    def __init__(self, rows, columns, supporting_objects, int min_support, int max_size, budget):
        super().__init__(len(columns), budget)
        self.rows, self.columns, self.supporting_objects = rows, columns, supporting_objects
        self.min_support, self.max_size = min_support, min(max_size, len(rows), len(columns))
        self.extents = np.empty((self.max_size + 1, len(supporting_objects)), np.uint64)
        self.word_indices = np.empty((self.max_size + 1, len(supporting_objects)), np.int32)
        self.lengths = np.full(self.max_size + 1, len(supporting_objects), np.int32)
        self.sizes = np.full(self.max_size + 1, len(rows), np.int32)
        fill_set(&self.extents[0, 0], len(rows), len(supporting_objects))
        np.asarray(self.word_indices)[0] = np.arange(len(supporting_objects))
        count_steps(&self.meter, 20_000 + 8 * len(columns))

    cdef int accept_vertex(self, int size) except -1 nogil:
        if size > self.max_size:
            return False
        cdef const word* column = &self.columns[self.path[size - 1], 0]
        cdef const word* supporting_objects = &self.supporting_objects[0]
        cdef const word* parent_extent = &self.extents[size - 1, 0]
        cdef const int* parent_word_indices = &self.word_indices[size - 1, 0]
        cdef word* extent = &self.extents[size, 0]
        cdef int* word_indices = &self.word_indices[size, 0]
        cdef int i, word_index, length = 0, extent_size = 0, support = 0
        cdef int word_count = self.lengths[size - 1]
        cdef word extent_word
        for i in range(word_count):
            word_index = parent_word_indices[i]
            extent_word = parent_extent[i] & column[word_index]
            extent[length], word_indices[length] = extent_word, word_index
            length += extent_word != 0
            extent_size += popcount(extent_word)
            support += popcount(extent_word & supporting_objects[word_index])
        self.lengths[size], self.sizes[size] = length, extent_size
        count_steps(&self.meter, 2 * word_count)
        return extent_size < self.sizes[size - 1] and support >= self.min_support


@cython.final
cdef class ProperPremiseSearch(PremiseSearch):
    """The minimal sets that no object of `counterexamples` has. Edges are added lazily."""

    cdef const word[::1] counterexamples
    cdef word[::1] edge

    def __init__(
        self, rows, columns, supporting_objects, counterexamples, min_support, max_size, budget
    ):
        super().__init__(rows, columns, supporting_objects, min_support, max_size, budget)
        self.counterexamples = counterexamples
        self.edge = np.zeros(self.word_count, np.uint64)

    cdef int add_missed_edges(self, int size) except -1 nogil:
        cdef size_t start_offset = self.edges.size
        cdef int i, row, edge_count = 0
        cdef word remaining_bits
        for i in range(self.lengths[size]):
            remaining_bits = (
                self.extents[size, i] & self.counterexamples[self.word_indices[size, i]]
            )
            if remaining_bits and edge_count < MAX_EDGES_PER_CALL:
                row = 64 * self.word_indices[size, i] + find_lowest_bit(remaining_bits)
                fill_set(&self.edge[0], self.vertex_count, self.word_count)
                subtract_set(&self.edge[0], &self.rows[row, 0], self.rows.shape[1])
                self.add_edge(&self.edge[0], start_offset)
                edge_count += 1
        return count_steps(&self.meter, self.lengths[size])


@cython.final
cdef class GeneratorSearch(PremiseSearch):
    """The sets from which no attribute can be removed without changing the extent."""

    cdef int run_search(self, const word* allowed) except -1 nogil:
        cdef int* members = <int*>reserve_bytes(&self.frames[0], self.vertex_count * sizeof(int))
        return self.extend_generator(0, members, list_members(allowed, self.word_count, members))

    cdef int extend_generator(self, int size, const int* candidates, int count) except -1 nogil:
        """Emit `path[:size]` and the generators that extend it. Generators are subset-closed."""
        emit_solution(self, size, self.word_count)
        if not count:
            return 0
        cdef int* valid_candidates = <int*>reserve_bytes(
            &self.frames[size + 1], count * sizeof(int)
        )
        cdef int i, valid_count = 0
        for i in range(count):
            self.path[size] = candidates[i]
            count_steps(&self.meter, 16)
            if self.accept_vertex(size + 1) and self.is_minimal(size + 1):
                self.extend_generator(size + 1, valid_candidates, valid_count)
                valid_candidates[valid_count] = candidates[i]
                valid_count += 1
        return 0

    cdef bint is_minimal(self, int size) noexcept nogil:
        """Return whether no attribute is redundant. `accept_vertex` has tested the last one."""
        cdef int index
        for index in range(size - 2, -1, -1):
            if not self.is_essential(index, size):
                return False
        return True

    cdef bint is_essential(self, int index, int size) noexcept nogil:
        """Return whether some object lacks `path[index]` and has the rest of `path[:size]`."""
        cdef int i, later_index, word_index
        cdef word witnesses
        for i in range(self.lengths[index]):
            word_index, later_index = self.word_indices[index, i], size - 1
            witnesses = self.extents[index, i] & ~self.columns[self.path[index], word_index]
            while witnesses and later_index > index:
                witnesses &= self.columns[self.path[later_index], word_index]
                later_index -= 1
            self.meter.pending_steps += 2 * (size - later_index)
            if witnesses:
                return True
        return False


def count_common_objects(const word[:, ::1] extents, const word[:, ::1] columns):
    """Return for each extent and each column the number of objects in both."""
    if extents.shape[1] != columns.shape[1]:
        raise ValueError(
            f"extents has {extents.shape[1]} words per row, columns {columns.shape[1]}"
        )
    result = np.empty((extents.shape[0], columns.shape[0]), np.int64)
    cdef int64_t[:, ::1] counts = result
    cdef Py_ssize_t i, column
    with nogil:
        for i in range(extents.shape[0]):
            for column in range(columns.shape[0]):
                counts[i, column] = count_common(
                    &extents[i, 0], &columns[column, 0], columns.shape[1]
                )
    return result
