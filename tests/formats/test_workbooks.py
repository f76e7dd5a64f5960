"""A sheet is read as it is displayed, in each workbook format."""

from datetime import timedelta

import openpyxl
import pytest
from reading_files import collect_cells, format_problems
from workbooks import (
    RATED_SHOPS,
    SHOPS,
    WRITERS,
    SheetSpec,
    edit_member,
    save_workbook,
    write_ods,
    write_xlsx,
)

from fcasite.formats.workbooks.format_codes import parse_format_code

SHEET_XML = "xl/worksheets/sheet1.xml"
SHOP_COLUMNS = {name: list(map(str, cells)) for name, *cells in zip(*SHOPS, strict=True)}
ANIMALS = [
    [None, "flies", "swims", "eggs"],
    ["Duck", "x", "x", "x"],
    ["Goose", None, "x", "x"],
    ["Bat", None, None, None],
    ["Trout", None, "x", "x"],
]
FORMULAS = [[None, "a", "b", "both"], ["o1", "x", "x", '=IF(B2=C2,"x","")'], ["o2", "x", None, "x"]]


@pytest.fixture(params=WRITERS)
def write(request):
    return lambda rows, **layout: WRITERS[request.param](SheetSpec(rows, **layout))


@pytest.mark.parametrize("option", ["hidden_columns", "zero_width_columns"])
def test_hidden_column_is_found_only_by_name(read_file, write, option):
    result = read_file(write(RATED_SHOPS, **{option: [4]}))
    assert collect_cells(result.data) == SHOP_COLUMNS
    assert result.data.find("rating").to_list() == ["SECRET", "fair", "good"] * 2
    assert 'hidden in the sheet): column "E"' in format_problems(result.diagnostics.notes)


def test_blanked_column_is_hidden(read_file, write):
    table = read_file(write(RATED_SHOPS, number_formats={4: ";;;"})).data
    assert collect_cells(table) == SHOP_COLUMNS
    assert table.find("Rating").to_list() == ["SECRET", "fair", "good"] * 2


def test_format_without_a_text_section_blanks_only_numbers(read_file, write):
    table = read_file(write(SHOPS, number_formats={2: ";;", 3: ";;"})).data
    assert table.columns == ("Region", "Shop", "Kind")
    assert table.find("Sales").to_list() == SHOP_COLUMNS["Sales"]


@pytest.mark.parametrize("code", [";;;", '"";"";"";""', "[White];;; "])
def test_blanked_cell_is_empty(read_file, code):
    workbook = openpyxl.Workbook()
    for row in RATED_SHOPS:
        workbook.active.append(row)
    workbook.active["E2"].number_format = code
    result = read_file(save_workbook(workbook))
    assert not result.data["Rating"].to_list()[0]
    assert result.data["Rating"].to_list()[1:] == ["fair", "good", "SECRET", "fair", "good"]
    assert "number format blanks" in format_problems(result.diagnostics.notes)


def test_blanked_cell_is_empty_in_any_order_of_xml_attributes(read_file):
    workbook = openpyxl.Workbook()
    for row in RATED_SHOPS:
        workbook.active.append(row)
    workbook.active["E2"].number_format = ";;;"
    content = edit_member(
        save_workbook(workbook),
        "xl/worksheets/sheet1.xml",
        rb'<c r="E2" s="(\d+)"([^>]*)>',
        rb"<c s='\1'\2 r='E2'>",
    )
    assert read_file(content).data["Rating"].to_list()[:2] == ["", "fair"]


def test_hidden_column_of_offset_table_is_omitted(read_file, write):
    rows = [[None], [None, None, "Shops"], *([None, None, *row] for row in SHOPS)]
    table = read_file(write(rows, hidden_columns=[0, 3])).data
    assert table.columns == ("Region", "Kind", "Sales")
    assert table.find("Shop").to_list() == list("abcdef")


def test_hidden_column_of_cross_table_is_read_only_if_named(read_file, write):
    content = write(ANIMALS, hidden_columns=[2])
    assert read_file(content).data.attributes == ("flies", "eggs")
    assert read_file(content, named_columns=("swims",)).data.attributes == (
        "flies",
        "swims",
        "eggs",
    )


def test_hidden_column_names_rows_only_on_request(read_file, write):
    content = write([["Name", *ANIMALS[0][1:]], *ANIMALS[1:]], hidden_columns=[0])
    assert "Duck" not in read_file(content).data.objects
    assert "Duck" in read_file(content, objects="Name").data.objects


def test_hidden_column_is_no_basket_item(read_file, write):
    content = write([["tea", "SECRET", "jam"], ["jam", "SECRET"]], hidden_columns=[1])
    assert set(read_file(content, kind="baskets").data.attributes) == {"tea", "jam"}


def test_collapsed_column_group_is_hidden(read_file):
    workbook = openpyxl.Workbook()
    for row in SHOPS:
        workbook.active.append(row)
    workbook.active.column_dimensions.group("B", "C", hidden=True)
    assert read_file(save_workbook(workbook)).data.columns == ("Region", "Sales")


