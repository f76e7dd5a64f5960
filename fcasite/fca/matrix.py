"""What a cross table and a table of degrees have in common."""

from typing import Any

from numpy.typing import NDArray

from fcasite._core.arrays import Flags
from fcasite.errors import InputError, Problem
from fcasite.fca.display import Displayable
from fcasite.fca.names import Names


class NamedMatrix(Displayable):
    """Has a row for each object, and a column for each attribute."""

    object_names: Names
    attribute_names: Names

    @property
    def objects(self) -> tuple[str, ...]:
        return self.object_names.all

    @property
    def attributes(self) -> tuple[str, ...]:
        return self.attribute_names.all

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of objects and of attributes."""
        return self.object_names.count, self.attribute_names.count

    def __repr__(self) -> str:
        object_count, attribute_count = self.shape
        size = f"{object_count:,} objects and {attribute_count:,} attributes"
        return f"<{type(self).__name__} of {size}>"


def validate_matrix(cells: NDArray[Any], is_valid: Flags, fix: str) -> None:
    """Raise `InputError` unless `cells` is two-dimensional and `is_valid` is all true."""
    if cells.ndim != 2:
        raise InputError(Problem(f"The matrix has {cells.ndim} dimensions, not 2.", fix))
    if not is_valid.all():
        row, column = divmod(int(is_valid.argmin()), cells.shape[1])
        cause = f"Row {row + 1}, column {column + 1} holds {cells.item(row, column)!r}."
        raise InputError(Problem(cause, fix))
