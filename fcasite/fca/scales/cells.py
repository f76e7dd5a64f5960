"""The distinct values of a column as a scale receives them, and errors that locate them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from fcasite._core.arrays import Counts, Indices
from fcasite._core.packed_texts import mask_texts, pack_texts, take_texts
from fcasite.errors import InputError, Problem, suggest_name
from fcasite.fca.tables.column import Column
from fcasite.parsing.errors import AmbiguousTextError

MAX_REPORTED_VALUES = 5
"""The maximum number of invalid values that are reported for one column."""


class AmbiguityError(InputError):
    """A column has two interpretations, and an option must select one. No scale guesses."""


@dataclass(frozen=True)
class Cells:
    """The distinct non-missing values of a column."""

    column: str
    texts: Sequence[str]
    get_line: Callable[[int], int | None]
    """Returns the first source line of the text at an index."""
    count_objects: Callable[[], Counts]
    """Returns the number of objects with each text."""
    order: Sequence[str] = ()
    """The categories, ascending, if the source orders them."""

    @classmethod
    def from_texts(cls, column: str, texts: Sequence[str]) -> Self:
        """Cells without source lines, and with one object for each text."""
        return cls(column, texts, lambda _: None, lambda: np.ones(len(texts), np.int64))

    def take(self, indices: Indices) -> "Cells":
        """The values at `indices`."""
        return Cells(
            self.column,
            take_texts(self.texts, indices),
            lambda index: self.get_line(int(indices[index])),
            lambda: self.count_objects()[indices],
            self.order,
        )

    def create_error(
        self, indices: Iterable[int], description: str, fix: Callable[[str], str]
    ) -> InputError:
        """An error for the first few values at `indices`. `fix` maps a text to its remedy."""
        return InputError(
            *(
                Problem(
                    f'"{self.texts[index][:80]}" in the column "{self.column}" {description}.',
                    fix(self.texts[index]),
                    line=self.get_line(index),
                )
                for index in islice(indices, MAX_REPORTED_VALUES)
            )
        )

    @contextmanager
    def locate_ambiguity(self) -> Iterator[None]:
        """Convert an `AmbiguousTextError` for `texts` to an `AmbiguityError` with its line."""
        try:
            yield
        except AmbiguousTextError as error:
            fix = error.fix
            located_error = self.create_error([error.index], error.description, lambda _: fix)
            raise AmbiguityError(*located_error.problems) from None

    def find_indices(self, scale_values: Sequence[str]) -> Indices:
        """The index of each value in `scale_values`. Raises `InputError` if one is absent."""
        indices = match_values(self.texts, scale_values)
        self.require_matched(indices, scale_values)
        return indices

    def require_matched(self, indices: Indices, scale_values: Sequence[str]) -> None:
        """Raise `InputError` for the values whose index is -1, suggesting one of `scale_values`."""
        if (indices < 0).any():
            fix = "Add it to the scale or to missing:, or correct the cell."
            ellipsis = ", …" if len(scale_values) > 8 else ""
            summary = f"The scale has {', '.join(scale_values[:8])}{ellipsis}."
            raise self.create_error(
                np.flatnonzero(indices < 0),
                "is not in its scale",
                lambda text: f"{suggest_name(text, scale_values) or summary} {fix}",
            )


def match_values(texts: Iterable[str], scale_values: Sequence[str]) -> Indices:
    """The index of each text in `scale_values`, or -1.

    Case is ignored, except among `scale_values` that differ only in case.
    """
    exact_indices = {value: index for index, value in enumerate(scale_values)}
    folded_indices: dict[str, int] = {}
    for value, index in exact_indices.items():
        folded_indices[value.casefold()] = -1 if value.casefold() in folded_indices else index
    return np.array(
        [
            exact_indices[text]
            if text in exact_indices
            else folded_indices.get(text.casefold(), -1)
            for text in texts
        ],
        np.int32,
    )


@dataclass(frozen=True)
class SplitColumn:
    """A column's distinct cells, each split into parts."""

    cells: Cells
    """The distinct parts."""
    parts: Indices
    """The parts of all cells in sequence, as indices into `cells.texts`. A missing cell has -1."""
    starts: Indices
    """For each cell, the offset of its first part in `parts`."""


def split_column(
    column: Column, lines: Indices | None, missing: Iterable[str] = (), separator: str | None = None
) -> SplitColumn:
    """Mark the `missing` cells of `column`, and split the others at `separator`, if any."""
    missing_values = {"", *missing}
    if separator:
        texts, parts, starts = _split_values(column.values, separator, missing_values)
    else:
        texts, parts = _drop_missing(column.values, missing_values)
        starts = np.arange(len(parts), dtype=np.int32)

    def get_line(index: int) -> int:
        cell = np.searchsorted(starts, (parts == index).argmax(), "right") - 1
        row = int((column.codes == cell).argmax())
        return row + 1 if lines is None else int(lines[row])

    def count_objects() -> Counts:
        if separator:
            return count_parts(column.codes, parts, starts, len(texts))
        return np.bincount(column.codes, minlength=len(parts))[parts >= 0]

    return SplitColumn(
        Cells(column.name, texts, get_line, count_objects, column.order or ()), parts, starts
    )


def count_parts(codes: Indices, parts: Indices, starts: Indices, part_count: int) -> Counts:
    """For each part, the number of objects whose cell contains it. The part -1 is ignored."""
    object_counts = np.bincount(codes, minlength=len(starts))
    weights = np.repeat(object_counts, np.diff(starts, append=len(parts)))
    return np.bincount(parts + 1, weights, part_count + 1)[1:].astype(np.int64)


def _drop_missing(
    values: Sequence[str], missing_values: Iterable[str]
) -> tuple[Sequence[str], Indices]:
    """The non-missing `values`, and each value's index among them, or -1."""
    is_present = ~mask_texts(values, missing_values)
    if is_present.all():
        return values, np.arange(len(values), dtype=np.int32)
    indices = np.cumsum(is_present, dtype=np.int32) * is_present - 1
    return take_texts(values, np.flatnonzero(is_present)), indices


def _split_values(
    values: Sequence[str], separator: str, missing_values: Iterable[str]
) -> tuple[Sequence[str], Indices, Indices]:
    """The texts, parts and starts of a `SplitColumn`, with no part repeated within a cell."""
    pieces, counts = pack_texts(values).split_at_separator(separator)
    spellings, codes = pieces.encode_column(np.arange(len(pieces), dtype=np.int32))
    stripped = Column.from_cells("", map(str.strip, spellings))
    texts, indices = _drop_missing(stripped.values, missing_values)
    # A key is (cell << 32) | part. The part -1 is unsigned here, so it sorts last in its cell.
    keys = np.repeat(np.arange(len(values)) << 32, counts)
    keys |= indices[stripped.codes].view(np.uint32)[codes]
    keys.sort()
    parts = keys.astype(np.int32)
    is_distinct = (parts >= 0) & (parts != np.roll(parts, 1))
    first_indices = np.cumsum(counts) - counts
    is_distinct[first_indices] = True
    return texts, parts[is_distinct], np.cumsum(is_distinct, dtype=np.int32)[first_indices] - 1
