"""Resolves and validates the `target:` of a context."""

from dataclasses import replace

from fcasite.errors import InputError, Problem, quote_text
from fcasite.fca.scales.cells import match_values
from fcasite.fca.tables.table import Table, find_column_index
from fcasite.project.model import Dataset


def find_target_column(target: str, table: Table, object_column: str | None) -> str:
    """Return the exact name of the column `target`. It must not be `object_column`."""
    name = table.find(target).name
    if name == object_column:
        cause = f"The target {quote_text(name)} is the column that names the rows."
        raise InputError(Problem(cause, "Choose a column of categories or numbers."))
    return name


def set_target(dataset: Dataset, target: str | None) -> Dataset:
    """Return `dataset` with the exact name of the column or attribute `target`.

    Raises:
        InputError: If `target` is unknown or constant, or the context is fuzzy.
    """
    if target is None:
        return replace(dataset, target=None)
    context = dataset.context
    context.require_crisp("target:")
    if dataset.raw and dataset.scales:
        name = dataset.raw.source.find(target).name
        if match_values([name], [scale.column for scale in dataset.scales])[0] < 0:
            cause = f"The target {quote_text(name)} has no scale in this context."
            raise InputError(Problem(cause, "Select it here, and scale it where it is read."))
    else:
        names = [scale.column for scale in dataset.scales] or context.attributes
        name = names[find_column_index(target, names)]
    indices = context.attribute_names.indices(dataset.expand_columns([name]))
    counts, totals = (
        context.count(columns[indices]) for columns in (context.columns, context.known_columns)
    )
    if not ((counts > 0) & (counts < totals)).any():
        cause = f"The target {quote_text(name)} is the same in every row."
        raise InputError(Problem(cause, "Choose a column that differs between the rows."))
    return replace(dataset, target=name)
