from collections.abc import Callable

from fcasite._core.arrays import Counts, Indices, StringArrays

class UnterminatedCellError(ValueError): ...

def split_cells(
    text: bytes, delimiter: int, normalize: Callable[[str], str]
) -> tuple[StringArrays, Counts, Indices]: ...
