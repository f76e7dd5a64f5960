"""The sentences and findings of an outcome."""

from collections.abc import Sequence

from fcasite.analyses.draft import sentence
from fcasite.analyses.findings.confounding import ConfounderSearch
from fcasite.analyses.findings.model import Finding, create_finding
from fcasite.analyses.model import Sentence
from fcasite.analyses.outcome.charts import create_estimate_chart
from fcasite.analyses.outcome.subgroups import OutcomeSubgroup
from fcasite.analyses.outcome.targets import Outcome
from fcasite.analyses.wording import describe_columns, describe_conditions, has_named_opposite
from fcasite.project.model import Dataset


def describe_outcome(dataset: Dataset, outcome: Outcome) -> object:
    """Return the sentence value for `outcome`: its attribute, or its column for a mean."""
    if outcome.attribute is None:
        return describe_columns(dataset, [outcome.column])
    return describe_conditions(dataset, [outcome.attribute])


def create_label(dataset: Dataset, attributes: Sequence[int], *, negated: bool = False) -> Sentence:
    return sentence("chart.text", text=describe_conditions(dataset, attributes, negated))


def round_mean(value: float) -> float:
    """Round `value` to four significant digits, or to an integer if that keeps more."""
    return float(round(value)) if abs(value) >= 1000 else float(f"{value:.4g}")


def state_base_value(dataset: Dataset, outcome: Outcome) -> Sentence:
    """State the rate or mean among all rows in which `outcome` is known."""
    estimate = outcome.estimate_value(outcome.known)
    return sentence(
        "outcome.base_rate" if outcome.is_rate else "outcome.base_mean",
        n=estimate.row_count,
        value=estimate.value if outcome.is_rate else round_mean(estimate.value),
        conclusion=describe_outcome(dataset, outcome),
    )


def create_subgroup_finding(
    dataset: Dataset, outcome: Outcome, subgroup: OutcomeSubgroup, confounders: ConfounderSearch
) -> Finding:
    """Compare `outcome` in `subgroup` with the other rows, and note a confounding column."""
    inside, outside, overall = subgroup.compare_outcome(outcome)
    attributes, names = subgroup.attributes, dataset.context.attributes
    columns = {name: scale.column for scale in dataset.scales for name in scale.attributes}
    others, other_label = sentence("outcome.other_rows"), sentence("outcome.other_label")
    if len(attributes) == 1 and has_named_opposite(dataset, attributes):
        opposite = describe_conditions(dataset, attributes, negated=True)
        others = sentence("outcome.opposite_rows", opposite=opposite)
        other_label = create_label(dataset, attributes, negated=True)
    key, values = "mean", [round_mean(inside.value), round_mean(outside.value)]
    if outcome.is_rate:
        key = {0.0: "none", 1.0: "all"}.get(inside.value, "rate")
        values = [inside.value, outside.value]
    statement = sentence(
        f"outcome.finding_{key}",
        n=inside.row_count,
        value=values[0],
        other_value=values[1],
        premise=describe_conditions(dataset, attributes),
        conclusion=describe_outcome(dataset, outcome),
        others=others,
    )
    labels = [create_label(dataset, attributes), other_label]
    finding = create_finding(
        statement,
        columns=[*(columns[names[index]] for index in attributes), outcome.column],
        premise=[names[index] for index in attributes],
        conclusion=[outcome.column if outcome.attribute is None else names[outcome.attribute]],
        support=inside.positive_count if outcome.is_rate else inside.row_count,
        premise_support=inside.row_count,
        baseline=overall.value,
        chart=create_estimate_chart(
            labels[0], labels, [inside, outside], outcome, is_comparison=True
        ),
    )
    if note := confounders.describe_confounder(
        finding["columns"], subgroup.rows, outcome.values, subgroup.known
    ):
        finding["notes"].append(note)
    return finding
