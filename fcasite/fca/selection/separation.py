"""Separation: the fraction of the crosses in a concept's rows and columns that lie inside it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Floats
from fcasite._core.budget import Budget
from fcasite._core.weights import sum_member_weights
from fcasite.fca.concepts import derive_extents

if TYPE_CHECKING:
    from fcasite.fca.context import Context
    from fcasite.fca.fuzzy.crisp import GradeContext

Scorer = Callable[[Bits], Floats]
"""Maps packed intents to one score each."""


def create_crisp_scorer(context: Context, budget: Budget) -> Scorer:
    """Return a scorer that counts the crosses of `context`."""
    row_sizes = bits.count_members(context.rows).astype(np.float64)
    column_sizes = context.attribute_supports.astype(np.float64)

    def score_intents(intents: Bits) -> Floats:
        extents = derive_extents(context, intents, budget)
        supports = bits.count_members(extents)
        budget.spend(2 * int(supports.sum()))
        inside = (supports * bits.count_members(intents)).astype(np.float64)
        return _compute_separation(
            inside,
            sum_member_weights(extents, row_sizes),
            sum_member_weights(intents, column_sizes),
        )

    return score_intents


def compute_fuzzy_separation(context: GradeContext, budget: Budget, intents: Bits) -> Floats:
    """Weight each degree by the membership degrees of its row and column in the concept."""
    cells, degrees = context.table.matrix, context.chain.degrees
    budget.spend(len(intents) * (cells.size // 4 + 8 * sum(context.shape)))
    objects = degrees[context.object_names.to_levels(context.extents_of(intents))]
    attributes = degrees[context.attribute_names.to_levels(intents)]
    inside = (objects @ cells * attributes).sum(axis=1)
    return _compute_separation(
        inside, objects @ cells.sum(axis=1), attributes @ cells.sum(axis=0)
    ).round(9)


def _compute_separation(inside: Floats, in_rows: Floats, in_columns: Floats) -> Floats:
    union = in_rows + in_columns - inside
    fractions: Floats = np.divide(inside, union, out=np.zeros(len(inside)), where=union > 0)
    return fractions
