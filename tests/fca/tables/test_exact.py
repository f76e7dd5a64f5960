import numpy as np
import oracles
import pytest
from tables import (
    count_exceptions,
    find_minimal_determinants,
    generate_cells,
    project_rows,
    to_pairs,
)

from fcasite._core.budget import Budget
from fcasite.errors import InputError
from fcasite.fca.tables.dependencies import Dependency
from fcasite.fca.tables.table import Table


@pytest.mark.parametrize(("max_rows", "seeds"), [(12, 150), (90, 20)])
def test_dependencies_and_keys_match_brute_force(max_rows, seeds):
    for seed in range(seeds):
        cells = generate_cells(seed, max_rows)
        table = Table(cells)
        expected = find_minimal_determinants(
            cells, lambda x, y, c=cells: not count_exceptions(c, x, y)
        )
        assert to_pairs(table.dependencies()) == expected
        keys = oracles.find_minimal_subsets(
            cells, lambda x, c=cells: len(set(project_rows(c, x))) == len(c["c0"])
        )
        assert sorted(map(sorted, table.keys())) == sorted(map(sorted, keys))


@pytest.mark.parametrize("seed", range(3))
def test_dependencies_of_long_table_detect_violation_in_last_row(seed):
    a, b, c = np.random.default_rng(seed).integers(0, 40, (3, 20_000))
    cells = {"a": a, "b": b, "c": c, "sum": a + b, "nearly": a + b + c, "half": c // 2}
    cells["nearly"][-1] += 1
    for column in "a", "b", "c", "sum", "half":
        cells[column][-1] = cells[column][-2]

    def count_classes(columns):
        return np.unique(sum(cells[name] << 8 * i for i, name in enumerate(columns))).size

    def is_dependency(x, y):
        return count_classes(x) == count_classes([*x, y])

    assert to_pairs(Table(cells).dependencies()) == find_minimal_determinants(cells, is_dependency)


@pytest.mark.parametrize("max_error", [0, 0.1])
def test_dependencies_with_repeated_rows_need_no_extra_budget(max_error):
    rows = np.random.default_rng(0).integers(0, 4, (8, 50))
    table = Table(dict(zip("abcdefgh", rows, strict=True)))
    repeated_table = Table(dict(zip("abcdefgh", np.tile(rows, 100), strict=True)))
    expected = to_pairs(table.dependencies(max_error, budget=(budget := Budget())))
    assert to_pairs(repeated_table.dependencies(max_error, budget=budget.spent)) == expected


@pytest.mark.parametrize("max_error", [0, 0.1])
def test_max_length_filters_dependencies_and_keys(max_error):
    for seed in range(60):
        table, max_length = Table(generate_cells(seed, 30)), seed % 4
        expected = {d for d in table.dependencies(max_error) if len(d.determinant) <= max_length}
        assert set(table.dependencies(max_error, max_length=max_length)) == expected
        keys = table.keys()
        assert set(table.keys(max_length=max_length)) == {
            key for key in keys if len(key) <= max_length
        }
    with pytest.raises(InputError, match="max_length cannot be -1"):
        table.dependencies(max_length=-1)


def test_table_with_duplicate_rows_has_no_key():
    table = Table({"A": "xyxzx", "B": "11121"})
    assert table.duplicates().tolist() == [[2, 0], [4, 0]]
    assert list(table.keys()) == []
    assert list(table.distinct().keys()) == [("A",)]


def test_duplicates_of_wide_table_compare_all_columns():
    cells = {f"c{i}": [0, 1, 0, 0] for i in range(130)}
    assert Table({"first": "aaba", **cells}).duplicates().tolist() == [[3, 0]]


@pytest.mark.parametrize("constants", [60, 125, 300])
def test_dependencies_across_word_boundaries_are_correct(constants):
    padding = {f"k{i}": "kkkk" for i in range(constants)}
    table = Table({"A": [1, 1, 3, 9], **padding, "B": [1, 2, 3, 7], "C": [2, 5, 7, 7]})
    assert set(table.dependencies()) == {
        Dependency(("B",), "A"),
        Dependency(("B",), "C"),
        Dependency(("A", "C"), "B"),
        *(Dependency((), name) for name in padding),
    }
    assert list(table.keys()) == [("B",), ("A", "C")]


def test_table_without_columns_has_no_dependencies():
    assert list(Table({}).dependencies()) == []
