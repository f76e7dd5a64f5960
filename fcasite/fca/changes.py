"""The differences between two versions of a context.

Attributes are matched by name. Rules and concepts are tested against the other version's data,
never against its lists, so that a base which is only written differently is no change.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags, Indices
from fcasite._core.budget import Budget
from fcasite.fca.batches import split_batches
from fcasite.fca.context import Context
from fcasite.fca.operations import subcontext
from fcasite.fca.rules.equivalences import Sides
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.syntax import NEVER
from fcasite.fca.structure.reduction import Reduction
from fcasite.fca.support import Support

Item = TypeVar("Item")

MAX_COUNTEREXAMPLES = 10


@dataclass(frozen=True)
class TruncatedList(Generic[Item]):
    """How many there are, and the first of them."""

    count: int
    items: list[Item]


@dataclass(frozen=True)
class Change(Generic[Item]):
    """The items that only the new version has (`came`), and only the old one (`went`)."""

    came: TruncatedList[Item]
    went: TruncatedList[Item]


@dataclass(frozen=True)
class ObjectEdit:
    """An object that both versions have, with other attributes."""

    object: str
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    now_unknown: tuple[str, ...] = ()
    now_absent: tuple[str, ...] = ()
    """Attributes that were unknown, and that it is now known to lack."""


@dataclass(frozen=True)
class ConceptSummary:
    """A concept, by its intent."""

    intent: tuple[str, ...]
    support: float


@dataclass(frozen=True)
class ChangedRule:
    """A rule that holds in only one version."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: float
    counterexamples: TruncatedList[str]
    """In the other version. There are none if that lacks one of the rule's attributes."""
    undecided: int = 0
    """The number of objects in its version that may violate it through an unknown cell."""


@dataclass(frozen=True)
class Changes:
    """The differences between two versions of a context. It is falsy if there are none."""

    objects: Change[str]
    changed_objects: TruncatedList[ObjectEdit]
    attributes: Change[str]
    concepts: Change[ConceptSummary]
    rules: Change[ChangedRule]

    def __bool__(self) -> bool:
        categories = (self.objects, self.attributes, self.concepts, self.rules)
        return (
            any(c.came.count or c.went.count for c in categories) or self.changed_objects.count > 0
        )


def compare_contexts(
    old: Context,
    new: Context,
    *,
    min_support: Support = 0,
    limit: int | None = None,
    match_by_name: bool = True,
    budget: Budget | int | None = None,
) -> Changes:
    """Compare two contexts.

    Args:
        min_support: Only concepts and rules with this support in their own version are compared.
        limit: The maximum length of each list. The counts are complete.
        match_by_name: Whether objects are matched by name, or else by their attributes.
        budget: The maximum number of steps. None is unlimited.
    """
    new_attributes = set(new.attributes)
    shared_attributes = [name for name in old.attributes if name in new_attributes]
    match_by_name = match_by_name and all(
        context.plain_names.objects.explicit is not None for context in (old, new)
    )
    options = _ComparisonOptions(
        shared_attributes, min_support, limit, match_by_name, Budget.of(budget)
    )
    before, after = _ContextVersion(old, options), _ContextVersion(new, options)
    return Changes(
        Change(after.find_exclusive_objects(before), before.find_exclusive_objects(after)),
        after.find_edits(before),
        Change(
            options.truncate(after.exclusive_attributes),
            options.truncate(before.exclusive_attributes),
        ),
        Change(after.find_exclusive_concepts(before), before.find_exclusive_concepts(after)),
        Change(after.find_exclusive_rules(before), before.find_exclusive_rules(after)),
    )


@dataclass(frozen=True)
class _ComparisonOptions:
    shared_attributes: list[str]
    """The attributes of both versions."""
    min_support: Support
    limit: int | None
    match_by_name: bool
    budget: Budget

    def truncate(self, items: list[Item]) -> TruncatedList[Item]:
        return TruncatedList(len(items), items[: self.limit])


