"""The search for descriptions under which a target is more frequent than under their subsets."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags, Floats, Indices
from fcasite._core.budget import Budget
from fcasite._core.premises import count_common_objects
from fcasite._core.subgroups import search_subgroups, split_columns
from fcasite._core.threads import map_in_threads
from fcasite.errors import BudgetExceeded
from fcasite.fca.significance.fisher import SIGNIFICANCE_LEVEL

if TYPE_CHECKING:
    from fcasite.fca.context import Context

_MAX_UNDIVIDED_STEPS = 8_000_000
_PARTITION_COUNT = 4  # fixed, so that the steps do not depend on the number of threads
_STATISTIC_COUNT = 6  # the leading columns of a record from `search_subgroups`


@dataclass(frozen=True, eq=False)
class Descriptions:
    """Parallel arrays, ordered by target, descending quality, length and attributes."""

    target_indices: Indices
    attribute_sets: Bits
    supports: Counts
    """The rows that have the description, and whose target is known."""
    positives: Counts
    totals: Counts
    """The rows in which the description's attributes and the target are known."""
    total_positives: Counts
    log_p_values: Floats
    """The largest uncorrected log p-value among the description's productivity tests."""
    qualities: Floats
    """(positives - support * total_positives / totals) / the rows whose target is known."""

    def __len__(self) -> int:
        return len(self.target_indices)

    def select(self, indices: Indices | Counts | Flags) -> "Descriptions":
        """Return the descriptions at `indices`, or those that a Boolean mask selects."""
        return Descriptions(*(getattr(self, field.name)[indices] for field in fields(self)))


def search_productive_descriptions(
    context: "Context",
    targets: Bits,
    known: Bits,
    *,
    max_length: int,
    groups: Indices | None = None,
    excluded_groups: Sequence[Collection[int]] | None = None,
    top: int,
    extra_candidates: int = 1,
    allow_intervals: bool = False,
    significant: bool = True,
    budget: Budget | int | None = None,
) -> Descriptions:
    """Find, for each target, the significant productive descriptions of the highest quality.

    Args:
        context: The crisp context whose attributes form the descriptions.
        targets: One packed object set for each target: its positives.
        known: For each target, the packed objects that count.
        max_length: The maximum number of attributes in a description.
        groups: The group of each attribute. None puts attribute m alone in group m.
        excluded_groups: For each target, the groups that its descriptions must not use.
        top: The maximum number of descriptions for each target.
        extra_candidates: A factor on the number of candidates, which is summed over all targets.
        allow_intervals: Whether a description may have two attributes of a group, instead of one.
        significant: Whether to apply the tests. If False, any description with a row qualifies.
        budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

    Returns:
        The descriptions of all targets.

    Raises:
        ValueError: `targets`, `known` or `groups` has the wrong shape.
        BudgetExceeded: The work exceeds `budget`.
    """
    object_count, attribute_count = context.shape
    all_objects = bits.make_full(object_count)
    group_indices = np.asarray(np.arange(attribute_count) if groups is None else groups, np.int32)
    if not targets.shape == known.shape == (len(targets), all_objects.shape[1]):
        raise ValueError(f"`targets` and `known` must be packed sets of {object_count} objects")
    if group_indices.shape != (attribute_count,):
        raise ValueError(f"`groups` must have one entry for each of {attribute_count} attributes")
    known = np.ascontiguousarray(known & all_objects)
    allowed_attributes = [
        np.flatnonzero(~np.isin(group_indices, list(excluded)))
        for excluded in excluded_groups or [()] * len(targets)
    ]
    candidate_counts = _count_candidates(
        [group_indices[allowed] for allowed in allowed_attributes], max_length, allow_intervals
    )
    log_levels = np.array(
        [
            math.log(SIGNIFICANCE_LEVEL)
            - math.log(len(candidate_counts) * count * int(extra_candidates))
            for count in candidate_counts
        ]
    )
    known_columns, known_indices = _index_known_columns(context)
    columns, row_counts = context.columns, bits.count_members(known)
    no_records = np.zeros((0, _STATISTIC_COUNT + len(log_levels)))

    def search_target(target: int, shared_budget: Budget) -> Floats:
        allowed = allowed_attributes[target]
        if not (len(allowed) and len(log_levels) and row_counts[target] and top > 0):
            return no_records
        sides = known[target] & targets[target], known[target] & ~targets[target]
        positive_counts = count_common_objects(sides[0][None], columns)[0]
        attributes = allowed[np.argsort(-positive_counts[allowed], kind="stable")]
        known_positives = count_common_objects(sides[0][None], known_columns)[0]
        split, positive_words = split_columns(columns[attributes], *sides)
        shared_budget.spend(split.size)
        search_partition = partial(
            search_subgroups,
            split,
            split_columns(known_columns, *sides)[0],
            known_indices[attributes],
            positive_words,
            group_indices[attributes],
            (known_positives[0] - known_positives[known_indices[attributes]]).astype(np.int32),
            2 if allow_intervals else 1,
            log_levels,
            significant,
            top,
        )
        records = (
            _search_in_partitions(search_partition, split.size, shared_budget)
            if len(targets) == 1
            else search_partition(0, 1, shared_budget).copy()
        )
        positions = records[:, _STATISTIC_COUNT:].astype(np.intp)
        records[:, _STATISTIC_COUNT:] = np.sort(np.append(attributes, -1)[positions], axis=1)
        return _select_top_records(records, top)

    records_by_target = map_in_threads(search_target, len(targets), columns.size, Budget.of(budget))
    target_indices = np.repeat(
        np.arange(len(targets), dtype=np.int32), [len(records) for records in records_by_target]
    )
    records = np.concatenate([no_records, *records_by_target])
    supports, positives, totals, total_positives = records[:, 2:_STATISTIC_COUNT].T.astype(np.int64)
    return Descriptions(
        target_indices,
        _pack_attributes(records[:, _STATISTIC_COUNT:].astype(np.int64), attribute_count),
        supports,
        positives,
        totals,
        total_positives,
        log_p_values=records[:, 1],
        qualities=records[:, 0] / row_counts[target_indices],
    )


