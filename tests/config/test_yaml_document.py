import re

import pytest
from projects import ANALYSIS_TYPES, load_problems, load_test_project

from fcasite.analyses.registry import load_option_models
from fcasite.config.schema import ContextOptions, ProjectOptions
from fcasite.config.validation import validate_options
from fcasite.diagnostics import Diagnostics, SourceMap
from fcasite.fca.scales.registry import load_scale_types
from fcasite.project.load import load_project

MINIMAL_PROJECT = "contexts:\n  c: {table: {a: [x]}}\n"


def test_load_keeps_scalars_as_strings(tmp_path):
    project = load_test_project(
        tmp_path, "title: 1.10\ncontexts:\n  no: {table: {010: [no, 12:30, null]}}"
    )
    context = project.datasets["no"].context
    assert (project.title, context.objects) == ("1.10", ("010",))
    assert context.attributes == ("no", "12:30", "null")


@pytest.mark.parametrize(
    ("text", "line", "expected_text"),
    [
        (MINIMAL_PROJECT + "title: a\ntitle: b", 4, "occurs twice, first on line 3"),
        (MINIMAL_PROJECT + "titel: a", 3, 'Did you mean "title"?'),
        (MINIMAL_PROJECT + "title: >5", 3, 'quotes: ">5"'),
        (MINIMAL_PROJECT + "title: > 5", 3, 'quotes: "> 5"'),
        (MINIMAL_PROJECT + "title: >=5", 3, 'quotes: ">=5"'),
        (MINIMAL_PROJECT + "pages: [a, >5]", 3, 'quotes: ">5"'),
        (
            MINIMAL_PROJECT + "scales:\n  s:\n    rows:\n      < 5: a\n      >5: b",
            7,
            'quotes: ">5"',
        ),
        (MINIMAL_PROJECT + "title: !important news", 3, "double quotes"),
        (MINIMAL_PROJECT + "title: Size: small", 3, "double quotes"),
        (MINIMAL_PROJECT + "pages: [a, b\ntitle: c", 3, "brackets"),
        (MINIMAL_PROJECT + 'title: "open\ntheme: c', 3, "quotes are closed"),
        ("contexts:\n\tc: x.csv", 2, "tab"),
        (MINIMAL_PROJECT + "title: a\x7f", 3, "U+007F"),
        (MINIMAL_PROJECT + r'logo: "C:\images"', 3, "single quotes"),
        (MINIMAL_PROJECT + r'title: "\ud800"', 3, "single quotes"),
        (MINIMAL_PROJECT + r'title: "\U99999999"', None, "single quotes"),
        (MINIMAL_PROJECT + "scales:\n  s: {type: ordinal, date_format: DD/MM/YYYY}", 4, "%d/%m/%Y"),
        (MINIMAL_PROJECT + "title: [a]", 3, "a single text"),
        (MINIMAL_PROJECT + "analyses:", 3, "has no value"),
        (MINIMAL_PROJECT + "version: 2", 3, 'It must be "1"'),
        (MINIMAL_PROJECT + "---\ntitle: a", 3, "not valid YAML"),
        (MINIMAL_PROJECT + "pages: &a [*a]", 3, "levels deep"),
        (MINIMAL_PROJECT + "pages: " + "[" * 5000, None, "levels deep"),
        ("", None, '"contexts" is missing'),
        ("- a", 1, "The file cannot be a list"),
        ("contexts: {}", 1, "is empty"),
        ("contexts:\n  c: {title: a}", 2, "has no data"),
        ("contexts:\n  c: {source: a, from: b}", 2, "both source: and from:"),
        ("contexts:\n  c: {table: {a: {b: c}}}", 2, "table: must be a mapping"),
        ("contexts:\n  c:\n    source: gone.csv", 3, "gone.csv: There is no such file"),
        (MINIMAL_PROJECT + "scales:\n  s: {type: ordinal, thresholds: 200, 500}", 4, "[brackets]"),
        (MINIMAL_PROJECT + "scales:\n  s: ordnial", 4, 'Did you mean "ordinal"?'),
        (MINIMAL_PROJECT + "scales:\n  nominal: ordinal", 4, "Choose another name"),
        (MINIMAL_PROJECT + "analyses:\n  a: {context: c}", 4, "needs a type"),
        (MINIMAL_PROJECT + "analyses:\n  a: {type: lattice, context: d}", 4, 'no context "d"'),
        (
            MINIMAL_PROJECT + "analyses:\n  a:\n    type: lattice\n    min_support: 120%",
            6,
            "not a support",
        ),
        (MINIMAL_PROJECT + "analyses:\n  a: {type: lattice, min_confidence: 80}", 4, "80%"),
        (MINIMAL_PROJECT + "analyses:\n  a: {type: lattice, budget: lots}", 4, "number of steps"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else None,
)
def test_load_with_invalid_yaml_reports_line_and_fix(tmp_path, text, line, expected_text):
    (problem,) = load_problems(tmp_path, text)
    assert expected_text in str(problem)
    assert (problem.file, problem.line) == (str(tmp_path / "fcasite.yaml"), line)


def test_load_with_several_errors_reports_all(tmp_path):
    problems = load_problems(
        tmp_path,
        """
        titel: x
        contexts:
          a: {sorce: t.csv}
          b:
            source: t.csv
            scales:
              Sise: nominal
              Colour: {type: nominal, values: [red]}
              Size: ordnial
        analyses:
          x: {type: latice}
        """,
        t="Size,Colour\n1,red\n2,rde\n",
    )
    assert [problem.line for problem in problems] == [1, 3, 7, 9, 11, 3]
    assert problems[-1].file == str(tmp_path / "t.csv")


def test_load_expands_aliases_and_merge_keys_up_to_limit(tmp_path, monkeypatch):
    text = "contexts:\n  a: &a {table: {x: [y]}, title: A}\n  b: {<<: *a, title: B}"
    assert [dataset.title for dataset in load_test_project(tmp_path, text).datasets.values()] == [
        "A",
        "B",
    ]
    monkeypatch.setattr("fcasite.config.yaml_document.MAX_VALUES", 1000)
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    (problem,) = load_problems(tmp_path, "\n".join(["k0: &k0 x", *levels]))
    assert "aliases" in problem.cause


def test_load_treats_no_break_spaces_as_spaces(tmp_path):
    text = "contexts:\n\xa0\xa0c:\xa0{table: {a: [x]}}"
    assert load_test_project(tmp_path, text).datasets["c"].context.objects == ("a",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_load_accepts_windows_encodings_and_paths(tmp_path, encoding):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "t.csv").write_text(",a\nb,x\n")
    text = "title: Gala\u0301pagos\r\ncontexts:\r\n  c: data\\t.csv\r\n"
    (tmp_path / "fcasite.yml").write_bytes(text.encode(encoding))
    assert load_project(tmp_path, ANALYSIS_TYPES).title == "Galápagos"


def test_load_resolves_analysis_context_values_and_lines(tmp_path):
    text = (
        "analyses:\n  a:\n    type: lattice\n    min_confidence: 80%\n    budget: 5e6\n  b: lattice"
    )
    project = load_test_project(tmp_path, MINIMAL_PROJECT + text)
    first = project.analyses["a"]
    assert (first.context, first.min_confidence, first.budget) == ("c", 0.8, 5_000_000)
    assert project.source_map.find_line(("analyses", "a", "budget")) == 7
    assert project.source_map.find_line(("analyses", "b", "budget")) == 8
    assert load_test_project(tmp_path, MINIMAL_PROJECT).analyses is None


def test_load_rejects_file_over_size_limit(tmp_path):
    (problem,) = load_problems(tmp_path, MINIMAL_PROJECT + "#" * 2_000_000)
    assert "2,000,000 bytes" in problem.cause


@pytest.mark.parametrize("value", ["z", ["z", "z"], {"a": ["z", "z"]}, {"a": {"z": "z"}}, [["z"]]])
def test_validation_error_names_option_instead_of_union_member(value):
    diagnostics = Diagnostics(SourceMap())
    typed_models = (*load_option_models().values(), *load_scale_types().values())
    for model in (ProjectOptions, ContextOptions, *typed_models):
        validate_options(model, dict.fromkeys(model.model_fields, value), (), diagnostics)
    assert diagnostics.errors
    assert not [
        problem for problem in diagnostics.errors if re.match(r'"(str|int|\w+\[.*)"', problem.cause)
    ]
