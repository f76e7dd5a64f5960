"""Parsing and formatting of marks: the cells of a cross table."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags
from fcasite.diagnostics import Diagnostics
from fcasite.errors import MAX_LISTED_ITEMS, Problem, combine_problems, quote_text
from fcasite.fca.context import Context
from fcasite.fca.tables.column import Column
from fcasite.formats.model import ReadOptions, Unknown
from fcasite.formats.sheets.sheet import Sheet
from fcasite.parsing.markers import CROSS_MARKS, FALSE_MARKS
from fcasite.parsing.patterns import PLAIN_NUMBER

_BLANKS = FALSE_MARKS | {"", ".", "-", "–"}
_UNKNOWNS = frozenset(["?", "nan"])
_SET_UNKNOWN_HINT = (
    "Set `unknown:` to keep for an unknown cell, to yes for a cross, or to no for a blank."
)


class MarkNotation(NamedTuple):
    """The spellings of the marks, in lower case."""

    crosses: frozenset[str]
    negations: frozenset[str]
    """The blanks that are explicit negations. If one occurs, an empty cell is unknown."""
    blanks: frozenset[str]


_STANDARD_NOTATION = MarkNotation(CROSS_MARKS, FALSE_MARKS, _BLANKS)
# These letters and words are ordinary values too, so they count only if a table has no others.
_ALTERNATIVE_NOTATIONS = [
    MarkNotation(
        frozenset(crosses.split()),
        frozenset(negations.split()),
        frozenset(["", *negations.split()]),
    )
    for crosses, negations in [
        ("y yes", "n no"),
        ("t true", "f false"),
        ("+", "- – −"),
        ("ja j", "nein n"),
        ("wahr", "falsch"),
        ("oui vrai", "non faux"),
        ("sí si sì", "no"),
    ]
]


def detect_notation(columns: Iterable[Column], options: ReadOptions) -> MarkNotation:
    """The notation that covers `columns`; under `kind: cross`, the one that covers the most."""
    spellings: set[str] = set()
    for column in columns:
        spellings.update(value.lower() for value in column.values[:20])
        if len(spellings) > 20:
            return _STANDARD_NOTATION
    if options.unknown is not None:
        spellings -= _UNKNOWNS
    candidates = [
        _STANDARD_NOTATION,
        *(notation for notation in _ALTERNATIVE_NOTATIONS if notation.crosses & spellings),
    ]
    invalid_counts = [
        len(spellings - notation.crosses - notation.blanks) for notation in candidates
    ]
    if min(invalid_counts) and options.kind != "cross":
        return _STANDARD_NOTATION
    return candidates[invalid_counts.index(min(invalid_counts))]


class MarkParser:
    """Parses the cells of a sheet as crosses, blanks and unknown cells."""

    def __init__(
        self, sheet: Sheet, unknown: Unknown | None, notation: MarkNotation = _STANDARD_NOTATION
    ) -> None:
        self._sheet = sheet
        self._unknown = unknown
        self._negations = notation.negations
        self._unknowns = _UNKNOWNS | {""} if sheet.has_nulls else _UNKNOWNS
        self._crosses = notation.crosses | self._unknowns if unknown is True else notation.crosses
        marks = notation.crosses | notation.blanks
        self._marks = marks - self._unknowns if unknown is None else marks | self._unknowns
        self.is_standard = notation is _STANDARD_NOTATION

    def can_parse(self, columns: Sequence[Column]) -> bool:
        """Whether `columns` contain only marks, except for few enough cells to be typos."""
        cell_count = self._sheet.row_count * len(columns)
        max_invalid_count = max(cell_count // 50, min(2, cell_count // 4))
        invalid_values: set[str] = set()
        invalid_count = 0
        for column in columns:
            if _count_rare_cells(column, 4 * len(self._marks)) > max_invalid_count:
                return False
            invalid_values |= {value.lower() for value in column.values} - self._marks
            invalid_count += int((~_flag_cells(column, self._marks)).sum())
            # Any number of NaNs is allowed: they are missing marks, not values.
            if invalid_count > max_invalid_count and not invalid_values <= {"nan", ""}:
                return False
        # In a small table, a number or two are more likely data than typos.
        return invalid_count <= cell_count // 50 or not any(
            map(PLAIN_NUMBER.fullmatch, invalid_values)
        )

    def build_context(
        self, columns: Sequence[Column], objects: Sequence[str] | None, diagnostics: Diagnostics
    ) -> Context:
        """The context of `columns`, or an `InputError` with the cells that are not marks."""
        self._check_cells(columns)
        names = [column.name for column in columns]
        has_missing_cells = any("" in column.values for column in columns) and any(
            value.lower() in self._negations for column in columns for value in column.values
        )
        unknowns = self._unknowns | {""} if has_missing_cells else self._unknowns
        crosses = self._crosses | unknowns if self._unknown is True else self._crosses
        rows = self._pack_rows(columns, crosses)
        if isinstance(self._unknown, bool) or not (has_missing_cells or self._unknown):
            return Context.from_rows(rows, objects, names)
        if self._unknown is None:
            cause = "The table has explicit negations, so its empty cells are unknown."
            diagnostics.add_note(cause, "Set `unknown:` to no if they mean no too.")
        return Context.from_rows(rows, objects, names, unknown=self._pack_rows(columns, unknowns))

    def _pack_rows(self, columns: Sequence[Column], spellings: frozenset[str]) -> Bits:
        flags = np.empty((len(columns), self._sheet.row_count), np.bool_)
        for index, column in enumerate(columns):
            flags[index] = _flag_cells(column, spellings)
        return bits.transpose_sets(bits.pack_flags(flags), self._sheet.row_count)

    def _check_cells(self, columns: Sequence[Column]) -> None:
        problems: list[Problem] = []
        invalid_count = 0
        for column in columns:
            if all(value.lower() in self._marks for value in column.values):
                continue
            invalid_rows = np.flatnonzero(~_flag_cells(column, self._marks))
            invalid_count += len(invalid_rows)
            reported_rows = invalid_rows[: MAX_LISTED_ITEMS - len(problems)].tolist()
            problems += [self._describe_invalid_cell(column, row) for row in reported_rows]
        if problems:
            raise combine_problems(
                sorted(problems, key=lambda problem: problem.line or 0), invalid_count
            )

    def _describe_invalid_cell(self, column: Column, row: int) -> Problem:
        cell, line = column.values[column.codes[row]], self._sheet.get_line_number(row)
        location = f"Column {quote_text(column.name)}" + ("" if line else f", row {row + 1},")
        fix = _SET_UNKNOWN_HINT if cell.lower() in self._unknowns else "Correct the cell."
        cell_text = quote_text(cell) if cell else "NaN"
        return Problem(
            f"{location} holds {cell_text}, which is not a cross or a blank.",
            f"{fix} If this is not a cross table, set `kind:` to many-valued.",
            line=line,
        )


def _count_rare_cells(column: Column, value_count: int) -> int:
    """The number of cells outside the `value_count` most frequent values. Decodes no text."""
    if len(column.values) <= value_count:
        return 0
    counts = np.partition(np.bincount(column.codes), -value_count)
    return int(counts[:-value_count].sum())


def _flag_cells(column: Column, spellings: frozenset[str]) -> Flags:
    flags = np.array([value.lower() in spellings for value in column.values], np.bool_)
    return flags[column.codes]


def parse_mark_rows(
    rows: Sequence[tuple[int, str]], column_count: int, unknown: Unknown | None
) -> tuple[Bits, Bits | None]:
    """Packed crosses and unknown cells, from numbered lines with a character per attribute."""
    texts = ["".join(text.split()) for _, text in rows]
    invalid_mark = re.compile(r"[^Xx×1.0\-]" if unknown is None else r"[^Xx×1.0\-?]")
    problems = []
    for (line, _), text in zip(rows, texts, strict=True):
        if match := invalid_mark.search(text):
            cause = f"Mark {match.start() + 1} is {quote_text(match[0])}, not a cross or a blank."
            fix = (
                _SET_UNKNOWN_HINT
                if match[0] == "?"
                else "Write X for a cross and a dot for a blank."
            )
            problems.append(Problem(cause, fix, line=line))
        elif len(text) != column_count:
            cause = f"This row has {len(text):,} marks for {column_count:,} attributes."
            problems.append(Problem(cause, "Write one mark for each attribute.", line=line))
    if problems:
        raise combine_problems(problems)
    is_cross = np.zeros(256, np.bool_)
    is_cross[list(("Xx×1?" if unknown is True else "Xx×1").encode("latin-1"))] = True
    characters = np.frombuffer("".join(texts).encode("latin-1"), np.uint8).reshape(
        len(rows), column_count
    )
    unknown_rows = bits.pack_flags(characters == ord("?")) if unknown == "keep" else None
    return bits.pack_flags(is_cross[characters]), unknown_rows


def format_mark_rows(context: Context) -> list[str]:
    """Each object's row as a string of X and dots, with `?` for an unknown cell."""
    row_count, column_count = context.shape
    codes = context.matrix.view(np.uint8)
    if context.has_unknown:
        codes = np.where(context.unknown_matrix, np.uint8(2), codes)
    text = codes.tobytes().translate(bytes.maketrans(b"\0\1\2", b".X?")).decode()
    return [text[row * column_count : (row + 1) * column_count] for row in range(row_count)]
