import pytest

from fcasite.analyses.budgets import Work
from fcasite.errors import BudgetExceeded


def create_computation(threshold, attempts):
    def compute_level(level, budget):
        attempts.append(level)
        budget.spend(1 if level >= threshold else 10**6)
        return level

    return compute_level


def test_run_within_budget_under_budget_keeps_level():
    attempts = []
    assert (
        Work(1000, may_narrow=True).run_within_budget(create_computation(0, attempts), 2, 100) == 2
    )
    assert attempts == [2]


def test_run_within_budget_without_narrowing_raises():
    with pytest.raises(BudgetExceeded):
        Work(1000).run_within_budget(create_computation(5, []), 0, 100)


@pytest.mark.parametrize("threshold", [1, 2, 40, 900, 1000])
def test_run_within_budget_over_budget_finds_near_minimal_level(threshold):
    attempts = []
    level = Work(1000, may_narrow=True).run_within_budget(
        create_computation(threshold, attempts), 0, 1000
    )
    assert threshold <= level <= 1.3 * threshold + 1
    assert len(attempts) <= 11
