"""The Python interface and the convert command."""

from dataclasses import fields

import pytest
from programs import invoke_cli
from reading_files import PETS, collect_cells

from fcasite import convert, read_context, read_table, write_context
from fcasite.api.reading import ReadKeywords
from fcasite.errors import FcasiteWarning, InputError
from fcasite.formats.model import ReadOptions

TABLE = [["pet", "size"], ["cat", "small"], ["dog", "large"]]


@pytest.fixture
def pets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_context(PETS, "pets.cxt")
    return tmp_path / "pets.cxt"


def test_read_keywords_match_read_options():
    assert {*ReadKeywords.__annotations__, "named_columns"} == {
        field.name for field in fields(ReadOptions)
    }


def test_read_context_of_many_valued_table_requires_scales():
    with pytest.raises(InputError, match="`scales`"):
        read_context(TABLE)


@pytest.mark.parametrize("scales", ["nominal", {"size": "nominal"}])
def test_read_context_with_scales_returns_scaled_context(scales):
    context = read_context(TABLE, objects="pet", scales=scales)
    assert context.intent(["cat"]) == ("size: small",)


def test_read_table_with_marks_returns_text():
    assert collect_cells(read_table([["a", "b"], ["x", 0]])) == {"a": ["x"], "b": ["0"]}


def test_table_selects_columns_and_rows():
    table = read_table(TABLE)
    assert table.find("SIZE") is table["size"]
    part = table.select(["size"]).take([1])
    assert (part["size"].values, part.columns, part.lines.tolist()) == (("large",), ("size",), [3])


def test_read_context_warning_has_caller_filename():
    with pytest.warns(FcasiteWarning, match="have the same name") as caught:
        read_context([["", "a"], ["g", "x"], ["g", ""]])
    assert caught[0].filename == __file__


def test_convert_writes_target_format_and_warns_about_losses(pets):
    convert(pets, "pets.txt", to="json")
    assert read_context("pets.txt") == PETS
    with pytest.warns(FcasiteWarning, match="cannot hold"):
        convert(pets, "pets.dat")


def test_convert_command_writes_file_and_prints_warnings(pets):
    assert invoke_cli("convert", "pets.cxt", "pets.cex").exit_code == 0
    assert read_context("pets.cex") == PETS
    result = invoke_cli("convert", "pets.cex", "out", "--to", "fimi")
    assert result.exit_code == 0
    assert "warning: out: The fimi format cannot hold" in result.stderr


def test_convert_command_applies_read_options(pets):
    pets.write_text(pets.read_text().replace(".X", "?X"))
    assert (
        invoke_cli(
            "convert", "pets.cxt", "pets.csv", "--unknown", "no", "--from", "burmeister"
        ).exit_code
        == 0
    )
    assert read_context("pets.csv") == PETS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pets.cxt", "pets.docx"], "burmeister (.cxt .ctx)"),
        (["pets.cxt", "pets.slf"], "can write"),
        (["pets.cxt", "./pets.cxt", "--to", "fimi"], "is the input file"),
        (["pets.cxt", "nowhere/pets.csv"], "cannot be written"),
        (["pets.cxt", ".", "--to", "csv"], "directory"),
        (["cats.cxt", "pets.cxt"], "no such file"),
    ],
)
def test_convert_command_on_error_changes_no_file(pets, arguments, message):
    result = invoke_cli("convert", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert list(pets.parent.iterdir()) == [pets]
    assert read_context(pets) == PETS
