"""Graded lattices: the concepts of a table of degrees at a threshold, each with a grade.

Objects and attributes have norms. A grade (r, s) is the radii of the smallest balls about
the origin that hold its intent and its extent: the largest norm in each, or 0 for an empty set.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Floats
from fcasite.errors import InputError, Problem
from fcasite.fca.concepts import Concept, Concepts, pack_intents, unpack_intents
from fcasite.fca.context import Context, validate_context
from fcasite.fca.names import Names


@dataclass(frozen=True)
class GradedConcept:
    """A concept with its grade."""

    concept: Concept
    grade: tuple[float, float]
    """The largest norm of an attribute, and that of an object."""


class Grading:
    """Norms for the objects and attributes of a context.

    Args:
        context: Usually `DegreeTable.cut(threshold)`.
        object_ranks: The norm of every object. By default it is the position, from 1.
        attribute_ranks: The norm of every attribute, with the same default.

    >>> ward = Context([[1, 0], [1, 1]], ["Ann", "Bob"], ["cough", "fever"])
    >>> Grading(ward).closed_itemset(["cough"]).grade
    (1.0, 2.0)
    """

    def __init__(
        self,
        context: Context,
        object_ranks: Mapping[str, float] | None = None,
        attribute_ranks: Mapping[str, float] | None = None,
    ) -> None:
        validate_context(context, "Grading")
        self.context = context
        self.object_norms = compute_norms(context.object_names, object_ranks)
        self.attribute_norms = compute_norms(context.attribute_names, attribute_ranks)

    def grades(self, concepts: Concepts) -> Floats:
        """Compute the grades of concepts.

        Args:
            concepts: Concepts of this context.

        Returns:
            An (n, 2) array with the grade (r, s) of each concept.
        """
        return concepts.evaluate(self.grades_of)

    def grade(self, concept: Concept) -> tuple[float, float]:
        """Compute the grade of one concept.

        Args:
            concept: A concept of this context.

        Returns:
            (r, s): the largest norm in its intent, and in its extent.
        """
        r, s = self.grades_of(pack_intents(self.context, [concept]))[0].tolist()
        return r, s

    def closed_itemset(self, items: Iterable[str]) -> GradedConcept:
        """Close an attribute set.

        Args:
            items: Attribute names.

        Returns:
            The largest concept whose intent contains `items`, with its grade.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        intent = self.context.closures_of(self.context.attribute_names.pack([items]))
        concept = unpack_intents(self.context, intent)[0]
        return GradedConcept(concept, self.grade(concept))

    def grades_of(self, intents: Bits) -> Floats:
        """Compute grades from packed intents.

        Args:
            intents: Packed intents, one per row.

        Returns:
            An (n, 2) array with the grade (r, s) of each intent.
        """
        extents = self.context.extents_of(intents)
        radii = (
            _compute_radii(intents, self.attribute_norms),
            _compute_radii(extents, self.object_norms),
        )
        return np.column_stack(radii)


def compute_norms(names: Names, ranks: Mapping[str, float] | None) -> Floats:
    """Return the rank of each name. Without `ranks`, names are numbered from 1."""
    if not ranks:
        return np.arange(1.0, names.count + 1)
    norms = np.full(names.count, np.nan)
    norms[names.indices(ranks)] = list(ranks.values())
    if len(invalid_indices := np.flatnonzero(~(np.isfinite(norms) & (norms > 0)))):
        cause = f'The {names.kind} "{names.all[invalid_indices[0]]}" has no rank above 0.'
        raise InputError(Problem(cause, f"Give one to every {names.kind}, or to none."))
    return norms


def _compute_radii(sets: Bits, compute_norms: Floats) -> Floats:
    members = bits.unpack_flags(sets, len(compute_norms))
    radii: Floats = np.broadcast_to(compute_norms, members.shape).max(
        axis=1, where=members, initial=0
    )
    return radii
