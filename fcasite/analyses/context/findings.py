"""The findings of a context: significant rules, or the short exact rules of a small table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Counts
from fcasite._core.budget import Budget
from fcasite.analyses.components.crosses import is_within_browser_limit
from fcasite.analyses.context.short_rules import (
    MIN_CONFIDENCE,
    ShortRule,
    ShortRuleMiner,
    compute_premise_extents,
)
from fcasite.analyses.draft import sentence
from fcasite.analyses.findings.confounding import ConfounderSearch
from fcasite.analyses.findings.model import Finding, create_finding
from fcasite.analyses.findings.restatements import find_column_relations
from fcasite.analyses.findings.roles import list_thresholds
from fcasite.analyses.findings.rules import find_dataset_rules, is_tested
from fcasite.analyses.findings.selection import select_rules
from fcasite.analyses.findings.source_columns import list_attribute_columns
from fcasite.analyses.findings.statements import describe_rule
from fcasite.analyses.wording import ColumnNames, describe_columns
from fcasite.fca.context import Context
from fcasite.fca.exploration.answers import Counterexample
from fcasite.project.model import Dataset

_MAX_FINDINGS = 5
_MIN_FINDINGS = 3
_MAX_CANDIDATES = 400
_MIN_RELATIVE_STRENGTH = 0.005
"""A rule weaker than this fraction of the first finding's strength is treated as noise."""


class Findings(NamedTuple):
    findings: list[Finding]
    restated_columns: list[ColumnNames]
    is_tested: bool


def find_findings(
    dataset: Dataset, counterexamples: Sequence[Counterexample], budget: Budget | None
) -> Findings:
    """Find the findings, strongest first, without exact rules that `counterexamples` refute."""
    context = dataset.context
    if not is_tested(dataset) or not is_within_browser_limit(context):
        return Findings(_describe_untested_context(dataset, counterexamples), [], is_tested=False)
    relations = find_column_relations(dataset)
    rows = [set(context.attribute_names.indices(e.attributes).tolist()) for e in counterexamples]
    candidates = [
        rule
        for rule in find_dataset_rules(dataset, budget, relations)
        if rule.exception_count
        or not any(
            row.issuperset(rule.premise) and (rule.conclusion in row) == rule.is_negative
            for row in rows
        )
    ]
    findings: list[Finding] = []
    if rules := select_rules(dataset, candidates, relations.attribute_groups):
        confounders = ConfounderSearch(dataset, relations)
        for rule in rules:
            finding = describe_rule(dataset, rule, confounders)
            # That a measurement correlates only through another column is of no interest.
            is_spurious = any(note["key"] == "findings.vanishes" for note in finding["notes"])
            if not (findings and is_spurious and list_thresholds(dataset, rule.attributes)):
                findings.append(finding)
    restated_columns = [describe_columns(dataset, group) for group in relations.restated]
    return Findings(findings, restated_columns, is_tested=True)


def _describe_untested_context(
    dataset: Dataset, counterexamples: Sequence[Counterexample]
) -> list[Finding]:
    """Describe an untested context by short rules that `counterexamples` do not refute."""
    context = dataset.context
    if not all(context.shape) or not is_within_browser_limit(context):
        return []
    search = ShortRuleMiner(dataset)
    rows = [set(context.attribute_names.indices(e.attributes).tolist()) for e in counterexamples]
    candidates = [
        rule
        for rule in search.mine_rules()[:_MAX_CANDIDATES]
        if not any(row.issuperset(rule.premise) and rule.conclusion not in row for row in rows)
    ]
    rules = _select_diverse_rules(context, search.topics, candidates)
    rule_findings = [_describe_short_rule(dataset, rule) for rule in rules]
    return [*rule_findings, *_iter_frequency_findings(dataset, search.topics)][
        : max(_MIN_FINDINGS, len(rule_findings))
    ]


