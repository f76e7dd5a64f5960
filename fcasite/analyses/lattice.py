"""The concept lattice: a diagram to explore, and a list of the concepts."""

from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Annotated, TypedDict

import numpy as np
from pydantic import Field

from fcasite._core import bits
from fcasite._core.arrays import Counts
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.tables import create_concept_link
from fcasite.analyses.diagram_options import LatticeDiagramOptions
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, PageModel, Result, Task
from fcasite.analyses.ranking import RankingOptions, create_measure_columns
from fcasite.analyses.related_part import RelatedPart, select_related_part
from fcasite.analyses.wording import describe_columns
from fcasite.config.analysis_options import Support
from fcasite.drawing.layouts.dispatch import MAX_NODES
from fcasite.drawing.readability import MAX_READABLE_CONCEPTS, select_readable_part
from fcasite.fca.lattice import Lattice
from fcasite.fca.selection import parts
from fcasite.fca.selection.measures import rank
from fcasite.fca.selection.parts import Part
from fcasite.fca.support import resolve_min_support

_MAX_NAMED_OBJECTS = 256
"""The table has a column of extents if the context has at most this many objects."""
_MAX_MEASURED_CONCEPTS = 20_000
_PART_OPTIONS = ("part", "max_drawn", "positions", "min_support", "rank_by")
"""With any of these options, the project decides which concepts are drawn."""


class LatticeOptions(LatticeDiagramOptions, RankingOptions):
    """The groups of objects that share attributes, and how they nest."""

    fuzzy = True

    min_support: Support = "0"
    """Keep only the concepts with this many objects, or this fraction of them."""
    max_listed: Annotated[int, Field(ge=1)] = 10_000
    """The maximum number of concepts in the table, which takes the first by `rank_by`."""


class LatticeShape(TypedDict):
    height: int
    width: int
    law: str
    """The strongest law that holds: "distributive", "modular" or "neither"."""


@dataclass(frozen=True)
class LatticeModel(PageModel):
    non_empty_count: int
    """The number of selected concepts whose extent is not empty."""
    shape: LatticeShape | None


def run_lattice(task: Task[LatticeOptions], work: Work) -> Result:
    context, options = task.dataset.context, task.options
    requested_support = resolve_min_support(options.min_support, context.size)
    lattice = work.run_within_budget(
        lambda support, budget: context.lattice(support, budget=budget),
        requested_support,
        context.size,
    )
    draft = Draft(task.name, task.dataset)
    if lattice.min_support > requested_support:
        draft.omission = sentence("lattice.narrowed", n=lattice.min_support)
    selected = options.filter_concepts(lattice, work.budget())
    ranked = _rank_concepts(lattice, selected, options, work)
    is_too_large = len(lattice) > MAX_READABLE_CONCEPTS or draft.omission is not None
    is_part_free = not options.min_measures and options.model_fields_set.isdisjoint(_PART_OPTIONS)
    if is_too_large and is_part_free and (related := select_related_part(task.dataset)):
        _add_related_diagram(draft, related, options, work)
    else:
        _add_diagram(draft, _select_part(lattice, ranked, options, work), options, work)
    _add_concept_table(draft, lattice, ranked[: options.max_listed], options, work)
    non_empty_count = int(np.count_nonzero(lattice.supports[selected]))
    draft.model = LatticeModel(non_empty_count, _measure_shape(lattice))
    key = "lattice.iceberg_headline" if lattice.min_support else "lattice.headline"
    return draft.result(
        sentence(key, n=len(lattice), least=lattice.min_support, total=context.size),
        concepts=len(lattice),
        edges=len(lattice.edges),
        min_support=lattice.min_support,
        **({"kept": len(selected)} if options.min_measures else {}),
    )


def _rank_concepts(
    lattice: Lattice, selected: Counts, options: LatticeOptions, work: Work
) -> Counts:
    """Return the top indices of `selected` by `rank_by`, enough for the table and the diagram."""
    count = max(options.max_listed, MAX_NODES)
    if options.rank_by == "support":
        return selected[np.argsort(-lattice.supports[selected], kind="stable")[:count]]
    return rank(lattice, options.rank_by, count, selected, budget=work.budget())


def _select_part(lattice: Lattice, ranked: Counts, options: LatticeOptions, work: Work) -> Part:
    """Select the explicit `part:`, or else the top concepts of `ranked`."""
    is_ranked = options.min_measures or options.rank_by != "support"
    if "part" in options.model_fields_set or not is_ranked:
        return options.select_part(lattice, work.budget())
    if not options.min_measures and len(lattice) <= (options.max_drawn or MAX_READABLE_CONCEPTS):
        return parts.of(lattice)
    select_best = partial(parts.best, lattice, ranked)
    if options.max_drawn or len(ranked) < MAX_READABLE_CONCEPTS:
        return select_best(options.max_drawn or MAX_READABLE_CONCEPTS)
    return select_readable_part(select_best)


def _measure_shape(lattice: Lattice) -> LatticeShape | None:
    """Measure a complete lattice of at most `_MAX_MEASURED_CONCEPTS` concepts."""
    if len(lattice) > _MAX_MEASURED_CONCEPTS or lattice.min_support:
        return None
    law = "distributive" if lattice.is_distributive() else "modular" if lattice.is_modular() else ""
    return {"height": lattice.height(), "width": lattice.width(), "law": law or "neither"}


def _add_diagram(draft: Draft, part: Part, options: LatticeOptions, work: Work) -> None:
    style = options.create_style(part, draft.dataset, work.budget())
    draft.diagram("lattice", part, style, exports=options.exports)
    model = draft.diagrams["lattice"]
    model["measures"] = options.describe_measures()
    model["positions"] = PurePath(options.positions or f"{draft.name}-positions.json").name


def _add_related_diagram(
    draft: Draft, related: RelatedPart, options: LatticeOptions, work: Work
) -> None:
    dataset, part = draft.dataset, related.part
    _add_diagram(draft, part, options, work)
    model = draft.diagrams["lattice"]
    # The explorer identifies a node by its intent in the whole context.
    intents = bits.unpack_flags(part.context.closures_of(part.intents), part.context.shape[1])
    model["intents"] = [np.flatnonzero(intent).tolist() for intent in intents]
    # `positions:` selects another part, to which positions saved here would not apply.
    model["positions"] = None
    others = [name for name in related.columns if name != dataset.target]
    targets = [name for name in related.columns if name == dataset.target]
    model["caption"] = dict(
        sentence(
            "lattice.part_target" if targets else "lattice.part_related",
            columns=describe_columns(dataset, others),
            target=describe_columns(dataset, targets),
        )
    )


def _add_concept_table(
    draft: Draft, lattice: Lattice, rows: Counts, options: LatticeOptions, work: Work
) -> None:
    context = lattice.context
    table_columns = [columns.attributes("intent", lattice.intents(rows), context.attribute_names)]
    if context.object_names.explicit and context.shape[0] <= _MAX_NAMED_OBJECTS:
        table_columns.append(columns.objects("extent", lattice.extents(rows), context.object_names))
    table_columns.append(columns.counts("support", lattice.supports[rows], context.size))
    for name in options.displayed_measures:
        table_columns += create_measure_columns(lattice, name, rows, work.budget())
    draft.table("concepts", table_columns, [create_concept_link("intent")])


TYPE = AnalysisType(
    "lattice",
    LatticeOptions,
    run_lattice,
    "Set a higher `min_support:`, such as 10%",
    model=LatticeModel,
)
