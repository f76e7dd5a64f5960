"""The biplot of a table, and the block order of its rows and columns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core.arrays import Counts, Floats
from fcasite.fca.context import Context
from fcasite.fca.fuzzy.table import DegreeTable

_MAX_CLUSTERED_ROWS = 200
"""Only a sample of this size is clustered. Other rows follow their nearest sampled row."""
_DECIMALS = 6
"""Rounding keeps the last bits, which vary with the linear algebra library, out of all results."""


@dataclass(frozen=True, eq=False)
class Biplot:
    """The first two principal components of a table.

    The scalar product of an object's and an attribute's position estimates how far their cell
    lies above its column's mean.
    """

    objects: Floats
    """An (n, 2) array of coordinates, like `attributes`."""
    attributes: Floats
    shares: Floats
    """The fraction of the table's variance along each axis."""


def biplot(matrix: ArrayLike | Context | DegreeTable) -> Biplot:
    """Project a table onto its first two principal components.

    Args:
        matrix: A matrix of crosses or degrees, a context, or a table of degrees.

    Returns:
        The coordinates of the objects and the attributes.
    """
    cells = _to_cells(matrix)
    centred = cells - cells.sum(axis=0) / max(1, len(cells))
    # Two empty columns, and rows, give even the smallest table two axes.
    padded = np.pad(centred, (0, 2))
    if is_wide := len(padded) < padded.shape[1]:
        padded = padded.T
    variances, axes = (part[..., :-3:-1] for part in np.linalg.eigh(padded.T @ padded))
    lengths = np.sqrt(np.where(variances > 1e-9, variances, 0))
    projected = padded @ axes / np.where(lengths, lengths, 1)
    objects, attributes = (axes, projected) if is_wide else (projected, axes)
    leading = attributes[np.abs(attributes).round(_DECIMALS).argmax(axis=0), [0, 1]]
    scale = np.sqrt(lengths) * np.where(leading < 0, -1, 1)
    return Biplot(
        (objects[:-2] * scale).round(_DECIMALS) + 0.0,
        (attributes[:-2] * scale).round(_DECIMALS) + 0.0,
        (lengths**2 / ((centred**2).sum() or 1)).round(_DECIMALS),
    )


def block_order(matrix: ArrayLike | Context | DegreeTable) -> tuple[Counts, Counts]:
    """Order rows and columns so that blocks appear near the diagonal.

    Similar ones are clustered, and the clusters follow the biplot's first axis.

    Args:
        matrix: A matrix of crosses or degrees, a context, or a table of degrees.

    Returns:
        The row indices and the column indices, in that order.
    """
    cells = _to_cells(matrix)
    plot = biplot(cells)
    return _order_rows(cells, -plot.objects[:, 0]), _order_rows(cells.T, -plot.attributes[:, 0])


def _to_cells(matrix: ArrayLike | Context | DegreeTable) -> Floats:
    cells = matrix.matrix if isinstance(matrix, Context | DegreeTable) else matrix
    return np.asarray(cells, np.float64)


def sample_indices(count: int, max_count: int) -> Counts:
    """Return up to `max_count` evenly spaced indices below `count`."""
    return np.arange(min(count, max_count)) * count // max(1, min(count, max_count))


def _order_rows(rows: Floats, keys: Floats) -> Counts:
    if not len(rows):
        return np.zeros(0, np.int64)
    sample = sample_indices(len(rows), _MAX_CLUSTERED_ROWS)
    similarities = _compute_similarities(rows, rows[sample])
    leaf_ranks = np.argsort(_order_leaves(similarities[sample], keys[sample]))
    nearest = similarities.argmax(axis=1)
    return np.lexsort((keys, leaf_ranks[nearest]))


def _compute_similarities(rows: Floats, others: Floats) -> Floats:
    """Jaccard's index, in Tanimoto's form for degrees. Two empty rows have similarity 1."""
    intersections = rows @ others.T
    unions = (rows**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - intersections
    index: Floats = np.divide(
        intersections, unions, out=np.ones_like(intersections), where=unions > 0
    )
    return index.round(_DECIMALS)


def _order_leaves(similarities: Floats, keys: Floats) -> list[int]:
    """The leaves of the average-linkage tree, where the branch with the lower keys comes first."""
    clusters = [[leaf] for leaf in range(len(keys))]
    means = keys.copy()
    np.fill_diagonal(similarities, -np.inf)
    first = 0
    for _ in range(len(keys) - 1):
        first, second = divmod(int(similarities.argmax()), len(keys))
        if means[second] < means[first]:
            first, second = second, first
        weight = len(clusters[first]) / (len(clusters[first]) + len(clusters[second]))
        merged = weight * similarities[first] + (1 - weight) * similarities[second]
        similarities[first] = similarities[:, first] = merged
        similarities[second] = similarities[:, second] = -np.inf
        means[first] = weight * means[first] + (1 - weight) * means[second]
        clusters[first] += clusters[second]
    return clusters[first]
