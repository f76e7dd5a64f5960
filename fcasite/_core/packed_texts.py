"""The strings of a table. Large collections stay packed, as `str` objects are slow and large.

The functions accept both `PackedTexts` and any other sequence of strings.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from fcasite._core import texts as kernel
from fcasite._core.arrays import Bytes, Counts, Flags, Indices, Offsets, StringArrays
from fcasite._core.budget import Budget
from fcasite._core.packed import PackedSequence
from fcasite._core.threads import map_in_threads

EncodedColumn = tuple[Sequence[str], Indices]
"""The distinct strings in order of first occurrence, and each row's index into them."""

_MAX_UNPACKED_COUNT = 4096


class PackedTexts(PackedSequence[str]):
    """Concatenated UTF-8 strings, as string_table.pxd describes them."""

    def __init__(self, data: Bytes, starts: Offsets) -> None:
        self.data = data
        self.starts = starts

    def __len__(self) -> int:
        return len(self.starts) - 1

    def _create_items(self, indices: Indices) -> list[str]:
        return kernel.decode_strings(self.data, self.starts, indices)

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and self.find_index(text) >= 0

    def find_index(self, text: str) -> int:
        """Return the index of the first occurrence of `text`, or -1."""
        return kernel.find_string(self.data, self.starts, _encode_utf8(text))

    def encode_columns(
        self, first_indices: Indices | Counts, lengths: Indices | Counts, width: int
    ) -> list[EncodedColumn]:
        """Dictionary-encode the first `width` columns of a table.

        Row i has `lengths[i]` strings from `first_indices[i]` on; missing cells are empty.
        """
        if len(first_indices) and not (
            first_indices.min() >= 0 and (first_indices + lengths).max() <= len(self)
        ):
            raise IndexError(f"first_indices and lengths are out of range for {len(self)} strings")
        rows = (
            np.ascontiguousarray(first_indices, np.int32),
            np.ascontiguousarray(lengths, np.int32),
        )
        # Adjacent columns are cheaper to read together, but each thread needs a group.
        group_size = max(1, min(width // 4, kernel.MAX_COLUMNS_PER_CALL))

        def encode_column_group(group_index: int, budget: Budget) -> list[EncodedColumn]:
            first = group_index * group_size
            count = min(group_size, width - first)
            columns = kernel.encode_columns(self.data, self.starts, *rows, first, count, budget)
            return [(_unpack_if_small(arrays), codes) for arrays, codes in columns]

        column_groups = map_in_threads(
            encode_column_group, math.ceil(width / group_size), width * len(first_indices), Budget()
        )
        return list(chain.from_iterable(column_groups))

    def encode_column(self, indices: Indices | Counts) -> EncodedColumn:
        """Dictionary-encode the strings at `indices` as one column."""
        return self.encode_columns(indices, np.ones_like(indices), 1)[0]

    def split_at_offsets(self, offsets: Counts) -> list[EncodedColumn]:
        """Split each string at its byte offset into `data`, and encode the parts as two columns."""
        starts = np.repeat(self.starts, 2)[:-1]
        starts[1::2] = np.clip(offsets, self.starts[:-1], self.starts[1:])
        first_indices = np.arange(0, 2 * len(self), 2, dtype=np.int32)
        return PackedTexts(self.data, starts).encode_columns(
            first_indices, np.full_like(first_indices, 2), 2
        )

    def split_at_separator(self, separator: str) -> tuple["PackedTexts", Indices]:
        """Split each string as `str.split` does. Return all parts and each string's part count."""
        if not separator:
            raise ValueError("separator must not be empty")
        arrays, counts = kernel.split_strings(self.data, self.starts, _encode_utf8(separator))
        return PackedTexts(*arrays), counts


def _unpack_if_small(arrays: StringArrays) -> Sequence[str]:
    texts = PackedTexts(*arrays)
    return tuple(texts[:]) if len(texts) <= _MAX_UNPACKED_COUNT else texts


def pack_texts(texts: Iterable[str]) -> PackedTexts:
    return texts if isinstance(texts, PackedTexts) else PackedTexts(*kernel.pack_strings(texts))


def take_texts(texts: Sequence[str], indices: Indices | Counts) -> Sequence[str]:
    """Return the strings of `texts` at `indices`."""
    if not isinstance(texts, PackedTexts):
        return tuple(map(texts.__getitem__, indices.tolist()))
    if len(indices) and not 0 <= indices.min() <= indices.max() < len(texts):
        raise IndexError(f"indices are out of range for {len(texts)} strings")
    return _unpack_if_small(
        kernel.take_strings(texts.data, texts.starts, np.ascontiguousarray(indices, np.int32))
    )


def mask_texts(texts: Sequence[str], targets: Iterable[str]) -> Flags:
    """Return for each of the distinct `texts` whether it is in the small collection `targets`."""
    if not isinstance(texts, PackedTexts):
        return np.fromiter(map(set(targets).__contains__, texts), np.bool_, len(texts))
    flags = np.zeros(len(texts), np.bool_)
    flags[[index for index in map(texts.find_index, targets) if index >= 0]] = True
    return flags


def _encode_utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
