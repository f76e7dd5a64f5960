"""Detection of checkboxes: single-valued columns in which a blank cell can mean false."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from fcasite._core.arrays import Flags
from fcasite._core.packed_texts import mask_texts
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import Table
from fcasite.parsing.intervals import is_numeric_text
from fcasite.parsing.markers import FALSE_VALUES, MISSING_MARKERS, TRUE_VALUES

_MAX_VALUE_COUNT = 12
"""A column with more distinct cells, missing markers included, is not examined."""
_OPTION_HEADERS = (
    re.compile(r"(.+?)\s*\[(.+)\]"),
    re.compile(r"(.+\?.*?)\s+[-–]\s(.+)"),
    re.compile(r"(.+?)\s+[-–]\s(.+)"),
    re.compile(r"(.+?)(?::\s|\?\s*/|___)(.+)"),
    re.compile(r"(.*\d)[_.](\d+)"),
)
"""How survey tools join a question and one of its options, in the order of precedence."""
_INSTRUCTION = re.compile(
    r"\s*\(?((please )?(select|check|tick|choose|mark) all that apply"
    r"|mehrfach(nennung|antwort|auswahl)(en)?( möglich)?)[.!]?\)?[.!]?|\s+-\s+selected choice",
    re.IGNORECASE,
)


def find_answered_rows(table: Table, missing: Collection[str] = ()) -> dict[str, Flags]:
    """For each checkbox of `table`, a mask of the rows in which a blank cell means false.

    These are the rows that filled any column of the checkbox's question, or all rows if it is the
    question's only checkbox. `missing` lists additional missing markers.
    """
    markers = {"", *MISSING_MARKERS, *missing}
    checked_values = {name: find_checked_value(table[name], markers) for name in table.columns}
    questions = defaultdict(list)
    for name, checked_value in checked_values.items():
        questions[split_header(name, checked_value)[0]].append(name)
    answered_rows: dict[str, Flags] = {}
    for names in questions.values():
        checkboxes = [name for name in names if checked_values[name] is not None]
        # In a grid of ratings, a column with one value is a rating on which all agree.
        if 2 * len(checkboxes) < len(names):
            checkboxes = [
                name for name in checkboxes if is_value_in_header(name, checked_values[name] or "")
            ]
        if not checkboxes:
            continue
        rows = np.full(len(table), len(checkboxes) == 1)
        for name in names if len(checkboxes) > 1 else ():
            rows |= ~mask_texts(table[name].values, markers - {checked_values[name]})[
                table[name].codes
            ]
        answered_rows |= dict.fromkeys(checkboxes, rows)
    return answered_rows


def find_checked_value(column: Column, missing: Collection[str]) -> str | None:
    """The only value of `column`, or None if it has several, or that is false or numeric."""
    if len(column.values) > _MAX_VALUE_COUNT:
        return None
    values = [v for v in column.values if v not in missing or is_option_of(column.name, v)]
    if not is_single_value(values):
        return None
    value = values[0]
    if value.casefold() in FALSE_VALUES:
        return value if is_option_of(column.name, value) else None
    if value.casefold() in TRUE_VALUES or is_value_in_header(column.name, value.removesuffix(".0")):
        return value
    # Elsewhere case can matter, as in the genotypes Aa and aa.
    return None if len(values) > 1 or is_numeric_text(value) else value


def is_single_value(texts: Sequence[str]) -> bool:
    """Whether `texts` are spellings of one value that differ only in case, as `x` and `X` do."""
    return len(texts) <= _MAX_VALUE_COUNT and len(set(map(str.casefold, texts))) == 1


def is_option_of(header: str, value: str) -> bool:
    """Whether `header` names the checkbox for `value`, as `Pie - None` does for `None`."""
    return any(map(str.isalpha, value)) and header.endswith((f" - {value}", f"[{value}]"))


def is_value_in_header(header: str, value: str) -> bool:
    """Whether `value` occurs in `header` as whole words."""
    pattern = rf"(?<![^\W_]){re.escape(value)}(?![^\W_])"
    return len(value) <= len(header) and bool(re.search(pattern, header, re.IGNORECASE))


def split_header(header: str, checked_value: str | None) -> tuple[str, str]:
    """Split a checkbox's `header` into its question and its option, which may be empty."""
    for pattern in _OPTION_HEADERS:
        if parts := pattern.fullmatch(header):
            return parts[1], parts[2]
    if checked_value and header.casefold().endswith(checked_value.casefold()):
        prefix = header[: -len(checked_value)]
        if (question := prefix.rstrip(" _./:-")) and question != prefix:
            return question, checked_value
    return header, ""


def clean_question(question: str) -> str:
    """`question` without `<br>` and without an instruction such as "Select all that apply"."""
    return re.sub(r"(\s*<br ?/?>)+\s*", " ", _INSTRUCTION.sub("", question)).strip() or question
