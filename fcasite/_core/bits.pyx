"""Whole-matrix operations on packed sets, with one set per row."""

import numpy as np

from libc.stdint cimport int64_t

from fcasite._core.meter cimport Meter, count_steps, create_meter
from fcasite._core.sets cimport (
    MemberIterator, add_member, advance_iterator, count_bits, fill_set, find_last_missing,
    intersect_sets, iterate_members, list_members, word,
)


def make_empty(Py_ssize_t set_count, Py_ssize_t member_count):
    """Return `set_count` empty sets over `member_count` members, of at least one word each."""
    return np.zeros((set_count, max(1, (member_count + 63) // 64)), np.uint64)


def make_full(Py_ssize_t member_count):
    """Return a one-row matrix with the set of all `member_count` members."""
    return pack_flags(np.ones((1, member_count), np.bool_))


def pack_flags(flags):
    """Pack the rows of a Boolean matrix."""
    set_count, member_count = flags.shape
    sets = make_empty(set_count, member_count)
    sets.view(np.uint8)[:, :(member_count + 7) // 8] = np.packbits(flags, axis=1, bitorder="little")
    return sets


def unpack_flags(sets, Py_ssize_t member_count):
    """Return the Boolean form of one set, or of a matrix of sets."""
    set_bytes = np.ascontiguousarray(sets).view(np.uint8)
    return np.unpackbits(set_bytes, axis=-1, count=member_count, bitorder="little").view(np.bool_)


def count_members(sets):
    """Return the number of members of each set."""
    return np.bitwise_count(sets).sum(axis=-1, dtype=np.int64)


def from_pairs(rows, members, Py_ssize_t set_count, Py_ssize_t member_count):
    """Return `set_count` sets in which set `rows[i]` contains `members[i]`."""
    rows, members = np.asarray(rows, np.int64), np.asarray(members, np.int64)
    if len(rows) != len(members) or len(rows) and not (
        0 <= rows.min() <= rows.max() < set_count
        and 0 <= members.min() <= members.max() < member_count
    ):
        raise IndexError("rows and members differ in length, or exceed set_count or member_count")
    result = make_empty(set_count, member_count)
    cdef word[:, ::1] sets = result
    cdef const int64_t[:] row_view = rows, member_view = members
    cdef Py_ssize_t i
    with nogil:
        for i in range(row_view.shape[0]):
            add_member(&sets[row_view[i], 0], member_view[i])
    return result


def to_lists(const word[:, ::1] sets):
    """Return the sets in CSR form: the start offsets, and the concatenated members."""
    cdef Py_ssize_t i
    cdef int word_count = sets.shape[1]
    start_array = np.zeros(sets.shape[0] + 1, np.int64)
    cdef int64_t[::1] starts = start_array
    with nogil:
        for i in range(sets.shape[0]):
            starts[i + 1] = starts[i] + count_bits(&sets[i, 0], word_count)
    member_array = np.empty(starts[sets.shape[0]], np.int32)
    cdef int[::1] members = member_array
    with nogil:
        for i in range(sets.shape[0]):
            if starts[i + 1] > starts[i]:
                list_members(&sets[i, 0], word_count, &members[starts[i]])
    return start_array, member_array


def to_labels(const word[:, ::1] sets, tuple labels):
    """Return for each set the tuple of its members' `labels`."""
    cdef list result = []
    cdef int[::1] members = np.empty(64 * sets.shape[1], np.int32)
    cdef Py_ssize_t i, k, member_count
    cdef Meter meter = create_meter(None)
    for i in range(sets.shape[0]):
        member_count = list_members(&sets[i, 0], sets.shape[1], &members[0])
        if member_count and members[member_count - 1] >= len(labels):
            raise IndexError(f"a member of sets is out of range for {len(labels)} labels")
        result.append(tuple([labels[members[k]] for k in range(member_count)]))
        count_steps(&meter, 16 * (member_count + sets.shape[1]))
    return result


def count_frequencies(const word[:, ::1] sets, Py_ssize_t member_count):
    """Return for each member the number of sets that contain it."""
    result = np.zeros(64 * sets.shape[1], np.int64)
    cdef int64_t[::1] counts = result
    # Byte b of lane k counts bit 8 * b + k of its word, for up to 255 sets at a time.
    cdef word[:, ::1] lanes = np.zeros((sets.shape[1], 8), np.uint64)
    cdef Py_ssize_t i, w, member, start = 0
    cdef word flags
    cdef int k
    cdef Meter meter = create_meter(None)
    with nogil:
        while start < sets.shape[0]:
            for i in range(start, min(start + 255, sets.shape[0])):
                for w in range(sets.shape[1]):
                    flags = sets[i, w]
                    if flags:
                        for k in range(8):
                            lanes[w, k] += (flags >> k) & 0x0101010101010101ULL
            for member in range(member_count):
                counts[member] += (lanes[member >> 6, member & 7] >> (member & 56)) & 255
            lanes[:, :] = 0
            start += 255
            count_steps(&meter, 1024 * sets.shape[1])
    return result[:member_count]


def transpose_sets(const word[:, ::1] sets, Py_ssize_t member_count):
    """Return for each member the set of the rows that contain it."""
    result = make_empty(member_count, sets.shape[0])
    cdef word[:, ::1] columns = result
    cdef Py_ssize_t i
    cdef MemberIterator iterator
    cdef int member
    cdef Meter meter = create_meter(None)
    with nogil:
        for i in range(sets.shape[0]):
            count_steps(&meter, 16 * sets.shape[1])
            iterator = iterate_members(&sets[i, 0], sets.shape[1])
            while advance_iterator(&iterator, &member):
                add_member(&columns[member, 0], i)
    return result


def renumber_members(const word[:, ::1] sets, const int[::1] new_indices, Py_ssize_t member_count):
    """Return `sets` with each member m replaced by `new_indices[m]`, or removed if that is -1."""
    result = make_empty(sets.shape[0], member_count)
    cdef word[:, ::1] renumbered = result
    cdef Py_ssize_t i
    cdef MemberIterator iterator
    cdef int member
    cdef Meter meter = create_meter(None)
    with nogil:
        for i in range(sets.shape[0]):
            count_steps(&meter, 16 * sets.shape[1])
            iterator = iterate_members(&sets[i, 0], sets.shape[1])
            while advance_iterator(&iterator, &member):
                if new_indices[member] >= 0:
                    add_member(&renumbered[i, 0], new_indices[member])
    return result


def derive_sets(const word[:, ::1] selections, const word[:, ::1] sets, Py_ssize_t member_count):
    """Return the intersection of each selection of rows of `sets`; the full set if it is empty."""
    result = make_empty(selections.shape[0], member_count)
    cdef word[:, ::1] common = result
    cdef int word_count = common.shape[1]
    cdef Py_ssize_t i
    cdef MemberIterator iterator
    cdef int member
    cdef Meter meter = create_meter(None)
    with nogil:
        for i in range(selections.shape[0]):
            count_steps(&meter, selections.shape[1] + word_count)
            fill_set(&common[i, 0], member_count, word_count)
            iterator = iterate_members(&selections[i, 0], selections.shape[1])
            while advance_iterator(&iterator, &member):
                intersect_sets(&common[i, 0], &sets[member, 0], word_count)
                count_steps(&meter, word_count)
    return result


def find_supersets(const word[:, ::1] subsets, const word[:, ::1] supersets):
    """Return for each row of `subsets` the set of the rows of `supersets` that include it."""
    result = make_empty(subsets.shape[0], supersets.shape[0])
    cdef word[:, ::1] superset_indices = result
    cdef Py_ssize_t i, k
    cdef Meter meter = create_meter(None)
    with nogil:
        for i in range(subsets.shape[0]):
            count_steps(&meter, supersets.shape[0] * supersets.shape[1])
            for k in range(supersets.shape[0]):
                if find_last_missing(&subsets[i, 0], &supersets[k, 0], subsets.shape[1]) < 0:
                    add_member(&superset_indices[i, 0], k)
    return result
