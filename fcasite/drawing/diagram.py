"""The diagram model that every output format renders. Units are pixels, and y grows downward."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fcasite._core.arrays import Floats
from fcasite.drawing import font
from fcasite.errors import Problem

LabelRole = Literal["attributes", "objects", "legend"]
ObjectLabels = Literal["names", "counts", "supports", "none"]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

MARGIN = 10
DEFAULT_RADIUS = 6.5
"""The radius of a node if `Style.size` is not set."""

COLOURS = {
    "paper": "#ffffff",
    "ink": "#22272e",
    "edge": "#7b8490",
    "attribute": "#0b62a4",
    "object": "#e69f00",
    "shade": "#00664f",
    "high": "#c8401e",
    "low": "#1f6fc0",
}
"""By role. Blue and orange differ in lightness too, for colour-blind readers and for print."""

FAINT_OPACITY = 0.36
"""The opacity of the unrealised nodes and edges of a nested diagram."""


def get_font_face(role: LabelRole) -> font.FontFace:
    return "italic" if role == "objects" else "regular"


def get_colour_role(role: LabelRole) -> str:
    return "attribute" if role == "attributes" else "ink"


@dataclass(frozen=True)
class Node:
    x: float
    y: float
    radius: float = DEFAULT_RADIUS
    key: str = ""
    """A hash of the intent, which is stable across builds."""
    has_attributes: bool = False
    """Whether the concept introduces an attribute. If so, the upper half is marked."""
    has_objects: bool = False
    shade: float | None = None
    """The value of `Style.colour`, from 0 to 1, or None."""
    shade_role: str = "shade"
    """The key in `COLOURS` of the colour whose opacity `shade` is."""
    is_faint: bool = False
    is_frame: bool = False
    """Whether it is an outer node of a nested diagram, which contains other nodes."""

    @property
    def marked_halves(self) -> list[str]:
        """The colour roles of the halves that are marked."""
        return ["attribute"] * self.has_attributes + ["object"] * self.has_objects

    @property
    def is_hollow(self) -> bool:
        """Whether `shade` fills the node, so that its halves are marked on its outline."""
        return self.shade is not None


@dataclass(frozen=True)
class Label:
    node: int
    role: LabelRole
    lines: tuple[str, ...]
    box: Box
    align: float = 0.5
    """0 for left-aligned lines, 0.5 for centred ones and 1 for right-aligned ones."""
    full_text: str = ""
    """The tooltip, if `lines` are truncated."""
    leader: Box | None = None
    """The endpoints of the leader line, if the label is not adjacent to its node."""

    @property
    def x(self) -> float:
        """The x coordinate of the text anchor."""
        return self.box[0] + self.align * (self.box[2] - self.box[0])

    def compute_baseline(self, line_index: int) -> float:
        return self.box[1] + font.ASCENT + line_index * font.LINE_HEIGHT


@dataclass(frozen=True)
class Diagram:
    width: float
    height: float
    nodes: tuple[Node, ...]
    edges: tuple[tuple[int, int], ...]
    """The (upper, lower) indices into `nodes` of each cover pair."""
    labels: tuple[Label, ...]
    objects: ObjectLabels
    """The content of the labels below the nodes."""
    legend_nodes: tuple[Node, ...] = ()
    legend_labels: tuple[Label, ...] = ()
    warnings: tuple[Problem, ...] = ()
    """Non-fatal problems, such as saved positions that do not match the lattice."""

    @property
    def positions(self) -> Floats:
        return np.array([(node.x, node.y) for node in self.nodes], np.float64)

    def iter_layers(self) -> Iterator[tuple[list[tuple[int, int]], list[int]]]:
        """Yield (edges, node indices) in paint order: the frames, if any, then the other nodes."""
        for is_frame in (True, False):
            if nodes := [i for i, node in enumerate(self.nodes) if node.is_frame == is_frame]:
                yield (
                    [edge for edge in self.edges if self.nodes[edge[0]].is_frame == is_frame],
                    nodes,
                )

    def is_faint_edge(self, edge: tuple[int, int]) -> bool:
        return any(self.nodes[end].is_faint for end in edge)
