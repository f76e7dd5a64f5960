# Bit sets, stored as arrays of machine words. Binary operations modify their first operand.
#
# A hot function takes a `set_width* tag` that is never dereferenced. Its type makes `word_count` a
# constant in the narrow specializations, so that the C compiler unrolls these helpers, and one
# source serves every number of attributes.

from libc.stdint cimport uint64_t

ctypedef uint64_t word

cdef extern from "intrinsics.h" nogil:
    int popcount "fca_popcount" (word bits)
    int find_lowest_bit "fca_find_lowest_bit" (word bits)
    int find_highest_bit "fca_find_highest_bit" (word bits)
    int fetch_increment "fca_fetch_increment" (int* counter)
    void prefetch "fca_prefetch" (const void* address)

cdef struct OneWord:
    char unused

cdef struct TwoWords:
    char unused

cdef struct FourWords:
    char unused

cdef struct ManyWords:
    char unused

# Iterates over the members of a set, in ascending order.
cdef struct MemberIterator:
    const word* set
    int word_count, index
    word remaining_bits  # of the word at `index`

ctypedef fused set_width:
    OneWord
    TwoWords
    FourWords
    ManyWords


cdef inline int count_padded_words(Py_ssize_t capacity) noexcept nogil:
    """Return the word count in a kernel that is specialized by width: 1, 2 or a multiple of 4."""
    if capacity <= 128:
        return 1 if capacity <= 64 else 2
    return (capacity + 255) // 256 * 4


cdef inline int get_word_count(set_width* tag, int word_count) noexcept nogil:
    if set_width is OneWord:
        return 1
    elif set_width is TwoWords:
        return 2
    elif set_width is FourWords:
        return 4
    else:
        return word_count & ~3  # a no-op that lets the compiler vectorize with no remainder


cdef inline word get_bit_mask(int member) noexcept nogil:
    return (<word>1) << (member & 63)


cdef inline word get_prefix_mask(int limit, int index) noexcept nogil:
    """Return word `index` of the set of all integers below `limit`."""
    if limit >> 6 == index:
        return get_bit_mask(limit) - 1
    return ~(<word>0) if limit >> 6 > index else 0


cdef inline word hash_word(word state, word value) noexcept nogil:
    """Combine `value` into the hash `state`. The high bits of the result are the best mixed."""
    return (state ^ (state >> 29) ^ value) * 0x9E3779B97F4A7C15ULL


cdef inline bint has_member(const word* a, int member) noexcept nogil:
    return (a[member >> 6] >> (member & 63)) & 1


cdef inline void add_member(word* a, int member) noexcept nogil:
    a[member >> 6] |= get_bit_mask(member)


cdef inline void remove_member(word* a, int member) noexcept nogil:
    a[member >> 6] &= ~get_bit_mask(member)


cdef inline void clear_set(word* a, int word_count) noexcept nogil:
    cdef int i
    for i in range(word_count):
        a[i] = 0


cdef inline void fill_set(word* a, int limit, int word_count) noexcept nogil:
    """Make `a` the set of all integers below `limit`."""
    cdef int i
    for i in range(word_count):
        a[i] = get_prefix_mask(limit, i)


cdef inline void copy_set(word* a, const word* b, int word_count) noexcept nogil:
    cdef int i
    for i in range(word_count):
        a[i] = b[i]


cdef inline void intersect_sets(word* a, const word* b, int word_count) noexcept nogil:
    cdef int i
    for i in range(word_count):
        a[i] &= b[i]


cdef inline void unite_sets(word* a, const word* b, int word_count) noexcept nogil:
    cdef int i
    for i in range(word_count):
        a[i] |= b[i]


cdef inline void subtract_set(word* a, const word* b, int word_count) noexcept nogil:
    cdef int i
    for i in range(word_count):
        a[i] &= ~b[i]


cdef inline bint is_subset(const word* a, const word* b, int word_count) noexcept nogil:
    cdef word difference = 0
    cdef int i
    for i in range(word_count):
        difference |= a[i] & ~b[i]
    return difference == 0


cdef inline word fold_words(const word* a, int word_count) noexcept nogil:
    """Return the members modulo 64. Folding preserves the subset relation."""
    cdef word signature = 0
    cdef int i
    for i in range(word_count):
        signature |= a[i]
    return signature


cdef inline bint is_empty(const word* a, int word_count) noexcept nogil:
    return fold_words(a, word_count) == 0


cdef inline int count_bits(const word* a, int word_count) noexcept nogil:
    cdef int i, size = 0
    for i in range(word_count):
        size += popcount(a[i])
    return size


cdef inline int count_common(const word* a, const word* b, int word_count) noexcept nogil:
    cdef int i, size = 0
    for i in range(word_count):
        size += popcount(a[i] & b[i])
    return size


cdef inline int count_missing(const word* a, const word* b, int word_count) noexcept nogil:
    cdef int i, size = 0
    for i in range(word_count):
        size += popcount(a[i] & ~b[i])
    return size


cdef inline int find_last_missing(const word* a, const word* b, int word_count) noexcept nogil:
    """Return the greatest member of `a` that is not in `b`, or -1."""
    cdef int i
    for i in range(word_count - 1, -1, -1):
        if a[i] & ~b[i]:
            return 64 * i + find_highest_bit(a[i] & ~b[i])
    return -1


cdef inline int find_last_below(const word* a, int limit) noexcept nogil:
    """Return the greatest member below `limit`, or `limit` if there is none."""
    cdef int i
    for i in range(limit >> 6, -1, -1):
        if a[i] & get_prefix_mask(limit, i):
            return 64 * i + find_highest_bit(a[i] & get_prefix_mask(limit, i))
    return limit


cdef inline int find_next_missing(
    const word* a, const word* b, int after, int word_count
) noexcept nogil:
    """Return the smallest member of `a` above `after` that is not in `b`, or -1."""
    cdef int i
    cdef word remaining_bits
    for i in range(word_count):
        remaining_bits = a[i] & ~b[i] & ~get_prefix_mask(after + 1, i)
        if remaining_bits:
            return 64 * i + find_lowest_bit(remaining_bits)
    return -1


cdef inline MemberIterator iterate_members(const word* a, int word_count) noexcept nogil:
    return MemberIterator(a, word_count, -1, 0)


cdef inline bint advance_iterator(MemberIterator* iterator, int* member) noexcept nogil:
    """Store the next member in `member`. Return False if the iterator is exhausted."""
    while iterator.remaining_bits == 0:
        iterator.index += 1
        if iterator.index >= iterator.word_count:
            return False
        iterator.remaining_bits = iterator.set[iterator.index]
    member[0] = 64 * iterator.index + find_lowest_bit(iterator.remaining_bits)
    iterator.remaining_bits &= iterator.remaining_bits - 1
    return True


cdef inline int list_members(const word* a, int word_count, int* output) noexcept nogil:
    """Write the members to `output` in ascending order, and return their count."""
    cdef MemberIterator iterator = iterate_members(a, word_count)
    cdef int count = 0
    while advance_iterator(&iterator, output + count):
        count += 1
    return count
