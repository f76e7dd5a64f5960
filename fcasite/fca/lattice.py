"""Concept lattices: the concepts with their order, and the operations on them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from fcasite._core import bits, orders
from fcasite._core.arrays import Bits, Counts, Flags, Indices, Supports
from fcasite._core.budget import Budget
from fcasite._core.covers import reverse_edges
from fcasite._core.mining import mine_concept_lattice, mine_concept_tree
from fcasite._core.trees import ConceptTree
from fcasite.errors import InputError, Problem
from fcasite.fca.concepts import Concept, Concepts, derive_extents, pack_intents, unpack_intents
from fcasite.fca.display import Displayable

if TYPE_CHECKING:
    from fcasite.fca.context import Context


class Lattice(Concepts, Displayable):
    """Concepts with their cover edges. With a `min_support`, this iceberg may have no bottom.

    Operations that name a concept by its definition, such as `infimum`, work in the context. So
    on an iceberg they may give a concept that is too small to be in it.
    """

    edges: Indices
    """An (n, 2) array with the indices of (upper, lower) neighbours, sorted by the upper."""

    def __init__(
        self, context: Context, tree: ConceptTree, min_support: int, edges: Indices
    ) -> None:
        super().__init__(context, tree, min_support)
        self.edges = edges

    @property
    def top(self) -> Concept:
        """The concept with the most objects."""
        return self[int(self.supports.argmax())]

    @property
    def bottom(self) -> Concept:
        """The concept with the fewest objects. An iceberg has none."""
        self._require_bottom("a bottom")
        return self[int(self.supports.argmin())]

    def attribute_concept(self, attribute: str) -> Concept:
        """Find the concept that a diagram labels with an attribute.

        Args:
            attribute: An attribute name.

        Returns:
            The largest concept whose intent contains `attribute`.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        return self._close_attributes(self.context.attribute_names.pack([attribute]))

    def object_concept(self, name: str) -> Concept:
        """Find the concept that a diagram labels with an object.

        Args:
            name: An object name.

        Returns:
            The smallest concept whose extent contains the object.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        return self._close_attributes(
            self.context.intents_of(self.context.object_names.pack([name]))
        )

    def infimum(self, concepts: Iterable[Concept]) -> Concept:
        """Compute the meet of concepts.

        Args:
            concepts: Concepts of this context.

        Returns:
            The concept whose extent is the intersection of their extents.
        """
        intents = pack_intents(self.context, concepts)
        return self._close_attributes(np.bitwise_or.reduce(intents, keepdims=True))

    def supremum(self, concepts: Iterable[Concept]) -> Concept:
        """Compute the join of concepts.

        Args:
            concepts: Concepts of this context.

        Returns:
            The concept whose intent is the intersection of their intents.
        """
        intents = pack_intents(self.context, concepts)
        all_concepts = bits.make_full(len(intents))
        return self._close_attributes(
            bits.derive_sets(all_concepts, intents, self.context.shape[1])
        )

    def weak_negation(self, concept: Concept) -> Concept:
        """Compute the weak negation of a concept.

        Args:
            concept: A concept of this context.

        Returns:
            The smallest concept that contains all objects outside `concept`.
        """
        extent = self.context.extents_of(pack_intents(self.context, [concept]))
        return self._close_attributes(
            self.context.intents_of(_complement_sets(extent, self.context.shape[0]))
        )

    def weak_opposition(self, concept: Concept) -> Concept:
        """Compute the weak opposition of a concept.

        Args:
            concept: A concept of this context.

        Returns:
            The largest concept that has all attributes which `concept` lacks.
        """
        intent = pack_intents(self.context, [concept])
        return self._close_attributes(_complement_sets(intent, self.context.shape[1]))

    def upper_neighbours(self, concept: Concept) -> list[Concept]:
        """List the upper covers of a concept.

        Args:
            concept: A concept of this context.

        Returns:
            The concepts one edge above `concept`.

        Raises:
            ValueError: `concept` is not in this lattice.
        """
        return self._create_items(self._cover_graph.dual.get_lower_neighbours(self.index(concept)))

    def lower_neighbours(self, concept: Concept) -> list[Concept]:
        """List the lower covers of a concept.

        Args:
            concept: A concept of this context.

        Returns:
            The concepts one edge below `concept`.

        Raises:
            ValueError: `concept` is not in this lattice.
        """
        return self._create_items(self._cover_graph.get_lower_neighbours(self.index(concept)))

    def subconcepts(self, concept: Concept) -> Self:
        """Select the principal ideal of a concept.

        Args:
            concept: A concept of this context.

        Returns:
            The lattice of `concept` and all concepts below it.
        """
        intent = pack_intents(self.context, [concept])
        return self._select_concepts(
            self.evaluate(lambda intents: bits.count_members(intent & ~intents) == 0)
        )

    def superconcepts(self, concept: Concept) -> Self:
        """Select the principal filter of a concept.

        Args:
            concept: A concept of this context.

        Returns:
            The lattice of `concept` and all concepts above it.
        """
        intent = pack_intents(self.context, [concept])
        return self._select_concepts(
            self.evaluate(lambda intents: bits.count_members(intents & ~intent) == 0)
        )

    def sublattice(
        self, concepts: Iterable[Concept], *, budget: Budget | int | None = None
    ) -> Lattice:
        """Generate a sublattice.

        Args:
            concepts: Concepts of this context.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The closure of `concepts` under meets and joins.

        Raises:
            InputError: `concepts` is empty.
            BudgetExceeded: The work exceeds `budget`.
        """
        budget = Budget.of(budget)
        intents = pack_intents(self.context, concepts)
        if not len(intents):
            raise InputError(Problem("`concepts` is empty.", "Give one or more."))
        tree, edges = _generate_sublattice(self.context, intents, budget)
        result = Lattice(self.context, tree, 0, edges)
        result.supports = result.count_supports(budget)
        result.is_selection = True
        return result

    def join_irreducibles(self) -> list[Concept]:
        """List the concepts that are not a join of other concepts.

        Returns:
            The concepts with exactly one lower neighbour.

        Raises:
            InputError: The lattice is an iceberg without a bottom concept.
        """
        self._require_bottom("join-irreducibles")
        return self._create_items(
            np.flatnonzero(self._cover_graph.lower_counts == 1).astype(np.int32)
        )

    def meet_irreducibles(self) -> list[Concept]:
        """List the concepts that are not a meet of other concepts.

        Returns:
            The concepts with exactly one upper neighbour.
        """
        return self._create_items(
            np.flatnonzero(self._cover_graph.upper_counts == 1).astype(np.int32)
        )

    def height(self) -> int:
        """Compute the height.

        Returns:
            The number of edges in the longest chain.
        """
        return self._cover_graph.height

    def width(self, *, budget: Budget | int | None = None) -> int:
        """Compute the width.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The size of the largest antichain.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        return self._cover_graph.compute_width(Budget.of(budget))

    def is_modular(self, *, budget: Budget | int | None = None) -> bool:
        """Test the modular law.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            Whether x ∨ (y ∧ z) = (x ∨ y) ∧ z for all x ≤ z.

        Raises:
            InputError: The lattice is an iceberg without a bottom concept.
            BudgetExceeded: The work exceeds `budget`.
        """
        self._require_bottom("a modular law")
        return self._cover_graph.is_modular(Budget.of(budget))

    def is_distributive(self, *, budget: Budget | int | None = None) -> bool:
        """Test the distributive law.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            Whether x ∧ (y ∨ z) = (x ∧ y) ∨ (x ∧ z) for all x, y and z.

        Raises:
            InputError: The lattice is an iceberg without a bottom concept.
            BudgetExceeded: The work exceeds `budget`.
        """
        self._require_bottom("a distributive law")
        return self._cover_graph.is_distributive(Budget.of(budget))

    @property
    def has_bottom(self) -> bool:
        """Whether one concept lies below all others, as it must in a lattice proper."""
        return bool(np.count_nonzero(self._cover_graph.lower_counts == 0) == 1)

    @cached_property
    def _cover_graph(self) -> _CoverGraph:
        return _CoverGraph(self.edges, self.supports)

    def _close_attributes(self, attributes: Bits) -> Concept:
        return unpack_intents(self.context, self.context.closures_of(attributes))[0]

    def _require_bottom(self, subject: str) -> None:
        if not self.has_bottom:
            cause = f"An iceberg lacks the smallest concepts, which {subject} would need."
            raise InputError(Problem(cause, "Compute the lattice without `min_support`."))

    def _select_concepts(self, mask: Flags) -> Self:
        selection = self._filter_concepts(mask)
        selection.is_selection = self.is_selection or len(selection) < len(self)
        return selection

    def _filter_concepts(self, mask: Flags) -> Self:
        result = super()._filter_concepts(mask)
        vars(result).pop("_covers", None)
        new_indices = np.cumsum(mask, dtype=np.int32) - 1
        result.edges = new_indices[self.edges[mask[self.edges[:, 0]] & mask[self.edges[:, 1]]]]
        return result