def _search_in_partitions(
    search_partition: Callable[[int, int, Budget], Floats], word_count: int, budget: Budget
) -> Floats:
    """Divide a search among threads, unless it is short: separate partitions prune less."""
    trial_budget = Budget(_MAX_UNDIVIDED_STEPS)
    try:
        partitions = [search_partition(0, 1, trial_budget)]
    except BudgetExceeded:
        partitions = map_in_threads(
            lambda index, shared_budget: search_partition(index, _PARTITION_COUNT, shared_budget),
            _PARTITION_COUNT,
            word_count,
            budget,
        )
    budget.spend(trial_budget.spent)
    return np.concatenate(partitions)


def _count_candidates(
    groups_by_target: Sequence[Indices], max_length: int, allow_intervals: bool
) -> list[int]:
    """Count the allowed descriptions of all targets, for each length from 1 that has any."""
    max_length = min(max_length, max(map(len, groups_by_target), default=0))
    size_lists = Counter(
        tuple(sorted(Counter(groups.tolist()).values())) for groups in groups_by_target
    )
    totals = [0] * (max_length + 1)
    for sizes, target_count in size_lists.items():
        counts = [target_count] + [0] * max_length
        for size in sizes:
            pair_count = math.comb(size, 2) if allow_intervals else 0
            for length in range(max_length, 0, -1):
                counts[length] += size * counts[length - 1]
                if length > 1:
                    counts[length] += pair_count * counts[length - 2]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
    return [total for total in totals[1:] if total]


def _index_known_columns(context: "Context") -> tuple[Bits, Indices]:
    """Return the distinct sets of known objects, the full set first, and each attribute's index."""
    indices = {bits.make_full(context.shape[0]).tobytes(): 0}
    known_indices = np.zeros(context.shape[1], np.int32)
    for attribute in np.flatnonzero(context.known_counts < context.shape[0]):
        key = context.known_columns[attribute].tobytes()
        known_indices[attribute] = indices.setdefault(key, len(indices))
    return np.frombuffer(b"".join(indices), np.uint64).reshape(len(indices), -1), known_indices


def _select_top_records(records: Floats, top: int) -> Floats:
    """Return the `top` distinct records by gain. Ties prefer fewer, then earlier attributes."""
    records = records[np.lexsort([*records[:, _STATISTIC_COUNT:].T[::-1], -records[:, 0]])]
    is_distinct = np.ones(len(records), np.bool_)
    is_distinct[1:] = (records[1:] != records[:-1]).any(axis=1)
    return records[is_distinct][:top]


def _pack_attributes(attribute_lists: Counts, attribute_count: int) -> Bits:
    """Pack rows of attribute indices, in which -1 is padding."""
    sets = bits.make_empty(len(attribute_lists), attribute_count)
    for attributes in attribute_lists.T:
        rows = np.flatnonzero(attributes >= 0)
        sets[rows, attributes[rows] // 64] |= np.uint64(1) << (attributes[rows] % 64).astype(
            np.uint64
        )
    return sets
