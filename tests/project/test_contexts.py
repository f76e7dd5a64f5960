import pytest
from projects import ANALYSIS_TYPES, get_intents, load_problems, load_test_project

from fcasite import read_context
from fcasite.project.input_tracker import InputTracker
from fcasite.project.load import load_project

PETS = """
Name,Kind,Weight,Owner
Tom,cat,4,ann@example.org
Rex,dog,30,bob@example.org
Kit,cat,NA,cy@example.org
Bun,rabbit,2,di@example.org
"""
SCALED_PROJECT = """
contexts:
  pets:
    source: pets.csv
    objects: Name
    missing: [?, NA]
    scales:
      kind: nominal
      Weight: {type: ordinal, thresholds: [3]}
"""
CROSS_TABLE_PROJECT = "contexts:\n  a: {table: {x: [p, q], y: [q], z: []}}\n"


def load_pets(directory, extra_yaml="", name="pets"):
    return load_test_project(directory, SCALED_PROJECT + extra_yaml, pets=PETS).datasets[name]


def test_scales_mapping_uses_only_listed_columns(tmp_path):
    dataset = load_pets(tmp_path)
    assert get_intents(dataset.context)["Tom"] == {"Kind: cat", "Weight ≥ 3"}
    assert dataset.raw.select_columns().columns == ("Kind", "Weight")
    assert dataset.raw.select_columns(["name"])["Name"].to_list()[0] == "Tom"
    assert [scale.missing_count for scale in dataset.scaling.scales] == [0, 1]
    assert (dataset.proposed, dataset.source_name) == (False, "pets.csv")


def test_single_scale_applies_to_all_columns_except_naming_column(tmp_path):
    text = "contexts:\n  c: {source: t.csv, objects: N, scales: nominal}"
    dataset = load_test_project(tmp_path, text, t="N,A,B\nx,1,0\ny,0,0\n").datasets["c"]
    assert dataset.context.attributes == ("A: 0", "A: 1", "B: 0")
    assert dataset.raw.select_columns().columns == ("N", "A", "B")


def test_load_data_file_proposes_scales_and_numbers_rows(tmp_path):
    (tmp_path / "pets.csv").write_text(PETS)
    project = load_project(tmp_path / "pets.csv", ANALYSIS_TYPES)
    dataset = project.datasets["pets"]
    assert (project.is_bare, project.title, dataset.proposed) == (True, "pets", True)
    assert dataset.context.objects == ("1", "2", "3", "4")
    assert dict(dataset.left_out) == {"Name": "identifier", "Owner": "identifier"}
    assert any("objects: Name" in note.fix for note in project.notes)


def test_named_scale_from_file_accepts_overrides(tmp_path):
    project = load_test_project(
        tmp_path,
        """
        scales:
          size: {type: custom, source: size.csv}
        contexts:
          c:
            source: t.csv
            scales: {A: size, B: {type: size, label: other}}
        """,
        size=",low,high\n< 5,x,\n5..9,,x\n",
        t="A,B\n1,7\n",
    )
    assert get_intents(project.datasets["c"].context) == {"1": {"A: low", "other: high"}}
    load_project(tmp_path, ANALYSIS_TYPES, tracker := InputTracker())
    assert {path.name for path in tracker.files} == {"fcasite.yaml", "size.csv", "t.csv"}


def test_rename_keeps_scale_background(tmp_path):
    extra_yaml = (
        "    rename: {Weight>=3: heavy}\n    describe: {heavy: Big.}\n    phrases: {cat: purrs}"
    )
    dataset = load_pets(tmp_path, extra_yaml + "\n    noun: pet")
    assert dataset.scaling.scales[1].attributes == ("heavy",)
    assert (dataset.descriptions, dataset.phrases) == ({"heavy": "Big."}, {"Kind: cat": "purrs"})
    assert dataset.nouns == ("pet", "pets")
    assert len(dataset.scaling.compute_background()) == 3


