"""Results that are stored as arrays and become Python objects on demand."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import TypeVar, overload

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Indices

Item = TypeVar("Item")

_BATCH_SIZE = 1024


def unpack_names(sets: Bits, names: Sequence[str]) -> list[tuple[str, ...]]:
    """Return for each row of `sets` the tuple of its members' `names`."""
    return bits.to_labels(sets, tuple(names))


class PackedSequence(Sequence[Item]):
    """A read-only sequence whose items are created on demand, in batches."""

    @abstractmethod
    def _create_items(self, indices: Indices) -> list[Item]: ...

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return self._create_items(np.arange(*index.indices(len(self)), dtype=np.int32))
        return self._create_items(np.array([range(len(self))[index]], np.int32))[0]

    def __iter__(self) -> Iterator[Item]:
        for start in range(0, len(self), _BATCH_SIZE):
            yield from self[start : start + _BATCH_SIZE]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,}>"
