"""Label placement: attributes above their node and objects below it, avoiding the edges."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fcasite._core.arrays import Floats, Indices
from fcasite._core.budget import Budget
from fcasite._core.labelling import anneal_labels
from fcasite.drawing.diagram import Box, Label
from fcasite.drawing.label_text import LINE_WIDTHS, LabelText

# The candidate positions of an object label to the right of its node. The others are mirror images.
# Columns: the direction from the node (x, y), the offset from there to the label's centre in half
# widths and half heights (x, y), and the cost.
_ADJACENT_CANDIDATES = np.array(
    [
        (0.0, 1.0, 0.0, 1.0, 0.0),
        (0.0, 1.0, 0.5, 1.0, 0.4),
        (0.2, 0.98, 1.0, 1.0, 0.3),
        (0.75, 0.66, 1.0, 1.0, 0.15),
        (0.99, 0.15, 1.0, 1.0, 0.3),
        (1.0, 0.0, 1.0, 0.45, 0.55),
        (1.0, 0.0, 1.0, 0.0, 1.0),
    ]
)
_GAP = 2.5
_PADDING = 1.5
"""Pixels left and right of the text, which also covers the overhang of italics."""
_LEADERS = ((14, 2.1), (28, 3.2), (46, 4.8))
"""The (length, cost) of each leader line to a label that is not adjacent to its node."""


def _build_candidates() -> Floats:
    """Build all candidates: rows as in `_ADJACENT_CANDIDATES`, plus the leader length."""
    right_candidates = [(*candidate, 0.0) for candidate in _ADJACENT_CANDIDATES]
    for length, cost in _LEADERS:
        right_candidates += [
            (*candidate[:4], candidate[4] + cost, length)
            for candidate in _ADJACENT_CANDIDATES[[0, 2, 3]]
        ]
        right_candidates.append((0.92, 0.39, 1.0, 0.5, 0.3 + cost, length))
    candidates = np.array(right_candidates)
    return np.vstack([candidates, candidates[candidates[:, 2] > 0] * (-1, 1, -1, 1, 1, 1)])


_CANDIDATES = _build_candidates()
_CIRCLE_VERTICES = np.exp(1j * np.pi / 6 * np.arange(13)).view(np.float64).reshape(-1, 2).round(3)
_CIRCLE_SEGMENTS = np.stack([_CIRCLE_VERTICES[:-1], _CIRCLE_VERTICES[1:]], axis=1)
"""The unit circle, as twelve line segments."""


@dataclass(frozen=True, eq=False)
class LabelPlacement:
    """The selected candidate and bounding box of each label, for nodes at `points`."""

    points: Floats
    choices: Indices
    boxes: Floats
    cost: float
    is_overlap_free: bool
    """Whether no label overlaps a label or a node."""


class LabelPlacer:
    """Places one set of labels for any node positions.

    In a nested diagram, `frames` has the index of each node's frame. A frame has its own index.
    """

    def __init__(
        self,
        label_texts: Sequence[LabelText],
        radii: Floats,
        edges: Indices,
        frames: Indices | None = None,
    ) -> None:
        self.label_texts, self.radii, self.edges = label_texts, radii, edges
        self._nodes = np.array([label_text.node for label_text in label_texts], np.int32)
        frame_nodes = self._nodes if frames is None else frames[self._nodes]
        self._owners = np.column_stack([self._nodes, frame_nodes])
        self._frame_nodes = np.array(
            sorted(set(frame_nodes[frame_nodes != self._nodes].tolist())), np.int32
        )
        mirror_signs = np.array(
            [(1, -1 if text.role == "attributes" else 1) for text in label_texts]
        )
        self._mirror_signs = mirror_signs.reshape(-1, 1, 1, 2)
        shapes = np.array(
            [
                (shape.width + 2 * _PADDING, shape.height, shape.split_name_count)
                for text in label_texts
                for shape in text.wrappings
            ]
        ).reshape(-1, len(LINE_WIDTHS), 1, 3)
        # The axes are label, wrapping, candidate and coordinate.
        half_sizes = shapes[..., :2] / 2
        distances = radii[self._nodes].reshape(-1, 1, 1, 1) + _GAP + _CANDIDATES[:, 5:]
        centers = (
            distances * _CANDIDATES[:, :2] + half_sizes * _CANDIDATES[:, 2:4]
        ) * self._mirror_signs
        candidate_count = len(LINE_WIDTHS) * len(_CANDIDATES)
        self._offsets = np.concatenate([centers - half_sizes, centers + half_sizes], -1).reshape(
            -1, candidate_count, 4
        )
        shape_costs = 0.6 * shapes[..., 2] + 0.004 * shapes[..., 0] + 0.012 * shapes[..., 1]
        shape_costs -= shape_costs.min(axis=1, keepdims=True)
        self._costs = (shape_costs + _CANDIDATES[:, 4]).reshape(-1, candidate_count)

    def place_labels(self, points: Floats, budget: Budget) -> LabelPlacement:
        boxes = self._offsets + np.tile(points[self._nodes], 2)[:, None]
        discs = np.column_stack([points, self.radii])
        obstacles = self._list_obstacles(points)
        choices, costs, is_overlap_free = anneal_labels(
            boxes, self._costs, self._owners, discs, obstacles, budget
        )
        selected_boxes = boxes[np.arange(len(choices)), choices]
        return LabelPlacement(points, choices, selected_boxes, math.fsum(costs), is_overlap_free)

    def _list_obstacles(self, points: Floats) -> Floats:
        """The segments that labels should avoid: the edges between outlines, and the frames."""
        ends = points[self.edges]
        directions = ends[:, ::-1] - ends
        ends += (
            directions
            * self.radii[self.edges, None]
            / np.sqrt((directions**2).sum(-1, keepdims=True))
        )
        frame_segments = (
            points[self._frame_nodes, None, None]
            + self.radii[self._frame_nodes, None, None, None] * _CIRCLE_SEGMENTS
        )
        return np.vstack([ends.reshape(-1, 4), frame_segments.reshape(-1, 4)])

    def create_labels(self, placement: LabelPlacement, shift: Floats) -> tuple[Label, ...]:
        """Create the labels of `placement`, translated by `shift`."""
        labels = []
        boxes = placement.boxes + np.tile(shift, 2) + (_PADDING, 0, -_PADDING, 0)
        for index, label_text in enumerate(self.label_texts):
            shape_index, candidate = divmod(int(placement.choices[index]), len(_CANDIDATES))
            horizontal_offset, length = _CANDIDATES[candidate, 2], _CANDIDATES[candidate, 5]
            leader = None
            if length:
                distances = self.radii[label_text.node] + np.array([[0], [length + _GAP]])
                leader_offsets = (
                    distances * _CANDIDATES[candidate, :2] * self._mirror_signs[index, 0]
                )
                leader = _round_box(placement.points[label_text.node] + shift + leader_offsets)
            lines, box = label_text.wrappings[shape_index].lines, _round_box(boxes[index])
            align = 0.5 - int(horizontal_offset) / 2
            labels.append(
                Label(
                    label_text.node,
                    label_text.role,
                    lines,
                    box,
                    align,
                    label_text.full_text,
                    leader,
                )
            )
        return tuple(labels)


def _round_box(coordinates: Floats) -> Box:
    left, top, right, bottom = coordinates.ravel().round(2).tolist()
    return left, top, right, bottom