@pytest.mark.parametrize(
    ("filter_option", "objects"),
    [
        ("where: {Kind: [Cat, rabbit]}", ("Tom", "Kit", "Bun")),
        ('where: {Weight: "< 5", Kind: cat}', ("Tom",)),
        ("where: {Weight: 4..30}", ("Tom", "Rex")),
        ("where: {Weight: [NA, 2]}", ("Kit", "Bun")),
        ("rows: [Rex, Tom]", ("Tom", "Rex")),
        ("without_rows: Rex", ("Tom", "Kit", "Bun")),
        ("having: [cat, Weight >= 3]", ("Tom",)),
    ],
)
def test_row_filter_selects_same_rows_in_source_and_derived_context(
    tmp_path, filter_option, objects
):
    source_dataset = load_pets(tmp_path, f"    {filter_option}")
    derived_dataset = load_pets(tmp_path, f"  part:\n    from: pets\n    {filter_option}", "part")
    for dataset in (source_dataset, derived_dataset):
        assert dataset.context.objects == objects
        assert tuple(dataset.raw.select_columns(["Name"])["Name"].to_list()) == objects
        assert dataset.scaling.scales[0].counts.sum() == len(objects)


def test_value_only_in_excluded_rows_yields_no_attribute(tmp_path):
    context = load_pets(tmp_path, "    without_rows: Rex").context
    assert context.attributes == ("Kind: cat", "Kind: rabbit", "Weight ≥ 3")


def test_derived_context_keeps_scales_of_selected_columns(tmp_path):
    dataset = load_pets(
        tmp_path, "  part: {from: pets, columns: Kind, without_columns: dog}", "part"
    )
    assert dataset.context.attributes == ("Kind: cat", "Kind: rabbit")
    assert [rule.premise for rule in dataset.scaling.compute_background()] == [
        dataset.context.attributes
    ]
    assert dataset.raw.select_columns().columns == ("Kind",)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("{from: a, transpose: yes}", {"p": {"x"}, "q": {"x", "y"}}),
        ("{from: a, complement: yes, rows: y}", {"y": {"not p"}}),
        ("{subposition: [a, c]}", {"x (a)": {"p", "q"}, "y": {"q"}, "z": set(), "x (c)": {"p"}}),
        ("{apposition: [a, d], rows: z}", {"z": {"p (d)", "r"}}),
        ("{order: [u < v < w, t]}", {"u": {*"uvw"}, "v": {*"vw"}, "w": {"w"}, "t": {"t"}}),
        ("{table: {u: v, v: w}, completion: yes}", {"u": {*"uvw"}, "v": {*"vw"}, "w": {"w"}}),
        ('{table: [["", p], [x, X], [y, ""]]}', {"x": {"p"}, "y": set()}),
        ('{table: "N,S\\nx,big", objects: N, scales: nominal}', {"x": {"S: big"}}),
    ],
)
def test_derived_and_inline_contexts_have_expected_intents(tmp_path, options, expected):
    other_contexts = """
  c: {table: [["", q, p], [x, "", X]], publish: no}
  d: {table: {z: [p, r], y: [], x: []}, publish: no}"""
    datasets = load_test_project(
        tmp_path, f"{CROSS_TABLE_PROJECT}  b: {options}{other_contexts}"
    ).datasets
    assert get_intents(datasets["b"].context) == expected
    assert list(datasets) == ["a", "b"]


def test_apposition_with_reordered_rows_aligns_scales(tmp_path):
    extra_yaml = "  more: {table: {Bun: [], Kit: [], Rex: [barks], Tom: []}}\n"
    dataset = load_pets(tmp_path, extra_yaml + "  both: {apposition: [more, pets]}", "both")
    assert get_intents(dataset.context)["Rex"] == {"barks", "Kind: dog", "Weight ≥ 3"}
    assert dataset.scaling.scales[1].missing.tolist() == [False, True, False, False]


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        ("{from: b}", "derived from itself"),
        ("{from: aa}", 'Did you mean "a"?'),
        ("{from: a, rows: w}", 'no object "w"'),
        ("{from: a, having: r}", 'no attribute "r"'),
        ("{from: a, where: {p: x}}", "having:"),
        ("{from: a, scales: nominal}", "read from a table"),
        ("{from: a, rename: {p: q}}", 'Two attributes are named "q"'),
        ("{order: [u < v < u]}", "cycle"),
        ("{order: [u > v]}", "not a chain"),
        ("{source: pets.csv, where: {Kind: cta}}", 'Did you mean "cat"?'),
        ("{source: pets.csv, scales: {Kind: nominal, kind: nominal}}", "Scale each column once"),
        ("{source: pets.csv, scales: {}}", "no column a scale"),
    ],
)
def test_invalid_context_reports_its_line(tmp_path, options, expected_text):
    (problem,) = load_problems(tmp_path, f"{CROSS_TABLE_PROJECT}  b: {options}", pets=PETS)
    assert expected_text in str(problem)
    assert problem.line == 3


