"""The filters, tables and downloads of the implications and associations pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypedDict

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.columns import PageColumn
from fcasite.analyses.components.tables import create_concept_link, create_rule_link
from fcasite.analyses.coverage import find_poorly_covered
from fcasite.analyses.draft import Draft
from fcasite.analyses.model import BudgetedOptions, PageModel
from fcasite.errors import BudgetExceeded, InputError
from fcasite.fca.context import Context
from fcasite.fca.exploration.answers import Counterexample
from fcasite.fca.implications import Implications
from fcasite.fca.rules.equivalences import Sides
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.rules.syntax import NEVER, Rule
from fcasite.formats.rules.files import RULE_FORMATS
from fcasite.options import Texts
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader

MAX_EXPORTED_RULES = 10_000
"""More rules are exported only as CSV, which `fcasite rules show` converts."""
MAX_HIDDEN_PREMISE_LENGTH = 2
"""The maximum premise length in the search for rules that missing cells suppress."""
MAX_EXCEPTIONS_PER_RULE = 2_000
"""A longer list of names would not fit into a cell of a spreadsheet."""
MAX_EXCEPTIONS_PER_TABLE = 300_000


class RuleFilters(TypedDict):
    premise: tuple[str, ...] | None
    conclusion: tuple[str, ...] | None


class RuleOptions(BudgetedOptions):
    premise: Texts = ()
    """Keep only the rules with one of these attributes, or columns, in their premise."""
    conclusion: Texts = ()
    """Keep only the rules with one of these attributes, or columns, in their conclusion."""

    @property
    def filters(self) -> RuleFilters:
        return {"premise": self.premise or None, "conclusion": self.conclusion or None}

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        sides = {"premise": self.premise, "conclusion": self.conclusion}
        resolved = {
            key: dataset.resolve_attributes(dataset.expand_columns(sides[key])) for key in sides
        }
        return self.model_copy(update=resolved)


@dataclass(frozen=True)
class RulesModel(PageModel):
    incomplete_columns: list[str]
    """The source columns that have missing cells."""
    downloads: dict[str, str]
    """The file name for each rule format."""


def get_object_labels(dataset: Dataset) -> Sequence[str]:
    """Return the object names. Row numbers get the prefix "#" to distinguish them from counts."""
    names = dataset.context.object_names
    return names.all if dataset.has_object_names else [f"#{number}" for number in names.all]


def create_attribute_column(draft: Draft, key: str, sets: Bits) -> PageColumn:
    return columns.attributes(key, sets, draft.dataset.context.attribute_names)


def create_undecided_columns(draft: Draft, rules: Sides) -> list[PageColumn]:
    """Create a column with each rule's number of undecided objects, unless all are 0."""
    context = draft.dataset.context
    if not context.has_unknown:
        return []
    counts = RuleEvaluator(context).count_undecided(rules)
    return [columns.numbers("undecided", counts)] if counts.any() else []


def create_exception_column(draft: Draft, rules: Sides) -> PageColumn:
    """Create a column of counterexample names or, past `MAX_EXCEPTIONS_PER_*`, of counts."""
    sizes: list[int] = []
    members = [np.zeros(0, np.int32)]
    within_limits = True
    for matches in RuleEvaluator(draft.dataset.context).match_in_batches(rules):
        sizes += bits.count_members(matches.counterexamples).tolist()
        within_limits = within_limits and (
            sum(sizes) <= MAX_EXCEPTIONS_PER_TABLE
            and max(sizes, default=0) <= MAX_EXCEPTIONS_PER_RULE
        )
        if within_limits:
            members.append(bits.to_lists(matches.counterexamples)[1])
    if not within_limits:
        return columns.numbers("exceptions", sizes)
    labels = get_object_labels(draft.dataset)
    linked = labels is draft.dataset.context.object_names.all
    return columns.create_sparse_sets(
        "exceptions", "objects" if linked else "names", sizes, np.concatenate(members), labels
    )


