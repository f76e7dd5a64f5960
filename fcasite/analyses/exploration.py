"""Attribute exploration: which rules an expert has confirmed or refuted, and which are open."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import PrivateAttr

from fcasite._core.budget import Budget
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.columns import PageColumn
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, BudgetedOptions, PageModel, Result, Task
from fcasite.drawing import select_default_part
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context
from fcasite.fca.exploration.answers import Answer, Counterexample
from fcasite.fca.exploration.knowledge import normalize_example_name
from fcasite.fca.exploration.session import Exploration
from fcasite.fca.implications import Implications
from fcasite.fca.rules.syntax import NEVER
from fcasite.project.answers import SUFFIX, AnswerFile
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader

COUNTEREXAMPLE_MARK = "†"


class ExplorationOptions(BudgetedOptions):
    """Which rules hold in general, by the answers given to `fcasite explore`."""

    answers: str | None = None
    """The file of answers. Without it, CONTEXT.answers.yaml beside the project file."""
    background: Literal["scales", "none"] = "scales"
    """Whether the scales' implications are background knowledge. `background:` always is."""

    _stored_answers: AnswerFile | None = PrivateAttr(default=None)

    def get_answer_path(self, sources: SourceLoader) -> Path:
        name = re.sub(
            r'[\x00-\x1f"%*/:<>?\\|]', lambda match: f"%{ord(match[0]):02X}", self.context
        )
        return sources.resolve_path(self.answers or name + SUFFIX)

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        _require_declared_scales(dataset)
        path, options = self.get_answer_path(sources), self.model_copy()
        if path.exists():
            options._stored_answers = AnswerFile.from_path(path)
        return options

    @property
    def warnings(self) -> list[Problem]:
        if self._stored_answers or not self.answers:
            return []
        cause = f'The `answers:` file "{self.answers}" does not exist, so every question is open.'
        return [Problem(cause, "Correct the path, or run `fcasite explore`.")]

    def get_counterexamples(self, dataset: Dataset) -> list[Counterexample]:
        """The stored counterexamples that `dataset` lacks, numbered if it hides its objects."""
        examples = {}
        for entry in self._stored_answers.entries if self._stored_answers else ():
            if entry.counterexample is not None:
                with suppress(InputError):  # `resume_exploration` reports it with its line.
                    examples[normalize_example_name(entry.counterexample)] = (
                        dataset.resolve_attributes(entry.has)
                    )
        aliases = dataset.alias_new_objects(
            [name for name in examples if name not in dataset.context.objects]
        )
        return [Counterexample(alias, examples[name]) for name, alias in aliases.items()]

    def start_exploration(self, dataset: Dataset, budget: Budget | None = None) -> Exploration:
        """Create the exploration of `dataset` without answers."""
        _require_declared_scales(dataset)
        scaling = dataset.scaling if self.background == "scales" else None
        return Exploration(
            dataset.context, dataset.background or (), scaling=scaling, budget=budget
        )

    def resume_exploration(self, dataset: Dataset, budget: Budget) -> Exploration:
        """Replay the stored answers. Raises `InputError` if one contradicts `dataset`."""
        exploration = self.start_exploration(dataset, budget)
        if self._stored_answers:
            self._stored_answers.replay_answers(exploration)
        return exploration


@dataclass(frozen=True)
class ExplorationModel(PageModel):
    incomplete_columns: list[str]
    has_background: bool
    counterexample_mark: str = COUNTEREXAMPLE_MARK


def _require_declared_scales(dataset: Dataset) -> None:
    if dataset.proposed:
        cause = (
            "An exploration needs declared scales, because proposed scales change with the data."
        )
        raise InputError(Problem(cause, "Declare the scales: `fcasite new` writes them out."))


