"""The rows that violate approximate dependencies. They are often typing errors."""

from typing import NamedTuple

import numpy as np

from fcasite.analyses.components import columns
from fcasite.analyses.dependencies.model import ExceptionsModel
from fcasite.analyses.dependencies.report_state import DependencyReport, create_side_columns
from fcasite.fca.tables.dependencies import Dependencies

MASK = "•••"

_MAX_EXAMINED_DEPENDENCIES = 500
_MAX_ROWS = 20_000
_STEPS_PER_CELL = 40


class _ExceptionRow(NamedTuple):
    dependency: int
    row: int
    witness: int
    agreeing: int


def add_exceptions(report: DependencyReport, dependencies: Dependencies) -> ExceptionsModel:
    """Add the table of violating rows, sorted by the number of rows that contradict each."""
    approximate = dependencies.take(dependencies.exceptions > 0)
    error_rates = approximate.exceptions / np.maximum(
        report.compute_supports(approximate.determinants), 1
    )
    approximate = approximate.take(np.lexsort((approximate.lengths, error_rates)))
    exceptions: list[_ExceptionRow] = []
    examined, budget = 0, report.work.budget()
    for dependency in approximate[:_MAX_EXAMINED_DEPENDENCIES]:
        steps = _STEPS_PER_CELL * len(report.table) * (len(dependency.determinant) + 4)
        if examined and (
            len(exceptions) >= _MAX_ROWS or budget.spent + steps > report.work.steps // 10
        ):
            break
        budget.spend(steps)
        violations = report.table.violations(dependency.determinant, dependency.dependent)
        rows = np.column_stack([violations.rows, violations.witnesses, violations.agreeing])
        exceptions += [_ExceptionRow(examined, *row) for row in rows.tolist()]
        examined += 1
    exceptions.sort(key=lambda exception: -exception.agreeing)
    indices = np.array([exception.dependency for exception in exceptions], np.int32)
    violated = approximate.take(indices)
    _add_exception_table(report, violated, exceptions)
    has_masked_cells = any(
        report.masked_columns.intersection([*rule.determinant, rule.dependent])
        for rule in approximate[:examined]
    )
    return ExceptionsModel(
        dependency_count=len(approximate),
        examined_count=examined,
        has_masked_cells=has_masked_cells,
    )


def _add_exception_table(
    report: DependencyReport, dependencies: Dependencies, exceptions: list[_ExceptionRow]
) -> None:
    def format_cell(name: str, row: int) -> str:
        column = report.table[name]
        return MASK if name in report.masked_columns else column.format_cell(row)

    pairs = list(zip(dependencies, exceptions, strict=True))
    groups = [
        "; ".join(f"{name}: {format_cell(name, exception.row)}" for name in dependency.determinant)
        for dependency, exception in pairs
    ]
    table = [
        report.create_row_name_column("row", [exception.row for exception in exceptions]),
        create_side_columns(dependencies, right="column")[1],
        columns.text(
            "found", [format_cell(rule.dependent, exception.row) for rule, exception in pairs]
        ),
        columns.text(
            "usual", [format_cell(rule.dependent, exception.witness) for rule, exception in pairs]
        ),
        columns.numbers("agreeing", [exception.agreeing for exception in exceptions]),
        columns.text("group", groups),
    ]
    if report.draft.dataset.source_name and report.table.lines is not None:
        table.append(
            columns.numbers("line", report.table.lines[[exception.row for exception in exceptions]])
        )
    report.draft.table("exceptions", table)
