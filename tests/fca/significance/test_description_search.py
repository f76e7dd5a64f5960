"""The search for productive descriptions, against brute force."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from fcasite import Budget, BudgetExceeded, Context
from fcasite._core import bits
from fcasite.fca.significance import search
from fcasite.fca.significance.fisher import compute_log_p_values
from fcasite.fca.significance.search import search_productive_descriptions


def create_case(seed, row_count, attribute_count, target_count):
    """Return a context, and targets whose rates depend on conjunctions of its attributes."""
    random = np.random.default_rng(seed)
    matrix = random.random((row_count, attribute_count)) < random.uniform(0.3, 0.9, attribute_count)
    matrix[:, -1] = matrix[:, 0]
    unknown_rates = random.choice([0, 0.05, 0.5], attribute_count, p=[0.5, 0.3, 0.2]) * (seed % 2)
    context = Context(matrix, unknown=random.random(matrix.shape) < unknown_rates)
    shape = (target_count, row_count)
    targets = random.random(shape) < 0.1
    for target in targets:
        for length in random.integers(2, 5, 2):
            target |= matrix[:, random.choice(attribute_count, length, replace=False)].all(axis=1)
    return context, targets, random.random(shape) < random.choice([0.8, 1])


def search_by_brute_force(context, targets, known, options):
    matrix, unknown, groups = context.matrix, context.unknown_matrix, options["groups"]
    candidates = [
        (target, list(description))
        for target, excluded in enumerate(options["excluded_groups"])
        for length in range(1, options["max_length"] + 1)
        for description in combinations(np.flatnonzero(~np.isin(groups, excluded)), length)
        if np.bincount(groups[list(description)]).max() <= 1 + options["allow_intervals"]
    ]
    counts = Counter(len(description) for _, description in candidates)
    results = [[] for _ in targets]
    for target, description in candidates:
        rows = known[target] & ~unknown[:, description].any(axis=1)
        cells, outcome = matrix[rows][:, description], targets[target][rows]
        support, positives = cells.all(axis=1).sum(), outcome[cells.all(axis=1)].sum()
        parents = np.array([np.delete(cells, i, 1).all(axis=1) for i in range(len(description))])
        log_p_value = compute_log_p_values(
            positives, support, (parents & outcome).sum(axis=1), parents.sum(axis=1)
        ).max()
        level = 0.05 / (len(counts) * counts[len(description)] * options["extra_candidates"])
        if support and (log_p_value <= np.log(level) or not options["significant"]):
            gain = (positives * len(outcome) - support * outcome.sum()) / len(outcome)
            statistics = (support, positives, len(outcome), outcome.sum(), log_p_value)
            quality = gain / known[target].sum()
            results[target].append((target, description, *statistics, quality))
    return [
        row
        for rows in results
        for row in sorted(rows, key=lambda row: (-row[-1], len(row[1]), row[1]))[: options["top"]]
    ]


def search_rows(context, targets, known, **options):
    result = search_productive_descriptions(
        context, bits.pack_flags(targets), bits.pack_flags(known), **options
    )
    flags = bits.unpack_flags(result.attribute_sets, context.shape[1])
    descriptions = [np.flatnonzero(row).tolist() for row in flags]
    counts = (result.supports, result.positives, result.totals, result.total_positives)
    scores = (result.log_p_values, result.qualities)
    return list(zip(result.target_indices, descriptions, *counts, *scores, strict=True))


@pytest.mark.parametrize("significant", [True, False])
@pytest.mark.parametrize("seed", range(40))
def test_search_equals_brute_force(seed, significant, monkeypatch):
    if seed % 3:
        monkeypatch.setattr(search, "_MAX_UNDIVIDED_STEPS", 0)
    random = np.random.default_rng(seed)
    row_count = random.choice([256, 700, 1500] if significant else [5, 64, 129, 700])
    context, targets, known = create_case(seed, row_count, 8, random.integers(1, 4))
    options = {
        "max_length": int(random.choice([1, 2, 3, 3, 4, 5])),
        "groups": random.integers(0, 10, 8).astype(np.int32),
        "excluded_groups": [[random.integers(10)] for _ in targets],
        "top": int(random.choice([1, 4, 15, 1000])),
        "extra_candidates": int(random.choice([1, 20])),
        "allow_intervals": bool(random.integers(2)),
        "significant": significant,
    }
    expected = search_by_brute_force(context, targets, known, options)
    assert expected
    assert search_rows(context, targets, known, **options) == expected


def test_result_and_steps_do_not_depend_on_thread_count(monkeypatch):
    monkeypatch.setattr(search, "_MAX_UNDIVIDED_STEPS", 0)
    case, runs = create_case(1, 5000, 70, 1), []
    for thread_count in "1", "3":
        monkeypatch.setenv("FCASITE_THREADS", thread_count)
        budget = Budget()
        runs.append((search_rows(*case, max_length=3, top=20, budget=budget), budget.spent))
    assert runs[0][0]
    assert runs[0] == runs[1]


def test_search_stops_at_budget():
    with pytest.raises(BudgetExceeded):
        search_rows(*create_case(0, 5000, 70, 1), max_length=4, top=1000, budget=100_000)


@pytest.mark.parametrize("shape", [(0, 3), (5, 0), (70, 3)])
@pytest.mark.parametrize("target_count", [0, 2])
@pytest.mark.parametrize(("is_positive", "is_known"), [(True, True), (False, True), (True, False)])
def test_constant_input_has_no_description(shape, target_count, is_positive, is_known):
    targets = np.full((target_count, shape[0]), is_positive)
    known = np.full(targets.shape, is_known)
    assert search_rows(Context(np.ones(shape, bool)), targets, known, max_length=3, top=5) == []
