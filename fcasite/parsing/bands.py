"""Bands: ranges that a column uses as its categories, such as `18-29` and `$200,000 and up`."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from fcasite._core.arrays import Floats
from fcasite.parsing.intervals import Span

_MAX_BAND_COUNT = 40

_UPWARD = "up|over|above|more|older|higher|greater|mehr|älter|höher|darüber"
_DOWNWARD = "under|below|less|fewer|younger|lower|weniger|jünger|darunter"
_PREFIXES = {
    "<": "under|below|(?:less|fewer|younger) than|(?:bis )?unter|(?:weniger|jünger) als",
    "<=": "up to|at most|bis zu|bis|höchstens",
    ">": "over|above|(?:more|greater|older) than|über|(?:mehr|älter) als",
    ">=": "at least|ab|mindestens",
}
_REPLACEMENTS = [
    (r"(?<=[\d+]) ?(?:years?|yrs?|jahren?|jahr)\b(?: old| alt| of age)?", ""),
    (r" (?:to (?:under|less than)|bis unter) ", " to <"),
    *((rf"^(?:{words}) ", sign) for sign, words in _PREFIXES.items()),
    (rf"^(.{{1,30}}) (?:and|or|&|und|oder) (?:{_UPWARD})$", r">=\1"),
    (rf"^(.{{1,30}}) (?:and|or|&|und|oder) (?:{_DOWNWARD})$", r"<=\1"),
    (r" bis ", " to "),
]


def replace_range_words(lines: str) -> str:
    """Replace English and German range words with operators: "65 or older" becomes ">=65"."""
    if re.search(r"[^\W\d_]{2}", lines):
        for pattern, replacement in _REPLACEMENTS:
            lines = re.sub(pattern, replacement, lines, flags=re.IGNORECASE | re.MULTILINE)
    return lines


def find_bands(texts: Sequence[str], low: Floats, high: Floats) -> Mapping[str, Span]:
    """Map each text to its span, ascending, if `texts` are bands. Otherwise return no items.

    They are bands if more than half are ranges and no two share more than an endpoint. `low` and
    `high` hold the parsed endpoints of each text.
    """
    if len(texts) > _MAX_BAND_COUNT or 2 * (low < high).sum() <= len(texts):
        return {}
    texts_by_span = dict(zip(map(Span, low.tolist(), high.tolist()), texts, strict=True))
    spans = sorted(texts_by_span)
    if any(lower.high > upper.low or lower.low == upper.low for lower, upper in pairwise(spans)):
        return {}
    return {texts_by_span[span]: span for span in spans}