def _select_diverse_rules(
    context: Context, topic_by_attribute: Counts, rules: list[ShortRule]
) -> list[ShortRule]:
    """Select greedily, penalizing overlap in objects or columns with the rules selected so far."""
    extents = compute_premise_extents(context, [rule.premise for rule in rules])
    topics = [set(topic_by_attribute[rule.attributes].tolist()) for rule in rules]
    is_exclusion = np.array([rule.conclusion is None for rule in rules])
    scores = np.array([rule.strength for rule in rules])
    selected_rules: list[ShortRule] = []
    while len(selected_rules) < _MAX_FINDINGS and scores.any():
        best = int(scores.argmax())
        if (
            len(selected_rules) >= _MIN_FINDINGS
            and scores[best] < _MIN_RELATIVE_STRENGTH * selected_rules[0].strength
        ):
            break
        selected_rules.append(rules[best])
        union_sizes = np.maximum(1, bits.count_members(extents | extents[best]))
        scores *= 1 - bits.count_members(extents & extents[best]) / union_sizes
        scores *= [1 - 0.9 * len(topic & topics[best]) / len(topic) for topic in topics]
        scores[is_exclusion & is_exclusion[best]] = scores[best] = 0
    return selected_rules


def _describe_short_rule(dataset: Dataset, rule: ShortRule) -> Finding:
    context = dataset.context
    names = [context.attributes[m] for m in rule.attributes]
    if rule.conclusion is None:
        return _create_finding(dataset, "never", names, [], 0, context.size)
    premise_extent = compute_premise_extents(context, [rule.premise])
    support = context.count(premise_extent & context.columns[rule.conclusion]).item()
    exceptions = bits.count_members(
        premise_extent & ~context.possible_columns[rule.conclusion]
    ).item()
    kind = "almost" if exceptions else "every"
    finding = _create_finding(dataset, kind, names[:-1], names[-1:], support, support + exceptions)
    finding["unknown_count"] = bits.count_members(
        premise_extent & ~context.known_columns[rule.conclusion]
    ).item()
    return finding


def _iter_frequency_findings(dataset: Dataset, topic_by_attribute: Counts) -> Iterator[Finding]:
    """Yield attribute counts, starting with the most frequent attribute of each column."""
    context = dataset.context
    supports = context.count(context.columns) * (
        context.attribute_names.displayed & ~context.presence_attributes
    )
    order = np.argsort(-supports, kind="stable")
    is_first_of_topic = np.isin(
        np.arange(len(order)), np.unique(topic_by_attribute[order], return_index=True)[1]
    )
    for m in np.concatenate([order[is_first_of_topic], order[~is_first_of_topic]])[:_MIN_FINDINGS]:
        if support := supports[m].item():
            kind = "all" if support == context.size else "common"
            total = context.known_counts[m].item() if context.has_unknown else context.size
            yield _create_finding(dataset, kind, [context.attributes[m]], [], support, total)


def _create_finding(
    dataset: Dataset,
    kind: str,
    premise: list[str],
    conclusion: list[str],
    support: float,
    total: float,
) -> Finding:
    """Create the finding. It uses `dataset.phrases` if any of its attributes has a phrase."""
    sides = {"premise": premise, "conclusion": conclusion}
    counts = {"n": support, "exceptions": round(total - support) if conclusion else 0}
    message = sentence(f"findings.{kind}", **counts, **sides)
    if dataset.phrases.keys() & {*premise, *conclusion}:
        phrases = {
            side: {"phrases": [dataset.phrases.get(name, {"name": name}) for name in names]}
            for side, names in sides.items()
        }
        message = sentence(f"findings.{kind}_phrased", **counts, **phrases)
    query = [("if" if conclusion else "know", name) for name in premise]
    query += [("then", name) for name in conclusion]
    if kind == "almost":
        query.append(("confidence", str(MIN_CONFIDENCE)))
    if kind == "never":
        premise, conclusion = premise[:1], premise[1:]
    context, columns = dataset.context, list_attribute_columns(dataset)
    indices = context.attribute_names.indices([*premise, *conclusion]).tolist()
    known_rows = np.bitwise_and.reduce(context.known_columns[indices], keepdims=True)
    supports = context.count(context.columns[indices] & known_rows).tolist()
    finding = create_finding(
        message,
        columns=[columns[m] for m in indices],
        premise=premise,
        conclusion=conclusion,
        support=support,
        premise_support=supports[0] if kind == "never" else total,
        baseline=supports[-1] / context.count(known_rows).item(),
        query=query,
    )
    finding["total"] = total
    return finding
