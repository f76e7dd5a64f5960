"""Parsing of localized numbers: decimal commas, digit groups, percent and currency signs."""

import math
import re
from collections.abc import Sequence

import numpy as np

from fcasite.parsing.bands import replace_range_words
from fcasite.parsing.errors import AmbiguousTextError
from fcasite.parsing.intervals import is_numeric_text

_GROUPED_DIGITS = {
    mark: re.compile(rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{group} '’\xa0\u202f]\d{{3}})+(?![\d{group}])")
    for mark, group in ((".", ","), (",", "."))
}
_UNAMBIGUOUS_NUMBER = {
    mark: re.compile(
        rf"[{mark}](?:(?<=\d.)(?:\d\d?|\d{{4,}})(?![\d{mark}])|(?<=[^\d.,]0.)\d|(?<=\d{{4}}.)\d"
        rf"|(?<=[{group}]\d{{3}}.)\d)|[{group}]\d{{3}}[{group}]\d{{3}}"
    )
    for mark, group in ((".", ","), (",", "."))
}
"""By decimal mark, the numbers that are valid only with that mark: 1,5 or 0,500 or 1.000,500."""
_AMBIGUOUS_NUMBER = {
    mark: re.compile(rf"(?<![\d.,])[1-9]\d?\d?[{mark}]\d{{3}}(?![\d.,])") for mark in ".,"
}
_GROUPED_BAND = {
    mark: rf"[\d$€£¥] ?(?:[-–—]|to) ?<?[$€£¥]? ?[1-9]\d?\d?[{mark}](?:000|999)(?![\d.,])"
    for mark in ".,"
}
"""By grouping mark, the upper endpoint of a band that uses it: 25,000 - 49,999."""
_CURRENCIES = "$€£¥"
_PARENTHESISED = r"(?m)^([$€£¥]?) *\( *([$€£¥]? ?[\d.,]+ ?[$€£¥%]?) *\)( ?[$€£¥%]?)$"


def parse_number(text: str) -> float:
    """Parse a normalized number. Unlike `float`, this rejects `nan`, `inf` and `1_000`."""
    number = float(text)
    if "_" in text or not math.isfinite(number):
        raise ValueError(text)
    return number


def format_number(number: float) -> str:
    return np.format_float_positional(number + 0.0, trim="-")


def normalize_numbers(
    texts: Sequence[str], decimal: str | None, delimiter: str | None = None
) -> Sequence[str]:
    """Rewrite `texts` with a decimal point, and without digit groups, units and range words.

    The texts are joined first, so that a million of them cost only a few regex scans.

    Args:
        texts: Numbers and ranges. Any other text remains invalid for `parse_number`.
        decimal: The decimal mark, or None to infer it.
        delimiter: The delimiter of the source file, if that is delimited text.

    Raises:
        AmbiguousTextError: If `decimal` is None and `texts` do not determine it.
    """
    joined = "\n".join(texts)
    # A text with a newline is not a number, and `parse_number` will reject it.
    if joined.count("\n") >= len(texts):
        return texts
    if not is_numeric_text(replace_range_words(texts[0])):
        return texts
    if " " in joined:
        joined = replace_range_words(joined)
    decimal = decimal or _infer_decimal_mark(f"\n{joined}", delimiter)
    if decimal == "," or any(mark in joined for mark in ", '’\xa0\u202f"):
        joined = _GROUPED_DIGITS[decimal].sub(lambda digits: re.sub(r"\D", "", digits[0]), joined)
    # Parentheses mean a negative amount, unless all texts are codes such as (1) and (2).
    if "(" in joined and not all(re.fullmatch(r"\(\d+\)", text) for text in texts):
        joined = re.sub(_PARENTHESISED, r"-\1\2\3", joined)
    units = [currency for currency in _CURRENCIES if currency in joined]
    units = units if len(units) == 1 else []
    # The percent sign is removed only if all texts have it, as 50% and 0.5 differ in scale.
    if "%" in joined and all("%" in text for text in texts):
        units.append("%")
    for unit in units:
        joined = joined.replace(f"-{unit} ", "-").replace(f" {unit}-", "-").replace(unit, "")
    return joined.replace(",", ".").replace("−", "-").split("\n")


def _infer_decimal_mark(joined: str, delimiter: str | None) -> str:
    """The decimal mark of the texts in `joined`, each of which follows a newline."""
    candidate_marks = "," * ("," in joined) + "." * _can_group_by_point(joined, delimiter)
    if not candidate_marks and ".000" not in joined and ".999" not in joined:
        return "."
    proven_marks = [mark for mark, pattern in _UNAMBIGUOUS_NUMBER.items() if pattern.search(joined)]
    if len(proven_marks) == 1:
        return proven_marks[0]
    if not proven_marks:
        for mark, group in (".,", ",."):
            if re.search(_GROUPED_BAND[group], joined):
                return mark
        # These currencies are written with a decimal point.
        if re.search(r"[$£¥] ?\(?[1-9]\d?\d?,\d{3}", joined):
            return "."
    for mark in ",." if proven_marks else candidate_marks:
        if match := _AMBIGUOUS_NUMBER[mark].search(joined):
            raise AmbiguousTextError(
                joined.count("\n", 0, match.start()) - 1,
                f'can be read in two ways, since "{mark}" may mark decimals or thousands',
                'Set decimal: "," or decimal: "." to say which marks the decimals.',
            )
    return "."


def _can_group_by_point(joined: str, delimiter: str | None) -> bool:
    """Whether 1.200 may mean 1200 in a file with this `delimiter`.

    Locales with a decimal comma use semicolons. All locales use tabs and bars, so with those the
    column must also contain an integer such as 950.
    """
    if delimiter in (None, ",") or "." not in joined:
        return False
    return delimiter == ";" or re.search(r"\n[^\d\n]*[1-9]\d\d?\d?(?![\d.,])", joined) is not None
