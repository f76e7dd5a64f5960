"""The legend of node sizes and colours. It is part of the diagram, so every export has it."""

import math
from dataclasses import replace

from fcasite.drawing import font
from fcasite.drawing.diagram import MARGIN, Diagram, Label
from fcasite.drawing.label_text import to_single_line
from fcasite.drawing.measures import NodeMeasure, create_node


def add_legend(diagram: Diagram, size: NodeMeasure | None, colour: NodeMeasure | None) -> Diagram:
    """Append a legend row below `diagram` for each distinct measure."""
    if size and size.samples:
        diagram = _add_legend_row(diagram, size, shows_size=True, shows_shade=size == colour)
    if colour and colour != size:
        diagram = _add_legend_row(diagram, colour, shows_size=False, shows_shade=True)
    return diagram


def _add_legend_row(
    diagram: Diagram, measure: NodeMeasure, *, shows_size: bool, shows_shade: bool
) -> Diagram:
    samples = [
        create_node(
            value if shows_size else None,
            value if shows_shade else None,
            is_diverging=measure.is_diverging,
        )
        for value, _ in measure.samples
    ]
    half_height = max(font.LINE_HEIGHT / 2, *(sample.radius for sample in samples))
    y = diagram.height + half_height + 2
    labels = [_create_label(measure.title, MARGIN, y)]
    nodes = []
    for sample, (_, text) in zip(samples, measure.samples, strict=True):
        x = labels[-1].box[2] + 14 + sample.radius
        nodes.append(replace(sample, x=x, y=y))
        labels.append(_create_label(text, x + sample.radius + 5, y))
    return replace(
        diagram,
        width=max(diagram.width, math.ceil(labels[-1].box[2]) + MARGIN),
        height=math.ceil(y + half_height) + MARGIN,
        legend_nodes=(*diagram.legend_nodes, *nodes),
        legend_labels=(*diagram.legend_labels, *labels),
    )


def _create_label(text: str, left: float, center_y: float) -> Label:
    text, half_height = to_single_line(text), (font.ASCENT + font.DESCENT) / 2
    box = (
        left,
        center_y - half_height,
        left + font.measure_width(text, "regular"),
        center_y + half_height,
    )
    return Label(-1, "legend", (text,), box, align=0)
