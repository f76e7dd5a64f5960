"""Compares two data files, or two projects, context by context."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from fcasite.analyses.budgets import DECLARED_STEPS
from fcasite.analyses.registry import load_option_models
from fcasite.diagnostics import Diagnostics
from fcasite.errors import BudgetExceeded, InputError, Problem
from fcasite.fca.changes import Changes, compare_contexts
from fcasite.fca.context import Context
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.checkboxes import find_answered_rows
from fcasite.fca.scales.proposals import propose_scales
from fcasite.fca.scales.scaling import Scaling, scale_column
from fcasite.fca.support import Support
from fcasite.project.load import load_project
from fcasite.project.model import Dataset, RawColumns


@dataclass(frozen=True)
class Diff:
    """The differences between two versions. It is falsy if there are none."""

    contexts: Mapping[str, Changes]
    """The changes of each context that both versions have, by its name in the new version."""
    came: tuple[str, ...]
    """The names of the contexts that only the new version has."""
    went: tuple[str, ...]
    """The names of the contexts that only the old version has."""
    warnings: tuple[Problem, ...]
    """The warnings of both versions, and of the comparison."""

    def __bool__(self) -> bool:
        return bool(self.came or self.went or any(self.contexts.values()))


def diff(
    old: str | os.PathLike[str],
    new: str | os.PathLike[str],
    *,
    min_support: Support = 0,
    limit: int | None = None,
    budget: int | None = DECLARED_STEPS,
) -> Diff:
    """Find the objects, attributes, concepts and rules that were added or removed.

    Args:
        old: A data file, a project file, or a directory with `fcasite.yaml`.
        new: The same for the new version. Contexts are matched by name, unless each version has
            exactly one.
        min_support: Ignore concepts and rules with less support.
        limit: The maximum number of items in each list, or None for all. Counts are not limited.
        budget: The maximum number of steps for each context, or None for no limit.

    Returns:
        The changes of each context.

    Raises:
        InputError: If either version is invalid, or a comparison exceeds `budget`.
    """
    old_project, new_project = (load_project(path, load_option_models()) for path in (old, new))
    old_datasets, new_datasets = old_project.datasets, new_project.datasets
    if len(old_datasets) == len(new_datasets) == 1:
        old_datasets = dict(zip(new_datasets, old_datasets.values(), strict=True))
    diagnostics = Diagnostics(warnings=[*old_project.warnings, *new_project.warnings])
    are_bare = old_project.is_bare and new_project.is_bare
    changes_by_context = {}
    for name in (name for name in new_datasets if name in old_datasets):
        pair = old_datasets[name], new_datasets[name]
        aligned_contexts = _scale_consistently(*pair) if are_bare else None
        if not aligned_contexts and any(dataset.proposed for dataset in pair):
            cause = f'The scales of "{name}" are proposed, so they may have changed with the data.'
            diagnostics.add_warning(cause, "Declare them: `fcasite new DATA` writes them out.")
        try:
            changes_by_context[name] = compare_contexts(
                *aligned_contexts or (dataset.context for dataset in pair),
                min_support=min_support,
                limit=limit,
                match_by_name=all(map(_has_object_names, pair)),
                budget=budget,
            )
        except BudgetExceeded as error:
            cause = f'Comparing "{name}" exceeds the budget of {error.steps:,} steps.'
            raise InputError(Problem(cause, "Set --min-support, such as 10%.")) from None
    came, went = (
        tuple(name for name in side if name not in changes_by_context)
        for side in (new_datasets, old_datasets)
    )
    return Diff(changes_by_context, came, went, tuple(diagnostics.warnings))


def _has_object_names(dataset: Dataset) -> bool:
    """Row numbers do not count, even as the names of filtered rows: an added row shifts them."""
    return dataset.has_object_names and not (dataset.raw and dataset.raw.naming_column is None)


def _scale_consistently(old: Dataset, new: Dataset) -> tuple[Context, Context] | None:
    """Scale both tables with the old table's proposed scales, and the new one's for the rest."""
    if old.raw and new.raw:
        excluded_columns = old.raw.masked_columns | new.raw.masked_columns
        proposed_scales = _propose_scales(new.raw) | _propose_scales(old.raw)
        scales = {
            name: scale for name, scale in proposed_scales.items() if name not in excluded_columns
        }
        with suppress(InputError):
            return _apply_scales(old, old.raw, scales), _apply_scales(new, new.raw, scales)
    return None


def _propose_scales(raw: RawColumns) -> dict[str, Scale]:
    proposals = propose_scales(
        raw.select_columns(name for name in raw.default_columns if name != raw.naming_column)
    )
    return {
        proposal.column: proposal.scale
        for proposal in proposals
        if isinstance(proposal.scale, Scale)
    }


def _apply_scales(dataset: Dataset, raw: RawColumns, scales: Mapping[str, Scale]) -> Context:
    table = raw.source
    column_names = [name for name in table.columns if name in scales]
    answered_rows = find_answered_rows(
        table, {marker for scale in scales.values() for marker in scale.missing}
    )
    columns = [
        scale_column(table[name], scales[name], table.lines, answered_rows.get(name))[0]
        for name in column_names
    ]
    return Scaling.from_scales(columns, len(table), dataset.context.object_names.explicit).context
