"""Detection of the kind of table, and of the column that names its rows."""

import pytest
from reading_files import PETS, format_problems

from fcasite.errors import InputError
from fcasite.fca.context import Context
from fcasite.formats.context_io import read_source
from fcasite.formats.model import ReadOptions


@pytest.mark.parametrize("cross", ["x", "X", "×", "✓", "1", "1.0", "yes", "Yes", "TRUE"])
@pytest.mark.parametrize("blank", ["", ".", "-", "0", "NO", "False"])
def test_read_standard_marks_returns_cross_table(cross, blank):
    body_rows = [["cat", cross, cross], ["dog", blank, cross], ["eel", blank, blank]]
    result = read_source([["pet", "purrs", "furry"], *body_rows])
    assert (result.kind, result.data) == ("cross", PETS)
    assert "cross table" in format_problems(result.diagnostics.notes)


def test_first_column_of_marks_is_attribute(read_file):
    assert read_file("a,b\n1,0\n1,1\n").data == Context([[1, 0], [1, 1]], None, ["a", "b"])


def test_first_column_of_identifiers_names_objects(read_file):
    assert read_file("id,a\n1,1\n2,0\n3,1\n").data.objects == ("1", "2", "3")
    assert read_file(",a\n0,1\n1,0\n").data.objects == ("0", "1")


def test_attribute_equal_to_corner_cell_keeps_its_name(read_file):
    assert read_file("object,object\ng,x\n").data.attributes == ("object",)


def test_objects_option_selects_column_case_insensitively(read_file, read_error):
    text = "purrs,Pet,furry\nx,cat,x\n,dog,x\n,eel,\n"
    assert read_file(text, objects="pet").data == PETS
    assert 'Did you mean "Pet"?' in read_error(text, objects="pets")


def test_many_valued_rows_are_named_only_with_objects_option(read_file):
    body = "a@example.org,red\nb@example.org,blue\n"
    assert read_file("mail,colour\n" + body).objects is None
    for result in (
        read_file("mail,colour\n" + body, objects="mail"),
        read_file(",colour\n" + body, objects="object"),
    ):
        assert result.objects == ("a@example.org", "b@example.org")
        assert result.object_column == result.data.columns[0]


def make_cross_table(cell, row_count):
    return ",a,b\n" + "".join(f"g{row},1,0\n" for row in range(row_count)) + f"last,1,{cell}\n"


@pytest.mark.parametrize(("cell", "row_count"), [("xx", 3), ("maybe", 60), ("11", 60), ("NaN", 0)])
def test_cross_table_with_invalid_cell_reports_line(read_file, read_error, cell, row_count):
    message = read_error(make_cross_table(cell, row_count))
    assert message.startswith(f'data.csv:{row_count + 2}: Column "b" holds "{cell}"')
    assert "`kind:`" in message
    assert (
        read_file(make_cross_table(cell, row_count), kind="many-valued").data["b"].values[-1]
        == cell
    )


def test_invalid_cell_in_first_column_is_reported(read_error):
    assert '"xx"' in read_error("a,b\n" + "x,.\n.,x\n" * 20 + "xx,x\n")


def test_unknown_option_sets_value_of_question_marks(read_file, read_error):
    assert "`unknown:`" in read_error("id" + make_cross_table("?", 3))
    assert read_file(make_cross_table("?", 3), unknown=True).data.extent(["b"]) == ("last",)
    assert read_file(make_cross_table("?", 3), unknown=False).data.extent(["b"]) == ()


def test_many_invalid_cells_are_truncated_and_counted(read_error):
    lines = read_error("a,b\n" + "x,red\n" * 500, kind="cross").splitlines()
    assert len(lines) == 11
    assert "490 more" in lines[-1]


def test_pairs_without_header_are_detected(read_file):
    result = read_file("cat,furry\ncat,purrs\ndog,furry\n")
    assert result.kind == "pairs"
    assert result.data == Context([[1, 1], [1, 0]], ["cat", "dog"], ["furry", "purrs"])


def test_pairs_with_header_or_duplicate_row_are_not_detected(read_file, read_error):
    assert read_file("pet,trait\ncat,furry\ncat,purrs\ndog,furry\n").kind == "many-valued"
    assert "`header_row:`" in read_error("a,b\na,c\nd,b\nd,b\n")
    assert read_file("a,b\na,c\nd,b\nd,b\n", header_row=0).kind == "many-valued"


def test_kind_pairs_reads_two_columns_as_context(read_file, read_error):
    body = "cat,purrs\ncat,furry\ndog,furry\neel,\n"
    assert read_file(body, kind="pairs").data == PETS
    assert read_file(body, kind="pairs", header_row=0).data == PETS
    assert read_file("pet,trait\n" + body, kind="pairs").data == PETS
    assert read_file("trait,pet\npurrs,cat\n", kind="pairs", objects="pet").data.objects == ("cat",)
    assert "two columns" in read_error("a,b,c\nd,e,f\n", kind="pairs")
    assert read_error("a,b\n,c\n", kind="pairs").startswith("data.csv:2:")


def test_unit_interval_table_is_many_valued_and_suggests_logic(read_file):
    text = "patient,pain,fever\nAnn,0.5,1\nBob,0.25,0\n"
    assert (read_file(text).kind, read_file(text).objects) == ("many-valued", None)
    assert "`logic:`" in format_problems(read_file(text).diagnostics.notes)
    assert "`logic:`" not in format_problems(read_file(text.replace("0.5", "5")).diagnostics.notes)


def test_kind_degrees_names_rows_from_non_degree_first_column(read_file):
    assert read_file("id,pain\n1,0.5\n2,1\n", kind="degrees").objects == ("1", "2")
    assert read_file("fever,pain\n0.5,0.5\n1,1\n", kind="degrees").objects is None


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
def test_kind_baskets_detects_delimiter(read_file, delimiter):
    result = read_file(f"purrs{delimiter}furry\nfurry\n\n", kind="baskets")
    assert (result.kind, result.data) == ("baskets", Context(PETS.matrix, None, PETS.attributes))


def test_kind_baskets_keeps_spaces_and_skips_header_row(read_file):
    context = read_file(
        "items\nwhole milk,tea,,tea\nrye bread\n", kind="baskets", header_row=1
    ).data
    assert (context.shape[0], context.attributes) == (2, ("whole milk", "tea", "rye bread"))


@pytest.mark.parametrize("options", [{"kind": "crosses"}, {"unknown": "no"}, {"header_row": -1}])
def test_read_options_with_invalid_value_raise(options):
    with pytest.raises(InputError):
        ReadOptions(**options)


def test_single_non_mark_column_suggests_objects_option(read_file):
    assert "`objects:`" in format_problems(
        read_file("a,pet,b\nx,cat,x\n,dog,x\n,eel,\n").diagnostics.notes
    )


@pytest.mark.parametrize("kind", ["pairs", "baskets"])
def test_items_with_case_variants_warn(read_file, kind):
    assert '"tea", "Tea"' in format_problems(
        read_file("milk,tea\nmilk,Tea\n", kind=kind).diagnostics.warnings
    )


def test_empty_last_basket_adds_note(read_file):
    assert "last line is empty" in format_problems(read_file("1 2\n\n", "a.dat").diagnostics.notes)
