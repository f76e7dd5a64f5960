"""Evaluating rules on a context that may have unknown cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts
from fcasite._core.budget import Budget
from fcasite.fca.context import Context
from fcasite.fca.implications import Implications
from fcasite.fca.rules.bases import find_minimal_premises
from fcasite.fca.rules.equivalences import Sides, split_rule_batches


class RuleMatches(NamedTuple):
    """For each of some rules, three packed sets of objects."""

    examples: Bits
    counterexamples: Bits
    undecided: Bits
    """Those that would break the rule if their missing cells held the wrong values."""


@dataclass(frozen=True, eq=False)
class RuleEvaluator:
    context: Context

    def match_rules(self, rules: Sides) -> RuleMatches:
        premise_extents, conclusion_extents = map(self.context.extents_of, rules)
        counterexamples = premise_extents & ~self.context.possible_extents_of(rules.conclusions)
        count_undecided = (
            self.context.possible_extents_of(rules.premises)
            & ~conclusion_extents
            & ~counterexamples
        )
        return RuleMatches(premise_extents & conclusion_extents, counterexamples, count_undecided)

    def match_never_rules(self, sets: Bits) -> RuleMatches:
        """Match the rules "no object has all attributes of the set", for each of `sets`."""
        extents = self.context.extents_of(sets)
        possible_extents = self.context.possible_extents_of(sets)
        return RuleMatches(
            bits.make_full(self.context.shape[0]) & ~possible_extents,
            extents,
            possible_extents & ~extents,
        )

    def match_in_batches(self, rules: Sides) -> Iterator[RuleMatches]:
        """Yield the matches of `rules` in batches, to bound memory use."""
        return (
            self.match_rules(batch) for batch in split_rule_batches(rules, self.context.shape[0])
        )

    def count_undecided(self, rules: Sides) -> Counts:
        """For each rule, the number of objects that leave it undecided."""
        counts = [bits.count_members(matches.undecided) for matches in self.match_in_batches(rules)]
        return np.concatenate([np.zeros(0, np.int64), *counts])

    def find_hidden_rules(self, min_support: int, max_length: int, budget: Budget) -> Implications:
        """Short rules that the context denies only because cells of their conclusion are missing.

        Each has one attribute as its conclusion, and the number of its examples as its support.
        """
        context = self.context
        is_incomplete = context.known_counts < context.shape[0]
        targets = np.flatnonzero(is_incomplete & ~context.presence_attributes).tolist()
        possible_columns = context.possible_columns
        rules = find_minimal_premises(
            context, possible_columns, targets, max(min_support, 1), max_length, budget
        )
        supports = context.supports_of(rules.premises | rules.conclusions)
        is_hidden = supports < context.supports_of(rules.premises)
        return Implications(context, *rules, supports).take(is_hidden)
