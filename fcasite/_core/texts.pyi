from collections.abc import Iterable

from fcasite._core.arrays import Bytes, Indices, Offsets, StringArrays
from fcasite._core.budget import Budget

MAX_COLUMNS_PER_CALL: int

def pack_strings(texts: Iterable[str]) -> StringArrays: ...
def decode_strings(data: Bytes, starts: Offsets, indices: Indices) -> list[str]: ...
def take_strings(data: Bytes, starts: Offsets, indices: Indices) -> StringArrays: ...
def find_string(data: Bytes, starts: Offsets, value: bytes) -> int: ...
def encode_columns(
    data: Bytes,
    starts: Offsets,
    row_starts: Indices,
    row_lengths: Indices,
    first_column: int,
    column_count: int,
    budget: Budget,
) -> list[tuple[StringArrays, Indices]]: ...
def split_strings(
    data: Bytes, starts: Offsets, separator: bytes
) -> tuple[StringArrays, Indices]: ...
def compact_codes(codes: Indices, code_limit: int) -> tuple[Indices, Indices]: ...
