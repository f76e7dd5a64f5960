"""JSM hypotheses: what some examples of a class share, and no example outside it has."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags
from fcasite._core.budget import Budget
from fcasite.fca.batches import split_batches
from fcasite.fca.context import Context, validate_context
from fcasite.fca.operations import subcontext, take_objects
from fcasite.fca.support import Support, resolve_min_support

Classification = Literal["positive", "negative", "contradictory", "undetermined"]

_CLASSIFICATIONS: tuple[Classification, ...] = (
    "undetermined",
    "positive",
    "negative",
    "contradictory",
)


@dataclass(frozen=True)
class Hypothesis:
    """The attributes that some examples of one class share, and no other example has all of."""

    attributes: tuple[str, ...]
    """The intersection of the examples' intents."""
    support: int
    """The number of examples of the class that have all `attributes`."""
    is_minimal: bool
    """Whether no other hypothesis of the class is a proper subset."""


@dataclass(frozen=True)
class Hypotheses:
    """The hypotheses for and against a target, each list in order of descending support."""

    target: str
    """The attribute that the positive examples have."""
    positive: tuple[Hypothesis, ...]
    """The hypotheses from the objects that have `target`."""
    negative: tuple[Hypothesis, ...]
    """The hypotheses from the objects that are known to lack `target`."""


def find_hypotheses(
    context: Context,
    target: str,
    min_support: Support = 1,
    *,
    exclude: Iterable[str] = (),
    budget: Budget | int | None = None,
) -> Hypotheses:
    """Find the positive and negative JSM hypotheses for `target`.

    An object whose `target` is unknown is no example. An example of the other class forbids each
    hypothesis that it would contain if its unknown cells were crosses.

    Args:
        context: The examples.
        target: The attribute that separates positive from negative examples.
        min_support: The minimum number of examples behind a hypothesis, or fraction of its class.
        exclude: Further attributes to ignore, such as the other values of the target's column.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Returns:
        All hypotheses of both classes, with the minimal ones marked.

    Raises:
        InputError: A name is unknown, or `context` is not a crisp `Context`.
        BudgetExceeded: The work exceeds `budget`.
    """
    validate_context(context, "find_hypotheses")
    ignored = context.attribute_names.indices([target, *exclude])
    has_target, may_have_target = (
        bits.unpack_flags(columns[ignored[:1]], context.shape[0])[0]
        for columns in (context.columns, context.possible_columns)
    )
    features = subcontext(context, None, np.delete(np.array(context.attributes, object), ignored))
    positives, negatives = (
        take_objects(features, np.flatnonzero(mask)) for mask in (has_target, ~may_have_target)
    )
    budget = Budget.of(budget)
    return Hypotheses(
        context.attributes[ignored[0]],
        _mine_hypotheses(positives, negatives, min_support, budget),
        _mine_hypotheses(negatives, positives, min_support, budget),
    )


def classify_objects(hypotheses: Hypotheses, objects: Context) -> dict[str, Classification]:
    """Classify each object by the hypotheses that it contains.

    Args:
        hypotheses: The result of `find_hypotheses`.
        objects: A context with the attributes that the minimal hypotheses use.

    Returns:
        For each object, "positive" or "negative" if it contains hypotheses of that class only,
        "contradictory" if of both, and "undetermined" if of neither or if its unknown cells could
        change the answer.

    Raises:
        InputError: `objects` lacks an attribute, or is not a crisp `Context`.
    """
    validate_context(objects, "classify_objects")
    certain, possible = np.zeros((2, objects.shape[0]), np.int64)
    for bit, side in ((1, hypotheses.positive), (2, hypotheses.negative)):
        sets = objects.attribute_names.pack(h.attributes for h in side if h.is_minimal)
        certain += bit * _find_covered_objects(sets, objects.columns, objects.shape[0])
        possible += bit * _find_covered_objects(sets, objects.possible_columns, objects.shape[0])
    codes = np.where(certain == possible, certain, 0).tolist()
    return {name: _CLASSIFICATIONS[code] for name, code in zip(objects.objects, codes, strict=True)}


def _mine_hypotheses(
    examples: Context, counterexamples: Context, min_support: Support, budget: Budget
) -> tuple[Hypothesis, ...]:
    min_count = max(1, resolve_min_support(min_support, examples.shape[0]))
    lattice = examples.lattice(min_count, budget=budget)
    intents = lattice.intents()
    budget.spend(len(intents) * (examples.shape[1] + 1) * (counterexamples.shape[0] // 64 + 1))
    is_forbidden = np.concatenate(
        [
            counterexamples.possible_extents_of(batch).any(axis=1)
            for batch in split_batches(intents, counterexamples.shape[0])
        ]
    )
    is_hypothesis = ~is_forbidden & (lattice.supports >= min_count)
    # A superset of a hypothesis is not forbidden either, so upper neighbours decide minimality.
    upper, lower = lattice.edges.T
    is_minimal = is_hypothesis.copy()
    is_minimal[lower[is_hypothesis[upper]]] = False
    indices = np.flatnonzero(is_hypothesis)
    indices = indices[np.argsort(-lattice.supports[indices], kind="stable")]
    names = examples.attribute_names.unpack(intents[indices])
    supports = lattice.supports[indices].tolist()
    return tuple(map(Hypothesis, names, supports, is_minimal[indices].tolist()))


def _find_covered_objects(attribute_sets: Bits, columns: Bits, object_count: int) -> Flags:
    """For each object, whether it has all attributes of one of `attribute_sets`."""
    covered = bits.make_empty(1, object_count)
    for batch in split_batches(attribute_sets, object_count):
        covered |= np.bitwise_or.reduce(bits.derive_sets(batch, columns, object_count))
    return np.asarray(bits.unpack_flags(covered, object_count)[0])
