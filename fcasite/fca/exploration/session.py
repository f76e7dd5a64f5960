"""The course of an exploration: which question comes next, and what an answer changes."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TypeAlias

import numpy as np

from fcasite._core.budget import Budget
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context, validate_context
from fcasite.fca.exploration.answers import Answer, Counterexample, Question
from fcasite.fca.exploration.knowledge import KnowledgeBase
from fcasite.fca.implications import Background, Implications
from fcasite.fca.rules.background import drop_entailed_by_cases
from fcasite.fca.rules.bases import find_minimal_premises
from fcasite.fca.rules.equivalences import compose_rules
from fcasite.fca.rules.syntax import NEVER, Rule
from fcasite.fca.scales.scaling import Scaling

Expert: TypeAlias = Callable[[Question], bool | Counterexample | tuple[str, Iterable[str]] | None]
"""Gives True if a rule holds in general, else a counterexample, or None to leave it open."""


class Exploration:
    """The questions that a context leaves open, and the answers so far.

    Args:
        context: The examples to start from.
        background: Rules that are known to hold. Nothing that follows from them is asked.
        scaling: The scales that made the context. Their logic is background too.
        save: Called with all answers before each change. If it fails, nothing changes.
        budget: The maximum number of steps. None is unlimited.

    >>> pets = Exploration(Context([[1, 1], [0, 1]], attributes=["purrs", "furry"]))
    >>> print(pets.question)
    -> furry
    >>> pets.refute("goldfish", [])
    >>> print(pets.question)
    purrs -> furry
    >>> pets.confirm()
    >>> pets.finished
    True
    """

    def __init__(
        self,
        context: Context,
        background: Background = (),
        *,
        scaling: Scaling | None = None,
        save: Callable[[Sequence[Answer]], object] | None = None,
        budget: Budget | int | None = None,
    ) -> None:
        validate_context(context, "Exploration")
        context.require_crisp("Exploration")
        self.save = save
        self._budget = Budget.of(budget)
        self._initial_knowledge = self.knowledge = KnowledgeBase.from_context(
            context, background, scaling, self._budget
        )
        self._open_rules: Implications | None = None
        self._skipped_premises: set[bytes] = set()

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.knowledge.answers

    @property
    def confirmed(self) -> list[Rule]:
        return [answer.rule for answer in self.answers if answer.counterexample is None]

    @property
    def examples(self) -> Context:
        """The context with the counterexamples."""
        knowledge = self.knowledge
        return Context.from_rows(
            knowledge.rows, knowledge.objects, knowledge.context.attributes, knowledge.unknown_rows
        )

    @property
    def open(self) -> Implications:
        """The stem base of the examples beyond what is known, in the order of the questions.

        A premise comes after its subsets, so that no confirmed rule follows from later ones.
        Once it is empty, these are the rules that fail in the examples only on unknown cells.
        """
        if self._open_rules is None:
            knowledge = self.knowledge
            examples = Context.from_rows(knowledge.rows, None, knowledge.context.attributes)
            rules = Implications.of(examples, knowledge.rules)
            base = examples.stem_base(background=rules, budget=self._budget).by_support()
            if knowledge.scaling:
                base = drop_entailed_by_cases(base, rules, knowledge.scaling, self._budget).rules
            if not len(base) and knowledge.context.has_unknown:
                base = self._find_unrefuted(rules)
            self._open_rules = base
        return self._open_rules

    def _find_unrefuted(self, known_rules: Implications) -> Implications:
        """The rules beyond `known_rules` that conclude an unknown cell and that nothing breaks."""
        examples, budget = self.examples, self._budget
        targets = np.flatnonzero(examples.known_counts < examples.shape[0]).tolist()
        sides = find_minimal_premises(examples, examples.possible_columns, targets, 0, None, budget)
        rules = Implications(known_rules.context, *compose_rules(sides, budget))
        rules = rules.take(~known_rules.entailed(rules, budget=budget)).by_support()
        if scaling := self.knowledge.scaling:
            return drop_entailed_by_cases(rules, known_rules, scaling, budget).rules
        return rules

    @property
    def finished(self) -> bool:
        """Whether every rule that holds for the examples is known to hold in general."""
        return not self.open

    @property
    def question(self) -> Question | None:
        """The next question, or None if all are answered or skipped."""
        if (index := self._find_next_index()) is None:
            return None
        rule = self.open.take([index]).shortened(self.knowledge.rules)[0]
        return Question(rule.premise, rule.conclusion if rule.support else (NEVER,), rule.support)

    def confirm(self, note: str = "") -> None:
        """Accept the rule of the current question.

        Args:
            note: The expert's reason, stored with the answer.

        Raises:
            InputError: No question is open, or the answer contradicts the examples or the rules.
        """
        other_rules = self.open.take(np.arange(len(self.open)) != self._find_next_index())
        self.add(Answer(self._get_current_rule(), None, note))
        # Confirming one rule of a stem base leaves the others unchanged, unless it fills in cells.
        if not self.knowledge.context.has_unknown:
            self._open_rules = other_rules

    def refute(self, name: str, attributes: Iterable[str], note: str = "") -> None:
        """Reject the rule of the current question with a counterexample.

        Args:
            name: The name of the counterexample.
            attributes: All attributes of the counterexample.
            note: The expert's reason, stored with the answer.

        Raises:
            InputError: No question is open, or the answer contradicts the examples or the rules.
        """
        names = (attributes,) if isinstance(attributes, str) else tuple(attributes)
        self.add(Answer(self._get_current_rule(), Counterexample(str(name), names), note))

    def skip(self) -> None:
        """Leave the question open, and go on to the next."""
        if (index := self._find_next_index()) is not None:
            self._skipped_premises.add(self.open.premises[index].tobytes())

    def add(self, answer: Answer) -> None:
        """Record an answer on any rule, whether or not it was asked.

        Args:
            answer: The answer.

        Raises:
            InputError: `answer` contradicts the examples, the background or an earlier answer.
        """
        self._set_knowledge(self.knowledge.add_answer(answer))

    def undo(self) -> Answer | None:
        """Remove the last answer.

        Returns:
            The removed answer, or None if there is none.
        """
        if not self.answers:
            return None
        *earlier_answers, last_answer = self.answers
        self._set_knowledge(
            reduce(KnowledgeBase.add_answer, earlier_answers, self._initial_knowledge)
        )
        self._skipped_premises.clear()
        return last_answer

    def run(self, expert: Expert) -> None:
        """Ask `expert` until every question is answered or skipped.

        Args:
            expert: Receives a `Question`. Returns True to confirm it, a counterexample as (name,
                attributes), or None to skip it.

        Raises:
            InputError: A reply is invalid or contradictory.
        """
        while question := self.question:
            match expert(question):
                case None:
                    self.skip()
                case bool() | np.bool_() as holds if holds:
                    self.confirm()
                case Counterexample(name, attributes) | (name, attributes):
                    self.refute(name, attributes)
                case reply:
                    fix = "Return True, a counterexample as (name, attributes), or None to skip."
                    raise InputError(Problem(f"The expert answers {reply!r} to `{question}`.", fix))

    def _set_knowledge(self, knowledge: KnowledgeBase) -> None:
        if self.save:
            self.save(knowledge.answers)
        self.knowledge, self._open_rules = knowledge, None

    def _find_next_index(self) -> int | None:
        premises = enumerate(self.open.premises)
        return next(
            (
                index
                for index, premise in premises
                if premise.tobytes() not in self._skipped_premises
            ),
            None,
        )

    def _get_current_rule(self) -> Rule:
        if (question := self.question) is None:
            raise InputError(Problem("There is no question left to answer."))
        return Rule(question.premise, question.conclusion)
