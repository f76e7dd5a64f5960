"""Many-valued tables."""

from collections.abc import Iterable, Mapping, Sequence
from unicodedata import normalize

import numpy as np

from fcasite._core.arrays import Bits, Counts, Flags, Indices
from fcasite._core.budget import Budget
from fcasite._core.profiling import count_agreeing_rows, encode_row_classes
from fcasite.errors import InputError, Problem, suggest_name
from fcasite.fca.display import Displayable
from fcasite.fca.names import Names
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.dependencies import (
    Dependencies,
    Keys,
    find_minimal_dependencies,
    find_minimal_keys,
)
from fcasite.fca.tables.profile import Profile
from fcasite.fca.tables.violations import Violations, find_violations


class Table(Displayable):
    """A many-valued table: rows and named columns of text. `table[name]` is a `Column`.

    Args:
        columns: The columns, or a mapping from their names to their cells.
        lines: The source line of each row, for messages.
        hidden_columns: Columns that a workbook hides. Only `find` and `unhide_columns` use them.

    Raises:
        InputError: If the columns differ in length, or two have the same name.
    """

    def __init__(
        self,
        columns: Iterable[Column] | Mapping[str, Iterable[object]],
        lines: Indices | None = None,
        hidden_columns: Iterable[Column] = (),
    ) -> None:
        if isinstance(columns, Mapping):
            columns = [Column.from_cells(name, map(str, cells)) for name, cells in columns.items()]
        self._columns = tuple(columns)
        self.column_names = Names("column", len(self._columns), (c.name for c in self._columns))
        self.lines = lines
        self.hidden_columns = tuple(hidden_columns)
        lengths = {len(column.codes) for column in self._columns}
        if len(lengths) > 1:
            cause = f"The columns differ in length, from {min(lengths):,} to {max(lengths):,} rows."
            raise InputError(Problem(cause, "Give each column one cell per row."))
        self._row_count = lengths.pop() if lengths else 0 if lines is None else len(lines)

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns."""
        return self.column_names.all

    def __len__(self) -> int:
        return self._row_count

    def __getitem__(self, name: str) -> Column:
        return self._columns[int(self.column_names.indices(name)[0])]

    def find(self, name: str) -> Column:
        """Look up a visible or hidden column.

        Args:
            name: The column's name. Case is ignored if there is no exact match.

        Returns:
            The column.

        Raises:
            InputError: If no column matches, or several do.
        """
        columns = self._columns + self.hidden_columns
        return columns[find_column_index(name, [column.name for column in columns])]

    def unhide_columns(self) -> "Table":
        """Make the hidden columns visible.

        Returns:
            A table with the hidden columns appended to the others.
        """
        return Table(self._columns + self.hidden_columns, self.lines)

    def select(self, names: Iterable[str]) -> "Table":
        """Select columns.

        Args:
            names: Column names, in the order of the result.

        Returns:
            A table of those columns.

        Raises:
            InputError: If a name is unknown.
        """
        return Table([self[name] for name in names], self.lines)

    def take(self, rows: Indices | Flags) -> "Table":
        """Select rows.

        Args:
            rows: Row indices, or a Boolean mask.

        Returns:
            A table of those rows.
        """
        lines = None if self.lines is None else self.lines[rows]
        hidden_columns = [column.take(rows) for column in self.hidden_columns]
        return Table([column.take(rows) for column in self._columns], lines, hidden_columns)

    def codes(self) -> Indices:
        """Encode each cell as the index of its value in its column.

        Returns:
            An integer matrix of columns by rows.
        """
        return self._stack_codes(self.columns)

    def duplicates(self) -> Indices:
        """Find the rows that repeat an earlier row.

        Returns:
            An (n, 2) array with the index of each duplicate and of its first occurrence.
        """
        labels = encode_row_classes(self.codes())
        originals = np.unique(labels, return_index=True)[1][labels]
        repeats = np.flatnonzero(originals != np.arange(len(self)))
        return np.column_stack([repeats, originals[repeats]]).astype(np.int32)

    def count_distinct(self) -> int:
        """Count the distinct rows.

        Returns:
            The number of rows without duplicates.
        """
        return int(encode_row_classes(self.codes()).max(initial=-1)) + 1

    def distinct(self) -> "Table":
        """Remove duplicate rows.

        Returns:
            A table with the first occurrence of each row.
        """
        is_first = np.ones(len(self), np.bool_)
        is_first[self.duplicates()[:, 0]] = False
        return self if is_first.all() else self.take(is_first)

    def dependencies(
        self,
        max_error: float | str = 0,
        *,
        max_length: int | None = None,
        budget: Budget | int | None = None,
    ) -> Dependencies:
        """Find all minimal functional dependencies.

        Cells are compared as text, so an empty cell equals an empty cell. A constant column has an
        empty determinant.

        Args:
            max_error: The fraction of rows that may violate a dependency (g3): `0.01` or `"1%"`.
            max_length: The maximum number of columns in a determinant.
            budget: The maximum number of steps, or None for no limit.

        Returns:
            The dependencies, sorted by dependent column and then by length.

        Raises:
            InputError: If `max_error` is not in [0, 1), or `max_length` is negative.
            BudgetExceeded: If `budget` is exhausted.
        """
        return find_minimal_dependencies(
            self.codes(), self.columns, max_error, max_length, Budget.of(budget)
        )

    def keys(self, *, max_length: int | None = None, budget: Budget | int | None = None) -> Keys:
        """Find all minimal sets of columns in which no two rows are equal.

        Args:
            max_length: The maximum number of columns in a key.
            budget: The maximum number of steps, or None for no limit.

        Returns:
            The keys, shortest first. A table with duplicate rows has none.

        Raises:
            InputError: If `max_length` is negative.
            BudgetExceeded: If `budget` is exhausted.
        """
        return find_minimal_keys(self.codes(), self.columns, max_length, Budget.of(budget))

    def violations(self, determinant: Iterable[str], dependent: Iterable[str]) -> Violations:
        """Test one functional dependency.

        Args:
            determinant: The name or names of the columns on the left side.
            dependent: The name or names of the columns on the right side.

        Returns:
            The rows that violate the dependency, with its error and support.

        Raises:
            InputError: If a name is unknown.
        """
        return find_violations(self._stack_codes(determinant), self._stack_codes(dependent))

    def supports_of(self, column_sets: Bits, *, budget: Budget | int | None = None) -> Counts:
        """Count the rows that agree with another row on each of some sets of columns.

        Args:
            column_sets: Packed sets of columns.
            budget: The maximum number of steps, or None for no limit.

        Returns:
            For each set, the `support` of a dependency with that determinant.

        Raises:
            BudgetExceeded: If `budget` is exhausted.
        """
        return count_agreeing_rows(self.codes(), column_sets, Budget.of(budget))

    def order_dependencies(
        self,
        *,
        falling: bool = False,
        orders: Mapping[str, Sequence[str]] | None = None,
        missing: Iterable[str] = (),
        max_length: int | None = None,
        budget: Budget | int | None = None,
    ) -> Dependencies:
        """Find all minimal X -> y such that r ≤ s in every column of X implies r ≤ s in y.

        Here r and s are rows. Only columns of numbers or dates, and those in `orders`, are
        compared. A missing cell sorts before all values.

        Args:
            falling: Whether to find the dependencies that imply r ≥ s in y instead.
            orders: For additional columns, their values in ascending order.
            missing: Cells that count as missing besides the empty one, such as "NA".
            max_length: The maximum number of columns in X.
            budget: The maximum number of steps, or None for no limit.

        Returns:
            The order dependencies.

        Raises:
            InputError: If `orders` names an unknown column or omits one of its values.
            BudgetExceeded: If `budget` is exhausted.
        """
        # Imported here because the scales are slow to import, and no other method uses them.
        from fcasite.fca.tables.order_dependencies import RankedColumns, create_ordinal_scales

        ranks = RankedColumns.from_table(self, create_ordinal_scales(self, orders or {}, missing))
        return ranks.find_dependencies(falling, max_length, Budget.of(budget))

    def profile(self, *, budget: Budget | int | None = None) -> Profile:
        """Analyze the dependencies of the distinct rows.

        Args:
            budget: The maximum number of steps for this call and all properties of its result.

        Returns:
            The dependencies and keys, with their cover, lattice, normal form and decomposition.

        Raises:
            BudgetExceeded: If `budget` is exhausted.
        """
        return Profile(self, Budget.of(budget))

    def _stack_codes(self, names: Iterable[str]) -> Indices:
        codes = [self._columns[index].codes for index in self.column_names.indices(names)]
        return np.array(codes, np.int32).reshape(len(codes), len(self))

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows and {len(self.columns):,} columns>"


def find_column_index(name: str, columns: Sequence[str]) -> int:
    """The index of `name` in `columns`, or else of its only case-insensitive match."""
    name = normalize("NFC", name.strip())
    if name in columns:
        return columns.index(name)
    matches = [
        index for index, column in enumerate(columns) if column.casefold() == name.casefold()
    ]
    if len(matches) != 1:
        raise InputError(Problem(f'There is no column "{name}".', suggest_name(name, columns)))
    return matches[0]
