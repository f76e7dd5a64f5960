"""Statistics of an ordered set that is given by its cover edges.

The lower neighbours of element u are `lower_covers[starts[u]:starts[u + 1]]`.
"""

import numpy as np

from libc.stdint cimport int64_t

from fcasite._core.meter cimport Meter, count_steps, create_meter, flush_steps


cdef enum:
    NO_ELEMENT = -1
    STEPS_PER_EDGE = 4  # following an edge is usually a cache miss


def compute_depths(
    const int64_t[::1] starts, const int[::1] lower_covers, const int[::1] top_down_order
):
    """Return the length of each element's longest path up. `top_down_order` is topological."""
    result = np.zeros(top_down_order.shape[0], np.int32)
    cdef int[::1] depth = result
    cdef Py_ssize_t i, edge
    cdef int upper
    with nogil:
        for i in range(top_down_order.shape[0]):
            upper = top_down_order[i]
            for edge in range(starts[upper], starts[upper + 1]):
                depth[lower_covers[edge]] = max(depth[lower_covers[edge]], depth[upper] + 1)
    return result


def count_diamonds(const int64_t[::1] starts, const int[::1] lower_covers, budget):
    """Return the number of pairs with both a common upper and a common lower neighbour."""
    cdef int element_count = starts.shape[0] - 1, top, middle, bottom
    cdef int[::1] last_top = np.full(element_count, NO_ELEMENT, np.int32)
    cdef int[::1] path_counts = np.zeros(element_count, np.int32)
    cdef int64_t upper_edge, lower_edge, diamond_count = 0
    cdef Meter meter = create_meter(budget)
    with nogil:
        for top in range(element_count):
            for upper_edge in range(starts[top], starts[top + 1]):
                middle = lower_covers[upper_edge]
                for lower_edge in range(starts[middle], starts[middle + 1]):
                    bottom = lower_covers[lower_edge]
                    if last_top[bottom] != top:
                        last_top[bottom], path_counts[bottom] = top, 0
                    diamond_count += path_counts[bottom]
                    path_counts[bottom] += 1
                count_steps(&meter, STEPS_PER_EDGE * (starts[middle + 1] - starts[middle]))
        flush_steps(&meter)
    return diamond_count


cdef struct QueueEntry:
    int element  # whose lower neighbours are to be tried
    int source  # the element, at or above that one, that needs a successor
    int root  # the end of a chain at which this search began


cdef class _ChainPartition:
    """A partition into chains, as a matching between elements and their successors."""

    cdef const int64_t[::1] starts
    cdef const int[::1] lower_covers
    cdef int[::1] successor, predecessor, reached_from, queue_storage
    cdef Meter meter

    cdef int augment_matching(self) except -1 nogil:
        """Search breadth-first from all chain ends at once. Return the number of augmentations."""
        cdef QueueEntry* queue = <QueueEntry*>&self.queue_storage[0]
        cdef Py_ssize_t head = 0, tail = 0
        cdef int64_t edge
        cdef int element, lower, matched_source, augmented_count = 0
        cdef QueueEntry entry
        for element in range(self.successor.shape[0]):
            self.reached_from[element] = NO_ELEMENT
            if self.successor[element] == NO_ELEMENT:
                queue[tail] = QueueEntry(element, element, element)
                tail += 1
        while head < tail:
            entry = queue[head]
            head += 1
            for edge in range(self.starts[entry.element], self.starts[entry.element + 1]):
                if self.successor[entry.root] != NO_ELEMENT:
                    break
                self.meter.pending_steps += STEPS_PER_EDGE
                lower = self.lower_covers[edge]
                if self.reached_from[lower] != NO_ELEMENT:
                    continue
                self.reached_from[lower], matched_source = entry.source, self.predecessor[lower]
                if matched_source == NO_ELEMENT:
                    self.augment_path(lower)
                    augmented_count += 1
                else:
                    queue[tail] = QueueEntry(matched_source, matched_source, entry.root)
                    queue[tail + 1] = QueueEntry(lower, entry.source, entry.root)
                    tail += 2
            count_steps(&self.meter, STEPS_PER_EDGE)
        return augmented_count

    cdef void augment_path(self, int element) noexcept nogil:
        """Flip the matching along the augmenting path that ends at `element`."""
        cdef int source, previous_successor
        while element != NO_ELEMENT:
            source = self.reached_from[element]
            previous_successor = self.successor[source]
            self.successor[source], self.predecessor[element] = element, source
            element = previous_successor


def compute_width(const int64_t[::1] starts, const int[::1] lower_covers, budget):
    """Return the size of a minimum chain cover: by Dilworth, that of the largest antichain.

    The transitive closure is never stored. A search for a successor follows the cover edges.
    """
    cdef int chain_count = starts.shape[0] - 1, augmented_count = 1
    cdef _ChainPartition chains = _ChainPartition()
    chains.starts, chains.lower_covers, chains.meter = starts, lower_covers, create_meter(budget)
    chains.successor, chains.predecessor, chains.reached_from = np.full(
        (3, chain_count), NO_ELEMENT, np.int32
    )
    chains.queue_storage = np.empty(3 * (2 * <Py_ssize_t>chain_count + 1), np.int32)
    with nogil:
        while augmented_count:
            augmented_count = chains.augment_matching()
            chain_count -= augmented_count
        flush_steps(&chains.meter)
    return chain_count
