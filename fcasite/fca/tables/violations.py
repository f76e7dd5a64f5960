"""Testing of one functional dependency: its error, and the rows that violate it."""

from dataclasses import dataclass

import numpy as np

from fcasite._core.arrays import Indices
from fcasite._core.profiling import encode_row_classes


@dataclass(frozen=True, eq=False)
class Violations:
    """The rows that violate a dependency, as zero-based indices in ascending order.

    Rows that agree on the determinant form a group. Its majority value is its most frequent value
    in the dependent column. In a tie, the value that is more frequent in the whole column wins.
    """

    total: int
    """The number of rows in the table."""
    rows: Indices
    """The rows without their group's majority value: a smallest set whose removal makes it hold."""
    witnesses: Indices
    """For each of `rows`, the first row of its group with the majority value."""
    agreeing: Indices
    """For each of `rows`, the number of rows of its group with the majority value."""
    support: int
    """The number of rows in groups of two or more, which alone can violate the dependency."""

    @property
    def holds(self) -> bool:
        """Whether no row violates the dependency."""
        return not len(self.rows)

    @property
    def error(self) -> float:
        """The measure g3 of Kivinen and Mannila: the fraction of rows to remove."""
        return len(self.rows) / max(self.total, 1)

    @property
    def confidence(self) -> float:
        """The fraction of rows that remain: 1 - `error`."""
        return (self.total - len(self.rows)) / self.total if self.total else 1.0


def find_violations(determinant: Indices, dependent: Indices) -> Violations:
    """Test the dependency between two matrices of codes, each of columns by rows."""
    groups, values = encode_row_classes(determinant), encode_row_classes(dependent)
    _, first_rows, variants, counts = np.unique(
        encode_row_classes(np.vstack([groups, values])),
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    value_counts = np.bincount(values)[values[first_rows]]
    variant_order = np.lexsort((first_rows, -value_counts, -counts, groups[first_rows]))
    majority_variants = variant_order[np.diff(groups[first_rows[variant_order]], prepend=-1) != 0][
        groups
    ]
    rows = np.flatnonzero(variants != majority_variants)
    sizes = np.bincount(groups)
    return Violations(
        total=len(groups),
        rows=rows.astype(np.int32),
        witnesses=first_rows[majority_variants[rows]].astype(np.int32),
        agreeing=counts[majority_variants[rows]].astype(np.int32),
        support=int(sizes[sizes > 1].sum()),
    )
