"""Fuzz tests: a mutated file gives a result or an `InputError`, never another exception.

Each test first checks that its unmutated sample is valid. `FCASITE_FUZZ=100` generates a hundred
times as many examples, with a new seed on each run.
"""

import io
import json
import os
import re
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, given, note, settings
from hypothesis import strategies as st
from sites import write_files

import fcasite
from fcasite.drawing.layouts.positions import parse_positions
from fcasite.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::fcasite.FcasiteWarning")

EXAMPLE_MULTIPLIER = int(os.environ.get("FCASITE_FUZZ", "1"))
TOKENS = [
    *(bytes([character]) for character in b"\n\r\t\0\xff ,;|:\"'\\{}[]<>&*?!#%-=.xX01"),
    *(b"", b"-1", b"0.5", b"1e999", b"nan", b"null", b"true", b"[]", b"{}", b"->", b"..", b"```"),
    *(b"9" * 12, b"9" * 5000, b"\\ud800", b"\\u0000", b"0001-01-01", b"9999-12-31T23:59-12:00"),
    *(character.encode() for character in "²٣⊥≥\u2028\ufeff"),
]

PETS = fcasite.Context([[1, 1], [0, 1], [0, 0]], ["cat", "dog", "eel"], ["purrs", "furry"])
TABLE = (
    "name,size,day,kind\nAnn,1.5,2024-01-31,a\nBob,<3,2024-02-01,b\n"
    'Cy,7,2023-12-01,a\nDi,"2.5",2024-03-01,\nEd,4..5,2024-03-01 12:00,b\n'
)
JSON_ORIENTS = ("records", "split", "index", "columns", "values", "table")
TEXT_SAMPLES = {
    "slf": "[Lattice]\n2\n2\n[Objects]\na\nb\n[Attributes]\nc\nd\n[relation]\n1 0\n0 1\n",
    "arff": "@relation r\n@attribute a {x,'y z'}\n@attribute b real\n@attribute c date yyyy-MM-dd\n"
    "@data\nx,1,2024-01-31 % d\n{0 'y z',2 ?}, {2}\n'y z',?,2024-02-01\n",
    "ctx": 'conexp-clj simple\n{:context [#{1 "b"} #{:c #{2}} #{[1 :c] ["b" #{2}]}]}',
    "edn": "conexp-clj simple\n{:many-valued-context [#{1 2} #{c} {[1 c] 5, [2 c] nil}]}",
    "jsonl": '{"a": "x", "b": [1, 2], "c": {"d": null}}\n{"a": "y", "b": [], "c": {"d": 1}}\n',
    "matrix.json": '{"objects": ["a"], "properties": ["b", "c"], "context": [[true, false]]}',
    "lists.json": '{"a": ["x", "y", "x"], "b": [1, 2, null]}',
    **{
        f"{orient}.json": pd.read_csv(io.StringIO(TABLE))[:3].to_json(orient=orient)
        for orient in JSON_ORIENTS
    },
    "oal": ":c;d\na:c;d\nb:d\n",
    "txt": "Title\n\n```\n;a;b\nc;1;0\nd;0;1\nTotal;1;1\n```\n",
}
MANY_VALUED_SAMPLES = {
    *("xlsx", "parquet", "arff", "edn", "jsonl", "lists.json"),
    *(f"{orient}.json" for orient in JSON_ORIENTS),
}
POSITIONS = json.dumps({"fcasite_positions": 1, "nodes": [{"attributes": [], "x": 1, "y": 2}]})
ANSWERS = """version: 1
answers:
- {rule: purrs -> furry, holds: false, counterexample: toy, has: [purrs], lacks: [furry]}
"""
PAGE = """---
title: A page
---
# Pets `fcasite: pets.objects`, `fcasite: pets.share(furry)` [link](fcasite:pets/ask#know=furry)
```fcasite
analysis: a
concept: [furry]
show: table
rows: 2
```
"""
CONTEXTS = [
    "{source: t.csv, objects: name, where: {size: '> 2'}, noun: [a, b], hide_objects: yes}",
    "{source: t.csv, scales: {size: {type: bins, count: 2}, day: interordinal}, transpose: yes}",
    "{source: t.csv, scales: {size: {type: custom, rows: {'< 3': [s], '3..9': [l]}}}}",
    "{source: t.csv, scales: {day: {type: ordinal, thresholds: [2024-01-01]}, kind: nominal}}",
    "{table: {a: [b, c], d: [c]}, background: [e -> c], rename: {b: e}, complement: no}",
    "{table: [[n, p, q], [a, 0.5, 1], [b, 1, 0]], logic: lukasiewicz, grades: 3}",
    "{order: [1 < 2 < 4, 1 < 5], having: [4], without_rows: [1]}",
]
ANALYSES = [
    "lattice, min_support: 1, max_drawn: 3, max_listed: 2, size: support, exports: []",
    "lattice, part: above, concept: [furry], min_stability: 0.1, exports: []",
    "implications, base: proper-premises, max_length: 2, premise: purrs, budget: 5e6",
    "associations, min_support: 20%, min_confidence: 0.5, base: all, max_length: 2",
    "nested, outer: [purrs], inner: [furry], exports: []",
    "factors, coverage: 90%, max_factors: 2",
]
PROJECT = """contexts: {pets: pets.cxt}
analyses:
  a: {type: lattice, exports: [], positions: positions.json}
  b: {type: exploration, answers: answers.yaml}
pages: [page.md]
"""


