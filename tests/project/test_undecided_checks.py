"""A check with more undecided rows than decided ones does not pass."""

from xml.etree import ElementTree

import pytest
from sites import read_summary, write_files

PROJECT = """
contexts:
  people: {source: people.csv, scales: nominal}
checks:
  - rule: "Smoker: yes -> Cough: yes"
"""


def write_project(directory, example_count, counterexample_count, undecided_count):
    rows = (
        ["yes,yes"] * example_count
        + ["yes,no"] * counterexample_count
        + ["yes,"] * undecided_count
        + ["no,no"] * 9
    )
    table = "\n".join(["Smoker,Cough", *rows])
    write_files(directory, {"fcasite.yaml": PROJECT, "people.csv": table})


def test_undecided_check_is_reported_and_fails_with_strict(cli, tmp_path):
    write_project(tmp_path, 2, 0, 3)
    result = cli("check")
    assert result.exit_code == 0
    assert "is undecided: it has more undecided rows (3) than decided ones (2)" in result.output
    assert "Checks: 1 undecided, 0 passed, 0 failed." in result.output
    assert cli("check", "--strict").exit_code == cli("build", "--strict").exit_code == 1


def test_check_with_equal_decided_and_undecided_rows_passes(cli, tmp_path):
    write_project(tmp_path, 2, 0, 2)
    assert cli("check", "--strict").exit_code == 0


def test_mostly_undecided_check_with_counterexample_fails(cli, tmp_path):
    write_project(tmp_path, 1, 1, 3)
    result = cli("check")
    assert result.exit_code == 1
    assert "has more undecided rows (3) than decided ones (2), and fails." in result.output


@pytest.mark.parametrize(("options", "tag"), [([], "skipped"), (["--strict"], "failure")])
def test_junit_reports_undecided_check_as_skipped_or_failure(cli, tmp_path, options, tag):
    write_project(tmp_path, 2, 0, 3)
    cli("check", "--junit", "checks.xml", *options)
    report = ElementTree.parse(tmp_path / "checks.xml")
    element = report.find(f".//testcase[@classname='people']/{tag}")
    assert element.get("message") == "It has more undecided rows (3) than decided ones (2)."


def test_page_and_summary_report_undecided_check(cli, tmp_path):
    write_project(tmp_path, 2, 0, 3)
    cli("build")
    assert read_summary(tmp_path / "site")["analyses"]["people-checks"]["undecided"] == 1
    page = (tmp_path / "site/analyses/people-checks/index.html").read_text(encoding="utf-8")
    assert "Missing cells leave one check undecided" in page
    assert "more rows undecided (3) than decided (2)" in page
    assert "Holds" not in page
