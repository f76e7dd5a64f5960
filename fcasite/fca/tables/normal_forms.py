"""The normal form of a table, and its decomposition into third normal form."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts
from fcasite._core.budget import Budget
from fcasite._core.packed import unpack_names
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.tables.dependencies import Dependencies, Keys

NormalFormName = Literal["1NF", "2NF", "3NF", "BCNF"]

_WORDS_PER_BATCH = 1 << 20


@dataclass(frozen=True)
class NormalForm:
    """The highest normal form of a table, and the dependencies that violate the higher ones."""

    partial: Dependencies
    """Violations of 2NF: a proper subset of a key determines a column that is in no key."""
    transitive: Dependencies
    """Other violations of 3NF: a non-key determines a column that is in no key."""
    into_keys: Dependencies
    """Other violations of Boyce–Codd normal form: a non-key determines a column of a key."""

    @property
    def name(self) -> NormalFormName:
        """One of "1NF", "2NF", "3NF" and "BCNF"."""
        if self.partial or self.transitive:
            return "1NF" if self.partial else "2NF"
        return "3NF" if self.into_keys else "BCNF"

    @property
    def offenders(self) -> Dependencies:
        """The dependencies that violate the next higher normal form."""
        return self.partial or self.transitive or self.into_keys


@dataclass(frozen=True, slots=True)
class Relation:
    """One table of a decomposition."""

    columns: tuple[str, ...]
    """The names of its columns."""
    key: tuple[str, ...]
    """The columns of one of its minimal keys."""


def classify_normal_form(
    non_key_dependencies: Dependencies, keys: Keys, budget: Budget
) -> NormalForm:
    """Group the minimal dependencies of non-keys by the normal form that they violate."""
    is_prime = bits.count_frequencies(keys.sets, len(keys.columns)) > 0
    into_keys = is_prime[non_key_dependencies.dependents]
    others = non_key_dependencies.take(~into_keys)
    partial = _count_supersets(others.determinants, keys.sets, len(keys.columns), budget) > 0
    return NormalForm(
        others.take(partial), others.take(~partial), non_key_dependencies.take(into_keys)
    )


def synthesize_relations(cover: Rules, keys: Keys, budget: Budget) -> list[Relation]:
    """Bernstein's synthesis, from a `cover` without extraneous columns.

    The relations are in 3NF, preserve every dependency, and have a lossless join.
    """
    relations, relation_keys = cover.premises | cover.conclusions, cover.premises
    if not (
        bits.count_members(cover.closures_of(relations, budget=budget)) == len(keys.columns)
    ).any():
        relations, relation_keys = (
            np.vstack([keys.sets[:1], sets]) for sets in (relations, relation_keys)
        )
    first_indices = np.sort(np.unique(relations, axis=0, return_index=True)[1])
    relations, relation_keys = relations[first_indices], relation_keys[first_indices]
    is_maximal = _count_supersets(relations, relations, len(keys.columns), budget) == 1
    column_names = (
        unpack_names(sets[is_maximal], keys.columns) for sets in (relations, relation_keys)
    )
    return list(map(Relation, *column_names))


def _count_supersets(sets: Bits, family: Bits, width: int, budget: Budget) -> Counts:
    """For each of `sets`, the number of its supersets in `family`."""
    inverted_index = bits.transpose_sets(family, width)
    budget.spend(int(bits.count_members(sets).sum() + len(sets)) * inverted_index.shape[1])
    batches = np.array_split(sets, 1 + len(sets) * inverted_index.shape[1] // _WORDS_PER_BATCH)
    return np.concatenate(
        [bits.count_members(bits.derive_sets(b, inverted_index, len(family))) for b in batches]
    )
