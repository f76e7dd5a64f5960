"""Layered layout for large orders, which minimizes crossings and node-edge overlaps."""

import itertools

import numpy as np

from fcasite._core.arrays import Counts, Floats, Indices
from fcasite._core.budget import Budget
from fcasite._core.layered import LayerAnnealer
from fcasite.drawing.layouts.order import CLEARANCE, Poset

_PITCH = 8
"""The minimum number of columns between two nodes of a row."""
_MAX_ASPECT_RATIO = 1.9
_WORK_LIMIT = 14_000_000
_MAX_SPARSE_EDGES = 1000
"""Up to this edge count, nodes may lie between the rows, which avoids many crossings."""


def compute_layered_layout(order: Poset, budget: Budget) -> Floats:
    search = _LayeredSearch(order, budget)
    search.sort_rows()
    search.offset_extreme_nodes()
    if len(order.edges) <= _MAX_SPARSE_EDGES:
        search.halve_rows()
    search.anneal_positions()
    search.resolve_overlaps()
    return search.get_points()


class _LayeredSearch:
    def __init__(self, order: Poset, budget: Budget) -> None:
        self.order, self.budget = order, budget
        self.rows = np.unique(order.half_levels // 2, return_inverse=True)[1].astype(np.int32)
        row_sizes, edge_count = np.bincount(self.rows), len(order.edges)
        self.column_count = 3 * _PITCH * int(row_sizes.max()) + 1
        self.row_gap = max(
            1.5 * _PITCH, self.column_count / _MAX_ASPECT_RATIO / max(1, len(row_sizes) - 1)
        )
        self.x = _compute_barycentres(order, self.rows, self.column_count)
        # A sweep is quadratic in the edge count, and cheaper with many rows.
        self.sweep_count = min(
            max(_WORK_LIMIT * (min(len(row_sizes), 20) + 4) // (edge_count * edge_count + 1), 5),
            150,
        )
        self.nodes = np.array(order.topological_order, np.int32)
        self.seeds = itertools.count()
        # Each crossing is counted at four nodes. A large order with few must start cold.
        crossings = self._run_sweep(self.nodes, 0, pitch=1, overlap_weight=0, tension=0.3) / 4
        self.temperature = (0.9 if edge_count < 300 else 0.05) + 0.35 * crossings / max(
            edge_count, 1
        )

    def get_points(self) -> Floats:
        return np.column_stack([self.x, self.rows * self.row_gap])

    def sort_rows(self) -> None:
        """Anneal the order within each row. Nodes have no width here, so they can pass others."""
        for remaining_fraction in np.linspace(1, 0, 3 * self.sweep_count // 5).tolist():
            self._run_sweep(
                self.nodes,
                8 * self.temperature * remaining_fraction * remaining_fraction,
                pitch=1,
                overlap_weight=0,
                tension=0.3,
            )
            for row in range(int(self.rows.max()) + 1):
                self._spread_row(np.flatnonzero(self.rows == row))

    def offset_extreme_nodes(self) -> None:
        """Move a unique top or bottom outward, so that its edges do not overlap the next row."""
        for order, sign in ((self.order, 1), (self.order.dual, -1)):
            if len(ends := order.minimal_nodes) == 1 and order.size > 1:
                neighbour_x = self.x[order.upper_neighbours[ends[0]]]
                self.rows[ends] += sign * int(np.ptp(neighbour_x) / (5 * self.row_gap))
        self.rows -= self.rows.min()

    def anneal_positions(self) -> None:
        """Anneal the positions, with a growing weight on node-edge overlaps."""
        for remaining_fraction in np.linspace(1, 0, 2 * self.sweep_count // 5).tolist():
            overlap_weight = (
                9
                * max(self.temperature, 1)
                * (1.1 - remaining_fraction)
                * (1.1 - remaining_fraction)
                * (1.1 - remaining_fraction)
            )
            self._run_sweep(
                self.nodes,
                0.3 * self.temperature * remaining_fraction * remaining_fraction,
                _PITCH,
                overlap_weight,
                tension=0.7,
            )

    def resolve_overlaps(self) -> None:
        """Move nodes off non-incident edges at rising temperatures, for a limited move count."""
        remaining_moves = 10 * self.order.size
        for attempt in range(1, 60):
            overlapping_nodes = self.order.find_edge_overlaps(self.get_points())
            if (
                not 0
                < len(overlapping_nodes)
                <= (remaining_moves := remaining_moves - len(overlapping_nodes))
            ):
                return
            if attempt % 3 == 0 and len(overlapping_nodes) < 40:
                self.halve_rows()
            intensity = attempt * attempt
            self._run_sweep(
                overlapping_nodes,
                0.5 * intensity,
                _PITCH,
                50 * intensity * max(self.temperature, 1),
                tension=0.7,
            )

    def halve_rows(self) -> None:
        if self.row_gap >= 2 * _PITCH:
            self.rows, self.row_gap = 2 * self.rows, self.row_gap / 2

    def _run_sweep(
        self, nodes: Indices, temperature: float, pitch: int, overlap_weight: float, tension: float
    ) -> float:
        unit = self.order.measure_spacing(self.get_points()) if overlap_weight else 0
        clearance = max(0.2 * _PITCH, 1.08 * CLEARANCE * unit)
        layers = LayerAnnealer(
            self.x, self.rows, self.order.edges, self.column_count, self.row_gap, self.budget
        )
        self.nodes = self.nodes[::-1].copy()
        return layers.move_nodes(
            nodes, temperature, pitch, clearance, overlap_weight, tension, next(self.seeds)
        )

    def _spread_row(self, nodes: Counts) -> None:
        """Separate the `nodes` of one row, preserving their order."""
        nodes = nodes[np.argsort(self.x[nodes], kind="stable")]
        steps = np.arange(len(nodes)) * min(1.5 * _PITCH, self.column_count / (len(nodes) + 1))
        slack = self.x[nodes] - steps
        offsets = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
        self.x[nodes] = np.clip(offsets, 0, self.column_count - 1 - steps.max(initial=0)) + steps


def _compute_barycentres(order: Poset, rows: Indices, column_count: int) -> Indices:
    """Spread each row evenly, in the order that averaging over neighbours converges to.

    This is power iteration for the smoothest function that is not constant on the rows.
    """
    ends, neighbours = order.edges.ravel(), order.edges[:, ::-1].ravel()
    degrees = np.maximum(np.bincount(ends, minlength=order.size), 1)
    row_sizes = np.bincount(rows)
    x = np.arange(order.size) * 0.618 % 1
    for _ in range(min(100 + 3 * len(row_sizes) ** 2, 3000)):
        x += np.bincount(ends, x[neighbours], order.size) / degrees
        x -= (np.bincount(rows, x) / row_sizes)[rows]
        x /= np.abs(x).max() or 1
    ranks = np.argsort(np.lexsort((x, rows))) - (np.cumsum(row_sizes) - (row_sizes + 1) / 2)[rows]
    steps = (column_count - 1) / np.sqrt(row_sizes * row_sizes.max())
    return np.asarray(ranks * steps[rows] + column_count / 2, np.int32)
