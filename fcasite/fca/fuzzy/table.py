"""Tables of degrees."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core.arrays import Flags, Floats
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context
from fcasite.fca.frames import get_frame_names, is_frame
from fcasite.fca.fuzzy.chain import GradeChain, Rounding
from fcasite.fca.fuzzy.numerals import parse_degree, snap_degrees
from fcasite.fca.matrix import NamedMatrix, validate_matrix
from fcasite.fca.names import Names
from fcasite.fca.scales.cells import MAX_REPORTED_VALUES, split_column
from fcasite.fca.tables.table import Table

_BOOLEAN_DEGREES = {"x": 1, "yes": 1, "true": 1, "no": 0, "false": 0}
_ROUNDING_HINT = "Add it to `grades:`, or set `rounding:` to nearest, down or up."


class DegreeTable(NamedMatrix):
    """To which degree, from 0 to 1, each object has each attribute.

    Args:
        matrix: One row per object and one column per attribute. 0.333 is taken for a third.
        objects: The names of the rows. Without them, rows are numbered from 1.
        attributes: The names of the columns. Without them, columns are numbered from 1.
        unknown: A Boolean mask in the shape of `matrix`, true where a degree is unknown.
            There `matrix` holds 0, the lower bound.
    """

    def __init__(
        self,
        matrix: ArrayLike,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
        *,
        unknown: ArrayLike | None = None,
    ) -> None:
        if is_frame(matrix):
            objects, attributes = get_frame_names(matrix, objects, attributes)
        self.matrix = _to_degree_matrix(matrix)
        self.unknown = _to_unknown_mask(unknown, self.matrix.shape)
        if self.unknown.any():
            self.matrix = np.where(self.unknown, 0.0, self.matrix)
        self.matrix.flags.writeable = False
        self.object_names = Names("object", self.matrix.shape[0], objects)
        self.attribute_names = Names("attribute", self.matrix.shape[1], attributes)

    @classmethod
    def read(
        cls,
        table: Table,
        objects: Iterable[str] | None,
        chain: GradeChain | None = None,
        rounding: Rounding | None = None,
    ) -> Self:
        """Parse text cells as degrees.

        An empty cell is unknown if the table contains an explicit 0, and is 0 otherwise.

        Args:
            table: The text cells.
            objects: Object names. None numbers the objects from 1.
            chain: The grades to map the degrees to. None keeps the degrees.
            rounding: "nearest", "down" or "up", for a degree between two grades.

        Returns:
            The table of degrees.

        Raises:
            InputError: A cell is not a degree, or is not in `chain` and `rounding` is None.
        """
        matrix = np.zeros((len(table), len(table.columns)))
        problems: list[Problem] = []
        for index, name in enumerate(table.columns):
            try:
                matrix[:, index] = _read_column(table, name, chain, rounding)
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*problems[: 4 * MAX_REPORTED_VALUES])
        is_empty = np.isnan(matrix)
        unknown = is_empty if (matrix == 0).any() else None
        matrix[is_empty] = 0
        if chain:
            matrix = chain.degrees[chain.to_levels(matrix, rounding or "down")]
        return cls(matrix, objects, table.columns, unknown=unknown)

    def with_cells(
        self,
        matrix: Floats,
        objects: Iterable[str] | None,
        attributes: Iterable[str],
        unknown: Flags,
    ) -> Self:
        """Create a table of the same type, logic and grades from other cells.

        Args:
            matrix: The degrees.
            objects: Object names. None numbers the objects from 1.
            attributes: Attribute names.
            unknown: A Boolean mask of the unknown cells.

        Returns:
            The new table.

        Raises:
            InputError: A degree or a name is invalid.
        """
        return type(self)(matrix, objects, attributes, unknown=unknown)

    def cut(self, threshold: float) -> Context:
        """Threshold the degrees.

        Args:
            threshold: The minimum degree, from 0 to 1.

        Returns:
            The context with a cross wherever the degree reaches `threshold`.
        """
        crosses = self.matrix >= snap_degrees(threshold) - 1e-12
        # Even an unknown degree reaches the threshold 0.
        unknown = self.unknown & ~crosses if self.unknown.any() else None
        return Context(crosses, self.object_names.explicit, self.attributes, unknown=unknown)

    def require_grades(self, chain: GradeChain) -> None:
        """Validate that every degree is a grade.

        Args:
            chain: The grades.

        Raises:
            InputError: A degree lies between two grades.
        """
        invalid_indices = np.argwhere(~np.isin(chain.snap_degrees(self.matrix), chain.degrees))
        if len(invalid_indices):
            row, column = invalid_indices[0].tolist()
            cause = (
                f'The degree {self.matrix[row, column]:g} of "{self.objects[row]}" in '
                f'"{self.attributes[column]}" is not among the grades.'
            )
            raise InputError(Problem(cause, _ROUNDING_HINT))


def _to_degree_matrix(matrix: ArrayLike) -> Floats:
    fix = "Give one row per object, all of one length, with numbers from 0 to 1."
    try:
        degrees = snap_degrees(matrix)
    except (ValueError, TypeError):
        raise InputError(Problem("`matrix` is not a 2D array of numbers.", fix)) from None
    validate_matrix(degrees, (degrees >= 0) & (degrees <= 1), fix)
    return degrees


def _to_unknown_mask(unknown: ArrayLike | None, shape: tuple[int, ...]) -> Flags:
    mask = np.zeros(shape, np.bool_) if unknown is None else np.array(unknown, np.bool_)
    if mask.shape != shape:
        cause = f"`unknown` has the shape {mask.shape}, and the matrix {shape}."
        raise InputError(Problem(cause, "Give one Boolean for each cell."))
    return mask


def _read_column(
    table: Table, name: str, chain: GradeChain | None, rounding: Rounding | None
) -> Floats:
    """The degrees in the column `name`, before rounding, with NaN for an empty cell."""
    parts = split_column(table[name], table.lines)
    cells = parts.cells
    degrees = snap_degrees(list(map(chain.parse_degree if chain else parse_degree, cells.texts)))
    for index in np.flatnonzero(np.isnan(degrees)).tolist():
        degrees[index] = _BOOLEAN_DEGREES.get(cells.texts[index].casefold(), np.nan)
    if len(invalid_indices := np.flatnonzero(~((degrees >= 0) & (degrees <= 1)))):
        fix = "Write a number from 0 to 1, or a word that `grades:` lists."
        if np.isnan(degrees).all():
            fix += " If the column names the rows, set `objects:`; else leave it out."
        raise cells.create_error(invalid_indices, "is not a degree", lambda _: fix)
    if chain and not rounding:
        grades = chain.degrees[chain.to_levels(degrees, "down")]
        if len(invalid_indices := np.flatnonzero(grades != chain.snap_degrees(degrees))):
            raise cells.create_error(
                invalid_indices, "is not among the grades", lambda _: _ROUNDING_HINT
            )
    return np.append(degrees, np.nan)[parts.parts][table[name].codes]
