"""Scales a layout to the smallest size in pixels at which its labels do not overlap."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fcasite._core import spacing
from fcasite._core.arrays import Floats
from fcasite._core.budget import Budget
from fcasite.drawing.diagram import MARGIN, Diagram, Node, ObjectLabels
from fcasite.drawing.label_placement import LabelPlacement, LabelPlacer
from fcasite.drawing.layouts.order import Poset, compute_median

_EDGE_HEIGHT = 60
"""The minimum of the median edge height, in pixels."""
_MAX_ASPECT_RATIO = 1.9
_MAX_STRETCH_NODES = 200
_SCALE_STEP = 1.17
_PAGE_SIZE = 720
"""The largest side, in pixels, of a diagram that fits a page without being scaled down."""


def fit_best_layout(
    order: Poset, layouts: Sequence[tuple[float, Floats]], placer: LabelPlacer, budget: Budget
) -> LabelPlacement:
    """Select the layout, stretch and scale of minimum cost. `layouts` has (cost, points) pairs."""
    best_placement, min_cost = None, math.inf
    for layout_cost, layout in layouts:
        scaled_points = layout * _compute_min_scale(order, layout, placer.radii)
        for stretch_index, points in enumerate(_iter_stretches(order, scaled_points)):
            previous_cost = math.inf
            for enlarged_points in _iter_enlargements(points):
                cost = (
                    1.5 * layout_cost
                    + 0.6 * stretch_index
                    + compute_size_cost(enlarged_points, len(placer.label_texts))
                )
                if cost >= min_cost:
                    break
                placement = placer.place_labels(enlarged_points, budget)
                cost += placement.cost
                if placement.is_overlap_free and cost < min_cost:
                    best_placement, min_cost = placement, cost
                if placement.is_overlap_free and cost > previous_cost + 1:
                    break
                previous_cost = cost
    assert best_placement is not None
    return best_placement


def fit_saved_positions(points: Floats, placer: LabelPlacer, budget: Budget) -> LabelPlacement:
    """Place the labels at `points`, which are scaled up only if labels would overlap."""
    placements = (
        placer.place_labels(enlarged_points, budget)
        for enlarged_points in _iter_enlargements(points)
    )
    return next(placement for placement in placements if placement.is_overlap_free)


def assemble_diagram(
    placer: LabelPlacer, placement: LabelPlacement, nodes: Sequence[Node], objects: ObjectLabels
) -> Diagram:
    """Position `nodes` and the labels, and crop the diagram to its content plus `MARGIN`."""
    points, radii = placement.points, placer.radii[:, None]
    corners = np.vstack([points - radii, points + radii, placement.boxes.reshape(-1, 2)])
    width, height = np.ceil(np.ptp(corners, axis=0) + 2 * MARGIN).tolist()
    shift = np.round(MARGIN - corners.min(axis=0))
    positions = (points + shift).round(2).tolist()
    positioned_nodes = tuple(
        replace(node, x=x, y=y) for node, (x, y) in zip(nodes, positions, strict=True)
    )
    edges = tuple((upper, lower) for upper, lower in placer.edges.tolist())
    return Diagram(
        width, height, positioned_nodes, edges, placer.create_labels(placement, shift), objects
    )


def _iter_enlargements(points: Floats) -> Iterator[Floats]:
    """Yield `points` at growing scales. They are distinct, so the labels eventually fit."""
    while True:
        yield points
        points = points * _SCALE_STEP


def _compute_min_scale(order: Poset, points: Floats, radii: Floats) -> float:
    """The minimum scale that gives edges `_EDGE_HEIGHT` and separates nodes and edges."""
    edge_distances = np.maximum(
        spacing.find_nearest_edges(points, order.edges)[0], 0.1 * order.measure_spacing(points)
    )
    return max(
        _EDGE_HEIGHT / compute_median(order.measure_edge_heights(points)),
        float(((2 * radii + 20) / spacing.measure_node_distances(points)).max()),
        float(((radii + (6 if order.size <= 40 else 3)) / edge_distances).max()),
    )


def _iter_stretches(order: Poset, points: Floats) -> Iterator[Floats]:
    """Yield `points`, then horizontally stretched copies, since labels are wider than high."""
    yield points
    width, height = np.ptp(points, axis=0)
    max_run_per_rise = np.abs(
        np.diff(points[order.edges, 0])[:, 0] / order.measure_edge_heights(points)
    ).max(initial=0)
    for factor in (1.25, 1.6, 2.2) if order.size <= _MAX_STRETCH_NODES else ():
        stretched_points = points * (factor, 1)
        is_within_limits = (
            0 < factor * width <= _MAX_ASPECT_RATIO * height and factor * max_run_per_rise <= 2.5
        )
        if is_within_limits and not len(order.find_edge_overlaps(stretched_points)):
            yield stretched_points


def compute_size_cost(points: Floats, label_count: int) -> float:
    """The cost of a diagram's size, which rises steeply once it approaches `_PAGE_SIZE`."""
    width, height = np.ptp(points, axis=0).tolist()
    relative_size = max(width / 1.25, height, 0.6 * (width + height) / 1.125) / _PAGE_SIZE
    return float((4 + label_count) * (0.55 * relative_size + 2 * max(0, relative_size - 0.88)))
