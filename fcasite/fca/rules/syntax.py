"""Rules as text: `a, b -> c`. A name with a comma or an arrow goes in double quotes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from fcasite.errors import InputError, Problem

NEVER = "⊥"
"""As a conclusion, this says that the premise never occurs, so that everything follows from it."""

_ARROW_PATTERN = "->|=>|→|⇒"
_ITEM_PATTERN = re.compile(
    rf'\s*+(?:"(?P<quoted>(?:[^"]|"")*+)"\s*|“(?P<curly>[^”]*)”\s*'
    rf'|(?P<bare>(?!["“])(?:(?!{_ARROW_PATTERN})[^,])*+))(?P<end>,|{_ARROW_PATTERN}|\Z)'
)
# A file of rules gives a meaning to line ends, and to a # or a brace at the start.
_NEEDS_QUOTES = re.compile(rf'\A(?:[\s"“#{{]|\Z)|\s\Z|[,\n\r]|{_ARROW_PATTERN}')
_SYNTAX_HINT = (
    "Write it as `a, b -> c`, with double quotes around a name that has a comma or an arrow."
)


@dataclass(frozen=True, slots=True)
class Rule:
    """Whatever has all of the premise has the conclusion too.

    >>> print(Rule(("red, dark", "round"), ("ripe",)))
    "red, dark", round -> ripe
    """

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]

    def __str__(self) -> str:
        return f"{format_names(self.premise)} -> {format_names(self.conclusion)}".strip(" ")


def format_names(names: Iterable[str]) -> str:
    """One side of a rule, as `parse_names` reads it."""
    return ", ".join(map(_format_name, names))


@lru_cache(1 << 16)
def _format_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if _NEEDS_QUOTES.search(name) else name


def parse_rule(text: str) -> Rule:
    """Parse a rule. The premise may be empty.

    Args:
        text: Text such as `a, b -> c`. A name with a comma or an arrow needs double quotes.

    Returns:
        The rule, with its names as typed.

    Raises:
        InputError: `text` is malformed.
    """
    sides = _parse_sides(text)
    if len(sides) != 2:
        raise _create_syntax_error(
            text, "has no arrow" if len(sides) == 1 else "has more than one arrow"
        )
    if not sides[1]:
        raise _create_syntax_error(text, "has nothing after its arrow")
    return Rule(*sides)


def parse_names(text: str) -> tuple[str, ...]:
    """The names of a list such as `a, "b, c"`."""
    sides = _parse_sides(text)
    if len(sides) != 1:
        raise _create_syntax_error(text, "has an arrow where only names may stand")
    return sides[0]


def _parse_sides(text: str) -> list[tuple[str, ...]]:
    sides: list[tuple[str, ...]] = []
    names: list[str] = []
    offset = 0
    while item := _ITEM_PATTERN.match(text, offset):
        if item["bare"] is None:
            names.append(item["curly"] or (item["quoted"] or "").replace('""', '"'))
        elif item["bare"]:
            names.append(item["bare"].rstrip())
        elif names or item["end"] == ",":
            raise _create_syntax_error(text, "has a comma with no name beside it")
        if item["end"] != ",":
            sides.append(tuple(names))
            names.clear()
        if not item["end"]:
            return sides
        offset = item.end()
    raise _create_syntax_error(text, "has a quote that does not enclose a whole name")


def _create_syntax_error(text: str, reason: str) -> InputError:
    excerpt = text.strip() if len(text) <= 120 else text[:120] + "…"
    return InputError(Problem(f"`{excerpt}` {reason}.", _SYNTAX_HINT))
