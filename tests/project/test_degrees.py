import pytest
from projects import load_problems, load_test_project

WARD = """
Name,pain,fever,flu
Ann,1,0.5,1
Bob,0.5,,0
Cy,0,0.5,0
"""


def format_project(options):
    return f"contexts:\n  ward:\n    source: ward.csv\n    {options}"


def load_ward(directory, options):
    return load_test_project(
        directory, format_project(options.replace("; ", "\n    ")), ward=WARD
    ).datasets["ward"]


def test_logic_option_creates_fuzzy_context(tmp_path):
    context = load_ward(tmp_path, "logic: Gödel").context
    assert (context.logic, context.size) == ("goedel", 3)
    assert context.extent(["pain ≥ 1"]) == ("Ann", "Bob (0.5)")


def test_degrees_without_logic_are_scaled_by_thresholds(tmp_path):
    context = load_ward(tmp_path, "kind: degrees").context
    assert context.objects == ("Ann", "Bob", "Cy")
    assert context.extent(["pain ≥ 1"]) == ("Ann",)


@pytest.mark.parametrize("logic", ["logic: goedel", "logic: lukasiewicz", "kind: degrees"])
def test_empty_cell_is_unknown_if_table_has_explicit_zero(tmp_path, logic):
    loaded_project = load_test_project(tmp_path, format_project(logic), ward=WARD)
    assert [note.cause for note in loaded_project.notes] == ["Empty cells are unknown: 1 of them."]
    context = loaded_project.datasets["ward"].context
    assert context.incomplete_columns == ["fever"]
    assert not (context.unknown_matrix & context.matrix).any()
    assert context.table.cut(0.5).unknown_matrix[:, 1].tolist() == [False, True, False]
    assert not context.table.cut(0).has_unknown


def test_empty_cell_is_zero_if_table_has_no_explicit_zero(tmp_path):
    table = "Name,pain,fever\nAnn,1,0.1\nBob,0.5,\n"
    options = "logic: goedel\n    grades: 3\n    rounding: down"
    loaded_project = load_test_project(tmp_path, format_project(options), ward=table)
    assert [note.cause for note in loaded_project.notes] == [
        "Empty cells count as the degree 0: 1 of them."
    ]
    assert not loaded_project.datasets["ward"].context.has_unknown


@pytest.mark.parametrize(
    ("grades", "name"),
    [
        ("3", "pain ≥ 0.5"),
        ("[0, 1/3, 1/2, 1]", "pain ≥ ½"),
        ("[no, some, much]", "pain ≥ some"),
        ("{some: 50%}", "pain ≥ some"),
    ],
)
def test_grades_option_accepts_count_list_and_mapping(tmp_path, grades, name):
    context = load_ward(tmp_path, f"logic: goedel; grades: {grades}").context
    assert context.intent(["Bob"]) == (name,)


def test_rounding_down_maps_degrees_to_lower_grade(tmp_path):
    context = load_ward(tmp_path, "logic: lukasiewicz; grades: 2; rounding: down").context
    assert context.table.matrix.tolist() == [[1, 0, 1], [0, 0, 0], [0, 0, 0]]


def test_degree_table_options_use_column_names(tmp_path):
    options = (
        "logic: goedel; without_rows: Cy; without_columns: fever; rename: {pain: ache}; "
        "describe: {ache: It hurts.}; phrases: {ache: aches, flu: has flu}"
    )
    dataset = load_ward(tmp_path, options)
    assert [names.all for names in dataset.context.plain_names] == [("Ann", "Bob"), ("ache", "flu")]
    assert dataset.descriptions["ache"] == dataset.descriptions["ache ≥ 0.5"] == "It hurts."
    assert (dataset.phrases["ache ≥ 0.5"], dataset.phrases["flu"]) == ("aches (≥ 0.5)", "has flu")


def test_hide_objects_numbers_fuzzy_objects(tmp_path):
    context = load_ward(tmp_path, "logic: goedel; hide_objects: true").context
    assert context.extent(["pain ≥ 1"]) == ("1", "2 (0.5)")
    assert context.table.objects == ("1", "2", "3")


@pytest.mark.parametrize(
    ("option", "file", "line", "message"),
    [
        ("logic: product", "fcasite.yaml", 4, "no finite chain"),
        ("grades: many", "fcasite.yaml", 4, "grades: is 'many'"),
        ("grades: 500", "fcasite.yaml", 4, "Give 2 to 33"),
        ("rounding: up", "fcasite.yaml", 4, "no grades to round to"),
        ("grades: 4", "ward.csv", 2, "set `rounding:`"),
        ("transpose: true\n    logic: goedel", "fcasite.yaml", 4, "not for a table of degrees"),
        ("scales: nominal\n    logic: goedel", "fcasite.yaml", 4, "not for a table of degrees"),
        ("kind: cross\n    logic: goedel", "fcasite.yaml", 3, "Remove kind:"),
        ("logic: goedel\n  part: {from: ward}", "fcasite.yaml", 5, "holds degrees"),
    ],
)
def test_invalid_degree_option_reports_line(tmp_path, option, file, line, message):
    problem = load_problems(tmp_path, format_project(option), ward=WARD)[0]
    assert message in str(problem)
    assert (problem.file, problem.line) == (str(tmp_path / file), line)
