"""Files that conexp-clj and fcaR write, and files that ConExp reads."""

import textwrap

import pytest
from reading_files import PETS, collect_cells

import fcasite
from fcasite.formats.context_io import read_source, save_context

SIMPLE = "conexp-clj simple\n"


@pytest.mark.parametrize("name", ["pets.ctx", "pets.cxt", "pets"])
def test_read_conexp_clj_returns_context(read_file, name):
    text = '{:context [#{"cat" dog :eel} #{"purrs" "furry"} '
    text += '#{["cat" "furry"] [dog "furry"] ["cat" "purrs"]}]}\n'
    assert read_file(SIMPLE + text, name).data == PETS


def test_read_conexp_clj_with_non_string_names_formats_them(read_file):
    text = r'{:context [#{10 2 0} #{"a \"]b" #{1 2} [0 \c]} ([2 #{2 1}] [10 "a \"]b"])]}'
    context = read_file(SIMPLE + text).data
    assert (context.objects, context.attributes) == (("0", "2", "10"), ('a "]b', "#{1 2}", "[0 c]"))
    assert (context.intent(["2"]), context.intent(["10"])) == (("#{1 2}",), ('a "]b',))


def test_read_conexp_clj_many_valued_returns_table(read_file):
    text = '{:many-valued-context [#{a b} #{size} {[b size] 2.5, [a size] "big"}]}'
    result = read_file(SIMPLE + text)
    assert (result.objects, collect_cells(result.data)["size"]) == (("a", "b"), ["big", "2.5"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{:context [#{a} #{b} #{[a c]}]}", '"[a c]" is not a pair'),
        ("{:context [#{a} #{b} #{[a b]]}", "unmatched ]"),
        ("{:lattice [#{a} #{[a a]}]}", "holds no context"),
        ("[" * 500, "levels of nesting"),
    ],
    ids=lambda value: value[:20],
)
def test_read_conexp_clj_with_invalid_content_reports_cause(read_error, text, message):
    assert message in read_error(SIMPLE + text)


@pytest.mark.parametrize("prefix", ["", "#> ", "## ", "    "])
@pytest.mark.parametrize("break_on_hyphens", [False, True])
@pytest.mark.parametrize("width", [18, 23, 30, 80])
def test_read_rules_from_wrapped_fcar_output_joins_lines(tmp_path, prefix, break_on_hyphens, width):
    sides = [((), ("needs water",)), (("lives on land", "two-legged"), ("can move", "has limbs"))]
    lines = ["Implication set with 2 implications."]
    for number, (premise, conclusion) in enumerate(sides, 1):
        rule = f"Rule {number}: {{{', '.join(premise)}}} -> {{{', '.join(conclusion)}}}"
        lines += textwrap.wrap(
            rule, width, subsequent_indent="  ", break_on_hyphens=break_on_hyphens
        )
    (tmp_path / "rules.txt").write_text("".join(f"{prefix}{line}\n" for line in lines))
    rules = fcasite.read_rules(tmp_path / "rules.txt")
    assert [(rule.premise, rule.conclusion) for rule in rules] == sides


def test_read_rules_after_wrapped_rule_keeps_line_numbers(tmp_path):
    (tmp_path / "rules.txt").write_text("Rule 1: {a} -\n  > {b,\n  c}\nno rule\n")
    with pytest.raises(fcasite.InputError, match=r"^[^\n]*rules.txt:4: `no rule` has no arrow"):
        fcasite.read_rules(tmp_path / "rules.txt")


def test_convert_to_csv_is_readable_by_conexp(tmp_path):
    """ConExp drops empty cells as it splits a line, and takes only `1` for a cross."""
    fcasite.write_context(PETS, tmp_path / "pets.cxt")
    fcasite.convert(tmp_path / "pets.cxt", tmp_path / "pets.csv")
    lines = (tmp_path / "pets.csv").read_text().splitlines()
    attributes, *rows = [list(filter(None, line.split(","))) for line in lines]
    matrix = [[cell == "1" for cell in row[1:]] for row in rows]
    assert fcasite.Context(matrix, [row[0] for row in rows], attributes) == PETS


INCOMPLETE = fcasite.Context(
    PETS.matrix, PETS.objects, PETS.attributes, unknown=[[0, 0], [1, 0], [1, 1]]
)


@pytest.mark.parametrize("extension", ["csv", "tsv", "cxt"])
def test_saved_unknown_cells_round_trip(tmp_path, extension):
    assert save_context(INCOMPLETE, tmp_path / f"pets.{extension}", None).warnings == []
    copy = read_source(tmp_path / f"pets.{extension}").data
    assert copy.matrix.tolist() == PETS.matrix.tolist()
    assert copy.unknown_matrix.tolist() == INCOMPLETE.unknown_matrix.tolist()


def test_write_latex_prints_unknown_cells(write_file):
    text, warnings = write_file(INCOMPLETE, "latex")
    assert r"eel & ? & ? \\" in text
    assert warnings == ""


@pytest.mark.parametrize("format", ["conexp", "json", "fimi", "baskets"])
def test_serialize_unknown_cells_in_unsupported_format_warns(write_file, format):
    assert "unknown cells. Written as blanks: 3." in write_file(INCOMPLETE, format)[1]
    assert "unknown cells" not in write_file(PETS, format)[1]


@pytest.mark.parametrize(("unknown", "expected"), [(None, "?"), (False, "0"), (True, "1")])
def test_convert_with_unknown_option_fills_unknown_cells(tmp_path, unknown, expected):
    rows = [["name", "size"], ["ant", "small"], ["ox", "large"], ["yeti", ""]]
    path = tmp_path / "sizes.csv"
    fcasite.convert(rows, path, scales={"size": "nominal"}, objects="name", unknown=unknown)
    assert path.read_text().splitlines()[-1] == f"yeti,{expected},{expected}"
