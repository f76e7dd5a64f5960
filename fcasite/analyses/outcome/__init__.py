"""The outcome analysis: how a target column varies with the other columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self, TypedDict

import numpy as np
from pydantic import Field

from fcasite._core import bits
from fcasite._core.arrays import Indices
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.charts import BarChartModel
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.findings.confounding import ConfounderSearch
from fcasite.analyses.findings.model import Finding
from fcasite.analyses.findings.restatements import find_column_relations
from fcasite.analyses.model import AnalysisType, BudgetedOptions, PageModel, Result, Sentence, Task
from fcasite.analyses.outcome.charts import (
    ColumnEffect,
    create_column_charts,
    create_estimate_chart,
    find_column_effects,
)
from fcasite.analyses.outcome.conditions import list_rescaled_columns, list_scales, refine_scales
from fcasite.analyses.outcome.statements import (
    create_label,
    create_subgroup_finding,
    describe_outcome,
    state_base_value,
)
from fcasite.analyses.outcome.subgroups import (
    OutcomeSubgroup,
    search_subgroups,
    select_column_leaders,
    select_diverse_subgroups,
)
from fcasite.analyses.outcome.sufficient import find_sufficient_conditions
from fcasite.analyses.outcome.targets import Outcome, list_outcomes
from fcasite.analyses.outcome_diagram import add_subgroup_diagram
from fcasite.analyses.wording import describe_columns, describe_conditions
from fcasite.errors import InputError, Problem, suggest_name
from fcasite.fca.scales.cells import match_values
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader

_MAX_FINDINGS = 6
_MAX_CHARTS = 24
_MIN_SUBGROUPS_PER_OUTCOME = 4
_MIN_RELATIVE_SCORE = 0.15
"""A column leads a subgroup of its own if its score is at least this fraction of the best."""


class OutcomeOptions(BudgetedOptions):
    """What goes with high and low values of one column."""

    target: str | None = None
    """The column to explain. Without it, the context's `target:`."""
    value: str | None = None
    """The value or attribute of the target whose rate is measured, such as "no" or "≥ 40"."""
    max_length: Annotated[int, Field(ge=1, le=3)] = 3
    """The maximum number of conditions in a description."""
    subgroups: Annotated[int, Field(ge=1, le=30)] = 10
    """The maximum number of subgroups to show."""

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        self.resolve_target(refine_scales(dataset, [scale.column for scale in dataset.scales]))
        return self

    def resolve_column(self, dataset: Dataset) -> ScaledColumn:
        """Return the scale of the target. Raise `InputError` if there is none."""
        if (target := self.target or dataset.target) is None:
            cause = "An outcome analysis needs a target."
            raise InputError(Problem(cause, "Set `target: COLUMN` here or on the context."))
        scales = list_scales(dataset)
        names = [scale.column for scale in scales]
        if (index := int(match_values([target], names)[0])) < 0:
            cause = f'The target "{target}" is not a scaled column of "{dataset.name}".'
            raise InputError(Problem(cause, suggest_name(target, names)))
        return scales[index]

    def resolve_target(self, dataset: Dataset) -> tuple[ScaledColumn, str | None]:
        """Return the target's scale and the attribute that `value` names, if it is set."""
        scale = self.resolve_column(dataset)
        if self.value is None:
            return scale, None
        labels = scale.table.attributes
        if (index := int(match_values([self.value], [*labels, *scale.attributes])[0])) < 0:
            cause = f'The target "{scale.column}" has no value "{self.value}".'
            raise InputError(Problem(cause, suggest_name(self.value, labels)))
        return scale, scale.attributes[index % len(labels)]


class SufficientCondition(TypedDict):
    sentence: Sentence
    premise: list[str]
    support: int
    gain: int
    """The number of rows that no earlier condition covers."""


class OutcomeSection(TypedDict):
    """The results for one value of the target, or for its mean."""

    title: Sentence
    base: Sentence
    is_rate: bool
    column_charts: list[BarChartModel]
    column_notes: list[Sentence]
    subgroup_chart: BarChartModel | None
    subgroups: list[Finding]
    """In the order of selection, which starts with the strongest columns."""
    sufficient: list[SufficientCondition]
    coverage: Sentence | None


