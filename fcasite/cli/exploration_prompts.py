"""Prompts for the questions of an exploration in the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass

import click

from fcasite.cli.console import escape_control_characters, print_problems
from fcasite.errors import InputError
from fcasite.fca.exploration.answers import Question
from fcasite.fca.exploration.knowledge import normalize_example_name
from fcasite.fca.exploration.session import Exploration
from fcasite.fca.rules.syntax import parse_names
from fcasite.project.model import Dataset

_REPLIES = ("yes", "no", "skip", "undo", "quit")
_BACK_KEY = "<"
_ATTRIBUTES_PROMPT = f"Which of them does it have? (a, b; Enter for none; {_BACK_KEY} goes back)"
_MAX_EXAMPLES = 3


@dataclass(frozen=True)
class ExplorationPrompter:
    exploration: Exploration
    dataset: Dataset

    def run_prompts(self) -> None:
        """Prompt until no question is left or the user quits, also with Ctrl-C or Ctrl-D."""
        if incomplete_columns := self.dataset.context.incomplete_columns:
            _print_line(
                f"Cells are missing in {_join_items(incomplete_columns)}; they refute no rule."
            )
        if self.exploration.answers:
            _print_line(f"Resuming: {self._format_counts()}.")
        try:
            while self._prompt_once():
                pass
        except click.Abort:
            click.echo()
        click.echo()
        counts = self._format_counts()
        if self.exploration.finished:
            _print_line(f"Finished: {counts}. Every rule of the examples now holds in general.")
        else:
            _print_line(f"Stopped: {counts}. Run the same command to resume.")

    def _prompt_once(self) -> bool:
        """Prompt for one answer, and return whether to continue."""
        click.echo()
        if question := self.exploration.question:
            self._print_question(question)
            reply = _prompt_choice(_REPLIES)
        elif self.exploration.answers:
            # Allow undoing the last answer too.
            _print_line("No question is left.")
            reply = _prompt_choice(("undo", "quit"), default="quit")
        else:
            reply = "quit"
        if reply == "yes":
            self.exploration.confirm()
        elif reply == "no" and question:
            self._prompt_counterexample(question)
        elif reply == "skip":
            self.exploration.skip()
        elif reply == "undo":
            undone_answer = self.exploration.undo()
            _print_line(
                f"Took back the answer on: {undone_answer.rule}"
                if undone_answer
                else "Nothing to take back."
            )
        return reply != "quit"

    def _print_question(self, question: Question) -> None:
        exploration = self.exploration
        _print_line(f"Question {len(exploration.answers) + 1} ({len(exploration.open):,} open)")
        _print_line(self._format_question(question), bold=True)
        if question.never:
            _print_line("No example does so far.")
        else:
            names = _quote_names(exploration.examples.extent(question.premise)[:_MAX_EXAMPLES])
            if remaining_count := question.support - len(names):
                names.append(f"{remaining_count:,} more")
            _print_line(f"It is so for {_join_items(names)}.")

    def _format_question(self, question: Question) -> str:
        noun = self.dataset.nouns.singular if self.dataset.nouns else "object"
        premise, conclusion = map(self._format_predicate, (question.premise, question.conclusion))
        if question.never:
            return f"Is it true that no {noun} {premise or 'exists'}?"
        if not premise:
            return f"Is it true that every {noun} {conclusion}?"
        return f"Is this true of every {noun}?\n  If it {premise},\n  then it {conclusion}."

    def _format_predicate(self, attributes: Sequence[str]) -> str:
        """Format `attributes` as a predicate, such as `is red and has "legs"`."""
        phrases = self.dataset.phrases
        plain_names = _quote_names([name for name in attributes if name not in phrases])
        custom_phrases = [phrases[name] for name in attributes if name in phrases]
        return _join_items(
            [*custom_phrases, f"has {_join_items(plain_names)}"] if plain_names else custom_phrases
        )

    def _prompt_counterexample(self, question: Question) -> None:
        if not (name := self._prompt_object_name()):
            return
        implied_attributes = self.exploration.knowledge.rules.closure(question.premise)
        candidates = [
            attribute
            for attribute in self.dataset.context.attributes
            if attribute not in implied_attributes
        ]
        names_by_number = _assign_numbers(candidates)
        if implied_attributes:
            _print_line(f"It {self._format_predicate(implied_attributes)}.")
        _print_line(f"Further attributes:{_format_menu(names_by_number, candidates)}")
        while (text := _prompt_text(_ATTRIBUTES_PROMPT)) != _BACK_KEY:
            try:
                extra_attributes = [
                    names_by_number.get(item, item)
                    for item in _parse_selection(text, names_by_number)
                ]
                self.exploration.refute(name, [*implied_attributes, *extra_attributes])
            except InputError as error:
                # A problem with a file is in the answer file, so prompting again cannot fix it.
                if error.problems[0].file:
                    raise
                print_problems("error", error.problems)
            else:
                return

    def _prompt_object_name(self) -> str:
        """Return the name of a new counterexample, or "" to go back."""
        while text := _prompt_text("Name a counterexample (Enter goes back)"):
            try:
                name = normalize_example_name(text)
            except InputError as error:
                print_problems("error", error.problems)
                continue
            if self.exploration.knowledge.find_row(name) is None:
                return name
            _print_line(f'"{name}" is among the examples already, and the rule holds for it.')
        return ""

    def _format_counts(self) -> str:
        confirmed_count = len(self.exploration.confirmed)
        refuted_count = len(self.exploration.answers) - confirmed_count
        open_count = len(self.exploration.open)
        return f"{confirmed_count:,} confirmed, {refuted_count:,} refuted, {open_count:,} open"


def _assign_numbers(names: Sequence[str]) -> dict[str, str]:
    """Map menu numbers to `names`. Return no numbers if they could be confused with a name."""
    if any(name.rpartition(" ")[2].isdecimal() for name in names):
        return {}
    return {str(number): name for number, name in enumerate(names, 1)}


def _format_menu(names_by_number: dict[str, str], names: Sequence[str]) -> str:
    entries = [f"{number:>4}  {name}" for number, name in names_by_number.items()]
    return "".join(f"\n{entry}" for entry in entries or [f"  {name}" for name in names])


def _parse_selection(text: str, names_by_number: dict[str, str]) -> Sequence[str]:
    words = text.replace(",", " ").split()
    return words if all(word in names_by_number for word in words) else parse_names(text)


def _quote_names(names: Sequence[str]) -> list[str]:
    return [f'"{name}"' for name in names]


def _join_items(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _print_line(text: str, *, bold: bool = False) -> None:
    click.secho(escape_control_characters(text), bold=bold or None)


def _prompt_text(prompt: str) -> str:
    text: str = click.prompt(prompt, default="", show_default=False)
    return text.strip()


def _prompt_choice(replies: Sequence[str], default: str = "") -> str:
    """Prompt until the input is a prefix of one of `replies`, and return that reply."""
    prompt = ", ".join(f"[{reply[0]}]{reply[1:]}" for reply in replies)
    while True:
        text = _prompt_text(prompt).casefold() or default
        if text and (matches := [reply for reply in replies if reply.startswith(text)]):
            return matches[0]
