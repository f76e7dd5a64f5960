"""Factors: a few concepts that together cover the table."""

from dataclasses import dataclass
from typing import Annotated, TypedDict

import numpy as np
from pydantic import Field

from fcasite._core import bits
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.excerpts import Excerpt, GridModel
from fcasite.analyses.components.tables import create_concept_link
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, BudgetedOptions, PageModel, Result, Task
from fcasite.config.analysis_options import Proportion
from fcasite.drawing.grid import render_fill_path
from fcasite.fca.structure.factors import Factors, factorize

_MAX_MARKED_FACTORS = 40
_CURVE_POINTS = 200


class FactorsOptions(BudgetedOptions):
    """A few groups that together account for the crosses of the table."""

    coverage: Proportion = 1
    """Stop once the factors cover this fraction of the crosses."""
    max_factors: Annotated[int, Field(ge=1)] | None = None
    """Stop at this many factors. Without it and `coverage`, that is 20."""

    @property
    def limit(self) -> int | None:
        return self.max_factors or (None if "coverage" in self.model_fields_set else 20)


class CoverageCurve(TypedDict):
    """Both axes run from 0 to 1."""

    points: list[tuple[float, float]]
    ticks: list[tuple[float, int]]
    """The x coordinate and the factor count of each tick."""


class FactorOverlay(TypedDict):
    intent: list[str]
    path: str
    numbered_cells: list[list[int]]
    """The row and column of each cell that no earlier factor covers."""


@dataclass(frozen=True)
class FactorsModel(PageModel):
    grid: GridModel
    overlays: list[FactorOverlay]
    curve: CoverageCurve


def run_factors(task: Task[FactorsOptions], work: Work) -> Result:
    context, options = task.dataset.context, task.options
    factors = factorize(context, options.coverage, options.limit, budget=work.budget())
    covered = float(factors.coverage[-1]) if len(factors) else float(not factors.cross_count)
    draft = Draft(task.name, task.dataset)
    if len(factors):
        _add_factor_table(draft, factors)
        draft.model = _build_page_model(factors)
    key = "none" if not len(factors) else "headline" if covered < 1 else "all_headline"
    counts = {"n": len(factors), "part": int(factors.gains.sum()), "total": factors.cross_count}
    return draft.result(
        sentence(f"factors.{key}", **counts), factors=len(factors), coverage=round(covered, 6)
    )


def _add_factor_table(draft: Draft, factors: Factors) -> None:
    context = factors.context
    table_columns = [
        columns.numbers("factor", np.arange(1, len(factors) + 1)),
        columns.attributes("intent", factors.intents, context.attributes),
        columns.counts("support", context.supports_of(factors.intents), context.size),
        columns.numbers("gain", factors.gains),
        columns.shares("covered", factors.coverage.round(6)),
    ]
    draft.table("factors", table_columns, [create_concept_link("intent")])


def _build_coverage_curve(factors: Factors) -> CoverageCurve:
    count, fractions = len(factors), np.append(0, factors.coverage).round(4).tolist()
    sampled_counts = sorted({*range(0, count, -(-count // _CURVE_POINTS)), count})
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if count <= 10 * step)
    return {
        "points": [(round(n / count, 4), fractions[n]) for n in sampled_counts],
        "ticks": [(round(n / count, 4), n) for n in range(0, count + 1, step)],
    }


def _build_page_model(factors: Factors) -> FactorsModel:
    """Build the block-sorted grid, with an overlay for each of the first factors."""
    context = factors.context
    excerpt = Excerpt.from_context(context).sort_into_blocks()
    intents = factors.intents[:_MAX_MARKED_FACTORS]
    rows = bits.unpack_flags(
        bits.find_supersets(intents, context.rows[excerpt.rows]), len(excerpt.rows)
    )
    blocks = rows[:, :, None] & excerpt.unpack_columns(intents)[:, None, :]
    grid = excerpt.build_grid_model(max_cell_size=30)
    # A cell shows the number of its first factor, so that it can be read without colour.
    first_factors = (blocks.argmax(axis=0) + 1) * blocks.any(axis=0)
    numbered = grid["rows"] and grid["columns"]
    overlays: list[FactorOverlay] = [
        {
            "intent": list(factor.intent),
            "path": render_fill_path(block),
            "numbered_cells": np.argwhere(first_factors == number).tolist() if numbered else [],
        }
        for number, (factor, block) in enumerate(zip(factors, blocks, strict=False), 1)
    ]
    return FactorsModel(grid, overlays, _build_coverage_curve(factors))


TYPE = AnalysisType(
    "factors",
    FactorsOptions,
    run_factors,
    "Set `max_factors:`, or a lower `coverage:`",
    model=FactorsModel,
)