@pytest.mark.parametrize(
    "table", ["|\n      S\n      1\n      x", "\n    - [S]\n    - [1]\n    - [x]"]
)
def test_invalid_inline_cell_reports_project_file_line(tmp_path, table):
    (problem,) = load_problems(
        tmp_path, f"contexts:\n  c:\n    scales: ordinal\n    table: {table}"
    )
    assert (problem.file, problem.line) == (str(tmp_path / "fcasite.yaml"), 7)


def test_read_context_accepts_project_file_scale_syntax():
    rows = [["Size", "Kind"], [1, "a"], [5, "b"]]
    context = read_context(rows, scales={"Size": {"type": "ordinal", "thresholds": [2]}})
    assert get_intents(context) == {"1": set(), "2": {"Size ≥ 2"}}


def test_filter_matching_no_rows_warns(tmp_path):
    project = load_test_project(tmp_path, SCALED_PROJECT + '    where: {Weight: "> 99"}', pets=PETS)
    assert [(warning.cause, warning.line) for warning in project.warnings] == [
        ("No row is left.", 9)
    ]


@pytest.mark.parametrize(
    ("input_name", "expected_attribute"), [("a", "a: p"), ("A", "A: q"), ("KIND", "Kind: r")]
)
def test_column_selection_prefers_exact_case(tmp_path, input_name, expected_attribute):
    project = f"""
        contexts:
          all: {{source: t.csv, scales: nominal}}
          some: {{from: all, columns: [{input_name}]}}
        """
    datasets = load_test_project(tmp_path, project, t="a,A,Kind\np,q,r\n").datasets
    assert datasets["some"].context.attributes == (expected_attribute,)


def test_subposition_keeps_common_scales(tmp_path):
    extra_yaml = """
  old: {from: pets, rows: [Tom, Rex]}
  young: {from: pets, rows: [Kit, Bun]}
  both: {subposition: [young, old]}
checks: [{context: both, rule: cat -> Weight >= 3}]"""
    project = load_test_project(tmp_path, SCALED_PROJECT + extra_yaml, pets=PETS)
    kind, weight = project.datasets["both"].scales
    assert (kind.counts.tolist(), weight.missing.tolist()) == ([2, 1, 1], [1, 0, 0, 0])
    assert project.checks[0].verdict.outcome == "holds"


@pytest.mark.parametrize(
    ("extra_yaml", "expected_message"),
    [
        (
            "  b: {from: a, publish: no}\nanalyses: {x: {type: lattice, context: b}}",
            "publish: false",
        ),
        ("  b: {from: a}\nanalyses: {x: {type: lattice}}", "needs a context"),
        ("  b: {from: a, noun: [goose, geese, gander]}", "a singular and a plural"),
        ("  b: {from: a, <<: text}", "can be merged with <<"),
        ("checks: [{dependency: p -> q}]", "has no dependencies"),
        ("  b: {source: absent.csv}\nchecks: [{context: b, rule: p -> q}]", "absent.csv"),
    ],
)
def test_invalid_declaration_gives_one_problem(tmp_path, extra_yaml, expected_message):
    (problem,) = load_problems(tmp_path, CROSS_TABLE_PROJECT + extra_yaml)
    assert expected_message in str(problem)


@pytest.mark.parametrize(
    ("scale", "expected_message"),
    [
        ("{type: custom}", "either rows: or source:"),
        ("{type: custom, attributes: [light], rows: {4: [ligth]}}", '"ligth" is not listed'),
        ("{type: bins, edges: [3], count: 2}", "either edges: or count:"),
    ],
)
def test_inconsistent_scale_options_give_one_problem(tmp_path, scale, expected_message):
    project = SCALED_PROJECT.replace("{type: ordinal, thresholds: [3]}", scale)
    (problem,) = load_problems(tmp_path, project, pets=PETS)
    assert expected_message in str(problem)
