"""CSV and its real-world variants."""

import pytest
from reading_files import PETS, collect_cells, format_problems

CROSS = ",purrs,furry\ncat,x,x\ndog,,x\neel,,\n"
TABLE = "name,size,town\nAnn,1.10,Köln\nBob,007,Genève\nCy,NA,None\n"
CELLS = {
    "name": ["Ann", "Bob", "Cy"],
    "size": ["1.10", "007", "NA"],
    "town": ["Köln", "Genève", "None"],
}

FORMS = {
    "clean": lambda text: text,
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": lambda text: text.rstrip("\n"),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", "|"),
    "Excel's hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "title": lambda text: "Our survey\n\n" + text,
    "title with no gap": lambda text: "Our survey\n" + text,
    "padded titles": lambda text: "Our survey,,\nMay 2024,,\n,,\n" + text,
    "title with a comma": lambda text: "Survey, May 2024\n\n" + text,
    "title over semicolons": lambda text: "Survey, May 2024\n" + text.replace(",", ";"),
    "empty rows": lambda text: "\n\n" + text.replace("\n", "\n,,\n\n"),
    "empty columns": lambda text: "".join(f",,{line},,\n" for line in text.splitlines()),
    "delimiter after each row": lambda text: text.replace("\n", ",\n").replace(",\n", "\n", 1),
    "spaces": lambda text: text.replace(",", " ,\u00a0 "),
    "quotes": lambda text: '"' + text.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "Markdown": lambda text: "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in text.replace("\n", "\n---,:-:,--:\n", 1).split()
    ),
    "fence": lambda text: f"```csv\n{text}```\n",
    "fence after words": lambda text: f"Here it is, as CSV:\n\n```\n{text.replace(',', ';')}```",
    "title over spaced cells": lambda text: "Our survey\n" + text.replace(",", ", "),
    "decomposed accents": lambda text: text.replace("ö", "o\u0308").replace("è", "e\u0300"),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_read_csv_variant_equals_clean_file(read_file, form):
    cross, table = read_file(form(CROSS)), read_file(form(TABLE))
    assert cross.data == PETS
    assert collect_cells(table.data) == CELLS
    assert cross.diagnostics.warnings == table.diagnostics.warnings == []


def test_read_csv_strips_only_outer_code_fence_and_keeps_line_numbers(read_file):
    assert collect_cells(read_file('a,b\n1,"x\n```\ny\n```\n"\n').data)["b"] == ["x\n```\ny\n```"]
    result = read_file(f"```\n{TABLE}```\nDee,1,Ulm\n")
    assert collect_cells(result.data) == CELLS
    assert result.data.lines.tolist() == [3, 4, 5]
    assert [warning.line for warning in result.diagnostics.warnings] == [6]


@pytest.mark.parametrize("mark", ",;")
def test_read_csv_with_line_above_unquoted_names_requires_header_row(read_file, read_error, mark):
    names = [f"Smith{mark} John", f"Doe{mark} Jane", f"Roe{mark} Jane"]
    text = "\n".join(["Name", *names])
    assert "`header_row:` to 1 for one column, or to 2" in read_error(text)
    assert collect_cells(read_file(text, header_row=1).data) == {"Name": names}
    assert read_file(text, header_row=2).data.columns == ("Smith", "John")


def test_read_csv_with_detected_encoding_warns_with_examples(read_file):
    result = read_file("name,town\nJürgen Müller,Köln\nRené,Gießen\n".encode("cp1252"))
    assert collect_cells(result.data) == {
        "name": ["Jürgen Müller", "René"],
        "town": ["Köln", "Gießen"],
    }
    (warning,) = result.diagnostics.warnings
    assert warning.line == 2
    assert all(part in str(warning) for part in ("1252", '"Köln"', '"Gießen"', "`encoding:`"))


def test_read_csv_with_late_non_ascii_byte_detects_encoding(read_file):
    text = "a,b\n" + "some,thing\n" * 150_000 + "café,crème\n"
    assert read_file(text.encode("cp1252")).data["a"].values == ("some", "café")


