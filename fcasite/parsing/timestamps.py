"""Fast parsing of many timestamps such as `31/12/2024 23:59`, whose dates and times repeat.

Each distinct date is parsed once with a reference time, and each distinct time once with a
reference date.
"""

import math
from collections.abc import Sequence

import numpy as np

from fcasite._core.arrays import Counts, Floats
from fcasite._core.packed_texts import PackedTexts, pack_texts
from fcasite.parsing.intervals import ValueParser


def parse_timestamps(texts: Sequence[str], parse: ValueParser) -> Floats:
    """`parse(text)` for each text that is a date followed by a time. Other texts may give NaN."""
    texts = pack_texts(texts)
    (days, day_codes), (times, time_codes) = texts.split_at_offsets(_find_time_offsets(texts))
    reference_index = next((index for index, time in enumerate(times) if time), None)
    if reference_index is None or len(days) + len(times) > len(texts):
        return np.full(len(texts), np.nan)
    reference_day, reference_time = (
        days[day_codes[(time_codes == reference_index).argmax()]],
        times[reference_index],
    )
    day_seconds = np.array([_parse_whole_seconds(day + reference_time, parse) for day in days])
    time_seconds = np.array([_parse_whole_seconds(reference_day + time, parse) for time in times])
    seconds: Floats = (
        day_seconds[day_codes] + (time_seconds - time_seconds[reference_index])[time_codes]
    )
    return seconds


def _find_time_offsets(texts: PackedTexts) -> Counts:
    """For each text, the byte offset of the space or T before its time, or else of its end."""
    starts, ends = texts.starts[:-1], texts.starts[1:].astype(np.int64)
    colons = np.append(np.flatnonzero(texts.data == ord(":")), ends[-1])
    first_colons = colons[np.searchsorted(colons, starts)]
    offsets = ends
    for separator_offsets in (first_colons - 3, first_colons - 2):
        separators = texts.data.take(separator_offsets, mode="clip")
        is_separator = (
            ((separators == ord(" ")) | (separators == ord("T")))
            & (starts < separator_offsets)
            & (first_colons < ends)
        )
        offsets = np.where(is_separator, separator_offsets, offsets)
    return offsets


def _parse_whole_seconds(text: str, parse: ValueParser) -> float:
    """`parse(text)`, or NaN if that fails or has a fraction, which would round in a sum."""
    try:
        seconds = parse(text)
    except ValueError:
        return math.nan
    return seconds if seconds.is_integer() else math.nan
