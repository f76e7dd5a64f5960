"""The interface of a scale type, which extensions implement."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator

from fcasite._core.arrays import Flags, Indices
from fcasite.errors import InputError, Problem
from fcasite.fca.scales.cells import Cells
from fcasite.options import Options, Texts

MAX_SCALE_ATTRIBUTES = 5_000
"""The limit for one scale, whose table grows quadratically with its attribute count."""

_COMPARISON_PREFIXES = ("≥ ", "≤ ", "< ", "> ", "≠ ")


def require_distinct(values: tuple[str, ...]) -> tuple[str, ...]:
    for value, count in Counter(values).items():
        if count > 1:
            raise ValueError(f'"{value}" is listed twice. Keep one of them.')
    return values


Values = Annotated[Texts, AfterValidator(require_distinct)]


@dataclass(frozen=True)
class ScaleTable:
    """A scale as a cross table, and the row that each distinct value of the column maps to."""

    rows: Sequence[str]
    """The names of the rows: values or ranges."""
    attributes: Sequence[str]
    """Short labels, without the column's name."""
    crosses: Flags
    """A Boolean matrix of rows by attributes."""
    row_of: Indices
    """For each of `cells.texts`, the index of its row."""
    warnings: tuple[Problem, ...] = ()

    def without(self, attributes: Indices) -> Self:
        """A copy without some attributes.

        Args:
            attributes: The indices of the attributes to remove.

        Returns:
            The table with the same rows and the remaining attributes.
        """
        remaining_indices = np.delete(np.arange(len(self.attributes)), attributes)
        labels = [self.attributes[value_index] for value_index in remaining_indices.tolist()]
        return replace(self, attributes=labels, crosses=self.crosses[:, remaining_indices])

    def placing(self, cells: Cells, positions: Indices, crosses: Flags) -> Self:
        """A copy that maps each of some values to the row with its crosses.

        Args:
            cells: The distinct values of the column.
            positions: The indices in `cells.texts` of the values to map.
            crosses: The attributes of each of those values.

        Returns:
            The table, with a new row for each combination of crosses that it lacked.
        """
        rows, row_of = list(self.rows), self.row_of.copy()
        row_indices = {row.tobytes(): index for index, row in enumerate(self.crosses)}
        new_rows = []
        for value_index, row in zip(positions.tolist(), crosses, strict=True):
            index = row_of[value_index] = row_indices.setdefault(row.tobytes(), len(rows))
            if index == len(rows):
                rows.append(cells.texts[value_index])
                new_rows.append(row)
            elif index >= len(self.rows) and not rows[index].endswith("…"):
                rows[index] += ", …"
        return replace(self, rows=rows, crosses=np.vstack([self.crosses, *new_rows]), row_of=row_of)


class Scale(Options):
    """A way to turn the values of a column into attributes."""

    type: str
    """The type of scale."""
    label: str | None = None
    """What the attributes' names call the column. With "" they leave it out."""
    description: str | None = None
    """What the column means, or why it is scaled this way."""
    missing: Texts = ()
    """Cells that count as missing, such as NA or "?". An empty cell always does."""
    separator: str | None = None
    """Splits a cell into several values, such as ";". It gets the attributes of each."""

    @abstractmethod
    def table(self, cells: Cells) -> ScaleTable:
        """Build the scale for one column.

        Args:
            cells: The distinct non-missing values, in `cells.texts`.

        Returns:
            The cross table, and the row of each value.

        Raises:
            InputError: If a value is invalid for this scale.
        """

    def accepts_tick_box(self) -> bool:
        """Whether a blank cell means false, if the column is a checkbox of an answered question.

        Returns:
            False, unless a subclass overrides this.
        """
        return False

    def format_attribute(self, label: str, short_label: str) -> str:
        """Name an attribute of the derived context.

        Args:
            label: The column's label, which may be empty.
            short_label: The attribute's label in the scale's table.

        Returns:
            A name such as `color: red` or `age ≥ 30`.
        """
        if not label:
            return short_label
        return label + (" " if short_label.startswith(_COMPARISON_PREFIXES) else ": ") + short_label


def check_attribute_count(attribute_count: int, cells: Cells) -> None:
    """Raise `InputError` if `attribute_count` exceeds the limit. Call it before allocating."""
    if attribute_count > MAX_SCALE_ATTRIBUTES:
        cause = (
            f'The scale would give the column "{cells.column}" {attribute_count:,} attributes, '
            f"and the limit is {MAX_SCALE_ATTRIBUTES:,}."
        )
        fix = "Give it thresholds, bins or a list of values with other:, or exclude the column."
        raise InputError(Problem(cause, fix))
