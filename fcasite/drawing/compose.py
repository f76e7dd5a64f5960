"""Builds the diagram of a lattice or of a part of one."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Floats
from fcasite._core.budget import Budget
from fcasite._core.packed import unpack_names
from fcasite.drawing import label_text
from fcasite.drawing.diagram import Diagram, Node
from fcasite.drawing.fitting import assemble_diagram, fit_best_layout, fit_saved_positions
from fcasite.drawing.label_placement import LabelPlacer
from fcasite.drawing.layouts.dispatch import check_node_count, compute_layouts
from fcasite.drawing.layouts.order import Poset
from fcasite.drawing.layouts.restoring import restore_positions
from fcasite.drawing.legend import add_legend
from fcasite.drawing.measures import create_node
from fcasite.drawing.style import Style
from fcasite.fca.concepts import Concepts
from fcasite.fca.selection import parts
from fcasite.fca.selection.parts import Part


def layout(lattice: Concepts | Part, *, budget: Budget | int | None = None) -> Floats:
    """Compute the node positions of the line diagram, as the site draws it.

    Args:
        lattice: The concepts to lay out, or a part from `fcasite.fca.selection.parts`.
        budget: The maximum number of search steps. By default there is no limit.

    Returns:
        An (n, 2) array whose row i is the (x, y) of concept i, in pixels. y grows downward.

    Raises:
        InputError: If `lattice` has more than 5,000 concepts.
        BudgetExceeded: If the search exceeds `budget`.
    """
    return draw(lattice, budget=budget).positions


def draw(
    lattice: Concepts | Part, style: Style | None = None, budget: Budget | int | None = None
) -> Diagram:
    """Lay out and label the line diagram of a lattice.

    Args:
        lattice: The concepts to draw, or a part from `fcasite.fca.selection.parts`.
        style: The layout method, labels and node measures. The default is `Style()`.
        budget: The maximum number of search steps. By default there is no limit.

    Returns:
        The diagram, in which node i is concept i. `export` converts it to a file's content.

    Raises:
        InputError: If `lattice` has more than 5,000 concepts, or `style.layout` fails on it.
        BudgetExceeded: If the search exceeds `budget`.
    """
    style, budget = style or Style(), Budget.of(budget)
    check_node_count(len(lattice))
    part = lattice if isinstance(lattice, Part) else parts.of(lattice)
    order = Poset(len(part), part.edges)
    intents = unpack_names(part.intents, part.context.attributes)
    attribute_names = label_text.list_attribute_labels(part)
    object_names = label_text.list_object_labels(part, style)
    nodes = _create_nodes(part, style, intents, attribute_names)
    max_label_width = min(max(9000 / len(part), 170), 480)
    label_texts = label_text.create_label_texts("attributes", attribute_names, max_label_width)
    label_texts += label_text.create_label_texts("objects", object_names, max_label_width)
    placer = LabelPlacer(label_texts, np.array([node.radius for node in nodes]), part.edges)
    points, warnings = (
        restore_positions(style.positions, order, intents) if style.positions else (None, ())
    )
    if points is None:
        placement = fit_best_layout(
            order, compute_layouts(part, style.layout, budget), placer, budget
        )
    else:
        placement = fit_saved_positions(points, placer, budget)
    diagram = assemble_diagram(
        placer, placement, nodes, label_text.resolve_object_labels(part, style)
    )
    return add_legend(replace(diagram, warnings=warnings), style.size, style.colour)


def compute_node_key(intent: Iterable[str]) -> str:
    """Hash `intent` to a short identifier that does not depend on the order of its names."""
    return hashlib.sha256(json.dumps(sorted(intent)).encode()).hexdigest()[:10]


def _create_nodes(
    part: Part,
    style: Style,
    intents: Sequence[Sequence[str]],
    attribute_names: Sequence[Sequence[str]],
) -> list[Node]:
    """Create the nodes with their size, shade and markers, all at the origin."""
    has_objects = (bits.count_members(part.own_objects) > 0).tolist()
    sizes, shades = (
        measure.values if measure else [None] * len(part) for measure in (style.size, style.colour)
    )
    is_diverging = bool(style.colour and style.colour.is_diverging)
    return [
        replace(
            create_node(sizes[i], shades[i], is_diverging=is_diverging),
            key=compute_node_key(intent),
            has_attributes=bool(attribute_names[i]),
            has_objects=has_objects[i],
        )
        for i, intent in enumerate(intents)
    ]
