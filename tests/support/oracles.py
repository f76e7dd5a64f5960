"""The definitions, written as plainly as possible, to test the kernels against."""

from itertools import combinations

import numpy as np

from fcasite.fca.context import Context


def make_random_context(seed, max_objects=9, max_attributes=8):
    rng = np.random.default_rng(seed)
    shape = rng.integers(0, max_objects + 1), rng.integers(0, max_attributes + 1)
    return Context(rng.random(shape) < rng.uniform(0.1, 0.95))


def iterate_subsets(items):
    items = list(items)
    return (frozenset(c) for size in range(len(items) + 1) for c in combinations(items, size))


def list_rows(context):
    return [frozenset(np.array(context.attributes)[row].tolist()) for row in context.matrix]


def count_support(rows, attributes):
    return sum(attributes <= row for row in rows)


def compute_closure(context, rows, attributes):
    return frozenset(context.attributes).intersection(*(row for row in rows if attributes <= row))


def compute_intents(context, min_support=0):
    """All intersections of rows, with their supports. The top is kept at any support."""
    rows = list_rows(context)
    intents = {frozenset(context.attributes)}
    for row in rows:
        intents |= {intent & row for intent in intents}
    top = compute_closure(context, rows, frozenset())
    supports = {intent: count_support(rows, intent) for intent in intents}
    return {i: n for i, n in supports.items() if n >= min_support or i == top}


def compute_covers(sets):
    pairs = set()
    for upper in sets:
        below = [lower for lower in sets if upper < lower]
        pairs |= {(upper, lower) for lower in below if not any(other < lower for other in below)}
    return pairs


def apply_rules(rules, attributes):
    """The closure under (premise, conclusion) pairs."""
    closed = frozenset(attributes)
    while True:
        extended = closed.union(*(c for p, c in rules if closed >= set(p)))
        if extended == closed:
            return closed
        closed = extended


def compute_stem_base(context, background=()):
    """Each pseudo-intent that respects the background, with its closure."""
    rows, base = list_rows(context), {}
    for premise in iterate_subsets(context.attributes):
        closed = compute_closure(context, rows, premise)
        if closed != premise and apply_rules([*background, *base.items()], premise) == premise:
            base[premise] = closed
    return base


def find_minimal_subsets(items, predicate):
    """The minimal subsets with a property."""
    minimal_subsets = []
    for subset in iterate_subsets(items):
        if not any(smaller <= subset for smaller in minimal_subsets) and predicate(subset):
            minimal_subsets.append(subset)
    return set(minimal_subsets)
