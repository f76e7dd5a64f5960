"""Reads the text files that are not data: project files, answers, theme settings and pages."""

from dataclasses import replace
from pathlib import Path

from fcasite.diagnostics import Diagnostics
from fcasite.errors import InputError, Problem
from fcasite.formats.files import read_file_bytes
from fcasite.formats.input_document import InputDocument
from fcasite.formats.model import ReadOptions


def read_text(path: Path) -> tuple[str, list[Problem]]:
    """Return the text of the file at `path`, and a warning if its encoding was guessed."""
    diagnostics = Diagnostics()
    try:
        text = InputDocument(read_file_bytes(path), path.suffix, ReadOptions(), diagnostics).text
    except InputError as error:
        raise InputError(*(_adapt_problem(path, problem) for problem in error.problems)) from None
    return text, [_adapt_problem(path, warning) for warning in diagnostics.warnings]


def _adapt_problem(path: Path, problem: Problem) -> Problem:
    """Attach `path`, and replace any advice to set `encoding:`, which only data files have."""
    fix = "Save the file as text, in UTF-8." if "encoding:" in problem.fix else problem.fix
    return replace(problem, file=str(path), fix=fix)
