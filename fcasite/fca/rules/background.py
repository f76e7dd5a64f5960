"""Removing the rules that follow from the scales by case analysis."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.budget import Budget
from fcasite._core.cases import CaseSplitter, ProofOutcome
from fcasite.errors import BudgetExceeded
from fcasite.fca.implications import Implications
from fcasite.fca.rules.equivalences import concatenate_sides
from fcasite.fca.scales.scaling import Scaling

_MAX_SPLITS_PER_RULE = 2000
"""So that one hard rule does not use up the budget of all."""


class CaseReduction(NamedTuple):
    rules: Implications
    is_complete: bool
    """False if the search was cut short, so that some of the rules may still follow by cases."""


def drop_entailed_by_cases(
    rules: Implications,
    background: Implications,
    scaling: Scaling,
    budget: Budget | int | None = None,
) -> CaseReduction:
    """Drop the rules that follow from the others and the known ones by trying each row of a scale.

    A rule is never dropped for less supported ones: a reader gains nothing if one that holds for
    thousands is left to follow from many rare ones. Running out of budget only ends the search.
    """
    scale_cases = [(scale, cases) for scale in scaling.scales if (cases := scale.cases) is not None]
    if not scale_cases:
        return CaseReduction(rules, True)
    splitter = CaseSplitter(
        *concatenate_sides(rules.sides, background.sides),
        scaling.context.attribute_names.pack(scale.attributes for scale, _ in scale_cases),
        np.vstack([scaling.embed_sets(scale, cases) for scale, cases in scale_cases]),
        np.cumsum([0, *(len(cases) for _, cases in scale_cases)], dtype=np.int32),
        Budget.of(budget),
    )
    outcomes = np.full(len(rules), ProofOutcome.UNDECIDED)
    order = np.lexsort((-bits.count_members(rules.premises), -rules.supports)).astype(np.int32)
    splitter.activate_rules(len(rules) + np.arange(len(background), dtype=np.int32))
    with suppress(BudgetExceeded):
        for equal_support_rules in np.split(
            order, np.flatnonzero(np.diff(rules.supports[order])) + 1
        ):
            splitter.activate_rules(equal_support_rules)
            for rule in equal_support_rules.tolist():
                outcomes[rule] = splitter.drop_if_entailed(rule, _MAX_SPLITS_PER_RULE)
    return CaseReduction(
        rules.take(outcomes != ProofOutcome.PROVED), ProofOutcome.UNDECIDED not in outcomes
    )
