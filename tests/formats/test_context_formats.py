"""The formats of other FCA programs."""

import json

import pytest
from reading_files import PETS, collect_cells

from fcasite.errors import InputError
from fcasite.fca.context import Context
from fcasite.formats import limits
from fcasite.formats.context_io import read_source
from fcasite.formats.model import InlineText

BODY = "cat\ndog\neel\npurrs\nfurry\nXX\n.X\n..\n"
BURMEISTER = "B\n\n3\n2\n\n" + BODY
CONTEXT = """<Context>
  <Attributes>
    <Attribute Identifier="7"><Name>purrs</Name></Attribute>
    <Attribute Identifier="0"><Name>furry</Name></Attribute>
  </Attributes>
  <Objects>
    <Object><Name>cat</Name><Intent>
      <HasAttribute AttributeIdentifier="0"/><HasAttribute AttributeIdentifier="7"/>
    </Intent></Object>
    <Object><Name>dog</Name><Intent><HasAttribute AttributeIdentifier="0"/></Intent></Object>
    <Object><Name>eel</Name></Object>
  </Objects>
</Context>"""
CONEXP = f"""<?xml version="1.0"?><ConceptualSystem><Contexts>{CONTEXT}</Contexts>
<Lattices><Intent><HasAttribute AttributeIdentifier="9"/></Intent></Lattices></ConceptualSystem>"""
GALICIA = (
    "[LATTICE]\n3\n2\n[objects]\ncat\ndog\neel\n[Attributes]\npurrs\nfurry\n"
    "[relation]\n1 1\n0 1 \n0 0\n"
)
OBJECTS, ATTRIBUTES = PETS.objects, PETS.attributes
PAIRS = {
    "objects": OBJECTS,
    "attributes": ATTRIBUTES,
    "incidence": [["dog", "furry"], ["cat", "furry"], ["cat", "purrs"]],
}
ADJACENCY = [{"object": name, "attributes": PETS.intent([name])} for name in OBJECTS]

FILES = {
    "Burmeister": BURMEISTER,
    "named": "B\nPets\n3\n2\n\n" + BODY,
    "named by a number": "B\n1984\n3\n2\n\n" + BODY,
    "no name line": "B\n3\n2\n\n" + BODY,
    "no empty line": "B\n\n3\n2\n" + BODY,
    "lower case": BURMEISTER.replace("X", "x"),
    "padded": BURMEISTER.replace("\n", "  \r\n") + "\r\n\r\n",
    "ConExp": CONEXP,
    "ConExp after an empty line": "\n" + CONEXP,
    "Galicia": GALICIA,
    "list": ":purrs;furry\ncat: furry; purrs\ndog:furry;\n\neel:\n",
    "conexp-clj 1.1": json.dumps(PAIRS),
    "conexp-clj 1.0": json.dumps({"attributes": ATTRIBUTES, "adjacency-list": ADJACENCY}),
    "concepts": json.dumps(
        {"objects": OBJECTS, "properties": ATTRIBUTES, "context": [[0, 1], [1], []]}
    ),
    "FCApy": json.dumps(
        [
            {"ObjNames": OBJECTS, "Params": {"AttrNames": ATTRIBUTES}},
            {"Data": [{"Inds": [0, 1]}, {"Inds": [1]}, {"Inds": []}]},
        ]
    ),
    "CSV": ",purrs,furry\ncat,x,x\ndog,,x\neel,,\n",
}


@pytest.mark.parametrize("name", ["pets", "pets.cxt", "pets.dat", "PETS.CSV"])
@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_read_source_with_any_extension_detects_format_from_content(read_file, text, name):
    result = read_file(text, name)
    assert (result.data, result.diagnostics.warnings) == (PETS, [])


def test_read_source_with_inline_text_returns_context():
    assert (
        read_source(InlineText(BURMEISTER)).data
        == read_source(InlineText(FILES["CSV"])).data
        == PETS
    )


def test_format_option_overrides_detection(read_file, read_error):
    assert collect_cells(read_file("B\n5\n7\n", format="csv").data) == {"B": ["5", "7"]}
    assert 'Did you mean "burmeister"?' in read_error(BURMEISTER, format="burmeistr")


