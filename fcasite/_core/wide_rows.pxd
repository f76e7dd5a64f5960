# Optimizations for tables of four words or more, whose rows are mostly sparse.

from libc.stdint cimport int64_t
from libc.string cimport memset

from fcasite._core.buffer cimport Buffer, reserve_bytes
from fcasite._core.meter cimport Meter, count_steps
from fcasite._core.rows cimport (
    RowSelection, Rows, accumulate_extensions, accumulate_row, estimate_extension_steps,
    select_rows,
)
from fcasite._core.sets cimport (
    MemberIterator, advance_iterator, find_highest_bit, find_lowest_bit, get_bit_mask,
    get_word_count, iterate_members, popcount, set_width, word,
)


cdef enum:
    LANES = 4  # words that are counted together; a wide row has a multiple of this
    MIN_CANDIDATES_TO_GROUP = 32  # with fewer, each candidate selects its rows separately

# The rows that have attribute m are row_indices[starts[m]:starts[m + 1]], unless `starts` is NULL.
cdef struct Occurrences:
    const int64_t* starts
    const int* row_indices


cdef inline int list_crosses(
    Rows rows, const word* candidates, int limit, int word_count, Buffer* crosses
) except -1 nogil:
    """Write each row's members of `candidates` to `crosses`, terminated by -1."""
    cdef const word* row = rows.data
    cdef int* out
    cdef int w, k, count
    cdef word remaining_bits
    crosses.size = 0
    for _ in range(rows.count):
        out = <int*>reserve_bytes(crosses, (limit + 3) * sizeof(int))
        for w in range((limit + 63) >> 6):
            remaining_bits = row[w] & candidates[w]
            count = popcount(remaining_bits)
            # Two entries are written unconditionally, to avoid a mispredicted branch.
            out[0] = 64 * w + find_lowest_bit(remaining_bits | get_bit_mask(63))
            remaining_bits &= remaining_bits - 1
            out[1] = 64 * w + find_lowest_bit(remaining_bits | get_bit_mask(63))
            for k in range(2, count):
                remaining_bits &= remaining_bits - 1
                out[k] = 64 * w + find_lowest_bit(remaining_bits)
            out += count
        out[0] = -1
        crosses.size = <char*>(out + 1) - crosses.data
        row += word_count + 1
    return 0


cdef inline int group_by_attribute(
    const Buffer* crosses, int limit, Buffer* storage, Occurrences* result
) except -1 nogil:
    """Counting-sort `crosses` by attribute. The -1 terminators get a separate bucket."""
    cdef size_t i, header_size = (limit + 3) * sizeof(int64_t), count = crosses.size // sizeof(int)
    cdef int64_t* ends = (
        <int64_t*>memset(reserve_bytes(storage, header_size + crosses.size), 0, header_size) + 2
    )
    cdef int* row_indices = <int*>(storage.data + header_size)
    cdef const int* attributes = <int*>crosses.data
    cdef int m, row = 0
    for i in range(count):
        ends[attributes[i] + 1] += 1
    for m in range(limit):
        ends[m + 1] += ends[m]
    for i in range(count):
        m = attributes[i]
        row_indices[ends[m]] = row
        ends[m] += 1
        row += m < 0
    result[0] = Occurrences(ends - 1, row_indices)
    return 0


cdef inline int sum_extensions(
    set_width* tag, Rows rows, const word* candidates, int candidate_count, int limit,
    int word_count, word* sums, Buffer* crosses, Buffer* storage, Occurrences* occurrences,
    Meter* meter,
) except -1 nogil:
    """Like `accumulate_extensions`, for the `candidate_count` members of `candidates`.

    With many candidates it first groups the rows by attribute (LCM's occurrence deliver), and
    stores the groups in `occurrences`.
    """
    word_count = get_word_count(tag, word_count)
    cdef int m
    cdef int64_t i
    if word_count <= 2 or candidate_count < MIN_CANDIDATES_TO_GROUP:
        occurrences.starts = NULL
        accumulate_extensions(tag, rows, candidates, limit, word_count, sums)
        return count_steps(meter, estimate_extension_steps(rows, candidate_count, word_count))
    list_crosses(rows, candidates, limit, word_count, crosses)
    group_by_attribute(crosses, limit, storage, occurrences)
    cdef MemberIterator iterator = iterate_members(candidates, word_count)
    while advance_iterator(&iterator, &m):
        for i in range(occurrences.starts[m], occurrences.starts[m + 1]):
            accumulate_row(
                sums + <size_t>m * (word_count + 1),
                rows.data + <size_t>occurrences.row_indices[i] * (word_count + 1), word_count,
            )
    return count_steps(
        meter, 8 * candidate_count + (crosses.size + candidate_count) * word_count // 4
    )


cdef inline RowSelection get_rows_with(
    Rows rows, Occurrences occurrences, int attribute, int word_count, int* scratch
) noexcept nogil:
    if occurrences.starts == NULL:
        return select_rows(rows, attribute, word_count, scratch)
    return RowSelection(
        occurrences.row_indices + occurrences.starts[attribute],
        occurrences.starts[attribute + 1] - occurrences.starts[attribute],
    )


cdef inline void keep_frequent(
    Rows rows, RowSelection selection, int min_support, word* candidates, int limit, int word_count
) noexcept nogil:
    """Remove the `candidates` (below `limit`) with less than `min_support` in the selected rows.

    The counters are bit-sliced: plane p holds bit p of each. Their initial value is such that the
    last plane overflows when a counter reaches `min_support`.
    """
    cdef int plane_count = find_highest_bit(2 * <word>min_support - 1)
    cdef word counters[32][LANES]
    cdef word carry[LANES]
    cdef word frequent[LANES]
    cdef word initial_count = (<word>1 << plane_count) - min_support, weight, previous
    cdef const word* row
    cdef int i, r, k, p, first_word
    for i in range((limit + 64 * LANES - 1) // (64 * LANES)):
        first_word = i * LANES
        for k in range(LANES):
            frequent[k] = 0
            for p in range(plane_count):
                counters[p][k] = -((initial_count >> p) & 1)
        for r in range(selection.count):
            row = rows.data + <size_t>selection.indices[r] * (word_count + 1)
            weight = row[word_count]
            while weight:
                for k in range(LANES):
                    carry[k] = row[first_word + k]
                for p in range(find_lowest_bit(weight), plane_count):
                    for k in range(LANES):
                        previous = counters[p][k]
                        counters[p][k] = previous ^ carry[k]
                        carry[k] &= previous
                for k in range(LANES):
                    frequent[k] |= carry[k]
                weight &= weight - 1
        for k in range(LANES):
            candidates[first_word + k] &= frequent[k]
