"""Implications: the rules that hold without exception."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from fcasite._core import bits
from fcasite._core.budget import Budget
from fcasite.analyses import rule_tables
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.findings.rules import is_tested
from fcasite.analyses.model import AnalysisType, Result, Task
from fcasite.analyses.significant_rules import SignificantRulesModel, add_significant_rule_table
from fcasite.config.analysis_options import Support
from fcasite.errors import BudgetExceeded, Problem
from fcasite.fca.implications import Implications
from fcasite.fca.rules.background import drop_entailed_by_cases
from fcasite.fca.rules.equivalences import SIMPLIFICATION_STEPS
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.ruleset import Rules, SimplificationStep
from fcasite.fca.rules.syntax import Rule
from fcasite.fca.support import resolve_min_support
from fcasite.options import Texts
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader
from fcasite.project.transforms import select_attributes

_MAX_SHORTENED_RULES = 20_000
_CASES_BUDGET_DIVISOR = 10
"""Case analysis can take exponential time, so its budget is the total divided by this."""
_FALLBACK_BUDGET_DIVISOR = 6

CaseAnalysis = Literal["skipped", "complete", "incomplete"]
"""The outcome of the search for rules that the scales entail by case analysis."""


def _normalize_base_name(name: object) -> object:
    return name.replace(" ", "-").replace("_", "-") if isinstance(name, str) else name


def _parse_simplify_steps(value: object) -> object:
    switches = {
        "true": tuple(SIMPLIFICATION_STEPS),
        "yes": tuple(SIMPLIFICATION_STEPS),
        "false": (),
        "no": (),
    }
    return switches.get(str(value).lower(), value)


class ImplicationsOptions(rule_tables.RuleOptions):
    """The rules that hold without exception."""

    fuzzy = True

    base: Annotated[
        Literal["stem", "proper-premises", "minimal-generators"],
        BeforeValidator(_normalize_base_name),
    ] = "stem"
    """The fewest rules, each attribute's shortest conditions, or each concept's."""
    source: str | None = None
    """A file of rules to test against the data and show, instead of a base."""
    background: Literal["scales", "none"] = "scales"
    """Whether to omit the rules that the scales and the context's `background:` entail."""
    min_support: Support = "0"
    """Keep only the rules whose premise has this many objects, or this fraction of them."""
    max_length: int | None = Field(default=None, ge=0)
    """The maximum number of attributes in a premise. The stem base has no such limit."""
    shorten: bool = True
    """Whether the stem base leaves out the attributes that other rules supply."""
    simplify: Annotated[Texts, BeforeValidator(_parse_simplify_steps)] = ()
    """The steps of simplification logic to apply, or true for all five."""

    _imported_rules: Rules | None = PrivateAttr(default=None)
    _import_warnings: list[Problem] = PrivateAttr(default_factory=list)

    @model_validator(mode="after")
    def _validate_combination(self) -> Self:
        if self.source is not None and self.model_fields_set & {"base", "max_length"}:
            raise ValueError(
                "`base:` and `max_length:` conflict with `source:`. Remove them or it."
            )
        if self.max_length is not None and self.base == "stem":
            raise ValueError(
                "`max_length:` does not apply to `base: stem`. Add `base: proper-premises`."
            )
        Rules.of([]).simplify(self.simplify)
        return self

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        if self.base != "stem":
            dataset.context.require_crisp(f"`base: {self.base}`")
        options = super().loaded(dataset, sources).model_copy()
        if self.source is not None:
            names = dataset.context.attribute_names
            options._imported_rules, options._import_warnings = sources.read_rules(
                self.source, names
            )
        return options


@dataclass(frozen=True)
class ImplicationsModel(rule_tables.RulesModel):
    unlisted_count: int
    """The number of rules that only relate the grades of one two-valued attribute."""
    subtracts_scales: bool
    """Whether the implications of the scales were background knowledge."""
    is_shortened: bool
    """Whether every rule of a stem base was shortened."""
    case_analysis: CaseAnalysis
    significant: SignificantRulesModel | None
    """What the page of an automatic analysis shows, instead of the exact rules."""


class _MinedBase(NamedTuple):
    rules: Implications
    min_support: int
    subtracts_scales: bool = False
    is_shortened: bool = False
    case_analysis: CaseAnalysis = "skipped"


