"""The distinct rows of a matrix of words."""

import numpy as np

from fcasite._core.meter cimport Meter, count_steps, create_meter
from fcasite._core.rows cimport RowMerger, Rows, create_merger, get_scratch_size, merge_row
from fcasite._core.sets cimport copy_set, word


def count_distinct_rows(const word[:, ::1] rows):
    """Return the distinct rows, in order of first occurrence, and the count of each."""
    cdef int word_count = rows.shape[1]
    result = np.empty((rows.shape[0] + 1, word_count + 1), np.uint64)
    cdef word[:, ::1] table = result
    cdef const word[::1] key = np.full(word_count, ~np.uint64(0))
    cdef int[::1] slots = np.empty(get_scratch_size(rows.shape[0]), np.int32)
    cdef RowMerger merger = create_merger(&key[0], word_count, &slots[0], rows.shape[0])
    cdef Rows distinct_rows = Rows(&table[0, 0], 0)
    cdef word* row = &table[rows.shape[0], 0]
    cdef Meter meter = create_meter(None)
    cdef Py_ssize_t i
    row[word_count] = 1
    with nogil:
        for i in range(rows.shape[0]):
            copy_set(row, &rows[i, 0], word_count)
            merge_row(merger, &distinct_rows, row, word_count)
            count_steps(&meter, 16 + word_count)
    return (
        result[:distinct_rows.count, :word_count],
        result[:distinct_rows.count, word_count].astype(np.int32),
    )
