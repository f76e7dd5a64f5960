"""The array types of the kernels' parameters and results."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]
"""Packed sets: member i is bit i % 64 of word i // 64 on the last axis. Padding bits are 0."""

Indices = NDArray[np.int32]
Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]
Offsets = NDArray[np.uint32]
StringArrays = tuple[Bytes, Offsets]
"""Concatenated UTF-8 strings and their start offsets, as string_table.pxd describes them."""

Supports = NDArray[Any]
"""Object counts: integers, or in a fuzzy context the sums of the objects' degrees."""
