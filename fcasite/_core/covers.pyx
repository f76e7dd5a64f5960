"""Cover edges from transitions, in time proportional to the edges and not to the attributes.

A *transition* of a concept c is an attribute m with its target d(c, m). It is *dominated* if its
target has the attribute of another transition, whose target is then no lower. Removing dominated
transitions one by one leaves exactly one for each lower neighbour (Lindig).

A transition dominated by an attribute rarer than c's limit stays dominated in all descendants of c,
as they never gain such an attribute. So a concept needs only the transitions to its children, and
those of its parent that are not dominated in this way. These are stored only for the current path,
so any range of the tree can be processed independently.
"""

import numpy as np

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from fcasite._core.buffer cimport Buffer, reserve_bytes
from fcasite._core.meter cimport STEPS_PER_BYTE, Meter, count_steps, create_meter, flush_steps
from fcasite._core.sets cimport add_member, get_bit_mask, word
from fcasite._core.transitions cimport (
    NO_TARGET, TableView, TransitionBlock, TransitionTable, follow_transition,
)


cdef struct Transition:
    int attribute
    int target

# A range of indices in the stack of transitions.
cdef struct StackRange:
    size_t start, end


cdef inline bint is_dominated(
    TableView table, Transition transition, const word* active_attributes
) noexcept nogil:
    """Return whether the target has any of `active_attributes` other than the transition's."""
    cdef const TransitionBlock* block = table.blocks + transition.target
    cdef word overlap = 0
    while True:
        overlap |= block.intent & active_attributes[block.index] & ~(
            get_bit_mask(transition.attribute) if transition.attribute >> 6 == block.index else 0
        )
        if block.next_block == 0 or overlap:
            return overlap != 0
        block = table.blocks + block.next_block


cdef inline int inherit_transitions(
    TableView table, const Transition* sources, int count, int limit, Transition* transitions,
    word* active_attributes,
) noexcept nogil:
    """Write the undominated transitions that a child inherits, and return their count.

    Their attributes are added to `active_attributes`.
    """
    cdef int i, target, frequent_count = 0, retained_count = 0
    cdef bint dominated
    for i in range(count):  # a separate loop lets these cache misses overlap
        target = follow_transition(table, sources[i].target, limit)
        transitions[frequent_count] = Transition(sources[i].attribute, target)
        frequent_count += target != NO_TARGET
    for i in range(frequent_count):
        add_member(active_attributes, transitions[i].attribute)
    for i in range(frequent_count):
        dominated = is_dominated(table, transitions[i], active_attributes)
        active_attributes[transitions[i].attribute >> 6] ^= (
            get_bit_mask(transitions[i].attribute) & -<word>dominated
        )
        transitions[retained_count] = transitions[i]
        retained_count += not dominated
    return retained_count


