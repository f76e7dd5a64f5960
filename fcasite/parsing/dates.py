"""Parsing of dates and times of day into seconds since the Unix epoch."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from fcasite._core.arrays import Floats
from fcasite.parsing.errors import AmbiguousTextError
from fcasite.parsing.intervals import Span, ValueParser, parse_span
from fcasite.parsing.patterns import PLAIN_NUMBER

SECONDS_PER_DAY = 86_400
ISO_FORMAT = "ISO 8601"

_EPOCH = datetime(1970, 1, 1)
_DEFAULT_DATE = "1900-01-01 "
_MAX_TWO_DIGIT_SPAN = 50 * 365.25 * SECONDS_PER_DAY
_MIN_AMBIGUOUS_YEAR = 2031
"""`strptime` maps 31 to 68 to the 2000s, and spreadsheets map them to the 1900s."""
_DATE_FORMATS = [
    *(f"%d{mark}%m{mark}{year}" for mark in "./-" for year in ("%Y", "%y")),
    *(f"%m{mark}%d{mark}{year}" for mark in "/-" for year in ("%Y", "%y")),
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d-%b-%Y", "%d-%b-%y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"),
]
_TIME_FORMATS = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"]
_TIMESTAMP_FORMATS = [f"{day} {time}" for day in _DATE_FORMATS for time in _TIME_FORMATS]
_FORMATS = [*_DATE_FORMATS, *_TIMESTAMP_FORMATS, *_TIME_FORMATS, "%Y-%m", "%b %Y", "%B %Y"]


def parse_date(text: str, date_format: str = ISO_FORMAT, earliest_year: int | None = None) -> float:
    """Parse `text` as ISO 8601, or else with the `strptime` format `date_format`.

    A time without a zone is UTC. A two-digit year lies in the 100 years from `earliest_year`, or
    from 1969 if that is None.
    """
    if (text[4:5] == "-" or ":" in text[:3]) and (timestamp := _parse_iso(text)):
        return _to_seconds(timestamp)
    if date_format == ISO_FORMAT:
        raise ValueError(text)
    return _parse_with_format(date_format, earliest_year, text)


def create_timestamp_parser(
    date_format: str, earliest_year: int | None = None
) -> ValueParser | None:
    """A parser for `date_format` only, or None unless that is a date followed by a time."""
    if date_format == ISO_FORMAT:
        return parse_date
    return (
        partial(_parse_with_format, date_format, earliest_year)
        if date_format in _TIMESTAMP_FORMATS
        else None
    )


def _parse_with_format(date_format: str, earliest_year: int | None, text: str) -> float:
    timestamp = datetime.strptime(text, date_format)
    if earliest_year is not None and "%y" in date_format:
        timestamp = timestamp.replace(year=earliest_year + (timestamp.year - earliest_year) % 100)
    return _to_seconds(timestamp)


def require_known_century(texts: Sequence[str], seconds: Floats) -> None:
    """Raise `AmbiguousTextError` if `texts`, parsed as `seconds`, have an ambiguous century."""
    indices = np.flatnonzero(np.isfinite(seconds))
    if not len(indices):
        return
    latest_index = int(indices[seconds[indices].argmax()])
    year = (_EPOCH + timedelta(seconds=seconds[latest_index])).year
    is_ambiguous = year >= _MIN_AMBIGUOUS_YEAR or np.ptp(seconds[indices]) > _MAX_TWO_DIGIT_SPAN
    if is_ambiguous and str(year) not in texts[latest_index]:
        fix = (
            "Set earliest_year: to a year that no date of the column precedes. "
            "With 1930, the years are 1930 to 2029."
        )
        description = f"has a two-digit year, which may be {year - 100} or {year}"
        raise AmbiguousTextError(latest_index, description, fix)


def _to_seconds(timestamp: datetime) -> float:
    return timestamp.timestamp() if timestamp.tzinfo else (timestamp - _EPOCH).total_seconds()


def _parse_iso(text: str) -> datetime | None:
    """Parse ISO 8601, or return None. A time without a date gets `strptime`'s default date."""
    hours, _, rest = text.partition(":")
    try:
        return datetime.fromisoformat(
            text if len(hours) > 2 else f"{_DEFAULT_DATE}{hours:0>2}:{rest}"
        )
    except ValueError:
        return None


def _validate_date_format(date_format: str) -> str:
    message = f'"{date_format}" is not a valid date format. Write "%d/%m/%Y" for 31/12/2024.'
    if "%" not in date_format:
        raise ValueError(message)
    try:
        datetime.strptime(_EPOCH.replace(tzinfo=UTC).strftime(date_format), date_format)
    except (ValueError, re.error):
        raise ValueError(message) from None
    return date_format


DateFormat = Annotated[str, AfterValidator(_validate_date_format)]


def format_date(seconds: float) -> str:
    """Format `seconds` as ISO 8601, without zero seconds, midnight or the default date."""
    text = (_EPOCH + timedelta(seconds=seconds)).isoformat(" ")
    return text.removesuffix(":00").removesuffix(" 00:00").removeprefix(_DEFAULT_DATE)


def detect_date_format(texts: Sequence[str], preferred_format: str | None) -> str | None:
    """The format of `texts`, or None if the first is not a date.

    Raises:
        AmbiguousTextError: If several formats match all texts and `preferred_format` is None.
    """
    first = texts[0]
    if preferred_format and _parse_date_span(first, preferred_format):
        return preferred_format
    if len(first) > 60 or PLAIN_NUMBER.fullmatch(first) or not any(map(str.isdecimal, first)):
        return None
    if _parse_date_span(first, ISO_FORMAT):
        return ISO_FORMAT
    # `strptime` compiles a pattern for each format, so the separators are compared first.
    absent_separators = {separator for separator in "./-:, " if separator not in first}
    candidates = [
        candidate
        for candidate in _FORMATS
        if absent_separators.isdisjoint(candidate) and _parse_date_span(first, candidate)
    ]
    return (preferred_format or _disambiguate_format(candidates, texts)) if candidates else None


def _parse_date_span(text: str, date_format: str) -> Span | None:
    return parse_span(text, partial(parse_date, date_format=date_format))


def _disambiguate_format(candidates: Sequence[str], texts: Sequence[str]) -> str:
    """Eliminate the formats in `candidates` that do not match all `texts`."""
    ambiguous_index = None
    for index, text in enumerate(texts):
        if len(candidates) == 1:
            return candidates[0]
        spans = {candidate: _parse_date_span(text, candidate) for candidate in candidates}
        if not any(spans.values()):
            return candidates[0]  # Parsing with this format will report `text`.
        candidates = [candidate for candidate in candidates if spans[candidate]]
        if ambiguous_index is None and len(set(filter(None, spans.values()))) > 1:
            ambiguous_index = index
    if ambiguous_index is None or len(candidates) == 1:
        return candidates[0]
    choices = " or ".join(f'date_format: "{candidate}"' for candidate in candidates)
    description = "may have its day or its month first"
    raise AmbiguousTextError(ambiguous_index, description, f"Set {choices}.")
