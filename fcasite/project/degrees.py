"""Builds contexts of degrees: those with `logic:`, `kind: degrees` or a graded analysis."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from fcasite.config.declarations import ContextConfig
from fcasite.diagnostics import DataLocation, Diagnostics
from fcasite.errors import InputError, Problem
from fcasite.fca.fuzzy.context import create_grade_context, resolve_chain
from fcasite.fca.fuzzy.table import DegreeTable
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import Table
from fcasite.project.model import Dataset

_CRISP_ONLY_KEYS = (
    "scales",
    "missing",
    "date_format",
    "earliest_year",
    "having",
    "completion",
    "transpose",
    "complement",
)


def build_degree_dataset(
    table: Table,
    objects: Iterable[str] | None,
    config: ContextConfig,
    diagnostics: Diagnostics,
    location: DataLocation,
) -> Dataset:
    """Return the dataset of `table`, with `rename:`, `describe:` and `phrases:` applied."""
    options = config.options
    for key in options.model_dump(include=set(_CRISP_ONLY_KEYS), exclude_defaults=True):
        diagnostics.add_error(
            f"{key}: is not for a table of degrees.", "Remove it.", path=config.get_key_path(key)
        )
    try:
        chain = resolve_chain(options.grades, options.rounding, options.logic)
    except InputError as error:
        path = config.get_key_path("rounding" if options.grades is None else "grades")
        raise InputError(
            *(diagnostics.source_map.locate_problem(problem, path) for problem in error.problems)
        ) from None
    table = _rename_columns(
        table, _resolve_column_texts("rename", options.rename, table, config, diagnostics)
    )
    degrees = DegreeTable.read(table, objects, chain, options.rounding)
    diagnostics.add_notes(config.get_key_path(), _describe_empty_cells(table, degrees), location)
    context = create_grade_context(degrees, chain, options.logic)
    descriptions = _resolve_column_texts("describe", options.describe, table, config, diagnostics)
    phrases = _resolve_column_texts("phrases", options.phrases, table, config, diagnostics)
    get_grade_attributes = context.attribute_names.list_grade_names
    return Dataset(
        name=config.name,
        title=config.name,
        context=context,
        kind="degrees",
        logic=options.logic,
        descriptions={
            name: text for c, text in descriptions.items() for name in (c, *get_grade_attributes(c))
        },
        phrases={
            name: text if name == column else f"{text} ({name.removeprefix(column).strip()})"
            for column, text in phrases.items()
            for name in get_grade_attributes(column)
        },
    )


def require_crisp_parents(parents: Iterable[Dataset]) -> None:
    """Raise `InputError` if one of `parents` is a context of degrees."""
    for parent in parents:
        if parent.context.graded:
            cause = f'"{parent.name}" holds degrees, so no context can be derived from it.'
            raise InputError(Problem(cause, "Give this one the same source: instead."))


def _resolve_column_texts(
    key: str,
    texts: Mapping[str, str],
    table: Table,
    config: ContextConfig,
    diagnostics: Diagnostics,
) -> dict[str, str]:
    return {
        name: texts[input_name]
        for input_name, name in config.resolve_columns(key, table, diagnostics).items()
    }


def _rename_columns(table: Table, names: Mapping[str, str]) -> Table:
    columns = (replace(table[name], name=names.get(name, name)) for name in table.columns)
    return Table(columns, table.lines)


def _describe_empty_cells(table: Table, degrees: DegreeTable) -> list[Problem]:
    count = sum(map(_count_empty_cells, (table[name] for name in table.columns)))
    meaning = "are unknown" if degrees.unknown.any() else "count as the degree 0"
    return [Problem(f"Empty cells {meaning}: {count:,} of them.")] if count else []


def _count_empty_cells(column: Column) -> int:
    if "" not in column.values:
        return 0
    return int(np.count_nonzero(column.codes == column.values.index("")))
