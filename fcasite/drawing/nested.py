"""Nested line diagrams: a copy of an inner lattice in each node of an outer one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fcasite._core import spacing
from fcasite._core.arrays import Floats, Indices
from fcasite._core.budget import Budget
from fcasite._core.packed import unpack_names
from fcasite.drawing import label_text
from fcasite.drawing.compose import compute_node_key
from fcasite.drawing.diagram import Diagram, Node, ObjectLabels
from fcasite.drawing.fitting import assemble_diagram, compute_size_cost
from fcasite.drawing.label_placement import LabelPlacement, LabelPlacer
from fcasite.drawing.label_text import LabelText
from fcasite.drawing.layouts.dispatch import LayoutMethod, check_node_count, compute_layouts
from fcasite.drawing.layouts.order import Poset, compute_median
from fcasite.fca.selection.nesting import Nesting
from fcasite.fca.selection.parts import Part

_INNER_RADIUS = 5.0
_INNER_EDGE_HEIGHT = 28
"""The minimum of the median inner edge height, in pixels."""
_PADDING = 22
_FRAME_GAP = 26
_MIN_SIZE_STEPS = 5


def draw_nested(
    nesting: Nesting,
    objects: ObjectLabels = "counts",
    layout: LayoutMethod = "auto",
) -> Diagram:
    """Draw `nesting`. Node i is its pair i, and the outer nodes follow the pairs.

    The inner attributes are labelled only in the top frame.
    """
    check_node_count(len(nesting) + len(nesting.outer))
    budget = Budget()
    outer, inner = nesting.outer, nesting.inner
    label_texts = _create_label_texts(nesting, objects)
    edges, frames = _list_edges(nesting), _list_frames(nesting)
    best: tuple[float, LabelPlacer, LabelPlacement] | None = None
    for size_step, (points, radii) in enumerate(_iter_geometries(outer, inner, layout, budget)):
        placer = LabelPlacer(label_texts, radii, edges, frames)
        placement = placer.place_labels(points, budget)
        cost = placement.cost + compute_size_cost(points, len(label_texts))
        if placement.is_overlap_free and (best is None or cost < best[0]):
            best = cost, placer, placement
        if best is not None and size_step >= _MIN_SIZE_STEPS:
            break
    assert best is not None
    _, placer, placement = best
    return assemble_diagram(
        placer, placement, _create_nodes(nesting, float(placer.radii[-1])), objects
    )


def _iter_geometries(
    outer: Part, inner: Part, layout: LayoutMethod, budget: Budget
) -> Iterator[tuple[Floats, Floats]]:
    """Yield the points and radii of all nodes, at growing scales."""
    inner_points, order = _compute_centered_layout(inner, 1, layout, budget)
    inner_points *= max(
        _INNER_EDGE_HEIGHT / compute_median(order.measure_edge_heights(inner_points)),
        4 * _INNER_RADIUS / spacing.measure_node_distances(inner_points).min(),
    )
    outer_points, order = _compute_centered_layout(outer, 1.4, layout, budget)
    node_distance = spacing.measure_node_distances(outer_points).min()
    edge_distance = max(
        spacing.find_nearest_edges(outer_points, outer.edges)[0].min(),
        0.2 * order.measure_spacing(outer_points),
    )
    while True:
        radius = float(np.ceil(np.sqrt(np.square(inner_points).sum(axis=1).max()) + _PADDING))
        centers = outer_points * max(
            (2 * radius + _FRAME_GAP) / node_distance, (radius + 6) / edge_distance
        )
        points = np.vstack([(centers[:, None] + inner_points).reshape(-1, 2), centers])
        yield points, np.repeat([_INNER_RADIUS, radius], [len(outer) * len(inner), len(outer)])
        inner_points = inner_points * 1.15


def _compute_centered_layout(
    part: Part, aspect_ratio: float, layout: LayoutMethod, budget: Budget
) -> tuple[Floats, Poset]:
    """Compute a layout centred on the origin, stretched horizontally toward `aspect_ratio`."""
    order = Poset(len(part), part.edges)
    points = compute_layouts(part, layout, budget)[0][1]
    width, height = np.ptp(points, axis=0)
    stretch = np.clip(aspect_ratio * height / width, 1, 2.5) if width else 1
    return (points - (points.min(axis=0) + points.max(axis=0)) / 2) * (stretch, 1), order


def _list_frames(nesting: Nesting) -> Indices:
    outer = np.arange(len(nesting.outer), dtype=np.int32)
    return np.append(np.repeat(outer, len(nesting.inner)), outer) + len(nesting)


def _list_edges(nesting: Nesting) -> Indices:
    offsets = np.arange(0, len(nesting), len(nesting.inner), dtype=np.int32)
    inner_edges = (offsets[:, None, None] + nesting.inner.edges).reshape(-1, 2)
    return np.vstack([inner_edges, nesting.outer.edges + len(nesting)])


def _create_label_texts(nesting: Nesting, objects: ObjectLabels) -> list[LabelText]:
    attribute_names: list[Sequence[str]] = [()] * len(nesting)
    attribute_names[: len(nesting.inner)] = label_text.list_attribute_labels(nesting.inner)
    attribute_names += label_text.list_attribute_labels(nesting.outer)
    supports = nesting.supports * nesting.realised
    object_names = label_text.format_object_labels(
        objects, nesting.context, nesting.introduced_objects, supports
    )
    return label_text.create_label_texts(
        "attributes", attribute_names, 300
    ) + label_text.create_label_texts("objects", object_names, 170)


def _create_nodes(nesting: Nesting, radius: float) -> list[Node]:
    keys = map(compute_node_key, unpack_names(nesting.intents, nesting.context.attributes))
    inner_nodes = [
        Node(0, 0, _INNER_RADIUS, key, has_objects=bool(bitset.any()), is_faint=not realised)
        for key, bitset, realised in zip(
            keys, nesting.introduced_objects, nesting.realised, strict=True
        )
    ]
    for node, bitset in enumerate(nesting.inner.own_attributes):
        inner_nodes[node] = replace(inner_nodes[node], has_attributes=bool(bitset.any()))
    return inner_nodes + [Node(0, 0, radius, is_frame=True)] * len(nesting.outer)