def run_implications(task: Task[ImplicationsOptions], work: Work) -> Result:
    options, context = task.options, task.dataset.context
    draft = Draft(task.name, task.dataset)
    min_support = resolve_min_support(options.min_support, context.size)
    if options._imported_rules is None:
        base = _mine_informative(task, min_support, draft, work)
    else:
        rules = _filter_valid_rules(Implications.of(context, options._imported_rules), draft)
        base = _MinedBase(rules.take(rules.supports >= min_support), min_support)
        draft.warnings += options._import_warnings
    min_support = base.min_support
    rules = base.rules.filter(**options.filters)
    if options.simplify:
        simplified = rules.simplify(options.simplify, budget=work.budget())
        rules = simplified.rules
        _add_step_table(draft, simplified.steps)
    rule_count = len(rules)
    rules = rule_tables.separate_inconclusive(draft, rules, imported=options.source is not None)
    rules = rules.by_support()
    unlisted_count = rule_tables.add_implication_tables(draft, rules, task.counterexamples)
    significant, significant_summary = None, {}
    if not task.declared and is_tested(task.dataset):
        significant = add_significant_rule_table(draft, work)
        significant_summary["significant"] = significant["rule_count"]
    draft.model = ImplicationsModel(
        incomplete_columns=context.incomplete_columns,
        downloads=rule_tables.add_implication_downloads(draft, rules),
        unlisted_count=unlisted_count,
        subtracts_scales=base.subtracts_scales,
        is_shortened=base.is_shortened,
        case_analysis=base.case_analysis,
        significant=significant,
    )
    rule_tables.add_hidden_rule_table(draft, min_support, options, work)
    headline = ("frequent_" if min_support else "") + ("headline" if len(rules) else "none")
    headline_count = len(rules)
    if significant:
        headline_count = significant["rule_count"]
        headline = "significant_headline" if headline_count else "significant_none"
    supported = int(np.count_nonzero(rules.supports))
    return draft.result(
        sentence(f"implications.{headline}", n=headline_count, least=min_support),
        implications=len(rules),
        supported=supported,
        never_together=len(rules) - supported,
        min_support=min_support,
        **({"inconclusive": rule_count - len(rules)} if rule_count > len(rules) else {}),
        **significant_summary,
    )


def _mine_informative(
    task: Task[ImplicationsOptions], min_support: int, draft: Draft, work: Work
) -> _MinedBase:
    """Mine the base, without the attributes that only mean that a cell is not missing."""
    context = task.dataset.context
    informative = np.flatnonzero(~context.presence_attributes).astype(np.int32)
    if len(informative) == context.shape[1]:
        return _mine_base(task, min_support, draft, work)
    dataset = _select_attributes(task.dataset, [context.attributes[index] for index in informative])
    base = _mine_base(replace(task, dataset=dataset), min_support, draft, work)
    rules = base.rules
    premises, conclusions = (
        bits.renumber_members(side, informative, context.shape[1]) for side in rules.sides
    )
    conclusions[rules.supports == 0] = bits.make_full(context.shape[1])
    return base._replace(rules=Implications(context, premises, conclusions, rules.supports))


def _select_attributes(dataset: Dataset, attributes: list[str]) -> Dataset:
    """Restrict `dataset` and its background rules to `attributes`."""
    selected = select_attributes(dataset, {name: name for name in attributes})
    attribute_set = set(attributes)
    background = [
        Rule(rule.premise, tuple(name for name in rule.conclusion if name in attribute_set))
        for rule in dataset.background or ()
        if attribute_set.issuperset(rule.premise)
    ]
    return replace(selected, background=Rules.of(background, selected.context.attribute_names))


def _mine_base(
    task: Task[ImplicationsOptions], requested_support: int, draft: Draft, work: Work
) -> _MinedBase:
    options, dataset, context = task.options, task.dataset, task.dataset.context
    use_background = options.background == "scales"
    background = (
        collect_background(dataset, work.budget())
        if use_background
        else Implications.of(context, ())
    )
    subtracts_scales = use_background and dataset.scaling is not None
    if use_background and draft.dataset.background is not None:
        rule_tables.add_background_tables(draft, draft.dataset.background)

    def mine_at_support(support: int, budget: Budget) -> tuple[int, Implications]:
        if options.base == "stem":
            return support, context.stem_base(support, background=background, budget=budget)
        return support, _mine_direct_base(dataset, options, support, background, budget)

    min_support, rules = work.run_within_budget(mine_at_support, requested_support, context.size)
    if min_support > requested_support:
        fallback = _mine_via_proper_premises(dataset, background, work)
        min_support, rules = fallback or _reduce_support_until_non_empty(
            mine_at_support, min_support, rules, work
        )
        draft.omission = sentence("implications.narrowed", n=min_support)
    is_shortened = False
    if options.base == "stem" and options.shorten:
        rules, is_shortened = _shorten_base(rules, background, work.budget())
    case_analysis: CaseAnalysis = "skipped"
    if options.base == "stem" and use_background and dataset.scaling:
        rules, is_complete = drop_entailed_by_cases(
            rules, background, dataset.scaling, work.steps // _CASES_BUDGET_DIVISOR
        )
        case_analysis = "complete" if is_complete else "incomplete"
    return _MinedBase(rules, min_support, subtracts_scales, is_shortened, case_analysis)


