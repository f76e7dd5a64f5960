# Growable string buffers, and string tables that assign a code to each distinct string.
#
# A buffer holds concatenated UTF-8 strings: string i is `data[starts[i]:starts[i + 1]]`. Strings
# are read and written in whole words, so `PADDING_BYTES` follow the last one. The owner of a buffer
# or a table frees it.

from cython.view cimport array as array_view
from libc.stdint cimport UINT32_MAX, uint32_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from fcasite._core.buffer cimport (
    Buffer, append_bytes, prefer_large_pages, raise_memory_error, reserve_bytes,
)
from fcasite._core.sets cimport hash_word, prefetch, word


cdef enum:
    PADDING_BYTES = 16
    INITIAL_SLOT_COUNT = 256
    HUGE_PAGE_SLOT_COUNT = 1 << 19

cdef struct StringView:
    const char* data
    size_t size

cdef struct StringBuffer:
    Buffer data
    Buffer starts

cdef struct StringTable:
    StringBuffer strings
    # 0 marks a free slot. A used slot has the string's code plus 1 in the bits of `slot_mask`, and
    # its hash in the higher bits.
    uint32_t* slots
    uint32_t slot_mask
    int count


cdef inline word read_word(const char* data) noexcept nogil:
    cdef word value
    memcpy(&value, data, 8)
    return value


# A string consists of its head, its words 1 to `get_tail_index() - 1`, and its tail, which may
# overlap the others. Most cells have no middle words, so their sizes cause no mispredicted branch.

cdef inline word read_head(StringView text) noexcept nogil:
    return read_word(text.data) & _get_byte_mask(text)


cdef inline word read_tail(StringView text) noexcept nogil:
    return read_word(text.data + max(text.size, <size_t>8) - 8) & _get_byte_mask(text)


cdef inline size_t get_tail_index(StringView text) noexcept nogil:
    return (max(text.size, <size_t>9) - 1) >> 3


cdef inline word _get_byte_mask(StringView text) noexcept nogil:
    cdef int half_shift = 4 * min(text.size, <size_t>8)  # C cannot shift by 64 at once
    return (<word>1 << half_shift << half_shift) - 1


cdef inline bint is_equal(StringView first, StringView second) noexcept nogil:
    cdef size_t i
    if first.size != second.size:
        return False
    for i in range(1, get_tail_index(first)):
        if read_word(first.data + 8 * i) != read_word(second.data + 8 * i):
            return False
    return (read_head(first) ^ read_head(second)) | (read_tail(first) ^ read_tail(second)) == 0


cdef inline uint32_t hash_string(StringView text) noexcept nogil:
    cdef word state = hash_word(0, read_head(text)) + text.size
    cdef size_t i
    for i in range(1, get_tail_index(text)):
        state = hash_word(state, read_word(text.data + 8 * i))
    return hash_word(hash_word(state, read_tail(text)), 0) >> 32


cdef inline StringView get_string(
    const void* data, const uint32_t* starts, Py_ssize_t i
) noexcept nogil:
    return StringView(<const char*>data + starts[i], starts[i + 1] - starts[i])


cdef inline StringView get_stored_string(const StringBuffer* strings, Py_ssize_t i) noexcept nogil:
    return get_string(strings.data.data, <uint32_t*>strings.starts.data, i)


cdef inline int count_strings(const StringBuffer* strings) noexcept nogil:
    return strings.starts.size // sizeof(uint32_t) - 1


cdef inline StringBuffer create_string_buffer() except *:
    cdef StringBuffer strings = StringBuffer(Buffer(NULL, 0, 0), Buffer(NULL, 0, 0))
    commit_string(&strings, 0)
    return strings


cdef inline char* reserve_string(StringBuffer* strings, size_t size) except NULL nogil:
    """Return storage for a string of at most `size` bytes. May invalidate earlier pointers."""
    return <char*>reserve_bytes(&strings.data, size + PADDING_BYTES)


cdef inline int commit_string(StringBuffer* strings, size_t size) except -1 nogil:
    """Append the first `size` bytes of the reserved storage as a string."""
    strings.data.size += size
    if strings.data.size > UINT32_MAX:
        raise_memory_error()
    (<uint32_t*>append_bytes(&strings.starts, sizeof(uint32_t)))[0] = <uint32_t>strings.data.size
    return 0


