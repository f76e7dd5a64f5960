"""The probability that a random subset of a concept's extent has a larger intent.

The subset has a further attribute if it avoids the objects that lack that attribute. Inclusion and
exclusion over these events gives the probability. A term that must avoid k objects has weight
2 ** -k, so terms beyond some depth are omitted, and their weight becomes the width of the bounds.
"""

import numpy as np

cimport cython
from libc.math cimport INFINITY, ldexp
from libc.stdint cimport int64_t
from libc.stdlib cimport qsort

from fcasite._core.meter cimport Meter, count_steps, create_meter, flush_steps
from fcasite._core.sets cimport copy_set, count_bits, count_common, has_member, intersect_sets, word


cdef enum:
    MAX_DEPTH = 56  # terms this many bits below the first no longer change a double

cdef struct Event:
    int missing_count  # the objects of the current extent that lack the attribute
    int attribute


cdef int compare_events(const void* a, const void* b) noexcept nogil:
    """Order events by descending probability, then by attribute."""
    cdef const Event* x = <const Event*>a
    cdef const Event* y = <const Event*>b
    if x.missing_count != y.missing_count:
        return x.missing_count - y.missing_count
    return x.attribute - y.attribute


@cython.final
cdef class InclusionExclusion:
    cdef const word[:, ::1] columns
    cdef word[:, ::1] extents  # this and `events` have a row for each level of the recursion
    cdef int[:, :, ::1] events
    cdef int word_count, depth
    cdef int64_t steps
    cdef double low, high
    cdef Meter meter

    def __init__(self, columns, word_count, budget):
        self.columns, self.word_count = columns, word_count
        self.extents = np.zeros((MAX_DEPTH + 3, word_count), np.uint64)
        self.events = np.zeros((MAX_DEPTH + 3, len(columns) + 1, 2), np.int32)
        self.meter = create_meter(budget)

    cdef inline Event* get_events(self, int level) noexcept nogil:
        return <Event*>&self.events[level, 0, 0]

    cdef bint rank_events(self, int level, const Event* source_events, int count) noexcept nogil:
        """Sort the events by probability at `level`. Return False if one is certain."""
        cdef const word* extent = &self.extents[level, 0]
        cdef Event* events = self.get_events(level)
        cdef int i, size = count_bits(extent, self.word_count)
        for i in range(count):
            self.steps += self.word_count + 8
            events[i].attribute = source_events[i].attribute
            events[i].missing_count = size - count_common(
                extent, &self.columns[source_events[i].attribute, 0], self.word_count
            )
            if events[i].missing_count == 0:
                return False
        qsort(events, count, sizeof(Event), compare_events)
        return True

    cdef void sum_terms(
        self, int level, int count, int avoided_count, int64_t step_limit
    ) noexcept nogil:
        """Add the probability that each event is the first to occur, with the sign of `level`."""
        cdef const Event* events = self.get_events(level)
        cdef double term
        cdef int i
        for i in range(count):
            term = ldexp(-1 if level % 2 else 1, -avoided_count - events[i].missing_count)
            if i and (
                avoided_count + events[i].missing_count > self.depth or self.steps > step_limit
            ):
                self.low += min(term, 0)
                self.high += max(term, 0)
                continue
            if i:
                copy_set(&self.extents[level + 1, 0], &self.extents[level, 0], self.word_count)
                intersect_sets(
                    &self.extents[level + 1, 0], &self.columns[events[i].attribute, 0],
                    self.word_count,
                )
                if not self.rank_events(level + 1, events, i):
                    continue
                self.sum_terms(level + 1, i, avoided_count + events[i].missing_count, step_limit)
            self.low += term
            self.high += term

    cdef int compute_bounds(
        self, const word* extent, const word* intent, int64_t step_limit, double* result
    ) except -1 nogil:
        """Deepen the expansion up to `step_limit`, and write (gap, low, high) to `result`."""
        cdef Event* events = self.get_events(0)
        cdef int attribute, count = 0
        for attribute in range(self.columns.shape[0]):
            events[count].attribute = attribute
            count += not has_member(intent, attribute)
        if count == 0:
            return 0
        copy_set(&self.extents[0, 0], extent, self.word_count)
        self.steps = 0
        self.rank_events(0, events, count)
        step_limit += self.steps
        result[0], result[2], self.depth = events[0].missing_count, count, -1
        while True:
            self.low = self.high = 0
            self.sum_terms(0, count, -events[0].missing_count, step_limit)
            result[1], result[2] = max(result[1], self.low), min(result[2], self.high)
            if self.low == self.high or self.depth == MAX_DEPTH or self.steps >= step_limit:
                return count_steps(&self.meter, self.steps)
            self.depth = min(2 * self.depth + 6, MAX_DEPTH)


def compute_instability_bounds(
    const word[:, ::1] extents, const word[:, ::1] intents, columns, int64_t steps_per_concept,
    budget,
):
    """Return (gap, low, high) for each concept: low <= probability * 2 ** gap <= high.

    The gap is the minimum difference in support from a lower neighbour, and infinite for the
    bottom. Each concept gets about `steps_per_concept` steps beyond those that compute the gap.
    """
    cdef InclusionExclusion expansion = InclusionExclusion(columns, extents.shape[1], budget)
    result = np.full((len(extents), 3), (INFINITY, 1, 1))
    cdef double[:, ::1] bounds = result
    cdef Py_ssize_t i
    with nogil:
        for i in range(extents.shape[0]):
            expansion.compute_bounds(
                &extents[i, 0], &intents[i, 0], steps_per_concept, &bounds[i, 0]
            )
        flush_steps(&expansion.meter)
    return result
