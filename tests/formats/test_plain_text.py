"""Text that resembles CSV but is not: aligned columns, baskets, pairs and lists."""

import random

import pytest
from reading_files import PETS, collect_cells, format_problems

ITEMS = ["glue", "tape", "nails", "paint", "saw", "brush"]
BASKETS = [random.Random(seed).sample(ITEMS, 1 + (seed + 2) % 4) for seed in range(20)]
PAIRS = "kayak,paddled\ndinghy,sailed\ndinghy,rowed\nyacht,sailed\nyacht,motored\nferry,motored\n"


def get_intents(context):
    return [set(context.intent([name])) for name in context.objects]


@pytest.mark.parametrize("name", ["matrix.txt", "matrix.dat", "matrix.csv"])
@pytest.mark.parametrize("delimiter", [" ", "\t", ",", "  "])
def test_read_binary_matrix_has_no_header(read_file, name, delimiter):
    matrix = [[(row >> column) % 2 for column in range(4)] for row in range(3, 11)]
    context = read_file("".join(delimiter.join(map(str, row)) + "\n" for row in matrix), name).data
    assert context.matrix.tolist() == matrix


def test_read_lines_of_marks_returns_matrix(read_file):
    assert read_file("X..\n.XX\n", "a.txt").data.matrix.tolist() == [[1, 0, 0], [0, 1, 1]]


def test_read_numeric_matrix_requires_format_or_header_row(read_file, read_error):
    text = "3 1 3\n2 2 5\n"
    assert "`format:` to fimi" in read_error(text, "data.txt")
    assert collect_cells(read_file(text, "data.txt", header_row=0).data)["column 3"] == ["3", "5"]
    assert read_file(text, "data.txt", format="fimi").data.shape == (2, 4)


@pytest.mark.parametrize(
    "text",
    [
        "Boat   Hull    Crew\n-----  ------  ----\nkayak  single     1\ncat    double     2\n",
        "Boat    Hull    Crew\nkayak   single  1\ncat     double  2\n",
        "Boat Hull Crew\nkayak single 1\ncat double 2\n",
        '"Boat" "Hull" "Crew"\n"kayak" "single" 1\n"cat" "double" 2\n',
        "   Boat   Hull Crew\n1 kayak single    1\n2   cat double    2\n",
        " Boat Hull Crew\n1 kayak single 1\n2 cat double 2\n",
        "Boat | Hull | Crew\n-----+------+---\nkayak | single | 1\ncat | double | 2\n(2 rows)\n",
        "+--+--+--+\n|Boat|Hull|Crew|\n+--+--+--+\n|kayak|single|1|\n|cat|double|2|\n+--+--+--+\n",
        "Our fleet\nBoat  Hull   Crew\n----- ------ ----\nkayak single 1\ncat   double 2\n",
    ],
)
def test_read_aligned_text_returns_columns(read_file, text):
    cells = collect_cells(read_file(text, "boats.txt").data)
    cells.pop("object", None)
    assert cells == {"Boat": ["kayak", "cat"], "Hull": ["single", "double"], "Crew": ["1", "2"]}


def test_read_aligned_text_keeps_empty_cells_and_inner_spaces(read_file):
    assert (
        read_file("      purrs  furry\ncat   x      x\ndog          x\neel\n", "a.txt").data == PETS
    )
    text = "Home port   Price\n----------  -----\nNew York    1,200\nOslo        2,500\n"
    expected = {"Home port": ["New York", "Oslo"], "Price": ["1,200", "2,500"]}
    assert collect_cells(read_file(text, "a.txt").data) == expected


def test_read_text_with_single_spaces_requires_delimiter(read_file, read_error):
    text = "first last\nAnn Lee\nBob Roe\n"
    assert "`delimiter:`" in read_error(text, "names.txt")
    assert read_file(text, "names.txt", delimiter="space").data.columns == ("first", "last")
    assert read_file(text, "names.txt", delimiter=",").data.columns == ("first last",)
    assert read_file(text, "names.csv").data.columns == ("first last",)


@pytest.mark.parametrize(
    ("name", "format_basket"),
    [
        ("ragged.csv", ",".join),
        ("padded.csv", lambda basket: ",".join(basket + [""] * (4 - len(basket)))),
        ("spaces.txt", " ".join),
    ],
)
def test_read_item_lists_requires_kind_baskets(read_file, read_error, name, format_basket):
    text = "".join(format_basket(basket) + "\n" for basket in BASKETS)
    assert "`kind: baskets`" in read_error(text, name)
    assert get_intents(read_file(text, name, kind="baskets").data) == list(map(set, BASKETS))


