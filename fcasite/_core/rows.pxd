# The conditional table of a Close-by-One search (as in Uno, Kiyomi and Arimura's LCM).
#
# A row is an attribute set followed by one word, its weight: the number of objects merged into it.
# Attributes are numbered by descending frequency, and a branch adds ever smaller indices.

from libc.stdint cimport int64_t
from libc.string cimport memset

from fcasite._core.buffer cimport Buffer, reserve_bytes
from fcasite._core.sets cimport (
    ManyWords, copy_set, find_highest_bit, find_lowest_bit, get_word_count, hash_word,
    intersect_sets, set_width, word,
)


cdef enum:
    MIN_ROWS_TO_MERGE = 8

cdef struct Rows:
    word* data
    Py_ssize_t count

cdef struct RowSelection:
    const int* indices
    Py_ssize_t count

# An open-addressing hash table of rows, keyed by their intersection with `key`.
cdef struct RowMerger:
    const word* key
    int key_word_count
    int* slots  # row indices, or -1
    int slot_bits  # there are 2 ** slot_bits slots


cdef inline void accumulate_row(word* target, const word* row, int word_count) noexcept nogil:
    """Intersect the attributes of `target` with those of `row`, and add the weights."""
    intersect_sets(target, row, word_count)
    target[word_count] += row[word_count]


cdef inline int count_leading_words(set_width* tag, int limit, int word_count) noexcept nogil:
    """Return the number of words to read for the attributes below `limit`."""
    if set_width is ManyWords:
        return (limit + 63) >> 6
    else:
        return word_count


cdef inline void accumulate_extensions(
    set_width* tag, Rows rows, const word* candidates, int limit, int word_count, word* sums
) noexcept nogil:
    """Accumulate each row into `sums[m]`, for each m of `candidates` (below `limit`) in the row.

    A sum that starts as the full set with weight 0 ends as the extension's closure and support.
    """
    word_count = get_word_count(tag, word_count)
    cdef int w, leading_word_count = count_leading_words(tag, limit, word_count)
    cdef const word* row = rows.data
    cdef word remaining_bits
    for _ in range(rows.count):
        for w in range(leading_word_count):
            remaining_bits = row[w] & candidates[w]
            while remaining_bits:
                accumulate_row(
                    sums + <size_t>(64 * w + find_lowest_bit(remaining_bits)) * (word_count + 1),
                    row, word_count,
                )
                remaining_bits &= remaining_bits - 1
        row += word_count + 1


cdef inline int count_slot_bits(Py_ssize_t row_count) noexcept nogil:
    return find_highest_bit(row_count | 1) + 2


cdef inline RowMerger create_merger(
    const word* key, int key_word_count, int* slots, Py_ssize_t row_count
) noexcept nogil:
    """Create an empty merger. `slots` must have `4 * row_count + 4` elements."""
    cdef RowMerger merger = RowMerger(key, key_word_count, slots, count_slot_bits(row_count))
    memset(slots, 0xff, sizeof(int) << merger.slot_bits)
    return merger


cdef inline void merge_row(
    RowMerger merger, Rows* target, const word* row, int word_count
) noexcept nogil:
    """Accumulate `row` into the row of `target` with the same key, or else append it."""
    cdef word hash_value = 0, difference
    cdef word* other
    cdef int w
    for w in range(merger.key_word_count):
        hash_value = hash_word(hash_value, row[w] & merger.key[w])
    cdef size_t slot = hash_value >> (64 - merger.slot_bits)
    while merger.slots[slot] >= 0:
        other = target.data + <size_t>merger.slots[slot] * (word_count + 1)
        difference = 0
        for w in range(merger.key_word_count):
            difference |= (other[w] ^ row[w]) & merger.key[w]
        if difference == 0:
            accumulate_row(other, row, word_count)
            return
        slot = (slot + 1) & ((<size_t>1 << merger.slot_bits) - 1)
    merger.slots[slot] = target.count
    copy_set(target.data + target.count * (word_count + 1), row, word_count + 1)
    target.count += 1


cdef inline RowSelection select_rows(
    Rows rows, int attribute, int word_count, int* indices
) noexcept nogil:
    """Select the rows that have `attribute`, writing their indices to `indices`."""
    cdef Py_ssize_t i, count = 0
    cdef const word* cell = rows.data + (attribute >> 6)
    for i in range(rows.count):  # branchless, to avoid mispredictions
        indices[count] = i
        count += (cell[i * (word_count + 1)] >> (attribute & 63)) & 1
    return RowSelection(indices, count)


cdef inline int project_rows(
    set_width* tag, Rows rows, RowSelection selection, const word* key, int limit, int word_count,
    int* scratch, Buffer* storage, Rows* child,
) except -1 nogil:
    """Set `child` to the selected rows, merged where they agree on `key` (all below `limit`).

    `scratch` has `get_scratch_size` elements. The first `selection.count` are not written, so they
    may hold `selection.indices`.
    """
    word_count = get_word_count(tag, word_count)
    cdef Py_ssize_t i, count = selection.count
    cdef Rows projection = Rows(
        <word*>reserve_bytes(storage, count * (word_count + 1) * sizeof(word)), 0
    )
    cdef RowMerger merger
    if count < MIN_ROWS_TO_MERGE:
        for i in range(count):
            copy_set(
                projection.data + i * (word_count + 1),
                rows.data + <size_t>selection.indices[i] * (word_count + 1), word_count + 1,
            )
        projection.count = count
    else:
        merger = create_merger(
            key, count_leading_words(tag, limit, word_count), scratch + count, count
        )
        for i in range(count):
            merge_row(
                merger, &projection, rows.data + <size_t>selection.indices[i] * (word_count + 1),
                word_count,
            )
    child[0] = projection
    return 0


cdef inline Py_ssize_t get_scratch_size(Py_ssize_t row_count) noexcept nogil:
    return 5 * row_count + 8


cdef inline int64_t estimate_extension_steps(
    Rows rows, int candidate_count, int word_count
) noexcept nogil:
    """Return the steps of `accumulate_extensions` plus one projection for each candidate."""
    return (rows.count + 8) * (candidate_count + 1) * <int64_t>(word_count + 4) // 4