def _complement_sets(sets: Bits, member_count: int) -> Bits:
    return sets ^ bits.make_full(member_count)


def mine_lattice(context: Context, min_support: int, budget: Budget) -> Lattice:
    tree, edges = mine_concept_lattice(
        context.rows, context.attribute_supports, min_support, budget
    )
    return Lattice(context, tree, min_support, edges)


@dataclass(frozen=True, eq=False)
class _CoverGraph:
    """The cover relation of a lattice, which determines its height, width and laws."""

    edges: Indices
    """(upper, lower) neighbours, sorted by the upper."""
    supports: Supports
    """They fall along every edge."""

    @cached_property
    def lower_counts(self) -> Counts:
        """How many lower neighbours each element has."""
        return np.diff(self._starts)

    @cached_property
    def upper_counts(self) -> Counts:
        counts = np.zeros(len(self.supports), np.int64)
        np.add.at(counts, self._lowers, 1)  # `bincount` would first copy them all into 64 bits.
        return counts

    def get_lower_neighbours(self, element: int) -> Indices:
        """The lower neighbours of an element."""
        return self.edges[self._starts[element] : self._starts[element + 1], 1]

    @cached_property
    def dual(self) -> _CoverGraph:
        """The same elements, upside down."""
        identity = np.arange(len(self.supports), dtype=np.int32)
        return _CoverGraph(reverse_edges(self.edges, identity), -self.supports)

    @cached_property
    def height(self) -> int:
        return int(self._depths.max(initial=0))

    def compute_width(self, budget: Budget) -> int:
        return orders.compute_width(self._starts, self._lowers, budget)

    def is_modular(self, budget: Budget) -> bool:
        """Birkhoff: two elements have a common upper neighbour exactly if they have a lower one."""
        lower_pair_count, upper_pair_count = (
            int(counts @ (counts - 1)) // 2 for counts in (self.lower_counts, self.upper_counts)
        )
        return lower_pair_count == upper_pair_count and lower_pair_count == orders.count_diamonds(
            self._starts, self._lowers, budget
        )

    def is_distributive(self, budget: Budget) -> bool:
        """Markowsky: exactly if all maximal chains have an edge for each irreducible of a kind."""
        budget.spend(4 * len(self.edges))
        join_irreducible_count, meet_irreducible_count = (
            np.count_nonzero(c == 1) for c in (self.lower_counts, self.upper_counts)
        )
        # Each edge goes down by a level at least, so this sum tells whether any skips one.
        total_depth_change = self._depths @ (self.upper_counts - self.lower_counts)
        return bool(
            join_irreducible_count == meet_irreducible_count == self.height
            and total_depth_change == len(self.edges)
        )

    @cached_property
    def _depths(self) -> Indices:
        descending_order = np.argsort(-self.supports, kind="stable").astype(np.int32)
        return orders.compute_depths(self._starts, self._lowers, descending_order)

    @cached_property
    def _starts(self) -> Counts:
        elements = np.arange(len(self.supports) + 1, dtype=np.int32)
        return np.searchsorted(self.edges[:, 0], elements).astype(np.int64)

    @cached_property
    def _lowers(self) -> Indices:
        return np.ascontiguousarray(self.edges[:, 1])


