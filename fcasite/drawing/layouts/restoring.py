"""Applies saved positions to a lattice, which may have changed since they were saved."""

from collections.abc import Sequence

import numpy as np

from fcasite._core import spacing
from fcasite._core.arrays import Flags, Floats
from fcasite.drawing.layouts.order import Poset
from fcasite.drawing.layouts.positions import SavedPositions
from fcasite.errors import Problem

_MIN_EDGE_HEIGHT = 4
"""In pixels, like the constants below."""
_MIN_NODE_DISTANCE = 14
_EDGE_HEIGHT = 56
_PREFERRED_NODE_DISTANCE = 40
_EDGE_CLEARANCE = 14
_OFFSETS = np.array([(x, y) for x in range(-240, 241, 12) for y in range(-42, 43, 14)], np.float64)


def restore_positions(
    saved: SavedPositions, order: Poset, intents: Sequence[Sequence[str]]
) -> tuple[Floats | None, tuple[Problem, ...]]:
    """Return the points, or None if under a third of the nodes match `saved`, and any warning.

    A node keeps its saved position unless that violates the order or overlaps another node.
    """
    points = _match_intents(saved, [frozenset(intent) for intent in intents])
    has_position = np.isfinite(points[:, 0])
    fix = "Drag the nodes on the page, and save the positions again."
    if 3 * (match_count := np.count_nonzero(has_position)) < order.size:
        cause = f"Only {match_count} of {order.size} concepts have a saved position: none is used."
        return None, (Problem(cause, fix, saved.file),)
    moved_count = 0
    is_visited = np.zeros(order.size, np.bool_)
    for node in order.topological_order:
        min_y = points[order.upper_neighbours[node], 1].max(initial=-np.inf) + _MIN_EDGE_HEIGHT
        is_overlapping = (
            np.square(points[is_visited] - points[node]).sum(axis=1) < _MIN_NODE_DISTANCE**2
        ).any()
        if not has_position[node] or points[node, 1] < min_y or is_overlapping:
            points[node] = _find_free_position(order, points, node, min_y)
            moved_count += 1
        is_visited[node] = True
    cause = f"{moved_count} of {order.size} concepts have no valid saved position, and were moved."
    return points, (Problem(cause, fix, saved.file),) if 3 * moved_count > order.size else ()


def _match_intents(saved: SavedPositions, intents: list[frozenset[str]]) -> Floats:
    """Return the saved position of each intent, or NaN.

    Attributes that occur on one side only were added, removed or renamed, and are ignored. An
    unmatched intent then takes the position of an unmatched saved intent that differs in at most
    two attributes, as happens when a row changes.
    """
    common_attributes = frozenset().union(*intents) & frozenset().union(
        *(entry[0] for entry in saved.entries)
    )
    points = np.full((len(intents), 2), np.nan)
    unmatched_positions = {intent: (x, y) for intent, x, y in saved.entries}
    unmatched_nodes = []
    for node, intent in enumerate(intents):
        if intent in unmatched_positions:
            points[node] = unmatched_positions.pop(intent)
        else:
            unmatched_nodes.append(node)
    pairs = sorted(
        (len(difference & common_attributes), len(difference), node, rank, saved_intent)
        for rank, saved_intent in enumerate(unmatched_positions)
        for node in unmatched_nodes
        if len((difference := saved_intent ^ intents[node]) & common_attributes)
        <= min(2, len(saved_intent & intents[node]))
    )
    for *_, node, _, saved_intent in pairs:
        if (
            saved_intent in unmatched_positions
            and np.isnan(points[node, 0])
            and (common_attributes or not saved_intent)
        ):
            points[node] = unmatched_positions.pop(saved_intent)
    return points


def _find_free_position(order: Poset, points: Floats, node: int, min_y: float) -> Floats:
    """Find a position for `node` near its target that avoids the positioned nodes and edges."""
    is_positioned = np.isfinite(points[:, 0])
    is_positioned[node] = False
    max_y = points[order.filters[:, node] & is_positioned, 1].min(initial=np.inf) - _MIN_EDGE_HEIGHT
    candidates = (
        _compute_target_position(order, points, is_positioned, node, min_y, max_y) + _OFFSETS
    )
    candidates[:, 1] = np.maximum(candidates[:, 1], min_y)
    distances = np.sqrt(
        np.square(candidates[:, None] - points[is_positioned]).sum(axis=2).min(axis=1, initial=1e9)
    )
    costs = np.abs(_OFFSETS).sum(axis=1) + 20 * np.maximum(_PREFERRED_NODE_DISTANCE - distances, 0)
    costs += 1e4 * (distances < _MIN_NODE_DISTANCE) + 2e3 * (candidates[:, 1] > max_y)
    is_positioned[node] = True
    positioned_nodes = np.flatnonzero(is_positioned)
    edges = np.searchsorted(
        positioned_nodes, order.edges[is_positioned[order.edges].all(axis=1)]
    ).astype(np.int32)
    trial_points, best_index, min_cost = points.copy(), 0, np.inf
    for index in np.argsort(costs, kind="stable")[:40].tolist():
        trial_points[node] = candidates[index]
        penalties = np.maximum(
            _EDGE_CLEARANCE - spacing.find_nearest_edges(trial_points[positioned_nodes], edges)[0],
            0,
        )
        if (cost := costs[index] + 20 * penalties.sum().round(6)) < min_cost:
            best_index, min_cost = index, cost
    return np.array(candidates[best_index])


def _compute_target_position(
    order: Poset, points: Floats, is_positioned: Flags, node: int, min_y: float, max_y: float
) -> tuple[float, float]:
    """The saved position, else the mean of the neighbours, else to the right of the diagram."""
    neighbours = [
        n
        for n in order.upper_neighbours[node] + order.dual.upper_neighbours[node]
        if is_positioned[n]
    ]
    if np.isfinite(points[node, 0]):
        x, y = points[node]
        return x, max(y, min_y + _EDGE_HEIGHT / 4)
    x = (
        points[neighbours, 0].mean()
        if neighbours
        else points[is_positioned, 0].max() + _EDGE_HEIGHT
    )
    if np.isfinite(min_y):
        return x, min_y + min(_EDGE_HEIGHT, max(max_y - min_y, 0) / 2)
    return x, max_y - _EDGE_HEIGHT if np.isfinite(max_y) else points[is_positioned, 1].min()