def create_fuzz_settings(example_count):
    return settings(
        max_examples=example_count * EXAMPLE_MULTIPLIER,
        derandomize=EXAMPLE_MULTIPLIER == 1,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )


def mutate_content(data, original):
    """Return `original` as bytes, with a few tokens replaced, duplicated or moved."""
    content = original.encode() if isinstance(original, str) else original
    parts = re.findall(rb"(?s)\w+|.", content)
    rng = data.draw(st.randoms(use_true_random=True))
    for _ in range(rng.choice([1, 1, 2, 4])):
        index = rng.randrange(len(parts) or 1)
        token = rng.choice(rng.choice([TOKENS, TOKENS, parts or TOKENS]))
        parts[index : index + rng.choice([0, 1, 1, 1, 1, 2, 9])] = [token]
    note(b"".join(parts))
    return b"".join(parts)


def create_sample(directory, extension):
    if extension == "xlsx":
        pd.read_csv(io.StringIO(TABLE)).to_excel(directory / "clean.xlsx")
    elif extension == "parquet":
        frame = pd.read_csv(io.StringIO(TABLE)).set_axis(pd.RangeIndex(101, 106))
        frame["month"] = pd.period_range("2024-01", periods=len(frame), freq="M")
        frame.to_parquet(directory / "clean.parquet")
    elif extension in TEXT_SAMPLES:
        return TEXT_SAMPLES[extension]
    else:
        fcasite.write_context(PETS, directory / f"clean.{extension}")
    return (directory / f"clean.{extension}").read_bytes()


@pytest.mark.parametrize(
    "extension", ["cxt", "cex", "csv", "json", "dat", "baskets", "xlsx", "parquet", *TEXT_SAMPLES]
)
def test_read_context_with_mutated_file_raises_only_input_error(tmp_path, extension):
    original, file = create_sample(tmp_path, extension), tmp_path / f"data.{extension}"
    file.write_bytes(original.encode() if isinstance(original, str) else original)
    scales = "auto" if extension in MANY_VALUED_SAMPLES else None
    assert all(fcasite.read_context(file, scales=scales).shape)

    @create_fuzz_settings(40)
    @given(st.data())
    def read_mutated_file(data):
        file.write_bytes(mutate_content(data, original))
        with suppress(InputError):
            fcasite.read_context(file).lattice()
        with suppress(InputError):
            fcasite.read_context(file, scales="auto").lattice()

    read_mutated_file()


@create_fuzz_settings(60)
@given(data=st.data(), scale=st.sampled_from(["ordinal", {"type": "bins", "count": 3}, None]))
def test_scaling_mutated_cells_raises_only_input_error(tmp_path, data, scale):
    scales = {"size": scale, "day": scale} if scale else "auto"
    (tmp_path / "t.csv").write_text(TABLE)
    assert all(fcasite.read_context(tmp_path / "t.csv", scales=scales).shape)
    (tmp_path / "t.csv").write_bytes(mutate_content(data, TABLE))
    with suppress(InputError):
        fcasite.read_context(tmp_path / "t.csv", scales=scales)


