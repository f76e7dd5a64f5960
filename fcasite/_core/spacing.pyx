"""Distances from the nodes of a drawing to other nodes and to non-incident edges."""

import numpy as np

from libc.math cimport INFINITY, sqrt


def measure_node_distances(const double[:, ::1] points):
    """Return for each node the distance to the nearest other node."""
    result = np.full(len(points), INFINITY)
    cdef double[::1] min_distances = result
    cdef Py_ssize_t node, other
    cdef double dx, dy
    with nogil:
        for node in range(points.shape[0]):
            for other in range(points.shape[0]):
                dx, dy = points[node, 0] - points[other, 0], points[node, 1] - points[other, 1]
                if other != node:
                    min_distances[node] = min(min_distances[node], dx * dx + dy * dy)
    return np.sqrt(result)


def find_nearest_edges(const double[:, ::1] points, const int[:, ::1] edges):
    """Return for each node the distance to the nearest non-incident edge, and that edge's index."""
    distances, nearest_edges = np.full(len(points), INFINITY), np.zeros(len(points), np.int32)
    cdef double[::1] min_distances = distances
    cdef int[::1] edge_indices = nearest_edges
    cdef int node, edge, upper, lower
    cdef double x, y, dx, dy, projection, squared_length
    with nogil:
        for edge in range(edges.shape[0]):
            upper, lower = edges[edge, 0], edges[edge, 1]
            dx, dy = points[lower, 0] - points[upper, 0], points[lower, 1] - points[upper, 1]
            squared_length = dx * dx + dy * dy
            for node in range(points.shape[0]):
                x, y = points[node, 0] - points[upper, 0], points[node, 1] - points[upper, 1]
                projection = min(max((x * dx + y * dy) / squared_length, 0), 1)
                x, y = x - projection * dx, y - projection * dy
                if (
                    x * x + y * y < min_distances[node] * min_distances[node] and node != upper
                    and node != lower
                ):
                    min_distances[node], edge_indices[node] = sqrt(x * x + y * y), edge
    return distances, nearest_edges
