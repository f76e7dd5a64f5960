"""The search for subgroups with a high or low outcome, and the choice of a diverse few."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Flags, Floats, Indices
from fcasite._core.budget import Budget
from fcasite.analyses.outcome.targets import Estimate, Outcome
from fcasite.fca.context import Context
from fcasite.fca.significance.search import search_productive_descriptions

_MAX_CANDIDATE_CELLS = 50_000_000
"""The limit for candidates × rows, since each candidate stores two flags for each row."""
_MAX_CANDIDATES = 1000
"""For each binary target, the number of descriptions that the search returns."""
_MEAN_QUANTILES = (0.2, 0.5, 0.8)
"""A numeric outcome is searched as binary targets: above and below each of these quantiles."""
_MIN_MEAN_SCORE = 2.0
"""The standard errors by which each condition must move the mean of a numeric outcome."""
_MAX_JACCARD_INDEX = 0.6
_MIN_SHARPER_RATIO = 1.05
"""A subgroup may resemble a selected one if its score is higher by this factor."""
_MIN_REMAINDER_FRACTION = 0.4
"""The part of its score that a combination must keep without the rows of a sharper subgroup."""
_COVERED_WEIGHT = 0.5
"""The factor on a row's weight for each selected subgroup that contains it."""


@dataclass(frozen=True, eq=False)
class OutcomeSubgroup:
    """The rows that meet some conditions."""

    attributes: tuple[int, ...]
    rows: Flags
    known: Flags
    """The rows in which the outcome and all `attributes` are known. They include `rows`."""
    score: float
    """The standardized difference from the other known rows. Negative if the outcome is low."""

    def compare_outcome(self, outcome: Outcome) -> tuple[Estimate, Estimate, Estimate]:
        """Estimate `outcome` in the subgroup, in the other known rows, and in both together."""
        inside, outside, overall = self.rows, self.known & ~self.rows, self.known
        estimate = outcome.estimate_value
        return estimate(inside), estimate(outside), estimate(overall)


