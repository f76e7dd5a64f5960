"""Significant rules as findings: their sentences, charts, notes and evidence."""

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Flags
from fcasite.analyses.components.charts import BarChartModel, create_bar_chart
from fcasite.analyses.draft import sentence
from fcasite.analyses.findings.confounding import ConfounderSearch
from fcasite.analyses.findings.model import Finding, create_finding
from fcasite.analyses.findings.rules import DatasetRule
from fcasite.analyses.findings.source_columns import list_attribute_columns
from fcasite.analyses.model import Sentence
from fcasite.analyses.wording import describe_conditions, has_named_opposite
from fcasite.project.model import Dataset

_MAX_LISTED_EXCEPTIONS = 10
_MIN_PERCENTAGE = 0.005
"""The other rows' rate is given as a count if it is lower, because rounding would distort it."""


def describe_rule(dataset: Dataset, rule: DatasetRule, confounders: ConfounderSearch) -> Finding:
    """Create the finding that states `rule`."""
    context, columns = dataset.context, list_attribute_columns(dataset)
    *premise, conclusion = (context.attributes[m] for m in rule.attributes)
    finding = create_finding(
        _create_sentence(dataset, rule),
        columns=[columns[m] for m in rule.attributes],
        premise=premise,
        conclusion=[conclusion],
        support=rule.support,
        premise_support=rule.premise_support,
        baseline=rule.baseline,
        chart=_create_chart(dataset, rule),
        query=_create_query(premise, conclusion, rule.support),
    )
    flags, known_flags = (
        bits.unpack_flags(sets[rule.attributes], context.shape[0])
        for sets in (context.columns, context.known_columns)
    )
    has_premise, is_known = (np.logical_and.reduce(rows) for rows in (flags[:-1], known_flags))
    has_conclusion = flags[-1]
    finding["unknown_count"] = int(np.count_nonzero(has_premise & ~is_known))
    if note := confounders.describe_confounder(
        finding["columns"], has_premise, has_conclusion, is_known
    ):
        finding["notes"].append(note)
    if _has_few_exceptions(rule) and _may_have_typing_errors(dataset, rule):
        is_exception = has_premise & is_known & (has_conclusion == rule.is_negative)
        finding["exceptions"] = _list_row_names(dataset, is_exception)
    return finding


def _has_few_exceptions(rule: DatasetRule) -> bool:
    return rule.is_nearly_exact and rule.exception_count <= _MAX_LISTED_EXCEPTIONS


def _may_have_typing_errors(dataset: Dataset, rule: DatasetRule) -> bool:
    """Whether exceptions are suspect. Those to a threshold or to an opinion are not."""
    conditions = describe_conditions(dataset, rule.attributes)["conditions"]
    return all(c["operator"] in "=≠" and c["kind"] != "answer" for c in conditions)


def _list_row_names(dataset: Dataset, is_selected: Flags) -> list[str]:
    names = dataset.context.object_names.explicit
    return [names[row] if names else str(row + 1) for row in np.flatnonzero(is_selected).tolist()]


def _create_sentence(dataset: Dataset, rule: DatasetRule) -> Sentence:
    if not _has_few_exceptions(rule):
        kind = "rate"
    elif rule.is_negative:
        kind = "few" if rule.exception_count else "none"
    else:
        kind = "all_but" if rule.exception_count else "all_of"
    others = sentence("findings.others")
    if has_named_opposite(dataset, rule.premise):
        opposite = describe_conditions(dataset, rule.premise, negated=True)
        others = sentence("findings.opposite", opposite=opposite)
    other_kind = "count" if rule.other_rate < _MIN_PERCENTAGE else "rate"
    other_kind = {0.0: "none", 1.0: "all"}.get(rule.other_rate, other_kind)
    return sentence(
        f"findings.{kind}",
        n=rule.exception_count,
        total=rule.premise_support,
        rate=rule.rate,
        premise=describe_conditions(dataset, rule.premise),
        conclusion=describe_conditions(dataset, [rule.conclusion]),
        comparison=sentence(
            f"findings.against_{other_kind}",
            rate=rule.other_rate,
            n=rule.total_support - rule.support,
            others=others,
        ),
    )


def _create_chart(dataset: Dataset, rule: DatasetRule) -> BarChartModel:
    others = sentence("findings.others_label")
    if has_named_opposite(dataset, rule.premise):
        others = sentence("chart.text", text=describe_conditions(dataset, rule.premise, True))
    return create_bar_chart(
        sentence("chart.text", text=describe_conditions(dataset, [rule.conclusion])),
        [sentence("chart.text", text=describe_conditions(dataset, rule.premise)), others],
        [rule.rate, rule.other_rate],
        counts=[rule.support, rule.total_support - rule.support],
        totals=[rule.premise_support, rule.total - rule.premise_support],
        compact=True,
        axis_values=[1],
        muted_indices=[1],
    )


def _create_query(premise: list[str], conclusion: str, support: int) -> list[tuple[str, str]]:
    """Create the parameters of a view that confirms the counts, and calls no rate a failure."""
    if not support:
        return [*(("know", name) for name in premise), ("target", conclusion)]
    return [*(("if", name) for name in premise), ("then", conclusion), ("confidence", "0")]
