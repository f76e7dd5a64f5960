"""Validates a project and runs its checks, without computing analyses or writing a site."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fcasite._core.budget import Budget
from fcasite.analyses.exploration import ExplorationOptions
from fcasite.analyses.plan import plan_jobs
from fcasite.diagnostics import Diagnostics
from fcasite.errors import BudgetExceeded, Problem
from fcasite.pipeline.stages import load_inputs
from fcasite.project.input_tracker import InputTracker
from fcasite.project.model import Check, Project


@dataclass(frozen=True)
class CheckResult:
    """The result of `check`."""

    checks: tuple[Check, ...]
    """All checks with their verdicts, in the order of the project file."""
    failures: tuple[Problem, ...]
    """One problem for each failed check, in the same order, with its first counterexamples."""
    warnings: tuple[Problem, ...]
    """Probable errors in the project or its data."""
    notes: tuple[Problem, ...]
    """Information on the defaults that were applied."""


def check(path: str | os.PathLike[str] = ".") -> CheckResult:
    """Validate a project and run its `checks:`. A failed check raises no exception.

    Args:
        path: A project file, a directory with `fcasite.yaml`, or a data file.

    Returns:
        The checks, their failures, and the project's warnings and notes.

    Raises:
        InputError: If the project or its data is invalid. It lists all problems that were found.
    """
    project, _, diagnostics = load_inputs(Path(path), InputTracker())
    _replay_answers(project, diagnostics)
    problems = tuple(diagnostics.failures), tuple(diagnostics.warnings), tuple(diagnostics.notes)
    return CheckResult(project.checks, *problems)


def _replay_answers(project: Project, diagnostics: Diagnostics) -> None:
    """Validate the saved answers of each exploration, as a build would.

    `load_project` does not, since `diff` and `explore` must open a project with outdated answers.
    """
    for job in plan_jobs(project):
        if isinstance(options := job.task.options, ExplorationOptions):
            diagnostics.add_warnings(job.location, options.warnings)
            # Only a build reports that an analysis exceeds its budget.
            with diagnostics.capture_errors(job.location), suppress(BudgetExceeded):
                options.resume_exploration(job.task.dataset, Budget(job.steps))
    diagnostics.raise_errors()
