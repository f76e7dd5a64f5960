"""Tables and Boolean matrices in JSON and JSON Lines."""

import json

import pandas as pd
import pytest
from reading_files import PETS, collect_cells, format_problems

import fcasite

PLOTS = {"soil": ["clay", "sand", "loam"], "depth": [3, 1, 3], "light": ["sun", None, "sun"]}
PLOT_CELLS = {"soil": PLOTS["soil"], "depth": ["3", "1", "3"], "light": ["sun", "", "sun"]}
PET_FRAME = pd.DataFrame(PETS.matrix, index=PETS.objects, columns=PETS.attributes)


@pytest.mark.parametrize("orient", ["records", "split", "index", "columns", "table"])
@pytest.mark.parametrize("name", ["plots.json", "plots.txt"])
def test_read_json_in_each_pandas_orient_returns_table(read_file, orient, name):
    result = read_file(pd.DataFrame(PLOTS).to_json(orient=orient), name)
    assert (collect_cells(result.data), result.objects) == (PLOT_CELLS, None)


def test_read_json_in_values_orient_keeps_first_row(read_file):
    text = pd.DataFrame(PLOTS).to_json(orient="values")
    assert list(collect_cells(read_file(text, "a.json").data).values()) == list(PLOT_CELLS.values())
    assert read_file('[["a", 2024], ["x", 5]]', header_row=1).data.columns == ("a", "2024")


def test_read_json_rows_with_header_returns_context(read_file):
    rows = [[None, "purrs", "furry"], ["cat", 1, 1], ["dog", 0, 1], ["eel", 0, 0]]
    assert read_file(json.dumps(rows), "a.json").data == PETS


@pytest.mark.parametrize("name", ["a.jsonl", "a.ndjson", "a.json", "a.txt"])
def test_read_json_lines_returns_table(read_file, name):
    text = pd.DataFrame(PLOTS).to_json(orient="records", lines=True)
    assert collect_cells(read_file(text.replace("\n", "\r\n\r\n"), name).data) == PLOT_CELLS


def test_read_json_lines_accepts_one_record_and_reports_invalid_line(read_file, read_error):
    assert collect_cells(read_file('{"a": "b"}\n', "a.jsonl").data) == {"a": ["b"]}
    assert collect_cells(read_file('[{"a": "b"}]\n', "a.jsonl").data) == {"a": ["b"]}
    assert "a.jsonl:3: This is not JSON" in read_error('{"a": 1}\n{"a": 2}\n{"a": }\n', "a.jsonl")


def test_read_json_mapping_of_columns_returns_table(read_file):
    assert collect_cells(read_file(json.dumps(PLOTS)).data) == PLOT_CELLS


def test_read_json_mapping_of_intents_returns_context(read_file, read_error):
    assert read_file('{"cat": ["purrs", "furry"], "dog": ["furry"], "eel": []}').data == PETS
    ambiguous = '{"cat": ["purrs", "furry"], "dog": ["barks", "furry"]}'
    assert "json-rows" in read_error(ambiguous)
    assert read_file(ambiguous, format="json-rows").data.intent(["dog"]) == ("furry", "barks")


@pytest.mark.parametrize("orient", ["split", "table"])
def test_read_json_with_index_names_objects(read_file, orient):
    assert read_file(PET_FRAME.to_json(orient=orient)).data == PETS


@pytest.mark.parametrize(
    ("orient", "format"), [("columns", "json-columns"), ("index", "json-rows")]
)
def test_read_json_with_ambiguous_orientation_requires_format(
    read_file, read_error, orient, format
):
    text = PET_FRAME.to_json(orient=orient)
    assert format in read_error(text)
    assert read_file(text, format=format).data == PETS
    result = read_file(pd.DataFrame(PLOTS).set_index("soil").to_json(orient=orient))
    assert (result.objects, result.data["depth"].to_list()) == (
        tuple(PLOTS["soil"]),
        ["3", "1", "3"],
    )


def test_read_json_in_table_orient_keeps_category_order(read_file):
    frame = pd.DataFrame({"size": pd.Categorical(["l", "s"], ["s", "m", "l"], ordered=True)})
    assert read_file(frame.to_json(orient="table")).data["size"].order == ("s", "m", "l")


def test_read_json_with_nested_records_flattens_columns(read_file):
    records = [
        {"name": "H", "mass": 1.10, "shells": [1], "image": {"title": "vial", "size": {"x": 5}}},
        {"name": "Li", "shells": [2, 1], "image": None, "mass": float("nan"), "metal": True},
    ]
    text = json.dumps({"count": 2, "result": {"elements": records}}).replace("1.1", "1.10")
    assert collect_cells(read_file(text).data) == {
        "name": ["H", "Li"],
        "mass": ["1.10", ""],
        "shells": ["1", "2; 1"],
        "image.title": ["vial", ""],
        "image.size.x": ["5", ""],
        "metal": ["", "True"],
    }


