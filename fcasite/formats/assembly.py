"""Construction of a context from the names and the incidence that a reader has parsed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core import bits
from fcasite._core.arrays import Bits
from fcasite.diagnostics import Diagnostics
from fcasite.errors import format_names, quote_text
from fcasite.fca.context import Context
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.personal_data import is_personal_column
from fcasite.formats.limits import CONTEXT_CELLS
from fcasite.formats.sheets.grid import CellGrid, normalize_texts


def pack_pairs(
    objects: ArrayLike, attributes: ArrayLike, row_count: int, column_count: int
) -> Bits:
    """Packed rows in which `objects[i]` has `attributes[i]`."""
    CONTEXT_CELLS.check_amount(row_count * column_count)
    return bits.from_pairs(objects, attributes, row_count, column_count)


def pack_index_lists(sizes: ArrayLike, attributes: Iterable[int], column_count: int) -> Bits:
    """Packed rows from the concatenated indices `attributes`, of which object i has `sizes[i]`."""
    counts = np.asarray(sizes, np.int64)
    objects = np.repeat(np.arange(len(counts)), counts)
    return pack_pairs(objects, np.fromiter(attributes, np.int64), len(counts), column_count)


def build_named_context(
    rows: Bits,
    objects: Iterable[str],
    attributes: Iterable[str],
    diagnostics: Diagnostics,
    unknown_rows: Bits | None = None,
) -> Context:
    names = (
        make_object_names(normalize_texts(objects), diagnostics),
        make_column_names(normalize_texts(attributes), diagnostics),
    )
    return Context.from_rows(rows, *names, unknown=unknown_rows)


def note_empty_last_line(grid: CellGrid, diagnostics: Diagnostics) -> None:
    """Add a note if the last row of `grid` is empty, since it counts as an object."""
    if len(grid) and not grid.non_empty_rows[-1]:
        cause = "The last line is empty, and counts as an object with no attributes."
        diagnostics.add_note(cause, "Delete the line if it is not an object.", int(grid.lines[-1]))


def warn_about_case_variants(names: Iterable[str], diagnostics: Diagnostics) -> None:
    """Add a warning if some of `names` differ only in case, which suggests a typo."""
    spellings = defaultdict(list)
    for name in names:
        spellings[name.casefold()].append(name)
    if case_variants := [name for group in spellings.values() if len(group) > 1 for name in group]:
        diagnostics.add_warning(
            f"These names differ only in case, and stay distinct: {format_names(case_variants)}."
        )


def context_of_names(
    intents: Sequence[tuple[str, Sequence[str]]],
    declared_attributes: Iterable[str],
    diagnostics: Diagnostics,
) -> Context:
    """Build a context from the names of each object's attributes.

    Names are stripped and normalized to NFC. Empty or duplicate object names are made unique.

    Args:
        intents: For each object, its name and the names of its attributes.
        declared_attributes: The first attributes of the context, in order, even if no object has
            them. The others follow in order of first occurrence.
        diagnostics: Receives warnings about the names. A reader passes `document.remarks`.

    Returns:
        The context, with the objects in the order of `intents`.

    Raises:
        InputError: If the number of objects times the number of attributes exceeds the limit.
    """
    lists = [attributes for _, attributes in intents]
    spellings = dict.fromkeys(chain(declared_attributes, chain.from_iterable(lists)))
    index_by_name: dict[str, int] = {}
    index_by_spelling = {
        spelling: index_by_name.setdefault(name, len(index_by_name))
        for spelling, name in zip(spellings, normalize_texts(spellings), strict=True)
    }
    warn_about_case_variants(index_by_name, diagnostics)
    attributes = map(index_by_spelling.__getitem__, chain.from_iterable(lists))
    rows = pack_index_lists(list(map(len, lists)), attributes, len(index_by_name))
    return build_named_context(rows, (name for name, _ in intents), index_by_name, diagnostics)


def can_name_rows(column: Column, diagnostics: Diagnostics) -> bool:
    """Whether `column` can name the rows without `objects:`. If not, a note gives the reason."""
    if not is_personal_column(column):
        return True
    cause = f"The column {quote_text(column.name)} identifies people, so the rows are numbered."
    diagnostics.add_note(
        cause, f"Set `objects: {column.name}` to publish its cells as their names."
    )
    return False


def make_object_names(names: Sequence[str], diagnostics: Diagnostics) -> tuple[str, ...]:
    """A unique name for each object: the second "Ann" becomes "Ann (2)"."""
    names = _fill_empty_names(names, "row", diagnostics)
    if len(set(names)) == len(names):
        return tuple(names)
    diagnostics.add_warning(
        f"Several objects have the same name: {format_names(_find_duplicates(names))}.",
        "A number in parentheses makes each name unique.",
    )
    return tuple(_number_duplicates(names, number_first=False))


def make_column_names(
    names: Sequence[str], diagnostics: Diagnostics, line: int | None = None
) -> list[str]:
    """A unique name for each column or attribute: "Other (1)" and "Other (2)".

    The first is numbered too, so that a project that names plain "Other" gets an error.
    """
    names = _fill_empty_names(names, "column", diagnostics)
    if not (duplicates := _find_duplicates(names)):
        return list(names)
    cause = f"Several columns have the same name: {format_names(duplicates)}."
    diagnostics.add_note(cause, "A number in parentheses makes each name unique.", line)
    return _number_duplicates(names, number_first=True)


def _number_duplicates(names: Sequence[str], *, number_first: bool) -> list[str]:
    name_counts = Counter(names)
    suffixes: Counter[str] = Counter()
    unique_names = []
    for name in names:
        suffixes[name] += 1
        if name_counts[name] == 1 or (suffixes[name] == 1 and not number_first):
            unique_names.append(name)
            continue
        while f"{name} ({suffixes[name]})" in name_counts:
            suffixes[name] += 1
        unique_names.append(f"{name} ({suffixes[name]})")
    return unique_names


def _find_duplicates(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _fill_empty_names(names: Sequence[str], noun: str, diagnostics: Diagnostics) -> Sequence[str]:
    if all(names):
        return names
    default_names = {index: f"{noun} {index + 1}" for index, name in enumerate(names) if not name}
    diagnostics.add_warning(
        f"Unnamed {noun}s get default names: {format_names([*default_names.values()])}."
    )
    return [default_names.get(index, name) for index, name in enumerate(names)]