def test_hidden_rows_require_the_option(read_file, read_error, write):
    content = write([*SHOPS[:3], ["SECRET", "g", "big", 70], *SHOPS[3:]], hidden_rows=[3])
    message = read_error(content)
    assert ":4: This row is hidden" in message
    assert "`hidden_rows:`" in message
    table = read_file(content, hidden_rows="skip").data
    assert (collect_cells(table), table.lines.tolist()) == (SHOP_COLUMNS, [2, 3, 5, 6, 7, 8])
    assert len(read_file(content, hidden_rows="include").data) == 7


def test_empty_hidden_rows_require_nothing(read_file, write):
    assert len(read_file(write([*SHOPS[:3], [None], *SHOPS[3:]], hidden_rows=[3, 50])).data) == 6


def test_hidden_cells_in_prefixed_xml_are_detected(read_file, read_error):
    content = write_xlsx(SheetSpec(RATED_SHOPS, hidden_rows=[2], hidden_columns=[4]))
    for old, new in [(b"<", b"<x:"), (b"<x:/", b"</x:"), (b"xmlns=", b"xmlns:x=")]:
        content = edit_member(content, SHEET_XML, old, new)
    content = edit_member(content, SHEET_XML, b'hidden="1"', b"hidden='true'")
    assert "`hidden_rows:`" in read_error(content)
    assert read_file(content, hidden_rows="include").data.columns == tuple(SHOP_COLUMNS)


def test_merged_cross_fills_its_range(read_file, write):
    context = read_file(write(ANIMALS, merged_ranges=[(1, 3, 1, 1)])).data
    assert context.extent(["flies"]) == ("Duck", "Goose", "Bat")


def test_merged_group_fills_its_range(read_file, write):
    rows = [row if index in (0, 1, 4) else [None, *row[1:]] for index, row in enumerate(SHOPS)]
    content = write(rows, merged_ranges=[(1, 3, 0, 0), (4, 6, 0, 0)])
    assert collect_cells(read_file(content).data) == SHOP_COLUMNS
    content = write(rows, merged_ranges=[(1, 3, 0, 0), (4, 6, 0, 0)], hidden_rows=[1])
    assert (
        read_file(content, hidden_rows="skip").data["Region"].to_list()
        == SHOP_COLUMNS["Region"][1:]
    )


def test_value_covered_by_a_merge_is_not_read(read_file):
    content = write_ods(SheetSpec([["Shops", "SECRET"], *SHOPS], merged_ranges=[(0, 0, 0, 3)]))
    assert collect_cells(read_file(content).data) == SHOP_COLUMNS


def test_merged_title_and_bands_are_no_rows(read_file, write):
    rows = [["Shops"], SHOPS[0], ["Coast"], *SHOPS[1:4], ["Inland"], *SHOPS[4:]]
    content = write(rows, merged_ranges=[(row, row, 0, 3) for row in (0, 2, 6)])
    assert collect_cells(read_file(content).data) == SHOP_COLUMNS


def test_merged_header_joins_its_subheader(read_file, write):
    rows = [
        ["Shop", "Sales", None, "Kind"],
        [None, 2023, 2024],
        ["a", 5, 7, "big"],
        ["b", 6, 9, "big"],
    ]
    table = read_file(write(rows, merged_ranges=[(0, 1, 0, 0), (0, 0, 1, 2), (0, 1, 3, 3)])).data
    assert (table.columns, len(table)) == (("Shop", "Sales: 2023", "Sales: 2024", "Kind"), 2)


def test_merged_header_beside_stacked_name_is_joined(read_file, write):
    table = read_file(
        write([["Site", None, None, "2024"], *SHOPS], merged_ranges=[(0, 0, 0, 2)])
    ).data
    assert (table.columns[2:], len(table)) == (("Site: Kind", "2024: Sales"), 6)


def test_merged_header_without_a_subheader_keeps_the_first_row(read_file, write):
    content = write([["Site", None, "Kind", "Sales"], *SHOPS[1:]], merged_ranges=[(0, 0, 0, 1)])
    assert len(read_file(content).data) == 6


def test_merge_that_widens_column_adds_no_column(read_file, write):
    rows = [[first, None, *others] for first, *others in SHOPS]
    content = write(rows, merged_ranges=[(row, row, 0, 1) for row in range(7)])
    assert collect_cells(read_file(content).data) == SHOP_COLUMNS


def test_number_formats_pad_codes_and_keep_stored_values(read_file, write):
    rows = [["Shop", "Share", "Zip"], ["a", 0.07, 502], ["b", 0.255, 10115], ["c", "n/a", 501]]
    table = read_file(write(rows, number_formats={1: "0%", 2: "00000"})).data
    assert table["Zip"].to_list() == ["00502", "10115", "00501"]
    assert table["Share"].to_list() == ["0.07", "0.255", "n/a"]
    assert table["Share"].apply_number_format().to_list() == ["7%", "26%", "n/a"]


def test_durations_count_hours(read_file):
    rows = [["Duration"], [timedelta(hours=27)], [timedelta(hours=30, seconds=61.5)]]
    assert read_file(write_xlsx(SheetSpec(rows))).data["Duration"].to_list() == [
        "27:00:00",
        "30:01:01.500",
    ]


