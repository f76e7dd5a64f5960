"""Detection of columns that restate each other: codes, units, binnings, dummies, parts of dates."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from fcasite._core.arrays import Flags, Indices
from fcasite.analyses.findings.source_columns import (
    ColumnSample,
    list_attribute_columns,
    sample_columns,
    sample_rows,
)
from fcasite.project.model import Dataset

_MAX_SAMPLE_ROWS = 10_000
_MAX_COLUMNS = 300
_MIN_SHARED_ROWS = 20
_MIN_LOG_EVIDENCE = 14.0
"""A dependency counts if independent columns would show it with a probability below e⁻¹⁴."""
_MIN_CONTINUOUS_VALUES = 10
_MIN_RANK_CORRELATION = 0.98
"""It covers units and logarithms with rounding, and near copies such as two daily prices."""
_MAX_CATEGORIES = 12
_PREFIX_LENGTH = 3
_MIN_EXPECTED_OVERLAP = 5
"""Disjoint flags count as dummies if independent ones would share this many rows."""


@dataclass(frozen=True)
class ColumnRelations:
    """The relations between the published columns that are too trivial to be findings."""

    restated: list[list[str]]
    """The groups of columns that restate each other, in table order."""
    determined: list[tuple[str, str]]
    """Pairs in which the first column has many values and determines the second, as a firm
    determines its sector. They are not grouped: two properties of a firm are distinct facts."""
    attribute_groups: Indices
    """For each attribute, a number from 0 that the attributes of restated columns share."""


def find_column_relations(dataset: Dataset) -> ColumnRelations:
    """Compare the published columns on at most `_MAX_SAMPLE_ROWS` rows, chosen with a seed."""
    row_count, attribute_columns = dataset.context.shape[0], list_attribute_columns(dataset)
    samples = {}
    if row_count >= _MIN_SHARED_ROWS and not dataset.context.graded:
        samples = sample_columns(dataset, sample_rows(dataset, _MAX_SAMPLE_ROWS), _MAX_COLUMNS)
    names, columns = list(samples), list(samples.values())
    indices = {name: index for index, name in enumerate(dict.fromkeys(attribute_columns))}
    groups, determined = np.arange(len(indices)), []
    pairs = [*_iter_dependencies(columns), *_iter_rescalings(columns), *_iter_dummies(samples)]
    for first, second, is_restated in pairs:
        if is_restated:
            low, high = sorted(groups[[indices[names[first]], indices[names[second]]]])
            groups[groups == high] = low
        else:
            determined.append((names[first], names[second]))
    by_group = groupby(
        sorted(indices, key=lambda name: groups[indices[name]]), lambda name: groups[indices[name]]
    )
    restated = [group for _, members in by_group if len(group := list(members)) > 1]
    numbers = np.unique(groups, return_inverse=True)[1].astype(np.int32)
    return ColumnRelations(
        restated, determined, numbers[[indices[name] for name in attribute_columns]]
    )


def _iter_dependencies(columns: list[ColumnSample]) -> Iterator[tuple[int, int, bool]]:
    """Yield the indices of a column and of one that follows from it, and whether it restates it."""
    if not columns:
        return
    codes = np.stack([column.codes.astype(np.int16) for column in columns], axis=1)
    for first, column in enumerate(columns):
        # Adjacent rows in the order of `column` refute most pairs in one vectorized pass.
        order = np.argsort(codes[:, first], kind="stable")[np.count_nonzero(column.codes < 0) :]
        ordered = codes[order]
        steps = np.diff(ordered, axis=0) * ((ordered[1:] >= 0) & (ordered[:-1] >= 0))
        is_tie = steps[:, first] == 0
        is_candidate = ~steps[is_tie].any(axis=0) | column.is_date
        for second in np.flatnonzero(is_candidate).tolist():
            if second != first and (relation := _classify_pair(column, columns[second])):
                yield first, second, relation == "restated"


def _iter_rescalings(columns: list[ColumnSample]) -> Iterator[tuple[int, int, bool]]:
    """Yield the pairs of numeric columns whose values have nearly the same or the reverse order."""
    indices = [
        index
        for index, column in enumerate(columns)
        if column.numbers is not None and column.value_count >= _MIN_CONTINUOUS_VALUES
    ]
    if not indices:
        return
    codes = np.array([columns[index].codes for index in indices], np.float64)
    is_known, ranks = (codes >= 0).astype(np.float64), np.maximum(codes, 0)
    # Entry (i, j) covers the rows that both columns have, and is multiplied by their count.
    counts, sums = is_known @ is_known.T, ranks @ is_known.T
    covariances = counts * (ranks @ ranks.T) - sums * sums.T
    variances = counts * (ranks**2 @ is_known.T) - sums**2
    is_correlated = covariances**2 > _MIN_RANK_CORRELATION**2 * variances * variances.T
    for first, second in np.argwhere(np.triu(is_correlated & (counts >= _MIN_SHARED_ROWS), 1)):
        yield indices[first], indices[second], True


def _classify_pair(column: ColumnSample, other: ColumnSample) -> str | None:
    """Return "restated" or "determined" if `other` follows from `column`, and otherwise None."""
    is_known = (column.codes >= 0) & (other.codes >= 0)
    codes, other_codes = column.codes[is_known], other.codes[is_known]
    if len(codes) < _MIN_SHARED_ROWS:
        return None
    first, second = np.divmod(
        np.unique(codes * np.int64(other.value_count) + other_codes), other.value_count
    )
    frequencies = np.bincount(other_codes) / len(codes)
    frequencies = frequencies[frequencies > 0]
    entropy = -(frequencies * np.log(frequencies)).sum()
    if entropy * len(codes) < _MIN_LOG_EVIDENCE:
        return None
    value_count = len(np.unique(first))
    if value_count < len(first):
        return None
    if column.numbers is not None:
        run_count = int(np.count_nonzero(np.diff(second))) + 1
        is_binning = run_count == len(frequencies) <= value_count / 2
        if is_binning:
            return "restated"
        if column.is_date and _is_date_part(column.numbers[first], second):
            return "restated"
    if entropy * (len(codes) - value_count) < _MIN_LOG_EVIDENCE:
        return None
    return "restated" if value_count <= max(_MAX_CATEGORIES, len(frequencies)) else "determined"


def _is_date_part(timestamps: np.ndarray, codes: np.ndarray) -> bool:
    """Whether `codes` are a function of the month, day, weekday or hour of `timestamps`."""
    times = timestamps.astype("datetime64[s]")
    months, days = times.astype("datetime64[M]"), times.astype("datetime64[D]")
    parts = (
        months.astype(np.int64) % 12,
        (days - months).astype(np.int64),
        days.astype(np.int64) % 7,
        (times - days).astype(np.int64) // 3600,
    )
    return any(
        len(np.unique(codes * 32 + part)) == len(np.unique(part)) <= len(codes) / 2
        for part in parts
    )


def _iter_dummies(samples: dict[str, ColumnSample]) -> Iterator[tuple[int, int, bool]]:
    """Yield pairs from each run of adjacent two-valued columns whose marked rows are disjoint."""
    names, columns, start = list(samples), list(samples.values()), 0
    min_overlap = _MIN_EXPECTED_OVERLAP + np.log1p(len(columns))  # Corrects for the runs tried.
    while start < len(columns):
        run: list[Flags] = []
        for column in columns[start:]:
            if column.value_count != 2:
                break
            # In a column of words, the rarer value is the mark.
            counts = np.bincount(column.codes + 1)[1:]
            is_marked = column.codes == (counts.argmin() if column.numbers is None else 1)
            if any((is_marked & other).any() for other in run):
                break
            run.append(is_marked)
        sizes = np.array([np.count_nonzero(is_marked) for is_marked in run])
        known_count = np.count_nonzero(columns[start].codes >= 0)
        is_coded = all(column.numbers is not None for column in columns[start : start + len(run)])
        overlap = (sizes.sum() ** 2 - (sizes**2).sum()) / 2 / max(known_count, 1)
        # Dummies may omit a reference value. Then their coding, and count or names, identify them.
        has_prefix = len({name[:_PREFIX_LENGTH] for name in names[start : start + len(run)]}) == 1
        is_partial_set = is_coded and (len(run) > 2 or has_prefix)
        if overlap > min_overlap and (is_partial_set or sizes.sum() == known_count):
            yield from ((start, start + offset, True) for offset in range(1, len(run)))
            start += len(run)
        else:
            start += 1
