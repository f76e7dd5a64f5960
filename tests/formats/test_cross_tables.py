"""The notations of cross tables, their unknown cells, and names that are kept private."""

import pytest
from reading_files import PETS, format_problems

from fcasite.fca.context import Context
from fcasite.formats.context_io import serialize_context
from fcasite.pipeline.build import build

NOTATIONS = [("Y", "N"), ("T", "F"), ("+", "-"), ("ja", "nein"), ("WAHR", "FALSCH")]
EMAILS = [f"user{index}@example.org" for index in range(8)]


@pytest.mark.parametrize(("yes", "no"), NOTATIONS)
def test_cross_table_in_alternative_notation_numbers_rows(read_file, yes, no):
    text = f"pet,purrs,furry\ncat,{yes},{yes}\ndog,{no},{yes}\neel,{no},{no}\n"
    assert read_file(text).data == Context(PETS.matrix, None, PETS.attributes)
    assert "`objects: pet`" in format_problems(read_file(text).diagnostics.notes)
    assert read_file(text, objects="pet").data == PETS


@pytest.mark.parametrize(("yes", "no"), [*NOTATIONS, ("1", "0"), ("yes", "no")])
def test_empty_cell_with_explicit_negations_is_unknown(read_file, yes, no):
    text = f"pet,purrs,furry\ncat,{yes},{yes}\ndog,,{yes}\neel,{no},{no}\n"
    assert read_file(text).data.unknown_matrix.tolist() == [[0, 0], [1, 0], [0, 0]]
    assert read_file(text, objects="pet", unknown=False).data == PETS


@pytest.mark.parametrize("blank", ["", ".", "-"])
def test_empty_cell_without_explicit_negations_is_blank(read_file, blank):
    assert read_file(f"pet,purrs,furry\ncat,x,x\ndog,,x\neel,{blank},{blank}\n").data == PETS


@pytest.mark.parametrize(("format", "name"), [("csv", "a.csv"), ("burmeister", "a.cxt")])
def test_serialized_unknown_cells_round_trip(read_file, format, name):
    context = Context(PETS.matrix, PETS.objects, PETS.attributes, unknown=[[0, 0], [1, 0], [0, 0]])
    text = serialize_context(context, format)
    assert read_file(text, name).data.unknown_matrix.tolist() == [[0, 0], [1, 0], [0, 0]]


@pytest.mark.parametrize(
    ("text", "name"),
    [(",a,b\ng,x,?\nh,,x\n", "a.csv"), ("B\n\n2\n2\n\ng\nh\na\nb\nX?\n.X\n", "a.cxt")],
)
def test_question_mark_with_unknown_keep_is_unknown(read_file, read_error, text, name):
    assert "`unknown:` to keep" in read_error(text, name)
    assert read_file(text, name, unknown="keep").data.unknown_matrix.tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "id,axis,side\n" + "a,x,y\nb,y,x\nc,y,y\n",
        "id,sex,blood\n" + "a,F,F\nb,F,F\nc,F,F\n",
        "sex,q1,q2\n" + "M,Y,N\nF,N,N\nF,Y,Y\n",
        "region,q1,q2\n" + "north,1,0\nsouth,0,1\nsouth,1,1\n" * 2,
    ],
)
def test_table_of_letter_categories_is_many_valued(read_file, text):
    assert read_file(text).kind == "many-valued"


@pytest.mark.parametrize(
    ("header", "row", "kind"),
    [
        ("Email,a,b", "{},yes,no", None),
        (",a,b", "{},x,", None),
        (",colour", "{},red", None),
        ("who,pain", "{},0.5", "degrees"),
        ("who,item", "{},tea", "pairs"),
    ],
)
def test_email_column_names_rows_only_with_objects_option(read_file, header, row, kind):
    text = "\n".join([header, *map(row.format, EMAILS)])
    column = header.split(",")[0] or "object"
    for objects, expected in ((None, None), (column, tuple(EMAILS))):
        result = read_file(text, kind=kind, objects=objects)
        is_context = isinstance(result.data, Context)
        assert (result.data.object_names.explicit if is_context else result.objects) == expected


def test_column_with_personal_header_does_not_name_rows(read_file):
    assert read_file("Patient,fever\nAnn,x\nBob,\n").data.objects == ("1", "2")


@pytest.mark.parametrize(
    ("header", "rows", "options"),
    [
        ("Email,remote,union", ["yes,no", "no,yes"], ""),
        (",colour,size", ["red,big", "blue,small"], ""),
        ("who,pain,fever", ["0.5,1", "1,0"], ", logic: goedel"),
        ("who,a,b", ["tea,milk", "milk"], ", kind: baskets, header_row: 1"),
    ],
)
def test_build_with_email_column_publishes_no_address(tmp_path, header, rows, options):
    lines = (f"{email},{rows[index % 2]}" for index, email in enumerate(EMAILS))
    (tmp_path / "staff.csv").write_text("\n".join([header, *lines]))
    (tmp_path / "fcasite.yaml").write_text(f"contexts:\n  staff: {{source: staff.csv{options}}}\n")
    build(tmp_path, tmp_path / "site", cache=False)
    files = [file for file in (tmp_path / "site").rglob("*") if file.is_file()]
    assert files
    assert [file for file in files if b"user3" in file.read_bytes()] == []
