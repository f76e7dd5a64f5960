"""The SVG geometry of a cross table: cell sizes, headings, and paths for sets of cells."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from fcasite._core.arrays import Flags, Floats
from fcasite.drawing import font
from fcasite.drawing.diagram import get_font_face
from fcasite.drawing.label_text import to_single_line

MAX_HEADINGS = 64
"""With more rows or columns than this, their headings are omitted and their cells shrink."""

_UNLABELLED_SIZE = (720, 480)
_MIN_CELL_SIZE = 17
"""The minimum size of a cell with a heading, in pixels."""
_TARGET_SIZE = 480
_SHADE_COUNT = 10
_MAX_HEADING_LENGTH = 28
_MAX_INSET = 10
_LABEL_SIZE = (54, 15)
_GAP = 6
_MARGIN = 2


class GridGeometry(TypedDict):
    """The template model of a cross table. Paths are in units of one cell."""

    shape: tuple[int, int]
    cell: tuple[float, float]
    """The width and height of a cell, in pixels like `origin` and `size`."""
    origin: tuple[int, int]
    size: tuple[int, int]
    rows: list[str]
    """The row headings. Empty if there are more than `MAX_HEADINGS` rows."""
    columns: list[str]
    shades: list[tuple[float, str]]
    """Each degree above 0, with the path of its cells."""


class CornerRectangle(TypedDict):
    """A rectangle from (inset, inset) to (x, y), in pixels."""

    inset: float
    x: float
    y: float
    crowded: bool
    """Whether a label at (x, y) would overlap the label of an earlier rectangle."""


def compute_grid(
    cells: Floats, rows: Sequence[str], columns: Sequence[str], max_cell_size: int = 24
) -> GridGeometry:
    """Compute the geometry of `cells`, a matrix of crosses or degrees."""
    column_headings, row_headings = (_format_headings(names) for names in (columns, rows))
    cell_size = max(_MIN_CELL_SIZE, min(max_cell_size, _TARGET_SIZE // max(1, *cells.shape)))
    width = (
        cell_size if len(column_headings) == len(columns) else _UNLABELLED_SIZE[0] // len(columns)
    )
    height = (
        cell_size
        if len(row_headings) == len(rows)
        else min(8, round(_UNLABELLED_SIZE[1] / len(rows), 2))
    )
    left = _compute_heading_size(
        [font.measure_width(name, get_font_face("objects")) for name in row_headings]
    )
    top = _compute_heading_size(
        [font.measure_width(name, get_font_face("attributes")) for name in column_headings]
    )
    shades = np.ceil(cells * _SHADE_COUNT - 1e-9) / _SHADE_COUNT
    return {
        "shape": (len(rows), len(columns)),
        "cell": (width, height),
        "origin": (left, top),
        "size": (left + width * len(columns) + _MARGIN, top + int(height * len(rows)) + _MARGIN),
        "rows": row_headings,
        "columns": column_headings,
        "shades": [
            (d, render_fill_path(shades == d)) for d in sorted(set(shades.ravel().tolist()) - {0})
        ],
    }


def render_fill_path(mask: Flags) -> str:
    """Render the SVG path that fills the cells of `mask`, with one rectangle per horizontal run."""
    runs = np.argwhere(np.diff(mask, axis=1, prepend=False, append=False)).reshape(-1, 4)
    return "".join(f"M{x} {y}H{end}v1H{x}z" for y, x, _, end in runs.tolist())


def render_marker_path(mask: Flags, marker: str) -> str:
    """Render `marker`, a path relative to a cell's top left corner, in each cell of `mask`."""
    return "".join(f"M{x} {y}{marker}" for y, x in np.argwhere(mask).tolist())


def compute_corner_rectangles(
    spans: Sequence[tuple[int, int]], cell: tuple[float, float]
) -> list[CornerRectangle]:
    """Compute a rectangle from the top left corner for each (columns, rows) of `spans`."""
    rectangles: list[CornerRectangle] = []
    for index, (columns, rows) in enumerate(spans):
        # The inset increases with the index, so that common sides do not coincide.
        inset = round(index * min(*cell, _MAX_INSET * 4) / 4 / len(spans), 1)
        x, y = (round(max(side - inset, inset), 1) for side in (columns * cell[0], rows * cell[1]))
        is_crowded = any(
            abs(x - other["x"]) < _LABEL_SIZE[0] and abs(y - other["y"]) < _LABEL_SIZE[1]
            for other in rectangles
            if not other["crowded"]
        )
        rectangles.append({"inset": inset, "x": x, "y": y, "crowded": is_crowded})
    return rectangles


def _format_headings(names: Sequence[str]) -> list[str]:
    if len(names) > MAX_HEADINGS:
        return []
    half = _MAX_HEADING_LENGTH // 2
    return [
        name if len(name) <= _MAX_HEADING_LENGTH else f"{name[:half]}…{name[1 - half :]}"
        for name in map(to_single_line, names)
    ]


def _compute_heading_size(widths: list[float]) -> int:
    return int(max(widths) + _GAP + _MARGIN) + 1 if widths else _MARGIN
