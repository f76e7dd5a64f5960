"""The diagram component: an inline SVG, and the data for its caption and guide."""

import hashlib
from itertools import pairwise
from typing import Any, NotRequired, TypedDict

import numpy as np

from fcasite._core import bits
from fcasite.drawing import Diagram, render_inline_svg
from fcasite.fca.selection.nesting import Nesting
from fcasite.fca.selection.parts import Part


class ExampleNode(TypedDict):
    """The node whose labels the diagram's guide uses as its example."""

    attribute: str
    support: float
    object: str | None
    """An object below the node, if the diagram names any."""
    others: list[str]
    """Further attributes that the object has."""


class DiagramModel(TypedDict):
    svg: str
    width: int
    intents: list[list[int]]
    """For each node, the indices of its attributes in the context."""
    part: str
    """Which part of the lattice this is: the kind of a `Part`, or "nested"."""
    caption: NotRequired[dict[str, Any]]
    """A `Sentence` that replaces the caption for `part`."""
    min_support: float
    anchor: list[str]
    omitted: int
    object_labels: str
    example: ExampleNode | None
    measures: list[tuple[str, str, str]]
    """For node size and colour: the channel, the kind of measure and its name."""
    downloads: dict[str, str]
    """The file for each format."""
    positions: str | None
    """The file name for saved positions. None if the analysis has no `positions:` option."""
    still: bool
    """Whether the diagram is static, without the explorer script."""
    context: str | None
    """The file with the diagram's own context. None if it uses the dataset's context."""


def build_diagram_model(identity: str, drawing: Diagram, subject: Part | Nesting) -> DiagramModel:
    """Build the model. `identity` is hashed into a prefix that makes the SVG's ids unique."""
    starts, members = bits.to_lists(subject.intents)
    prefix = f"d{hashlib.sha256(identity.encode()).hexdigest()[:8]}"
    model: DiagramModel = {
        "svg": render_inline_svg(drawing, prefix, ""),
        "width": round(drawing.width),
        "intents": [members[start:end].tolist() for start, end in pairwise(starts)],
        "part": "nested",
        "min_support": 0,
        "anchor": [],
        "omitted": 0,
        "object_labels": drawing.objects,
        "example": None,
        "measures": [],
        "downloads": {},
        "positions": None,
        "still": False,
        "context": None,
    }
    if isinstance(subject, Nesting):
        # An outer node has the intent of the top of its inner diagram.
        model["intents"] += model["intents"][:: len(subject.inner)]
    else:
        model["part"], model["min_support"] = subject.kind, subject.min_support
        model["anchor"], model["omitted"] = list(subject.anchor), subject.omitted
        model["example"] = _select_example_node(
            subject, has_object_names=drawing.objects == "names"
        )
    return model


def _select_example_node(part: Part, *, has_object_names: bool) -> ExampleNode | None:
    """Select the node with an attribute label and the highest support below the total."""
    context = part.context
    labelled_nodes = np.flatnonzero(bits.count_members(part.own_attributes) * part.supports)
    if not len(labelled_nodes):
        return None
    node = max(labelled_nodes.tolist(), key=lambda node: part.supports[node] % context.size)
    attribute = context.attribute_names.unpack(part.own_attributes[[node]])[0][0]
    members = context.object_names.drop_partial(part.own_objects)
    nodes_below = np.flatnonzero((members & part.extents[node]).any(axis=1))
    example: ExampleNode = {
        "attribute": attribute,
        "support": part.supports[node].item(),
        "object": None,
        "others": [],
    }
    if has_object_names and len(nodes_below):
        object_node = nodes_below[[bits.count_members(part.intents[nodes_below]).argmin()]]
        example["object"] = context.object_names.unpack(members[object_node])[0][0]
        intent = context.attribute_names.unpack(part.intents[object_node])[0]
        example["others"] = [name for name in intent if name != attribute][:2]
    return example
