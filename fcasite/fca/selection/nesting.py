"""The lattice of two sets of attributes, seen inside the product of the lattice of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags
from fcasite._core.budget import Budget
from fcasite.fca.context import Context
from fcasite.fca.lattice import Lattice
from fcasite.fca.operations import subcontext
from fcasite.fca.selection import parts
from fcasite.fca.selection.parts import Part


@dataclass(frozen=True, eq=False)
class Nesting:
    """All pairs of an outer and an inner concept. Pair i is `divmod(i, len(inner))`."""

    context: Context
    """That of the attributes of both."""
    outer: Part
    inner: Part

    def __len__(self) -> int:
        return len(self.outer) * len(self.inner)

    @cached_property
    def intents(self) -> Bits:
        """The attributes of both concepts of each pair."""
        outer, inner = (
            bits.renumber_members(
                part.intents,
                self.context.attribute_names.indices(part.context.attributes),
                self.context.shape[1],
            )
            for part in (self.outer, self.inner)
        )
        return (outer[:, None] | inner).reshape(len(self), -1)

    @cached_property
    def supports(self) -> Counts:
        return bits.count_members(self.context.extents_of(self.intents))

    @cached_property
    def realised(self) -> Flags:
        """Whether a pair is a concept: its objects share nothing more, on either scale."""
        extents = self.context.extents_of(self.intents)
        outer = np.repeat(self.outer.intents, len(self.inner), axis=0)
        inner = np.tile(self.inner.intents, (len(self.outer), 1))
        outer_differs = (self.outer.context.intents_of(extents) != outer).any(axis=1)
        inner_differs = (self.inner.context.intents_of(extents) != inner).any(axis=1)
        return np.asarray(~(outer_differs | inner_differs))

    @cached_property
    def introduced_objects(self) -> Bits:
        """The objects that have just the attributes of each pair."""
        return (self.outer.own_objects[:, None] & self.inner.own_objects).reshape(len(self), -1)


def compute_scale_lattice(
    context: Context, attributes: Iterable[str], budget: Budget | int | None = None
) -> Lattice:
    """The lattice of some of a context's attributes."""
    return _restrict_attributes(context, attributes).lattice(budget=budget)


def nest_lattices(context: Context, outer: Lattice, inner: Lattice) -> Nesting:
    """Nest two results of `scale_lattice`."""
    combined_context = _restrict_attributes(
        context, outer.context.attributes + inner.context.attributes
    )
    return Nesting(combined_context, parts.of(outer), parts.of(inner))


def _restrict_attributes(context: Context, attributes: Iterable[str]) -> Context:
    indices = sorted(set(context.attribute_names.indices(attributes).tolist()))
    return subcontext(context, attributes=[context.attributes[index] for index in indices])
