"""Console output and exit statuses."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import click

from fcasite.cli.annotations import format_annotation
from fcasite.errors import FcasiteError, InputError, Problem

EXIT_FAILED = 1
"""The exit status when a check fails, or after a warning under `--strict`."""
EXIT_BAD_INPUT = 2
USER_ERRORS = (FcasiteError, OSError, MemoryError)
"""The exceptions that are printed as a message, without a traceback."""

QUIET = "quiet"
VERBOSE = "verbose"
ANNOTATIONS = "annotations"

Severity = Literal["error", "warning", "note"]

_COLORS: dict[Severity, str] = {"error": "red", "warning": "yellow", "note": "cyan"}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def to_problems(error: Exception) -> tuple[Problem, ...]:
    if isinstance(error, InputError):
        return error.problems
    if isinstance(error, MemoryError):
        fix = "Raise `min_support:`, lower `budget:` or `--jobs`, or use fewer rows or columns."
        return (Problem("There is not enough memory for this.", fix),)
    if isinstance(error, OSError) and error.strerror:
        return (Problem(f"{error.strerror}.", file=error.filename and str(error.filename)),)
    return (Problem(str(error)),)


def print_problems(severity: Severity, problems: Iterable[Problem]) -> None:
    """Print the location and cause of each problem to stderr, with its fix on the next line."""
    if severity == "note" and is_flag_set(QUIET):
        return
    label = f"{severity}:"
    if not os.environ.get("NO_COLOR"):
        label = click.style(label, fg=_COLORS[severity], bold=True)
    for problem in problems:
        click.echo(f"{label} {escape_control_characters(str(replace(problem, fix='')))}", err=True)
        if problem.fix:
            click.echo(f"  {escape_control_characters(problem.fix)}", err=True)
        if severity != "note" and is_flag_set(ANNOTATIONS):
            click.echo(escape_control_characters(format_annotation(severity, problem)))


def print_info(text: str) -> None:
    """Print `text` to stdout unless `--quiet` is set."""
    if not is_flag_set(QUIET):
        click.echo(escape_control_characters(text))


def print_verbose(text: str) -> None:
    """Print `text` to stdout if `--verbose` is set."""
    if is_flag_set(VERBOSE):
        print_info(text)


def is_flag_set(flag: str) -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.meta.get(flag))


def escape_control_characters(text: str) -> str:
    """Escape control characters, so that data cannot inject terminal escape sequences."""
    return _CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], text)