@pytest.mark.parametrize("content", ["Dear all\n", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_read_source_with_unknown_format_lists_formats(read_error, content):
    message = read_error(content, "letter.doc")
    assert all(name in message for name in ("`format:`", "burmeister", ".xlsx", "conexp"))


def test_read_burmeister_with_zero_counts_or_empty_names_returns_context(read_file):
    assert read_file("B\n\n0\n0\n").data.shape == (0, 0)
    assert read_file("B\n\n2\n0\n\ng\nh\n").data.shape == (2, 0)
    assert read_file("B\n\n1\n1\n\n1\n1\nX\n").data == Context([[1]], ["1"], ["1"])
    assert read_file("B\n\n2\n1\n\ng\n\nm\nX\n.\n").data.objects == ("g", "row 2")


def test_read_burmeister_with_question_mark_requires_unknown_option(read_file, read_error):
    text = BURMEISTER.replace(".X", "?X")
    assert read_error(text, "a.cxt").startswith("a.cxt:12:")
    assert "`unknown:`" in read_error(text)
    assert read_file(text, unknown=False).data == PETS
    assert read_file(text, unknown=True).data.extent(["purrs"]) == ("cat", "dog")


def test_read_fimi_keeps_item_numbers_and_empty_lines(read_file):
    expected = Context([[0, 1, 1], [0, 0, 0], [1, 1, 0]], None, ["0", "2", "10"])
    assert read_file("10  2 \n\n0\t2 2\n", "a.dat").data == expected
    assert read_file("10 2\n\n0 2\n", "a.txt").data == expected


def test_read_context_file_as_degrees_returns_binary_table(read_file):
    result = read_file(BURMEISTER, kind="degrees")
    assert collect_cells(result.data) == {"purrs": ["1", "0", "0"], "furry": ["1", "1", "0"]}
    assert result.objects == OBJECTS


def test_read_conexp_with_several_contexts_requires_sheet_option(read_file, read_error):
    text = CONEXP.replace(CONTEXT, "<Context/>" + CONTEXT)
    assert "`sheet:`" in read_error(text)
    assert read_file(text, sheet="2").data == PETS


def test_read_json_with_undeclared_attribute_warns(read_file):
    entries = [{"object": "cat", "attributes": ["purrs.", " furry"]}]
    result = read_file(json.dumps({"attributes": ATTRIBUTES, "adjacency-list": entries}))
    assert result.data.intent(["cat"]) == ("furry", "purrs.")
    assert [warning.cause[-17:] for warning in result.diagnostics.warnings] == [' added: "purrs.".']


def test_read_json_with_numeric_names_keeps_their_text(read_file):
    text = '{"objects": [1.10], "attributes": [7], "incidence": [[1.10, 7]]}'
    assert read_file(text).data == Context([[1]], ["1.10"], ["7"])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.cxt", "nothing", "a.cxt:1: This is not a Burmeister file"),
        ("a.cxt", BURMEISTER[:-3], "a.cxt:4: 3 objects and 2 attributes need 8 lines"),
        ("a.cxt", BURMEISTER + "XX\n", "but 9 follow"),
        ("a.cxt", "B\n\n99999999999\n99999999999\n", "but 0 follow"),
        ("a.cxt", BURMEISTER.replace(".X", "X"), "a.cxt:12: This row has 1 marks"),
        ("a.cxt", BURMEISTER.replace(".X", ".é"), 'a.cxt:12: Mark 2 is "é"'),
        ("a.dat", "1 2\n3 milk\n", 'a.dat:2: "milk" is not an item number'),
        ("a.cex", CONEXP[:-5], "a.cex:14: This is not well-formed XML"),
        ("a.cex", CONEXP.replace('Attribute Identifier="7"', "Attribute"), 'attribute "7"'),
        ("a.cex", CONEXP.replace(' Identifier="7"', ' Identifier="0"'), "same Identifier"),
        ("a.cex", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "declares entities"),
        ("a.cex", "<a>" * 5000, "levels of nesting; the limit is 100"),
        ("a.cex", "<html/>", "no ConExp context"),
        ("a.slf", GALICIA.replace("3", "4"), "a.slf:2: The counts do not match"),
        ("a.slf", GALICIA[:-4], "2 rows for 3 objects"),
        ("a.slf", "[Lattice]\n", "[objects] is missing"),
        ("a.oal", "g:a;b\nh;b\n", "a.oal:2: This line has no colon"),
        ("a.json", '{"a":\n', "a.json:2: This is not JSON"),
        ("a.json", '{"a": 1}', "not a context"),
        ("a.json", '{"a": [], "a": []}', "occurs twice"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", json.dumps(PAIRS | {"incidence": [["cat", "wet"]]}), '"cat, wet" is not a pair'),
        ("a.json", json.dumps(PAIRS | {"objects": [None]}), "neither text nor a number"),
        ("a.json", FILES["concepts"].replace("[1]", "[-1]"), '"-1" is not the zero-based index'),
    ],
    ids=lambda value: value[:20],
)
def test_read_context_file_with_invalid_content_reports_cause(read_error, name, text, message):
    assert message in read_error(text, name)


def test_read_source_with_missing_file_suggests_name(tmp_path):
    (tmp_path / "pets.csv").touch()
    with pytest.raises(InputError, match=r'Did you mean "pets\.csv"'):
        read_source(tmp_path / "pet.csv")
    with pytest.raises(InputError, match="directory"):
        read_source(tmp_path)


def test_read_source_above_size_limit_raises(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(limits.FILE_BYTES.maximum + 1)
    with pytest.raises(InputError, match="the limit is 2,000,000,000"):
        read_source(path)


def test_read_small_file_above_cell_limit_raises(read_error):
    assert "the limit is" in read_error("\n".join(map(str, range(130_000))), "a.dat")
    assert "the limit is" in read_error(",".join(map(str, range(20_000))) + "\na,b" * 20_000)


@pytest.mark.parametrize(
    ("members", "expected_message"),
    [
        ({"attributes": ["p"], "incidence": [[True]]}, "1 rows for 2 objects"),
        ({"properties": ["p", "q"], "context": [[0]]}, "1 rows for 2 objects"),
        ({"attributes": ["p"], "incidence": [["a", "p", "p"]]}, "pair"),
        ({"attributes": ["p"], "incidence": "a p"}, "Expected a list"),
        ({"attributes": ["p"], "adjacency-list": [{"object": "a"}]}, 'has no "attributes"'),
    ],
)
def test_read_inconsistent_json_context_raises(read_error, members, expected_message):
    assert expected_message in read_error(json.dumps({"objects": ["a", "b"], **members}), "a.json")