@dataclass(frozen=True)
class OutcomeModel(PageModel):
    findings: list[Finding]
    notes: list[Sentence]
    sections: list[OutcomeSection]


@dataclass(frozen=True)
class _Analysis:
    """The inputs that all outcomes of one target share."""

    draft: Draft
    work: Work
    options: OutcomeOptions
    dataset: Dataset
    """The dataset with refined scales."""
    confounders: ConfounderSearch
    column_groups: dict[str, int]
    """The group of each column except the target. Restated columns share one."""
    groups: Indices
    """The group of each attribute. Those that the search must skip have `target_group`."""
    target_group: int
    outcome_count: int

    def build_section(self, outcome: Outcome, *, is_first: bool) -> OutcomeSection:
        """Analyse `outcome`. The first one's charts and diagram are added to the draft."""
        dataset = self.dataset
        leaders = select_column_leaders(self._search_singles(outcome), self.groups)
        effects = find_column_effects(
            dataset, outcome, self.groups, self.target_group, leaders, self.outcome_count
        )
        subgroups = self._select_subgroups(outcome, [e.leader for e in effects if e.leader])
        max_charts = _MAX_CHARTS // self.outcome_count
        charts = create_column_charts(dataset, outcome, effects[:max_charts])
        subgroup_chart = self._create_subgroup_chart(outcome, subgroups) if subgroups else None
        if is_first:
            for column, chart in charts.items():
                self.draft.add_chart(column, chart)
            if subgroup_chart:
                self.draft.add_chart("subgroups", subgroup_chart)
                self._add_diagram(outcome, subgroups)
        sufficient = self._list_sufficient_conditions(outcome) if outcome.is_rate else []
        conclusion = describe_outcome(dataset, outcome)
        coverage = sentence(
            "outcome.coverage",
            n=len(sufficient),
            part=sum(condition["gain"] for condition in sufficient),
            total=int(outcome.values.sum()) if sufficient else 0,
            conclusion=conclusion,
        )
        return {
            "title": sentence("chart.text", text=conclusion),
            "base": state_base_value(dataset, outcome),
            "is_rate": outcome.is_rate,
            "column_charts": list(charts.values()),
            "column_notes": self._list_column_notes(effects, list(charts)),
            "subgroup_chart": subgroup_chart,
            "subgroups": [
                create_subgroup_finding(dataset, outcome, subgroup, self.confounders)
                for subgroup in subgroups
            ],
            "sufficient": sufficient,
            "coverage": coverage if sufficient else None,
        }

    def _search_singles(self, outcome: Outcome) -> list[OutcomeSubgroup]:
        return search_subgroups(
            self.dataset.context,
            outcome,
            self.groups,
            self.target_group,
            max_length=1,
            search_count=self.outcome_count * self.options.max_length,
            budget=self.work.budget(),
        )

    def _select_subgroups(
        self, outcome: Outcome, leaders: Sequence[OutcomeSubgroup]
    ) -> list[OutcomeSubgroup]:
        """Select from `leaders`, which are in order of column strength, then combinations."""
        max_length, count = self.options.max_length, self.options.subgroups
        count = max(count // self.outcome_count, min(count, _MIN_SUBGROUPS_PER_OUTCOME))
        removed_count, candidates = self.work.run_within_budget(
            lambda level, budget: (
                level,
                search_subgroups(
                    self.dataset.context,
                    outcome,
                    self.groups,
                    self.target_group,
                    max_length=max_length - level,
                    search_count=self.outcome_count * -(-max_length // (max_length - level)),
                    budget=budget,
                ),
            ),
            0,
            max_length - 1,
        )
        if removed_count:
            self.draft.omission = sentence("outcome.shortened", n=max_length - removed_count)
        selected: list[OutcomeSubgroup] = []
        strongest = sorted(leaders[: count // 2 + 1], key=lambda leader: -abs(leader.score))
        for leader in [*strongest, *leaders[len(strongest) :]]:
            if abs(leader.score) >= _MIN_RELATIVE_SCORE * abs(strongest[0].score):
                selected = select_diverse_subgroups(
                    outcome, [leader], self.groups, count // 2, selected
                )
        combinations = [subgroup for subgroup in candidates if len(subgroup.attributes) > 1]
        selected = select_diverse_subgroups(outcome, combinations, self.groups, count, selected)
        return select_diverse_subgroups(outcome, leaders, self.groups, count, selected)

    def _create_subgroup_chart(
        self, outcome: Outcome, subgroups: Sequence[OutcomeSubgroup]
    ) -> BarChartModel:
        estimates = {s.attributes: outcome.estimate_value(s.rows) for s in subgroups}
        descriptions = sorted(estimates, key=lambda attributes: -estimates[attributes].value)
        return create_estimate_chart(
            sentence("chart.text", text=describe_outcome(self.dataset, outcome)),
            [create_label(self.dataset, attributes) for attributes in descriptions],
            [estimates[attributes] for attributes in descriptions],
            outcome,
            baseline=outcome.estimate_value(outcome.known).value,
        )

    def _add_diagram(self, outcome: Outcome, subgroups: Sequence[OutcomeSubgroup]) -> None:
        context = self.dataset.context
        members = np.zeros((len(subgroups), context.shape[1]), np.bool_)
        for flags, subgroup in zip(members, subgroups, strict=True):
            flags[list(subgroup.attributes)] = True
        descriptions, values, known = bits.pack_flags(members), outcome.values, outcome.known
        title = (
            outcome.column if outcome.attribute is None else context.attributes[outcome.attribute]
        )
        add_subgroup_diagram(
            self.draft, self.work, context, descriptions, values, known, outcome.is_rate, title
        )

    def _list_sufficient_conditions(self, outcome: Outcome) -> list[SufficientCondition]:
        context, max_length = self.dataset.context, self.options.max_length
        removed_count, cover = self.work.run_within_budget(
            lambda level, budget: (
                level,
                find_sufficient_conditions(
                    context,
                    np.flatnonzero(self.groups != self.target_group).astype(np.int32),
                    outcome.values > 0,
                    outcome.known,
                    max_length=max_length - level,
                    target_count=self.outcome_count,
                    budget=budget,
                ),
            ),
            0,
            max_length - 1,
        )
        if removed_count and not self.draft.omission:
            length = max_length - removed_count
            self.draft.omission = sentence("outcome.shortened_sufficient", n=length)
        conditions: list[SufficientCondition] = []
        for attributes, gain in cover:
            support = int((context.matrix[:, attributes].all(axis=1) & outcome.known).sum())
            statement = sentence(
                "outcome.sufficient_condition",
                n=support,
                premise=describe_conditions(self.dataset, attributes),
                conclusion=describe_outcome(self.dataset, outcome),
            )
            premise = [context.attributes[index] for index in attributes]
            conditions.append(
                {"sentence": statement, "premise": premise, "support": support, "gain": gain}
            )
        return conditions

    def _list_column_notes(
        self, effects: Sequence[ColumnEffect], charted_columns: Sequence[str]
    ) -> list[Sentence]:
        """Name the columns without a chart, by reason."""
        groups = self.column_groups
        charted_groups = {groups[column] for column in charted_columns}
        significant_groups = {groups[effect.scale.column] for effect in effects}
        reasons: dict[str, list[str]] = {"weaker": [], "restating": [], "no_effect": []}
        for column, group in groups.items():
            if group != self.target_group and column not in charted_columns:
                reason = "weaker" if group in significant_groups else "no_effect"
                reasons["restating" if group in charted_groups else reason].append(column)
        return [
            _name_columns(self.dataset, reason, names) for reason, names in reasons.items() if names
        ]


def _name_columns(dataset: Dataset, key: str, names: Sequence[str]) -> Sentence:
    return sentence(f"outcome.{key}", n=len(names), columns=describe_columns(dataset, names))


def _get_column_groups(dataset: Dataset, groups: Indices) -> dict[str, int]:
    """Map each column that has attributes to their entry in `groups`."""
    by_attribute = dict(zip(dataset.context.attributes, groups.tolist(), strict=True))
    scales = list_scales(dataset)
    return {scale.column: by_attribute[scale.attributes[0]] for scale in scales if scale.attributes}


def _select_findings(sections: Sequence[OutcomeSection]) -> list[Finding]:
    """Select one-condition subgroups and, in the last third, combinations, from each section."""
    count, findings = max(_MAX_FINDINGS // max(len(sections), 1), 1), []
    for section in sections:
        singles = [finding for finding in section["subgroups"] if len(finding["premise"]) == 1]
        others = [finding for finding in section["subgroups"] if len(finding["premise"]) > 1]
        findings += [*singles[: count - min(len(others), count // 3)], *others][:count]
    return findings


def _add_subgroup_table(draft: Draft, findings: Sequence[Finding], *, is_rate: bool) -> None:
    values = [chart["bars"][0]["value"] or 0.0 for f in findings if (chart := f["chart"])]
    table_columns = [
        columns.text("subgroup", [", ".join(finding["premise"]) for finding in findings]),
        columns.text("outcome", [finding["conclusion"][0] for finding in findings]),
        columns.numbers("support", [finding["premise_support"] for finding in findings]),
        (columns.shares if is_rate else columns.numbers)("rate" if is_rate else "mean", values),
    ]
    draft.table("subgroups", table_columns)


def run_outcome(task: Task[OutcomeOptions], work: Work) -> Result:
    options, draft = task.options, Draft(task.name, task.dataset)
    column = options.resolve_column(task.dataset).column
    dataset = refine_scales(task.dataset, [column])
    target = describe_columns(dataset, [column])
    outcomes = list_outcomes(dataset, *options.resolve_target(dataset))
    if not outcomes:
        draft.model = OutcomeModel([], [], [])
        return draft.result(sentence("outcome.constant", target=target), subgroups=0)

    relations = find_column_relations(task.dataset)
    column_groups = _get_column_groups(task.dataset, relations.attribute_groups)
    for scale in dataset.scales:
        column_groups.setdefault(scale.column, max(column_groups.values(), default=-1) + 1)
    groups = np.array(
        [column_groups[scale.column] for scale in dataset.scales for _ in scale.attributes],
        np.int32,
    )
    target_group, scales = column_groups.pop(column), {s.column: s for s in dataset.scales}
    for name in list_rescaled_columns(dataset, column_groups):
        groups[dataset.context.attribute_names.indices(scales[name].attributes)] = target_group
    confounders = ConfounderSearch(task.dataset, relations)
    analysis = _Analysis(
        draft,
        work,
        options,
        dataset,
        confounders,
        column_groups,
        groups,
        target_group,
        len(outcomes),
    )
    sections = [
        analysis.build_section(outcome, is_first=outcome is outcomes[0]) for outcome in outcomes
    ]

    notes = []
    if restating := [name for name, group in column_groups.items() if group == target_group]:
        notes.append(_name_columns(dataset, "restating_target", restating))
    if unknown_count := int((~outcomes[0].known).sum()):
        notes.append(sentence("outcome.unknown_target", n=unknown_count, target=target))
    if subgroups := [finding for section in sections for finding in section["subgroups"]]:
        _add_subgroup_table(draft, subgroups, is_rate=outcomes[0].is_rate)
    draft.model = OutcomeModel(_select_findings(sections), notes, sections)
    base = outcomes[0].estimate_value(outcomes[0].known)
    return draft.result(
        sections[0]["base"],
        subgroups=len(subgroups),
        sufficient_conditions=sum(len(section["sufficient"]) for section in sections),
        **{"base_rate" if outcomes[0].is_rate else "mean": round(base.value, 6)},
    )


TYPE = AnalysisType(
    "outcome", OutcomeOptions, run_outcome, "Set a lower `max_length:`", model=OutcomeModel
)
