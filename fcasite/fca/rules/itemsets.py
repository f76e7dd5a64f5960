"""Frequent itemsets, which are the intents of an iceberg under the names that data mining uses."""

from dataclasses import dataclass

import numpy as np

from fcasite._core.arrays import Bits, Flags, Indices
from fcasite._core.packed import PackedSequence
from fcasite.fca.concepts import Concept, Concepts, unpack_intents
from fcasite.fca.lattice import Lattice


@dataclass(frozen=True, eq=False, repr=False)
class Itemsets(PackedSequence[Concept]):
    """Some of the concepts, the most frequent first."""

    concepts: Concepts
    indices: Indices

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def supports(self) -> Indices:
        return self.concepts.supports[self.indices]

    def intents(self) -> Bits:
        """Return the itemsets as packed sets.

        Returns:
            One row per itemset.
        """
        return self.concepts.intents(self.indices)

    def _create_items(self, indices: Indices) -> list[Concept]:
        concepts, concept_indices = self.concepts, self.indices[indices]
        return unpack_intents(
            concepts.context, concepts.intents(concept_indices), concepts.supports[concept_indices]
        )


def select_closed_itemsets(iceberg: Concepts) -> Itemsets:
    return _select_frequent(iceberg, np.ones(len(iceberg), np.bool_))


def select_maximal_itemsets(iceberg: Lattice) -> Itemsets:
    upper, lower = iceberg.edges.T
    is_maximal = np.ones(len(iceberg), np.bool_)
    is_maximal[upper[iceberg.supports[lower] > 0]] = False
    return _select_frequent(iceberg, is_maximal)


def _select_frequent(iceberg: Concepts, mask: Flags) -> Itemsets:
    # An iceberg keeps its top concept even where that is not frequent.
    indices = np.flatnonzero(mask & (iceberg.supports >= max(1, iceberg.min_support)))
    return Itemsets(
        iceberg, indices[np.argsort(-iceberg.supports[indices], kind="stable")].astype(np.int32)
    )
