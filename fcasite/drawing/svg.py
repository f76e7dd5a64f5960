"""Renders a diagram as SVG: inline, with the page's CSS variables, or as a standalone file."""

import base64
from collections.abc import Callable, Iterator
from html import escape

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
from fcasite.drawing.label_text import to_single_line

ColourResolver = Callable[[str], str]
"""Maps a key of `COLOURS` to a CSS colour."""

_ANCHORS = {0.0: "start", 0.5: "middle", 1.0: "end"}


def render_inline_svg(diagram: Diagram, id_prefix: str, title: str) -> str:
    """An `<svg>` element. The page's `--diagram-ROLE` variables replace the default colours."""
    body = _render_body(diagram, id_prefix, lambda role: f"var(--diagram-{role},{COLOURS[role]})")
    name = escape(to_single_line(title))
    return _render_root(diagram, f'id="{escape(id_prefix)}" role="group" aria-label="{name}"', body)


def render_standalone_svg(diagram: Diagram, title: str) -> str:
    """Render an SVG file with literal colours, a white background and the font embedded."""

    def to_data_url(name: str) -> str:
        payload = base64.b64encode(font.WEB_FONTS[name].read_bytes()).decode()
        return f"data:font/woff2;base64,{payload}"

    head = (
        f"<title>{escape(to_single_line(title))}</title>\n<style>{font.render_font_faces(to_data_url)}</style>\n"
        f'<rect width="100%" height="100%" fill="{COLOURS["paper"]}"/>\n'
    )
    body = head + _render_body(diagram, "node", COLOURS.__getitem__)
    return _render_root(diagram, 'xmlns="http://www.w3.org/2000/svg"', body) + "\n"


def _render_root(diagram: Diagram, attributes: str, body: str) -> str:
    width, height = _format_number(diagram.width), _format_number(diagram.height)
    return (
        f'<svg {attributes} class="fca-diagram" viewBox="0 0 {width} {height}" width="{width}" '
        f"height=\"{height}\" font-family=\"'{font.FAMILY}','Source Sans 3',sans-serif\" "
        f'font-size="{font.SIZE}" text-rendering="geometricPrecision">\n{body}\n</svg>'
    )


def _render_body(diagram: Diagram, id_prefix: str, get_colour: ColourResolver) -> str:
    return "\n".join(_iter_elements(diagram, escape(id_prefix), get_colour))


def _iter_elements(diagram: Diagram, id_prefix: str, get_colour: ColourResolver) -> Iterator[str]:
    for edges, nodes in diagram.iter_layers():
        css_class, stroke_width = (
            ("fca-outer", 2.2) if diagram.nodes[nodes[0]].is_frame else ("fca-node", 1.2)
        )
        yield f'<g stroke="{get_colour("edge")}" stroke-width="{stroke_width}">'
        yield from (_render_edge(diagram, edge) for edge in edges)
        yield f'</g>\n<g fill="{get_colour("paper")}" stroke-width="1.2">'
        for index in nodes:
            node = diagram.nodes[index]
            identifiers = f'id="{id_prefix}-{index}" data-node="{index}" data-key="{node.key}"'
            yield _render_node(
                node, f'class="{css_class}{" fca-faint" * node.is_faint}" {identifiers}', get_colour
            )
        yield "</g>"
    # The stroke is a halo, which keeps a label legible where it overlaps an edge.
    yield (
        f'<g stroke="{get_colour("paper")}" stroke-width="3" stroke-linejoin="round" '
        'paint-order="stroke">'
    )
    yield from (_render_leader(label, get_colour) for label in diagram.labels if label.leader)
    for label in diagram.labels:
        yield _render_label(
            label, f'class="fca-label fca-{label.role}" data-node="{label.node}"', get_colour
        )
    yield "</g>"
    if diagram.legend_labels:
        yield f'<g class="fca-legend" fill="{get_colour("paper")}" stroke-width="1.2">'
        yield from (
            _render_node(node, 'class="fca-sample"', get_colour) for node in diagram.legend_nodes
        )
        yield from (
            _render_label(label, 'class="fca-key"', get_colour) for label in diagram.legend_labels
        )
        yield "</g>"


def _render_edge(diagram: Diagram, edge: tuple[int, int]) -> str:
    upper, lower = (diagram.nodes[end] for end in edge)
    opacity = f' opacity="{FAINT_OPACITY}"' if diagram.is_faint_edge(edge) else ""
    return (
        f'<line class="fca-edge" data-upper="{edge[0]}" data-lower="{edge[1]}" '
        f"{_format_endpoints(upper.x, upper.y, lower.x, lower.y)}{opacity}/>"
    )


def _render_node(node: Node, attributes: str, get_colour: ColourResolver) -> str:
    radius = _format_number(node.radius)
    shapes = [f'<circle class="fca-disc" r="{radius}"/>']
    if node.shade is not None:
        shapes.append(
            f'<circle r="{radius}" fill="{get_colour(node.shade_role)}" '
            f'fill-opacity="{_format_number(node.shade)}"/>'
        )
    opacity = f' opacity="{FAINT_OPACITY}"' if node.is_faint else ""
    outline_colour = get_colour("edge" if node.is_frame else "ink")
    shapes.append(
        f'<circle class="fca-rim" r="{radius}" fill="none" stroke="{outline_colour}"{opacity}/>'
    )
    for role in node.marked_halves:
        sweep = int(role == "attribute")
        arc = f'<path d="M-{radius} 0A{radius} {radius} 0 0 {sweep} {radius} 0"'
        if node.is_hollow:
            shapes.append(f'{arc} fill="none" stroke="{get_colour(role)}" stroke-width="2.6"/>')
        else:
            shapes.insert(-1, f'{arc} fill="{get_colour(role)}"/>')
    transform = f'transform="translate({_format_number(node.x)} {_format_number(node.y)})"'
    return f"<g {attributes} {transform}>{''.join(shapes)}</g>"


def _render_leader(label: Label, get_colour: ColourResolver) -> str:
    assert label.leader is not None
    return (
        f'<line class="fca-leader" data-node="{label.node}" {_format_endpoints(*label.leader)} '
        f'stroke="{get_colour(get_colour_role(label.role))}" '
        'stroke-width="1.1" stroke-dasharray="2 1.5"/>'
    )


def _render_label(label: Label, attributes: str, get_colour: ColourResolver) -> str:
    face = get_font_face(label.role)
    spans = []
    for index, line in enumerate(label.lines):
        # A trailing space separates the words for text search and screen readers.
        space = " " if index + 1 < len(label.lines) else ""
        x = label.x + label.align * font.measure_width(space, face)
        position = f'x="{_format_number(x)}" y="{_format_number(label.compute_baseline(index))}"'
        spans.append(f"<tspan {position}>{escape(line)}{space}</tspan>")
    italic = ' font-style="italic"' if face == "italic" else ""
    title = f"<title>{escape(label.full_text)}</title>" if label.full_text else ""
    return (
        f'<text {attributes} text-anchor="{_ANCHORS[label.align]}" '
        f'fill="{get_colour(get_colour_role(label.role))}"{italic}>{title}{"".join(spans)}</text>'
    )


def _format_endpoints(x1: float, y1: float, x2: float, y2: float) -> str:
    return 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*map(_format_number, (x1, y1, x2, y2)))


def _format_number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
