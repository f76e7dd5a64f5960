"""What a context can lose with its lattice unchanged, and the arrow relations that show it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags
from fcasite._core.budget import Budget
from fcasite._core.packed import unpack_names
from fcasite.fca.context import Context, validate_context
from fcasite.fca.names import Names
from fcasite.fca.operations import subcontext, take_objects

_BATCH_WORDS = 2**20
_STEPS_PER_SORTED_WORD = 400


@dataclass(frozen=True, eq=False)
class ReductionAxis:
    """The objects of a context as sets of attributes, or the attributes as sets of objects."""

    names: Names
    sets: Bits
    member_count: int
    budget: Budget
    unknown: Bits | None = None
    """For each, the members that are unknown. None if all cells are known."""

    @cached_property
    def representatives(self) -> Counts:
        """For each, the first that has the same set and the same unknown members."""
        cells = self.sets if self.unknown is None else np.hstack([self.sets, self.unknown])
        self.budget.spend(_STEPS_PER_SORTED_WORD * len(cells) + 10 * cells.size)
        keys = cells.view(np.dtype((np.void, cells.itemsize * cells.shape[1])))[:, 0]
        _, first_indices, group_indices = np.unique(keys, return_index=True, return_inverse=True)
        return first_indices[group_indices].astype(np.int64)

    @cached_property
    def distinct(self) -> Counts:
        """The indices of the sets that clarification keeps."""
        return np.flatnonzero(self.representatives == np.arange(len(self.sets)))

    @cached_property
    def arrows(self) -> Bits:
        """For each, what it lacks although all with a strictly larger set have it."""
        if self.unknown is not None:
            return replace(self, unknown=None).arrows & ~self.unknown
        sets, set_count = self.sets[self.distinct], len(self.distinct)
        self.budget.spend(
            int(bits.count_members(sets).sum() + 4 * set_count) * (set_count // 64 + 1)
        )
        sets_by_member = bits.transpose_sets(sets, self.member_count)
        arrows = np.empty_like(sets)
        for batch in np.array_split(np.arange(set_count), set_count**2 // (64 * _BATCH_WORDS) + 1):
            larger = bits.derive_sets(sets[batch], sets_by_member, set_count)
            larger &= ~bits.from_pairs(np.arange(len(batch)), batch, len(batch), set_count)
            self.budget.spend(int(bits.count_members(larger).sum()) * (sets.shape[1] + 2))
            arrows[batch] = bits.derive_sets(larger, sets, self.member_count) & ~sets[batch]
        return arrows[np.searchsorted(self.distinct, self.representatives)]

    @cached_property
    def irreducible(self) -> Counts:
        """The indices of the sets that reduction keeps."""
        return np.setdiff1d(self.distinct, self.reducible, assume_unique=True)

    @cached_property
    def reducible(self) -> Counts:
        """The indices of the distinct ones whose set is an intersection of other sets.

        A set with unknown members is neither reducible nor one of those others.
        """
        if self.unknown is None:
            return self.distinct.compress(bits.count_members(self.arrows[self.distinct]) == 0)
        complete = self._select_complete(self.distinct)
        if not len(complete):
            return complete
        return complete[replace(self, sets=self.sets[complete], unknown=None).reducible]

    def _select_complete(self, indices: Counts) -> Counts:
        """Those of `indices` whose sets have no unknown member."""
        return (
            indices
            if self.unknown is None
            else indices[bits.count_members(self.unknown[indices]) == 0]
        )

    def find_supersets(self, indices: Counts) -> Bits:
        """Express reducible sets as intersections of irreducible ones.

        Args:
            indices: Indices of reducible sets.

        Returns:
            For each index, the packed indices of the irreducible sets whose intersection is its
            set.
        """
        candidates = self._select_complete(self.irreducible)
        candidate_sets = self.sets[candidates]
        inclusions = bits.unpack_flags(
            bits.find_supersets(self.sets[indices], candidate_sets), len(candidate_sets)
        )
        find_supersets = np.zeros((len(indices), len(self.sets)), np.bool_)
        for superset, larger in zip(find_supersets, inclusions, strict=True):
            selected_indices = _select_intersecting_sets(candidate_sets[larger], self.member_count)
            superset[candidates[larger][selected_indices]] = True
        return bits.pack_flags(find_supersets)

    def merged(self) -> dict[str, str]:
        """List the duplicates that clarification removes.

        Returns:
            For each removed name, the name of its representative.
        """
        names, representatives = self.names.all, self.representatives.tolist()
        return {
            names[index]: names[representative]
            for index, representative in enumerate(representatives)
            if representative != index
        }

    def dropped(self) -> dict[str, tuple[str, ...]]:
        """List the further names that reduction removes.

        Returns:
            For each removed name, the names whose intersection it is.
        """
        names, indices = self.names.all, self.reducible
        find_supersets = unpack_names(self.find_supersets(indices), names)
        return {
            names[index]: superset
            for index, superset in zip(indices.tolist(), find_supersets, strict=True)
        }


def _select_intersecting_sets(sets: Bits, member_count: int) -> list[int]:
    """Few of these sets that have the intersection of all: the smallest that each add something."""
    intersection = bits.make_full(member_count)[0]
    selected_indices = []
    while len(sets) and (
        remaining_sizes := bits.count_members(sets & intersection)
    ).min() < bits.count_members(intersection):
        selected_indices.append(int(remaining_sizes.argmin()))
        intersection &= sets[selected_indices[-1]]
    return selected_indices


class Reduction:
    """The clarification and the reduction of a context. Each result is computed on first use.

    Args:
        context: A crisp context.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Raises:
        InputError: `context` is not a crisp `Context`.

    >>> pets = Context([[1, 1], [1, 1], [0, 1]], ["cat", "lynx", "dog"], ["purrs", "furry"])
    >>> Reduction(pets).objects.merged()
    {'lynx': 'cat'}
    """

    def __init__(self, context: Context, *, budget: Budget | int | None = None) -> None:
        validate_context(context, "Reduction")
        self.context = context
        budget = Budget.of(budget)
        self.objects = ReductionAxis(context.object_names, context.rows, context.shape[1], budget)
        """The objects, as sets of attributes. `attributes` is the dual."""
        self.attributes = ReductionAxis(
            context.attribute_names, context.columns, context.shape[0], budget
        )
        if context.has_unknown:
            self.objects = replace(self.objects, unknown=context.unknown_rows)
            self.attributes = replace(self.attributes, unknown=context.unknown_columns)

    def clarified(self) -> Context:
        """Remove duplicate rows and columns.

        Returns:
            The context with the first row and column of each group of duplicates.
        """
        return self._take_subcontext(self.objects.distinct, self.attributes.distinct)

    def reduced(self) -> Context:
        """Remove duplicate and reducible rows and columns.

        Returns:
            A context with an isomorphic lattice: the smallest one, if all cells are known.
        """
        return self._take_subcontext(self.objects.irreducible, self.attributes.irreducible)

    def down_arrows(self) -> Flags:
        """Compute the relation g ↙ m: g lacks m, but every object with a larger intent has it.

        Returns:
            A Boolean array in the shape of the context.
        """
        return bits.unpack_flags(self.objects.arrows, self.context.shape[1])

    def up_arrows(self) -> Flags:
        """Compute the relation g ↗ m: g lacks m, but has every attribute with a larger extent.

        Returns:
            A Boolean array in the shape of the context.
        """
        return bits.unpack_flags(self.attributes.arrows, self.context.shape[0]).T

    def _take_subcontext(self, objects: Counts, attributes: Counts) -> Context:
        names = map(self.context.attributes.__getitem__, attributes.tolist())
        return subcontext(take_objects(self.context, objects), attributes=names)