@cython.final
cdef class NeighbourFinder:
    """Finds the lower neighbours in ranges of concepts. Each thread has one.

    A concept without lower neighbours gets an edge to `bottom`, unless that is -1.
    """

    cdef object table_owner, budget
    cdef TableView table
    cdef Meter meter
    cdef int bottom, start, stop
    cdef word[::1] active_attributes  # empty between concepts
    cdef Buffer stack
    cdef Buffer neighbours  # for each concept: the neighbour count, then the neighbours
    cdef size_t read_offset

    def __cinit__(self, TransitionTable transition_table, int bottom, budget):
        self.table_owner, self.table, self.bottom = transition_table, transition_table.table, bottom
        self.budget, self.meter = budget, create_meter(budget)
        self.active_attributes = np.zeros(self.table.nodes[0].limit // 64 + 1, np.uint64)

    def __dealloc__(self):
        free(self.stack.data)
        free(self.neighbours.data)

    def find_neighbours(self, int start, int stop):
        """Store the lower neighbours of the concepts `start` to `stop`, and return their count."""
        cdef size_t initial_size = self.neighbours.size
        self.start, self.stop = start, stop
        with nogil:
            self.visit_concept(0, StackRange(0, 0), 0)
            flush_steps(&self.meter)
        return (self.neighbours.size - initial_size) // sizeof(int) - (stop - start)

    def write_edges(self, int start, int stop, int[:, ::1] edges):
        """Write a range's (upper, lower) pairs. Call it in the order of `find_neighbours`."""
        cdef const int* neighbours = <int*>self.neighbours.data + self.read_offset
        cdef Py_ssize_t edge_index = 0
        cdef int concept, i
        with nogil:
            for concept in range(start, stop):
                for i in range(neighbours[0]):
                    edges[edge_index + i, 0], edges[edge_index + i, 1] = concept, neighbours[1 + i]
                edge_index += neighbours[0]
                neighbours += 1 + neighbours[0]
        self.read_offset = neighbours - <int*>self.neighbours.data

    cdef int visit_concept(self, int concept, StackRange sources, size_t first) except -1 nogil:
        """Push the transitions of `concept` at index `first`, and visit its children in range."""
        cdef TableView table = self.table
        cdef word* active_attributes = &self.active_attributes[0]
        cdef int limit = table.nodes[concept].limit, source_count = sources.end - sources.start
        cdef Transition* stack = <Transition*>reserve_bytes(
            &self.stack, (first + source_count + limit) * sizeof(Transition)
        )
        cdef Transition* transitions = stack + first
        cdef int inherited_count = inherit_transitions(
            table, stack + sources.start, source_count, limit, transitions, active_attributes
        )
        cdef int i, count = inherited_count, child = concept + 1
        while child < table.nodes[concept].subtree_end:
            transitions[count] = Transition(table.nodes[child].limit, child)
            add_member(active_attributes, transitions[count].attribute)
            count, child = count + 1, table.nodes[child].subtree_end
        if concept >= self.start:
            self.record_neighbours(transitions, count, count > inherited_count)
        for i in range(count):
            active_attributes[transitions[i].attribute >> 6] = 0
        count_steps(&self.meter, 8 * source_count + count)
        child = concept + 1
        for i in range(inherited_count, count):
            if child < self.stop and table.nodes[child].subtree_end > self.start:
                self.visit_concept(child, StackRange(first, first + i), first + count)
            child = table.nodes[child].subtree_end
        return 0

    cdef inline int record_neighbours(
        self, const Transition* transitions, int count, bint has_children
    ) except -1 nogil:
        """Store the targets of the transitions that no transition to a child dominates."""
        cdef int* neighbours = <int*>reserve_bytes(&self.neighbours, (count + 2) * sizeof(int))
        cdef int i, retained_count = 0
        for i in range(count):
            neighbours[1 + retained_count] = transitions[i].target
            retained_count += not (
                has_children
                and is_dominated(self.table, transitions[i], &self.active_attributes[0])
            )
        if retained_count == 0 and self.bottom >= 0:
            neighbours[1], retained_count = self.bottom, 1
        neighbours[0] = retained_count
        self.neighbours.size += (1 + retained_count) * sizeof(int)
        return count_steps(&self.meter, STEPS_PER_BYTE * 3 * retained_count * sizeof(int))


def reverse_edges(const int[:, ::1] edges, const int[::1] new_indices):
    """Return `edges` reversed and renumbered by `new_indices`, sorted by their new upper end.

    An edge is omitted if its old upper end has the new index -1.
    """
    cdef int64_t[::1] offsets = np.zeros(new_indices.shape[0] + 1, np.int64)
    cdef Py_ssize_t i
    cdef int upper, lower
    with nogil:
        for i in range(edges.shape[0]):
            offsets[new_indices[edges[i, 1]] + 1] += new_indices[edges[i, 0]] >= 0
        for i in range(new_indices.shape[0]):
            offsets[i + 1] += offsets[i]
    result = np.empty((offsets[new_indices.shape[0]], 2), np.int32)
    cdef int[:, ::1] reversed_edges = result
    with nogil:
        for i in range(edges.shape[0]):
            upper, lower = new_indices[edges[i, 1]], new_indices[edges[i, 0]]
            if lower >= 0:
                reversed_edges[offsets[upper], 0], reversed_edges[offsets[upper], 1] = upper, lower
                offsets[upper] += 1
    return result