def test_encoding_option_overrides_detection(read_file, read_error):
    result = read_file("a,b\nŁódź,c\n".encode("cp1250"), encoding="cp1250")
    assert (result.data["a"].values, result.diagnostics.warnings) == (("Łódź",), [])
    assert read_error(TABLE.encode("cp1252"), encoding="utf-8").startswith("data.csv:2:")
    assert 'Unknown encoding "klingon"' in read_error(TABLE, encoding="klingon")


def test_utf8_validation_spans_blocks_and_rejects_truncation(read_file, read_error):
    content = ("a,b\n" + "日本,語x\n" * 100_000).encode()
    assert read_file(content).data["a"].values == ("日本",)
    assert read_error(content + "日".encode()[:2]).startswith(
        "data.csv:100002: This line is not valid utf-8"
    )


def test_read_csv_with_decimal_commas_splits_at_semicolons(read_file):
    expected = {"mass, kg": ["1,5", "2,25"], "size": ["3,1", "4"]}
    assert collect_cells(read_file("mass, kg;size\n1,5;3,1\n2,25;4\n").data) == expected


@pytest.mark.parametrize(
    "cells", [["red", "light blue"], ["red; green", "blue", "tan"], ["1,5", "2,25"]]
)
def test_read_csv_without_delimiter_returns_one_column(read_file, cells):
    assert collect_cells(read_file("\n".join(["colour", *cells])).data) == {"colour": cells}


@pytest.mark.parametrize("text", ["a, kg;b, m\n4,1;5,7\n7,7;0,1\n", "a, kg\tb\nx\tO'Neil, Pat\n"])
def test_read_csv_with_ambiguous_commas_requires_delimiter(read_error, text):
    assert "`delimiter:`" in read_error(text)


def test_read_csv_with_pipes_and_bare_commas_splits_at_commas(read_file):
    assert read_file("id,n,a|b\n1,a,x|y\n2,b,y|z\n").data.columns == ("id", "n", "a|b")


def test_read_csv_ignores_delimiter_absent_from_header(read_file):
    text = (
        'a,b\n"two\nlines",red;blue\n\'q\',red; green\n#1,red;blue\n"x\ny",red;blue\n#1,red;blue\n'
    )
    assert read_file(text).data.columns == ("a", "b")


def test_read_csv_with_line_above_lists_requires_header_row(read_file, read_error):
    cells = ["Comedy|Crime|War", "Action|War", "Drama", "Crime|Drama", "Action|Comedy"]
    text = "\n".join(["genres", *cells])
    assert "may be the header of one column" in read_error(text)
    assert collect_cells(read_file(text, header_row=1).data) == {"genres": cells}


def test_delimiter_option_accepts_only_one_character(read_file, read_error):
    assert read_file(CROSS.replace(",", ":"), delimiter=":").data == PETS
    assert "cannot be a delimiter" in read_error(CROSS, delimiter="::")


def test_header_row_option_overrides_detection(read_file, read_error):
    assert collect_cells(read_file("a,b,c\n" + TABLE, header_row=2).data) == CELLS
    assert collect_cells(read_file("a,b\nc,d\n", header_row=0).data)["column 2"] == ["b", "d"]
    assert "Line 9" in read_error(TABLE, header_row=9)


def test_read_csv_with_title_and_multiline_cell_keeps_line_numbers(read_file):
    result = read_file('sep=,\nTitle\n\na,b\n"two\nlines",c\n\nd,e\n')
    assert result.data.lines.tolist() == [5, 8]
    assert "Line 4 was taken as the header" in format_problems(result.diagnostics.notes)


def test_read_csv_keeps_named_empty_rows_and_columns(read_file):
    context = read_file(",a,b\ng,x,\nh,,\n").data
    assert (context.objects, context.attributes) == (("g", "h"), ("a", "b"))


