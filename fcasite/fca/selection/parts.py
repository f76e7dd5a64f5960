"""Parts of a concept lattice that are small enough to draw, each with its own order and labels."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags, Indices, Supports
from fcasite._core.budget import Budget
from fcasite.fca.concepts import Concepts
from fcasite.fca.context import Context, validate_context
from fcasite.fca.lattice import Lattice
from fcasite.fca.selection.stability import rank_by_stability

Kind = Literal[
    "whole", "iceberg", "largest", "stable", "aoc", "above", "below", "chosen", "related"
]


@dataclass(frozen=True, eq=False)
class Part:
    """Some concepts of a context, ordered among themselves.

    An edge joins two concepts with none of this part between them. A concept has the attributes
    that are introduced at or above it and the objects that are introduced at or below it, as in
    a whole lattice. But where a part lacks the concept of an object or attribute, several
    concepts introduce it.
    """

    context: Context
    intents: Bits
    edges: Indices
    """An (n, 2) array with the indices of (upper, lower) neighbours."""
    kind: Kind
    min_support: float = 0
    """No concept with fewer objects was considered."""
    anchor: tuple[str, ...] = ()
    """The intent of the concept that the part lies above or below."""
    omitted: int = 0
    """How many small concepts of an "aoc", "above" or "below" part did not fit its limit."""

    def __len__(self) -> int:
        return len(self.intents)

    @property
    def complete(self) -> bool:
        return self.kind == "whole"

    @cached_property
    def extents(self) -> Bits:
        return self.context.extents_of(self.intents)

    @cached_property
    def supports(self) -> Supports:
        return self.context.count(self.extents)

    @cached_property
    def own_attributes(self) -> Bits:
        """For each concept, the attributes that none above it has."""
        return _subtract_inherited(self.intents, self.edges[:, 0], self.edges[:, 1])

    @cached_property
    def own_objects(self) -> Bits:
        """For each concept, the objects that none below it has."""
        return _subtract_inherited(self.extents, self.edges[:, 1], self.edges[:, 0])


def _subtract_inherited(sets: Bits, sources: Indices, targets: Indices) -> Bits:
    result = sets.copy()
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        result[target] &= ~sets[source]
    return result


def of(concepts: Concepts) -> Part:
    """All of a lattice or an iceberg, with its concepts in their order."""
    context, intents = concepts.context, concepts.intents()
    edges = concepts.edges if isinstance(concepts, Lattice) else _compute_cover_edges(intents)
    if concepts.is_selection:
        return Part(context, intents, edges, "chosen", concepts.min_support)
    if _is_whole_lattice(concepts):
        return Part(context, intents, edges, "whole")
    return Part(context, intents, edges, "iceberg", concepts.min_support)


def _is_whole_lattice(concepts: Concepts) -> bool:
    """Whether the bottom concept reaches `min_support`, or is the top too."""
    context = concepts.context
    bottom = context.supports_of(bits.make_full(context.shape[1]))[0]
    return bool(bottom >= min(concepts.min_support, context.size))


def largest(concepts: Concepts, limit: int) -> Part:
    """The largest iceberg of at most `limit` concepts.

    Where so many concepts have one support that this would leave next to nothing, the first of
    those are taken too, and the part's kind is "largest".
    """
    if len(concepts) <= limit:
        return of(concepts)
    indices = _select_largest(concepts.supports, limit)
    min_support = concepts.supports[indices].min().item()
    splits_tie = np.count_nonzero(concepts.supports >= min_support) > len(indices)
    kind: Kind = "largest" if splits_tie else "iceberg"
    return create_part(concepts.context, concepts.intents(indices), kind, min_support)


def most_stable(concepts: Concepts, limit: int, *, budget: Budget | int | None = None) -> Part:
    """The top, and the most stable of the other concepts that have objects: `limit` in all."""
    return best(concepts, rank_by_stability(concepts, limit, Budget.of(budget)), limit, "stable")


def best(concepts: Concepts, ranked: Counts, limit: int, kind: Kind = "chosen") -> Part:
    """The top, and the concepts at the first of these indices: `limit` in all."""
    indices = np.sort(np.append(0, ranked[ranked != 0][: limit - 1]))
    if len(indices) == len(concepts):
        return of(concepts)
    return create_part(concepts.context, concepts.intents(indices), kind, concepts.min_support)


def order_descriptions(context: Context, descriptions: Bits) -> Part:
    """The top and the distinct non-empty extents of `descriptions`, ordered by inclusion.

    The intents are not closed: each is the union of the descriptions at or above its node, so that
    no label shows an attribute that merely follows from them.
    """
    descriptions = np.vstack([context.attribute_names.pack([()]), descriptions])
    extents = context.extents_of(descriptions)
    indices = np.sort(np.unique(extents, axis=0, return_index=True)[1])
    indices = indices[context.count(extents[indices]) > 0]
    descriptions, extents = descriptions[indices], extents[indices]
    is_superset = bits.unpack_flags(bits.find_supersets(extents, extents), len(extents))
    intents = np.array([np.bitwise_or.reduce(descriptions[flags]) for flags in is_superset])
    return create_part(context, intents, "chosen", 0)


def aoc_poset(context: Context, limit: int | None = None, min_support: int = 0) -> Part:
    """Select the attribute concepts and the object concepts.

    Args:
        context: The context.
        limit: The maximum number of concepts. The largest are kept. None is unlimited.
        min_support: The minimum number of objects in a concept.

    Returns:
        The concepts with their cover edges.

    Raises:
        InputError: `context` is not a crisp `Context`.
    """
    validate_context(context, "aoc_poset")
    intents = np.unique(np.vstack([context.intents_of(context.columns), context.rows]), axis=0)
    if not len(intents):
        return of(context.lattice())
    supports = context.supports_of(intents)
    frequent = np.flatnonzero(supports >= min(min_support, supports.max()))
    frequent = frequent[np.argsort(-supports[frequent], kind="stable")]
    indices = frequent[_select_largest(supports[frequent], limit)]
    part = create_part(context, intents[indices], "aoc", min_support)
    return replace(part, omitted=len(frequent) - len(indices))


def above(
    context: Context,
    attributes: Iterable[str],
    limit: int | None = None,
    min_support: int = 0,
    *,
    budget: Budget | int | None = None,
) -> Part:
    """The concept of these attributes and all above it, or the `limit` largest of those."""
    intent = context.closures_of(context.attribute_names.pack([attributes]))
    subcontext = Context.from_rows(context.rows & intent, None, context.attributes)
    concepts = subcontext.concepts(min_support, budget=budget)
    # The attributes outside the intent have no objects left, which makes a bottom of their own.
    candidates = np.flatnonzero((concepts.supports > 0) | (not context.extents_of(intent).any()))
    return _create_anchored_part(context, intent, "above", concepts, candidates, limit)


def below(
    context: Context,
    attributes: Iterable[str],
    limit: int | None = None,
    min_support: int = 0,
    *,
    budget: Budget | int | None = None,
) -> Part:
    """The concept of these attributes and all below it, or the `limit` largest of those."""
    intent = context.closures_of(context.attribute_names.pack([attributes]))
    objects = bits.unpack_flags(context.extents_of(intent)[0], context.shape[0])
    subcontext = Context.from_rows(context.rows[objects], None, context.attributes)
    concepts = subcontext.concepts(min_support, budget=budget)
    return _create_anchored_part(
        context, intent, "below", concepts, np.arange(len(concepts)), limit
    )


def _create_anchored_part(
    context: Context,
    intent: Bits,
    kind: Kind,
    concepts: Concepts,
    candidates: Counts,
    limit: int | None,
) -> Part:
    supports = concepts.supports[candidates]
    if context.min_degree < 1:  # the rows were counted, of which none weighs more than 1
        supports = concepts.evaluate(context.supports_of, candidates)
        frequent = supports >= min(concepts.min_support, supports.max())
        candidates, supports = candidates[frequent], supports[frequent]
    indices = candidates[_select_largest(supports, limit)]
    part = create_part(context, concepts.intents(indices), kind, concepts.min_support)
    anchor = context.attribute_names.unpack(intent)[0]
    return replace(part, anchor=anchor, omitted=len(candidates) - len(indices))


def _select_largest(supports: Indices | Counts, limit: int | None) -> Counts:
    """Select up to `limit` largest supports. Split a tie only if under a quarter would remain."""
    if limit is None or len(supports) <= limit:
        return np.arange(len(supports))
    cutoff = np.partition(supports, -limit - 1)[-limit - 1]
    indices = np.flatnonzero(supports > cutoff)
    if 4 * len(indices) >= limit:
        return indices
    return np.sort(np.append(indices, np.flatnonzero(supports == cutoff)[: limit - len(indices)]))


def create_part(context: Context, intents: Bits, kind: Kind, min_support: float) -> Part:
    return Part(context, intents, _compute_cover_edges(intents), kind, min_support)


def _compute_cover_edges(intents: Bits) -> Indices:
    concept_count = len(intents)
    subconcepts = bits.find_supersets(intents, intents)
    diagonal = bits.from_pairs(
        np.arange(concept_count), np.arange(concept_count), concept_count, concept_count
    )
    subconcepts &= ~diagonal
    # What lies below none of the concepts below: an intersection of complements.
    is_cover: Flags = bits.unpack_flags(
        subconcepts & bits.derive_sets(subconcepts, ~subconcepts, concept_count), concept_count
    )
    return np.ascontiguousarray(np.argwhere(is_cover), np.int32)
