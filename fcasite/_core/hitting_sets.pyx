"""Minimal hitting sets by MMCS (Murakami and Uno), with edges that may be added lazily.

A subclass can keep its hypergraph implicit, as HPIValid does (Birnick and others): whenever a set
hits every known edge, `add_missed_edges` may add edges that it misses, and the search continues. No
solution is lost, because all subsets of a set are visited before it.
"""

import numpy as np

from libc.stdlib cimport free

from fcasite._core.buffer cimport (
    Buffer, allocate_buffers, append_bytes, free_buffers, reserve_bytes, to_bytes,
)
from fcasite._core.meter cimport STEPS_PER_BYTE, count_steps, create_meter, flush_steps
from fcasite._core.sets cimport (
    ManyWords, OneWord, TwoWords, add_member, clear_set, copy_set, count_common, count_padded_words,
    get_word_count, has_member, intersect_sets, is_subset, list_members, set_width, subtract_set,
    word,
)


cdef enum:
    # Each level copies its edges; only on a very long path is that memory worth charging.
    MAX_UNCHARGED_DEPTH = 64


cdef class HittingSetSearch:
    """A single search over `vertex_count` vertices."""

    def __init__(self, int vertex_count, budget):
        self.budget, self.meter = budget, create_meter(budget)
        self.vertex_count, self.word_count = vertex_count, count_padded_words(vertex_count)
        self.path = np.zeros(vertex_count + 1, np.int32)
        self.uncovered = allocate_buffers(vertex_count + 1)
        self.critical = allocate_buffers(vertex_count + 1)
        self.frames = allocate_buffers(vertex_count + 1)

    def __dealloc__(self):
        free_buffers(self.uncovered, self.vertex_count + 1)
        free_buffers(self.critical, self.vertex_count + 1)
        free_buffers(self.frames, self.vertex_count + 1)
        free(self.edges.data)
        free(self.solutions.data)

    cdef int add_edge(self, const word* edge, size_t start_offset) except -1 nogil:
        """Add `edge`, keeping only the minimal edges among those from byte `start_offset` on."""
        cdef size_t offset = start_offset
        count_steps(&self.meter, 1 + (self.edges.size - start_offset) // sizeof(word))
        while offset < self.edges.size:
            if is_subset(<word*>(self.edges.data + offset), edge, self.word_count):
                return 0
            offset += self.word_count * sizeof(word)
        return replace_supersets(&self.edges, start_offset, edge, self.word_count)

    cdef int accept_vertex(self, int size) except -1 nogil:
        """Return whether to visit `path[:size]`, whose last vertex is new, and its supersets."""
        return True

    cdef int add_missed_edges(self, int size) except -1 nogil:
        """Add edges that the set `path[:size]` misses, if there are any."""
        return 0

    cdef int run_search(self, const word* allowed) except -1 nogil:
        """Emit every solution that is a subset of `allowed`."""
        import_edges(self, 0, 0, self.word_count)
        if self.word_count == 1:
            return extend_path(<OneWord*>NULL, self, 0, allowed)
        if self.word_count == 2:
            return extend_path(<TwoWords*>NULL, self, 0, allowed)
        return extend_path(<ManyWords*>NULL, self, 0, allowed)

    def enumerate_sets(self, const word[::1] allowed):
        """Return all minimal hitting sets that are subsets of `allowed`, by ascending size."""
        cdef word[::1] candidates = np.zeros(self.word_count, np.uint64)
        candidates[:len(allowed)] = allowed
        with nogil:
            self.run_search(&candidates[0])
            flush_steps(&self.meter)
        sets = np.frombuffer(to_bytes(&self.solutions), np.uint64).reshape(-1, self.word_count)
        sizes = np.bitwise_count(sets).sum(axis=1, dtype=np.uint16)
        return sets[:, :len(allowed)].take(np.argsort(sizes, kind="stable"), axis=0)


cdef inline int replace_supersets(
    Buffer* edges, size_t start_offset, const word* edge, int word_count
) except -1 nogil:
    """Append `edge`, and remove its supersets from byte `start_offset` on."""
    cdef word* end = <word*>reserve_bytes(edges, word_count * sizeof(word))
    cdef word* out = <word*>(edges.data + start_offset)
    cdef const word* other = out
    cdef bint is_minimal
    while other != end:
        is_minimal = not is_subset(edge, other, word_count)
        copy_set(out, other, word_count)
        out += is_minimal * word_count
        other += word_count
    copy_set(out, edge, word_count)
    edges.size = <char*>(out + word_count) - edges.data
    return 0


cdef inline int import_edges(
    HittingSetSearch search, int depth, size_t start_offset, int word_count
) except -1 nogil:
    """Add the edges from byte `start_offset` on to the uncovered edges of `depth`."""
    while start_offset < search.edges.size:
        count_steps(&search.meter, 1 + search.uncovered[depth].size // sizeof(word))
        replace_supersets(
            &search.uncovered[depth], 0, <word*>(search.edges.data + start_offset), word_count
        )
        start_offset += word_count * sizeof(word)
    return 0


cdef inline word* filter_edges(
    word* out, const word* edge, const word* end, int vertex, bint has_vertex, int word_count
) noexcept nogil:
    """Copy to `out` the edges whose bit `vertex` equals `has_vertex`. Return the output's end."""
    while edge != end:
        copy_set(out, edge, word_count)
        out += (has_member(edge, vertex) == has_vertex) * word_count
        edge += word_count
    return out


cdef inline int prune_candidates(
    HittingSetSearch search, int depth, word* candidates, word* common, int word_count
) except -1 nogil:
    """List each vertex's critical edges, and drop the candidates that would hit all of a list.

    The buffer of a depth holds the lengths of the lists in words, followed by the lists.
    """
    cdef const Buffer* uncovered_edges = &search.uncovered[depth - 1]
    cdef const Buffer* parent_critical = &search.critical[depth - 1]
    cdef size_t max_bytes = (
        parent_critical.size + uncovered_edges.size + (word_count + 1) * sizeof(word)
    )
    search.critical[depth].size = 0
    cdef word* lengths = <word*>reserve_bytes(&search.critical[depth], max_bytes)
    cdef word* out = lengths + depth
    cdef word* end
    cdef const word* source = <word*>parent_critical.data + (depth - 1)
    cdef int i, vertex = search.path[depth - 1]
    for i in range(depth):
        if i < depth - 1:
            end = filter_edges(
                out, source, source + (<word*>parent_critical.data)[i], vertex, False, word_count
            )
            source += (<word*>parent_critical.data)[i]
        else:
            end = filter_edges(
                out, <word*>uncovered_edges.data,
                <word*>(uncovered_edges.data + uncovered_edges.size), vertex, True, word_count,
            )
        lengths[i] = end - out
        copy_set(common, candidates, word_count)
        while out != end:
            intersect_sets(common, out, word_count)
            out += word_count
        subtract_set(candidates, common, word_count)
    search.critical[depth].size = <char*>out - <char*>lengths
    return count_steps(&search.meter, max_bytes // sizeof(word) + 4 * depth)


cdef inline const word* find_smallest_edge(
    const Buffer* edges, const word* candidates, int word_count
) noexcept nogil:
    """Return the edge with the fewest `candidates`, or NULL if an edge has none."""
    cdef const word* edge = <word*>edges.data
    cdef const word* best_edge = NULL
    cdef int count, min_count = 64 * word_count + 1
    while edge != <word*>(edges.data + edges.size):
        count = count_common(edge, candidates, word_count)
        if count < min_count:
            if count == 0:
                return NULL
            best_edge, min_count = edge, count
        edge += word_count
    return best_edge


cdef int emit_solution(HittingSetSearch search, int depth, int word_count) except -1 nogil:
    cdef word* solution = <word*>append_bytes(&search.solutions, word_count * sizeof(word))
    cdef int i
    clear_set(solution, word_count)
    for i in range(depth):
        add_member(solution, search.path[i])
    return count_steps(&search.meter, 4 * STEPS_PER_BYTE * word_count * sizeof(word))


cdef int extend_path(
    set_width* tag, HittingSetSearch search, int depth, const word* allowed
) except -1 nogil:
    """Find the minimal hitting sets that extend `path[:depth]` by allowed vertices."""
    cdef int i, vertex, word_count = get_word_count(tag, search.word_count)
    cdef Buffer* uncovered_edges = &search.uncovered[depth]
    cdef size_t edge_offset = search.edges.size
    if uncovered_edges.size == 0:
        search.add_missed_edges(depth)
        if search.edges.size == edge_offset:
            return emit_solution(search, depth, word_count)
        import_edges(search, depth, edge_offset, word_count)
    cdef word* candidates = <word*>reserve_bytes(
        &search.frames[depth], 2 * word_count * sizeof(word) + search.vertex_count * sizeof(int)
    )
    cdef word* branches = candidates + word_count
    cdef int* members = <int*>(branches + word_count)
    copy_set(candidates, allowed, word_count)
    if depth:
        prune_candidates(search, depth, candidates, branches, word_count)
    cdef const word* edge = find_smallest_edge(uncovered_edges, candidates, word_count)
    if edge == NULL:
        return 0
    copy_set(branches, edge, word_count)
    intersect_sets(branches, candidates, word_count)
    subtract_set(candidates, branches, word_count)
    cdef Buffer* child = uncovered_edges + 1
    cdef word* start
    cdef word* end
    for i in range(list_members(branches, word_count, members)):
        vertex = search.path[depth] = members[i]
        count_steps(&search.meter, 16)
        if search.accept_vertex(depth + 1):
            count_steps(&search.meter, 2 * uncovered_edges.size // sizeof(word))
            child.size = 0
            start = <word*>reserve_bytes(child, uncovered_edges.size + word_count * sizeof(word))
            end = filter_edges(
                start, <word*>uncovered_edges.data,
                <word*>(uncovered_edges.data + uncovered_edges.size), vertex, False, word_count,
            )
            child.size = sizeof(word) * (end - start)
            if depth > MAX_UNCHARGED_DEPTH:
                count_steps(&search.meter, STEPS_PER_BYTE * child.size)
            edge_offset = search.edges.size
            extend_path(tag, search, depth + 1, candidates)
            import_edges(search, depth, edge_offset, word_count)
        add_member(candidates, vertex)
    return 0