def test_read_json_with_several_record_lists_requires_sheet_option(read_file, read_error):
    text = json.dumps({"cats": [{"a": "b"}], "dogs": [{"c": "d"}]})
    assert '"cats", "dogs". Choose one with `sheet:`' in read_error(text)
    assert collect_cells(read_file(text, sheet="dogs").data) == {"c": ["d"]}


@pytest.mark.parametrize("mark", [bool, int])
@pytest.mark.parametrize(
    ("names_key", "matrix_key"),
    [("properties", "context"), ("attributes", "incidence"), ("attributes", "matrix")],
)
def test_read_json_boolean_matrix_returns_context(read_file, mark, names_key, matrix_key):
    rows = [list(map(mark, row)) for row in PETS.matrix]
    value = {"objects": PETS.objects, names_key: PETS.attributes, matrix_key: rows}
    assert read_file(json.dumps(value)).data == PETS


def test_read_json_indices_and_pairs_are_not_parsed_as_matrix(read_file):
    positions = {"objects": ["a"], "properties": ["b", "c"], "context": [[0, 1]]}
    assert read_file(json.dumps(positions)).data.intent(["a"]) == ("b", "c")
    pairs = {"objects": [0, 1], "attributes": [0, 1], "incidence": [[1, 0], [1, 1]]}
    assert read_file(json.dumps(pairs)).data.matrix.tolist() == [[False, False], [True, True]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"objects": ["a"], "attributes": ["b"]}', "no incidence"),
        ('{"columns": ["a", "b"], "data": [[1, 2], [3]]}', "Row 2 has 1 cells for 2 columns"),
        ('{"a": [1, 2], "b": [3]}', "neither columns of one length"),
        ('[{"a": "\\ud800"}]', "half of a surrogate pair"),
        ("[" + '{"a":' * 150 + "1" + "}" * 150 + "]", "levels of nesting"),
        ("[1, 2]", "not a context or a table"),
    ],
    ids=lambda value: value[:20],
)
def test_read_json_with_invalid_content_reports_cause(read_error, text, message):
    assert message in read_error(text, "a.json")


def test_read_json_decodes_surrogate_pairs_and_backslashes(read_file):
    result = read_file(json.dumps([{"a": "🐈"}, {"a": "\\ud800"}]))
    assert (result.data["a"].to_list(), format_problems(result.diagnostics.warnings)) == (
        ["🐈", "\\ud800"],
        "",
    )


def test_build_from_json_records_scales_columns(tmp_path):
    records = [
        {"soil": ["clay", "sand"][n % 2], "light": ["sun", "shade"][n // 7]} for n in range(14)
    ]
    (tmp_path / "plots.json").write_text(json.dumps(records))
    summary = fcasite.build(tmp_path / "plots.json", tmp_path / "site").summary["contexts"]["plots"]
    assert (summary["objects"], summary["attributes"]) == (14, 4)


@pytest.mark.parametrize("text", ['[\n[\n"a b"\n', '{\n"a b"\nc\n'])
def test_read_baskets_with_brackets_is_not_detected_as_json(read_file, text):
    assert read_file(text, "a.baskets").data.shape[0] == 3


def test_read_json_distinguishes_empty_string_from_null(read_file):
    text = '[{"a": "x", "b": ""}, {"a": "", "b": "x"}]'
    assert read_file(text).data.matrix.tolist() == [[True, False], [False, True]]
    assert read_file(text.replace('""', "null"), unknown="keep").data.unknown_matrix.sum() == 2


@pytest.mark.parametrize(
    ("value", "options", "expected_message"),
    [
        ({"index": ["a"], "columns": ["p"], "data": [[1], [2]]}, {}, "2 rows for 1 row names"),
        ([1, 2], {"format": "json-rows"}, "a key for each of its rows"),
    ],
)
def test_read_malformed_json_table_raises(read_error, value, options, expected_message):
    assert expected_message in read_error(json.dumps(value), "a.json", **options)


def test_read_json_list_of_nested_values_keeps_each_member(read_file):
    records = [{"n": 5, "parts": [{"id": 1, "tags": ["a", "b"]}]}, {"n": 7, "parts": [{"id": 2}]}]
    cells = collect_cells(read_file(json.dumps(records), "a.json").data)
    assert cells["parts"] == ["id: 1, tags: a, b", "id: 2"]