class _ContextVersion:
    """One of the two contexts. Each method finds what it has and the other has not."""

    def __init__(self, context: Context, options: _ComparisonOptions) -> None:
        self.context, self.options = context, options
        self.shared_context = subcontext(context, attributes=options.shared_attributes)
        """The context on the shared attributes, with equal indices in both versions."""
        shared_indices = {name: index for index, name in enumerate(options.shared_attributes)}
        self._to_shared_index = np.array(
            [shared_indices.get(m, -1) for m in context.attributes], np.int32
        )
        self._from_shared_index = np.argsort(self._to_shared_index)[
            (self._to_shared_index < 0).sum() :
        ]
        self.exclusive_attributes = [
            name for name in context.attributes if name not in shared_indices
        ]
        # A fuzzy context has a run of rows for each object, of which the last is the whole one.
        rows_per_object = context.shape[0] // context.size if context.size else 1
        self.row_objects = np.arange(context.shape[0], dtype=np.int32) // rows_per_object
        self.rows = np.ascontiguousarray(
            self.shared_context.rows[rows_per_object - 1 :: rows_per_object]
        )
        self.unknown_rows = self.shared_context.unknown_rows[rows_per_object - 1 :: rows_per_object]

    @cached_property
    def clarified_context(self) -> Context:
        """The same closures as `common` has, from each of its rows just once."""
        rows = self.shared_context.rows[Reduction(self.shared_context).objects.distinct]
        return Context.from_rows(rows, None, self.options.shared_attributes)

    def get_object_labels(self, indices: list[int]) -> list[str]:
        if self.options.match_by_name:
            return list(map(self.context.plain_names.objects.all.__getitem__, indices))
        return [f"row {index + 1}" for index in indices]

    def find_exclusive_objects(self, other: "_ContextVersion") -> TruncatedList[str]:
        """Without names, a row that only moves is the same object."""
        unmatched, exclusive_indices = Counter(other._identities), []
        for index, identity in enumerate(self._identities):
            unmatched[identity] -= 1
            if unmatched[identity] < 0:
                exclusive_indices.append(index)
        return TruncatedList(
            len(exclusive_indices), self.get_object_labels(exclusive_indices[: self.options.limit])
        )

    def find_edits(self, old_version: "_ContextVersion") -> TruncatedList[ObjectEdit]:
        if not self.options.match_by_name:
            return TruncatedList(0, [])
        earlier_index_by_name = {name: index for index, name in enumerate(old_version._identities)}
        earlier_indices = np.array(
            [earlier_index_by_name.get(name, -1) for name in self._identities], np.int64
        )
        matched_indices = np.flatnonzero(earlier_indices >= 0)
        is_edited = _compare_rows(
            self.rows[matched_indices], old_version.rows[earlier_indices[matched_indices]]
        )
        is_edited |= _compare_rows(
            self.unknown_rows[matched_indices],
            old_version.unknown_rows[earlier_indices[matched_indices]],
        )
        edited_indices = matched_indices[is_edited]
        output_indices = edited_indices[: self.options.limit]
        new_rows, old_rows = (
            self.rows[output_indices],
            old_version.rows[earlier_indices[output_indices]],
        )
        unknown, was_unknown = (
            self.unknown_rows[output_indices],
            old_version.unknown_rows[earlier_indices[output_indices]],
        )
        absent = ~new_rows & ~unknown
        transitions = (
            new_rows & ~old_rows,
            old_rows & absent,
            unknown & ~was_unknown,
            was_unknown & absent,
        )
        get_object_labels = (
            self.context.attribute_names.unpack(self._from_shared_attributes(sets))
            for sets in transitions
        )
        return TruncatedList(
            len(edited_indices),
            list(
                map(ObjectEdit, self.get_object_labels(output_indices.tolist()), *get_object_labels)
            ),
        )

    def find_exclusive_concepts(self, other: "_ContextVersion") -> TruncatedList[ConceptSummary]:
        """A concept stays if the shared attributes lead to it, and are an intent in both."""

        def is_exclusive(intents: Bits) -> Flags:
            shared_intents = self._to_shared_attributes(intents)
            flags = _compare_rows(
                other.clarified_context.closures_of(shared_intents), shared_intents
            )
            if self.exclusive_attributes:
                flags |= _compare_rows(
                    self.context.closures_of(self._from_shared_attributes(shared_intents)), intents
                )
            return flags

        concepts = self.context.concepts(self.options.min_support, budget=self.options.budget)
        exclusive_indices = np.flatnonzero(concepts.evaluate(is_exclusive))
        output_indices = exclusive_indices[
            np.argsort(-concepts.supports[exclusive_indices], kind="stable")
        ][: self.options.limit]
        intents = self.context.attribute_names.unpack(concepts.intents(output_indices))
        return TruncatedList(
            len(exclusive_indices),
            list(map(ConceptSummary, intents, concepts.supports[output_indices].tolist())),
        )

    def find_exclusive_rules(self, other: "_ContextVersion") -> TruncatedList[ChangedRule]:
        """Those that the other's objects break, then those on attributes that it lacks."""
        source = self.shared_context if self.exclusive_attributes else self.context
        base = source.stem_base(self.options.min_support, budget=self.options.budget)
        base = base.shortened(budget=self.options.budget).by_support()
        sides = (
            base.sides if self.exclusive_attributes else map(self._to_shared_attributes, base.sides)
        )
        premises, conclusions = sides
        # A premise with support 0 implies everything, but a shortened base omits most of that.
        is_unsupported = base.supports == 0
        conclusions = conclusions.copy()
        conclusions[is_unsupported] = self.clarified_context.closures_of(premises[is_unsupported])
        if self.shared_context.presence_attributes.any():
            premises, conclusions = self._drop_presence(
                Sides(premises, conclusions), is_unsupported
            )
        conclusions &= ~other._find_unrefuted(premises)
        broken_indices = np.flatnonzero(conclusions.any(axis=1))
        output_indices = broken_indices[: self.options.limit]
        rules = self._describe_rules(
            Sides(
                self._from_shared_attributes(premises[output_indices]),
                self._from_shared_attributes(conclusions[output_indices]),
            ),
            other._find_counterexamples(
                Sides(premises[output_indices], conclusions[output_indices])
            ),
        )
        other_rules = self._find_rules_on_exclusive_attributes()
        return TruncatedList(
            len(broken_indices) + other_rules.count,
            [*rules, *other_rules.items][: self.options.limit],
        )

    def _find_unrefuted(self, premises: Bits) -> Bits:
        """For each premise, the shared attributes that no object with it is known to lack."""
        if not self.shared_context.has_unknown:
            return self.clarified_context.closures_of(premises)
        possible_rows, width = (
            self.shared_context.rows | self.shared_context.unknown_rows,
            self.shared_context.shape[1],
        )
        extents = map(
            self.shared_context.extents_of, split_batches(premises, self.shared_context.shape[0])
        )
        return np.vstack(
            [premises[:0], *(bits.derive_sets(e, possible_rows, width) for e in extents)]
        )

    def _drop_presence(self, rules: Sides, is_unsupported: Flags) -> Sides:
        """`rules` without the attributes that only mean "has a value", as far as they hold so."""
        presence = bits.pack_flags(self.shared_context.presence_attributes[np.newaxis])
        rules = Sides(
            *(
                side[~(is_unsupported & _compare_rows(rules.premises & presence, 0))]
                for side in rules
            )
        )
        premises = rules.premises & ~presence
        conclusions = rules.conclusions & ~presence & self._find_unrefuted(premises)
        first_indices = np.unique(np.hstack([premises, conclusions]), axis=0, return_index=True)[1]
        return Sides(premises[np.sort(first_indices)], conclusions[np.sort(first_indices)])

    def _find_counterexamples(self, rules: Sides) -> Iterator[TruncatedList[str]]:
        for matches in RuleEvaluator(self.shared_context).match_in_batches(rules):
            objects = bits.renumber_members(
                matches.counterexamples, self.row_objects, self.context.size
            )
            starts, members = bits.to_lists(objects)
            for start, end in pairwise(starts.tolist()):
                first_indices = members[start:end][:MAX_COUNTEREXAMPLES].tolist()
                yield TruncatedList(end - start, self.get_object_labels(first_indices))

    def _find_rules_on_exclusive_attributes(self) -> TruncatedList[ChangedRule]:
        if not self.exclusive_attributes:
            return TruncatedList(0, [])
        budget = self.options.budget
        base = self.context.stem_base(self.options.min_support, budget=budget)
        base = base.take(base.supports > 0).shortened(budget=budget).by_support()
        exclusive_set = bits.pack_flags(self._to_shared_index[None] < 0)
        in_premise = (base.premises & exclusive_set).any(axis=1, keepdims=True)
        conclusions = np.where(in_premise, base.conclusions, base.conclusions & exclusive_set)
        rule_indices = np.flatnonzero(conclusions.any(axis=1))
        output_indices = rule_indices[: self.options.limit]
        sides = Sides(base.premises[output_indices], conclusions[output_indices])
        no_counterexamples: Iterator[TruncatedList[str]] = (
            TruncatedList(0, []) for _ in output_indices
        )
        return TruncatedList(len(rule_indices), self._describe_rules(sides, no_counterexamples))

    def _describe_rules(
        self, sides: Sides, counterexamples: Iterator[TruncatedList[str]]
    ) -> list[ChangedRule]:
        context = self.context
        supports = context.supports_of(sides.premises | sides.conclusions)
        is_unsupported = context.supports_of(sides.premises) == 0
        undecided_counts = [0] * len(supports)
        if context.has_unknown:
            evaluator = RuleEvaluator(context)
            for index, (premise, conclusion) in enumerate(zip(*sides, strict=True)):
                rule = Sides(premise[np.newaxis], conclusion[np.newaxis])
                matches = (
                    evaluator.match_never_rules(rule.premises)
                    if is_unsupported[index]
                    else evaluator.match_rules(rule)
                )
                objects = bits.renumber_members(matches.undecided, self.row_objects, context.size)
                undecided_counts[index] = bits.count_members(objects).item()
        side_names = map(context.attribute_names.unpack, sides)
        return [
            ChangedRule(
                premise,
                conclusion if support else (NEVER,),
                support,
                rule_counterexamples,
                undecided_count,
            )
            for premise, conclusion, support, rule_counterexamples, undecided_count in zip(
                *side_names, supports.tolist(), counterexamples, undecided_counts, strict=True
            )
        ]

    @cached_property
    def _identities(self) -> Sequence[object]:
        if self.options.match_by_name:
            return self.context.plain_names.objects.all
        cells = np.hstack([self.rows, self.unknown_rows])
        return list(cells.view(f"V{8 * cells.shape[1]}")[:, 0].tolist())

    def _to_shared_attributes(self, sets: Bits) -> Bits:
        return bits.renumber_members(
            sets, self._to_shared_index, len(self.options.shared_attributes)
        )

    def _from_shared_attributes(self, sets: Bits) -> Bits:
        new_indices: Indices = self._from_shared_index.astype(np.int32)
        return bits.renumber_members(sets, new_indices, self.context.shape[1])


def _compare_rows(sets: Bits, others: Bits | int) -> Flags:
    return np.asarray((sets != others).any(axis=1))
