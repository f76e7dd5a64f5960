"""The page of a context: its distributions, table, attributes, scales, structure and findings."""

from dataclasses import dataclass

import numpy as np

from fcasite._core import bits
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns, degrees
from fcasite.analyses.components.crosses import is_within_browser_limit, serialize_dataset
from fcasite.analyses.components.tables import PAGE_ROWS, RowLink, build_table_preview, encode_csv
from fcasite.analyses.context.distributions import DistributionsModel, describe_distributions
from fcasite.analyses.context.findings import find_findings
from fcasite.analyses.context.scales import ScaleModel, describe_scales
from fcasite.analyses.context.structure import StructureModel, describe_structure
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.findings.model import Finding
from fcasite.analyses.model import AnalysisType, BudgetedOptions, PageModel, Result, Task
from fcasite.analyses.wording import ColumnNames
from fcasite.fca.context import Context
from fcasite.fca.fuzzy.crisp import GradeContext
from fcasite.formats.context_io import serialize_context
from fcasite.project.model import Dataset

CONTEXT_FILE = "context.js"

_MAX_GRID_COLUMNS = 150
"""A wider context lists each object's attributes, instead of a grid of crosses."""
_MAX_HEAT_MAP_CELLS = 1_000_000
"""The heat map of a larger table has only the first `PAGE_ROWS` rows."""
_OBJECT_LINKS: list[RowLink] = [{"view": "object", "columns": {"object": "object"}}]


@dataclass(frozen=True)
class ContextModel(PageModel):
    legend: list[degrees.LegendEntry]
    """The grades of a table of degrees. Empty for a cross table."""
    distributions: DistributionsModel
    structure: StructureModel
    scales: list[ScaleModel]
    findings: list[Finding]
    restated_columns: list[ColumnNames]
    is_tested: bool
    """Whether significant rules were searched, so that no finding means that there are none."""


def run_context(task: Task[BudgetedOptions], work: Work) -> Result:
    dataset, context = task.dataset, task.dataset.context
    objects, attributes = (names.count for names in context.plain_names)
    draft = Draft(f"contexts/{task.name}", dataset)
    if graded := context.graded:
        _add_heat_map(draft, graded)
        legend = degrees.build_legend(graded)
    else:
        _add_cross_table(draft, context)
        legend = []
    if is_within_browser_limit(context):
        draft.files[CONTEXT_FILE] = serialize_dataset(dataset)
    _add_attribute_table(draft, dataset)
    overview = find_findings(dataset, task.counterexamples, work.budget())
    draft.model = ContextModel(
        legend=legend,
        distributions=describe_distributions(draft),
        structure=describe_structure(draft),
        scales=describe_scales(draft),
        findings=overview.findings,
        restated_columns=overview.restated_columns,
        is_tested=overview.is_tested,
    )
    return draft.result(
        sentence("context.headline", total=objects, n=attributes),
        objects=objects,
        attributes=attributes,
    )


def _add_cross_table(draft: Draft, context: Context) -> None:
    """The browser pages through the context's own file, so this table needs no chunks."""
    first_rows = context.rows[:PAGE_ROWS]
    table_columns = [_create_object_column(context, PAGE_ROWS)]
    if context.shape[1] <= _MAX_GRID_COLUMNS:
        unknown = (
            context.unknown_rows[:PAGE_ROWS] if context.has_unknown else np.zeros_like(first_rows)
        )
        flags = (bits.unpack_flags(rows, context.shape[1]).T for rows in (first_rows, unknown))
        table_columns += map(columns.crosses, context.attributes, *flags)
    else:
        table_columns.append(columns.attributes("attributes", first_rows, context.attributes))
    draft.tables["table"] = table = build_table_preview(table_columns, _OBJECT_LINKS)
    if is_within_browser_limit(context):
        table["count"], table["download"] = context.shape[0], "table.csv"
        draft.files["table.csv"] = encode_csv(serialize_context(context, "csv"))


def _add_heat_map(draft: Draft, context: GradeContext) -> None:
    is_complete = (
        is_within_browser_limit(context) and context.table.matrix.size <= _MAX_HEAT_MAP_CELLS
    )
    count = context.size if is_complete else PAGE_ROWS
    table_columns = [
        _create_object_column(context, count),
        *degrees.create_heat_map_columns(context, slice(count)),
    ]
    if is_complete:
        draft.table("table", table_columns, _OBJECT_LINKS)
    else:
        draft.tables["table"] = build_table_preview(table_columns, _OBJECT_LINKS)


def _create_object_column(context: Context, max_rows: int) -> columns.PageColumn:
    numbers = map(str, range(1, min(max_rows, context.size) + 1))
    return columns.text(
        "object", (context.plain_names.objects.explicit or tuple(numbers))[:max_rows]
    )


def _add_attribute_table(draft: Draft, dataset: Dataset) -> None:
    context = dataset.context
    names = context.plain_names.attributes.all
    table_columns = [columns.text("attribute", names)]
    if dataset.descriptions:
        descriptions = [dataset.descriptions.get(name, "") for name in names]
        table_columns.append(columns.text("description", descriptions))
    if graded := context.graded:
        table_columns += degrees.create_statistics_columns(graded)
    else:
        table_columns.append(columns.counts("support", context.attribute_supports, context.size))
    draft.table(
        "attributes", table_columns, [{"view": "attribute", "columns": {"attribute": "attribute"}}]
    )


TYPE = AnalysisType("context", BudgetedOptions, run_context, model=ContextModel)
