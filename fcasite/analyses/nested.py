"""A nested line diagram: the lattice of one scale inside each node of another's."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.tables import create_concept_link
from fcasite.analyses.diagram_options import DiagramOptions
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, Result, Task
from fcasite.drawing.nested import draw_nested
from fcasite.errors import InputError, Problem, format_names
from fcasite.fca.scales.cells import match_values
from fcasite.fca.selection.nesting import Nesting, compute_scale_lattice, nest_lattices
from fcasite.options import Texts
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader

_MAX_NODES = 1000
_MAX_NAMED_OBJECTS = 30
"""With more objects, labels default to counts instead of names."""


class NestedOptions(DiagramOptions):
    """How the groups of one scale divide by another."""

    outer: Annotated[Texts, Field(min_length=1)]
    """The columns, or the attributes, that make the large circles."""
    inner: Annotated[Texts, Field(min_length=1)]
    """The columns, or the attributes, of the diagram inside each circle."""

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        _resolve_attributes(dataset, self.outer + self.inner)
        return self


def run_nested(task: Task[NestedOptions], work: Work) -> Result:
    dataset, options = task.dataset, task.options
    nesting = _build_nesting(dataset, options, work)
    labels = options.resolve_object_labels(dataset)
    if labels == "auto":
        show_names = (
            dataset.context.object_names.explicit and dataset.context.size <= _MAX_NAMED_OBJECTS
        )
        labels = "names" if show_names else "counts"
    draft = Draft(task.name, dataset)
    draft.add_drawing(
        "nested", draw_nested(nesting, labels, options.layout), nesting, options.exports
    )
    realised = np.flatnonzero(nesting.realised)
    realised = realised[np.argsort(-nesting.supports[realised], kind="stable")]
    table_columns = [
        columns.attributes("intent", nesting.intents[realised], nesting.context.attributes),
        columns.counts("support", nesting.supports[realised], dataset.context.size),
    ]
    draft.table("concepts", table_columns, [create_concept_link("intent")])
    outer, inner = (_get_titles(dataset, names) for names in (options.outer, options.inner))
    return draft.result(
        sentence("nested.headline", outer=outer, inner=inner),
        concepts=len(realised),
        outer=len(nesting.outer),
        inner=len(nesting.inner),
    )


def _build_nesting(dataset: Dataset, options: NestedOptions, work: Work) -> Nesting:
    outer, inner = (
        compute_scale_lattice(dataset.context, _resolve_attributes(dataset, names), work.budget())
        for names in (options.outer, options.inner)
    )
    if len(outer) * len(inner) > _MAX_NODES:
        cause = (
            f"{len(inner):,} inner concepts in each of {len(outer):,} outer ones are more than "
            f"the {_MAX_NODES:,} nodes that a nested diagram can have."
        )
        raise InputError(Problem(cause, f"{TYPE.remedy}."))
    return nest_lattices(dataset.context, outer, inner)


def _get_titles(dataset: Dataset, names: tuple[str, ...]) -> list[str]:
    """Return the title of each column in `names`. Attribute names are returned unchanged."""
    indices = match_values(names, [scale.column for scale in dataset.scales]).tolist()
    return [
        dataset.scales[index].title if index >= 0 else name
        for name, index in zip(names, indices, strict=True)
    ]


def _resolve_attributes(dataset: Dataset, names: tuple[str, ...]) -> tuple[str, ...]:
    """Expand each column in `names` to the attributes of its scale, and resolve the rest."""
    try:
        return dataset.resolve_attributes(dataset.expand_columns(names))
    except InputError as error:
        column_names = [scale.column for scale in dataset.scales]
        hint = f" The columns are {format_names(column_names)}." if column_names else ""
        raise InputError(*(replace(p, fix=p.fix + hint) for p in error.problems)) from None


TYPE = AnalysisType(
    "nested", NestedOptions, run_nested, "Name fewer columns in `outer:` or `inner:`"
)
