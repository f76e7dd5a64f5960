"""Renders a diagram as a LaTeX document with one self-contained TikZ picture."""

import unicodedata
from collections.abc import Iterator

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
from fcasite.formats.escaping import escape_latex

_POINTS_PER_PIXEL = 0.75
_MAX_SIDE_POINTS = 4000
"""TeX's maximum length is 16,383 pt."""
_ANCHORS = {0.0: "base west", 0.5: "base", 1.0: "base east"}

_PREAMBLE = r"""% The picture needs only \usepackage{tikz}.
% Scripts beyond Latin need LuaLaTeX or XeLaTeX, and a font that has them:
% pdfLaTeX prints their code points.
\documentclass{article}
\usepackage{iftex,tikz}
\ifPDFTeX\usepackage[T1]{fontenc}\fi
\IfFileExists{sourcesanspro.sty}{\usepackage{sourcesanspro}}
  {\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}}"""

# The document's font may be wider than the one in which the labels were measured.
_FIT_MACRO = (
    r"""\def\fit#1#2{\sbox0{#2}\ifdim\wd0>#1\resizebox{#1}{\height}{\usebox0}\else\usebox0\fi}"""
)


def render_tikz(diagram: Diagram) -> str:
    scale = min(_POINTS_PER_PIXEL, _MAX_SIDE_POINTS / max(diagram.width, diagram.height))
    picture = "\n".join(_TikzRenderer(diagram, scale).render_picture())
    paper_size = f"{diagram.width * scale + 2:.0f}pt,{diagram.height * scale + 2:.0f}pt"
    return "\n".join(
        [
            _PREAMBLE,
            rf"\usepackage[papersize={{{paper_size}}},margin=0pt]{{geometry}}",
            r"\pagestyle{empty}",
            r"\begin{document}\noindent",
            picture,
            "\\end{document}\n",
        ]
    )


class _TikzRenderer:
    def __init__(self, diagram: Diagram, scale: float) -> None:
        self.diagram, self.scale = diagram, scale

    def format_length(self, pixels: float) -> str:
        return f"{pixels * self.scale:.2f}pt"

    def format_point(self, x: float, y: float) -> str:
        return f"({self.format_length(x)},{self.format_length(self.diagram.height - y)})"

    def format_segment(self, x1: float, y1: float, x2: float, y2: float) -> str:
        return f"{self.format_point(x1, y1)} -- {self.format_point(x2, y2)}"

    def render_picture(self) -> Iterator[str]:
        diagram, size = self.diagram, self.format_length(font.SIZE)
        labels = diagram.labels + diagram.legend_labels
        yield (
            rf"\begin{{tikzpicture}}[line width={self.format_length(1.2)}, inner sep=0pt, "
            rf"font=\sffamily\fontsize{{{size}}}{{{size}}}\selectfont]"
        )
        yield _FIT_MACRO
        yield from _define_fallback_glyphs(
            escape_latex("".join(line for x in labels for line in x.lines))
        )
        for role, colour in COLOURS.items():
            yield rf"\definecolor{{fca{role}}}{{HTML}}{{{colour[1:].upper()}}}"
        yield rf"\useasboundingbox (0,0) rectangle {self.format_point(diagram.width, 0)};"
        for edges, nodes in diagram.iter_layers():
            yield from map(self.render_edge, edges)
            for index in nodes:
                yield from self.render_node(diagram.nodes[index])
        for node in diagram.legend_nodes:
            yield from self.render_node(node)
        for label in labels:
            yield from self.render_label(label)
        yield r"\end{tikzpicture}"

    def render_edge(self, edge: tuple[int, int]) -> str:
        upper, lower = (self.diagram.nodes[end] for end in edge)
        style = _blend_with_white("edge", FAINT_OPACITY if self.diagram.is_faint_edge(edge) else 1)
        style += f", line width={self.format_length(2.2)}" if upper.is_frame else ""
        return rf"\draw[{style}] {self.format_segment(upper.x, upper.y, lower.x, lower.y)};"

    def render_node(self, node: Node) -> Iterator[str]:
        radius = self.format_length(node.radius)
        disc = f"{self.format_point(node.x, node.y)} circle ({radius});"
        opacity = FAINT_OPACITY if node.is_faint else 1
        colour = _blend_with_white("edge" if node.is_frame else "ink", opacity)
        outline = rf"\draw[{colour}] {disc}"
        start = self.format_point(node.x + node.radius, node.y)
        command = rf"\draw[line width={self.format_length(2.6)}, " if node.is_hollow else r"\fill["
        halves = [
            f"{command}fca{role}] {start} arc (0:{180 if role == 'attribute' else -180}:{radius});"
            for role in node.marked_halves
        ]
        yield rf"\fill[{_blend_with_white(node.shade_role, node.shade or 0)}] {disc}"
        yield from [outline, *halves] if node.is_hollow else [*halves, outline]

    def render_label(self, label: Label) -> Iterator[str]:
        colour, face = f"fca{get_colour_role(label.role)}", get_font_face(label.role)
        if label.leader:
            yield rf"\draw[{colour}, densely dotted] {self.format_segment(*label.leader)};"
        style = f"anchor={_ANCHORS[label.align]}, text={colour}, fill=fcapaper"
        for index, line in enumerate(label.lines):
            text = (r"\itshape " if face == "italic" else "") + escape_latex(line)
            width = self.format_length(font.measure_width(line, face) + 2)
            position = self.format_point(label.x, label.compute_baseline(index))
            yield rf"\node[{style}] at {position} {{\fit{{{width}}}{{{text}}}}};"


def _blend_with_white(role: str, opacity: float) -> str:
    return f"fca{role}" if opacity == 1 else f"fca{role}!{100 * opacity:.0f}!fcapaper"


def _define_fallback_glyphs(text: str) -> Iterator[str]:
    """Define an ASCII fallback for each character of `text` that pdfLaTeX does not support."""
    for char in sorted(char for char in set(text) if not char.isascii()):
        fallback = unicodedata.normalize("NFKD", char).replace("⁄", "/")
        fallback = (
            escape_latex(fallback.encode("ascii", "ignore").decode()) or f"[U+{ord(char):04X}]"
        )
        name = rf"u8:\detokenize{{{char}}}\endcsname"
        yield rf"\ifcsname {name}\else\expandafter\def\csname {name}{{{fallback}}}\fi"
