"""Sums over the members of packed sets."""

import numpy as np

from libc.stdint cimport int64_t

from fcasite._core.meter cimport Meter, count_steps, create_meter, flush_steps
from fcasite._core.sets cimport (
    MemberIterator, advance_iterator, count_common, fill_set, intersect_sets, iterate_members,
    list_members, word,
)


def sum_member_weights(const word[:, ::1] sets, const double[::1] weights):
    """Return for each set the sum of its members' `weights`."""
    result = np.zeros(sets.shape[0])
    cdef double[::1] sums = result
    cdef Py_ssize_t i
    cdef double total
    cdef MemberIterator iterator
    cdef int member
    with nogil:
        for i in range(sets.shape[0]):
            total = 0
            iterator = iterate_members(&sets[i, 0], sets.shape[1])
            while advance_iterator(&iterator, &member):
                total += weights[member]
            sums[i] = total
    return result


def compute_coverage_gains(
    const word[:, ::1] rows, const word[:, ::1] uncovered, const word[:, ::1] extents,
    int attribute_count, budget,
):
    """Return for each extent the number of `uncovered` crosses in its concept's rectangle."""
    result = np.zeros(extents.shape[0], np.int64)
    cdef int64_t[::1] gains = result
    cdef int word_count = rows.shape[1], count, k
    cdef word[::1] intent = np.empty(word_count, np.uint64)
    cdef int[::1] objects = np.empty(rows.shape[0] + 1, np.int32)
    cdef Meter meter = create_meter(budget)
    cdef Py_ssize_t i
    cdef int64_t gain
    with nogil:
        for i in range(extents.shape[0]):
            count = list_members(&extents[i, 0], extents.shape[1], &objects[0])
            fill_set(&intent[0], attribute_count, word_count)
            for k in range(count):
                intersect_sets(&intent[0], &rows[objects[k], 0], word_count)
            gain = 0
            for k in range(count):
                gain += count_common(&intent[0], &uncovered[objects[k], 0], word_count)
            gains[i] = gain
            count_steps(&meter, 4 * extents.shape[1] + <int64_t>count * (2 * word_count + 4))
        flush_steps(&meter)
    return result
