"""Fuzzy sets as packed crisp ones, with a member for each base name and each grade above 0."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Self

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags, Indices
from fcasite.errors import InputError, Problem
from fcasite.fca.fuzzy.chain import GradeChain
from fcasite.fca.names import Names
from fcasite.fca.rules.name_resolution import NameResolver

FuzzySet = Mapping[str, float | str] | Iterable[str]
"""A degree or a grade's word for each name; or names, such as "pain" and "fever ≥ ⅔"."""

_THRESHOLD_PATTERN = re.compile(r"(.+?)\s*(?:≥|>=)\s*(.+)", re.DOTALL)


class GradeNames(NameResolver):
    """One name per base name and grade, grouped by base name.

    Args:
        base_names: The names without grades.
        chain: The grades.
        suffixes: For each base name, its suffix at each grade above 0.
    """

    def __init__(self, base_names: Names, chain: GradeChain, suffixes: list[list[str]]) -> None:
        self.base_names, self.chain, self.suffixes = base_names, chain, suffixes
        self._grade_count = len(chain) - 1
        explicit = None if base_names.explicit is None else self.all
        super().__init__(base_names.kind, base_names.count * self._grade_count, explicit)

    @classmethod
    def from_objects(cls, objects: Names, chain: GradeChain) -> Self:
        suffixes = [*(f" ({numeral})" for numeral in chain.numerals[1:-1]), ""]
        return cls(objects, chain, [suffixes] * objects.count)

    @classmethod
    def from_attributes(cls, attributes: Names, chain: GradeChain, two_valued: Flags) -> Self:
        """Name the grades of `attributes`. The top grade of a two-valued one has no suffix."""
        suffixes = [f" ≥ {label}" for label in chain.labels[1:]]
        bare_suffixes = [*suffixes[:-1], ""]
        return cls(attributes, chain, [bare_suffixes if flag else suffixes for flag in two_valued])

    @cached_property
    def all(self) -> tuple[str, ...]:
        pairs = zip(self.base_names.all, self.suffixes, strict=True)
        return tuple(name + suffix for name, suffixes in pairs for suffix in suffixes)

    def list_grade_names(self, base_name: str) -> tuple[str, ...]:
        """The names of `base_name` at each grade, from the lowest."""
        start = int(self.base_names.indices([base_name])[0]) * self._grade_count
        return self.all[start : start + self._grade_count]

    def pack(self, sets: Iterable[FuzzySet]) -> Bits:
        """Each grade with all below it. A degree between two grades counts as the lower one."""
        name_sets = (
            self._to_grade_names(fuzzy_set) if isinstance(fuzzy_set, Mapping) else fuzzy_set
            for fuzzy_set in sets
        )
        return self._pack_levels(self.to_levels(super().pack(name_sets)), np.less_equal)

    def to_levels(self, sets: Bits) -> Indices:
        """For each set and base name, the index in the chain of its highest grade."""
        flags = bits.unpack_flags(sets, self.count).reshape(
            len(sets), self.base_names.count, self._grade_count
        )
        to_levels = np.zeros(flags.shape[:2], np.int32)
        for step in range(self._grade_count):
            to_levels[flags[:, :, step]] = step + 1
        return to_levels

    @cached_property
    def displayed(self) -> Flags:
        """All grades, except the lower ones of a name that has no suffix at its top grade."""
        flags = [[bool(row[-1])] * (self._grade_count - 1) + [True] for row in self.suffixes]
        return np.array(flags, np.bool_).reshape(-1)

    def drop_partial(self, sets: Bits) -> Bits:
        is_top_grade = np.arange(1, self.count + 1) % self._grade_count == 0
        return sets & bits.pack_flags(is_top_grade[np.newaxis])

    def drop_implied(self, sets: Bits) -> Bits:
        """Keep only the highest grade of each base name."""
        return self._pack_levels(self.to_levels(sets), np.equal)

    def to_degrees(self, members: Bits) -> dict[str, float]:
        """One packed set, as the degrees of the base names that are above 0."""
        to_degrees = self.chain.degrees[self.to_levels(members)[0]].tolist()
        return {
            name: degree
            for name, degree in zip(self.base_names.all, to_degrees, strict=True)
            if degree
        }

    def _find_matches(self, name: str) -> list[int]:
        """Accept any notation, such as "pain >= 0.67". A base name means its top grade."""
        if name in self._index_by_name:
            return [self._index_by_name[name]]
        match = _THRESHOLD_PATTERN.fullmatch(name)
        base_name, grade = (
            match.groups() if match and name not in self.base_names.all else (name, "1")
        )
        degree = self.chain.snap_degrees(self.chain.parse_degree(grade))
        steps = np.flatnonzero(self.chain.degrees[1:] == degree).tolist()
        base_indices = NameResolver.from_names(self.base_names)._find_matches(base_name)
        return [index * self._grade_count + step for index in base_indices for step in steps]

    def _to_grade_names(self, to_degrees: Mapping[str, float | str]) -> list[str]:
        to_levels = self.chain.to_levels(
            [self._parse_degree(*item) for item in to_degrees.items()]
        ).tolist()
        grades = map(self.list_grade_names, to_degrees)
        return [names[level - 1] for names, level in zip(grades, to_levels, strict=True) if level]

    def _pack_levels(
        self, to_levels: Indices, relation: Callable[[Indices, Indices], Flags]
    ) -> Bits:
        flags = relation(np.arange(1, self._grade_count + 1, dtype=np.int32), to_levels[:, :, None])
        return bits.pack_flags(flags.reshape(len(to_levels), self.count))

    def _parse_degree(self, name: str, value: float | str) -> float:
        degree = self.chain.parse_degree(value) if isinstance(value, str) else float(value)
        if not 0 <= degree <= 1:
            fix = f"Give a number from 0 to 1, or one of {', '.join(self.chain.labels)}."
            raise InputError(Problem(f'{value!r} is not a degree for "{name}".', fix))
        return degree
