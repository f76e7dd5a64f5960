"""The crisp context to which a table of degrees reduces (Bělohlávek; Pollandt).

It has a row for each object and grade a, and a column for each attribute and grade b, with a
cross where a ⊗ b is at most the degree in the table. Its concepts are the fuzzy concepts.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, partial

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Floats, Indices, Supports
from fcasite._core.budget import Budget
from fcasite.errors import InputError, Problem
from fcasite.fca.concepts import Concept, Concepts, mine_concepts
from fcasite.fca.context import Context
from fcasite.fca.fuzzy.chain import GradeChain
from fcasite.fca.fuzzy.logics import Logic, apply_t_norm
from fcasite.fca.fuzzy.sets import GradeNames
from fcasite.fca.fuzzy.table import DegreeTable
from fcasite.fca.implications import Background, Implications, mine_stem_base
from fcasite.fca.lattice import Lattice, mine_lattice
from fcasite.fca.selection.separation import Scorer, compute_fuzzy_separation
from fcasite.fca.support import Support, resolve_min_support
from fcasite.fca.unknown import UnknownBlock

_DECIMALS = 6
"""Sums of degrees are rounded, so that three thirds are 1."""
MAX_CELLS = 2_000_000_000
"""Rows times columns of the crisp context: 250 MB."""


class FuzzyConcept(Concept):
    """A concept whose objects and attributes belong to it to a degree.

    Its intent and extent name them with their degrees ("pain ≥ ⅔", "Ann (⅓)"), and its support
    is the sum of the objects' degrees.
    """

    __slots__ = ()
    context: GradeContext

    @property
    def intent_degrees(self) -> dict[str, float]:
        """The degree of each attribute, where it is above 0."""
        return self.context.attribute_names.to_degrees(self._pack_intent())

    @property
    def extent_degrees(self) -> dict[str, float]:
        """The degree of each object, where it is above 0."""
        return self.context.object_names.to_degrees(self.context.extents_of(self._pack_intent()))

    def minimal_generators(self, *, budget: Budget | int | None = None) -> list[tuple[str, ...]]:
        """Find the generators of the intent in which no attribute can be removed or lowered.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The sets, shortest first.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        generators = super().minimal_generators(budget=budget)
        sets = self.context.attribute_names.pack(generators)
        subset_counts = bits.count_frequencies(bits.find_supersets(sets, sets), len(sets))
        return [names for names, count in zip(generators, subset_counts, strict=True) if count == 1]

    def _pack_intent(self) -> Bits:
        return self.context.attribute_names.pack([self.intent])


