"""Parsing of values and ranges into closed intervals of floats.

An open endpoint is stored as the nearest float inside the interval.
"""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

ValueParser = Callable[[str], float]
"""Parses one value, and raises `ValueError` if the text is invalid."""

_COMPARISON = re.compile(r"(<=|>=|[<>≤≥])\s*(.+)")
_BETWEEN = re.compile(r"(.+?)\s*(<?)(?:\.\.|[–—]|\sto\s|\s-\s)\s*(<?)\s*(.+)")
_NUMERIC_CONNECTORS = re.compile(r"\sto\s|(?<=\d)[eET](?=[-+\d])")
_HYPHENATED = re.compile(r"(-?[\d.]+)()-()(-?[\d.]+)")


class Span(NamedTuple):
    """The closed interval from `low` to `high`."""

    low: float = -math.inf
    high: float = math.inf


class RangeEnds(NamedTuple):
    """The unparsed endpoints of a range. None means unbounded."""

    low: str | None = None
    high: str | None = None
    open_low: bool = False
    open_high: bool = False


def get_next_float(value: float) -> float:
    return math.nextafter(value, math.inf)


def get_previous_float(value: float) -> float:
    return math.nextafter(value, -math.inf)


def is_numeric_text(text: str) -> bool:
    """Whether `text` has digits and no words, as a number, a date or a range has."""
    return any(map(str.isdecimal, text)) and not any(
        map(str.isalpha, _NUMERIC_CONNECTORS.sub("", text))
    )


def parse_span(text: str, parse: ValueParser) -> Span | None:
    """Parse a value, a comparison (`< 5`, `5+`) or a range (`1..5`, `1..<5`, `1–5`).

    Returns None if `text` is none of these.
    """
    try:
        return Span(value := parse(text), value)
    except ValueError:
        pass
    ends = split_range(text)
    try:
        low = -math.inf if ends.low is None else parse(ends.low)
        high = math.inf if ends.high is None else parse(ends.high)
    except ValueError:
        return None
    span = Span(
        get_next_float(low) if ends.open_low else low,
        get_previous_float(high) if ends.open_high else high,
    )
    return span if span.low <= span.high else None


def split_range(text: str) -> RangeEnds:
    """Split `text`, which is not a single value, into endpoints. They are not validated."""
    if comparison := _COMPARISON.fullmatch(text):
        sign, value = comparison.groups()
        if sign[0] in "<≤":
            return RangeEnds(high=value, open_high=sign == "<")
        return RangeEnds(low=value, open_low=sign == ">")
    if len(text) < 200 and (ends := _BETWEEN.fullmatch(text) or _HYPHENATED.fullmatch(text)):
        return RangeEnds(ends[1], ends[4], bool(ends[2]), bool(ends[3]))
    return RangeEnds(low=text.removesuffix("+"))
