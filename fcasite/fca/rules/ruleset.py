"""Sets of rules over any names, and what follows from them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags, Indices
from fcasite._core.budget import Budget
from fcasite._core.chaining import ForwardChainer
from fcasite._core.packed import PackedSequence, unpack_names
from fcasite._core.rule_keys import RuleKeySearch
from fcasite.errors import InputError, Problem
from fcasite.fca.names import Names
from fcasite.fca.rules import equivalences
from fcasite.fca.rules.equivalences import SIMPLIFICATION_STEPS, Sides
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.syntax import NEVER, Rule, parse_rule

RuleLike: TypeAlias = Rule | str | tuple[Iterable[str], Iterable[str]]
"""A rule, its text, or a pair of a premise and a conclusion."""

Item = TypeVar("Item", bound=Rule)
Result = TypeVar("Result")


@dataclass(frozen=True)
class SimplificationStep:
    """What one step of a simplification did. A size counts the names on both sides."""

    name: str
    rules_before: int
    rules_after: int
    size_before: int
    size_after: int


@dataclass(frozen=True)
class Simplification(Generic[Result]):
    """The simplified `rules`, and the effect of each of the `steps`."""

    rules: Result
    steps: tuple[SimplificationStep, ...]


class RuleSet(PackedSequence[Item]):
    """Rules as packed sets, with their logic. No method changes the set."""

    def __init__(self, names: Names, premises: Bits, conclusions: Bits) -> None:
        self.names = NameResolver.from_names(names)
        self.premises = np.ascontiguousarray(premises)
        self.conclusions = np.ascontiguousarray(conclusions)

    @abstractmethod
    def _replace_sides(self, sides: Sides) -> Self:
        """Other rules of this kind, over the same names."""

    def __len__(self) -> int:
        return len(self.premises)

    @property
    def sides(self) -> Sides:
        return Sides(self.premises, self.conclusions)

    def take(self, selection: ArrayLike) -> Self:
        """Select rules.

        Args:
            selection: Rule indices, or a Boolean mask.

        Returns:
            The selected rules.
        """
        indices = to_indices(selection, len(self))
        return self._replace_sides(Sides(self.premises[indices], self.conclusions[indices]))

    def filter(
        self, *, premise: Iterable[str] | None = None, conclusion: Iterable[str] | None = None
    ) -> Self:
        """Select rules by the names on each side.

        Args:
            premise: The premise must contain one of these names. None accepts all.
            conclusion: The conclusion must contain one of these names. None accepts all.

        Returns:
            The matching rules.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        return self.take(match_names(self.names, self.sides, premise, conclusion))

    def closures_of(self, sets: Bits, *, budget: Budget | int | None = None) -> Bits:
        """Apply the rules to packed sets until nothing changes.

        Args:
            sets: Packed sets, one per row.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The packed closure of each set.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        return ForwardChainer(*self.sides, Budget.of(budget)).compute_closures(
            np.ascontiguousarray(sets)
        )

    def closure(self, names: Iterable[str]) -> tuple[str, ...]:
        """Apply the rules to a set of names until nothing changes.

        Args:
            names: The names.

        Returns:
            `names`, and all names that follow from them.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        return self.names.unpack(self.closures_of(self.names.pack([names])))[0]

    def recommend(self, known: Iterable[str], among: Iterable[str]) -> tuple[str, ...]:
        """Infer names from known ones.

        Args:
            known: The names that are known to hold.
            among: The candidate names.

        Returns:
            The names of `among` that follow from `known`.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        closure = self.closures_of(self.names.pack([known]))
        return self.names.unpack(closure & self.names.pack([among]))[0]

    def remaining(self, known: Iterable[str]) -> Rules:
        """Specialize the rules to known names.

        Args:
            known: The names that are known to hold.

        Returns:
            The simplified rules, without the closure of `known`.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        remaining_names = ~self.closures_of(self.names.pack([known]))
        return Rules(
            self.names, self.premises & remaining_names, self.conclusions & remaining_names
        ).simplified()

    def entailed(self, rules: Iterable[RuleLike], *, budget: Budget | int | None = None) -> Flags:
        """Test several rules for entailment.

        Args:
            rules: `Rule` objects, texts or (premise, conclusion) pairs.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            For each of `rules`, whether it follows from this set.

        Raises:
            InputError: A rule is malformed or contains an unknown name.
            BudgetExceeded: The work exceeds `budget`.
        """
        premises, conclusions = pack_rules(self.names, rules)
        return is_subset(conclusions, self.closures_of(premises, budget=budget))

    def entails(self, rule: RuleLike) -> bool:
        """Test one rule for entailment.

        Args:
            rule: A `Rule`, text such as `"a, b -> c"`, or a (premise, conclusion) pair.

        Returns:
            Whether `rule` follows from this set.

        Raises:
            InputError: A rule is malformed or contains an unknown name.
        """
        return bool(self.entailed([rule])[0])

    def equivalent(self, other: RuleSet[Any]) -> bool:
        """Test two rule sets for equivalence.

        Args:
            other: The other rule set.

        Returns:
            Whether each set entails all rules of the other.

        Raises:
            InputError: One set uses a name that the other lacks.
        """
        return bool(self.entailed(other).all() and other.entailed(self).all())

    def proof(self, rule: RuleLike) -> Self | None:
        """Derive a rule from this set.

        Args:
            rule: A `Rule`, text such as `"a, b -> c"`, or a (premise, conclusion) pair.

        Returns:
            The rules that lead from its premise to its conclusion, in order, or None if it does not
            follow.

        Raises:
            InputError: A rule is malformed or contains an unknown name.
        """
        premise, goal = pack_rules(self.names, [rule])
        chainer = ForwardChainer(*self.sides, Budget())
        if (goal & ~chainer.compute_closures(premise)).any():
            return None
        fired_rules = chainer.get_fired_rules()
        derived_sets = np.bitwise_or.accumulate(np.vstack([premise, self.conclusions[fired_rules]]))
        chain = []
        for index, added_names in zip(
            fired_rules[::-1], (derived_sets[1:] ^ derived_sets[:-1])[::-1], strict=True
        ):
            if (goal & added_names).any():
                chain.append(index)
                goal = goal | self.premises[index]
        return self.take(chain[::-1])

    def minimal_keys(
        self, of: Iterable[str] | None = None, *, budget: Budget | int | None = None
    ) -> list[tuple[str, ...]]:
        """Find the minimal sets whose closure contains a goal.

        Args:
            of: The names to derive. None selects all names.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The sets. With `of`, they contain none of its names.

        Raises:
            InputError: A name is unknown or ambiguous.
            BudgetExceeded: The work exceeds `budget`.
        """
        budget = Budget.of(budget)
        all_names = bits.make_full(self.names.count)[0]
        goal = all_names if of is None else self.names.pack([of])[0]
        search = RuleKeySearch(ForwardChainer(*self.sides, budget), self.names.count, goal, budget)
        keys = search.enumerate_sets(all_names if of is None else all_names & ~goal)
        return unpack_names(np.ascontiguousarray(keys), self.names.all)

    def simplify(
        self,
        steps: Iterable[str] = tuple(SIMPLIFICATION_STEPS),
        *,
        budget: Budget | int | None = None,
    ) -> Simplification[Self]:
        """Apply steps of simplification logic.

        Args:
            steps: Any of "reduction", "composition", "generalization", "simplification" and "right
                simplification". The default is all five, in this order.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            An equivalent rule set, and the effect of each step.

        Raises:
            InputError: A step is unknown.
            BudgetExceeded: The work exceeds `budget`.
        """
        budget = Budget.of(budget)
        rules, step_records = self.sides, []
        for name in [steps] if isinstance(steps, str) else steps:
            if name not in SIMPLIFICATION_STEPS:
                fix = f"The steps are {', '.join(SIMPLIFICATION_STEPS)}."
                raise InputError(Problem(f'There is no step "{name}".', fix))
            previous_rules, rules = rules, SIMPLIFICATION_STEPS[name](rules, budget)
            step_records.append(
                SimplificationStep(
                    name,
                    len(previous_rules.premises),
                    len(rules.premises),
                    previous_rules.size,
                    rules.size,
                )
            )
        return Simplification(self._replace_sides(rules), tuple(step_records))

    def simplified(self, *, budget: Budget | int | None = None) -> Self:
        """Apply all five steps of `simplify`.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            An equivalent rule set.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        return self.simplify(budget=budget).rules

    def shortened(
        self, background: Iterable[RuleLike] = (), *, budget: Budget | int | None = None
    ) -> Self:
        """Remove every redundant name, and each rule whose conclusion becomes empty.

        Args:
            background: Known rules, as `Rule` objects, text or (premise, conclusion) pairs. The
                result omits what follows from them.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The rules in their order, equivalent to this set under `background`.

        Raises:
            InputError: A rule is malformed or contains an unknown name.
            BudgetExceeded: The work exceeds `budget`.
        """
        budget = Budget.of(budget)
        background_sides = pack_rules(self.names, background)
        shortened_sides = equivalences.shorten_rules(
            self.sides, background_sides, self._order_conclusions(), budget
        )
        return self._replace_sides(equivalences.reduce_rules(shortened_sides, budget))

    def _order_conclusions(self) -> Indices:
        """The rules whose conclusions are to be shortened, in processing order."""
        return np.argsort(-bits.count_members(self.premises), kind="stable").astype(np.int32)

    def minimum(self, *, budget: Budget | int | None = None) -> Self:
        """Minimize the number of rules.

        Args:
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            An equivalent, shortened set with the fewest rules possible.

        Raises:
            BudgetExceeded: The work exceeds `budget`.
        """
        budget = Budget.of(budget)
        return self._replace_sides(equivalences.minimize_rules(self.sides, budget)).shortened(
            budget=budget
        )


class Rules(RuleSet[Rule]):
    """A set of rules over names, independent of any context.

    >>> rules = Rules.of(["a -> b", "b, c -> d"])
    >>> rules.closure(["a", "c"])
    ('a', 'b', 'c', 'd')
    """

    @classmethod
    def of(cls, rules: Iterable[RuleLike], names: Names | Iterable[str] | None = None) -> Self:
        """Create a rule set.

        Args:
            rules: `Rule` objects, texts or (premise, conclusion) pairs.
            names: All names, in order. None uses those that occur in `rules`.

        Returns:
            The packed rules.

        Raises:
            InputError: A rule is malformed or contains an unknown name.
        """
        if names is None and isinstance(rules, RuleSet):
            names = rules.names
        if names is None:
            rules = parsed_rules = _to_rules(rules)
            used_names = (
                name for rule in parsed_rules for name in (*rule.premise, *rule.conclusion)
            )
            names = [name for name in dict.fromkeys(used_names) if name != NEVER]
        vocabulary = NameResolver.from_names(names)
        return cls(vocabulary, *pack_rules(vocabulary, rules))

    def _replace_sides(self, sides: Sides) -> Self:
        return type(self)(self.names, *sides)

    def _create_items(self, indices: Indices) -> list[Rule]:
        return list(map(Rule, *(self.names.unpack(side[indices]) for side in self.sides)))


def pack_rules(names: Names, rules: Iterable[RuleLike]) -> Sides:
    """Rules as packed sets of these names. An unknown name is an `InputError`."""
    if isinstance(rules, RuleSet) and rules.names.all == names.all:
        return rules.sides
    parsed_rules = _to_rules(rules)
    sets = NameResolver.from_names(names).pack(
        s for rule in parsed_rules for s in (rule.premise, rule.conclusion)
    )
    return Sides(sets[0::2].copy(), sets[1::2].copy())


def _to_rules(rules: Iterable[RuleLike]) -> list[Rule]:
    return [to_rule(rule) for rule in ([rules] if isinstance(rules, str) else rules)]


def to_rule(rule: RuleLike) -> Rule:
    if isinstance(rule, str):
        return parse_rule(rule)
    if isinstance(rule, Rule):
        return rule
    return Rule(*((side,) if isinstance(side, str) else tuple(side) for side in rule))


def is_subset(sets: Bits, others: Bits) -> Flags:
    """Row by row, whether the first set lies in the second."""
    return np.asarray(~(sets & ~others).any(axis=1))


def to_indices(selection: ArrayLike, item_count: int) -> Indices:
    """Convert indices or a Boolean mask over `item_count` items to indices."""
    selector = np.asarray(selection)
    return np.arange(item_count, dtype=np.int32)[
        selector if selector.dtype == np.bool_ else selector.astype(np.int64)
    ]


def match_names(
    names: Names, rules: Sides, premise: Iterable[str] | None, conclusion: Iterable[str] | None
) -> Flags:
    """For each rule, whether each side has one of the names that are given for it."""
    mask = np.ones(len(rules.premises), np.bool_)
    for side, side_names in zip(rules, (premise, conclusion), strict=True):
        if side_names is not None:
            mask &= (side & names.pack([side_names])).any(axis=1)
    return mask
