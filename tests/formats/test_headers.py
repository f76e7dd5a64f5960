"""Headers of several rows, absent headers and repeated names."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from reading_files import collect_cells, format_problems

from fcasite.cli.main import main
from fcasite.errors import InputError
from fcasite.formats.context_io import read_source
from fcasite.formats.model import ReadOptions
from fcasite.project.load import load_project

MODES = ["Bus", "Bike", "Train", "Car"]


def make_surveymonkey_export(options, has_plain_question):
    lines = [
        ["Respondent ID", "Travel?", *[""] * (len(options) - 1), "Helmet?"],
        ["", *options, "Response"],
    ]
    for row in range(30):
        ticks = [option if (row >> index) % 2 else "" for index, option in enumerate(options)]
        lines.append([str(9100 + 7 * row), *ticks, "Yes" if row % 3 else "No"])
    return "".join(",".join(line if has_plain_question else line[:-1]) + "\n" for line in lines)


@pytest.mark.parametrize("options", [MODES, [*MODES, "Tram", "Boat", "Walk", "Taxi"]])
@pytest.mark.parametrize("has_plain_question", [True, False])
@pytest.mark.parametrize("header_row", [None, [1, 2]])
def test_read_surveymonkey_export_joins_header_rows(
    read_file, options, has_plain_question, header_row
):
    result = read_file(make_surveymonkey_export(options, has_plain_question), header_row=header_row)
    expected = ["Respondent ID", *(f"Travel? - {option}" for option in options)]
    assert list(result.data.columns) == expected + ["Helmet?"] * has_plain_question
    assert (len(result.data), result.objects, result.diagnostics.warnings) == (30, None, [])


def test_read_translated_export_detects_header_from_checkboxes(read_file):
    table = read_file(make_surveymonkey_export(MODES, True).replace("Response", "Antwort")).data
    assert (len(table), table.columns[-1]) == (30, "Helmet? - Antwort")


def test_read_csv_with_unique_second_row_requires_header_row(read_error):
    body = "".join(f"{row},yes,{'no' if row % 2 else 'yes'}\n" for row in range(20))
    assert "`header_row:` to [1, 2]" in read_error("ID,q1,q2\n,Antwort,Antwort\n" + body)


def test_header_row_option_disables_subheader_detection(read_file):
    assert len(read_file(make_surveymonkey_export(MODES, True), header_row=1).data) == 31


@pytest.mark.parametrize("has_import_ids", [True, False])
def test_read_qualtrics_export_uses_question_texts(read_file, has_import_ids):
    import_ids = ",".join(f'"{{""ImportId"":""QID{index}""}}"' for index in range(3)) + "\n"
    text = "ResponseId,Q1,Q2\nResponse ID,Helmet?,How far?\n" + import_ids * has_import_ids
    table = read_file(text + "".join(f"R_{row}z,Yes,{row + 5}\n" for row in range(30))).data
    assert (len(table), table.columns) == (30, ("Response ID", "Helmet?", "How far?"))


@pytest.mark.parametrize(
    "types_and_roles",
    [
        "discrete\tdiscrete\tdiscrete\n\t\tclass\n",
        "d\tsun shade\td\n\tmeta\tclass\n",
        "discrete\tdiscrete\tdiscrete\n\t\t\n",
    ],
)
def test_read_orange_header_skips_type_and_role_rows(read_file, types_and_roles):
    text = f"soil\tlight\tthrives\n{types_and_roles}" + "clay\tsun\tno\nsand\tshade\tyes\n" * 7
    table = read_file(text, "plots.tab").data
    assert (len(table), table.columns) == (14, ("soil", "light", "thrives"))


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        (",,(Rs)", ("boat", "length", "price (Rs)")),
        (",m,rupees", ("boat", "length (m)", "price (rupees)")),
        (",,-", ("boat", "length", "price")),
        ("-,-,-", ("boat", "length", "price")),
        ("-,[m],EUR", ("boat", "length [m]", "price (EUR)")),
    ],
)
def test_read_csv_with_unit_row_appends_units_to_names(read_file, units, expected):
    body = "".join(f'b{row},{row + 3},"2,20,4{row:02}"\n' for row in range(20))
    result = read_file(f"boat,length,price\n{units}\n{body}")
    assert (len(result.data), result.data.columns, result.diagnostics.warnings) == (
        20,
        expected,
        [],
    )


def test_read_csv_with_group_row_prefixes_names(read_file):
    table = read_file("site,2023,,2024,\n,min,max,min,max\nA,2,5,3,6\nB,4,7,5,9\n").data
    assert table.columns == ("site", "2023 - min", "2023 - max", "2024 - min", "2024 - max")


def test_read_csv_with_text_row_above_numbers_requires_header_row(read_file, read_error):
    text = "id,q1,q2\ncode,age,income\na,31,1200\nb,45,900\n"
    assert "`header_row:` to [1, 2]" in read_error(text)
    assert read_file(text, header_row=[1, 2]).data.columns == (
        "id - code",
        "q1 - age",
        "q2 - income",
    )
    assert len(read_file(text, header_row=1).data) == 3


@pytest.mark.parametrize(
    "first_row", ["a,NA,NA", ",NA,?", "a,absent,absent", "a,unknown,7", "a,,", "Response,3,4"]
)
def test_read_csv_with_missing_values_in_first_row_keeps_it(read_file, first_row):
    assert len(read_file(f"id,q1,q2\n{first_row}\nb,31,1200\nc,45,900\n").data) == 3


@pytest.mark.parametrize(
    "text",
    [
        "r1,red,cat\nr2,blue,dog\nr3,blue,dog\nr4,red,dog\nr5,red,cat\n",
        "5.1,3.5,iris\n4.9,3.0,iris\n",
        "Ann,Lee,red\nBob,Roe,blue\nCy,Doe,red\n",
        ",x,x\nx,,x\nx,x,\n",
        "g,1,0\nh,0,1\nk,1,0\n",
        "Ann,31,170\nBob,45,182\nCy,28,165\n",
        "2024-01-05,Ann,17\n2024-01-09,Bob,23\n",
    ],
)
def test_read_csv_without_header_requires_header_row(read_file, read_error, text):
    assert "`header_row:` to 0" in read_error(text)
    row_count = text.count("\n")
    assert len(read_file(text, header_row=0, kind="many-valued").data) == row_count
    assert len(read_file(text, header_row=1, kind="many-valued").data) == row_count - 1


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n1,0,1\n0,1,1\n",
        "site,10,20,50\nA,1.5,2.5,3.5\nB,2.5,3.5,4.5\n",
        "Bus,Bike\nBus,\n,Bike\n",
        "treatment,age\ntreatment,31\ncontrol,45\n",
    ],
)
def test_read_csv_with_names_similar_to_cells_accepts_header(read_file, text):
    assert len(read_file(text, kind="many-valued").data) == 2


def test_read_csv_with_repeated_header_drops_copies(read_file):
    result = read_file("name,age\nAnn,31\nname,age\nBob,45\n")
    assert collect_cells(result.data) == {"name": ["Ann", "Bob"], "age": ["31", "45"]}


def test_read_csv_with_duplicate_column_names_numbers_them(read_file):
    result = read_file("Drink,Other,Snack,Other\n" + "tea,,fruit,cake\ncoffee,soda,nuts,\n" * 6)
    assert result.data.columns == ("Drink", "Other (1)", "Snack", "Other (2)")
    assert (len(result.data), result.diagnostics.warnings) == (12, [])
    assert '"Other"' in format_problems(result.diagnostics.notes)
    with pytest.raises(InputError, match=r"Other \([12]\)"):
        result.data.find("Other")


def test_read_burmeister_with_duplicate_attributes_numbers_them(read_file):
    text = "B\n\n3\n3\n\nkayak\ndinghy\nferry\nlight\nsail\nlight\nX..\nXX.\n..X\n"
    context = read_file(text, "boats.cxt").data
    assert context.attributes == ("light (1)", "sail", "light (2)")
    assert context.extent(["light (2)"]) == ("ferry",)


@pytest.mark.parametrize("header_row", [[2, 1], [0, 1], [1, 1]])
def test_read_options_with_unordered_header_rows_raise(header_row):
    with pytest.raises(InputError, match="header_row"):
        ReadOptions(header_row=header_row)


def test_new_command_writes_header_rows_to_project(tmp_path):
    data = tmp_path / "data.csv"
    data.write_text("q1,q2\nage,income\n31,1200\n45,900\n31,900\n")
    arguments = ["new", str(data), "-o", str(tmp_path), "--header-row", "1,2"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert load_project(tmp_path, {}).datasets["data"].context.shape[0] == 3


@pytest.mark.skipif("FCASITE_CORPUS" not in os.environ, reason="FCASITE_CORPUS is not set")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("steak-risk-survey.csv", (550, 15)),
        ("thanksgiving-2015-poll-data.csv", (1058, 65)),
        ("flying-etiquette.csv", (1040, 27)),
        ("candy-data.csv", (85, 13)),
    ],
)
def test_corpus_surveys_have_expected_shapes(name, expected):
    table = read_source(Path(os.environ["FCASITE_CORPUS"], "reports", name)).data
    assert (len(table), len(table.columns)) == expected


def test_sparse_group_row_is_joined_with_repeated_subheaders(read_file):
    rows = "".join(f"shop{n},{n},{n + 1},{n + 2},{n + 3},{n + 4},{n + 5}\n" for n in range(5))
    table = read_file(",North,,,South,,\nShop,Jan,Feb,Mar,Jan,Feb,Mar\n" + rows).data
    assert table["North - Feb"].to_list() == ["1", "2", "3", "4", "5"]
    assert table["South - Feb"].to_list() == ["4", "5", "6", "7", "8"]


def test_two_header_rows_with_only_grouped_columns_are_joined(read_file):
    table = read_file("North,,South,\nmin,max,min,max\n1,5,2,6\n3,7,4,8\n2,9,3,7\n").data
    assert table.columns == ("North - min", "North - max", "South - min", "South - max")


def test_text_row_equal_to_header_is_kept(read_file):
    assert len(read_file("tea,milk\ncoffee,sugar\ntea,milk\ntea,lemon\n", header_row=1).data) == 3


@pytest.mark.parametrize(
    "text",
    [
        "ann@a.org,green\nbob@b.org,blue\ncy@c.org,red\ndi@d.org,blue\n",
        "1999,green\n2004,blue\n2011,red\n1987,blue\n",
    ],
)
def test_first_row_with_email_or_year_is_not_taken_as_header(read_file, read_error, text):
    assert "may be the header" in read_error(text)
    assert len(read_file(text, header_row=0).data) == 4
