import pickle

import pytest
from projects import load_problems, load_test_project
from sites import read_all_text

import fcasite

PEOPLE = "Name,Mail,Team\nSECRET1,SECRET@a.org,red\nSECRET2,SECRET@b.org,red\nSECRET3,,blue\n"
HIDDEN_PROJECT = "contexts:\n  c: {source: t.csv, objects: Name, hide_objects: yes}\n"


@pytest.mark.parametrize(
    "extra_yaml",
    [
        "",
        "  d: {from: c, rows: SECRET1}",
        "  d: {from: c, transpose: yes}",
        "  d: {from: c, complement: yes}",
        "  d: {from: c, completion: yes}",
        "  d: {subposition: [c, e]}\n  e: {from: c}",
        "  d: {apposition: [c, e]}\n  e: {from: c}",
        "  d: {table: [[N, p], [SECRET1, 0.5], [SECRET2, 1]], logic: goedel, hide_objects: yes}",
        "  d: {order: [SECRET1 < SECRET2], hide_objects: yes}",
        "  d: {order: [SECRET1 < SECRET2], hide_objects: yes, rows: SECRET1}",
        "  d: {order: [SECRET1 < SECRET2], hide_objects: yes, complement: yes}",
        "  d: {apposition: [e, f]}\n  e: {order: SECRET1, hide_objects: yes}\n  f: {from: e}",
        "  d: {subposition: [e, f]}\n  e: {order: SECRET1, hide_objects: yes}\n  f: {from: e}",
        "  d: {table: {SECRET1: [SECRET2, tall], SECRET2: []}, hide_objects: yes}",
        "  d: {table: [[N, SECRET1], [SECRET1, 0.5]], logic: goedel, hide_objects: yes}",
    ],
)
def test_datasets_omit_hidden_names_and_excluded_cells(tmp_path, extra_yaml):
    datasets = load_test_project(tmp_path, HIDDEN_PROJECT + extra_yaml, t=PEOPLE).datasets
    assert datasets["c"].is_redacted
    assert ("d" in datasets) == bool(extra_yaml)
    assert b"SECRET" not in pickle.dumps(datasets)
    assert str(tmp_path).encode() not in pickle.dumps(datasets)


@pytest.mark.parametrize(
    ("data", "attributes"),
    [
        ("order: a < b < c, columns: [b, c]", ("2", "3")),
        ("table: {Ann: [Bob, tall], Bob: [Ann]}", ("2", "tall", "1")),
        ("table: {4711: [815], 815: [4711]}", ("2", "1")),
        ("table: {3: [1], 1: [2], 2: []}", ("1", "2")),
    ],
)
def test_attribute_named_after_hidden_object_is_numbered(tmp_path, data, attributes):
    project = load_test_project(tmp_path, f"contexts:\n  c: {{{data}, hide_objects: yes}}")
    assert project.datasets["c"].context.attributes == attributes


def test_masked_columns_remain_keys(tmp_path):
    raw = load_test_project(tmp_path, HIDDEN_PROJECT, t=PEOPLE).datasets["c"].raw
    assert raw.masked_columns == {"Name", "Mail"}
    assert list(raw.select_columns().keys()) == [("Name",), ("Mail",)]


@pytest.mark.parametrize(
    ("context", "secrets"),
    [
        ("{source: t.csv, scales: {Team: nominal}}", ["SECRET", "Mail"]),
        ("{source: t.csv}", ["SECRET"]),
        ("{source: t.csv, objects: Name, hide_objects: yes}", ["SECRET"]),
        ("{source: t.csv, objects: Name, scales: nominal, without_columns: Mail}", ["@a.org"]),
        ("{source: t.csv, scales: {Team: nominal, mail: nominal}, columns: Team}", ["Mail"]),
        ("{from: d, columns: Team}\n  d: {source: t.csv, publish: no}", ["Mail"]),
    ],
)
def test_site_omits_unused_columns_and_paths(tmp_path, context, secrets):
    load_test_project(
        tmp_path, f"contexts:\n  c: {context}".replace("t.csv", f"{tmp_path}/t.csv"), t=PEOPLE
    )
    fcasite.build(tmp_path, output=tmp_path / "site")
    text = read_all_text(tmp_path / "site")
    assert "Team: red" in text
    assert [secret for secret in [*secrets, tmp_path.name] if secret in text] == []


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        (HIDDEN_PROJECT.replace("}", ", scales: {Name: nominal}}"), 'the column "Name"'),
        (HIDDEN_PROJECT + "  d: {source: t.csv, objects: Name}", 'published by the context "d"'),
        (
            HIDDEN_PROJECT + "  d: {source: ./t.csv, scales: nominal}",
            'published by the context "d"',
        ),
        ("contexts:\n  c: {from: d, hide_objects: yes}\n  d: {table: {a: [b]}}", "publish: false"),
        (HIDDEN_PROJECT.replace("}", ", transpose: yes}"), "the rows' names or the columns'"),
    ],
)
def test_project_that_leaks_hidden_names_is_rejected(tmp_path, text, expected_text):
    (problem,) = load_problems(tmp_path, text, t=PEOPLE)
    assert expected_text in str(problem)


def test_hide_objects_after_transpose_hides_column_names(tmp_path):
    text = """contexts:
      c: {table: {ann: [SECRET]}, transpose: yes, publish: no}
      d: {from: c, hide_objects: yes}"""
    context = load_test_project(tmp_path, text).datasets["d"].context
    assert (context.objects, context.attributes) == (("1",), ("ann",))
