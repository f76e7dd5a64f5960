"""A missing cell stays unknown through every transform and on every page."""

from itertools import product

import pytest
from projects import load_test_project
from sites import build_site, read_all_text, read_csv

from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.ruleset import pack_rules

PETS = "Name,Kind,kg\nRex,dog,30\nKit,cat,\nWho,,4\n"
CONTEXTS = """
contexts:
  pets: {source: pets.csv, objects: Name, scales: {Kind: nominal, kg: {type: nominal, label: Mass}}}
  other: {table: {Bo: ["Kind: cat", "Kind: dog", "Mass: 4", "Mass: 30"]}}
  turned: {from: pets, transpose: yes}
"""


def get_crosses_and_unknown_cells(dataset):
    """Return the crosses and the unknown cells, each as a set of (object, attribute)."""
    context = dataset.context
    claims = pack_rules(context.attribute_names, [((), {m}) for m in context.attributes])
    matches = RuleEvaluator(context).match_rules(claims)
    return [
        {
            (g, m)
            for m, objects in zip(
                context.attributes, context.object_names.unpack(sets), strict=True
            )
            for g in objects
        }
        for sets in (matches.examples, matches.undecided)
    ]


UNKNOWN = {
    *product(["Kit"], ["Mass: 4", "Mass: 30"]),
    *product(["Who"], ["Kind: cat", "Kind: dog"]),
}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("from: pets", UNKNOWN),
        ("from: turned", {(m, g) for g, m in UNKNOWN}),
        ("from: turned, transpose: yes", UNKNOWN),
        ("from: pets, complement: yes", {(g, f"not {m}") for g, m in UNKNOWN}),
        ("from: turned, complement: yes", {(m, f"not {g}") for g, m in UNKNOWN}),
        ("from: turned, rows: ['Mass: 4'], rename: {Kit: K}", {("Mass: 4", "K")}),
        ("from: turned, columns: Rex", set()),
        ("subposition: [other, pets]", UNKNOWN),
        (
            "subposition: [pets, pets2]",
            {(f"{g} (pets{n})", m) for g, m in UNKNOWN for n in ("", 2)},
        ),
        ("apposition: [rex, turned]", {(m, g) for g, m in UNKNOWN}),
    ],
)
def test_transforms_preserve_unknown_cells(tmp_path, options, expected):
    extra_yaml = (
        f"  pets2: {{from: pets}}\n  rex: {{from: turned, columns: Rex}}\n  it: {{{options}}}"
    )
    project = load_test_project(tmp_path, CONTEXTS + extra_yaml, pets=PETS)
    dataset = project.datasets["it"]
    crosses, unknown = get_crosses_and_unknown_cells(dataset)
    assert unknown == expected
    assert not crosses & unknown
    assert len(dataset.context.incomplete_columns) == len(dataset.context.unknown_blocks)
    assert dataset.context.has_unknown == bool(expected)
    assert not project.warnings


def test_check_on_transposed_context_ignores_missing_cells(tmp_path):
    checks = "checks: [{context: turned, rule: 'Who -> Kit'}]"
    build_result = build_site(tmp_path, CONTEXTS + checks, {"pets.csv": PETS})
    assert not build_result.failures
    page = (tmp_path / "site/analyses/turned-implications/index.html").read_text(encoding="utf-8")
    assert "Cells are missing in" in page


def test_transposed_missing_cells_omit_hidden_names(tmp_path):
    project = """
        contexts:
          pets: {source: pets.csv, objects: Name, scales: nominal, hide_objects: yes}
          turned: {from: pets, transpose: yes}
        """
    build_site(tmp_path, project, {"pets.csv": PETS.replace("Kit", "SECRET")})
    site_text = read_all_text(tmp_path / "site")
    assert "turned" in site_text
    assert "Kind: cat" in site_text
    assert "SECRET" not in site_text


def test_pages_name_column_by_scale_label(tmp_path):
    analyses = """
analyses:
  nest: {type: nested, context: pets, outer: kind, inner: kg}
  rules: {type: implications, context: pets}
  shares: {type: associations, context: pets}
  questions: {type: exploration, context: pets}
"""
    build_site(tmp_path, CONTEXTS + analyses, {"pets.csv": PETS})
    for name in ("nest", "rules", "shares", "questions"):
        page = (tmp_path / "site/analyses" / name / "index.html").read_text(encoding="utf-8")
        assert all(f'"fca-name">{column}<' in page for column in ("Kind", "Mass"))
        assert ">kg<" not in page


def test_inline_proportion_counts_only_known_rows(tmp_path):
    files = {"pets.csv": PETS, "notes.md": "Dogs are `fcasite: pets.share(dog)` of them."}
    build_site(tmp_path, CONTEXTS + "pages: [notes.md]", files)
    page = (tmp_path / "site/notes.html").read_text(encoding="utf-8")
    assert '<span class="fca-value">50%</span>' in page


def test_association_downloads_count_only_known_rows(tmp_path):
    rows = ["y,y"] * 3 + ["y,n", "n,y"] + ["n,n"] * 5 + ["y,", "y,", ",y"]
    project = """
        contexts:
          survey: {source: survey.csv, scales: nominal, kind: many-valued}
        analyses:
          trends: {type: associations, min_support: 3, min_confidence: 70%, premise: "A: y"}
        """
    build_site(tmp_path, project, {"survey.csv": "\n".join(["A,B", *rows])})
    directory = tmp_path / "site/analyses/trends"
    assert read_csv(directory / "rules.csv")[1][:5] == ["A: y", "B: y", "3", "0.75", "1.88"]
    assert read_csv(directory / "rules.arules.csv")[1][1:] == ["0.3", "0.75", "0.4", "1.875", "3"]
