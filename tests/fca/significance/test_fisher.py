"""Fisher's exact test and Wilson's interval, against SciPy."""

import numpy as np
import pytest
from scipy import stats

from fcasite.fca.significance.fisher import compute_log_p_values, compute_wilson_intervals


@pytest.mark.parametrize("max_cell", [3, 40, 3000, 60_000])
def test_p_values_equal_scipy(max_cell):
    a, b, c, d = np.random.default_rng(max_cell).integers(0, max_cell, (4, 60))
    d = np.where(np.arange(60) % 2, d, b * c // np.maximum(a, 1) % (4 * max_cell)) + 1
    expected = stats.hypergeom.logsf(a - 1, a + b + c + d, a + c, a + b)
    actual = compute_log_p_values(a, a + b, a + c, a + b + c + d)
    assert actual == pytest.approx(expected, rel=1e-7, abs=1e-8)


def test_tea_tasting_experiment_has_published_p_values():
    p_values = np.exp(compute_log_p_values([4, 3, 0], 4, 4, 8))
    assert p_values == pytest.approx([1 / 70, 17 / 70, 1])


def test_inconsistent_counts_raise():
    with pytest.raises(ValueError, match="negative cell"):
        compute_log_p_values(5, 4, 6, 10)


@pytest.mark.parametrize(("positives", "total"), [(0, 7), (7, 7), (339, 466), (1, 10_000)])
def test_wilson_interval_equals_scipy(positives, total):
    expected = stats.binomtest(positives, total).proportion_ci(method="wilson")
    assert compute_wilson_intervals(positives, total) == pytest.approx(tuple(expected))


def test_wilson_interval_of_no_rows_is_the_unit_interval():
    assert compute_wilson_intervals(0, 0) == (0, 1)
