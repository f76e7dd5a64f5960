"""Associations: the rules that hold for most objects, and the frequent itemsets."""

from typing import Literal, Self

from pydantic import Field, model_validator

from fcasite._core.budget import Budget
from fcasite.analyses import rule_tables
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.tables import create_concept_link
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, Result, Task
from fcasite.config.analysis_options import Proportion, Support
from fcasite.fca.context import Context
from fcasite.fca.lattice import Lattice
from fcasite.fca.rules.associations import Associations, mine_luxenburger_base, mine_rule_iceberg
from fcasite.fca.rules.itemsets import select_closed_itemsets, select_maximal_itemsets
from fcasite.fca.support import parse_fraction, resolve_min_support

_STEPS_PER_ROW = 20_000
"""The budget steps charged per table row. Rendering a row costs more than mining it."""


class AssociationsOptions(rule_tables.RuleOptions):
    """The rules that hold for most objects, with their exceptions."""

    min_support: Support = "10%"
    """The number or fraction of objects that must have both sides of a rule."""
    min_confidence: Proportion = 0.8
    """The fraction of the objects with a rule's premise that must have its conclusion."""
    base: Literal["luxenburger", "all"] = "luxenburger"
    """A base from which the other rules follow, or every rule that concludes one attribute."""
    max_length: int | None = Field(default=None, ge=0)
    """The maximum number of attributes in a premise, with `base: all`."""

    @model_validator(mode="after")
    def _validate_combination(self) -> Self:
        if self.max_length is not None and self.base != "all":
            raise ValueError(
                "`max_length:` does not apply to `base: luxenburger`. Add `base: all`."
            )
        return self


def run_associations(task: Task[AssociationsOptions], work: Work) -> Result:
    options, context, budget = task.options, task.dataset.context, work.budget()
    min_support = max(1, resolve_min_support(options.min_support, context.size))
    iceberg = mine_rule_iceberg(context, min_support, budget)
    rules = _mine_rules(iceberg, context, options, budget).filter(**options.filters)
    budget.spend(_STEPS_PER_ROW * (len(rules) + len(iceberg) // 4))
    rules = rules.by_leverage()

    draft = Draft(task.name, task.dataset)
    _add_association_table(draft, rules, float(parse_fraction(options.min_confidence)))
    is_exportable = len(rules) <= rule_tables.MAX_EXPORTED_RULES
    downloads = rule_tables.add_downloads(draft, rules, rules) if is_exportable else {}
    draft.model = rule_tables.RulesModel(context.incomplete_columns, downloads)
    itemsets = {
        "closed": select_closed_itemsets(iceberg),
        "maximal": select_maximal_itemsets(iceberg),
    }
    for name, concepts in itemsets.items():
        table_columns = [
            columns.attributes("attributes", concepts.intents(), context.attributes),
            columns.counts("support", concepts.supports, context.size),
        ]
        draft.table(name, table_columns, [create_concept_link("attributes")])
    return draft.result(
        sentence("associations.headline", n=len(rules)),
        rules=len(rules),
        closed_itemsets=len(itemsets["closed"]),
        maximal_itemsets=len(itemsets["maximal"]),
        min_support=min_support,
    )


def _mine_rules(
    iceberg: Lattice, context: Context, options: AssociationsOptions, budget: Budget
) -> Associations:
    if options.base == "luxenburger":
        base = mine_luxenburger_base(
            iceberg, context, parse_fraction(options.min_confidence), budget
        )
        return base.shortened(budget=budget)
    return context.frequent_rules(
        iceberg.min_support, options.min_confidence, max_length=options.max_length, budget=budget
    )


def _add_association_table(draft: Draft, rules: Associations, min_confidence: float) -> None:
    measures = [
        columns.counts("support", rules.supports, rules.context.size),
        columns.shares("confidence", rules.confidences),
        columns.numbers("lift", rules.lifts.round(2)),
        rule_tables.create_exception_column(draft, rules.sides),
        *rule_tables.create_undecided_columns(draft, rules.sides),
    ]
    rule_tables.add_rule_table(draft, "rules", rules.sides, measures, min_confidence)


TYPE = AnalysisType(
    "associations",
    AssociationsOptions,
    run_associations,
    "Set a higher `min_support:` or `min_confidence:`",
    model=rule_tables.RulesModel,
)
