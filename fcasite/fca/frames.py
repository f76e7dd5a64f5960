"""Data frames given in place of a matrix. No data frame library is imported."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcasite._core.arrays import Flags

OptionalNames = Iterable[object] | None


def is_frame(matrix: object) -> bool:
    """Whether `matrix` is a frame of pandas or Polars, or an Arrow table."""
    return hasattr(type(matrix), "columns")


def get_frame_names(
    frame: Any, objects: OptionalNames, attributes: OptionalNames
) -> tuple[OptionalNames, OptionalNames]:
    """`objects` and `attributes`, with the index and the columns of `frame` in place of None."""
    if objects is None:
        objects = _get_labels(getattr(frame, "index", None))
    if attributes is None:
        attributes = _get_labels(getattr(frame, "column_names", None) or frame.columns)
    return objects, attributes


def split_nulls(frame: Any) -> tuple[NDArray[Any], Flags]:
    """The cells of `frame` with 0 for each null or NaN, and the mask of those."""
    cells = np.asarray(frame)
    if hasattr(frame, "isna"):
        nulls = np.asarray(frame.isna(), np.bool_)
    elif cells.dtype == object:
        nulls = np.isin(cells, np.array([None])) | (cells != cells)
    else:
        nulls = cells != cells
    return (np.where(nulls, 0, cells) if nulls.any() else cells), nulls


def _get_labels(axis: Any) -> OptionalNames:
    """None for a missing axis, and for the indices from 0 that pandas uses by default."""
    if axis is None:
        return None
    labels = list(axis)
    if getattr(axis, "name", None) is None and labels == list(range(len(labels))):
        return None
    return [", ".join(map(str, label)) if isinstance(label, tuple) else label for label in labels]