def _generate_sublattice(
    context: Context, intents: Bits, budget: Budget
) -> tuple[ConceptTree, Indices]:
    """Close one or more intents under joins and meets in turn, until neither adds one.

    Their joins are the concepts of a table of themselves, whose supports are not the context's.
    """
    object_count, attribute_count = context.shape
    while True:
        tree, edges = mine_concept_lattice(
            intents, bits.count_frequencies(intents, attribute_count), 1, budget
        )
        joins = tree.unpack_intents(np.arange(len(tree.supports)), attribute_count)
        meets = _enumerate_intersections(
            _find_meet_irreducible_extents(context, joins, edges, budget), object_count, budget
        )
        if len(meets) == len(joins):
            return tree, edges
        intents = context.intents_of(meets)


def _find_meet_irreducible_extents(
    context: Context, intents: Bits, edges: Indices, budget: Budget
) -> Bits:
    """The extents of the concepts that are not the meet of their upper neighbours.

    They have the same meets as all, and are often far fewer.
    """
    inherited_intents = np.zeros_like(intents)
    for word in range(intents.shape[1]):
        np.bitwise_or.at(inherited_intents[:, word], edges[:, 1], intents[edges[:, 0], word])
    has_upper = np.bincount(edges[:, 1], minlength=len(intents)) > 0
    candidates = np.flatnonzero((inherited_intents != intents).any(axis=1) | ~has_upper)
    extents = derive_extents(context, intents[candidates], budget)
    upper_meets = derive_extents(context, inherited_intents[candidates], budget)
    irreducible_extents: Bits = extents[
        (extents != upper_meets).any(axis=1) | ~has_upper[candidates]
    ]
    return irreducible_extents


def _enumerate_intersections(sets: Bits, member_count: int, budget: Budget) -> Bits:
    """All intersections of one or more sets: the extents of a table that has them as columns."""
    tree = mine_concept_tree(
        bits.transpose_sets(sets, member_count), bits.count_members(sets), 0, budget
    )
    subsets = tree.unpack_intents(np.arange(len(tree.supports)), len(sets))
    return bits.derive_sets(subsets[subsets.any(axis=1)], sets, member_count)
