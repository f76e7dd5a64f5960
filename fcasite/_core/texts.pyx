"""Operations on the string arrays that string_table.pxd describes. Indices are not checked."""

import numpy as np

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcmp

from fcasite._core.meter cimport Meter, count_steps, create_meter
from fcasite._core.sets cimport prefetch
from fcasite._core.string_table cimport (
    PADDING_BYTES, StringBuffer, StringTable, StringView, append_str, append_string,
    create_string_buffer, create_string_table, free_string_buffer, free_string_table, get_string,
    hash_string, intern_string, is_equal, prefetch_match, reserve_slots, to_arrays, to_str,
)

cdef enum:
    # Strings are looked up in batches, so that their cache misses overlap.
    BATCH_SIZE = 64
    MAX_CACHED_STRINGS = 2048
    SAMPLE_ROWS = 1 << 14  # a multiple of BATCH_SIZE
    MAX_COLUMNS = 16  # columns that are read together, while their rows are in the cache

MAX_COLUMNS_PER_CALL = MAX_COLUMNS


def pack_strings(texts):
    """Return the arrays `data` and `starts` for the strings in `texts`."""
    cdef StringBuffer strings = create_string_buffer()
    cdef Meter meter = create_meter(None)
    try:
        for text in texts:
            append_str(&strings, text)
            count_steps(&meter, 64)
        return to_arrays(&strings)
    finally:
        free_string_buffer(&strings)


def decode_strings(const uint8_t[::1] data, const uint32_t[::1] starts, const int[::1] indices):
    """Return the strings at `indices` as a list of `str`."""
    cdef int i
    return [to_str(get_string(&data[0], &starts[0], i)) for i in indices]


def take_strings(const uint8_t[::1] data, const uint32_t[::1] starts, const int[::1] indices):
    """Return the arrays `data` and `starts` for the strings at `indices`."""
    cdef StringBuffer strings = create_string_buffer()
    cdef Py_ssize_t i
    try:
        with nogil:
            for i in range(indices.shape[0]):
                append_string(&strings, get_string(&data[0], &starts[0], indices[i]))
        return to_arrays(&strings)
    finally:
        free_string_buffer(&strings)


def find_string(const uint8_t[::1] data, const uint32_t[::1] starts, bytes value):
    """Return the index of the first string that equals `value`, or -1."""
    cdef bytes padded = value + bytes(<int>PADDING_BYTES)
    cdef StringView text = StringView(padded, len(value))
    cdef Py_ssize_t i
    for i in range(starts.shape[0] - 1):
        if is_equal(get_string(&data[0], &starts[0], i), text):
            return i
    return -1


@cython.final
cdef class ColumnEncoder:
    """Dictionary-encodes the strings of one column."""

    cdef StringTable table
    cdef int[::1] codes
    cdef Py_ssize_t row_index

    def __cinit__(self, Py_ssize_t row_count):
        self.table, self.codes = create_string_table(), np.empty(row_count, np.int32)

    def __dealloc__(self):
        free_string_table(&self.table)

    cdef int encode_batch(self, const StringView* batch, Py_ssize_t count) except -1 nogil:
        cdef uint32_t hashes[BATCH_SIZE]
        cdef Py_ssize_t i
        # A column whose first rows are almost all distinct is likely to continue that way.
        if self.row_index == SAMPLE_ROWS and 8 * self.table.count > 7 * SAMPLE_ROWS:
            reserve_slots(&self.table, min(self.codes.shape[0], 256 * SAMPLE_ROWS))
        for i in range(count):
            hashes[i] = hash_string(batch[i])
            prefetch(self.table.slots + (hashes[i] & self.table.slot_mask))
        if self.table.count > MAX_CACHED_STRINGS:
            for i in range(count):
                prefetch_match(&self.table, hashes[i])
        for i in range(count):
            self.codes[self.row_index + i] = intern_string(&self.table, batch[i], hashes[i])
        self.row_index += count
        return 0


