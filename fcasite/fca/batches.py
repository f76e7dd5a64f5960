"""Splitting packed attribute sets into batches whose extents fit in the CPU cache."""

from fcasite._core.arrays import Bits

_BATCH_CELLS = 1 << 23


def split_batches(attribute_sets: Bits, object_count: int) -> list[Bits]:
    """Split `attribute_sets` into consecutive batches, for extents of `object_count` bits."""
    size = 1 + _BATCH_CELLS // (1 + object_count)
    return [attribute_sets[start : start + size] for start in range(0, len(attribute_sets), size)]