def test_read_csv_with_short_row_pads_it(read_file):
    assert read_file(",purrs,furry\ncat,x,x\ndog,,x\neel\n").data == PETS


def test_read_csv_with_overlong_rows_reports_lines(read_error):
    lines = read_error("a,b\nc,d\ne,f,g\nh,i\nj,k,l,m,n\n").splitlines()
    assert lines[0].startswith("data.csv:3: This row has 3 cells, but the header has 2.")
    assert lines[1].startswith("data.csv:5:")


def test_read_csv_with_open_quote_reports_line(read_error):
    assert read_error('a,b\nc,d\n"e,f\ng,h\n').startswith("data.csv:3: A quote opens here")


def test_read_csv_without_corner_cell_names_rows_from_first_column(read_file):
    assert read_file('"purrs","furry"\n"cat",1,1\n"dog",0,1\n"eel",0,0\n').data == PETS
    result = read_file("size,town\ng,5,Rome\nh,7,Oslo\n")
    assert (result.objects, result.data["size"].to_list()) == (("g", "h"), ["5", "7"])


def test_read_csv_with_duplicate_object_names_numbers_them(read_file):
    result = read_file(",a\nAnn,x\nAnn,\nAnn (2),x\n")
    assert result.data.objects == ("Ann", "Ann (3)", "Ann (2)")
    assert '"Ann"' in format_problems(result.diagnostics.warnings)


def test_read_csv_with_empty_names_generates_names_and_warns(read_file):
    result = read_file(",a,,b\ng,x,x,\n,x,,\n")
    assert result.data.objects == ("g", "row 2")
    assert result.data.attributes == ("a", "column 3", "b")
    assert len(result.diagnostics.warnings) == 2


def test_read_csv_keeps_case_variants_distinct(read_file):
    assert read_file("a,b\nAa,c\naa,d\n").data["a"].values == ("Aa", "aa")


@pytest.mark.parametrize("text", ["", "\n\n", ",,\n,,\n"])
def test_read_csv_without_cells_raises(read_error, text):
    assert "empty" in read_error(text)


def test_read_csv_with_total_row_drops_it(read_file):
    assert read_file(CROSS + "Total,1,2\n").data == PETS
    result = read_file("name;mass\nAnn;1,5\nBob;2\nSumme;3,5\n")
    assert result.data["name"].to_list() == ["Ann", "Bob"]
    assert "data.csv:4: This row summarizes" in format_problems(result.diagnostics.notes)


def test_read_csv_with_object_named_total_keeps_it(read_file):
    result = read_file(CROSS + "Total,1,1\n")
    assert (result.data.objects[-1], result.diagnostics.warnings) == ("Total", [])


@pytest.mark.parametrize(
    ("text", "rows", "warning"),
    [
        ("name,mass\nAnn,2\nBob,4\nMean,5\n", 3, ":4: This row looks like totals"),
        ("name,mass\n", 0, ":1: There is a header, but no row"),
    ],
)
def test_read_csv_with_suspect_rows_keeps_them_and_warns(read_file, text, rows, warning):
    result = read_file(text, kind="many-valued")
    assert len(result.data) == rows
    assert warning in format_problems(result.diagnostics.warnings)


def test_read_csv_with_year_header_has_no_warning(read_file):
    result = read_file("Prices\n2023,2024\n1.5,2\n3,4\n")
    assert (result.data.columns, result.diagnostics.warnings) == (("2023", "2024"), [])


@pytest.mark.parametrize("text", ["a,b\n1,2,3\n", "a,b\n1,2,3,4\n5,6,7,8\n"])
def test_read_csv_with_only_overlong_rows_raises(read_error, text):
    assert read_error(text).startswith("data.csv:2: This row has")


def test_read_csv_with_title_above_numeric_columns_skips_title(read_file):
    assert collect_cells(read_file("Sizes\n\na,b\n1,2\n3,4\n").data) == {
        "a": ["1", "3"],
        "b": ["2", "4"],
    }
