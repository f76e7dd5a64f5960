"""Parsing the limits of a search: minimum support, fractions and maximum premise length."""

import math
from fractions import Fraction

from fcasite.errors import InputError, Problem

Support = int | float | str
"""A number of objects (`2`), or a fraction of them (`0.2`, `"20%"`). `1.0` is a fraction."""

_MAX_SUPPORT = 2**31 - 1
"""Kernels count in 32 bits. No table reaches this support, or any above it."""


def resolve_min_support(support: Support, object_count: int) -> int:
    """The fewest objects that reach the support."""
    text = str(support).strip()
    is_percentage, number = text.endswith("%"), _parse_number(text)
    if 0 <= number <= 1 and not text.isdecimal():
        return math.ceil(number * object_count)
    if number >= 0 and number.denominator == 1 and not is_percentage:
        return min(int(number), _MAX_SUPPORT)
    raise InputError(
        Problem(
            f'"{text}" is not a support.',
            "Give a number of objects, such as 2, or a fraction of them, such as 20% or 0.2.",
        )
    )


def parse_fraction(value: float | str) -> Fraction:
    """Parse a fraction from 0 to 1, given as `0.8` or as `"80%"`."""
    number = _parse_number(str(value).strip())
    if not 0 <= number <= 1:
        raise InputError(
            Problem(f'"{value}" is not a fraction from 0 to 1.', "Write it as 80% or as 0.8.")
        )
    return number


def resolve_max_length(max_length: int | None, name_count: int) -> int:
    """Return the maximum length of a premise, determinant or key over `name_count` names."""
    if max_length is not None and max_length < 0:
        raise InputError(Problem(f"max_length cannot be {max_length}.", "Give 0 or more."))
    return name_count if max_length is None else min(max_length, name_count)


def _parse_number(text: str) -> Fraction:
    """The number or the percentage, or -1 for anything else."""
    # Going through text keeps 0.07 of 100 at 7, where floating point gives 7.000000000000001.
    try:
        return Fraction(str(float(text.removesuffix("%")))) / (100 if text.endswith("%") else 1)
    except ValueError:
        return Fraction(-1)