@pytest.mark.parametrize("format", ["text", "csv", "json", "latex", "arules"])
def test_read_rules_with_mutated_file_raises_only_input_error(tmp_path, format):
    file = tmp_path / {"text": "r.txt", "latex": "r.tex", "json": "r.json"}.get(format, "r.csv")
    fcasite.write_rules(PETS.stem_base(), file, format)
    original = file.read_bytes()
    assert len(fcasite.read_rules(file)) == len(PETS.stem_base()) > 0

    @create_fuzz_settings(40)
    @given(st.data())
    def read_mutated_file(data):
        file.write_bytes(mutate_content(data, original))
        with suppress(InputError):
            list(fcasite.read_rules(file))

    read_mutated_file()


@create_fuzz_settings(40)
@given(data=st.data())
def test_read_rules_with_mutated_wrapped_lines_raises_only_input_error(tmp_path, data):
    text = "#> Implication set with 2\n#> Rule 1: {a,\n#>   b} -> {c}\n#> Rule 2: {} ->\n#>   {a}\n"
    (tmp_path / "rules.txt").write_text(text)
    assert len(fcasite.read_rules(tmp_path / "rules.txt")) == 2
    (tmp_path / "rules.txt").write_bytes(mutate_content(data, text))
    with suppress(InputError):
        list(fcasite.read_rules(tmp_path / "rules.txt"))


@create_fuzz_settings(100)
@given(st.data())
def test_parse_rule_round_trips_through_str(data):
    original = 'a, "b, ""c""", d >= 1 -> e: f, g'
    assert len(fcasite.parse_rule(original).premise) == 3
    text = mutate_content(data, original).decode(errors="replace")
    try:
        rule = fcasite.parse_rule(text)
    except InputError:
        return
    assert fcasite.parse_rule(str(rule)) == rule


@create_fuzz_settings(50)
@given(st.data())
def test_parse_positions_with_mutated_json_raises_only_input_error(data):
    assert parse_positions(POSITIONS.encode())
    with suppress(InputError):
        parse_positions(mutate_content(data, POSITIONS))


def build_project(directory, files):
    fcasite.write_context(PETS, directory / "pets.cxt")
    write_files(directory, {"t.csv": TABLE, **files})
    fcasite.build(directory, directory / "site")


AUXILIARY_FILES = {"positions.json": POSITIONS, "answers.yaml": ANSWERS, "page.md": PAGE}
PROJECTS = [
    *(f"contexts:\n  c: {context}\n" for context in CONTEXTS),
    *(
        f"contexts: {{c: pets.cxt}}\nanalyses: {{a: {{type: {analysis}}}}}\n"
        for analysis in ANALYSES
    ),
    "contexts: {c: pets.cxt}\nurl: https://a.org/b\nchecks: [{rule: purrs -> furry, title: a}]\n",
]


def test_build_succeeds_for_unmutated_projects(tmp_path):
    for project in [PROJECT, *PROJECTS]:
        build_project(tmp_path, {"fcasite.yaml": project, **AUXILIARY_FILES})
        assert (tmp_path / "site" / "index.html").is_file()


@create_fuzz_settings(60)
@given(data=st.data())
def test_build_with_mutated_project_raises_only_input_error(tmp_path, data):
    project = data.draw(st.sampled_from(PROJECTS))
    with suppress(InputError):
        build_project(tmp_path, {"fcasite.yaml": mutate_content(data, project)})


@create_fuzz_settings(15)
@given(data=st.data())
def test_build_with_mutated_auxiliary_file_raises_only_input_error(tmp_path, data):
    name = data.draw(st.sampled_from(list(AUXILIARY_FILES)))
    files = {
        "fcasite.yaml": PROJECT,
        **AUXILIARY_FILES,
        name: mutate_content(data, AUXILIARY_FILES[name]),
    }
    with suppress(InputError):
        build_project(tmp_path, files)
