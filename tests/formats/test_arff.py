"""Weka's ARFF."""

import pytest
from reading_files import collect_cells, format_problems

HEADER = """% A comment, with 'one quote
@RELATION 'my plots'

@attribute soil {clay, 'sandy loam',"a,b"}
@ATTRIBUTE 'depth in cm'\tREAL
@attribute note string % free text
@data
"""


@pytest.mark.parametrize("name", ["plots.arff", "plots.csv"])
def test_read_arff_with_dense_rows_returns_cells_and_lines(read_file, name):
    rows = "clay,1.10,'it\\'s 5\\%'\n\n% none\n'sandy loam', ?, \"{x}\" % why\n\"a,b\"\t7\t'?'\n"
    table = read_file(HEADER + rows, name).data
    assert collect_cells(table) == {
        "soil": ["clay", "sandy loam", "a,b"],
        "depth in cm": ["1.10", "", "7"],
        "note": ["it's 5%", "{x}", "?"],
    }
    assert table.lines.tolist() == [8, 11, 12]


def test_read_arff_with_sparse_rows_fills_defaults(read_file):
    rows = "{1 5, 2 'a b'}\n{0 'sandy loam',1 ?}\n{}\nclay,2,c\n"
    assert collect_cells(read_file(HEADER + rows).data) == {
        "soil": ["clay", "sandy loam", "clay", "clay"],
        "depth in cm": ["5", "", "0", "2"],
        "note": ["a b", "", "", "c"],
    }


def test_read_arff_with_weights_ignores_them_and_warns(read_file):
    result = read_file(HEADER + "clay,1,a,{1}\n{1 2}, {0.5}\n")
    assert result.data["depth in cm"].to_list() == ["1", "2"]
    assert ":9: Rows have weights" in format_problems(result.diagnostics.warnings)


def test_read_arff_with_date_format_returns_iso_dates(read_file):
    text = '@relation r\n@attribute day date "dd/MM/yyyy"\n@data\n01/02/2024\n?\n'
    assert read_file(text).data["day"].to_list() == ["2024-02-01", ""]


def test_read_arff_with_binary_attributes_returns_context(read_file):
    text = "@relation r\n@attribute a {0,1}\n@attribute b {0,1}\n@data\n{0 1}\n{0 1,1 1}\n{}\n"
    assert read_file(text).data.matrix.tolist() == [[True, False], [True, True], [False, False]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "clay,1\n", ":8: This row has 2 values for 3 attributes"),
        (HEADER + "clay,1,a\nclai,1,a\n", ':9: "clai" does not fit the declaration of "soil"'),
        (HEADER + "clay,1,'a\n", ":8: A quote opens"),
        (HEADER + "{3 a}\n", ':8: "3" is not the index'),
        (HEADER + "{1 2, 2}\n", ":8: This sparse row"),
        (HEADER.removesuffix("@data\n"), "no @data line"),
        ("@relation r\n@attribute bag relational\n", ":2: This @attribute has no supported type"),
    ],
    ids=lambda value: value[-20:],
)
def test_read_arff_with_invalid_content_reports_cause(read_error, text, message):
    assert message in read_error(text, "a.arff")
