"""The significant rules of a dataset, in the order of how much they tell."""

from dataclasses import dataclass

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Indices
from fcasite._core.budget import Budget
from fcasite.analyses.findings.restatements import ColumnRelations, find_column_relations
from fcasite.analyses.findings.source_columns import list_attribute_columns, list_identifier_columns
from fcasite.errors import BudgetExceeded
from fcasite.fca.operations import subcontext
from fcasite.fca.significance.search import Descriptions, search_productive_descriptions
from fcasite.project.model import Dataset

MIN_TESTED_ROWS = 50
"""A smaller table is described by its exact rules, without tests."""
_MAX_ATTRIBUTES = 300
_MAX_RULES_PER_CONCLUSION = 50
_NEARLY_EXACT_RATE = 0.97


@dataclass(frozen=True)
class DatasetRule:
    """A premise under which an attribute is more or less frequent than in the other rows.

    All counts are among the rows in which the premise and the conclusion are known.
    """

    premise: tuple[int, ...]
    conclusion: int
    is_negative: bool
    """Whether the conclusion is less frequent under the premise."""
    support: int
    """The number of rows with the premise and the conclusion."""
    premise_support: int
    total: int
    total_support: int
    """The number of rows with the conclusion."""
    log_p_value: float
    """That of the weakest productivity test. It grows in magnitude with effect and with size."""

    @property
    def attributes(self) -> list[int]:
        return [*self.premise, self.conclusion]

    @property
    def rate(self) -> float:
        return self.support / self.premise_support

    @property
    def other_rate(self) -> float:
        return (self.total_support - self.support) / (self.total - self.premise_support)

    @property
    def baseline(self) -> float:
        return self.total_support / self.total

    @property
    def exception_count(self) -> int:
        return self.support if self.is_negative else self.premise_support - self.support

    @property
    def is_near_equivalence(self) -> bool:
        """Whether a single attribute and the conclusion agree, or disagree, in nearly all rows."""
        differing_count = self.premise_support + self.total_support - 2 * self.support
        if self.is_negative:
            differing_count = self.total - differing_count
        smaller_count = min(self.premise_support, self.total - self.premise_support)
        return (
            len(self.premise) == 1 and differing_count <= (1 - _NEARLY_EXACT_RATE) * smaller_count
        )

    @property
    def is_nearly_exact(self) -> bool:
        return self.exception_count <= (1 - _NEARLY_EXACT_RATE) * self.premise_support


def is_tested(dataset: Dataset) -> bool:
    """Whether the findings of `dataset` are significant rules, and not a description."""
    return dataset.context.shape[0] >= MIN_TESTED_ROWS and not dataset.context.graded


def find_dataset_rules(
    dataset: Dataset, budget: Budget | int | None = None, relations: ColumnRelations | None = None
) -> list[DatasetRule]:
    """Find the significant, productive rules with one or two attributes in their premise.

    Args:
        dataset: A dataset with a crisp context.
        budget: The steps for premises of two attributes. If it is exceeded, they have one.
        relations: The result of `find_column_relations`, if the caller has it.

    Returns:
        The rules, strongest first. None joins two columns that restate each other, and none
        specializes a nearly exact rule.
    """
    relations = relations or find_column_relations(dataset)
    attributes = _select_attributes(dataset)
    if len(attributes) < 2:
        return []
    context = dataset.context
    if len(attributes) < context.shape[1]:
        context = subcontext(context, attributes=[context.attributes[m] for m in attributes])
    groups = relations.attribute_groups[attributes]
    # The negation of an attribute is a target too, unless it is another attribute of the group.
    negations = context.known_columns & ~context.columns
    existing = set(zip(groups.tolist(), map(bytes, context.columns), strict=True))
    negated = [m for m, rows in enumerate(negations) if (groups[m], bytes(rows)) not in existing]
    conclusions = [*range(len(attributes)), *negated]
    excluded_groups = _list_excluded_groups(dataset, relations)

    def search_rules(max_length: int, search_budget: Budget | int | None) -> Descriptions:
        return search_productive_descriptions(
            context,
            np.concatenate([context.columns, negations[negated]]),
            context.known_columns[conclusions],
            max_length=max_length,
            groups=groups,
            excluded_groups=[excluded_groups[groups[m]] for m in conclusions],
            top=_MAX_RULES_PER_CONCLUSION,
            budget=search_budget,
        )

    try:
        descriptions = search_rules(2, budget)
    except BudgetExceeded:
        descriptions = search_rules(1, None)
    rules = _create_rules(descriptions, attributes, conclusions)
    return sorted(_drop_specializations(rules), key=lambda rule: rule.log_p_value)


def _select_attributes(dataset: Dataset) -> Indices:
    """Select at most `_MAX_ATTRIBUTES` attributes that divide the rows most evenly, ascending."""
    context = dataset.context
    minorities = np.minimum(
        context.attribute_supports, context.known_counts - context.attribute_supports
    )
    minorities[np.isin(list_attribute_columns(dataset), list_identifier_columns(dataset))] = 0
    order = np.argsort(-minorities, kind="stable")[:_MAX_ATTRIBUTES]
    return np.sort(order[minorities[order] > 0]).astype(np.int32)


def _list_excluded_groups(dataset: Dataset, relations: ColumnRelations) -> dict[int, set[int]]:
    """Map each group to itself and to the groups that determine it or that it determines."""
    columns, groups = list_attribute_columns(dataset), relations.attribute_groups.tolist()
    group_by_column = dict(zip(columns, groups, strict=True))
    excluded_groups = {group: {group} for group in groups}
    for first, second in relations.determined:
        excluded_groups[group_by_column[first]].add(group_by_column[second])
        excluded_groups[group_by_column[second]].add(group_by_column[first])
    return excluded_groups


def _create_rules(
    search_result: Descriptions, attributes: Indices, conclusions: list[int]
) -> list[DatasetRule]:
    """Convert `search_result`, whose targets are negations from the index `len(attributes)` on."""
    is_negative = search_result.target_indices >= len(attributes)
    flags = bits.unpack_flags(search_result.attribute_sets, len(attributes))
    return list(
        map(
            DatasetRule,
            (tuple(attributes[row].tolist()) for row in flags),
            attributes[conclusions][search_result.target_indices].tolist(),
            is_negative.tolist(),
            np.where(
                is_negative,
                search_result.supports - search_result.positives,
                search_result.positives,
            ).tolist(),
            search_result.supports.tolist(),
            search_result.totals.tolist(),
            np.abs(is_negative * search_result.totals - search_result.total_positives).tolist(),
            search_result.log_p_values.tolist(),
        )
    )


def _drop_specializations(rules: list[DatasetRule]) -> list[DatasetRule]:
    """Drop the rules that only remove the few exceptions of a shorter rule."""
    nearly_exact = {
        (rule.premise[0], rule.conclusion, rule.is_negative)
        for rule in rules
        if len(rule.premise) == 1 and rule.is_nearly_exact
    }
    return [
        rule
        for rule in rules
        if len(rule.premise) == 1
        or nearly_exact.isdisjoint((m, rule.conclusion, rule.is_negative) for m in rule.premise)
    ]
