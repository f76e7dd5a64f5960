"""The jobs of a project. They can run in any order and in any process."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from fcasite.analyses import checks, context
from fcasite.analyses.budgets import AUTOMATIC_STEPS, DECLARED_STEPS, Work
from fcasite.analyses.exploration import ExplorationOptions
from fcasite.analyses.model import AnalysisType, BudgetedOptions, Result, Task
from fcasite.analyses.registry import load_analysis_types
from fcasite.errors import BudgetExceeded, InputError, Problem
from fcasite.fca.exploration.answers import Counterexample
from fcasite.project.model import Project


@dataclass(frozen=True)
class Job:
    """The computation of one page, for an analysis or a context."""

    analysis_type: AnalysisType[Any]
    task: Task[Any]

    @property
    def is_context(self) -> bool:
        return self.analysis_type.name == context.TYPE.name

    @property
    def location(self) -> tuple[str, str]:
        """The key path in the project file at which this job's problems are reported."""
        if self.is_context or not self.task.declared:
            return "contexts", self.task.dataset.name
        return "analyses", self.task.name

    @property
    def steps(self) -> int:
        options: BudgetedOptions = self.task.options
        return options.budget or (DECLARED_STEPS if self.task.declared else AUTOMATIC_STEPS)

    def compute_result(self, progress: Callable[[int], object] | None = None) -> Result:
        """Compute the result. `progress` receives the steps spent by each computation."""
        try:
            return self.analysis_type.run(
                self.task, Work(self.steps, not self.task.declared, progress)
            )
        except BudgetExceeded:
            cause = f'"{self.task.name}" exceeds its budget of {self.steps:,} steps.'
            budget_option = f"`budget: {self.steps * 10:_}`"
            fix = f"{self.analysis_type.remedy}, or allow more with {budget_option}."
            raise InputError(
                Problem(cause, fix if self.analysis_type.remedy else f"Set {budget_option}.")
            ) from None


def plan_jobs(project: Project) -> list[Job]:
    """List a job for each context, then for each analysis, then for each context's checks."""
    jobs = [_create_automatic_job(project, name, context.TYPE, name) for name in project.datasets]
    if project.analyses is None:
        jobs += _iter_default_jobs(project)
    types = load_analysis_types()
    for name, options in (project.analyses or {}).items():
        task: Task[Any] = Task(name, project.datasets[options.context], options)
        jobs.append(Job(types[options.type], task))
    for name in project.datasets:
        if context_checks := tuple(check for check in project.checks if check.context == name):
            unique_name = f"{name}-checks"
            while unique_name in (project.analyses or ()):
                unique_name += "-"
            job = _create_automatic_job(project, name, checks.TYPE, unique_name)
            jobs.append(replace(job, task=replace(job.task, checks=context_checks)))
    return _attach_counterexamples(jobs)


def _attach_counterexamples(jobs: list[Job]) -> list[Job]:
    """Pass the explorations' counterexamples to the context and implications jobs."""
    by_context: dict[str, tuple[Counterexample, ...]] = {}
    for task in (job.task for job in jobs):
        if isinstance(task.options, ExplorationOptions):
            counterexamples = task.options.get_counterexamples(task.dataset)
            by_context[task.dataset.name] = (
                *by_context.get(task.dataset.name, ()),
                *counterexamples,
            )
    return [
        replace(job, task=replace(job.task, counterexamples=by_context[job.task.dataset.name]))
        if job.task.dataset.name in by_context
        and job.analysis_type.name in ("context", "implications")
        else job
        for job in jobs
    ]


def _iter_default_jobs(project: Project) -> Iterator[Job]:
    types = load_analysis_types()
    for name, dataset in project.datasets.items():
        if dataset.target is not None:
            yield _create_automatic_job(project, name, types["outcome"], f"{name}-outcome")
        for kind in ("lattice", "implications", "dependencies")[: 2 if dataset.raw is None else 3]:
            yield _create_automatic_job(project, name, types[kind], f"{name}-{kind}")


def _create_automatic_job(
    project: Project, dataset: str, kind: AnalysisType[Any], name: str
) -> Job:
    options = kind.options(type=kind.name, context=dataset)
    return Job(kind, Task(name, project.datasets[dataset], options, declared=False))
