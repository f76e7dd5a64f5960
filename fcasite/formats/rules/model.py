"""Types and helpers common to the rule formats."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from fcasite.errors import InputError, Problem, combine_problems, make_input_error
from fcasite.fca.rules.syntax import Rule
from fcasite.formats.input_document import InputDocument

EntryT = TypeVar("EntryT")
ResultT = TypeVar("ResultT")

MEASURES = ("support", "confidence", "lift")


@dataclass(frozen=True)
class ParsedRule:
    """A rule with the confidence that its file specifies."""

    rule: Rule
    confidence: float = 1.0

    def __post_init__(self) -> None:
        if not self.rule.conclusion:
            raise make_input_error(
                f"`{self.rule}` has no conclusion.", "Add its conclusion, or remove the rule."
            )


@dataclass(frozen=True)
class RuleFileContent:
    rules: list[tuple[int | None, ParsedRule]]
    """Each rule with its line number."""
    attributes: list[str] = field(default_factory=list)
    """All attribute names, if the file lists them separately from its rules."""


@dataclass(frozen=True)
class RuleFormat:
    name: str
    extension: str
    read: Callable[[InputDocument], RuleFileContent]
    write: Callable[[Sequence[Rule]], str]


def collect_measures(rule: Rule) -> dict[str, float]:
    """The values of the `MEASURES` that the type of `rule` defines."""
    return {name: round(getattr(rule, name), 12) for name in MEASURES if hasattr(rule, name)}


def parse_entries(
    parse: Callable[[EntryT], ResultT], entries: Iterable[tuple[int | None, EntryT]]
) -> list[tuple[int | None, ResultT]]:
    """Apply `parse` to the numbered `entries`. One `InputError` reports all that are invalid."""
    results: list[tuple[int | None, ResultT]] = []
    problems: list[Problem] = []
    for line, entry in entries:
        try:
            results.append((line, parse(entry)))
        except InputError as error:
            problems += [replace(problem, line=line) for problem in error.problems]
    if problems:
        raise combine_problems(problems)
    return results
