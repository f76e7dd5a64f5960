"""The steps that turn packed rules into an equivalent, smaller set."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Indices
from fcasite._core.budget import Budget
from fcasite._core.rewriting import RuleRewriter
from fcasite.fca.batches import split_batches


class Sides(NamedTuple):
    """Rules without their names: one packed premise and conclusion to a row."""

    premises: Bits
    conclusions: Bits

    @property
    def size(self) -> int:
        """The total number of names in all premises and conclusions."""
        return int(
            bits.count_members(self.premises).sum() + bits.count_members(self.conclusions).sum()
        )


def split_rule_batches(rules: Sides, object_count: int) -> Iterator[Sides]:
    """Split `rules` into consecutive batches, for extents of `object_count` bits."""
    return map(Sides, *(split_batches(side, object_count) for side in rules))


def reduce_rules(rules: Sides, budget: Budget) -> Sides:
    """A → B becomes A → B∖A, and is dropped if B∖A is empty."""
    budget.spend(rules.premises.size)
    conclusions = rules.conclusions & ~rules.premises
    is_nontrivial = conclusions.any(axis=1)
    return Sides(rules.premises[is_nontrivial], conclusions[is_nontrivial])


def compose_rules(rules: Sides, budget: Budget) -> Sides:
    """A → B and A → C become A → B ∪ C, at the index of the first."""
    if not len(rules.premises):
        return rules
    budget.spend(50 * rules.premises.size)
    order = np.lexsort(rules.premises.T)
    sorted_premises = rules.premises[order]
    starts = np.flatnonzero(np.r_[True, (sorted_premises[1:] != sorted_premises[:-1]).any(axis=1)])
    merged_conclusions = np.bitwise_or.reduceat(rules.conclusions[order], starts)
    original_order = np.argsort(order[starts])
    return Sides(sorted_premises[starts[original_order]], merged_conclusions[original_order])


def generalize_rules(rules: Sides, budget: Budget) -> Sides:
    """C → D is dropped if there is another rule A → B with A ⊆ C and D ⊆ B."""
    rules = reduce_rules(rules, budget)
    order = np.lexsort((-bits.count_members(rules.conclusions), bits.count_members(rules.premises)))
    rewriter = RuleRewriter(*rules, budget)
    rewriter.drop_subsumed(order.astype(np.int32))
    return reduce_rules(Sides(*rewriter.get_sides()), budget)


def simplify_rules(rules: Sides, budget: Budget) -> Sides:
    """Beside A → B with A ⊆ C, C → D becomes C∖B → D∖B."""
    return _apply_until_stable(RuleRewriter.simplify_both_sides, rules, budget)


def simplify_conclusions(rules: Sides, budget: Budget) -> Sides:
    """Beside A → B with A ⊆ C ∪ D, C → D becomes C → D∖B."""
    return _apply_until_stable(RuleRewriter.simplify_conclusions, rules, budget)


def _apply_until_stable(
    step: Callable[[RuleRewriter, Indices], None], rules: Sides, budget: Budget
) -> Sides:
    """Apply a step until nothing changes, joining the rules whose premises become equal."""
    while True:
        previous_size = rules.size
        rules = compose_rules(reduce_rules(rules, budget), budget)
        rewriter = RuleRewriter(*rules, budget)
        step(
            rewriter, np.argsort(bits.count_members(rules.premises), kind="stable").astype(np.int32)
        )
        rules = Sides(*rewriter.get_sides())
        if rules.size == previous_size:
            return rules


SIMPLIFICATION_STEPS: dict[str, Callable[[Sides, Budget], Sides]] = {
    "reduction": reduce_rules,
    "composition": compose_rules,
    "generalization": generalize_rules,
    "simplification": simplify_rules,
    "right simplification": simplify_conclusions,
}


def concatenate_sides(rules: Sides, background: Sides) -> Sides:
    """The rules, which keep their indices, and then the background."""
    premises = np.vstack([rules.premises, background.premises])
    return Sides(premises, np.vstack([rules.conclusions, background.conclusions]) & ~premises)


def shorten_rules(
    rules: Sides, background: Sides, conclusion_order: Indices, budget: Budget
) -> Sides:
    """Shorten all premises, and the conclusions of some rules in turn. Rules keep their rows."""
    rule_count = len(rules.premises)
    rewriter = RuleRewriter(*concatenate_sides(rules, background), budget)
    # An attribute in many premises is the least informative, so it is removed first.
    premise_counts = bits.count_frequencies(rules.premises, 64 * rules.premises.shape[1])
    used_attributes = np.flatnonzero(
        bits.unpack_flags(np.bitwise_or.reduce(np.vstack(rules)), len(premise_counts))
    )
    attributes = used_attributes[
        np.argsort(-premise_counts[used_attributes], kind="stable")
    ].astype(np.int32)
    rewriter.shorten_premises(np.arange(rule_count, dtype=np.int32), attributes)
    rewriter.shorten_conclusions(conclusion_order, attributes)
    return Sides(*(side[:rule_count] for side in rewriter.get_sides()))


def minimize_rules(rules: Sides, budget: Budget) -> Sides:
    """Minimize the rule count (Shock, 1986): close each conclusion, then drop redundant rules.

    A rule can stand in only for those with its closure, so one that is alone stays short.
    """
    rules = compose_rules(reduce_rules(rules, budget), budget)
    closures = RuleRewriter(*rules, budget).compute_closures(rules.premises)
    _, closure_indices, counts = np.unique(
        closures, axis=0, return_inverse=True, return_counts=True
    )
    conclusions = np.where(
        counts[closure_indices, None] > 1, closures & ~rules.premises, rules.conclusions
    )
    rewriter = RuleRewriter(rules.premises, conclusions, budget)
    rewriter.drop_redundant(
        np.argsort(-bits.count_members(rules.premises), kind="stable").astype(np.int32)
    )
    return reduce_rules(Sides(*rewriter.get_sides()), budget)