@pytest.mark.parametrize("separator", [" ", ": ", ","])
def test_read_baskets_with_leading_identifiers_names_objects(read_file, read_error, separator):
    lists = ["oar,sail,pump,rope", "oar,keel,rope", "sail,keel,pump", "oar,sail"]
    text = "".join(f"p{index}{separator}{items}\n" for index, items in enumerate(lists, 1))
    assert "`kind: baskets`" in read_error(text, "parts.data")
    context = read_file(text, "parts.data", kind="baskets").data
    assert context.objects == ("p1", "p2", "p3", "p4")
    assert get_intents(context) == [set(items.split(",")) for items in lists]


def test_read_baskets_with_leading_words_requires_objects_option(read_file, read_error):
    text = "ant,oar,sail\nbee,sail,oar,keel\ncod,keel\ndoe,oar,keel\n"
    assert "`objects: column 1`" in read_error(text)
    assert read_file(text, kind="baskets", objects="column 1").data.shape == (4, 3)
    assert read_file(text, kind="baskets").data.shape == (4, 7)


def test_read_square_matrix_is_not_detected_as_item_lists(read_file):
    text = "city,A,B,C\nA,0,12,30\nB,12,0,25\nC,30,25,0\n"
    assert read_file(text).data.columns == ("city", "A", "B", "C")


def test_read_colibri_lists_splits_by_extension_or_delimiter(read_file, read_error):
    text = "dinghy: sail;\nyacht: sail motor;\nferry: motor;\n"
    expected = [{"sail"}, {"sail", "motor"}, {"motor"}]
    assert get_intents(read_file(text, "boats.con").data) == expected
    assert "`delimiter:`" in read_error(text, "boats.txt")
    assert (
        get_intents(read_file(text, "boats.txt", format="oal", delimiter="space").data) == expected
    )
    assert "sail motor" in read_file(text, "boats.oal").data.attributes


@pytest.mark.parametrize("kind", [None, "pairs"])
def test_read_pairs_with_ambiguous_first_row_requires_header_row(read_file, read_error, kind):
    assert "`header_row:` to 0" in read_error(PAIRS, kind=kind)
    assert read_file(PAIRS, kind=kind, header_row=0).data.shape == (4, 4)
    assert read_file("Boat,Drive\n" + PAIRS, kind="pairs").data.shape == (4, 4)


@pytest.mark.parametrize("has_quantity", [False, True])
def test_read_pairs_with_header_suggests_kind_pairs(read_file, read_error, has_quantity):
    lines = (f"A{index},{item}" for index, basket in enumerate(BASKETS) for item in basket)
    text = "order,item" + ",quantity" * has_quantity + "\n"
    text += "".join(line + ",2" * has_quantity + "\n" for line in lines)
    assert "`kind: pairs`" in format_problems(read_file(text).diagnostics.notes)
    names = {"objects": "order", "attributes": "item"} if has_quantity else {}
    assert get_intents(read_file(text, kind="pairs", **names).data) == list(map(set, BASKETS))
    if has_quantity:
        assert "`attributes:`" in read_error(text, kind="pairs")


def test_read_panel_data_does_not_suggest_pairs(read_file):
    rows = (f"site{site},{season},{site}\n" for site in range(12) for season in ("wet", "dry"))
    notes = format_problems(read_file("site,season,rain\n" + "".join(rows)).diagnostics.notes)
    assert "many-valued" in notes
    assert "pairs" not in notes


def test_read_padded_columns_with_space_delimiter_has_no_empty_columns(read_file):
    table = read_file("name   size\nann    3\nbobby  12\n", delimiter=" ").data
    assert collect_cells(table) == {"name": ["ann", "bobby"], "size": ["3", "12"]}


def test_read_baskets_with_objects_option_takes_first_item_as_name(read_file):
    text = "name,items\ntea,milk\nmilk,tea,jam\njam,tea\n"
    context = read_file(text, kind="baskets", header_row=1, objects="name").data
    assert context.objects == ("tea", "milk", "jam")
    assert get_intents(context) == [{"milk"}, {"tea", "jam"}, {"tea"}]