def run_exploration(task: Task[ExplorationOptions], work: Work) -> Result:
    dataset, options = task.dataset, task.options
    draft = Draft(task.name, dataset)
    exploration = options.resume_exploration(dataset, work.budget())
    draft.warnings += options.warnings
    examples, names = _redact_examples(exploration, dataset)
    confirmed = [answer for answer in exploration.answers if not answer.counterexample]
    refuted = [answer for answer in exploration.answers if answer.counterexample]
    for is_exclusion in (False, True):
        _add_answer_table(draft, "confirmed", confirmed, is_exclusion, examples, names)
        _add_answer_table(draft, "refuted", refuted, is_exclusion, examples, names)
    _add_open_tables(
        draft, exploration.open.shortened(exploration.knowledge.rules, budget=work.budget())
    )
    lattice = _mark_counterexamples(examples, refuted, names).lattice(budget=work.budget())
    draft.diagram("lattice", select_default_part(lattice))
    has_background = len(exploration.knowledge.rules) > len(confirmed)
    draft.model = ExplorationModel(dataset.context.incomplete_columns, has_background)
    summary = {"confirmed": len(confirmed), "refuted": len(refuted), "open": len(exploration.open)}
    headline = "exploration.finished" if exploration.finished else "exploration.headline"
    return draft.result(sentence(headline, **summary), **summary, concepts=len(lattice))


def _redact_examples(exploration: Exploration, dataset: Dataset) -> tuple[Context, dict[str, str]]:
    """All examples, and the stand-ins for the names of counterexamples that must stay hidden."""
    examples, added = exploration.examples, exploration.knowledge.added_rows
    aliases = dataset.alias_new_objects(added)
    objects = [aliases.get(name, name) for name in examples.objects]
    return examples.with_names(objects, examples.attributes), aliases


def _mark_counterexamples(
    examples: Context, refuted: Sequence[Answer], aliases: dict[str, str]
) -> Context:
    """`examples` with a mark after the name of each counterexample of `refuted`."""
    names = (answer.counterexample.name for answer in refuted if answer.counterexample)
    marked = {aliases.get(name, name) for name in names}
    objects = [f"{g} {COUNTEREXAMPLE_MARK}" if g in marked else g for g in examples.objects]
    return examples.with_names(objects, examples.attributes)


def _add_answer_table(
    draft: Draft,
    name: str,
    answers: Sequence[Answer],
    is_exclusion: bool,
    examples: Context,
    aliases: dict[str, str],
) -> None:
    answers = [answer for answer in answers if (answer.rule.conclusion == (NEVER,)) == is_exclusion]
    table_columns = _create_side_columns(
        Implications.of(examples, [answer.rule for answer in answers]), is_exclusion
    )
    if counterexamples := [answer.counterexample for answer in answers if answer.counterexample]:
        names = [aliases.get(example.name, example.name) for example in counterexamples]
        attribute_sets = examples.attribute_names.pack(
            example.attributes for example in counterexamples
        )
        table_columns.append(columns.text("counterexample", names))
        table_columns.append(columns.attributes("has", attribute_sets, examples.attributes))
    if any(answer.note for answer in answers):
        table_columns.append(columns.text("reason", [answer.note for answer in answers]))
    draft.table(f"{name}_never" if is_exclusion else name, table_columns)


def _add_open_tables(draft: Draft, rules: Implications) -> None:
    supported = rules.take(rules.supports > 0)
    support = columns.counts("examples", supported.supports, rules.context.shape[0])
    draft.table("open", [*_create_side_columns(supported, is_exclusion=False), support])
    draft.table(
        "open_never", _create_side_columns(rules.take(rules.supports == 0), is_exclusion=True)
    )


def _create_side_columns(rules: Implications, is_exclusion: bool) -> list[PageColumn]:
    attributes = rules.context.attributes
    if is_exclusion:
        return [columns.attributes("together", rules.premises, attributes)]
    return [
        columns.attributes("premise", rules.premises, attributes),
        columns.attributes("conclusion", rules.conclusions, attributes),
    ]


TYPE = AnalysisType(
    "exploration",
    ExplorationOptions,
    run_exploration,
    "Give the context fewer `columns:`",
    model=ExplorationModel,
)
