"""A context's rows in the format of the searches: attributes numbered by descending frequency."""

import numpy as np

from cython cimport view
from libc.stdint cimport int64_t

from fcasite._core.sets cimport (
    MemberIterator, add_member, advance_iterator, count_padded_words, iterate_members, word,
)

from fcasite._core.distinct import count_distinct_rows


def rank_attributes(priorities):
    """Return the attributes by descending priority, and the rank of each attribute."""
    order = np.argsort(-priorities, kind="stable").astype(np.int32)
    return order, np.argsort(order).astype(np.int32)


def to_ranked_sets(
    const word[:, ::view.contiguous] sets, const int[::1] ranks, int attribute_count
):
    """Return `sets` renumbered by `ranks`, cut to `attribute_count`, padded and with weight 1.

    The rows of `sets` may be strided, as those from `count_distinct_rows` are.
    """
    cdef int rank, word_count = count_padded_words(attribute_count)
    result = np.zeros((sets.shape[0], word_count + 1), np.uint64)
    cdef word[:, ::1] table = result
    cdef Py_ssize_t i
    cdef MemberIterator iterator
    cdef int attribute
    with nogil:
        for i in range(sets.shape[0]):
            iterator = iterate_members(&sets[i, 0], sets.shape[1])
            while advance_iterator(&iterator, &attribute):
                rank = ranks[attribute]
                add_member(&table[i, 0], rank if rank < attribute_count else 64 * word_count)
            table[i, word_count] = 1
    return result


def to_ranked_rows(rows, ranks, attribute_count):
    """Like `to_ranked_sets`, but equal rows are merged, and their count is the weight."""
    distinct_rows, weights = count_distinct_rows(rows)
    table = to_ranked_sets(distinct_rows, ranks, attribute_count)
    table[:, table.shape[1] - 1] = weights
    return table


def to_ranked_lists(const word[:, ::1] sets, const int[::1] ranks, supports):
    """Return `sets` as lists of ranks: the starts and members of the rows, then of the columns.

    `supports` has the support of each attribute to keep, by rank.
    """
    cdef int rank, attribute_count = len(supports)
    column_starts = np.concatenate(([0], np.cumsum(supports)))
    cross_count = column_starts[attribute_count]
    result = (
        np.zeros(sets.shape[0] + 1, np.int64), np.empty(cross_count, np.int32), column_starts,
        np.empty(cross_count, np.int32),
    )
    cdef int64_t[::1] starts = result[0], column_ends = column_starts.copy()
    cdef int[::1] row_members = result[1], column_members = result[3]
    cdef Py_ssize_t i, index = 0
    cdef MemberIterator iterator
    cdef int attribute
    with nogil:
        for i in range(sets.shape[0]):
            iterator = iterate_members(&sets[i, 0], sets.shape[1])
            while advance_iterator(&iterator, &attribute):
                rank = ranks[attribute]
                if rank < attribute_count:
                    row_members[index] = rank
                    column_members[column_ends[rank]] = i
                    column_ends[rank] += 1
                    index += 1
            starts[i + 1] = index
    return result
