"""The tables of a dependency report: dependencies, keys, duplicate rows and order."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Counts, Flags
from fcasite.analyses.components import columns
from fcasite.analyses.dependencies.model import ExampleDependency
from fcasite.analyses.dependencies.report_state import (
    DependencyReport,
    create_side_columns,
    order_by_support,
)
from fcasite.analyses.draft import sentence
from fcasite.fca.scales.axis import AxisScale
from fcasite.fca.tables.dependencies import Dependencies, Keys
from fcasite.fca.tables.order_dependencies import RankedColumns

MAX_AUTOMATIC_ROWS = 150_000
"""The maximum number of rows in a table of an automatic analysis."""

_MAX_DUPLICATES = 10_000
_STEPS_PER_ROW = 5_000


class OrderDependencies(NamedTuple):
    dependencies: Dependencies
    """The rising dependencies, followed by the falling ones."""
    rising_count: int


def add_dependencies(
    report: DependencyReport, dependencies: Dependencies
) -> ExampleDependency | None:
    """Add the table of all dependencies, and return the best-supported non-trivial exact one."""
    example: ExampleDependency | None = None
    dependencies = dependencies.take(_select_rows(report, dependencies.lengths))
    table_columns = create_side_columns(
        dependencies.take(np.argsort(dependencies.lengths, kind="stable"))
    )
    with report.skip_if_over_budget():
        supports = report.compute_supports(dependencies.determinants)
        order = order_by_support(dependencies.determinants, supports)
        dependencies, supports = dependencies.take(order), supports[order]
        table_columns = create_side_columns(dependencies)
        if dependencies.exceptions.any():
            table_columns.append(columns.numbers("exceptions", dependencies.exceptions))
        table_columns += report.create_support_columns(dependencies.determinants, supports)
        is_nontrivial = (supports > report.key_support) & (dependencies.lengths > 0)
        for best in dependencies.take(is_nontrivial & (dependencies.exceptions == 0))[:1]:
            example = {"left": list(best.determinant), "right": [best.dependent]}
    report.draft.table("dependencies", table_columns)
    return example


def add_keys(report: DependencyReport, keys: Keys) -> None:
    key_sets = keys.sets[_select_rows(report, bits.count_members(keys.sets))]
    report.draft.table("keys", [columns.names("key", key_sets, keys.columns)])
    if report.distinct is not report.table:
        repeats, originals = report.table.duplicates()[:_MAX_DUPLICATES].T.tolist()
        rows = [
            report.create_row_name_column("row", repeats),
            report.create_row_name_column("repeats", originals),
        ]
        report.draft.table("duplicates", rows)


def add_order_dependencies(
    report: DependencyReport, scales: Mapping[str, AxisScale], max_length: int
) -> OrderDependencies | None:
    """Add the table of order dependencies, and return them. None if there was no search."""
    ranks = RankedColumns.from_table(report.distinct, scales)
    if len(ranks.columns) < 2:
        return None
    with report.skip_if_over_budget():
        budget = report.work.budget()
        rising, falling = (
            ranks.find_dependencies(down, max_length, budget) for down in (False, True)
        )
        dependencies = Dependencies(
            ranks.columns,
            np.vstack([rising.determinants, falling.determinants]),
            np.concatenate([rising.dependents, falling.dependents]),
        )
        order = np.argsort(dependencies.lengths, kind="stable")
        order = order[
            ((dependencies.lengths > 0) & _select_rows(report, dependencies.lengths))[order]
        ]
        result = OrderDependencies(dependencies, len(rising))
        add_order_table(report, "order", result, order)
        return result
    return None


def add_order_table(
    report: DependencyReport, name: str, order: OrderDependencies, indices: Counts
) -> None:
    trends = ["rises" if index < order.rising_count else "falls" for index in indices.tolist()]
    table_columns = [
        *create_side_columns(order.dependencies.take(indices), "rising", "following"),
        columns.words("trend", trends),
    ]
    report.draft.table(name, table_columns)


def _select_rows(report: DependencyReport, lengths: Counts) -> Flags:
    """Select all rows or, in an automatic analysis, the shortest lengths within the row limit."""
    if not report.work.may_narrow:
        report.work.budget().spend(len(lengths) * _STEPS_PER_ROW)
    elif len(lengths) > MAX_AUTOMATIC_ROWS:
        length_cutoff = int(np.partition(lengths, MAX_AUTOMATIC_ROWS)[MAX_AUTOMATIC_ROWS])
        omission = sentence("dependencies.shortened", n=length_cutoff - 1)
        report.draft.omission = report.draft.omission or omission
        return lengths < length_cutoff
    return np.ones(len(lengths), np.bool_)
