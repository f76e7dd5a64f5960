import json

import markdown
import pytest
from sites import PLANETS, SPECIAL_NAMES, format_contranominal, format_cross_table, write_files

from fcasite import InputError, diff


@pytest.fixture
def moonless_pluto(tmp_path):
    text = PLANETS.read_text(encoding="utf-8")
    write_files(tmp_path, {"new.cxt": text.replace("X...XX.", "X...X.X")})
    return str(PLANETS), "new.cxt"


def test_diff_reports_removed_rule_with_counterexample(cli, moonless_pluto):
    result = cli("diff", *moonless_pluto)
    assert result.exit_code == 0
    assert "far -> moon (support 5), broken by Pluto" in result.stdout
    assert "Pluto gained no moon and lost moon" in result.stdout
    assert cli("diff", *moonless_pluto, "--exit-code").exit_code == 1


def test_diff_json_has_counts_and_items(cli, moonless_pluto):
    changes = json.loads(cli("diff", *moonless_pluto, "--format", "json").stdout)
    assert changes["changed"]
    assert changes["contexts"]["new"]["rules"]["went"]["items"][0] == {
        "premise": ["far"],
        "conclusion": ["moon"],
        "support": 5,
        "counterexamples": {"count": 1, "items": ["Pluto"]},
        "undecided": 0,
    }


def test_diff_of_converted_file_reports_no_change(cli):
    cli("convert", str(PLANETS), "planets.csv")
    result = cli("diff", str(PLANETS), "planets.csv", "--exit-code")
    assert (result.exit_code, result.stdout) == (0, "planets: no change\n")


def test_diff_markdown_escapes_names(cli, tmp_path):
    names = [*SPECIAL_NAMES, "`` @all [a](b) *c*`"]
    new = format_cross_table([[g != m for m in range(11)] for g in range(11)], names, names)
    write_files(tmp_path, {"old.csv": format_cross_table([[1, 0], [0, 1]]), "new.csv": new})
    html = markdown.markdown(cli("diff", "old.csv", "new.csv", "--format", "markdown").stdout)
    assert "<code>`` @all [a](b) *c*`</code>" in html
    assert "&lt;script" in html
    assert not [tag for tag in ("<script", "<img", "<a ", "<em") if tag in html]


def test_diff_of_bare_tables_uses_same_thresholds(tmp_path):
    def format_table(weights):
        return "weight,colour\n" + "".join(f"{w}.5,{'red' if w % 3 else 'tan'}\n" for w in weights)

    write_files(
        tmp_path,
        {
            "old.csv": format_table(range(40)),
            "new.csv": format_table([*range(100, 160), *range(40)]),
        },
    )
    (changes,) = diff(tmp_path / "old.csv", tmp_path / "new.csv").contexts.values()
    assert changes.attributes.came.count == changes.attributes.went.count == 0
    assert (changes.objects.came.count, changes.objects.went.count) == (60, 0)


def test_diff_of_projects_matches_contexts_and_redacts_names(cli, tmp_path):
    write_files(
        tmp_path,
        {
            "old/fcasite.yaml": "contexts: {p: {table: {Secret: [a, b], A: [c]}}, o: {order: 1}}",
            "new/fcasite.yaml": """
                contexts:
                  p: {table: {Secret: [a], A: [b, c]}, hide_objects: true}
                  n: {order: 1<2}""",
        },
    )
    output = cli("diff", "old", "new").stdout
    assert "a -> b (support 1), broken by row 1" in output
    assert "n: this context came\n\no: this context went" in output
    assert "Secret" not in output


def test_diff_of_fuzzy_contexts_compares_grades(cli, tmp_path):
    project = "contexts: {p: {source: p.csv, logic: goedel}}"
    for name, rest in (("old", "1"), ("new", "0.5")):
        format_table = f",pain,rest\nAnn,1,{rest}\nBob,0.5,0.5\nCy,0,1\n"
        write_files(tmp_path / name, {"fcasite.yaml": project, "p.csv": format_table})
    (changes,) = diff(tmp_path / "old", tmp_path / "new").contexts.values()
    assert [edit.object for edit in changes.changed_objects.items] == ["Ann"]
    assert changes.rules.went.items[0].counterexamples.items == ["Ann"]


def test_diff_over_budget_suggests_min_support(tmp_path):
    write_files(tmp_path, {"wide.csv": format_contranominal(30)})
    with pytest.raises(InputError, match="--min-support"):
        diff(tmp_path / "wide.csv", tmp_path / "wide.csv", budget=10**6)
    assert not diff(tmp_path / "wide.csv", tmp_path / "wide.csv", min_support=28, budget=10**8)
