"""Functional dependencies and keys of a many-valued table."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from fcasite._core import bits, profiling
from fcasite._core.arrays import Bits, Counts, Flags, Indices
from fcasite._core.budget import Budget
from fcasite._core.packed import PackedSequence, unpack_names
from fcasite.errors import InputError, Problem
from fcasite.fca.rules.syntax import Rule
from fcasite.fca.support import parse_fraction, resolve_max_length


@dataclass(frozen=True, slots=True)
class Dependency:
    """Rows that agree on the determinant's columns agree on the dependent column."""

    determinant: tuple[str, ...]
    """The columns on the left side."""
    dependent: str
    """The column on the right side."""
    exceptions: int = 0
    """The minimum number of rows to remove for the dependency to hold."""

    def __str__(self) -> str:
        return str(Rule(self.determinant, (self.dependent,)))


class Dependencies(PackedSequence[Dependency]):
    """A read-only sequence of `Dependency`, stored as arrays."""

    def __init__(
        self,
        columns: tuple[str, ...],
        determinants: Bits,
        dependents: Indices,
        exceptions: Indices | None = None,
    ) -> None:
        self.columns = columns
        self.determinants = determinants
        self.dependents = dependents
        self.exceptions = np.zeros_like(dependents) if exceptions is None else exceptions

    def __len__(self) -> int:
        return len(self.dependents)

    def take(self, selection: Indices | Counts | Flags) -> Self:
        """Select dependencies.

        Args:
            selection: Indices, or a Boolean mask.

        Returns:
            The selected dependencies.
        """
        parts = self.determinants[selection], self.dependents[selection], self.exceptions[selection]
        return type(self)(self.columns, *parts)

    @property
    def lengths(self) -> Counts:
        """The number of columns in each determinant."""
        return bits.count_members(self.determinants)

    @property
    def dependent_sets(self) -> Bits:
        """Each dependent as a packed set of one column."""
        return bits.from_pairs(np.arange(len(self)), self.dependents, len(self), len(self.columns))

    def _create_items(self, indices: Indices) -> list[Dependency]:
        determinants = unpack_names(self.determinants[indices], self.columns)
        dependents = map(self.columns.__getitem__, self.dependents[indices].tolist())
        return list(map(Dependency, determinants, dependents, self.exceptions[indices].tolist()))


class Keys(PackedSequence[tuple[str, ...]]):
    """A read-only sequence of keys, shortest first. Each is a tuple of column names."""

    def __init__(self, columns: tuple[str, ...], sets: Bits) -> None:
        self.columns = columns
        self.sets = sets

    def __len__(self) -> int:
        return len(self.sets)

    def _create_items(self, indices: Indices) -> list[tuple[str, ...]]:
        return unpack_names(self.sets[indices], self.columns)


def find_minimal_dependencies(
    codes: Indices,
    columns: tuple[str, ...],
    max_error: float | str,
    max_length: int | None,
    budget: Budget,
) -> Dependencies:
    max_size = resolve_max_length(max_length, len(columns))
    if max_exceptions := count_tolerated_rows(max_error, codes.shape[1]):
        arrays = profiling.mine_approximate_dependencies(codes, max_exceptions, max_size, budget)
        return Dependencies(columns, *arrays)
    determinants, dependents, _ = profiling.mine_dependencies(codes, max_size, budget)
    return Dependencies(columns, determinants, dependents)


def find_minimal_keys(
    codes: Indices, columns: tuple[str, ...], max_length: int | None, budget: Budget
) -> Keys:
    max_size = resolve_max_length(max_length, len(columns))
    return Keys(columns, profiling.mine_keys(codes, max_size, budget))


def count_tolerated_rows(max_error: float | str, row_count: int) -> int:
    """The number of rows that may violate a dependency at `max_error`, such as 0.01 or "1%"."""
    if (fraction := parse_fraction(max_error)) == 1:
        cause = f'max_error is "{max_error}", which would allow every row to be an exception.'
        raise InputError(Problem(cause, "Use a fraction below 100%, such as 1% or 0.01."))
    return math.floor(fraction * row_count)
