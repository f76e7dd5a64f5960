"""Random many-valued tables, and brute-force definitions of their dependencies."""

from collections import Counter, defaultdict

import numpy as np
import oracles


def generate_cells(seed, max_rows, max_columns=7):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(0, max_rows), rng.integers(1, max_columns + 1)
    return {f"c{i}": rng.integers(0, rng.integers(1, 7), rows).tolist() for i in range(columns)}


def project_rows(cells, columns):
    """Each row's cells in these columns."""
    return [tuple(cells[c][row] for c in sorted(columns)) for row in range(len(cells["c0"]))]


def count_exceptions(cells, determinant, dependent):
    """The minimum number of rows to remove for the dependency to hold."""
    groups = defaultdict(Counter)
    for left, right in zip(project_rows(cells, determinant), cells[dependent], strict=True):
        groups[left][right] += 1
    return sum(group.total() - max(group.values()) for group in groups.values())


def compute_closure(cells, columns):
    return frozenset(c for c in cells if not count_exceptions(cells, columns, c))


def find_minimal_determinants(cells, holds):
    """The (determinant, dependent) pairs that are minimal with `holds(determinant, dependent)`."""
    return {
        (determinant, dependent)
        for dependent in cells
        for determinant in oracles.find_minimal_subsets(
            set(cells) - {dependent}, lambda subset, d=dependent: holds(subset, d)
        )
    }


def to_pairs(dependencies):
    """Convert to the format of `find_minimal_determinants`, and assert that none repeats."""
    pairs = {(frozenset(d.determinant), d.dependent) for d in dependencies}
    assert len(pairs) == len(dependencies)
    return pairs
