"""Selection of a few rules that differ in their columns, one for each relation."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from fcasite._core.arrays import Indices
from fcasite.analyses.findings.roles import classify_attribute, list_thresholds
from fcasite.analyses.findings.rules import DatasetRule
from fcasite.analyses.findings.source_columns import list_attribute_columns
from fcasite.analyses.wording import describe_conditions
from fcasite.project.model import Dataset

MAX_FINDINGS = 7

_MIN_DIFFERENCE, _MIN_RATIO = 0.1, 1.5
"""A significant rule is negligible if its two rates reach neither this difference nor ratio."""
_MAX_CLUSTER_SIZE = 4
"""The maximum number of measurements that findings link to each other."""
_PAIR_WEIGHT = 0.6
"""A premise of two attributes is harder to read."""
_REPETITION_WEIGHT = 0.6
"""The factor for each earlier finding that has one of a rule's columns."""
_NONE_OPTION = re.compile(r"(none|neither|nothing|keine?[rs]?|nichts)\b", re.IGNORECASE)


def select_rules(
    dataset: Dataset, rules: Iterable[DatasetRule], groups: Indices
) -> list[DatasetRule]:
    """Select at most `MAX_FINDINGS` of `rules`, whose attributes belong to `groups`."""
    group_list = groups.tolist()
    relations: dict[frozenset[int], list[DatasetRule]] = {}
    for rule in filter(_has_material_effect, rules):
        relations.setdefault(frozenset(group_list[m] for m in rule.attributes), []).append(rule)
    strengths = {
        relation: -min(rule.log_p_value for rule in members) * _PAIR_WEIGHT ** (len(relation) - 2)
        for relation, members in relations.items()
    }
    selected: list[DatasetRule] = []
    use_counts: Counter[int] = Counter()
    stated_pairs: set[frozenset[int]] = set()
    aliases: dict[int, int] = {}  # Groups that a selected rule shows to be nearly equivalent.
    clusters: list[set[int]] = []
    measures: set[int] = set()
    while strengths and len(selected) < MAX_FINDINGS:
        relation = max(
            strengths,
            key=lambda r: strengths[r] * _REPETITION_WEIGHT ** sum(use_counts[g] for g in r),
        )
        del strengths[relation]
        rule = max(relations[relation], key=lambda r: _score_readability(dataset, r, group_list))
        *sources, target = (aliases.get(group_list[m], group_list[m]) for m in rule.attributes)
        pairs = {frozenset({source, target}) for source in sources}
        is_repetition = pairs <= stated_pairs or len({*sources, target}) < len(relation)
        if is_repetition or _follows_from_questionnaire(dataset, rule):
            continue
        if thresholds := list_thresholds(dataset, rule.attributes):
            # Measurements that are linked through earlier findings are expected to correlate.
            measures |= {group_list[m] for m in thresholds}
            cluster = set(relation).union(*(c for c in clusters if c & relation))
            is_full = relation <= measures and len(cluster & measures) > _MAX_CLUSTER_SIZE
            if is_full or any(relation <= c for c in clusters):
                continue
            clusters = [cluster, *(c for c in clusters if not c & relation)]
        selected.append(rule)
        stated_pairs |= pairs
        use_counts.update(relation)
        if rule.is_near_equivalence:
            aliases[sources[0]] = target
            stated_pairs |= {frozenset(aliases.get(g, g) for g in pair) for pair in stated_pairs}
    return selected


def _has_material_effect(rule: DatasetRule) -> bool:
    low, high = sorted((rule.rate, rule.other_rate))
    return high - low >= _MIN_DIFFERENCE or high >= _MIN_RATIO * low


def _follows_from_questionnaire(dataset: Dataset, rule: DatasetRule) -> bool:
    """Whether `rule` relates "None" to another option of its question, or shows a skipped one."""
    conditions = describe_conditions(dataset, rule.attributes)["conditions"]
    if not rule.support and [c["kind"] for c in conditions] == ["answer", "choice"]:
        return True
    choices = [condition for condition in conditions if condition["kind"] == "choice"]
    question_counts = Counter(choice["column"] for choice in choices)
    return any(_NONE_OPTION.match(c["value"]) and question_counts[c["column"]] > 1 for c in choices)


def _score_readability(dataset: Dataset, rule: DatasetRule, groups: list[int]) -> float:
    """Score `rule` among the converses and complements that state the same relation."""
    columns = list_attribute_columns(dataset)
    *premise_roles, conclusion_role = (classify_attribute(dataset, m) for m in rule.attributes)
    conclusion, *_ = describe_conditions(dataset, [rule.conclusion])["conditions"]
    is_catch_all = any(
        dataset.context.attributes[m].endswith((": other", ": any other value"))
        for m in rule.attributes
    )
    factors = (
        (2.2, rule.is_nearly_exact and not rule.is_negative),
        (0.8, rule.is_negative),
        (0.7, conclusion["operator"] == "≠"),
        (0.3, is_catch_all),
        # Of restated columns, the first is usually the original.
        (0.7, any(columns[groups.index(groups[m])] != columns[m] for m in rule.attributes)),
        (1.3, conclusion_role > max(premise_roles)),
        (0.7, conclusion_role < max(premise_roles)),
        # Ties go to the rarer value as the conclusion, and then to the later column.
        (1.02, rule.baseline <= 0.5),
        (1.01, columns.index(columns[rule.conclusion]) > max(rule.premise)),
    )
    return -rule.log_p_value * float(np.prod([factor for factor, applies in factors if applies]))
