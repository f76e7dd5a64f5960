from fcasite._core.buffer cimport Buffer
from fcasite._core.meter cimport Meter
from fcasite._core.sets cimport word


cdef class HittingSetSearch:
    cdef object budget
    cdef Meter meter
    cdef int vertex_count, word_count
    cdef int[::1] path  # the vertices of the current set, in insertion order
    cdef Buffer edges  # all edges, in insertion order
    cdef Buffer solutions
    cdef Buffer* uncovered  # by depth: the edges that the set misses
    cdef Buffer* critical  # by depth: for each vertex of the set, the edges that it alone hits
    cdef Buffer* frames  # by depth

    cdef int add_edge(self, const word* edge, size_t start_offset) except -1 nogil
    cdef int accept_vertex(self, int size) except -1 nogil
    cdef int add_missed_edges(self, int size) except -1 nogil
    cdef int run_search(self, const word* allowed) except -1 nogil


cdef int emit_solution(HittingSetSearch search, int depth, int word_count) except -1 nogil
