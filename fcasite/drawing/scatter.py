"""Draws a biplot: objects as points, and attributes as vectors from the origin."""

from collections.abc import Sequence

import numpy as np

from fcasite._core.arrays import Counts, Floats
from fcasite._core.budget import Budget
from fcasite.drawing.diagram import Diagram, Node
from fcasite.drawing.fitting import assemble_diagram
from fcasite.drawing.label_placement import LabelPlacer
from fcasite.drawing.label_text import create_label_texts
from fcasite.fca.structure.arrangement import Biplot

_MAX_VECTORS = 20
_MIN_VECTORS = 10
_MIN_RELATIVE_LENGTH = 0.3
"""Beyond `_MIN_VECTORS`, shorter vectors are omitted, since their labels would overlap."""
_MAX_LABELLED_POINTS = 30
_HALF_SIZE = (250, 190)
_MAX_LABEL_WIDTH = 200


def select_biplot_attributes(plot: Biplot) -> Counts:
    """Return the sorted indices of the attributes with the longest vectors."""
    lengths = np.hypot(*plot.attributes.T)
    count = np.clip(
        np.count_nonzero(lengths >= _MIN_RELATIVE_LENGTH * lengths.max()),
        _MIN_VECTORS,
        _MAX_VECTORS,
    )
    return np.sort(np.argsort(-lengths, kind="stable")[:count])


def draw_biplot(plot: Biplot, objects: Sequence[str], attributes: Sequence[str]) -> Diagram:
    """Draw `plot`. Node 0 is the origin, and points on the same pixel are merged into one node."""
    attribute_indices = select_biplot_attributes(plot)
    attributes_by_pixel = _group_by_pixel(
        plot.attributes[attribute_indices], [attributes[m] for m in attribute_indices]
    )
    objects_by_pixel = _group_by_pixel(plot.objects, objects)
    pixels = list(dict.fromkeys([(0, 0), *attributes_by_pixel, *objects_by_pixel]))
    has_object_labels = len(objects_by_pixel) <= _MAX_LABELLED_POINTS
    attribute_names = [attributes_by_pixel.get(pixel, []) for pixel in pixels]
    object_names = [
        objects_by_pixel.get(pixel, []) if has_object_labels else [] for pixel in pixels
    ]
    label_texts = create_label_texts(
        "attributes", attribute_names, _MAX_LABEL_WIDTH
    ) + create_label_texts("objects", object_names, _MAX_LABEL_WIDTH)
    edges = [(0, node) for node, names in enumerate(attribute_names) if names and node]
    radii = [
        5
        if p in attributes_by_pixel or (has_object_labels and p in objects_by_pixel)
        else 3.5
        if p in objects_by_pixel
        else 1
        for p in pixels
    ]
    points = np.array(pixels, np.float64)
    placer = LabelPlacer(
        label_texts, np.array(radii, np.float64), np.array(edges, np.int32).reshape(-1, 2)
    )
    placement = placer.place_labels(points, Budget())
    nodes = [
        Node(
            0,
            0,
            radius,
            has_attributes=pixel in attributes_by_pixel,
            has_objects=pixel in objects_by_pixel,
        )
        for radius, pixel in zip(radii, pixels, strict=True)
    ]
    return assemble_diagram(placer, placement, nodes, "names")


def _group_by_pixel(points: Floats, names: Sequence[str]) -> dict[tuple[int, int], list[str]]:
    """Group `names` by pixel. Both axes have the same scale, which preserves angles."""
    scale = 1 / (np.abs(points / _HALF_SIZE).max(initial=0) or 1)
    names_by_pixel: dict[tuple[int, int], list[str]] = {}
    for (x, y), name in zip(np.rint(points * scale).astype(int).tolist(), names, strict=True):
        names_by_pixel.setdefault((x, -y), []).append(name)
    return names_by_pixel
