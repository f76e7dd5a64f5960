"""Degrees from 0 to 1 as people write them: 0.5, 0,5, 50%, 1/2, ½, and 0.333 for a third."""

import math
import unicodedata
from contextlib import suppress
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core.arrays import Floats

_TOLERANCE = 1e-7
"""What single precision, or arithmetic in a spreadsheet, may add to a degree."""
_COMMON_FRACTIONS = np.array(sorted({p / q for q in range(1, 13) for p in range(q + 1)}))
_FRACTION_CHARACTERS = {
    unicodedata.numeric(character): character for character in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}


def parse_degree(text: str) -> float:
    """The number that a text gives, or NaN. It may lie outside the range of degrees."""
    normalized_text = unicodedata.normalize("NFKC", text).replace(",", ".").replace("⁄", "/")
    with suppress(ValueError, ArithmeticError):
        if "_" in normalized_text:
            return math.nan
        if normalized_text.endswith("%"):
            return float(normalized_text[:-1]) / 100
        numerator, slash, denominator = normalized_text.partition("/")
        return int(numerator) / int(denominator) if slash else float(normalized_text)
    return math.nan


def snap_degrees(
    degrees: ArrayLike, exact_values: Floats = _COMMON_FRACTIONS, min_decimals: int = 3
) -> Floats:
    """Replace each degree that is a rounded or truncated `exact_values` item by that item.

    Args:
        degrees: Any array.
        exact_values: Ascending values from 0 to 1.
        min_decimals: A degree with fewer decimals is taken literally: 0.3 is not 1/3.
    """
    values = np.round(np.asarray(degrees, np.float64), 12)
    tolerances = np.full(values.shape, _TOLERANCE)
    for decimals in range(6, 0, -1):
        # With two decimals, allow for rounding but not for truncation.
        tolerance = (
            10.0**-decimals * (0.51 if decimals == 2 else 0.99)
            if decimals >= min_decimals
            else _TOLERANCE
        )
        tolerances[np.round(values, decimals) == values] = tolerance
    nearest = exact_values[np.searchsorted((exact_values[1:] + exact_values[:-1]) / 2, values)]
    return np.where(np.abs(values - nearest) < tolerances, nearest, values)


def to_fraction(degree: float) -> Fraction:
    return Fraction(degree).limit_denominator(10**6)


def format_grades(grades: Floats) -> tuple[str, ...]:
    """Decimals if all grades have short ones, else fractions as far as they are simple."""
    use_decimals = bool((np.round(grades, 3) == grades).all())
    return tuple(
        _format_decimal(grade) if use_decimals else _format_fraction(grade)
        for grade in grades.tolist()
    )


def _format_decimal(grade: float) -> str:
    return np.format_float_positional(grade, trim="-")


def _format_fraction(grade: float) -> str:
    fraction = to_fraction(grade)
    is_simple = fraction.denominator < 50 and abs(fraction - grade) < 1e-11
    return _FRACTION_CHARACTERS.get(grade) or (
        str(fraction) if is_simple else _format_decimal(grade)
    )
