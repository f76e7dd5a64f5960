"""Hasse diagrams: layout, label placement, and SVG, TikZ and DOT output. Independent of pages."""

from fcasite.drawing.compose import draw, layout
from fcasite.drawing.diagram import Diagram
from fcasite.drawing.readability import select_default_part
from fcasite.drawing.style import Style
from fcasite.drawing.svg import render_inline_svg

__all__ = ["Diagram", "Style", "draw", "layout", "render_inline_svg", "select_default_part"]
