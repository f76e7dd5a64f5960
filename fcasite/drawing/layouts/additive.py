"""Additive layouts for small orders: each attribute or object has a fixed displacement vector.

See Ganter and Wille, "Formal Concept Analysis". Simulated annealing starts several times with the
vectors of the attributes, the objects, or both. The best candidates are then refined with moves of
single nodes, filters and ideals, which may violate additivity if that lowers the cost.
"""

import math
from dataclasses import dataclass
from operator import attrgetter
from random import Random
from typing import NamedTuple

import numpy as np

from fcasite._core import spacing
from fcasite._core.additive import GridAnnealer
from fcasite._core.arrays import Flags, Floats, Indices
from fcasite._core.budget import Budget
from fcasite.drawing.layouts.layered import compute_layered_layout
from fcasite.drawing.layouts.order import Poset
from fcasite.drawing.layouts.symmetry import find_mirror

_START_COUNT = 24
_MIRROR_COUNT = 6
_REFINED_COUNT = 3
_START_TEMPERATURE = 1.0
_REFINE_TEMPERATURE = 0.35
_MIN_LAYERED_SEED_NODES = 28
"""From this node count, a layered layout is refined too, as such orders are rarely regular."""
_BY_COST = attrgetter("cost")


@dataclass(frozen=True)
class _MoveSets:
    """Sets of nodes that move together, each with an edge (upper, lower) that enters it."""

    members: Flags
    pivots: Indices

    def __add__(self, other: "_MoveSets") -> "_MoveSets":
        return _MoveSets(
            np.vstack([self.members, other.members]), np.vstack([self.pivots, other.pivots])
        )

    def to_dual(self) -> "_MoveSets":
        """Convert the moves of the dual order to moves of the order."""
        return _MoveSets(~self.members, np.ascontiguousarray(self.pivots[:, ::-1]))


class _LayoutCandidate(NamedTuple):
    cost: float
    points: Indices
    mirror: Indices | None
    """The mirror image of each node, if the candidate is constrained to be symmetric."""


def compute_additive_layouts(order: Poset, budget: Budget) -> list[tuple[float, Floats]]:
    """Compute up to `_REFINED_COUNT` (cost, points) pairs, by ascending cost. There may be none."""
    search = _AdditiveSearch(order, budget)
    candidates = sorted(map(search.create_candidate, range(_START_COUNT)), key=_BY_COST)[
        :_REFINED_COUNT
    ]
    if order.size >= _MIN_LAYERED_SEED_NODES:
        candidates[-1] = _LayoutCandidate(
            0, _snap_to_grid(order, compute_layered_layout(order, budget)), None
        )
    results = sorted(
        (search.refine_candidate(candidate, seed) for seed, candidate in enumerate(candidates)),
        key=_BY_COST,
    )
    if order.size >= _MIN_LAYERED_SEED_NODES:
        results[-1] = search.refine_candidate(
            search.refine_candidate(results[0], _REFINED_COUNT), _REFINED_COUNT + 1
        )
        results.sort(key=_BY_COST)
    layouts = [(result.cost, result.points.astype(np.float64)) for result in results]
    return [
        (cost, points)
        for cost, points in layouts
        if order.measure_edge_heights(points).min() > 0
        and spacing.measure_node_distances(points).min() > 0
    ]


