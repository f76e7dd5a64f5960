"""Converts a diagram to the content of a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from fcasite.drawing import font
from fcasite.drawing.diagram import Diagram
from fcasite.drawing.dot import render_dot
from fcasite.drawing.svg import render_standalone_svg
from fcasite.drawing.tikz import render_tikz
from fcasite.errors import InputError, Problem
from fcasite.formats.interrupts import use_default_sigint_handler

ExportFormat = Literal["svg", "png", "pdf", "tikz", "dot"]

_PNG_SCALE = 1.5
"""Pixel encoding dominates the cost of a PNG. At scale 2 it is a tenth of a small build."""
_MAX_PNG_PIXELS = 16_000_000


@dataclass(frozen=True)
class _Exporter:
    suffix: str
    render: Callable[[Diagram, str], bytes]


def export(diagram: Diagram, format: ExportFormat, title: str = "") -> bytes:
    """Render a diagram in a file format.

    Args:
        diagram: The result of `draw`.
        format: "svg", "png", "pdf", "tikz" or "dot".
        title: The document title of an SVG file.

    Returns:
        The content of the file.

    Raises:
        InputError: If `format` is "pdf" and the `pdf` extra is not installed.
    """
    return _EXPORTERS[format].render(diagram, title)


def get_file_suffix(format: ExportFormat) -> str:
    return _EXPORTERS[format].suffix


@use_default_sigint_handler()
def _render_png(diagram: Diagram, title: str) -> bytes:
    import resvg_py

    return bytes(
        resvg_py.svg_to_bytes(
            render_standalone_svg(diagram, title),
            zoom=min(_PNG_SCALE, (_MAX_PNG_PIXELS / (diagram.width * diagram.height)) ** 0.5),
            font_files=[str(path) for path in font.DESKTOP_FONTS],
            skip_system_fonts=not _has_missing_glyphs(diagram),
        )
    )


@use_default_sigint_handler()
def _render_pdf(diagram: Diagram, title: str) -> bytes:
    try:
        import svg2pdf_py
    except ImportError:
        fix = 'Install fcasite with its "pdf" extra, or remove "pdf" from the exports.'
        raise InputError(Problem("PDF export requires the package svg2pdf-py.", fix)) from None
    fonts = svg2pdf_py.FontDatabase()
    for path in font.DESKTOP_FONTS:
        fonts.load_font_file(str(path))
    if _has_missing_glyphs(diagram):
        fonts.load_system_fonts()
    # Text is converted to outlines, since the order of embedded fonts is nondeterministic.
    options = svg2pdf_py.ConversionOptions(embed_text=False)
    return bytes(svg2pdf_py.svg_to_pdf(render_standalone_svg(diagram, title), fonts, options))


def _has_missing_glyphs(diagram: Diagram) -> bool:
    """System fonts are loaded only in this case, since they make the output machine-dependent."""
    labels = diagram.labels + diagram.legend_labels
    return not all(font.has_glyphs(line) for label in labels for line in label.lines)


_EXPORTERS: dict[ExportFormat, _Exporter] = {
    "svg": _Exporter(".svg", lambda diagram, title: render_standalone_svg(diagram, title).encode()),
    "png": _Exporter(".png", _render_png),
    "pdf": _Exporter(".pdf", _render_pdf),
    "tikz": _Exporter(".tex", lambda diagram, _: render_tikz(diagram).encode()),
    "dot": _Exporter(".dot", lambda diagram, _: render_dot(diagram).encode()),
}
