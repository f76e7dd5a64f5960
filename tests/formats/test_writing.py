"""A written context round-trips, or a warning names what the format loses."""

import csv
import io
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from programs import require_program
from reading_files import PETS

from fcasite.fca.context import Context
from fcasite.formats.context_io import read_source, save_context, serialize_context
from fcasite.formats.escaping import escape_latex, format_csv
from fcasite.formats.sheets.grid import normalize_texts

SPECIAL_NAMES = [
    *("</script>", "{{ x }}", "=1+1", "+high", "-5", "@home", "'=1", "a_b & 50%", "../x", "CON"),
    *("a,b", "a;=b", "a|b", "a\tb", '"', '"a" b', "x", "0", "1", "B", "?", "sep=;", "a:b", "a b"),
    *(r"\input{x}", "[1]", "a--b", "mass ≥ 5", "é", "object"),
]
NAMES = st.one_of(
    st.sampled_from([*SPECIAL_NAMES, "日本語"]),
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=5),
).filter(lambda name: normalize_texts([name]) == [name])
LOSSLESS_EXTENSIONS = [".cxt", ".csv", ".tsv", ".cex", ".json"]


@st.composite
def draw_context(draw):
    objects, attributes = (draw(st.lists(NAMES, max_size=4, unique=True)) for _ in range(2))
    return Context(
        [[draw(st.booleans()) for _ in attributes] for _ in objects], objects, attributes
    )


@pytest.mark.parametrize("extension", LOSSLESS_EXTENSIONS)
@given(context=draw_context())
def test_lossless_format_round_trips(tmp_path_factory, extension, context):
    path = tmp_path_factory.getbasetemp() / f"context{extension}"
    assert save_context(context, path, None).warnings == []
    result = read_source(path)
    assert (result.data, result.diagnostics.warnings) == (context, [])


@given(context=draw_context().filter(lambda context: context.objects))
def test_write_baskets_preserves_intents(tmp_path_factory, context):
    path = tmp_path_factory.getbasetemp() / "context.baskets"
    save_context(context, path, None)
    copy = read_source(path).data
    intents = [
        [set(version.intent([name])) for name in version.objects] for version in (context, copy)
    ]
    assert intents[0] == intents[1]


def test_write_fimi_with_names_warns(write_file):
    text, warnings = write_file(PETS, "fimi")
    assert text == "1 2\n2\n\n"
    assert '"cat", "dog", "eel"' in warnings
    assert '"purrs", "furry"' in warnings


def test_write_fimi_with_numeric_attributes_keeps_numbers(write_file):
    context = Context([[1, 1], [0, 1]], None, ["0", "17"])
    assert write_file(context, "fimi") == ("0 17\n17\n", "")


def test_write_baskets_with_unused_attribute_warns(write_file):
    _, warnings = write_file(Context([[0, 1]], None, ["a", "b"]), "baskets")
    (warning,) = warnings.splitlines()
    assert 'no object has: "a"' in warning


def test_line_break_in_name_warns_only_in_burmeister(write_file):
    context = Context([[1]], ["two\nlines"], ["a"])
    assert r'"two\nlines"' in write_file(context, "burmeister")[1]
    for format in ("csv", "conexp", "json"):
        assert write_file(context, format)[1] == ""


@pytest.mark.parametrize("delimiter", ",;\t")
def test_write_csv_escapes_formulas_for_each_delimiter(delimiter):
    names = [*SPECIAL_NAMES, "\t=1", " =1"]
    text = serialize_context(Context([[1]] * len(names), names, ["=a"]), "csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert sum("=" in cell for cell in cells) >= sum("=" in name for name in names)
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_format_csv_escapes_strings_but_not_numbers():
    assert format_csv([["-a", -1.5, None, "b,c"]]) == '\'-a,-1.5,,"b,c"\n'


def test_escape_latex_escapes_commands_and_special_characters():
    assert escape_latex(r"\x{a_b} & 50%") == r"\textbackslash{}x\{a\_b\} \& 50\%"


@require_program("pdflatex")
def test_written_latex_table_compiles(tmp_path):
    table = serialize_context(
        Context([[1] * len(SPECIAL_NAMES)] * len(SPECIAL_NAMES), SPECIAL_NAMES, SPECIAL_NAMES),
        "latex",
    )
    start = r"\documentclass{article}\usepackage{graphicx}\begin{document}"
    (tmp_path / "a.tex").write_text(f"{start}\n{table}\\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout
