"""The page of a context's checks. It displays their results and evaluates nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, BudgetedOptions, PageModel, Result, Task
from fcasite.analyses.rule_tables import get_object_labels
from fcasite.project.model import Check

_MAX_NAMED_OBJECTS = 12
"""The number of objects of each kind that a check's section names. The table lists all."""
_OUTCOME_ORDER = {"fails": 0, "undecided": 1}


class CaseList(TypedDict):
    kind: str
    """Either "counterexamples" or "undecided"."""
    count: int
    names: list[str]
    """The first `_MAX_NAMED_OBJECTS` names."""


class CheckModel(TypedDict):
    title: str | None
    kind: str
    outcome: str
    premise: list[str]
    conclusion: list[str]
    query: list[tuple[str, str]]
    """The URL parameters that open the check on the page "Ask the data"."""
    example_count: float
    decided_count: float
    undecided_count: int
    mostly_undecided: bool
    confidence: float
    min_confidence: float
    cases: list[CaseList]


@dataclass(frozen=True)
class ChecksModel(PageModel):
    checks: list[CheckModel]
    """Failed checks first, then undecided ones."""


def run_checks(task: Task[BudgetedOptions], work: Work) -> Result:
    checks = sorted(task.checks, key=lambda check: _OUTCOME_ORDER.get(check.verdict.outcome, 2))
    objects = get_object_labels(task.dataset)
    draft = Draft(task.name, task.dataset)
    draft.model = ChecksModel([_build_check_model(check, objects) for check in checks])
    _add_cases_table(draft, checks, objects)
    failed = sum(check.verdict.outcome == "fails" for check in checks)
    undecided = sum(check.verdict.outcome == "undecided" for check in checks)
    if failed:
        headline = sentence("checks.failing", n=failed, total=len(checks))
    elif undecided:
        headline = sentence("checks.mostly_undecided", n=undecided, total=len(checks))
    else:
        headline = sentence("checks.headline", n=len(checks))
    return draft.result(headline, checks=len(checks), failed=failed, undecided=undecided)


def _build_check_model(check: Check, objects: Sequence[str]) -> CheckModel:
    verdict = check.verdict
    cases = {"counterexamples": verdict.counterexamples, "undecided": verdict.undecided}
    return {
        "title": check.title,
        "kind": verdict.kind,
        "outcome": verdict.outcome,
        "premise": list(verdict.claim.premise),
        "conclusion": list(verdict.claim.conclusion),
        "query": [
            *(("if", name) for name in verdict.claim.premise),
            *(("then", name) for name in verdict.claim.conclusion),
            ("confidence", str(float(verdict.min_confidence))),
            ("total", "decided"),
        ],
        "example_count": verdict.example_count,
        "decided_count": verdict.decided_count,
        "undecided_count": len(verdict.undecided),
        "mostly_undecided": verdict.mostly_undecided,
        "confidence": verdict.confidence,
        "min_confidence": float(verdict.min_confidence),
        "cases": [
            {
                "kind": kind,
                "count": len(indices),
                "names": [objects[index] for index in indices[:_MAX_NAMED_OBJECTS]],
            }
            for kind, indices in cases.items()
            if len(indices)
        ],
    }


def _add_cases_table(draft: Draft, checks: list[Check], objects: Sequence[str]) -> None:
    rows = []
    for _, _, title, verdict in checks:
        label = title or str(verdict.claim)
        conflicts_by_row = {index: objects[other] for index, other in verdict.witnesses.items()}
        cases = {"counterexample": verdict.counterexamples, "undecided": verdict.undecided}
        for kind, indices in cases.items():
            rows += [
                (label, objects[index], kind, conflicts_by_row.get(index, ""))
                for index in indices.tolist()
            ]
    labels, names, kinds, conflicts = zip(*rows, strict=True) if rows else [()] * 4
    table_columns = [
        columns.text("check", labels),
        columns.text("object", names),
        columns.words("finding", kinds),
        *([columns.text("conflict", conflicts)] if any(conflicts) else []),
    ]
    draft.table("cases", table_columns)


TYPE = AnalysisType("checks", BudgetedOptions, run_checks, model=ChecksModel)
