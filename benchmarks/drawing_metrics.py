"""Readability measures of a straight-line drawing, independent of its size and of fcasite."""

from typing import NamedTuple

import numpy as np

NODE_RADIUS = 0.15
"""In units: the median distance to the nearest node, or the median edge height if that is less."""
SLOPE_TOLERANCE_DEGREES = 0.5
EPSILON = 1e-9


class Metrics(NamedTuple):
    crossings: int
    """The pairs of edges that intersect in their interiors."""
    touched_nodes: int
    """The nodes within NODE_RADIUS of an edge that does not end in them."""
    slopes: int
    """The number of distinct edge directions."""


def measure_drawing(positions, edges) -> Metrics:
    """Measure nodes at the (x, y) `positions`, joined by `edges` as pairs of node indices."""
    edges = np.array(list(edges))
    # With complex coordinates, conj(a) * b holds both the dot and the cross product of a and b.
    points = np.array([complex(x, y) for x, y in positions])
    distances = np.abs(points[:, None] - points) + np.diag(np.full(len(points), np.inf))
    heights = np.abs(np.diff(points[edges]).imag)
    points /= min(np.median(lengths[lengths > 0]) for lengths in (distances.min(1), heights))
    sources, targets = edges.T
    vectors = points[targets] - points[sources]
    # Entry [edge, node] is the node's position in a coordinate system along that edge.
    projections = vectors.conj()[:, None] * (points - points[sources, None])
    return Metrics(
        count_crossings(projections.imag, edges),
        count_touched_nodes(projections, np.abs(vectors)[:, None], edges),
        count_slopes(vectors),
    )


def count_crossings(cross_products, edges) -> int:
    """Two edges cross if the line through each separates the ends of the other."""
    separates = cross_products[:, edges[:, 0]] * cross_products[:, edges[:, 1]] < -EPSILON
    return np.count_nonzero(separates & separates.T) // 2


def count_touched_nodes(projections, lengths, edges) -> int:
    offsets = projections / lengths
    distances = np.abs(offsets - np.clip(offsets.real, 0, lengths))
    np.put_along_axis(distances, edges, np.inf, axis=1)
    return np.count_nonzero(distances.min(0) < NODE_RADIUS - EPSILON)


def count_slopes(vectors) -> int:
    """The minimum number of intervals of SLOPE_TOLERANCE_DEGREES that cover all directions."""
    angles, count = np.sort(np.angle(vectors, deg=True) % 180), 0
    while len(angles):
        angles, count = angles[angles > angles[0] + SLOPE_TOLERANCE_DEGREES], count + 1
    return count
