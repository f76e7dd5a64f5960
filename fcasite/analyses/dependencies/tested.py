"""The tables of an automatic dependency page, which keeps to what the data tests."""

import numpy as np

from fcasite._core import bits
from fcasite.analyses.components import columns
from fcasite.analyses.dependencies.evidence import MAX_TESTED_LENGTH, Evidence, list_determinants
from fcasite.analyses.dependencies.listings import OrderDependencies, add_order_table
from fcasite.analyses.dependencies.model import ExampleDependency, SignificantModel
from fcasite.analyses.dependencies.report_state import DependencyReport, create_side_columns
from fcasite.fca.tables.dependencies import Dependencies, Keys
from fcasite.project.model import RawColumns

_MIN_MEAN_COPIES = 4
"""With this many copies per distinct row, copies are taken for separate observations."""


def add_tested_tables(
    report: DependencyReport,
    raw: RawColumns,
    dependencies: Dependencies,
    keys: Keys,
    order: OrderDependencies | None,
) -> SignificantModel:
    """Add the tables of the dependencies, keys and order dependencies that are beyond chance."""
    table = report.table
    markers = {name: raw.get_missing_markers(name) for name in table.columns}
    all_rows = Evidence.from_table(table, markers)
    # In a table of many columns, a copied row would confirm every dependency.
    counts_copies = report.distinct is table or len(table) >= _MIN_MEAN_COPIES * len(
        report.distinct
    )
    evidence = all_rows if counts_copies else Evidence.from_table(report.distinct, markers)
    example = _add_dependency_table(report, dependencies, evidence, all_rows)
    _add_key_table(report, keys, evidence)
    if order is not None:
        indices = [table.columns.index(name) for name in order.dependencies.columns]
        is_significant = order.dependencies.lengths == 1
        single = order.dependencies.take(is_significant)
        is_significant[is_significant] = [
            evidence.is_significant_order(indices[left], indices[right])
            for (left,), right in zip(list_determinants(single), single.dependents, strict=True)
        ]
        add_order_table(report, "tested_order", order, np.flatnonzero(is_significant))
    return {
        "example": example,
        "constant_columns": [
            item.dependent for item in dependencies.take(dependencies.lengths == 0)
        ],
        "omitted_count": int(np.count_nonzero(dependencies.lengths))
        - report.draft.tables["tested"]["count"],
        "max_length": MAX_TESTED_LENGTH,
    }


def _add_dependency_table(
    report: DependencyReport, dependencies: Dependencies, evidence: Evidence, all_rows: Evidence
) -> ExampleDependency | None:
    """Add the table of significant dependencies, and return its first row."""
    indices, row_counts, budget = [], [], report.work.budget()
    with report.skip_if_over_budget():
        dependencies = evidence.find_candidates(dependencies, report.work.budget())
        for index, determinant in enumerate(list_determinants(dependencies)):
            dependent = int(dependencies.dependents[index])
            if evidence.is_significant_dependency(determinant, dependent, budget):
                indices.append(index)
                row_counts.append(all_rows.count_testing_rows(determinant, dependent))
    significant = dependencies.take(np.array(indices, np.int64))
    supports = np.array(row_counts, np.int64)
    order = np.lexsort((-supports, significant.lengths))
    significant = significant.take(order)
    support_column = columns.counts("tested", supports[order], len(report.table))
    report.draft.table("tested", [*create_side_columns(significant), support_column])
    if not len(significant):
        return None
    return {"left": list(significant[0].determinant), "right": [significant[0].dependent]}


def _add_key_table(report: DependencyReport, keys: Keys, evidence: Evidence) -> None:
    """Add the table of significant keys. It is empty if the table has duplicate rows."""
    lengths = bits.count_members(keys.sets)
    sets = keys.sets[
        (lengths > 0) & (lengths <= MAX_TESTED_LENGTH) & (report.distinct is report.table)
    ]
    is_significant = [
        evidence.is_significant_key(np.flatnonzero(flags).tolist())
        for flags in bits.unpack_flags(sets, len(keys.columns))
    ]
    key_column = columns.names("key", sets[np.array(is_significant, np.bool_)], keys.columns)
    report.draft.table("tested_keys", [key_column])
