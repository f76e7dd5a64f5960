import pytest
from tables import (
    count_exceptions,
    find_minimal_determinants,
    generate_cells,
    project_rows,
    to_pairs,
)

from fcasite.errors import BudgetExceeded, InputError
from fcasite.fca.tables.dependencies import Dependency, count_tolerated_rows
from fcasite.fca.tables.table import Table


@pytest.mark.parametrize("percent", [5, 20, 50])
def test_approximate_dependencies_match_brute_force(percent):
    for seed in range(40):
        cells = generate_cells(seed, 60, 6)
        max_exceptions = len(cells["c0"]) * percent // 100
        result = Table(cells).dependencies(f"{percent}%")
        assert to_pairs(result) == find_minimal_determinants(
            cells,
            lambda x, y, c=cells, max_exceptions=max_exceptions: (
                count_exceptions(c, x, y) <= max_exceptions
            ),
        )
        assert all(
            d.exceptions == count_exceptions(cells, d.determinant, d.dependent) for d in result
        )


@pytest.mark.parametrize("constants", [60, 125, 300])
def test_approximate_dependencies_across_word_boundaries_are_correct(constants):
    padding = {f"k{i}": "k" * 6 for i in range(constants)}
    result = Table({"zip": "111222", **padding, "city": "aaabbc"}).dependencies("20%")
    assert [d for d in result if d.determinant] == [
        Dependency(("city",), "zip"),
        Dependency(("zip",), "city", exceptions=1),
    ]


def test_tolerated_row_count_includes_limit():
    assert count_tolerated_rows(0.29, 100) == count_tolerated_rows("29%", 100) == 29
    assert count_tolerated_rows("1%", 199) == 1


@pytest.mark.parametrize("max_error", [1, 5, -0.1, "100%", "few", "nan", "inf"])
def test_dependencies_with_invalid_max_error_raise_input_error(max_error):
    with pytest.raises(InputError, match=str(max_error)):
        Table({"A": "ab"}).dependencies(max_error)


def test_approximate_dependencies_with_small_budget_raise_budget_exceeded():
    with pytest.raises(BudgetExceeded):
        Table({"A": "aabbcc", "B": "ababab"}).dependencies(0.2, budget=10)


def test_violations_report_outlier_row_and_majority_witness():
    cities = ["Bern", "Berm", "Basel", "Bern", "Chur"]
    result = Table({"zip": [3000, 3000, 4000, 3000, 7000], "city": cities}).violations(
        "zip", "city"
    )
    assert (result.rows.tolist(), result.witnesses.tolist()) == ([1], [0])
    assert (result.agreeing.tolist(), result.support) == ([2], 3)
    assert (result.holds, result.error, result.confidence) == (False, 0.2, 0.8)


def test_violations_with_tie_report_globally_rarer_value():
    table = Table({"order": "112", "city": ["Berm", "Bern", "Bern"]})
    assert table.violations("order", "city").rows.tolist() == [0]


def test_violations_are_minimum_row_set_to_remove():
    for seed in range(150):
        cells = generate_cells(seed, 30, 4)
        dependent, *determinant = cells
        result = Table(cells).violations(determinant, dependent)
        assert len(result.rows) == count_exceptions(cells, determinant, dependent)
        remaining_cells = {
            c: [v for index, v in enumerate(cells[c]) if index not in result.rows] for c in cells
        }
        assert not count_exceptions(remaining_cells, determinant, dependent)
        determinant_values = project_rows(cells, determinant)
        assert result.support == sum(
            determinant_values.count(group) > 1 for group in determinant_values
        )
        for row, witness in zip(result.rows, result.witnesses, strict=True):
            assert determinant_values[row] == determinant_values[witness]
            assert witness not in result.rows