def encode_columns(
    const uint8_t[::1] data, const uint32_t[::1] starts, const int[::1] row_starts,
    const int[::1] row_lengths, int first_column, int column_count, budget,
):
    """Dictionary-encode `column_count` columns, starting at `first_column`.

    Row i has `row_lengths[i]` strings from index `row_starts[i]` on; missing cells are empty.
    Returns for each column its distinct strings and each row's code.
    """
    encoders = [ColumnEncoder(row_starts.shape[0]) for _ in range(column_count)]
    cdef void* encoder_pointers[MAX_COLUMNS]
    cdef Meter meter = create_meter(budget)
    cdef StringView batch[BATCH_SIZE]
    cdef Py_ssize_t row = 0, row_count, i
    cdef int column
    if column_count > MAX_COLUMNS:
        raise ValueError(f"column_count is {column_count}, expected at most {MAX_COLUMNS_PER_CALL}")
    for column in range(column_count):
        encoder_pointers[column] = <void*>encoders[column]
    with nogil:
        while row < row_starts.shape[0]:
            row_count = min(<Py_ssize_t>BATCH_SIZE, row_starts.shape[0] - row)
            for column in range(first_column, first_column + column_count):
                for i in range(row_count):
                    batch[i] = StringView(<const char*>&data[0], 0)
                    if column < row_lengths[row + i]:
                        batch[i] = get_string(&data[0], &starts[0], row_starts[row + i] + column)
                    prefetch(batch[i].data)
                (<ColumnEncoder>encoder_pointers[column - first_column]).encode_batch(
                    batch, row_count
                )
            count_steps(&meter, 32 * row_count * column_count)
            row += row_count
    cdef ColumnEncoder encoder
    return [(to_arrays(&encoder.table.strings), encoder.codes.base) for encoder in encoders]


def split_strings(const uint8_t[::1] data, const uint32_t[::1] starts, bytes separator not None):
    """Split all strings at a non-empty `separator`. Return the parts and each string's count."""
    count_array = np.empty(starts.shape[0] - 1, np.int32)
    cdef int[::1] counts = count_array
    cdef StringBuffer parts = create_string_buffer()
    cdef StringView delimiter = StringView(separator, len(separator))
    cdef Meter meter = create_meter(None)
    cdef Py_ssize_t i
    try:
        with nogil:
            for i in range(counts.shape[0]):
                counts[i] = _append_parts(&parts, get_string(&data[0], &starts[0], i), delimiter)
                count_steps(&meter, 16 * counts[i])
        return to_arrays(&parts), count_array
    finally:
        free_string_buffer(&parts)


cdef int _append_parts(StringBuffer* parts, StringView text, StringView delimiter) except -1 nogil:
    cdef size_t start = 0, offset = 0
    cdef int count = 1
    while offset + delimiter.size <= text.size:
        if (
            text.data[offset] == delimiter.data[0]
            and memcmp(text.data + offset, delimiter.data, delimiter.size) == 0
        ):
            append_string(parts, StringView(text.data + start, offset - start))
            start = offset = offset + delimiter.size
            count += 1
        else:
            offset += 1
    append_string(parts, StringView(text.data + start, text.size - start))
    return count


def compact_codes(const int[::1] codes, Py_ssize_t code_limit):
    """Return the distinct `codes` (below `code_limit`) by first use, and each code's new index."""
    distinct_array = np.empty(min(code_limit, codes.shape[0]), np.int32)
    new_code_array = np.empty(codes.shape[0], np.int32)
    cdef int[::1] distinct_codes = distinct_array, new_codes = new_code_array
    cdef int[::1] ranks = np.zeros(code_limit, np.int32)
    cdef Py_ssize_t i
    cdef int count = 0
    with nogil:
        for i in range(codes.shape[0]):
            if not 0 <= codes[i] < code_limit:
                raise IndexError("codes must be in range(code_limit)")
            if ranks[codes[i]] == 0:
                distinct_codes[count] = codes[i]
                count += 1
                ranks[codes[i]] = count
            new_codes[i] = ranks[codes[i]] - 1
    return distinct_array[:count], new_code_array
