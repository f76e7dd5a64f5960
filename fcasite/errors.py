"""The exceptions of fcasite, and helpers that format their messages."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches

MAX_LISTED_ITEMS = 10
"""The maximum number of problems or names that one message lists."""


@dataclass(frozen=True)
class Problem:
    """One error, warning or note.

    Attributes:
        cause: What is wrong.
        fix: How to correct it, or "".
        file: The path of the file that it refers to, if any.
        line: The line number in that file, from 1, if known.
    """

    cause: str
    fix: str = ""
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        if self.file is None:
            prefix = "" if self.line is None else f"line {self.line}: "
        else:
            prefix = f"{self.file}: " if self.line is None else f"{self.file}:{self.line}: "
        return f"{prefix}{self.cause} {self.fix}".rstrip()


class FcasiteError(Exception):
    """The base class of errors that the user can correct, as opposed to bugs in fcasite."""


class InputError(FcasiteError, ValueError):
    """Invalid input: a file, an option or an argument.

    Args:
        *problems: Every problem that was detected. They are stored as `problems`.
    """

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BudgetExceeded(FcasiteError):
    """A computation needed more steps than its budget allows.

    Args:
        steps: The budget that was exceeded. It is stored as `steps`.
    """

    def __init__(self, steps: int) -> None:
        super().__init__(steps)
        self.steps = steps

    def __str__(self) -> str:
        return f"The computation needs more than its budget of {self.steps:,} steps."


class FcasiteWarning(UserWarning):
    """The category of the warnings that the Python API issues about its input."""


@contextmanager
def convert_path_errors() -> Iterator[None]:
    """Convert an `OSError` about a path, such as ENAMETOOLONG, to an `InputError`."""
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        cause = f'The path "{error.filename}" cannot be used: {error.strerror}.'
        raise InputError(Problem(cause)) from None


def suggest_name(name: str, candidates: Iterable[str]) -> str:
    """Return a sentence that suggests the candidate closest to `name`, or "" if none is close."""
    by_casefold = {candidate.casefold(): candidate for candidate in candidates}
    matches = get_close_matches(name.casefold(), by_casefold, n=1)
    return f'Did you mean "{by_casefold[matches[0]]}"?' if matches else ""


def suggest_choices(name: str, candidates: Collection[str]) -> str:
    """Return a sentence that suggests the closest candidate, or else lists all `candidates`."""
    choices = f"Choose from {', '.join(candidates)}." if candidates else ""
    return suggest_name(name, candidates) or choices


def make_input_error(cause: str, fix: str = "", line: int | None = None) -> InputError:
    """Return an `InputError` with a single problem, whose file the caller may attach."""
    return InputError(Problem(cause, fix, line=line))


def attach_file(problems: Iterable[Problem], file: str | None) -> tuple[Problem, ...]:
    return tuple(replace(problem, file=file) for problem in problems)


def combine_problems(problems: Sequence[Problem], total_count: int | None = None) -> InputError:
    """Return an `InputError` with the first `MAX_LISTED_ITEMS` problems and a count of the rest.

    Pass `total_count` if `problems` is already truncated.
    """
    first_problems = problems[:MAX_LISTED_ITEMS]
    omitted_count = (len(problems) if total_count is None else total_count) - len(first_problems)
    if not omitted_count:
        return InputError(*first_problems)
    return InputError(*first_problems, Problem(f"There are {omitted_count:,} more like these."))


def quote_text(text: str) -> str:
    """Quote user-supplied `text` for a message: truncated, with control characters escaped."""
    escaped_text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:60])
    return f'"{escaped_text}…"' if len(text) > 60 else f'"{escaped_text}"'


def format_names(names: Sequence[str]) -> str:
    """Quote and join the first `MAX_LISTED_ITEMS` names, followed by a count of the rest."""
    return join_truncated(list(map(quote_text, names[:MAX_LISTED_ITEMS])), len(names))


def join_truncated(items: Sequence[str], total_count: int) -> str:
    """Join the first `items` of a list of `total_count`, as in "a, b and 3 more"."""
    omitted_count = total_count - len(items)
    return ", ".join(items) + (f" and {omitted_count:,} more" if omitted_count else "")
