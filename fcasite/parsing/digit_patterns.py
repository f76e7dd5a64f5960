"""Fast parsing of many numbers, grouped by digit pattern.

Texts have the same pattern if they differ only in their digits, as `$1,204.50` and `$7,315.25` do.
The grammar of numbers and ranges is applied to one example of each pattern, to find which digits
form which endpoint. A kernel then extracts those digits from all other texts.
"""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

import numpy as np

from fcasite._core import digits
from fcasite._core.arrays import Floats, Indices, Offsets
from fcasite._core.budget import Budget
from fcasite._core.packed_texts import PackedTexts, pack_texts
from fcasite._core.threads import map_in_threads
from fcasite.parsing.intervals import RangeEnds, split_range

_Result = TypeVar("_Result")

_MAX_CHUNK_SIZE = 1 << 17
_MIN_TEXTS_PER_PATTERN = 16
"""With fewer texts per pattern, parsing each text is as fast."""
_DECIMAL = re.compile(r"\s*([-+]?)([0-9]*)\.?([0-9]*)\s*")


class _DigitField(NamedTuple):
    """The digits of a text that form one number. `digit_count` is 0 if there is none."""

    digit_offset: int = 0
    digit_count: int = 0
    decimal_count: int = 0
    sign: int = 1


@dataclass(frozen=True, eq=False)
class DigitPatterns:
    """Texts, and the digit pattern of each."""

    texts: PackedTexts
    example_indices: Indices
    """The index of the first text of each pattern. Patterns are not shared between chunks."""
    codes: Indices
    """For each text, the index of its pattern."""

    @classmethod
    def from_texts(cls, texts: Sequence[str]) -> Self | None:
        """Group `texts` by pattern, or return None if there are too many patterns to save time."""
        packed_texts, codes = pack_texts(texts), np.empty(len(texts), np.int32)

        def find_examples(chunk: slice, starts: Offsets) -> Indices | None:
            max_pattern_count = (len(starts) - 1) // _MIN_TEXTS_PER_PATTERN
            return digits.encode_shapes(packed_texts.data, starts, max_pattern_count, codes[chunk])

        example_indices: list[int] = []
        for chunk, chunk_examples in _map_chunks(find_examples, packed_texts):
            if chunk_examples is None:
                return None
            codes[chunk] += len(example_indices)
            example_indices += (chunk.start + chunk_examples).tolist()
        return cls(packed_texts, np.array(example_indices, np.int32), codes)

    def parse_spans(self, normalized_examples: Sequence[str]) -> tuple[Floats, Floats]:
        """The lower and upper endpoint of each text, given the normalized example of each pattern.

        At least one endpoint is NaN if the text's pattern does not determine them.
        """
        ends = [
            RangeEnds(t, t) if _DECIMAL.fullmatch(t) else split_range(t)
            for t in normalized_examples
        ]
        low = self._parse_fields([_locate_field(end.low or "", "") for end in ends])
        if all(map(_DECIMAL.fullmatch, normalized_examples)):
            return low, low
        texts = zip(normalized_examples, (end.high or "" for end in ends), strict=True)
        high = self._parse_fields(
            [_locate_field(end, text.removesuffix(end)) for text, end in texts]
        )
        return (
            self._apply_bounds(low, [(end.low is None, end.open_low) for end in ends], -np.inf),
            self._apply_bounds(high, [(end.high is None, end.open_high) for end in ends], np.inf),
        )

    def _parse_fields(self, fields: Sequence[_DigitField]) -> Floats:
        table, numbers = np.array(fields, np.int32), np.empty(len(self.codes))

        def parse_chunk(chunk: slice, starts: Offsets) -> None:
            digits.parse_fields(self.texts.data, starts, self.codes[chunk], table, numbers[chunk])

        _map_chunks(parse_chunk, self.texts)
        return numbers

    def _apply_bounds(
        self, numbers: Floats, kinds: list[tuple[bool, bool]], infinity: float
    ) -> Floats:
        """Turn `numbers` into endpoints. `kinds` has (is_unbounded, is_open) for each pattern."""
        is_unbounded, is_open = np.transpose(kinds).take(self.codes, 1)
        np.nextafter(numbers, -infinity, out=numbers, where=is_open)
        numbers[is_unbounded] = infinity
        return numbers


def _map_chunks(
    function: Callable[[slice, Offsets], _Result], texts: PackedTexts
) -> list[tuple[slice, _Result]]:
    """Call `function` in threads with each chunk of `texts` and that chunk's start offsets."""
    count = 1 + len(texts) // _MAX_CHUNK_SIZE
    chunks = [slice(len(texts) * n // count, len(texts) * (n + 1) // count) for n in range(count)]

    def run_chunk(index: int, _: Budget) -> tuple[slice, _Result]:
        chunk = chunks[index]
        return chunk, function(chunk, texts.starts[chunk.start : chunk.stop + 1])

    return map_in_threads(run_chunk, count, len(texts), Budget())


def _locate_field(end: str, prefix: str) -> _DigitField:
    """The digits of the endpoint `end`, which follows `prefix` in its text."""
    if not (number := _DECIMAL.fullmatch(end)):
        return _DigitField()
    sign, integer_part, decimals = number.groups()
    digit_offset = sum(map(string.digits.__contains__, prefix))
    return _DigitField(
        digit_offset, len(integer_part + decimals), len(decimals), -1 if sign == "-" else 1
    )
