"""Findings and rule tables make no claim that depends on unknown cells."""

import numpy as np
import pytest
from sites import build_site, format_csv, read_csv, read_summary

from fcasite.analyses.context.findings import find_findings
from fcasite.analyses.registry import load_option_models
from fcasite.fca.context import Context
from fcasite.project.load import load_project
from fcasite.project.model import Dataset
from fcasite.site.i18n import Translator, load_messages
from fcasite.site.theme import THEMES


def build_rules(directory, rows, context="", analysis=""):
    """Build the implications of `rows`, and return the dataset and a reader of its tables."""
    project = f"""
    contexts:
      data: {{source: data.csv, {context}}}
    analyses:
      rules: {{type: implications, {analysis}}}
    """
    build_site(directory, project, {"data.csv": format_csv(rows)})

    def read_table(name):
        return read_csv(directory / "site/analyses/rules" / f"{name}.csv")[1:]

    return load_project(directory, load_option_models()).datasets["data"], read_table


def select_findings(dataset):
    return find_findings(dataset, (), None).findings


def test_column_missing_for_most_of_a_group_gives_no_finding_and_no_law(tmp_path):
    women = [["F", "" if index > 1 else "no", "AB"[index % 2]] for index in range(40)]
    men = [["M", "no", "A"]] * 10 + [["M", "yes", "A"]] * 10 + [["M", "yes", "B"]] * 20
    dataset, read_table = build_rules(tmp_path, [["Sex", "Smoker", "Site"], *women, *men])
    assert not any("Sex" in finding["columns"] for finding in select_findings(dataset))
    assert not [row for row in read_table("rules") if row[1] == "Sex: M"]
    assert not [row for row in read_table("never") if "Sex: F" in row[0]]
    assert [row[1:] for row in read_table("inconclusive") if row[0].startswith("Smoker")] == [
        ["Sex: M", "30", "38"]
    ]
    assert read_summary(tmp_path / "site")["analyses"]["rules"]["inconclusive"] >= 1


@pytest.mark.parametrize(
    "analysis",
    ["", "background: none", "base: proper-premises, conclusion: q2", "base: minimal-generators"],
)
def test_lowest_ordinal_threshold_is_in_no_finding_and_no_rule(tmp_path, analysis):
    answers = [["agree", "agree"], ["neutral", "disagree"], ["disagree", "neutral"]] * 10
    rows = [["q1", "q2", "team"], *([*row, "x"] for row in answers), *[["", "", "y"]] * 4]
    rows += [["disagree", "", "x"], ["disagree", "neutral", "y"]]
    scale = "{type: ordinal, order: [disagree, neutral, agree]}"
    context = f"scales: {{q1: {scale}, q2: {scale}, team: nominal}}, "
    context += "background: ['q1 >= agree -> q2 >= disagree, team: x']"
    dataset, read_table = build_rules(tmp_path, rows, context, analysis)
    assert "q2 ≥ disagree" in dataset.context.attributes
    assert any(row[0] == "q1 ≥ agree" and "q2 ≥ agree" in row[1] for row in read_table("rules"))
    tables = [read_table(name) for name in ("rules", "never", "hidden")]
    assert select_findings(dataset)
    assert "disagree" not in str([tables, select_findings(dataset)])


def test_imported_rule_is_counted_among_rows_where_both_sides_are_known(tmp_path):
    rows = [["a", "b"], *[["p", "q"]] * 9, ["p", ""], *[["r", "s"]] * 5, ["r", "q"], ["r", ""]]
    (tmp_path / "given.txt").write_text("a: p -> b: q\na: r -> b: s\n")
    _, read_table = build_rules(tmp_path, rows, "scales: nominal", "source: given.txt")
    assert read_table("rules") == [["a: p", "b: q", "9", "1"]]
    assert read_table("broken") == [["a: r", "b: s", "1", "1"]]


@pytest.mark.parametrize("seed", range(20))
def test_finding_counts_match_brute_force(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.random((200, 6)) < 0.4
    matrix[:, 1] |= matrix[:, 0]
    matrix[:, 3] |= matrix[:, 2] & (rng.random(200) < 0.97)
    matrix[:, 5] |= matrix[:, 4] & matrix[:, 2]
    unknown = rng.random(matrix.shape) < 0.08
    context = Context(matrix, unknown=unknown)
    results = select_findings(Dataset("random", "Random", context, "cross"))
    assert any(each["unknown_count"] for each in results)
    for finding in results:
        premise, conclusion = (
            context.attribute_names.indices(finding[side]) for side in ("premise", "conclusion")
        )
        known = ~unknown[:, [*premise, *conclusion]].any(axis=1)
        has_premise = (matrix & ~unknown)[:, premise].all(axis=1)
        both = known & has_premise & matrix[:, conclusion].all(axis=1)
        assert finding["support"] == both.sum()
        assert finding["premise_support"] == (known & has_premise).sum()
        assert finding["unknown_count"] == (has_premise & ~known).sum()
        assert finding["baseline"] == pytest.approx(matrix[known][:, conclusion].mean())


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "Every object that is far and has <small> has a moon."),
        ("de", "Wo „is far und hat <small>“ gilt, gilt immer auch „has a moon“."),
    ],
)
def test_phrases_are_used_when_an_attribute_has_none(language, expected):
    rows = [[1, 1, 1]] * 10 + [[1, 0, 0], [0, 1, 0], [1, 0, 1], [0, 1, 1], [0, 0, 1]] * 5
    context = Context(rows, attributes=["far", "<small>", "moon"])
    phrases = {"far": "is far", "moon": "has a moon"}
    finding = select_findings(Dataset("planets", "Planets", context, "cross", phrases=phrases))[0]
    text = Translator(load_messages([THEMES / "default/text"], language))
    assert text.format_message(finding["sentence"]).striptags() == expected
