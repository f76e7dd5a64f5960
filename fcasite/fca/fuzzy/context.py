"""Fuzzy contexts: tables of degrees under a logic."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, get_args

from numpy.typing import ArrayLike

from fcasite._core.arrays import Flags, Floats
from fcasite._core.budget import Budget
from fcasite.errors import InputError, Problem
from fcasite.fca.concepts import Concepts
from fcasite.fca.fuzzy.chain import GradeChain, Grades, Rounding
from fcasite.fca.fuzzy.crisp import GradeContext
from fcasite.fca.fuzzy.logics import Logic, parse_logic
from fcasite.fca.fuzzy.sets import FuzzySet
from fcasite.fca.fuzzy.table import DegreeTable
from fcasite.fca.implications import Background, Implications
from fcasite.fca.lattice import Lattice
from fcasite.fca.support import Support


@dataclass(frozen=True)
class Recommendation:
    """What follows from some known degrees."""

    degrees: dict[str, float]
    """The degree to which each target follows. At 0, the data does not decide it."""
    evidence: dict[str, float]
    """The supporting objects, each with the degree to which it matches the input."""

    @property
    def support(self) -> float:
        """The sum of those degrees. At 0, no object matches, and the inference is vacuous."""
        return round(sum(self.evidence.values()), 6)


class FuzzyContext(DegreeTable):
    """A table of degrees, with the logic in which they combine.

    Args:
        matrix: One row per object and one column per attribute, of numbers from 0 to 1.
        objects: The names of the rows. Without them, rows are numbered from 1.
        attributes: The names of the columns. Without them, columns are numbered from 1.
        logic: "goedel" or "lukasiewicz".
        grades: The degrees that count. By default they are those of the table.
        rounding: "nearest", "down" or "up", for a degree between two grades. None rejects it.
        unknown: A Boolean mask in the shape of `matrix`, true where a degree is unknown.

    >>> ward = FuzzyContext([[1, 0.5], [0.5, 0]], ["Ann", "Bob"], ["pain", "fever"])
    >>> ward.closure({"fever": 0.5})
    {'pain': 1.0, 'fever': 0.5}
    """

    def __init__(
        self,
        matrix: ArrayLike,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
        *,
        logic: str = "goedel",
        grades: Grades | GradeChain | None = None,
        rounding: Rounding | None = None,
        unknown: ArrayLike | None = None,
    ) -> None:
        super().__init__(matrix, objects, attributes, unknown=unknown)
        self.logic = parse_logic(logic)
        chain = resolve_chain(grades, rounding, self.logic)
        if chain is not None:
            if rounding is None:
                self.require_grades(chain)
            self.matrix = chain.degrees[chain.to_levels(self.matrix, rounding or "down")]
            self.matrix.flags.writeable = False
        self.crisp = create_grade_context(self, chain, self.logic)
        """The cross table on which all is computed."""

    @property
    def grades(self) -> tuple[float, ...]:
        return tuple(self.crisp.chain.degrees.tolist())

    def with_cells(
        self,
        matrix: Floats,
        objects: Iterable[str] | None,
        attributes: Iterable[str],
        unknown: Flags,
    ) -> Self:
        return type(self)(
            matrix, objects, attributes, logic=self.logic, grades=self.crisp.chain, unknown=unknown
        )

    def extent(self, attributes: FuzzySet) -> dict[str, float]:
        """Derive the extent of a fuzzy attribute set.

        Args:
            attributes: A degree or grade word for each name, or names such as `"fever ≥ ⅔"`.

        Returns:
            The degree to which each object has `attributes`, where it is above 0.

        Raises:
            InputError: A name or a degree is invalid.
        """
        crisp = self.crisp
        extent = crisp.extents_of(crisp.attribute_names.pack([attributes]))
        return crisp.object_names.to_degrees(extent)

    def intent(self, objects: FuzzySet) -> dict[str, float]:
        """Derive the intent of a fuzzy object set.

        Args:
            objects: A degree for each object name, or object names.

        Returns:
            The degree to which `objects` share each attribute, where it is above 0.

        Raises:
            InputError: A name or a degree is invalid.
        """
        crisp = self.crisp
        intent = crisp.intents_of(crisp.object_names.pack([objects]))
        return crisp.attribute_names.to_degrees(intent)

    def closure(self, attributes: FuzzySet) -> dict[str, float]:
        """Compute the closure of a fuzzy attribute set.

        Args:
            attributes: A degree or grade word for each name, or names such as `"fever ≥ ⅔"`.

        Returns:
            The degree to which each attribute follows, where it is above 0.

        Raises:
            InputError: A name or a degree is invalid.
        """
        return self.intent(self.extent(attributes))

    def recommend(self, known: FuzzySet, targets: Iterable[str]) -> Recommendation:
        """Infer the degrees of some attributes from known ones.

        Args:
            known: A degree or grade word for each name, or names such as `"fever ≥ ⅔"`.
            targets: The attributes to infer.

        Returns:
            The degree of each target, and the objects that support it.

        Raises:
            InputError: A name or a degree is invalid.
        """
        extent = self.extent(known)
        closure = self.intent(extent)
        names = (self.attributes[index] for index in self.attribute_names.indices(targets))
        return Recommendation({name: closure.get(name, 0.0) for name in names}, extent)

    def concepts(self, min_support: Support = 0, *, budget: Budget | int | None = None) -> Concepts:
        """Mine the fuzzy concepts whose object degrees sum to at least `min_support`.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            A sequence of `FuzzyConcept`. The top concept is always present, and first.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        return self.crisp.concepts(min_support, budget=budget)

    def lattice(self, min_support: Support = 0, *, budget: Budget | int | None = None) -> Lattice:
        """Mine the fuzzy concepts that reach `min_support`, and their cover edges.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The lattice, in the order of `concepts`.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        return self.crisp.lattice(min_support, budget=budget)

    def stem_base(
        self,
        min_support: Support = 0,
        *,
        background: Background = (),
        budget: Budget | int | None = None,
    ) -> Implications:
        """Mine the fewest rules from which all others follow.

        A rule applies only if its premise holds fully.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            background: Known rules, as `Rule` objects, text or (premise, conclusion) pairs. The
                result omits what follows from them.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The implications whose premise reaches `min_support`.

        Raises:
            InputError: A limit is invalid, or the context violates a `background` rule.
            BudgetExceeded: The work exceeds `budget`.
        """
        return self.crisp.stem_base(min_support, background=background, budget=budget)


def create_grade_context(
    table: DegreeTable, chain: GradeChain | None, logic: Logic | None
) -> GradeContext:
    """The crisp context on these grades, or else on the table's own."""
    if chain is None and logic is None:
        chain = GradeChain.from_thresholds(table.matrix)
    elif chain is None:
        chain = GradeChain.from_degrees(table.matrix, even=logic == "lukasiewicz")
    return GradeContext(table, chain, logic)


def resolve_chain(
    grades: Grades | GradeChain | None, rounding: Rounding | None, logic: Logic | None
) -> GradeChain | None:
    """The chain of these grades, if any are given and they fit the other options."""
    if rounding not in (None, *get_args(Rounding)):
        raise InputError(
            Problem(f'"{rounding}" is not a value of `rounding`.', "Use nearest, down or up.")
        )
    if grades is None:
        if rounding:
            raise InputError(
                Problem("There are no grades to round to.", "Set `grades`, such as to 5.")
            )
        return None
    chain = grades if isinstance(grades, GradeChain) else GradeChain.from_grades(grades)
    if logic == "lukasiewicz" and not chain.is_even:
        cause = "Łukasiewicz logic needs evenly spaced grades."
        raise InputError(Problem(cause, "Give their number, such as `grades: 5`, or use goedel."))
    return chain
