"""Testing a stated rule or dependency against the data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Flags, Indices
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.ruleset import pack_rules
from fcasite.fca.rules.syntax import NEVER, Rule
from fcasite.fca.tables.table import Table

VerdictOutcome = Literal["holds", "fails", "undecided", "untested"]

_TOLERANCE = 1e-6
"""The rounding error of a sum of degrees, which has six decimals."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """The result of evaluating a rule or a dependency. Objects are given by their indices."""

    kind: Literal["rule", "never", "dependency"]
    claim: Rule
    """With the names in full."""
    min_confidence: Fraction
    """The confidence at which the claim passes."""
    example_count: float
    counterexample_count: float
    counterexamples: Indices
    undecided: Indices
    """The objects that a missing cell keeps from counting either way."""
    tested: bool = True
    """False if no object could have broken the claim."""
    witnesses: Mapping[int, int] = field(default_factory=dict)
    """For each row that breaks a dependency, one that it conflicts with."""

    @property
    def confidence(self) -> float:
        return self.example_count / self.decided_count if self.counterexample_count else 1.0

    @property
    def decided_count(self) -> float:
        return self.example_count + self.counterexample_count

    @property
    def mostly_undecided(self) -> bool:
        """Whether more objects are undecided than decided."""
        return len(self.undecided) > self.decided_count

    @property
    def outcome(self) -> VerdictOutcome:
        """A claim that is `mostly_undecided` never holds, but counterexamples still fail it."""
        if self.min_confidence * self.decided_count - self.example_count > _TOLERANCE:
            return "fails"
        if self.mostly_undecided:
            return "undecided"
        return "holds" if self.tested else "untested"


def evaluate_rule(evaluator: RuleEvaluator, rule: Rule, min_confidence: Fraction) -> Verdict:
    context = evaluator.context
    names = NameResolver.from_names(context.attribute_names)
    sides = pack_rules(names, [rule])
    is_never = any(map(names.is_never, rule.conclusion))
    matches = (
        evaluator.match_never_rules(sides.premises) if is_never else evaluator.match_rules(sides)
    )
    premise, conclusion = (context.attribute_names.unpack(side)[0] for side in sides)
    example_count, counterexample_count = (context.count(objects).item() for objects in matches[:2])
    drop_implied = context.object_names.drop_implied
    counterexamples, undecided = (
        bits.to_lists(drop_implied(objects))[1] for objects in matches[1:]
    )
    return Verdict(
        "never" if is_never else "rule",
        Rule(premise, (NEVER,) if is_never else conclusion),
        min_confidence,
        example_count,
        counterexample_count,
        counterexamples,
        undecided,
        tested=example_count + counterexample_count > 0,
    )


def evaluate_dependency(
    table: Table, claim: Rule, missing: Mapping[str, Flags], min_confidence: Fraction
) -> Verdict:
    """`missing` has, for each column of the claim, the rows in which its cell is missing."""
    unknown = np.zeros(len(table), np.bool_)
    for column in claim.premise:
        unknown |= missing[column]
    witnesses: dict[int, int] = {}
    undecided, tested = unknown.copy(), False
    for column in claim.conclusion:
        rows = np.flatnonzero(~unknown & ~missing[column]).astype(np.int32)
        violations = table.take(rows).violations(claim.premise, [column])
        witnesses |= zip(
            rows[violations.rows].tolist(), rows[violations.witnesses].tolist(), strict=True
        )
        undecided |= missing[column]
        tested |= violations.support > 0
    counterexamples = np.array(sorted(witnesses), np.int32)
    undecided[counterexamples] = False
    undecided_rows = np.flatnonzero(undecided).astype(np.int32)
    example_count = len(table) - len(witnesses) - len(undecided_rows)
    return Verdict(
        "dependency",
        claim,
        min_confidence,
        example_count,
        len(witnesses),
        counterexamples,
        undecided_rows,
        tested,
        witnesses,
    )
