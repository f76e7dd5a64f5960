import json

import jsonschema
import pytest
import yaml
from programs import invoke_cli
from sites import EXAMPLES, format_csv

from fcasite.analyses.registry import load_option_models
from fcasite.project.load import load_project

YAML_SPECIAL_VALUES = [
    "a: b",
    "#1",
    "- x",
    "[y]",
    "> 5",
    "no",
    'it\'s "so"',
    "日本語",
    "a\nb",
    "<<",
    "*",
    "x,y",
]


@pytest.fixture(scope="module")
def schema():
    return json.loads(invoke_cli("schema").stdout)


def assert_new_matches_bare_build(data, directory):
    assert invoke_cli("new", data, "-o", directory).exit_code == 0
    (scaffold_dataset,) = load_project(directory, load_option_models()).datasets.values()
    (bare_dataset,) = load_project(data, load_option_models()).datasets.values()
    assert scaffold_dataset.context == bare_dataset.context
    assert not scaffold_dataset.proposed
    return (directory / "fcasite.yaml").read_text(encoding="utf-8")


def test_new_writes_proposed_scales_and_schema(tmp_path, schema):
    text = assert_new_matches_bare_build(
        EXAMPLES / "penguins" / "penguins.csv", tmp_path / "report"
    )
    assert "body_mass_g: {type: " in text
    assert text.startswith("# yaml-language-server: $schema=fcasite.schema.json")
    assert json.loads((tmp_path / "report" / "fcasite.schema.json").read_bytes()) == schema
    jsonschema.validate(yaml.safe_load(text), schema)


@pytest.mark.parametrize("name", ["adult", "bridges", "abalone", "flight_1k", "horse"])
def test_new_on_public_table_matches_bare_build(tmp_path, corpus, name):
    assert_new_matches_bare_build(corpus / "tables" / f"{name}.csv", tmp_path)


def test_new_quotes_yaml_special_values(tmp_path):
    data = tmp_path / "a b #1.csv"
    rows = [
        [value, *(["u", "v"][n % 2] for _ in YAML_SPECIAL_VALUES)]
        for n, value in enumerate(YAML_SPECIAL_VALUES)
    ]
    rare_rows = [[f"rare {n}", *"u" * len(YAML_SPECIAL_VALUES)] for n in range(5)]
    data.write_bytes(format_csv([["first", *YAML_SPECIAL_VALUES], *rows * 4, *rare_rows]).encode())
    assert_new_matches_bare_build(data, tmp_path)


def test_new_comments_excluded_columns_and_does_not_overwrite(tmp_path):
    (tmp_path / "t.csv").write_text("Name,Team\nAnn,red\nBob,red\nCy,blue\n")
    text = assert_new_matches_bare_build(tmp_path / "t.csv", tmp_path)
    assert "# objects: Name" in text
    assert "# Name: nominal  # left out: it looks like an identifier" in text
    (tmp_path / "fcasite.yaml").write_text("mine")
    assert invoke_cli("new", tmp_path / "t.csv", "-o", tmp_path).exit_code == 2
    assert (tmp_path / "fcasite.yaml").read_text() == "mine"


def test_new_with_degrees_writes_no_scales(tmp_path):
    (tmp_path / "t.csv").write_text(",pain\nAnn,0.5\nBob,1\nCy,0.5\n")
    assert invoke_cli("new", tmp_path / "t.csv", "-o", tmp_path, "--kind", "degrees").exit_code == 0
    assert load_project(tmp_path, load_option_models()).datasets["t"].kind == "degrees"


def test_new_with_cross_table_keeps_read_options(tmp_path):
    (tmp_path / "t.csv").write_text(",a\nb,?\n")
    assert invoke_cli("new", tmp_path / "t.csv", "-o", tmp_path, "--unknown", "yes").exit_code == 0
    assert load_project(tmp_path, load_option_models()).datasets["t"].context.extent(["a"]) == (
        "b",
    )


@pytest.mark.parametrize(
    "file", sorted(EXAMPLES.glob("*/fcasite.yaml")), ids=lambda f: f.parent.name
)
def test_schema_accepts_example_project(schema, file):
    document = json.loads(json.dumps(yaml.safe_load(file.read_bytes())))
    jsonschema.Draft202012Validator(schema).validate(document)


@pytest.mark.parametrize(
    "context", [{"sorce": "a"}, {"source": "a", "scales": {"x": {"type": "bins", "edge": 1}}}]
)
def test_schema_rejects_unknown_keys(schema, context):
    assert not jsonschema.Draft202012Validator(schema).is_valid({"contexts": {"c": context}})


def test_schema_describes_every_context_and_scale_key(schema):
    definitions = schema["$defs"]
    scales = [case["then"] for case in definitions["scale"]["anyOf"][1]["allOf"]]
    assert scales
    for part in (schema, definitions["context"]["anyOf"][1], *scales):
        assert part["properties"]
        assert all(entry["description"] for entry in part["properties"].values())
