"""The examples and rules that an exploration has so far, which never contradict each other."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self
from unicodedata import normalize

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags
from fcasite._core.budget import Budget
from fcasite._core.packed import unpack_names
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context
from fcasite.fca.exploration.answers import Answer, Counterexample
from fcasite.fca.implications import Background
from fcasite.fca.rules.equivalences import concatenate_sides
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.rules.syntax import NEVER, Rule, format_names
from fcasite.fca.scales.scaling import Scaling


@dataclass(frozen=True, eq=False)
class KnowledgeBase:
    """A context with its background, and the answers that were added to it."""

    context: Context
    scaling: Scaling | None
    rules: Rules
    """The background, and then the confirmed rules."""
    confirmed_rules: tuple[Rule | None, ...]
    """For each of `rules`, how it was confirmed, or None for the background."""
    added_rows: Mapping[str, Bits]
    """The counterexamples that the context lacks, each as a matrix of one row."""
    answers: tuple[Answer, ...] = ()

    @classmethod
    def from_context(
        cls, context: Context, background: Background, scaling: Scaling | None, budget: Budget
    ) -> Self:
        rules = Rules.of(background, context.attribute_names)
        if scaling:
            rules = _concatenate_rules(rules, Rules.of(scaling.compute_background(budget)))
        return cls(context, scaling, rules, (None,) * len(rules), {})

    @property
    def rows(self) -> Bits:
        """The attributes of all examples, with the unknown ones that `rules` imply."""
        rows = self.context.rows
        if self.context.has_unknown:
            rows = rows | (self.rules.closures_of(rows) & self.context.unknown_rows)
        return np.vstack([rows, *self.added_rows.values()])

    @property
    def unknown_rows(self) -> Bits:
        """The cells of all examples that are unknown, and that `rules` do not imply."""
        added_rows = bits.make_empty(len(self.added_rows), self.context.shape[1])
        unknown: Bits = np.vstack([self.context.unknown_rows, added_rows]) & ~self.rows
        return unknown

    @property
    def objects(self) -> tuple[str, ...]:
        return (*self.context.objects, *self.added_rows)

    def add_answer(self, answer: Answer) -> Self:
        """The knowledge with one more answer, in which names are then spelt as in the context.

        Raises:
            InputError: if the answer contradicts itself, the examples or the rules.
        """
        packed_rule = Rules.of([answer.rule], self.rules.names)
        is_never = any(map(self.rules.names.is_never, answer.rule.conclusion))
        rule = Rule(packed_rule[0].premise, (NEVER,) if is_never else packed_rule[0].conclusion)
        answer = replace(answer, rule=rule)
        if answer.counterexample is None:
            return self._add_confirmation(answer, packed_rule, is_never)
        example = self._normalize_example(answer.counterexample)
        _validate_refutation(example, rule)
        return self._add_refutation(replace(answer, counterexample=example), example)

    def _add_confirmation(self, answer: Answer, packed_rule: Rules, is_never: bool) -> Self:
        rules, confirmed_rules = (
            _concatenate_rules(self.rules, packed_rule),
            (*self.confirmed_rules, answer.rule),
        )
        result = replace(
            self, rules=rules, confirmed_rules=confirmed_rules, answers=(*self.answers, answer)
        )
        rows = result.rows
        violations = _find_violations(rows, packed_rule, np.array([is_never]))
        if self.context.has_unknown:
            # A cell that this rule fills in may make its row break an earlier rule.
            violations |= (rules.closures_of(rows) != rows).any(axis=1)
        if violations.any():
            cause = (
                f'"{self.objects[violations.argmax()]}" breaks the confirmed rule `{answer.rule}`.'
            )
            raise InputError(Problem(cause, "Correct the data, or undo the answer."))
        return result

    def _add_refutation(self, answer: Answer, example: Counterexample) -> Self:
        row = self.rules.names.pack([example.attributes])
        self._validate_against_scales(example.name, row)
        self._validate_against_rules(example.name, row)
        added_rows = self.added_rows
        if (existing_row := self.find_row(example.name)) is None:
            added_rows = {**added_rows, example.name: row}
        elif not np.array_equal(existing_row, row):
            cause = f'There is an example "{example.name}" already, with other attributes.'
            raise InputError(Problem(cause, "Give the counterexample another name."))
        return replace(self, added_rows=added_rows, answers=(*self.answers, answer))

    def find_row(self, name: str) -> Bits | None:
        """The attributes of the example of this name, if there is one."""
        if name in self.context.objects:
            return self.context.rows[[self.context.objects.index(name)]]
        return self.added_rows.get(name)

    def _normalize_example(self, example: Counterexample) -> Counterexample:
        row = self.rules.names.pack([example.attributes])
        return Counterexample(
            normalize_example_name(example.name), unpack_names(row, self.context.attributes)[0]
        )

    def _validate_against_rules(self, name: str, row: Bits) -> None:
        is_never = np.array(
            [bool(rule and rule.conclusion == (NEVER,)) for rule in self.confirmed_rules], bool
        )
        if not len(violations := np.flatnonzero(_find_violations(row, self.rules, is_never))):
            return
        if rule := self.confirmed_rules[violations[0]]:
            cause = f'"{name}" breaks the rule `{rule}`, which was confirmed.'
            raise InputError(Problem(cause, "Check its attributes, or undo that answer."))
        rule = self.rules[int(violations[0])]
        if len({*rule.premise, *rule.conclusion}) == self.context.shape[1] > len(rule.premise) + 1:
            rule = Rule(rule.premise, (NEVER,))
        cause = f'"{name}" breaks the background rule `{rule}`.'
        raise InputError(Problem(cause, "Check its attributes."))

    def _validate_against_scales(self, name: str, row: Bits) -> None:
        for scale in self.scaling.scales if self.scaling else ():
            if (cases := scale.cases) is None:
                continue
            scale_indices = self.context.attribute_names.indices(scale.attributes)
            scale_row = bits.pack_flags(
                bits.unpack_flags(row, self.context.shape[1])[:, scale_indices]
            )
            if not (cases == scale_row).all(axis=1).any():
                case_texts = [
                    f"({format_names(case) or 'none'})"
                    for case in unpack_names(cases, scale.attributes)
                ]
                cause = f'No value of "{scale.column}" gives the attributes that "{name}" has.'
                choices = ", ".join(case_texts[:8]) + (", …" if len(case_texts) > 8 else "")
                raise InputError(Problem(cause, f"Give it one of these sets: {choices}."))


def normalize_example_name(text: str) -> str:
    """A counterexample's name as it is stored."""
    name = normalize("NFC", " ".join(text.split()))
    if not name or any("\ud800" <= character <= "\udfff" or character < " " for character in name):
        raise InputError(Problem("The counterexample needs a name in plain text.", "Give it one."))
    return name


def _validate_refutation(example: Counterexample, rule: Rule) -> None:
    attributes = set(example.attributes)
    if missing_names := [name for name in rule.premise if name not in attributes]:
        reason = f"it lacks {format_names(missing_names)}"
    elif attributes.issuperset(rule.conclusion):
        reason = f"it has {format_names(rule.conclusion)}"
    else:
        return
    fix = "A counterexample has all that is left of the arrow, and lacks something to its right."
    raise InputError(Problem(f'"{example.name}" does not refute `{rule}`: {reason}.', fix))


def _find_violations(rows: Bits, rules: Rules, is_never: Flags) -> Flags:
    """Which rules one row breaks, or which rows break one rule."""
    has_premise = ~(rules.premises & ~rows).any(axis=1)
    violations: Flags = has_premise & (is_never | (rules.conclusions & ~rows).any(axis=1))
    return violations


def _concatenate_rules(first: Rules, second: Rules) -> Rules:
    return Rules(first.names, *concatenate_sides(first.sides, second.sides))
