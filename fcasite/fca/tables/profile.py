"""The functional dependencies of a table, and the structures derived from them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from fcasite._core import bits, profiling
from fcasite._core.budget import Budget
from fcasite._core.packed import unpack_names
from fcasite.fca.concepts import Concept
from fcasite.fca.context import Context
from fcasite.fca.lattice import Lattice
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.tables import normal_forms
from fcasite.fca.tables.dependencies import Dependencies, Keys
from fcasite.fca.tables.normal_forms import NormalForm, Relation

if TYPE_CHECKING:
    from fcasite.fca.tables.table import Table


class Profile:
    """The dependencies and keys of a table without its duplicate rows. See `Table.profile`.

    The other properties are computed on first access, from the same budget, and can raise
    `BudgetExceeded`.

    >>> from fcasite import Table
    >>> profile = Table({"A": "1139", "B": "1237", "C": "2577"}).profile()
    >>> [str(rule) for rule in profile.minimum_cover]
    ['B -> A, C', 'A, C -> B']
    """

    table: Table
    """The table without its duplicate rows."""
    dependencies: Dependencies
    """All minimal functional dependencies."""
    keys: Keys
    """All minimal keys."""
    agreements: Context
    """A context of row pairs by columns, with a cross where the two rows agree.

    Its implications are exactly the table's dependencies.
    """

    def __init__(self, table: Table, budget: Budget) -> None:
        self.table = table.distinct()
        self._budget = budget
        codes, columns, width = self.table.codes(), table.columns, len(table.columns)
        determinants, dependents, differences = profiling.mine_dependencies(codes, width, budget)
        self.dependencies = Dependencies(columns, determinants, dependents)
        self.keys = Keys(columns, profiling.mine_keys(codes, width, budget))
        all_columns = bits.make_full(width)
        agree_sets = all_columns & ~np.unique(differences, axis=0)
        self.agreements = Context.from_rows(agree_sets, None, columns)

    def closure(self, columns: Iterable[str]) -> tuple[str, ...]:
        """Find the columns that some columns determine.

        Args:
            columns: Column names.

        Returns:
            `columns`, and all columns that depend on them.

        Raises:
            InputError: If a name is unknown.
        """
        closed_set = self.agreements.closures_of(self.table.column_names.pack([columns]))
        return unpack_names(closed_set, self.table.columns)[0]

    def generators(self, columns: Iterable[str]) -> list[tuple[str, ...]]:
        """Find the minimal sets of columns with the same closure as `columns`.

        Args:
            columns: Column names.

        Returns:
            The sets, shortest first.

        Raises:
            InputError: If a name is unknown.
            BudgetExceeded: If the profile's budget is exhausted.
        """
        closed_set = self.closure(columns)
        concept = Concept(self.agreements, closed_set, len(self.agreements.extent(closed_set)))
        return concept.minimal_generators(budget=self._budget)

    @cached_property
    def minimum_cover(self) -> Rules:
        """A smallest set of rules that implies all dependencies, without extraneous columns.

        It is the shortened stem base of `agreements`.
        """
        base = self.agreements.stem_base(budget=self._budget)
        cover = Rules(self.table.column_names, *base.sides).shortened(budget=self._budget)
        return cover.take(np.argsort(bits.count_members(cover.premises), kind="stable"))

    @cached_property
    def lattice(self) -> Lattice:
        """The lattice whose intents are the closed sets of columns."""
        return self.agreements.lattice(budget=self._budget)

    @cached_property
    def normal_form(self) -> NormalForm:
        """The highest normal form, and the dependencies that violate the next."""
        self._budget.spend(self.dependencies.determinants.size * self.agreements.shape[0] // 32)
        has_support = self.agreements.supports_of(self.dependencies.determinants) > 0
        return normal_forms.classify_normal_form(
            self.dependencies.take(has_support), self.keys, self._budget
        )

    @cached_property
    def decomposition(self) -> list[Relation]:
        """Tables in third normal form that preserve every dependency and have a lossless join."""
        return normal_forms.synthesize_relations(self.minimum_cover, self.keys, self._budget)
