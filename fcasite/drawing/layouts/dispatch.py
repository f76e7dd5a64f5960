"""Selects and runs the layout algorithm."""

from typing import Literal

import numpy as np

from fcasite._core.arrays import Floats
from fcasite._core.budget import Budget
from fcasite.drawing.layouts.additive import compute_additive_layouts
from fcasite.drawing.layouts.dot import compute_dot_layout
from fcasite.drawing.layouts.layered import compute_layered_layout
from fcasite.drawing.layouts.order import Poset
from fcasite.errors import InputError, Problem
from fcasite.fca.selection.parts import Part

LayoutMethod = Literal["auto", "additive", "layered", "dot"]

MAX_NODES = 5000
_MAX_ADDITIVE_NODES = 256


def check_node_count(node_count: int) -> None:
    if node_count > MAX_NODES:
        cause = f"The limit is {MAX_NODES:,} nodes, and this diagram would have {node_count:,}."
        raise InputError(Problem(cause, "Draw a part of the lattice, or set a minimum support."))


def compute_layouts(part: Part, method: LayoutMethod, budget: Budget) -> list[tuple[float, Floats]]:
    """Compute one or more (cost, points) pairs, at an arbitrary scale.

    The nodes are sorted by intent first, so the layout does not depend on the concept order.
    """
    ranks = np.argsort(np.lexsort(part.intents.T)).astype(np.int32)
    edges = ranks[part.edges]
    order = Poset(len(part), edges[np.lexsort(edges.T[::-1])])
    return [(cost, points[ranks]) for cost, points in _run_method(order, method, budget)]


def _run_method(order: Poset, method: LayoutMethod, budget: Budget) -> list[tuple[float, Floats]]:
    if method == "dot":
        return [(0, compute_dot_layout(order))]
    if method == "additive" and order.size > _MAX_ADDITIVE_NODES:
        cause = f"The additive layout allows {_MAX_ADDITIVE_NODES} concepts, not {order.size:,}."
        raise InputError(Problem(cause, "Use the layered layout, or draw a smaller part."))
    if len(order.edges) and (
        method == "additive" or (method == "auto" and _is_additive_suitable(order))
    ):
        layouts = compute_additive_layouts(order, budget)
        overlap_free_layouts = [
            (cost, points) for cost, points in layouts if not len(order.find_edge_overlaps(points))
        ]
        if overlap_free_layouts or (layouts and method == "additive"):
            return overlap_free_layouts or layouts
    return [(0, compute_layered_layout(order, budget))]


def _is_additive_suitable(order: Poset) -> bool:
    """True for small orders, and medium ones with as few irreducibles as a distributive lattice."""
    irreducible_count = sum(len(uppers) == 1 for uppers in order.upper_neighbours)
    return order.size <= 70 or (order.size <= 130 and irreducible_count <= int(order.depths.max()))
