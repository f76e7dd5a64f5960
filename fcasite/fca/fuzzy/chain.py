"""The grades that a table of degrees may use."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core.arrays import Floats, Indices
from fcasite.errors import InputError, Problem
from fcasite.fca.fuzzy.numerals import format_grades, parse_degree, snap_degrees, to_fraction

Rounding = Literal["nearest", "down", "up"]
Grades: TypeAlias = int | Iterable[float | str] | Mapping[str, float | str]
"""A number of evenly spaced grades, their degrees, their words from the lowest, or both."""

MAX_GRADES = 33
"""The crisp context grows with the square of this."""
_MAX_THRESHOLDS = 20
_ROUNDING_HINT = "Set `grades: 5` and `rounding: nearest` to round them to five even grades."


@dataclass(frozen=True, eq=False)
class GradeChain:
    """Grades in ascending order, from 0 to 1."""

    degrees: Floats
    words: tuple[str, ...] = ()
    """The project's own word for each grade, or "" for one without."""

    @classmethod
    def from_grades(cls, grades: Grades) -> Self:
        """The chain that a user declares. It gains 0 and 1 if it lacks them."""
        if isinstance(grades, int):
            return cls(_create_even_degrees(grades))
        words = list(map(str, grades))
        texts = list(map(str, grades.values())) if isinstance(grades, Mapping) else words
        degrees = np.array([parse_degree(text) for text in texts])
        if texts is words and np.isnan(degrees).all():
            degrees = _create_even_degrees(len(words))
        elif texts is words:
            words = [""] * len(words)
        _validate_degrees(texts, degrees)
        words_by_degree = dict(zip(snap_degrees(degrees).tolist(), words, strict=True))
        if len(words_by_degree) < len(words) or (any(words) and len(set(words)) < len(words)):
            raise InputError(Problem("A grade is listed twice.", "List each one once."))
        sorted_degrees = sorted({0.0, 1.0, *words_by_degree})
        _validate_grade_count(len(sorted_degrees))
        return cls(
            np.array(sorted_degrees),
            tuple(words_by_degree.get(degree, "") for degree in sorted_degrees),
        )

    @classmethod
    def from_degrees(cls, degrees: Floats, *, even: bool) -> Self:
        """The shortest chain, or evenly spaced chain, that holds all of these degrees."""
        distinct_degrees = _sort_distinct(degrees)
        if len(distinct_degrees) > MAX_GRADES:
            cause = (
                f"The table has {len(distinct_degrees):,} degrees, and the limit is {MAX_GRADES}."
            )
            raise InputError(Problem(cause, _ROUNDING_HINT))
        if not even:
            return cls(distinct_degrees)
        grade_count = 1 + math.lcm(
            *(to_fraction(degree).denominator for degree in distinct_degrees.tolist())
        )
        if grade_count > MAX_GRADES:
            cause = (
                "Łukasiewicz logic needs evenly spaced grades. "
                f"It takes {grade_count:,} of those to "
                f"hold the table's degrees, and the limit is {MAX_GRADES}."
            )
            raise InputError(Problem(cause, _ROUNDING_HINT))
        return cls(_create_even_degrees(grade_count))

    @classmethod
    def from_thresholds(cls, degrees: Floats) -> Self:
        """The thresholds at which to cut these degrees: themselves if they are few, or tenths."""
        distinct_degrees = _sort_distinct(degrees)
        return cls(
            distinct_degrees
            if len(distinct_degrees) <= _MAX_THRESHOLDS + 1
            else _create_even_degrees(11)
        )

    def __len__(self) -> int:
        return len(self.degrees)

    @property
    def is_even(self) -> bool:
        return np.allclose(self.degrees, _create_even_degrees(len(self)), rtol=0, atol=1e-9)

    @cached_property
    def numerals(self) -> tuple[str, ...]:
        return format_grades(self.degrees)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each grade's word, or else its numeral."""
        words = self.words or [""] * len(self)
        return tuple(word or numeral for word, numeral in zip(words, self.numerals, strict=True))

    def parse_degree(self, text: str) -> float:
        """The degree for which a word of the chain or a numeral stands, or NaN."""
        for fold in (str, str.casefold):
            if text and fold(text) in (words := list(map(fold, self.words))):
                return float(self.degrees[words.index(fold(text))])
        return parse_degree(text)

    def snap_degrees(self, degrees: ArrayLike) -> Floats:
        """The degrees, where those that are grades but for rounding become these: 0.67 is ⅔."""
        return snap_degrees(degrees, self.degrees, min_decimals=2)

    def to_levels(self, degrees: ArrayLike, rounding: Rounding = "down") -> Indices:
        """The index of each degree's grade. Halfway between two, the nearest is the upper."""
        snapped_degrees, grades = self.snap_degrees(degrees), self.degrees
        if rounding == "up":
            return np.searchsorted(grades, snapped_degrees).astype(np.int32)
        bounds = grades[1:] if rounding == "down" else (grades[1:] + grades[:-1]) / 2 - 1e-12
        return np.searchsorted(bounds, snapped_degrees, side="right").astype(np.int32)


def _sort_distinct(degrees: Floats) -> Floats:
    sorted_degrees: Floats = np.sort(np.abs(np.append(degrees, (0, 1))))
    return sorted_degrees.compress(np.diff(sorted_degrees, prepend=-1) > 0)


def _create_even_degrees(grade_count: int) -> Floats:
    _validate_grade_count(grade_count)
    return np.arange(grade_count) / (grade_count - 1)


def _validate_grade_count(grade_count: int) -> None:
    if not 2 <= grade_count <= MAX_GRADES:
        fix = f"Give 2 to {MAX_GRADES}, counting those of degree 0 and 1."
        raise InputError(Problem(f"The number of grades is {grade_count:,}.", fix))


def _validate_degrees(texts: list[str], degrees: Floats) -> None:
    fix = "List numbers from 0 to 1, or words, or give each word its number."
    problems = [
        Problem(f'The grade "{text}" is not a degree from 0 to 1.', fix)
        for text, degree in zip(texts, degrees, strict=True)
        if not 0 <= degree <= 1
    ]
    if problems:
        raise InputError(*problems)
