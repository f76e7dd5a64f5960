"""A diagram in the language of Graphviz.

Nodes are named by number and every text is escaped, since DOT reads `a:b` as a port, `<b>` as
markup, `&lt;` as a character and `\\N` as the name of the node.
"""

from fcasite.drawing import font
from fcasite.drawing.diagram import (
    COLOURS,
    FAINT_OPACITY,
    Diagram,
    Label,
    Node,
    get_colour_role,
    get_font_face,
)

_LINE_TERMINATORS = {0.0: r"\l", 0.5: r"\n", 1.0: r"\r"}
_POINTS_PER_INCH = 72
_FONT_SIZE = str(font.SIZE - 2)
"""Smaller than in the SVG, since the fallback fonts of Graphviz are wider."""


def render_dot(diagram: Diagram) -> str:
    """Render `diagram` with pinned positions. The source sets the engine, so `dot` can draw it."""
    import graphviz

    graph = graphviz.Digraph(
        graph_attr={"layout": "neato", "inputscale": "72", "outputorder": "edgesfirst"},
        node_attr={"shape": "circle", "fixedsize": "true", "label": "", "fontsize": _FONT_SIZE},
        edge_attr={"dir": "none", "color": COLOURS["edge"]},
    )

    def format_position(x: float, y: float) -> str:
        return f"{x:.2f},{diagram.height - y:.2f}!"

    for prefix, nodes in (("n", diagram.nodes), ("key", diagram.legend_nodes)):
        for index, node in enumerate(nodes):
            graph.node(
                f"{prefix}{index}",
                pos=format_position(node.x, node.y),
                **_build_node_attributes(node),
            )
    for upper, lower in diagram.edges:
        edge_attributes = (
            {"color": _blend_with_white("edge", FAINT_OPACITY)}
            if diagram.is_faint_edge((upper, lower))
            else {}
        )
        graph.edge(f"n{upper}", f"n{lower}", **edge_attributes)
    for index, label in enumerate(diagram.labels + diagram.legend_labels):
        left, top, right, bottom = label.box
        lines = (graphviz.escape(line.replace("&", "&amp;")) for line in label.lines)
        text = graphviz.nohtml("".join(line + _LINE_TERMINATORS[label.align] for line in lines))
        center = format_position((left + right) / 2, (top + bottom) / 2)
        graph.node(f"label{index}", text, pos=center, **_build_label_attributes(label))
        if label.leader:
            graph.edge(f"n{label.node}", f"label{index}", style="dotted")
    return str(graph.source)


def _build_node_attributes(node: Node) -> dict[str, str]:
    attributes = {
        "width": f"{2 * node.radius / _POINTS_PER_INCH:.3f}",
        "color": _blend_with_white(
            "edge" if node.is_frame else "ink", FAINT_OPACITY if node.is_faint else 1
        ),
    }
    if node.is_frame:
        return attributes
    lower = COLOURS["object" if node.has_objects else "paper"]
    upper = COLOURS["attribute" if node.has_attributes else "paper"]
    fill = (
        f"{lower};0.5:{upper}"
        if node.shade is None
        else _blend_with_white(node.shade_role, node.shade)
    )
    return attributes | {"style": "filled", "fillcolor": fill, "gradientangle": "90"}


def _build_label_attributes(label: Label) -> dict[str, str]:
    return {
        "shape": "plain",
        "fixedsize": "false",
        "fontname": f"Source Sans 3 {get_font_face(label.role).title()}",
        "fontcolor": COLOURS[get_colour_role(label.role)],
    }


def _blend_with_white(role: str, opacity: float) -> str:
    """The colour of `role` at `opacity` on a white background."""
    channels = bytes.fromhex(COLOURS[role][1:])
    return "#" + bytes(round(255 - opacity * (255 - channel)) for channel in channels).hex()
