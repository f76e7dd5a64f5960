"""Functional dependencies and keys: which columns determine which."""

from contextlib import suppress
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field

from fcasite._core.budget import Budget
from fcasite.analyses.budgets import Work
from fcasite.analyses.dependencies import exceptions, listings, structure, tested
from fcasite.analyses.dependencies.model import ClosedSetsModel, DependenciesModel, NormalFormModel
from fcasite.analyses.dependencies.report_state import DependencyReport
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, BudgetedOptions, Result, Task
from fcasite.config.analysis_options import Proportion
from fcasite.errors import BudgetExceeded, InputError, Problem
from fcasite.fca.scales.base import Values
from fcasite.fca.tables.dependencies import Dependencies, Keys, count_tolerated_rows
from fcasite.fca.tables.table import Table
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader


def _validate_max_error(fraction: float) -> float:
    count_tolerated_rows(fraction, 0)
    return fraction


class DependenciesOptions(BudgetedOptions):
    """Which columns of a many-valued table determine which."""

    columns: Values | None = Field(default=None, min_length=1)
    """The columns to compare. Without it, those under `scales:`, or else all."""
    max_error: Annotated[Proportion, AfterValidator(_validate_max_error)] = 0
    """The fraction of the rows that may violate a dependency, such as 1%. Those rows are listed."""
    max_length: int | None = Field(default=None, ge=0)
    """The maximum number of columns in a determinant or a key. A limit omits the minimum cover,
    the diagram and the normal form, which need all dependencies."""
    max_order_length: int = Field(default=2, ge=0)
    """The maximum number of columns on the left of an order dependency. 0 disables the search."""

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        if dataset.raw is None:
            cause = f'The context "{dataset.name}" has no many-valued columns to compare.'
            raise InputError(Problem(cause, "Use `type: implications` for a cross table."))
        dataset.raw.select_columns(self.columns)
        return self


class _ExactDependencies(NamedTuple):
    dependencies: Dependencies
    keys: Keys
    max_length: int | None = None
    normal_form: NormalFormModel | None = None
    closed_sets: ClosedSetsModel | None = None


def run_dependencies(task: Task[DependenciesOptions], work: Work) -> Result:
    options, raw = task.options, task.dataset.raw
    assert raw
    table = raw.select_columns(options.columns)
    report = DependencyReport(
        Draft(task.name, task.dataset), work, table, table.distinct(), raw.masked_columns
    )
    exact = _find_exact(report, options.max_length)
    dependencies, exception_model, order, significant = exact.dependencies, None, None, None
    summary = {"keys": len(exact.keys) if report.distinct is table else 0}
    if options.max_error:
        summary["exact"] = len(dependencies)
        dependencies = table.dependencies(
            options.max_error, max_length=options.max_length, budget=work.budget()
        )
        exception_model = exceptions.add_exceptions(report, dependencies)
    example = listings.add_dependencies(report, dependencies)
    listings.add_keys(report, exact.keys)
    if options.max_order_length:
        order = listings.add_order_dependencies(
            report, raw.measuring_scales, options.max_order_length
        )
    if report.distinct is not table:
        summary["duplicate_rows"] = len(table) - len(report.distinct)
    headline = "headline_near" if options.max_error else "headline"
    listed_count = len(dependencies)
    if not task.declared:
        significant = tested.add_tested_tables(report, raw, dependencies, exact.keys, order)
        summary["tested"] = listed_count = report.draft.tables["tested"]["count"]
        headline = "headline_tested" if listed_count else "headline_none_tested"
    report.draft.model = DependenciesModel(
        columns=list(table.columns),
        columns_with_empty_cells=[name for name in table.columns if "" in table[name].values],
        example=example,
        max_length=exact.max_length,
        exceptions=exception_model,
        ordered_column_count=len(order.dependencies.columns) if order else 0,
        normal_form=exact.normal_form,
        closed_sets=exact.closed_sets,
        significant=significant,
    )
    return report.draft.result(
        sentence(f"dependencies.{headline}", n=listed_count, columns=len(table.columns)),
        dependencies=len(dependencies),
        **summary,
    )


def _find_exact(report: DependencyReport, max_length: int | None) -> _ExactDependencies:
    """Find the exact dependencies and keys. If no length limit applies, add their structure."""
    if max_length is not None and max_length < len(report.table.columns):
        return _find_up_to_length(report.distinct, max_length, report.work.budget())
    try:
        profile = report.distinct.profile(budget=report.work.budget())
    except BudgetExceeded:
        if not report.work.may_narrow:
            raise
        result = _find_within_budget(report.distinct, report.work.budget())
        report.draft.omission = sentence("dependencies.narrowed", n=result.max_length)
        return result
    normal_form = structure.add_normal_form(report, profile)
    closed_sets = structure.add_cover_sections(report, profile)
    return _ExactDependencies(profile.dependencies, profile.keys, None, normal_form, closed_sets)


def _find_up_to_length(table: Table, length: int, budget: Budget) -> _ExactDependencies:
    dependencies = table.dependencies(max_length=length, budget=budget)
    return _ExactDependencies(dependencies, table.keys(max_length=length, budget=budget), length)


def _find_within_budget(table: Table, budget: Budget) -> _ExactDependencies:
    """Raise the length limit until `budget` is spent. The shorter searches are cheap."""
    result = _find_up_to_length(table, 0, Budget())
    with suppress(BudgetExceeded):
        for length in range(1, len(table.columns) + 1):
            if len(result.dependencies) > listings.MAX_AUTOMATIC_ROWS:
                break
            result = _find_up_to_length(table, length, budget)
    return result


TYPE = AnalysisType(
    "dependencies",
    DependenciesOptions,
    run_dependencies,
    "List fewer `columns:`, set `max_length: 3` or a lower `max_order_length:`",
    model=DependenciesModel,
)
