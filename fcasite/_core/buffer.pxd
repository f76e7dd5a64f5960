# Growable byte buffers that work without the GIL. A zeroed struct is an empty buffer, and the owner
# frees `data`.

from libc.stdlib cimport calloc, free, realloc


cdef extern from "intrinsics.h" nogil:
    void prefer_large_pages "fca_prefer_large_pages" (char* allocation)

cdef enum:
    SMALL_BUFFER_BYTES = 1 << 17
    LARGE_BUFFER_BYTES = 1 << 23

cdef struct Buffer:
    char* data
    size_t size  # bytes in use
    size_t capacity


cdef inline int raise_memory_error() except -1 nogil:
    with gil:
        raise MemoryError()


cdef inline int _grow_buffer(Buffer* buffer, size_t min_capacity) except -1 nogil:
    cdef size_t capacity = min_capacity + min_capacity // 2 + 256
    if buffer.size > SMALL_BUFFER_BYTES:  # untouched pages cost nothing, unlike reallocations
        capacity = max(capacity, <size_t>LARGE_BUFFER_BYTES)
    cdef char* data = <char*>realloc(buffer.data, capacity)
    if data == NULL:
        raise_memory_error()
    if capacity >= LARGE_BUFFER_BYTES // 2:
        prefer_large_pages(data)
    buffer.data = data
    buffer.capacity = capacity
    return 0


cdef inline void* reserve_bytes(Buffer* buffer, size_t size) except NULL nogil:
    """Return a pointer to `size` free bytes at the end. May invalidate earlier pointers."""
    if buffer.size + size >= buffer.capacity:
        _grow_buffer(buffer, buffer.size + size)
    return buffer.data + buffer.size


cdef inline void* append_bytes(Buffer* buffer, size_t size) except NULL nogil:
    """Like `reserve_bytes`, but also add `size` to `buffer.size`."""
    cdef void* start = reserve_bytes(buffer, size)
    buffer.size += size
    return start


cdef inline Buffer* allocate_buffers(Py_ssize_t count) except NULL nogil:
    cdef Buffer* buffers = <Buffer*>calloc(count + 1, sizeof(Buffer))
    if buffers == NULL:
        raise_memory_error()
    return buffers


cdef inline void free_buffers(Buffer* buffers, Py_ssize_t count) noexcept nogil:
    """Free an array of buffers from `allocate_buffers`, and the array."""
    cdef Py_ssize_t i
    if buffers != NULL:
        for i in range(count):
            free(buffers[i].data)
        free(buffers)


cdef inline object to_bytes(const Buffer* buffer):
    """Return a copy of the bytes in use, for `numpy.frombuffer`."""
    return buffer.data[:buffer.size] if buffer.size else b""
