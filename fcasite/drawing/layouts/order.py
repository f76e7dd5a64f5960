"""The partial order that is the input of a layout, and distance measures on its drawings."""

from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter

import numpy as np

from fcasite._core import orders, spacing
from fcasite._core.arrays import Counts, Flags, Floats, Indices

CLEARANCE = 0.155
"""The minimum distance from a node to a non-incident edge, relative to `measure_spacing`."""


@dataclass(frozen=True, eq=False)
class Poset:
    size: int
    edges: Indices
    """The (upper, lower) node indices of each cover pair."""

    @cached_property
    def upper_neighbours(self) -> list[list[int]]:
        """Each node's upper neighbours."""
        upper_neighbours: list[list[int]] = [[] for _ in range(self.size)]
        for upper, lower in self.edges.tolist():
            upper_neighbours[lower].append(upper)
        return upper_neighbours

    @cached_property
    def dual(self) -> "Poset":
        """The dual order, in which every edge is reversed."""
        return Poset(self.size, np.ascontiguousarray(self.edges[:, ::-1]))

    @cached_property
    def topological_order(self) -> list[int]:
        """The nodes in topological order, from the top."""
        return list(TopologicalSorter(dict(enumerate(self.upper_neighbours))).static_order())

    @cached_property
    def depths(self) -> Indices:
        """For each node, the length of the longest path to a maximal node."""
        upper_neighbours, lowers = self.edges[np.argsort(self.edges[:, 0])].T.copy()
        starts = np.searchsorted(upper_neighbours, np.arange(self.size + 1))
        return orders.compute_depths(starts, lowers, np.array(self.topological_order, np.int32))

    @cached_property
    def minimal_nodes(self) -> Counts:
        """The nodes without lower neighbours. A lattice has one, and an iceberg several."""
        return np.flatnonzero(self.dual.depths == 0)

    @property
    def is_iceberg(self) -> bool:
        """Whether it has a top and no bottom."""
        return len(self.dual.minimal_nodes) == 1 < len(self.minimal_nodes)

    @cached_property
    def half_levels(self) -> Indices:
        """The y coordinate of each node, which increases by at least 2 along each edge."""
        if len(self.minimal_nodes) > 1:  # no bottom: align the levels with the top
            return 2 * self.depths
        heights = self.dual.depths
        return self.depths + (int(heights.max()) - heights)

    @cached_property
    def filters(self) -> Flags:
        """Row i marks the nodes at or above node i."""
        filters = np.eye(self.size, dtype=np.bool_)
        for node in self.topological_order:
            filters[node] |= filters[self.upper_neighbours[node]].any(axis=0)
        return filters

    def measure_edge_heights(self, points: Floats) -> Floats:
        """The vertical extent of each edge."""
        return np.asarray(points[self.edges[:, 1], 1] - points[self.edges[:, 0], 1])

    def measure_spacing(self, points: Floats) -> float:
        """The smaller of the median nearest-node distance and the median edge height."""
        return min(
            compute_median(spacing.measure_node_distances(points)),
            compute_median(self.measure_edge_heights(points)),
        )

    def find_edge_overlaps(self, points: Floats) -> Indices:
        """Find the nodes within `CLEARANCE` of a non-incident edge, and that edge's endpoints."""
        distances, edges = spacing.find_nearest_edges(points, self.edges)
        is_overlapping = distances < CLEARANCE * self.measure_spacing(points)
        is_overlapping[self.edges[edges[is_overlapping]]] = True
        return np.flatnonzero(is_overlapping).astype(np.int32)


def compute_median(values: Floats) -> float:
    """The upper median, or 1 if there are no values. NumPy's own would import its masked arrays."""
    return float(np.sort(values)[len(values) // 2]) if len(values) else 1.0