def add_rule_table(
    draft: Draft,
    name: str,
    rules: Sides,
    measures: Sequence[PageColumn],
    min_confidence: float | None = None,
) -> None:
    premises = create_attribute_column(draft, "premise", rules.premises)
    conclusions = create_attribute_column(draft, "conclusion", rules.conclusions)
    links = [
        create_rule_link("premise", "conclusion", min_confidence),
        create_concept_link("premise"),
    ]
    draft.table(name, [premises, conclusions, *measures], links)


def add_implication_tables(
    draft: Draft, rules: Implications, counterexamples: Sequence[Counterexample] = ()
) -> int:
    """Add the tables of supported rules and of exclusions ("never together").

    Rules that one of `counterexamples` refutes get separate tables. Return the number of rules
    that `_merge_equivalent_grades` dropped.
    """
    supported, exclusions = rules.take(rules.supports > 0), rules.take(rules.supports == 0)
    displayed = _merge_equivalent_grades(supported), _merge_equivalent_grades(exclusions)
    unlisted_count = len(supported) - len(displayed[0])
    if counterexamples:
        displayed = _add_refuted_tables(draft, *displayed, counterexamples)
    _add_tables_by_kind(draft, ("rules", "never"), *displayed)
    return unlisted_count


def add_implication_downloads(draft: Draft, rules: Implications) -> dict[str, str]:
    """Like `add_downloads`, with `never` as the conclusion of each rule of support 0."""
    if len(rules) > MAX_EXPORTED_RULES:
        return {}
    supported, unsupported = rules.take(rules.supports > 0), rules.take(rules.supports == 0)
    # Their conclusions hold every attribute, so they are dropped before names are unpacked.
    premises = unsupported.premises
    exclusions = Implications(rules.context, premises, premises, unsupported.supports)
    all_rules = [*supported, *(replace(rule, conclusion=(NEVER,)) for rule in exclusions)]
    return add_downloads(draft, all_rules, supported)


def _merge_equivalent_grades(rules: Implications) -> Implications:
    """Name a two-valued attribute by its top grade, where all its grades have the same extent.

    Otherwise a rule would read "overwatered ≥ mild → overwatered". A rule whose conclusion becomes
    empty is dropped.
    """
    context = rules.context.graded
    if context is None or not len(rules):
        return rules
    grade_count = len(context.chain) - 1
    lowest, highest = (
        context.columns[::grade_count],
        context.columns[grade_count - 1 :: grade_count],
    )
    merged = context.two_valued & (lowest == highest).all(axis=1)
    if not merged.any():
        return rules

    def raise_grades(side: Bits) -> Bits:
        present = context.attribute_names.to_levels(side) > 0
        return side | bits.pack_flags(np.repeat(present & merged, grade_count, axis=1))

    premises, conclusions = map(raise_grades, rules.sides)
    raised = Implications(context, premises, conclusions, rules.supports)
    return raised.take(raised.conclusions.any(axis=1) | (raised.supports == 0))


def _add_tables_by_kind(
    draft: Draft, names: tuple[str, str], supported: Implications, exclusions: Implications
) -> None:
    supports = columns.counts("support", supported.supports, supported.context.size)
    add_rule_table(
        draft,
        names[0],
        supported.sides,
        [supports, *create_undecided_columns(draft, supported.sides)],
    )
    together = create_attribute_column(draft, "together", exclusions.premises)
    draft.table(names[1], [together, *create_undecided_columns(draft, exclusions.sides)])