def test_a_column_of_mixed_units_shows_stored_values(read_file):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Price"])
    for row, code in enumerate(['"$"0', '0 "€"'], 2):
        workbook.active.cell(row, 1, row).number_format = code
    assert read_file(save_workbook(workbook)).data["Price"].number_format is None


@pytest.mark.parametrize(
    ("code", "stored", "expected"),
    [
        ("0.0%", "0.07", "7.0%"),
        ("0%", "1e-05", "0.001%"),
        ('0"%"', "7", "7%"),
        ("#,##0.00\\ [$€-407];[Red]-#,##0.00", "1234.5", "1,234.50 €"),
        ('_("$"* #,##0_);_("$"* \\(#,##0\\)', "-1200", "-$1,200"),
        ('0.0 "kg"', "3", "3.0 kg"),
    ],
)
def test_parsed_format_code_formats_and_parses_number(code, stored, expected):
    number_format = parse_format_code(code)
    assert number_format.format_number(stored) == expected
    assert float(number_format.parse_number(expected)) == float(stored)


@pytest.mark.parametrize("code", ["General", "@", "0.00E+00", "# ?/?", "#,##0,", "d/m", "[>9]0%"])
def test_unsupported_format_codes_show_stored_values(code):
    assert parse_format_code(code) is None


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_formula_without_a_result_is_refused(read_file, read_error, extension):
    assert "The cell D2 holds a formula" in read_error(WRITERS[extension](SheetSpec(FORMULAS)))
    content = WRITERS[extension](SheetSpec(FORMULAS, hidden_columns=[3]))
    assert read_file(content).data.attributes == ("a", "b")


def test_formula_with_stored_result_is_read(read_file, read_error):
    def store_result(result, cell_type=b' t="str"'):
        content = write_xlsx(SheetSpec(FORMULAS))
        content = edit_member(content, SHEET_XML, b'"D2"', b'"D2"' + cell_type)
        return edit_member(content, SHEET_XML, b"<v( ?/>|></v>)", b"<v>%b</v>" % result)

    assert read_file(store_result(b"x")).data.extent(["both"]) == ("o1", "o2")
    assert read_file(store_result(b"")).data.extent(["both"]) == ("o2",)
    # XlsxWriter stores 0 for every formula, and requests a recalculation.
    assert "The cell D2" in read_error(store_result(b"0", b""))


def test_zip_with_mismatched_timestamps_is_read(read_file):
    content = bytearray(write_xlsx(SheetSpec(ANIMALS)))
    content[content.index(b"_rels/.rels") - 20] ^= 1
    assert read_file(bytes(content)).data.shape == (4, 3)


def test_ods_rows_in_collapsed_group_are_hidden(read_file):
    row = rb"<table:table-row>.*?</table:table-row>"
    content = edit_member(
        write_ods(SheetSpec(ANIMALS)),
        "content.xml",
        rb"(%b%b)(%b)(%b)" % (row, row, row, row),
        rb'\1<table:table-row-group table:display="false">'
        rb"<table:table-row-group>\2</table:table-row-group>\3</table:table-row-group>",
    )
    assert read_file(content, hidden_rows="skip").data.objects == ("Duck", "Trout")


@pytest.mark.parametrize("write_workbook", [write_xlsx, write_ods])
def test_uncomputed_formula_in_skipped_row_is_ignored(read_file, write_workbook):
    rows = [*FORMULAS, ["o3", None, "x", "x"]]
    result = read_file(write_workbook(SheetSpec(rows, hidden_rows=[1])), hidden_rows="skip")
    assert result.data.objects == ("o2", "o3")


def test_empty_merged_range_stays_empty(read_file, write):
    context = read_file(write(ANIMALS, merged_ranges=[(3, 3, 1, 3)])).data
    assert context == read_file(write(ANIMALS)).data


def test_numbers_below_merged_header_cell_are_data(read_file, write):
    rows = [["Size", None, "Mass", None], [1, 2, 9, 8], [3, 4, 7, 6], [5, 6, 5, 4]]
    table = read_file(write(rows, merged_ranges=[(0, 0, 0, 1), (0, 0, 2, 3)])).data
    assert table[table.columns[0]].to_list() == ["1", "3", "5"]


def test_ods_duration_above_one_day_is_read_in_hours(read_file):
    content = edit_member(
        write_ods(SheetSpec([["Task", "Time"], ["a", 7], ["b", 7]])),
        "content.xml",
        rb'"float" office:value="7"',
        b'"time" office:time-value="PT36H05M00S"',
    )
    assert collect_cells(read_file(content).data)["Time"] == ["36:05:00"] * 2


def test_xlsx_with_invalid_merge_reference_raises(read_error):
    content = write_xlsx(SheetSpec(ANIMALS, merged_ranges=[(3, 3, 1, 3)]))
    assert "invalid cell reference" in read_error(
        edit_member(content, SHEET_XML, b"B4:D4", b"B4:?")
    )


def test_sheet_option_accepts_integer(read_file):
    assert read_file(write_xlsx(SheetSpec(ANIMALS)), sheet=1).data.shape == (4, 3)