cdef inline int append_string(StringBuffer* strings, StringView text) except -1 nogil:
    """Append `text`, which must be followed by `PADDING_BYTES` readable bytes."""
    cdef char* target = reserve_string(strings, text.size)
    cdef size_t i
    for i in range(text.size // PADDING_BYTES + 1):
        memcpy(target + PADDING_BYTES * i, text.data + PADDING_BYTES * i, PADDING_BYTES)
    return commit_string(strings, text.size)


cdef inline int append_str(StringBuffer* strings, string) except -1:
    cdef bytes encoded = string.encode("utf-8", "surrogatepass")
    memcpy(reserve_string(strings, len(encoded)), <char*>encoded, len(encoded))
    return commit_string(strings, len(encoded))


cdef inline str to_str(StringView text):
    return text.data[:text.size].decode("utf-8", "surrogatepass")


cdef inline object to_array(Buffer* buffer, str format, size_t item_size):
    """Return an array that takes ownership of the memory of `buffer`, which must not be empty."""
    cdef array_view view = array_view((buffer.size // item_size,), item_size, format, "c", False)
    cdef char* trimmed = <char*>realloc(buffer.data, buffer.size)
    view.data, view.callback_free_data = trimmed if trimmed else buffer.data, free
    buffer.data = NULL
    import numpy
    return numpy.asarray(view)


cdef inline tuple to_arrays(StringBuffer* strings):
    """Return the arrays `data` and `starts`, which take ownership of the memory of `strings`."""
    memset(append_bytes(&strings.data, PADDING_BYTES), 0, PADDING_BYTES)
    return to_array(&strings.data, "B", 1), to_array(&strings.starts, "I", sizeof(uint32_t))


cdef inline void free_string_buffer(StringBuffer* strings) noexcept nogil:
    free(strings.data.data)
    free(strings.starts.data)


cdef inline StringTable create_string_table() except *:
    cdef StringTable table = StringTable(create_string_buffer(), NULL, 0, 0)
    _resize_slots(&table, INITIAL_SLOT_COUNT)
    return table


cdef inline void free_string_table(StringTable* table) noexcept nogil:
    free_string_buffer(&table.strings)
    free(table.slots)


cdef inline int reserve_slots(StringTable* table, size_t count) except -1 nogil:
    """Resize `table` for `count` strings, which is cheaper than growing incrementally."""
    cdef size_t capacity = <size_t>table.slot_mask + 1
    while capacity < 2 * count:
        capacity *= 2
    return _resize_slots(table, capacity) if capacity - 1 > table.slot_mask else 0


cdef inline int _resize_slots(StringTable* table, size_t capacity) except -1 nogil:
    cdef uint32_t* slots = <uint32_t*>calloc(capacity, sizeof(uint32_t))
    cdef uint32_t hash, index, mask = capacity - 1
    cdef int code
    if slots == NULL:
        raise_memory_error()
    if capacity >= HUGE_PAGE_SLOT_COUNT:
        prefer_large_pages(<char*>slots)
    for code in range(table.count):
        hash = hash_string(get_stored_string(&table.strings, code))
        index = hash & mask
        while slots[index]:
            index = (index + 1) & mask
        slots[index] = (hash & ~mask) | (code + 1)
    free(table.slots)
    table.slots, table.slot_mask = slots, mask
    return 0


cdef inline void prefetch_match(const StringTable* table, uint32_t hash) noexcept nogil:
    """Prefetch the string that `intern_string` will likely compare. `table` must not be empty."""
    cdef uint32_t mask = table.slot_mask, slot = table.slots[hash & mask]
    cdef bint is_match = (slot != 0) & ((slot ^ hash) <= mask)
    prefetch(get_stored_string(&table.strings, is_match * ((slot & mask) - 1)).data)


cdef inline int intern_string(StringTable* table, StringView text, uint32_t hash) except -1 nogil:
    """Return the code of `text`, adding it to `table` if it is new."""
    cdef uint32_t* slots = table.slots
    cdef uint32_t mask = table.slot_mask, index = hash & mask
    cdef int code
    while slots[index]:
        code = (slots[index] & mask) - 1
        if (
            (slots[index] ^ hash) <= mask
            and is_equal(get_stored_string(&table.strings, code), text)
        ):
            return code
        index = (index + 1) & mask
    append_string(&table.strings, text)
    table.count += 1
    slots[index] = (hash & ~mask) | table.count
    if <uint32_t>table.count > mask // 2:
        reserve_slots(table, 2 * <size_t>table.count)
    return table.count - 1
