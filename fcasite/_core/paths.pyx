"""Intents from the paths of a prefix tree, in which a parent precedes its children."""

import numpy as np

from libc.stdint cimport int64_t

from fcasite._core.sets cimport add_member, word


def fill_intents(
    const int[::1] parents, const int64_t[::1] starts, const int[::1] added_attributes,
    const int[::1] labels, const int64_t[::1] indices, word[:, ::1] intents,
):
    """Add to `intents[i]` the attributes on the path to the concept `indices[i]`."""
    cdef Py_ssize_t i, k, node
    with nogil:
        for i in range(indices.shape[0]):
            node = indices[i]
            while node >= 0:
                for k in range(starts[node], starts[node + 1]):
                    add_member(&intents[i, 0], labels[added_attributes[k]])
                node = parents[node]


def compute_intent_sizes(const int[::1] parents, const int64_t[::1] starts):
    """Return for each concept the number of attributes on the path to it."""
    result = np.empty(parents.shape[0], np.int32)
    cdef int[::1] sizes = result
    cdef Py_ssize_t node
    with nogil:
        for node in range(parents.shape[0]):
            sizes[node] = starts[node + 1] - starts[node]
            if node:
                sizes[node] += sizes[parents[node]]
    return result
