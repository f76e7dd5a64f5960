cimport cython
from libc.stdint cimport int64_t, uint32_t

from fcasite._core.buffer cimport Buffer
from fcasite._core.meter cimport Meter
from fcasite._core.sets cimport popcount, word


cdef enum:
    NO_TARGET = 0  # marks an infrequent target; no transition leads to the top, concept 0

# A concept's transitions for 64 attributes. It has blocks up to its limit; the first block of
# concept c has index c.
cdef struct TransitionBlock:
    word intent
    word tried
    uint32_t target_offset  # the targets of `tried` follow this index, rarest attribute first
    uint32_t block_offset  # in a first block: the concept's block i has index `block_offset + i`
    uint32_t next_block  # the next block with a non-empty intent, possibly an ancestor's; or 0
    int index

cdef struct Node:
    int limit
    int subtree_end  # the first concept after its descendants

cdef struct TableView:
    Node* nodes
    TransitionBlock* blocks
    int* targets

# A linked list from a concept up to the top.
cdef struct PathNode:
    const PathNode* parent
    int concept
    int limit


@cython.final
cdef class TransitionTable:
    cdef TableView table
    cdef Buffer nodes, blocks, targets
    cdef Meter meter
    cdef const int* moves  # those of the next concept
    cdef const int[::1] added_attributes
    cdef const int64_t[::1] starts
    cdef int concept_count
    cdef uint32_t block_count, target_count

    cdef int add_concept(self, const PathNode* path) except -1 nogil
    cdef int add_subtree(self, const PathNode* path) except -1 nogil


cdef inline TransitionBlock* get_block(TableView table, int concept, int attribute) noexcept nogil:
    cdef TransitionBlock* first = table.blocks + concept
    return first if attribute < 64 else table.blocks + first.block_offset + (attribute >> 6)


cdef inline int follow_transition(TableView table, int concept, int attribute) noexcept nogil:
    """Return d(concept, attribute) for an attribute below the concept's limit."""
    cdef const TransitionBlock* block = get_block(table, concept, attribute)
    cdef word tried = block.tried >> (attribute & 63)
    cdef int is_tried = tried & 1, is_in_intent = (block.intent >> (attribute & 63)) & 1
    return (
        (table.targets[block.target_offset + popcount(tried)] & -is_tried)
        | (concept & -is_in_intent)
    )
