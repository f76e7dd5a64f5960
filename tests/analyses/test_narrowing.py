"""The fallbacks of an implications page whose stem base exceeds the budget."""

import numpy as np
import pytest
from sites import build_site, format_cross_table

import fcasite
from fcasite.analyses import plan
from fcasite.analyses.registry import load_option_models
from fcasite.project.load import load_project


@pytest.fixture
def build_rules_page(tmp_path, monkeypatch):
    """A function that builds a matrix with a budget too small for 2 ** 20 concepts."""
    monkeypatch.setattr(plan, "AUTOMATIC_STEPS", 20_000_000)

    def build_rules(matrix):
        build = build_site(tmp_path, "contexts: {c: c.csv}", {"c.csv": format_cross_table(matrix)})
        return build.summary["analyses"][
            "c-implications"
        ], tmp_path / "site/analyses/c-implications"

    return build_rules


def test_implications_over_budget_fall_back_to_proper_premises(build_rules_page, tmp_path):
    rare = np.random.default_rng(0).random((20, 4)) < 0.2
    # With a column twice, no branch is Boolean, and the search must visit every concept.
    common = ~np.eye(20, dtype=bool)[:, [0, *range(20)]]
    summary, directory = build_rules_page(np.hstack([common, rare]).tolist())
    base = fcasite.read_context(tmp_path / "c.csv").stem_base(1)
    assert (summary["complete"], summary["min_support"]) == (False, 1)
    assert summary["implications"] == len(base) > 0
    assert fcasite.read_rules(directory / "rules.json", base.context.attributes).equivalent(base)


def test_implications_page_without_frequent_rule_states_min_support(build_rules_page):
    summary, directory = build_rules_page(
        (np.random.default_rng(0).random((2000, 60)) < 0.5).tolist()
    )
    min_support = summary["min_support"]
    assert summary["implications"] == 0
    page = (directory / "index.html").read_text(encoding="utf-8")
    assert "No rule stands out from chance" in page
    assert f"fewer than {min_support:,} objects are left out" in page


def test_implications_of_retail_lower_support_until_non_empty(corpus):
    jobs = plan.plan_jobs(load_project(corpus / "bench" / "retail.dat", load_option_models()))
    summary = jobs[-1].compute_result().summary
    assert summary["implications"] > 0 and summary["min_support"] > 1