def search_subgroups(
    context: Context,
    outcome: Outcome,
    groups: Indices,
    excluded_group: int,
    *,
    max_length: int,
    search_count: int,
    budget: Budget,
) -> list[OutcomeSubgroup]:
    """Find significant, productive subgroups, in descending order of absolute score.

    Args:
        context: The rows and their conditions.
        outcome: The outcome to compare.
        groups: The group of source columns of each attribute.
        excluded_group: The group of the target.
        max_length: The maximum number of conditions.
        search_count: The number of searches over which the significance level is divided.
        budget: The step limit.
    """
    splits = _list_splits(outcome)
    if not splits:
        return []
    targets = np.array([side & outcome.known for split in splits for side in (split, ~split)])
    top = min(_MAX_CANDIDATES, _MAX_CANDIDATE_CELLS // context.shape[0]) // len(splits)
    search_result = search_productive_descriptions(
        context,
        bits.pack_flags(targets),
        bits.pack_flags(np.tile(outcome.known, (len(targets), 1))),
        max_length=max_length,
        groups=groups,
        excluded_groups=[[excluded_group]] * len(targets),
        top=max(top if max_length > 1 else context.shape[1], 1),
        extra_candidates=search_count,
        allow_intervals=True,
        budget=budget,
    )
    members = bits.unpack_flags(search_result.attribute_sets, context.shape[1])
    descriptions = {
        (tuple(np.flatnonzero(flags).tolist()), -1 if target % 2 else 1): None
        for flags, target in zip(members, search_result.target_indices.tolist(), strict=True)
    }
    subgroups = [
        subgroup
        for attributes, sign in descriptions
        if sign * (subgroup := _create_subgroup(context, outcome, attributes)).score > 0
        and (outcome.is_rate or _is_mean_productive(context, outcome, subgroup))
    ]
    return sorted(subgroups, key=lambda subgroup: -round(abs(subgroup.score), 9))


def _list_splits(outcome: Outcome) -> list[Flags]:
    """List the upper sides of the distinct binary splits of `outcome`."""
    values = outcome.values[outcome.known]
    if len(points := np.unique(values)) < 2:
        return []
    cuts = np.maximum(np.quantile(values, _MEAN_QUANTILES, method="higher"), points[1])
    return [outcome.values >= cut for cut in np.unique(cuts)]


def _select_rows(context: Context, attributes: Sequence[int], *, is_known: bool = False) -> Flags:
    """Return the rows that have all `attributes` or, if `is_known`, in which all are known."""
    columns = (context.known_columns if is_known else context.columns)[list(attributes)]
    rows = np.bitwise_and.reduce(columns, axis=0) & bits.make_full(context.shape[0])
    flags: Flags = bits.unpack_flags(rows, context.shape[0])[0]
    return flags


def _create_subgroup(
    context: Context, outcome: Outcome, attributes: tuple[int, ...]
) -> OutcomeSubgroup:
    known = _select_rows(context, attributes, is_known=True) & outcome.known
    rows = _select_rows(context, attributes) & known
    return OutcomeSubgroup(attributes, rows, known, _compute_score(outcome.values, rows, known))


def _compute_score(values: Floats, rows: Flags, parent_rows: Flags) -> float:
    """Return the z-score of the mean of `rows`, as a random subset of `parent_rows`."""
    parent_values, count = values[parent_rows], int(np.count_nonzero(rows))
    variance = parent_values.var() * (1 / count - 1 / len(parent_values))
    if variance <= 0:
        return 0.0
    return float((values[rows].mean() - parent_values.mean()) / variance**0.5)


def _is_mean_productive(context: Context, outcome: Outcome, subgroup: OutcomeSubgroup) -> bool:
    """Whether each condition moves the mean in the direction of the subgroup's score."""
    parents = (
        _select_rows(context, subset) & subgroup.known
        for subset in combinations(subgroup.attributes, len(subgroup.attributes) - 1)
    )
    return all(
        np.sign(subgroup.score) * _compute_score(outcome.values, subgroup.rows, parent)
        >= _MIN_MEAN_SCORE
        for parent in parents
    )


def select_column_leaders(
    singles: Sequence[OutcomeSubgroup], groups: Indices
) -> list[OutcomeSubgroup]:
    """Keep the best of the one-condition subgroups `singles` for each group of columns.

    A condition and its complement have the same absolute score. The high one is preferred.
    """
    leaders: dict[int, OutcomeSubgroup] = {}
    for subgroup in sorted(singles, key=lambda s: (-round(abs(s.score), 6), s.score < 0)):
        leaders.setdefault(int(groups[subgroup.attributes[0]]), subgroup)
    return list(leaders.values())


def select_diverse_subgroups(
    outcome: Outcome,
    candidates: Sequence[OutcomeSubgroup],
    groups: Indices,
    count: int,
    selected: Sequence[OutcomeSubgroup] = (),
) -> list[OutcomeSubgroup]:
    """Extend `selected` to at most `count` subgroups, by weighted covering.

    High and low subgroups alternate. A candidate is skipped if its rows, or the other rows, are
    much the same as those of a selected one, or if it only varies the cuts or values of one.
    """
    result = list(selected)
    if not candidates:
        return result
    extents = bits.pack_flags(np.array([subgroup.rows for subgroup in candidates]))
    sizes, scores = bits.count_members(extents), np.array([s.score for s in candidates])
    signs, priorities = np.sign(scores), np.abs(scores)
    keys = [frozenset(groups[list(subgroup.attributes)].tolist()) for subgroup in candidates]

    def penalize_overlap(subgroup: OutcomeSubgroup) -> None:
        key = frozenset(groups[list(subgroup.attributes)].tolist())
        is_same_sign = signs == np.sign(subgroup.score)
        sides = bits.pack_flags(np.array([subgroup.rows, subgroup.known & ~subgroup.rows]))
        shared = np.where(is_same_sign, *(bits.count_members(extents & side) for side in sides))
        unions = sizes + np.where(is_same_sign, *bits.count_members(sides)) - shared
        is_variant = is_same_sign & (shared > 0) & np.array([other == key for other in keys])
        is_similar = shared > _MAX_JACCARD_INDEX * unions
        is_sharper = np.abs(scores) > _MIN_SHARPER_RATIO * abs(subgroup.score)
        priorities[is_variant | (is_similar & ~is_sharper)] = 0
        if len(subgroup.attributes) > 1:
            priorities[:] *= 1 - (1 - _COVERED_WEIGHT) * is_same_sign * shared / sizes

    for subgroup in result:
        penalize_overlap(subgroup)
    sign = 1
    while len(result) < count and priorities.any():
        eligible = priorities * (signs == sign)
        best = int((eligible if eligible.any() else priorities).argmax())
        priorities[best] = 0
        if not any(_is_dilution(outcome, candidates[best], other) for other in result):
            result.append(candidates[best])
            penalize_overlap(result[-1])
            sign = -sign
    return result


def _is_dilution(outcome: Outcome, candidate: OutcomeSubgroup, other: OutcomeSubgroup) -> bool:
    """Whether the combination `candidate` differs mainly through its rows in a sharper `other`."""
    sign, values = np.sign(candidate.score), outcome.values
    if len(candidate.attributes) == 1 or sign != np.sign(other.score):
        return False
    if sign * (values[other.rows].mean() - values[candidate.rows].mean()) <= 0:
        return False
    if not (remainder := candidate.rows & ~other.rows).any():
        return True
    score = _compute_score(values, remainder, candidate.known & ~other.rows)
    return bool(sign * score < _MIN_REMAINDER_FRACTION * abs(candidate.score))
