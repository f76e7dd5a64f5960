"""The options that sort and filter concepts by a measure, and the columns of the measures."""

from typing import Annotated

import numpy as np
from pydantic import BeforeValidator, Field

from fcasite._core.arrays import Counts
from fcasite._core.budget import Budget
from fcasite.analyses.components import columns
from fcasite.analyses.components.columns import PageColumn
from fcasite.config.analysis_options import Proportion
from fcasite.fca.concepts import Concepts
from fcasite.fca.selection.measures import MeasureName, measure, prune
from fcasite.fca.selection.stability import DEFAULT_STEPS_PER_CONCEPT, stability
from fcasite.options import Options, wrap_scalar

_DISPLAY_PRECISION = 0.0005


class RankingOptions(Options):
    rank_by: MeasureName = "support"
    """The measure that orders the list, and selects the concepts of a partial diagram."""
    measures: Annotated[tuple[MeasureName, ...], BeforeValidator(wrap_scalar)] = ()
    """Further measures to list."""
    min_stability: Proportion = 0
    """Keep only the concepts that are this stable."""
    min_separation: Proportion = 0
    """Keep only the concepts with this fraction of the crosses in their rows and columns."""
    min_lift: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0
    """Keep only the concepts that are this many times larger than expected under independence."""

    @property
    def min_measures(self) -> dict[MeasureName, float]:
        """The nonzero minimum of each measure, in order of computation cost."""
        minimums: dict[MeasureName, float] = {
            "lift": self.min_lift,
            "separation": self.min_separation,
            "stability": self.min_stability,
        }
        return {name: minimum for name, minimum in minimums.items() if minimum}

    @property
    def displayed_measures(self) -> list[MeasureName]:
        """The measures that get a column, besides the support."""
        names = dict.fromkeys([self.rank_by, *self.min_measures, *self.measures])
        return [name for name in names if name != "support"]

    def filter_concepts(self, concepts: Concepts, budget: Budget) -> Counts:
        """Return the indices of the concepts that reach every minimum in `min_measures`."""
        indices = np.arange(len(concepts))
        for name, minimum in self.min_measures.items():
            indices = prune(concepts, name, minimum, indices, budget=budget)
        return indices


def create_measure_columns(
    concepts: Concepts, name: MeasureName, rows: Counts, budget: Budget
) -> list[PageColumn]:
    """Create the column of the measure `name`, or two of bounds if stability is inexact."""
    if name == "lift":
        return [columns.numbers(name, measure(concepts, name, rows, budget=budget).round(3))]
    if name != "stability":
        return [columns.shares(name, measure(concepts, name, rows, budget=budget).round(6))]
    remaining_steps = (budget.steps or 0) - budget.spent
    steps = min(DEFAULT_STEPS_PER_CONCEPT, remaining_steps // (4 * len(rows) + 4))
    bounds = stability(concepts.context, concepts.intents(rows), steps, budget=budget)
    # Only the bottom concept has stability 1, so no other may be rounded up to it.
    ceiling = np.where(np.isinf(bounds.log_low), 1, 1 - 1e-9)
    low, high = (np.minimum(bound.round(9), ceiling) for bound in (bounds.low, bounds.high))
    if (high - low).max(initial=0) < _DISPLAY_PRECISION:
        return [columns.shares(name, low)]
    return [columns.shares("stability_low", low), columns.shares("stability_high", high)]
