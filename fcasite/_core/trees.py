"""The packed forms of mined concepts."""

from dataclasses import dataclass

from fcasite._core import bits, paths
from fcasite._core.arrays import Bits, Counts, Indices


@dataclass(frozen=True, eq=False)
class IntentTree:
    """Concepts as a prefix tree, whose size does not depend on the width of the context.

    Concept c has its parent's attributes, and
    `labels[added_attributes[starts[c]:starts[c + 1]]]`.
    """

    parents: Indices
    supports: Indices
    starts: Counts
    added_attributes: Indices
    labels: Indices

    def unpack_intents(self, indices: Counts, attribute_count: int) -> Bits:
        concept_count = len(self.parents)
        if indices.size and not -concept_count <= indices.min() <= indices.max() < concept_count:
            raise IndexError(f"concept index out of range for {concept_count} concepts")
        intents = bits.make_empty(len(indices), attribute_count)
        paths.fill_intents(
            self.parents,
            self.starts,
            self.added_attributes,
            self.labels,
            indices % concept_count,
            intents,
        )
        return intents


@dataclass(frozen=True, eq=False)
class ExtentTree:
    """Concepts of `rows` as nodes in the tree of the transposed context."""

    transposed_tree: IntentTree
    nodes: Counts
    supports: Indices
    rows: Bits

    def unpack_intents(self, indices: Counts, attribute_count: int) -> Bits:
        extents = self.transposed_tree.unpack_intents(self.nodes[indices], len(self.rows))
        return bits.derive_sets(extents, self.rows, attribute_count)


ConceptTree = IntentTree | ExtentTree
