"""The cells of a context that are neither a cross nor a blank."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Indices


@dataclass(frozen=True, eq=False)
class UnknownBlock:
    """A rectangle of unknown cells: each of `objects` with each of `attributes`.

    The missing cells of one column are one block, however many attributes its scale has, so
    they cost one bit per object. A block without cells is falsy.
    """

    name: str
    """The column with the missing cells, as pages name it."""
    objects: Bits
    """One packed set of objects."""
    attributes: Indices
    transposed: bool = False
    """Whether a transposition has made objects of the column's attributes."""

    def __bool__(self) -> bool:
        return bool(len(self.attributes) and self.objects.any())

    @property
    def object_indices(self) -> Indices:
        return bits.to_lists(self.objects)[1]

    def take_objects(self, indices: Indices | Counts, object_count: int) -> Self:
        """The block in the context of the objects at `indices`, out of `object_count`."""
        return replace(
            self, objects=bits.pack_flags(bits.unpack_flags(self.objects, object_count)[:, indices])
        )

    def renumber_attributes(self, new_indices: Indices) -> Self:
        """The block with attribute `m` moved to `numbers[m]`, or dropped where that is -1."""
        indices = new_indices[self.attributes]
        return replace(self, attributes=indices[indices >= 0])

    def transpose(self, attribute_count: int) -> Self:
        """The same cells in the transpose of a context with `attribute_count` attributes."""
        objects = pack_indices(self.attributes, attribute_count)
        return type(self)(self.name, objects, self.object_indices, not self.transposed)


def pack_indices(indices: Indices | Counts, member_count: int) -> Bits:
    """One packed set that holds `indices`."""
    return bits.from_pairs(np.zeros(len(indices), np.int32), indices, 1, member_count)


def split_into_blocks(unknown_rows: Bits, attributes: Sequence[str]) -> list[UnknownBlock]:
    """One block for each attribute with unknown cells, from packed rows of those cells."""
    columns = bits.transpose_sets(unknown_rows, len(attributes))
    return [
        UnknownBlock(attributes[index], columns[[index]], np.array([index], np.int32))
        for index in np.flatnonzero(columns.any(axis=1)).tolist()
    ]


def stack_blocks(
    parts: Iterable[Iterable[UnknownBlock]], object_counts: Sequence[int]
) -> list[UnknownBlock]:
    """The blocks of contexts that are stacked vertically. Those of one column are merged."""
    groups: dict[object, tuple[UnknownBlock, list[Indices]]] = {}
    start = 0
    for blocks, object_count in zip(parts, object_counts, strict=True):
        for block in blocks:
            key = (block.name, np.sort(block.attributes).tobytes(), block.transposed)
            groups.setdefault(key, (block, []))[1].append(block.object_indices + start)
        start += object_count
    return [
        replace(block, objects=pack_indices(np.concatenate(indices), start))
        for block, indices in groups.values()
    ]
