import numpy as np
import pytest
from tables import find_minimal_determinants, to_pairs

from fcasite.errors import InputError
from fcasite.fca.tables.table import Table


def generate_related_cells(seed, max_rows):
    """Random columns, and columns that are monotonic in those except for at most one cell."""
    rng = np.random.default_rng(seed)
    rows = rng.integers(1, max_rows)
    columns = list(rng.integers(0, rng.integers(2, 40), (3, rows)))
    for _ in range(3):
        column = rng.choice([-1, 0, 1, 1], len(columns)) @ columns // rng.integers(1, 9)
        column[rng.integers(rows)] += rng.integers(2)
        columns.append(column)
    return {f"c{i}": column for i, column in enumerate(columns)}


@pytest.mark.parametrize("falling", [False, True])
@pytest.mark.parametrize(("max_rows", "seeds"), [(10, 40), (400, 25)])
def test_order_dependencies_match_brute_force(falling, max_rows, seeds):
    for seed in range(seeds):
        cells = generate_related_cells(seed, max_rows)
        less_equal = {name: column[:, None] <= column for name, column in cells.items()}

        def is_dependency(determinant, dependent, less_equal=less_equal):
            expected = less_equal[dependent].T if falling else less_equal[dependent]
            return (expected | ~np.all([less_equal[name] for name in determinant], axis=0)).all()

        dependencies = Table(cells).order_dependencies(falling=falling)
        assert to_pairs(dependencies) == find_minimal_determinants(cells, is_dependency)


def format_dependencies(table, **options):
    return list(map(str, Table(table).order_dependencies(**options)))


def test_order_dependencies_compare_parsed_numbers_and_dates():
    table = {"day": ["30.1.2024", "2.2.2024", "1.3.2024"], "count": ["9", "10", "10.0"]}
    assert format_dependencies(table) == ["day -> count"]


def test_order_dependencies_include_words_only_with_orders():
    table = {"size": ["small", "medium", "large", "large"], "kg": [1, 5, 20, 30]}
    assert format_dependencies(table) == []
    assert format_dependencies(table, orders={"Size": ["small", "medium", "large"]}) == [
        "kg -> size"
    ]
    with pytest.raises(InputError, match='"medium"'):
        format_dependencies(table, orders={"size": ["small", "large"]})


def test_order_dependencies_sort_missing_cells_first():
    table = {"x": ["", "1", "2", "3"], "up": ["NA", "5", "5", "6"], "down": ["", "6", "5", "5"]}
    assert "x -> up" in format_dependencies(table, missing=["NA"])
    assert "x -> down" in format_dependencies(table, falling=True)


def test_order_dependencies_exclude_overlapping_ranges():
    assert format_dependencies({"x": [1, 2, 3], "y": ["< 100", "< 100", "200"]}) == ["x -> y"]
    assert format_dependencies({"x": [1, 2, 3], "y": ["< 100", "50", "200"]}) == []


def test_order_dependencies_exclude_integers_beyond_float_precision():
    assert format_dependencies({"x": [1, 2], "serial": [10**17 + 1, 10**17]}) == []