class _AdditiveSearch:
    def __init__(self, order: Poset, budget: Budget) -> None:
        self.order, self.budget = order, budget
        self.mirrors = [find_mirror(order, 0)]
        if is_symmetric := self.mirrors[0] is not None:
            self.mirrors += [find_mirror(order, seed) for seed in range(1, _MIRROR_COUNT)]
        self.weights = _compute_weights(order, is_symmetric=is_symmetric)
        self.diamonds = _find_diamonds(order)
        self.annealer = GridAnnealer(order.size, order.edges, self.diamonds, self.weights, budget)
        attributes, objects = (
            _find_irreducible_moves(order),
            _find_irreducible_moves(order.dual).to_dual(),
        )
        # An iceberg lacks most object concepts, so only attribute vectors apply.
        self.families = (
            [attributes] if order.is_iceberg else [attributes, objects, attributes + objects]
        )
        self.extreme_moves = _find_extreme_moves(order) + _find_extreme_moves(order.dual).to_dual()
        self.free_moves = (
            self.extreme_moves + _find_edge_moves(order) + _find_edge_moves(order.dual).to_dual()
        )
        self.step_count = _compute_step_count(order)

    def create_candidate(self, seed: int) -> _LayoutCandidate:
        """Anneal the vectors of one family. An odd `seed` enforces symmetry, if possible."""
        family = self.families[seed % len(self.families)]
        mirror = self.mirrors[seed // 2 % len(self.mirrors)] if seed % 2 else None
        start = _LayoutCandidate(
            0, _create_initial_points(self.order, family, mirror, seed), mirror
        )
        return _anneal_candidate(
            self.annealer,
            start,
            family,
            self.extreme_moves,
            self.step_count // _START_COUNT,
            _START_TEMPERATURE,
            seed,
        )

    def refine_candidate(self, candidate: _LayoutCandidate, seed: int) -> _LayoutCandidate:
        family, step_count = self.families[-1], self.step_count // _REFINED_COUNT
        temperature = _REFINE_TEMPERATURE + len(self.order.edges) / 500
        candidate = _anneal_candidate(
            self.annealer, candidate, family, self.free_moves, step_count, temperature, seed
        )
        if not len(self.order.find_edge_overlaps(candidate.points.astype(np.float64))):
            return candidate
        # The kernel measures in grid steps, and a sparse layout needs a larger clearance.
        weights = self.weights | {
            "touch": 30.0,
            "close_pass": 10.0,
            "nearness": 1.5,
            "collision": 150.0,
        }
        strict_annealer = GridAnnealer(
            self.order.size, self.order.edges, self.diamonds, weights, self.budget
        )
        return _anneal_candidate(
            strict_annealer,
            candidate._replace(mirror=None),
            family,
            self.free_moves,
            step_count // 3,
            _REFINE_TEMPERATURE,
            seed,
        )


def _anneal_candidate(
    annealer: GridAnnealer,
    candidate: _LayoutCandidate,
    additive_moves: _MoveSets,
    other_moves: _MoveSets,
    step_count: int,
    temperature: float,
    seed: int,
) -> _LayoutCandidate:
    moves, mirror = additive_moves + other_moves, candidate.mirror
    members, additive_count = moves.members.view(np.uint8), len(additive_moves.pivots)
    result = annealer.anneal_positions(
        candidate.points,
        members,
        moves.pivots,
        additive_count,
        mirror,
        step_count,
        temperature,
        seed,
    )
    return _LayoutCandidate(*result, mirror)


def _compute_weights(order: Poset, *, is_symmetric: bool) -> dict[str, float]:
    """The weight of each cost term. A crossing costs about 1, and more in a small order."""
    edge_count = max(len(order.edges), 12)
    weights = {
        "crossing": 1 + 14 / edge_count,
        "slope": 1.25 + edge_count / 50,
        "vector": min(0.35, 12 / edge_count),
        "skew": min(1.2, 30 / edge_count),
        "level": min(0.7, 22 / edge_count),
        "length": min(0.08, 2 / edge_count),
        "flatness": 0.45,
        "touch": 10,
        "close_pass": 1.3,
        "nearness": 0.3,
        "label_conflict": min(0.4, 9 / edge_count),
        "collision": 18,
        "crowding": 0.3,
        "asymmetry": 1.5 + (0.25 if is_symmetric else 0.11) * edge_count,
        "imbalance": 0.8,
        "has_bottom": True,
        "width": 0.8,
        "max_aspect_ratio": 1.4,
    }
    # In an iceberg, the centring and aspect terms would displace one minimal node far downward.
    iceberg_weights = {
        "has_bottom": False,
        "max_aspect_ratio": 1.8,
        "slope": 2.75 + edge_count / 60,
    }
    return weights | iceberg_weights if order.is_iceberg else weights


def _compute_step_count(order: Poset) -> int:
    """Quadratic in the node count, and capped because the cost of a step is quadratic too."""
    edge_count = len(order.edges)
    step_count = order.size**2 * min(max(60, 12 * order.size - 190), 85)
    return min(step_count, 1_600_000_000 // (edge_count * (edge_count + order.size + 150)))


def _create_initial_points(
    order: Poset, moves: _MoveSets, mirror: Indices | None, seed: int
) -> Indices:
    rng = Random(seed)
    max_shift = 1 + len(moves.pivots) // 4
    shifts = [int(rng.random() * (2 * max_shift + 1)) - max_shift for _ in moves.pivots]
    x = np.array(shifts, np.int32) @ moves.members
    x -= x[0] if mirror is None else x[mirror]
    return np.column_stack([np.clip(x, -30, 30), order.half_levels]).astype(np.int32)


def _snap_to_grid(order: Poset, points: Floats) -> Indices:
    """Round `points` to integers, at about the density of an additive candidate."""
    size = np.maximum(np.ptp(points, axis=0), 1)
    side = min(5 * math.sqrt(order.size), 56)
    return np.asarray(np.rint(points * side / size * (1, 0.9)), np.int32)


def _find_diamonds(order: Poset) -> Indices:
    """Find each interval (top, bottom, left, right) of four nodes, except at the lattice's bottom.

    The bottom has many upper neighbours, so parallelograms there would compress the other nodes.
    """
    middles_by_ends: dict[tuple[int, int], list[int]] = {}
    for middle, bottom in order.edges.tolist():
        if order.dual.upper_neighbours[bottom] or order.is_iceberg:
            for top in order.upper_neighbours[middle]:
                middles_by_ends.setdefault((top, bottom), []).append(middle)
    corners = [(*ends, *middles) for ends, middles in middles_by_ends.items() if len(middles) == 2]
    return np.array(corners, np.int32).reshape(-1, 4)


def _find_irreducible_moves(order: Poset) -> _MoveSets:
    """One move per meet-irreducible node, which translates its ideal."""
    ideals = order.filters.T
    nodes = [
        node
        for node, uppers in enumerate(order.upper_neighbours)
        if uppers and (ideals[uppers].all(axis=0) != ideals[node]).any()
    ]
    pivots = [(order.upper_neighbours[node][0], node) for node in nodes]
    return _MoveSets(ideals[nodes], np.array(pivots, np.int32).reshape(-1, 2))


def _find_extreme_moves(order: Poset) -> _MoveSets:
    """One move per minimal node. An isolated node is its own pivot, and moves by whole vectors."""
    nodes = order.minimal_nodes.tolist()
    pivots = [((order.upper_neighbours[node] or [node])[0], node) for node in nodes]
    return _MoveSets(np.eye(order.size, dtype=np.bool_)[nodes], np.array(pivots, np.int32))


def _find_edge_moves(order: Poset) -> _MoveSets:
    """Two moves per edge: one translates its lower node, and one that node's ideal."""
    lowers = order.edges[:, 1]
    single_nodes = _MoveSets(np.eye(order.size, dtype=np.bool_)[lowers], order.edges)
    return single_nodes + _MoveSets(order.filters.T[lowers], order.edges)
