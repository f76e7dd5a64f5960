"""The default part of a large lattice: the lattice of its two or three most related columns."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Indices
from fcasite._core.profiling import encode_row_classes
from fcasite.analyses.findings.restatements import find_column_relations
from fcasite.analyses.findings.source_columns import list_attribute_columns
from fcasite.errors import BudgetExceeded
from fcasite.fca.selection import parts
from fcasite.fca.selection.nesting import compute_scale_lattice
from fcasite.fca.selection.parts import Part
from fcasite.project.model import Dataset

_MAX_SAMPLE_ROWS = 5_000
_MAX_COLUMNS = 100
_MAX_COLUMN_ATTRIBUTES = 12
_MAX_ATTEMPTS = 30
_MAX_CONCEPTS = 40
_MAX_EDGES = 60
_STEPS_PER_ATTEMPT = 200_000_000
_SIGNIFICANCE_LEVEL = 0.05


class RelatedPart(NamedTuple):
    part: Part
    """Its intents have only the attributes of `columns`."""
    columns: list[str]


class _ScaledSample(NamedTuple):
    attributes: list[int]
    codes: Indices
    """For each sampled row, a number for its combination of `attributes`, or -1 if unknown."""


def select_related_part(dataset: Dataset) -> RelatedPart | None:
    """Select the most related columns whose lattice is readable, with `dataset.target` if possible.

    Return None if no two such columns are significantly related.
    """
    if not dataset.scales or dataset.context.graded:
        return None
    samples = _sample_columns(dataset)
    relations = find_column_relations(dataset)
    trivial_pairs = {frozenset(pair) for pair in relations.determined} | {
        frozenset(pair) for group in relations.restated for pair in combinations(group, 2)
    }
    pair_count = math.comb(len(samples), 2)
    scores = {
        pair: score
        for pair in combinations(samples, 2)
        if frozenset(pair) not in trivial_pairs
        and (score := _score_relation(samples[pair[0]].codes, samples[pair[1]].codes, pair_count))
    }
    ranked_pairs = sorted(scores, key=lambda pair: (dataset.target not in pair, -scores[pair]))
    selected = _select_first_readable(dataset, samples, ranked_pairs)
    if selected is None:
        return None
    pair = selected.columns
    # A third column is ranked by its relation to the target, or else to both columns.
    anchors = [name for name in pair if name == dataset.target] or pair
    third_scores = {
        name: sum(scores.get((name, other), scores.get((other, name), 0)) for other in anchors)
        for name in samples
        if name not in pair and trivial_pairs.isdisjoint(frozenset((name, o)) for o in pair)
    }
    best_score = max(third_scores.values(), default=0)
    triples = [(*pair, name) for name, score in third_scores.items() if score == best_score > 0]
    return _select_first_readable(dataset, samples, triples) or selected


def _sample_columns(dataset: Dataset) -> dict[str, _ScaledSample]:
    """Sample the target and the first other columns that have few attributes."""
    context = dataset.context
    row_count, attribute_count = context.shape
    rows = np.random.default_rng(0).choice(row_count, min(row_count, _MAX_SAMPLE_ROWS), False)
    attributes_by_column: dict[str, list[int]] = {}
    for index, name in enumerate(list_attribute_columns(dataset)):
        attributes_by_column.setdefault(name, []).append(index)
    names = [name for name, a in attributes_by_column.items() if len(a) <= _MAX_COLUMN_ATTRIBUTES]
    flags = bits.unpack_flags(context.rows[rows], attribute_count)
    samples = {}
    for name in sorted(names, key=lambda name: name != dataset.target)[:_MAX_COLUMNS]:
        attributes = attributes_by_column[name]
        is_known = bits.unpack_flags(context.known_columns[attributes], row_count)[:, rows]
        codes = encode_row_classes(np.ascontiguousarray(flags[:, attributes].T, np.int32))
        samples[name] = _ScaledSample(attributes, np.where(is_known.all(axis=0), codes, -1))
    return samples


def _score_relation(first: Indices, second: Indices, test_count: int) -> float:
    """Return the G statistic less its degrees of freedom, or 0 unless it is significant."""
    shape = first.max() + 2, second.max() + 2
    cells = np.bincount((first + 1) * shape[1] + second + 1, minlength=shape[0] * shape[1])
    counts = cells.reshape(shape)[1:, 1:]
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 0
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    statistic = 2 * (counts * np.log(np.maximum(counts, 1) / expected)).sum()
    degrees = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    # Laurent and Massart's upper bound on a quantile of the chi-squared distribution.
    log_odds = math.log(test_count / _SIGNIFICANCE_LEVEL)
    excess = float(statistic - degrees)
    return excess if excess > 2 * (math.sqrt(degrees * log_odds) + log_odds) else 0


def _select_first_readable(
    dataset: Dataset, samples: dict[str, _ScaledSample], candidates: Sequence[Sequence[str]]
) -> RelatedPart | None:
    """Select the first of `candidates` whose non-empty concepts make a readable diagram."""
    context = dataset.context
    for names in candidates[:_MAX_ATTEMPTS]:
        indices = np.array(sorted(m for name in names for m in samples[name].attributes), np.int32)
        try:
            lattice = compute_scale_lattice(
                context, [context.attributes[m] for m in indices], _STEPS_PER_ATTEMPT
            )
        except BudgetExceeded:
            continue
        non_empty = np.flatnonzero(lattice.supports)
        if len(non_empty) > _MAX_CONCEPTS:
            continue
        intents = bits.renumber_members(lattice.intents(non_empty), indices, context.shape[1])
        part = parts.create_part(context, intents, "related", 0)
        if len(part.edges) <= _MAX_EDGES:
            return RelatedPart(part, list(names))
    return None