class GradeContext(Context):
    """A table of degrees as a cross table, whose results are counted in the table's own objects.

    Without a logic, an object counts only where it reaches a grade in full. That is the ordinal
    scaling of each attribute, with one row for each object.
    """

    concept_type = FuzzyConcept
    object_names: GradeNames
    attribute_names: GradeNames

    def __init__(self, table: DegreeTable, chain: GradeChain, logic: Logic | None) -> None:
        self.table, self.chain, self.logic = table, chain, logic
        self.levels = chain.to_levels(table.matrix)
        """The index in the chain of each cell's grade."""
        object_chain = chain if logic else GradeChain.from_grades(2)
        _validate_cell_count(
            table.matrix.size * (len(chain) - 1) * (len(object_chain) - 1), len(chain)
        )
        self.min_degree = float(np.diff(object_chain.degrees).min())
        self.rows = _create_rows(self.levels, len(chain) - 1, logic)
        self.rows.flags.writeable = False
        self.object_names = GradeNames.from_objects(table.object_names, object_chain)
        self.two_valued = ((table.matrix == 0) | (table.matrix == 1)).all(axis=0)
        """For each attribute of the table, whether objects have it fully or not at all."""
        names = table.attribute_names
        self.attribute_names = GradeNames.from_attributes(names, chain, self.two_valued)
        self.unknown_blocks = tuple(filter(None, self._find_unknown_blocks()))

    def _find_unknown_blocks(self) -> Iterator[UnknownBlock]:
        """The crisp cells of each unknown degree, except those that are crosses even at 0."""
        grade_count, rows_per_object = len(self.chain) - 1, len(self.object_names.chain) - 1
        for column in np.flatnonzero(self.table.unknown.any(axis=0)).tolist():
            missing = bits.pack_flags(self.table.unknown[:, column].repeat(rows_per_object)[None])
            for index in range(column * grade_count, (column + 1) * grade_count):
                objects = missing & ~self.columns[index]
                name = self.table.attributes[column]
                yield UnknownBlock(name, objects, np.array([index], np.int32))

    @property
    def size(self) -> int:
        return len(self.levels)

    def count(self, object_sets: Bits) -> Supports:
        if self.logic is None:
            return super().count(object_sets)
        sums = np.zeros(len(object_sets))
        for weight, rows in self._rows_by_weight.items():
            sums += weight * bits.count_members(object_sets & rows)
        return sums.round(_DECIMALS)

    def count_by_attribute(self, object_sets: Bits) -> Supports:
        return np.column_stack([self.count(object_sets & column) for column in self.columns])

    def create_separation_scorer(self, budget: Budget) -> Scorer:
        if self.logic is None:
            return super().create_separation_scorer(budget)
        return partial(compute_fuzzy_separation, self, budget)

    @property
    def graded(self) -> GradeContext:
        return self

    @property
    def plain_table(self) -> DegreeTable:
        return self.table

    def with_names(self, objects: Iterable[str] | None, attributes: Iterable[str]) -> GradeContext:
        table = DegreeTable(self.table.matrix, objects, attributes, unknown=self.table.unknown)
        return GradeContext(table, self.chain, self.logic)

    def require_crisp(self, subject: str) -> None:
        if self.logic:
            cause = f"{subject} needs a table of crosses, and this is a fuzzy context."
            fix = "Declare a second context on its source, with `kind: degrees` and no `logic:`."
            raise InputError(Problem(cause, fix))

    def concepts(self, min_support: Support = 0, *, budget: Budget | int | None = None) -> Concepts:
        min_count, budget = resolve_min_support(min_support, self.size), Budget.of(budget)
        concepts = mine_concepts(self, self._to_min_row_count(min_count), budget)
        return concepts.with_supports(self._compute_supports(concepts, budget), min_count)

    def lattice(self, min_support: Support = 0, *, budget: Budget | int | None = None) -> Lattice:
        min_count, budget = resolve_min_support(min_support, self.size), Budget.of(budget)
        concepts = mine_lattice(self, self._to_min_row_count(min_count), budget)
        return concepts.with_supports(self._compute_supports(concepts, budget), min_count)

    def stem_base(
        self,
        min_support: Support = 0,
        *,
        background: Background = (),
        budget: Budget | int | None = None,
    ) -> Implications:
        min_count = resolve_min_support(min_support, self.size)
        background_rules = self.chain_rules.joined(Implications.of(self, background))
        base = mine_stem_base(
            self, self._to_min_row_count(min_count), background_rules, Budget.of(budget)
        )
        rules = Implications(self, base.premises, base.conclusions)
        return rules.take(rules.supports >= min_count)

    @cached_property
    def chain_rules(self) -> Implications:
        """The implications from each grade of an attribute to the grade below it."""
        attribute_count = self.shape[1]
        upper = np.flatnonzero(np.arange(attribute_count) % (len(self.chain) - 1))
        rules = np.arange(len(upper))
        sides = (
            bits.from_pairs(rules, side, len(upper), attribute_count) for side in (upper, upper - 1)
        )
        return Implications(self, next(sides), next(sides))

    @cached_property
    def _weights(self) -> Floats:
        """What each row adds to its object's degree. An extent holds all rows up to that degree."""
        return np.tile(np.diff(self.object_names.chain.degrees).round(14), self.size)

    @cached_property
    def _rows_by_weight(self) -> dict[float, Bits]:
        weights = sorted(set(self._weights[: len(self.chain)].tolist()))
        return {weight: bits.pack_flags(self._weights[None] == weight) for weight in weights}

    def _to_min_row_count(self, support: int) -> int:
        """A number of rows that every extent with this support has."""
        sums = np.append(0, np.cumsum(np.sort(self._weights)[::-1]))
        return int(np.searchsorted(sums, support * (1 - 1e-9)))

    def _compute_supports(self, concepts: Concepts, budget: Budget) -> Supports:
        """Scale the kernel's counts if all rows have equal weight, else derive the extents."""
        if self.logic is None:
            return concepts.supports
        if len(self._rows_by_weight) == 1:
            return np.round(concepts.supports * float(self._weights[0]), _DECIMALS)
        return concepts.count_supports(budget)


def _create_rows(levels: Indices, top_level: int, logic: Logic | None) -> Bits:
    """Return the packed rows, grouped by object. Levels range from 0 to `top_level`."""
    grades = np.arange(1, top_level + 1)
    layers = []
    for grade in grades if logic else grades[-1:]:
        crosses = apply_t_norm(logic, grade, grades, top_level) <= levels[:, :, None]
        layers.append(bits.pack_flags(crosses.reshape(len(levels), levels.shape[1] * top_level)))
    return np.stack(layers, axis=1).reshape(-1, layers[0].shape[1])


def _validate_cell_count(cell_count: int, grade_count: int) -> None:
    if cell_count > MAX_CELLS:
        cause = (
            f"With {grade_count} grades this table becomes {cell_count:,} cells, "
            f"and the limit is {MAX_CELLS:,}."
        )
        raise InputError(Problem(cause, "Use fewer `grades:`, with `rounding: nearest`."))
