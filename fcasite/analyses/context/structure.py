"""The sections of a context's page on its structure: blocks, biplot, reduction and arrows."""

from contextlib import suppress
from typing import TypedDict

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Counts
from fcasite._core.packed import unpack_names
from fcasite.analyses.components import columns
from fcasite.analyses.components.excerpts import Excerpt, GridModel
from fcasite.analyses.draft import Draft
from fcasite.drawing import render_inline_svg
from fcasite.drawing.grid import MAX_HEADINGS, render_marker_path
from fcasite.drawing.scatter import draw_biplot, select_biplot_attributes
from fcasite.errors import BudgetExceeded
from fcasite.fca.structure.arrangement import biplot
from fcasite.fca.structure.reduction import Reduction, ReductionAxis

_BUDGET_STEPS = 60_000_000
"""The budget for reducing each axis. It is small, because the section is automatic."""
_MAX_TABLE_ROWS = 200
_DOWN_ARROW = "m.78 .22l-.56 .56m0 -.3v.3h.3"
_UP_ARROW = "m.22 .78l.56 -.56m0 .3v-.3h-.3"


class BiplotModel(TypedDict):
    svg: str
    width: int
    explained_fraction: float
    attribute_count: int


class ReductionCounts(TypedDict):
    total: int
    duplicates: int
    reducible: int


class ArrowGridModel(GridModel):
    arrow_path: str


class StructureModel(TypedDict):
    """A section is None if the context is too small or too large for it."""

    blocks: GridModel | None
    biplot: BiplotModel | None
    reduction: dict[str, ReductionCounts | None] | None
    """By "objects" and "attributes". A value is None if its reduction exceeded the budget."""
    arrows: ArrowGridModel | None


def describe_structure(draft: Draft) -> StructureModel:
    """Build the sections, and add the tables of redundant objects and attributes to `draft`."""
    context = draft.dataset.context
    excerpt = Excerpt.from_context(context)
    model = StructureModel(blocks=None, biplot=None, reduction=None, arrows=None)
    if min(len(excerpt.rows), len(excerpt.columns)) > 2:
        model["blocks"] = excerpt.sort_into_blocks().build_grid_model()
        model["biplot"] = _build_biplot_model(excerpt)
    if all(context.shape) and not context.graded:
        objects, attributes = (Reduction(context, budget=_BUDGET_STEPS) for _ in range(2))
        sides = {"objects": objects.objects, "attributes": attributes.attributes}
        reduction = {key: _reduce_side(draft, key, side) for key, side in sides.items()}
        model["reduction"] = reduction
        if all(reduction.values()):
            model["arrows"] = _build_arrow_model(excerpt, *sides.values())
    return model


def _build_biplot_model(excerpt: Excerpt) -> BiplotModel | None:
    plot = biplot(excerpt.cells)
    if not plot.shares[1]:
        return None
    drawing = draw_biplot(plot, excerpt.objects, excerpt.attributes)
    return {
        "svg": render_inline_svg(drawing, "biplot", ""),
        "width": round(drawing.width),
        "explained_fraction": round(float(plot.shares.sum()), 4),
        "attribute_count": len(select_biplot_attributes(plot)),
    }


def _reduce_side(draft: Draft, key: str, side: ReductionAxis) -> ReductionCounts | None:
    """Add the table of redundant members of `side`, and count them. None if over budget."""
    with suppress(BudgetExceeded):
        total, distinct, irreducible = side.names.count, len(side.distinct), len(side.irreducible)
        _add_redundancy_table(draft, f"spare-{key}", side)
        return {"total": total, "duplicates": total - distinct, "reducible": distinct - irreducible}
    return None


def _add_redundancy_table(draft: Draft, table: str, side: ReductionAxis) -> None:
    reducible = side.reducible[:_MAX_TABLE_ROWS]
    is_duplicate = side.representatives != np.arange(len(side.representatives))
    duplicates = np.flatnonzero(is_duplicate)[: _MAX_TABLE_ROWS - len(reducible)]
    if not len(reducible) + len(duplicates):
        return
    kind, reasons = side.names.kind, side.find_supersets(reducible)
    representatives = bits.from_pairs(
        np.arange(len(duplicates)),
        side.representatives[duplicates],
        len(duplicates),
        len(side.sets),
    )
    reason_keys = [
        f"{kind}_combined" if size else f"{kind}_full" for size in bits.count_members(reasons)
    ]
    others = unpack_names(np.vstack([reasons, representatives]), side.names.all)
    table_columns = [
        columns.text(kind, _get_names(side, np.append(reducible, duplicates))),
        columns.words("why", reason_keys + [f"{kind}_same"] * len(duplicates)),
        columns.text("others", [", ".join(names) for names in others]),
    ]
    draft.table(table, table_columns)


def _get_names(side: ReductionAxis, indices: Counts) -> list[str]:
    return [side.names.all[index] for index in indices.tolist()]


def _build_arrow_model(
    excerpt: Excerpt, objects: ReductionAxis, attributes: ReductionAxis
) -> ArrowGridModel | None:
    """Build the clarified table with its arrows. None if an axis exceeds `MAX_HEADINGS`."""
    rows, column_indices = objects.distinct, attributes.distinct
    if max(len(rows), len(column_indices)) > MAX_HEADINGS:
        return None
    clarified = Excerpt(excerpt.table, rows, column_indices)
    down = clarified.unpack_columns(objects.arrows[rows])
    up = bits.unpack_flags(attributes.arrows[column_indices], attributes.member_count)[:, rows].T
    return {
        **clarified.build_grid_model(),
        "arrow_path": render_marker_path(down, _DOWN_ARROW) + render_marker_path(up, _UP_ARROW),
    }