def _mine_via_proper_premises(
    dataset: Dataset, background: Implications, work: Work
) -> tuple[int, Implications] | None:
    """Mine a base of all supported rules from proper premises. None if over budget.

    Unlike the stem base algorithm, this does not enumerate the concepts.
    """
    budget = Budget(work.steps // _FALLBACK_BUDGET_DIVISOR, work.progress)
    with suppress(BudgetExceeded):
        if dataset.logic is None:
            direct = dataset.context.proper_premises(1, background=background, budget=budget)
            return 1, direct.minimum(budget=budget)
    return None


def _reduce_support_until_non_empty(
    mine_at_support: Callable[[int, Budget], tuple[int, Implications]],
    min_support: int,
    rules: Implications,
    work: Work,
) -> tuple[int, Implications]:
    """Halve `min_support` while it yields no rule, until one more budget is spent."""
    budget = work.budget()
    with suppress(BudgetExceeded):
        while min_support > 1 and not len(rules):
            min_support, rules = mine_at_support(min_support // 2, budget)
    return min_support, rules


def _shorten_base(
    base: Implications, background: Implications, budget: Budget
) -> tuple[Implications, bool]:
    """Shorten the best-supported rules of `base`, and return whether those were all."""
    # Only rules of equal or higher support apply to a premise, so `head` does not need `tail`.
    support_cutoff = (
        np.sort(base.supports)[-_MAX_SHORTENED_RULES - 1]
        if len(base) > _MAX_SHORTENED_RULES
        else -1
    )
    head = base.take(base.supports > support_cutoff)
    tail = base.take(base.supports <= support_cutoff)
    try:
        return head.shortened(background, budget=budget).joined(tail), not len(tail)
    except BudgetExceeded:
        return base, False  # The unshortened base is equivalent.


def _mine_direct_base(
    dataset: Dataset,
    options: ImplicationsOptions,
    min_support: int,
    background: Implications,
    budget: Budget,
) -> Implications:
    context, max_length = dataset.context, options.max_length
    if options.base == "minimal-generators":
        return context.minimal_generators(
            min_support, max_length=max_length, background=background, budget=budget
        )
    targets = [name for name in options.conclusion if name in context.attributes]
    return context.proper_premises(
        min_support,
        of=targets if options.conclusion else None,
        max_length=max_length,
        background=background,
        budget=budget,
    )


def collect_background(dataset: Dataset, budget: Budget) -> Implications:
    """Join the implications of the scales with the declared background rules."""
    context, scaling = dataset.context, dataset.scaling
    background = scaling.compute_background(budget) if scaling else Implications.of(context, ())
    return background.joined(Implications.of(context, dataset.background or ()))


def _filter_valid_rules(rules: Implications, draft: Draft) -> Implications:
    """Return the `rules` that hold. Add a table and a warning for the others."""
    context = rules.context
    exception_counts = rules.supports - context.supports_of(rules.premises | rules.conclusions)
    if context.has_unknown:
        batches = RuleEvaluator(context).match_in_batches(rules.sides)
        exception_counts = np.concatenate(
            [
                exception_counts[:0],
                *(bits.count_members(batch.counterexamples) for batch in batches),
            ]
        )
    invalid_rules = rules.take(exception_counts > 0)
    if len(invalid_rules):
        measures = [
            columns.counts("exceptions", exception_counts[exception_counts > 0], context.size)
        ]
        measures += rule_tables.create_undecided_columns(draft, invalid_rules.sides)
        rule_tables.add_rule_table(draft, "broken", invalid_rules.sides, measures)
        count, example = len(invalid_rules), invalid_rules[0]
        cause = f'The data contradicts {count:,} of the rules in `source:`, such as "{example}".'
        draft.warnings.append(Problem(cause, "The page lists them in a separate table."))
    return rules.take(exception_counts == 0)


def _add_step_table(draft: Draft, steps: tuple[SimplificationStep, ...]) -> None:
    sizes = ("rules_before", "rules_after", "size_before", "size_after")
    table_columns = [columns.numbers(key, [getattr(step, key) for step in steps]) for key in sizes]
    names = columns.words("step", [step.name.replace(" ", "_") for step in steps])
    draft.table("steps", [names, *table_columns])


TYPE = AnalysisType(
    "implications",
    ImplicationsOptions,
    run_implications,
    "Set a higher `min_support:`, such as 10%",
    model=ImplicationsModel,
)
