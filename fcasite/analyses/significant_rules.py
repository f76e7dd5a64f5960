"""The table of significant rules, with which an automatic implications page opens."""

from collections.abc import Hashable, Sequence
from typing import TypedDict

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.tables import create_rule_link
from fcasite.analyses.draft import Draft
from fcasite.analyses.findings.confounding import ConfounderSearch
from fcasite.analyses.findings.restatements import ColumnRelations, find_column_relations
from fcasite.analyses.findings.rules import DatasetRule, find_dataset_rules
from fcasite.analyses.findings.source_columns import list_attribute_columns
from fcasite.analyses.rule_tables import create_attribute_column
from fcasite.project.model import Dataset

MAX_LISTED_RULES = 200


class SignificantRulesModel(TypedDict):
    rule_count: int
    """The number of distinct significant rules, of which the table has the strongest."""
    has_restated_columns: bool
    has_confounders: bool


def add_significant_rule_table(draft: Draft, work: Work) -> SignificantRulesModel:
    dataset = draft.dataset
    relations = find_column_relations(dataset)
    all_rules = find_dataset_rules(dataset, work.budget(), relations)
    distinct_rules = _drop_repetitions(dataset, relations, all_rules)
    rules = distinct_rules[:MAX_LISTED_RULES]
    table_columns = [
        create_attribute_column(draft, "premise", _pack_sets(dataset, [r.premise for r in rules])),
        columns.words("frequency", [_describe_frequency(rule) for rule in rules]),
        create_attribute_column(
            draft, "attribute", _pack_sets(dataset, [[rule.conclusion] for rule in rules])
        ),
        columns.numbers("matching", [rule.support for rule in rules]),
        columns.numbers("out_of", [rule.premise_support for rule in rules]),
        columns.shares("premise_rate", [rule.rate for rule in rules]),
        columns.shares("remaining_rate", [rule.other_rate for rule in rules]),
        columns.shares("baseline_rate", [rule.baseline for rule in rules]),
    ]
    confounders = _list_confounders(dataset, relations, rules)
    if any(confounders):
        table_columns.append(columns.text("confounder", confounders))
    draft.table("significant", table_columns, [create_rule_link("premise", "attribute", 0)])
    return {
        "rule_count": len(distinct_rules),
        "has_restated_columns": bool(relations.restated),
        "has_confounders": any(confounders),
    }


def _list_confounders(
    dataset: Dataset, relations: ColumnRelations, rules: list[DatasetRule]
) -> list[str]:
    """For each rule, the label of a column within whose groups it vanishes or reverses, or ""."""
    context, search = dataset.context, ConfounderSearch(dataset, relations)
    attribute_columns, labels = list_attribute_columns(dataset), []
    for rule in rules:
        flags, known_flags = (
            bits.unpack_flags(sets[rule.attributes], context.shape[0])
            for sets in (context.columns, context.known_columns)
        )
        names = [attribute_columns[m] for m in rule.attributes]
        has_premise, is_known = (
            np.logical_and.reduce(flags[:-1]),
            np.logical_and.reduce(known_flags),
        )
        note = search.describe_confounder(names, has_premise, flags[-1], is_known)
        labels.append(note["values"]["column"]["columns"][0][0] if note else "")
    return labels


def _drop_repetitions(
    dataset: Dataset, relations: ColumnRelations, rules: list[DatasetRule]
) -> list[DatasetRule]:
    """Keep the strongest rule of each relation, without converses, complements and other cuts.

    `dataset.target` may only be a conclusion.
    """
    groups = relations.attribute_groups.tolist()
    categories = {
        name
        for scale in dataset.scales
        if scale.type == "nominal" and len(scale.attributes) > 2
        for name in scale.attributes
    }
    # Each of several categories is a topic of its own. Other attributes stand for their column.
    topics: list[Hashable] = [
        name if name in categories else group
        for name, group in zip(dataset.context.attributes, groups, strict=True)
    ]
    raised = {(rule.premise, groups[rule.conclusion]) for rule in rules if not rule.is_negative}
    attribute_columns = list_attribute_columns(dataset)
    strongest: dict[frozenset[Hashable], DatasetRule] = {}
    for rule in rules:
        has_target_premise = any(attribute_columns[m] == dataset.target for m in rule.premise)
        is_complement = rule.is_negative and (rule.premise, groups[rule.conclusion]) in raised
        if not (has_target_premise or is_complement):
            strongest.setdefault(frozenset(topics[m] for m in rule.attributes), rule)
    return list(strongest.values())


def _describe_frequency(rule: DatasetRule) -> str:
    if rule.is_negative:
        return "less_often" if rule.exception_count else "never"
    return "more_often" if rule.exception_count else "always"


def _pack_sets(dataset: Dataset, sets: Sequence[Sequence[int]]) -> Bits:
    rows = np.repeat(np.arange(len(sets)), np.array([len(members) for members in sets], np.int64))
    members = np.array([member for members in sets for member in members], np.int64)
    return bits.from_pairs(rows, members, len(sets), dataset.context.shape[1])