def _add_refuted_tables(
    draft: Draft,
    supported: Implications,
    exclusions: Implications,
    counterexamples: Sequence[Counterexample],
) -> tuple[Implications, Implications]:
    """Add tables of the rules that `counterexamples` refute, and return the remaining rules."""
    attribute_names = supported.context.attribute_names
    rows = attribute_names.pack(example.attributes for example in counterexamples)
    evaluator = RuleEvaluator(Context.from_rows(rows, None, attribute_names.all))
    names = [example.name for example in counterexamples]

    refuting = evaluator.match_rules(supported.sides).counterexamples
    refuted = refuting.any(axis=1)
    measures = [
        columns.counts("support", supported.supports[refuted], supported.context.size),
        columns.names("counterexample", refuting[refuted], names),
    ]
    # No "Evidence" link: that page has only the dataset, in which the rule holds.
    premises, conclusions = supported.take(refuted).sides
    sides = [
        create_attribute_column(draft, "premise", premises),
        create_attribute_column(draft, "conclusion", conclusions),
    ]
    draft.table("refuted", [*sides, *measures])

    occurrences = evaluator.match_never_rules(exclusions.premises).counterexamples
    occurring = occurrences.any(axis=1)
    together = create_attribute_column(draft, "together", exclusions.premises[occurring])
    draft.table(
        "refuted_never", [together, columns.names("counterexample", occurrences[occurring], names)]
    )
    return supported.take(~refuted), exclusions.take(~occurring)


def separate_inconclusive(draft: Draft, rules: Implications, *, imported: bool) -> Implications:
    """List the rules that may hold only because cells are missing, and return the others.

    The support of a returned rule counts the objects that are known to have both of its sides.
    That differs from the support of its premise only if `imported`: a mined rule concludes no
    unknown cell.
    """
    context = rules.context
    if not context.has_unknown:
        return rules
    is_supported = rules.supports > 0
    conclusions = np.where(is_supported[:, np.newaxis], rules.conclusions, np.uint64(0))
    if imported:
        supports = context.supports_of(rules.premises | conclusions)
        rules = Implications(context, *rules.sides, supports)
    inconclusive = find_poorly_covered(context, Sides(rules.premises, conclusions))
    inconclusive[inconclusive] = (
        RuleEvaluator(context).count_undecided(rules.take(inconclusive).sides) > 0
    )
    inconclusive |= is_supported & (rules.supports == 0)
    if inconclusive.any():
        parts = (rules.take(inconclusive & is_supported), rules.take(inconclusive & ~is_supported))
        _add_tables_by_kind(
            draft, ("inconclusive", "inconclusive_never"), *(p.by_support() for p in parts)
        )
    return rules.take(~inconclusive)


def add_downloads(draft: Draft, rules: Sequence[Rule], supported: Sequence[Rule]) -> dict[str, str]:
    """Export `rules` in each format except CSV, and return the file names by format.

    The arules format gets only `supported`.
    """
    downloads = {}
    for name in ("text", "json", "latex", "arules") if len(rules) else ():
        format = RULE_FORMATS[name]
        try:
            content = format.write(supported if name == "arules" else rules)
        except InputError:
            continue  # The format cannot represent one of the names.
        downloads[name] = file = f"rules{format.extension}"
        draft.files[file] = content.encode()
    return downloads


def add_background_tables(draft: Draft, rules: Rules) -> None:
    is_exclusion = bits.count_members(rules.conclusions) == rules.names.count
    implications = Sides(rules.premises[~is_exclusion], rules.conclusions[~is_exclusion])
    add_rule_table(draft, "background", implications, [])
    draft.table(
        "excluded", [create_attribute_column(draft, "together", rules.premises[is_exclusion])]
    )


def add_hidden_rule_table(draft: Draft, min_support: int, options: RuleOptions, work: Work) -> None:
    """Add the table of short rules that would hold if missing cells were filled in."""
    evaluator = RuleEvaluator(draft.dataset.context)
    if not evaluator.context.has_unknown:
        return
    try:
        hidden = evaluator.find_hidden_rules(min_support, MAX_HIDDEN_PREMISE_LENGTH, work.budget())
    except BudgetExceeded:
        return  # The page still says that missing cells may hide rules.
    hidden = hidden.filter(**options.filters)
    hidden = hidden.take(np.lexsort((-hidden.supports, bits.count_members(hidden.premises))))
    supports = columns.counts("support", hidden.supports, hidden.context.size)
    add_rule_table(
        draft, "hidden", hidden.sides, [supports, *create_undecided_columns(draft, hidden.sides)]
    )
