"""Formal concepts, and sequences of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import count, repeat
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags, Indices, Supports
from fcasite._core.budget import Budget
from fcasite._core.mining import mine_concept_tree
from fcasite._core.packed import PackedSequence
from fcasite._core.premises import ProperPremiseSearch
from fcasite._core.trees import ConceptTree

if TYPE_CHECKING:
    from fcasite.fca.context import Context

_BATCH_WORDS = 2**18
"""The size of a batch of intents or extents that still fits the processor's cache."""
_BLOCK_CELLS = 8192


class _ExtentCache:
    """Names the extents of packed intents, a block at a time, as a walk asks for them in turn."""

    def __init__(self, context: Context, intents: Bits) -> None:
        self._context = context
        self._intents = intents
        self._block: tuple[int, list[tuple[str, ...]]] = 0, []

    def __getitem__(self, row: int) -> tuple[str, ...]:
        start, extent_names = self._block
        if not 0 <= row - start < len(extent_names):
            context = self._context
            intents = self._intents[row : row + 1 + _BLOCK_CELLS // sum(context.shape, 1)]
            self._block = start, extent_names = (
                row,
                context.object_names.unpack(context.extents_of(intents)),
            )
        return extent_names[row - start]


class Concept:
    """A set of objects (the extent) and a set of attributes (the intent) that derive each other.

    `a <= b` means that a is a subconcept of b.
    """

    __slots__ = ("_extents", "_row", "context", "intent", "support")

    def __init__(
        self,
        context: Context,
        intent: tuple[str, ...],
        support: float,
        extents: _ExtentCache | None = None,
        row: int = 0,
    ) -> None:
        self.context = context
        self.intent = intent
        self.support = support
        self._extents = extents
        self._row = row

    @property
    def extent(self) -> tuple[str, ...]:
        if self._extents is None:
            return self.context.extent(self.intent)
        return self._extents[self._row]

    def minimal_generators(self, *, budget: Budget | int | None = None) -> list[tuple[str, ...]]:
        """Find the minimal attribute sets whose closure is this concept's intent.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The sets, shortest first.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        context = self.context
        intent = pack_intents(context, [self])
        extent, all_objects = context.extents_of(np.vstack([intent, np.zeros_like(intent)]))
        search = ProperPremiseSearch(
            context.rows,
            context.columns,
            extent,
            all_objects & ~extent,
            0,
            context.shape[1],
            Budget.of(budget),
        )
        generators = np.ascontiguousarray(search.enumerate_sets(intent[0]))
        return sorted(context.attribute_names.unpack(generators), key=len)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self.intent == other.intent and (
            self.context is other.context or self.extent == other.extent
        )

    def __le__(self, other: Concept) -> bool:
        lower, upper = pack_intents(self.context, [self, other])
        return not (upper & ~lower).any()

    def __lt__(self, other: Concept) -> bool:
        return self <= other and self != other

    def __hash__(self) -> int:
        return hash(self.intent)

    def __repr__(self) -> str:
        return f"Concept(intent={self.intent}, support={self.support})"


def pack_intents(context: Context, concepts: Iterable[Concept]) -> Bits:
    """The packed intents of some concepts."""
    if isinstance(concepts, Concepts) and concepts.context is context:
        return concepts.intents()
    return context.closures_of(context.attribute_names.pack(c.intent for c in concepts))


def unpack_intents(
    context: Context, intents: Bits, supports: Supports | None = None
) -> list[Concept]:
    """The concepts with these packed intents."""
    if supports is None:
        supports = context.supports_of(intents)
    intent_names = context.attribute_names.unpack(intents)
    extents, rows = repeat(_ExtentCache(context, intents)), count()
    return list(
        map(context.concept_type, repeat(context), intent_names, supports.tolist(), extents, rows)
    )


class Concepts(PackedSequence[Concept]):
    """The concepts of a context that reach a support, in an order fixed by the context."""

    def __init__(self, context: Context, tree: ConceptTree, min_support: int) -> None:
        self.context = context
        self.min_support = min_support
        self.supports: Supports = tree.supports
        self.is_selection = False
        """Whether concepts that reach the support were left out."""
        self._tree = tree
        self._nodes: Indices | None = None  # tree node of each concept; None if unfiltered
        self._digest_indexes: dict[float, tuple[Bits, Indices]] = {}

    def __len__(self) -> int:
        return len(self.supports)

    def __contains__(self, concept: object) -> bool:
        return self._find_index(concept) >= 0

    def index(self, concept: object, start: int = 0, stop: int | None = None) -> int:
        """Find the index of a concept.

        Args:
            concept: A concept of this context.
            start: The first index to search.
            stop: The index at which the search ends. None searches to the end.

        Returns:
            The index.

        Raises:
            ValueError: `concept` is not in the searched range.
        """
        index = self._find_index(concept)
        if index not in range(len(self))[start:stop]:
            raise ValueError(f"{concept!r} is not among these concepts")
        return index

    def intents(self, indices: ArrayLike | None = None) -> Bits:
        """Return packed intents.

        Args:
            indices: Concept indices. None selects all concepts.

        Returns:
            One row per concept. Attribute i is bit i % 64 of word i // 64.
        """
        selected_indices = (
            np.arange(len(self)) if indices is None else np.asarray(indices, np.int64)
        )
        if self._nodes is not None:
            selected_indices = self._nodes[selected_indices].astype(np.int64)
        return self._tree.unpack_intents(selected_indices, self.context.shape[1])

    def extents(self, indices: ArrayLike | None = None) -> Bits:
        """Derive packed extents. They are not cached.

        Args:
            indices: Concept indices. None selects all concepts.

        Returns:
            One row per concept, packed like `intents`.
        """
        return self.context.extents_of(self.intents(indices))

    def locate(self, intents: Bits) -> Indices:
        """Find concepts by their packed intents.

        Args:
            intents: Packed intents, one per row.

        Returns:
            The index of each concept, or -1 where there is none.
        """
        indices = np.full(len(intents), -1, np.int32)
        supports, digests = self.context.supports_of(intents).tolist(), _hash_sets(intents)
        for row, (support, digest) in enumerate(zip(supports, digests, strict=True)):
            sorted_digests, concept_indices = self._get_digest_index(support)
            candidates = concept_indices[
                sorted_digests.searchsorted(digest) : sorted_digests.searchsorted(digest, "right")
            ]
            indices[row] = candidates[(self.intents(candidates) == intents[row]).all(axis=1)].max(
                initial=-1
            )
        return indices

    def evaluate(
        self, function: Callable[[Bits], NDArray[Any]], indices: ArrayLike | None = None
    ) -> NDArray[Any]:
        """Apply a function to the packed intents in batches, to bound memory use.

        Args:
            function: Maps a batch of packed intents to an array with one item each.
            indices: Concept indices. None selects all concepts.

        Returns:
            The concatenated results.
        """
        selected_indices = np.arange(len(self)) if indices is None else np.asarray(indices)
        return np.concatenate(
            [function(self.intents(batch)) for batch in self._split_indices(selected_indices)]
        )

    def count_supports(self, budget: Budget) -> Supports:
        """Recount the supports with `Context.count`, which may differ from the mined row counts.

        Args:
            budget: The budget to spend.

        Returns:
            The support of each concept.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        context = self.context
        return self.evaluate(lambda sets: context.count(derive_extents(context, sets, budget)))

    def with_supports(self, supports: Supports, min_support: int) -> Self:
        """Replace the supports, and filter by them.

        Args:
            supports: The new support of each concept.
            min_support: The minimum support, as a number of objects.

        Returns:
            The top concept and the concepts that reach `min_support`.
        """
        result = self._replace_supports(supports)
        result.min_support = min_support
        mask = result.supports >= min(min_support, self.context.size)
        return result if mask.all() else result._filter_concepts(mask)

    def _replace_supports(self, supports: Supports) -> Self:
        result = copy(self)
        result.supports, result._digest_indexes = supports, {}
        return result

    def _filter_concepts(self, mask: Flags) -> Self:
        """Some of the concepts. With any two, they must hold all that lie between those."""
        result = self._replace_supports(self.supports[mask])
        nodes = np.arange(len(self), dtype=np.int32) if self._nodes is None else self._nodes
        result._nodes = nodes[mask]
        return result

    def _get_digest_index(self, support: float) -> tuple[Bits, Indices]:
        """The sorted digests of the intents with this support, and their indices."""
        if support not in self._digest_indexes:
            concept_indices = np.flatnonzero(self.supports == support).astype(np.int32)
            digests = self.evaluate(_hash_sets, concept_indices)
            order = digests.argsort()
            self._digest_indexes[support] = digests[order], concept_indices[order]
        return self._digest_indexes[support]

    def _split_indices(self, indices: NDArray[Any]) -> Iterator[NDArray[Any]]:
        batch_size = max(1, 64 * _BATCH_WORDS // max(64, *self.context.shape))
        return (
            indices[start : start + batch_size] for start in range(0, len(indices) or 1, batch_size)
        )

    def _find_index(self, concept: object) -> int:
        if not isinstance(concept, Concept) or not (
            concept.context is self.context or concept.context == self.context
        ):
            return -1
        return int(self.locate(pack_intents(self.context, [concept]))[0])

    def _create_items(self, indices: Indices) -> list[Concept]:
        return unpack_intents(self.context, self.intents(indices), self.supports[indices])


def _hash_sets(sets: Bits) -> Bits:
    """Return a 64-bit hash of each packed set."""
    factors = np.cumprod(np.full(sets.shape[1], 0x9E3779B97F4A7C15, np.uint64))
    digests: Bits = np.dot(sets ^ (sets >> np.uint64(32)), factors)
    return digests


def derive_extents(context: Context, intents: Bits, budget: Budget) -> Bits:
    """The extents of packed intents, charged to a budget."""
    budget.spend(
        int(bits.count_members(intents).sum() + 4 * len(intents)) * context.columns.shape[1]
    )
    return context.extents_of(intents)


def mine_concepts(context: Context, min_support: int, budget: Budget) -> Concepts:
    tree = mine_concept_tree(context.rows, context.attribute_supports, min_support, budget)
    return Concepts(context, tree, min_support)
