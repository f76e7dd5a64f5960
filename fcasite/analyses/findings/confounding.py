"""Detection of a column within whose groups a difference vanishes or reverses.

The difference within groups is the Mantel-Haenszel mean of the groups' differences.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from fcasite._core.arrays import Flags, Floats, Indices
from fcasite.analyses.draft import sentence
from fcasite.analyses.findings.restatements import ColumnRelations
from fcasite.analyses.findings.roles import Role, classify_attribute
from fcasite.analyses.findings.source_columns import (
    ColumnSample,
    list_attribute_columns,
    sample_columns,
    sample_rows,
)
from fcasite.analyses.model import Sentence
from fcasite.analyses.wording import describe_columns
from fcasite.project.model import Dataset

_MAX_SAMPLE_ROWS = 20_000
_MAX_COLUMNS = 100
_MAX_NUMERIC_STRATA = 8
_MAX_REMAINING_FRACTION = 0.2
"""A difference vanishes if it is insignificant within groups, and at most this part remains."""
_MIN_RELATIVE_WEIGHT = 0.2
"""With less of the weight, too few groups have both kinds of rows for a comparison."""
_CRITICAL_Z = 1.96
_CRITICAL_SHRINKAGE_Z = 3.0
"""Stricter than `_CRITICAL_Z`, because every other column is tried."""


class _Difference(NamedTuple):
    value: float
    standard_error: float
    weight: float


class ConfounderSearch:
    """Compares differences within the groups of each published column of a dataset."""

    def __init__(self, dataset: Dataset, relations: ColumnRelations) -> None:
        self._dataset, self._determined = dataset, set(relations.determined)
        columns = list_attribute_columns(dataset)
        self._groups = dict(zip(columns, relations.attribute_groups.tolist(), strict=True))
        self._attributes = {column: index for index, column in enumerate(columns)}
        self._targets = [dataset.target] if dataset.target else []
        self._rows = sample_rows(dataset, _MAX_SAMPLE_ROWS)
        samples = sample_columns(dataset, self._rows, _MAX_COLUMNS)
        self._strata = {name: _assign_strata(sample) for name, sample in samples.items()}

    def describe_confounder(
        self,
        columns: Collection[str],
        has_premise: Flags,
        outcomes: Flags | Floats,
        is_known: Flags,
    ) -> Sentence | None:
        """Name the column that best accounts for a difference, if there is one.

        Args:
            columns: The source columns of the premise and the outcome.
            has_premise: For each row, whether it is in the group that is compared with the rest.
            outcomes: The outcome of each row.
            is_known: For each row, whether all of `columns` are known.
        """
        is_counted = is_known[self._rows]
        rows = self._rows[is_counted]
        has_premise, values = has_premise[rows], outcomes[rows].astype(np.float64)
        excluded_groups = {self._groups.get(column) for column in (*columns, *self._targets)}
        candidates = []
        for name, all_strata in self._strata.items():
            if self._groups[name] in excluded_groups or any(
                (name, column) in self._determined for column in columns
            ):
                continue
            strata = all_strata[is_counted]
            known = strata >= 0
            crude = _compute_difference(0 * strata[known], has_premise[known], values[known])
            adjusted = _compute_difference(strata[known], has_premise[known], values[known])
            kind = crude and adjusted and _classify_adjustment(crude, adjusted)
            if crude and adjusted and kind and not self._is_likely_outcome(name, columns):
                candidates.append((adjusted.value / crude.value, name, kind))
        if not candidates:
            return None
        _, name, kind = min(candidates)
        return sentence(f"findings.{kind}", column=describe_columns(self._dataset, [name]))

    def _is_likely_outcome(self, name: str, columns: Collection[str]) -> bool:
        """Whether the column `name` is an outcome, and `columns` have a grouping but no outcome.

        Survival does not account for the class in which women travelled.
        """
        role, *roles = (
            classify_attribute(self._dataset, self._attributes[column])
            for column in (name, *columns)
            if column in self._attributes
        )
        return role == Role.OUTCOME and Role.GROUPING in roles and Role.OUTCOME not in roles


def _assign_strata(sample: ColumnSample) -> Indices:
    """Return each row's value, or its quantile if there are many numbers. -1 is missing."""
    if sample.numbers is None or sample.value_count <= 2 * _MAX_NUMERIC_STRATA:
        return sample.codes
    is_known = sample.codes >= 0
    edges = np.quantile(sample.codes[is_known], np.linspace(0, 1, _MAX_NUMERIC_STRATA + 1)[1:-1])
    return np.where(is_known, np.searchsorted(edges, sample.codes), -1).astype(np.int32)


def _compute_difference(strata: Indices, has_premise: Flags, values: Floats) -> _Difference | None:
    """Average the difference in `values` over `strata`. None if no stratum has both groups."""
    cells, size = 2 * strata + has_premise, 2 * (strata.max(initial=0) + 1)
    counts, sums, squares = (
        np.bincount(cells, weights, size).reshape(-1, 2) for weights in (None, values, values**2)
    )
    if not (has_both := counts.all(axis=1)).any():
        return None
    counts, sums, squares = counts[has_both], sums[has_both], squares[has_both]
    totals = counts.sum(axis=1)
    weights = counts.prod(axis=1) / totals
    variances = np.maximum(0, squares.sum(axis=1) - sums.sum(axis=1) ** 2 / totals) / (totals - 1)
    weight = weights.sum()
    difference = weights @ np.diff(sums / counts, axis=1)[:, 0] / weight
    return _Difference(difference, np.sqrt(weights @ variances) / weight, weight)


def _classify_adjustment(crude: _Difference, adjusted: _Difference) -> str | None:
    """Return "reverses", "vanishes", or None if the difference persists or cannot be judged."""
    if adjusted.weight < _MIN_RELATIVE_WEIGHT * crude.weight:
        return None
    size, remainder = abs(crude.value), adjusted.value * np.sign(crude.value)
    if size - remainder <= _CRITICAL_SHRINKAGE_Z * adjusted.standard_error:
        return None
    if remainder < -_CRITICAL_Z * adjusted.standard_error:
        return "reverses"
    is_insignificant = remainder <= _CRITICAL_Z * adjusted.standard_error
    return "vanishes" if is_insignificant and remainder < _MAX_REMAINING_FRACTION * size else None
