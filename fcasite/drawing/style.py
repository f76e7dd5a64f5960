"""The options of `draw`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fcasite.drawing.diagram import ObjectLabels
from fcasite.drawing.layouts.dispatch import LayoutMethod
from fcasite.drawing.layouts.positions import SavedPositions
from fcasite.drawing.measures import NodeMeasure


@dataclass(frozen=True)
class Style:
    """The options of `draw`.

    Attributes:
        layout: The layout method: "additive", "layered" or "dot". "auto" selects by node count.
        objects: The label below each node: the "names" of the objects that it introduces, their
            number ("counts"), the size of its extent ("supports"), or "none". "auto" selects
            "names" if the objects have names, else "counts" for a complete lattice and "supports"
            for a part.
        object_texts: For each node, the strings that replace its object names.
        size: The measure that the area of a node encodes.
        colour: The measure that the shade of a node encodes.
        positions: Saved node positions, which take precedence over `layout`.
    """

    layout: LayoutMethod = "auto"
    objects: ObjectLabels | Literal["auto"] = "auto"

    object_texts: Sequence[Sequence[str]] | None = None
    size: NodeMeasure | None = None
    colour: NodeMeasure | None = None
    positions: SavedPositions | None = None
