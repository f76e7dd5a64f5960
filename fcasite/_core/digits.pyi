from fcasite._core.arrays import Bytes, Floats, Indices, Offsets

def encode_shapes(
    data: Bytes, starts: Offsets, max_shapes: int, codes: Indices
) -> Indices | None: ...
def parse_fields(
    data: Bytes, starts: Offsets, codes: Indices, fields: Indices, values: Floats
) -> None: ...
