"""Totals and footnotes are omitted from workbooks and CSV files."""

import pytest
from reading_files import format_problems
from sites import format_csv
from workbooks import SHOPS, SheetSpec, write_xlsx

TOTAL = ["Total", None, None, 228]
NOTES = [["Source: head office"], ["* provisional"]]
PETS = [["", "purrs", "furry"], ["cat", "x", "x"], ["dog", "", "x"], ["lynx", "x", "x"]]


@pytest.fixture(params=[format_csv, lambda rows: write_xlsx(SheetSpec(rows))], ids=["csv", "xlsx"])
def load_rows(request, read_file):
    return lambda rows: read_file(request.param(rows))


@pytest.mark.parametrize(
    "tail",
    [
        [[None, None, None, 228]],
        [TOTAL, [], *NOTES],
        [TOTAL, ["provisional"]],
        [[], TOTAL, ["Average", None, None, 38]],
        [[None, None, "Total sales", 228]],
        [["Total", None, None, 230]],
        [TOTAL, [], *NOTES, ["Total", None, None, 456]],
        [["Total", None, None, "2.28E+02"]],
        NOTES,
        [[], ["Figures are provisional"]],
        [[], ["Source:", "head office"]],
    ],
)
def test_rows_below_the_table_are_omitted(load_rows, tail):
    result = load_rows([*SHOPS, *tail])
    assert result.data["Shop"].to_list() == list("abcdef")
    assert (
        result.diagnostics.warnings,
        "omitted" in format_problems(result.diagnostics.notes),
    ) == ([], True)


def test_subtotals_and_a_leading_total_are_omitted(load_rows):
    north, south = ["North Total", None, None, 67], ["South Total", None, None, 161]
    assert len(load_rows([*SHOPS[:4], north, *SHOPS[4:], south, TOTAL]).data) == 6
    assert len(load_rows([SHOPS[0], TOTAL, *SHOPS[1:]]).data) == 6


@pytest.mark.parametrize(
    "amounts",
    [
        ["$1,200.50", "$900.00", "$50.00", "$2,150.50"],
        ["1.200,50", "900,00", "50,00", "2.150,50"],
        ["33%", "33%", "33%", "100%"],
        ["1.1", "2.2", "3.3", "6.7"],
    ],
)
def test_total_of_formatted_or_rounded_numbers_is_omitted(load_rows, amounts):
    rows = [["Shop", "Sales"], *map(list, zip(["a", "b", "c", "Total"], amounts, strict=True))]
    assert len(load_rows(rows).data) == 3


@pytest.mark.parametrize(
    "row", [[None, None, None, 227], ["West", "g", "big", 228], ["West"], ["Total", "g", "big", 9]]
)
def test_similar_data_rows_are_kept(load_rows, row):
    assert len(load_rows([*SHOPS, row]).data) == 7


@pytest.mark.parametrize(("label", "row_count"), [("Total", 3), ("Sum:", 3), ("Average", 4)])
def test_weighted_total_is_omitted(load_rows, label, row_count):
    rows = [["Group", "Rate"], ["a", 4.5], ["b", 7.5], ["c", 2.5], [label, 6.1]]
    assert len(load_rows(rows).data) == row_count


def test_footnote_beside_constant_column_is_omitted(load_rows):
    rows = [[*row, "checked"] for row in [*SHOPS, TOTAL, ["Source: head office", None, None, None]]]
    rows[0][-1] = "Status"
    assert load_rows(rows).data["Shop"].to_list() == list("abcdef")


def test_recurring_total_category_is_kept(load_rows):
    groups = [("Male", 4), ("Female", 5), ("Total", 9)]
    rows = [[sex, year, count] for year in (2023, 2024) for sex, count in groups]
    assert len(load_rows([["Sex", "Year", "Count"], *rows]).data) == 6


def test_object_without_attributes_is_no_footnote(load_rows):
    assert load_rows([*PETS, ["sea urchin"]]).data.shape == (4, 2)
    assert load_rows([*PETS, ["sea urchin"], [], *NOTES]).data.shape == (4, 2)
    result = load_rows([*PETS, [], ["sea urchin"]])
    assert result.data.shape == (4, 2)
    assert "is separated like a footnote" in format_problems(result.diagnostics.warnings)


def test_total_including_skipped_rows_is_omitted(read_file):
    rows = [["Shop", "Sales"], ["a", 10], ["b", 20], ["c", 30], ["d", 5], ["Total", 65]]
    assert (
        len(read_file(write_xlsx(SheetSpec(rows, hidden_rows=[2])), hidden_rows="skip").data) == 3
    )


@pytest.mark.parametrize("label", ["Total", None])
def test_total_with_leading_numeric_column_is_omitted(load_rows, label):
    assert len(load_rows([row[::-1] for row in [*SHOPS, [label, None, None, 228]]]).data) == 6


def test_subtotal_of_single_row_is_omitted(load_rows):
    rows = [["Shop", "Sales"], ["a", 10], ["b", 20], ["Subtotal", 30], ["c", 7], ["Subtotal", 7]]
    assert load_rows(rows).data["Shop"].to_list() == ["a", "b", "c"]


@pytest.mark.parametrize(("sales", "row_count"), [(65, 3), (12, 4)])
def test_last_row_after_skipped_rows_is_total_only_above_sum(read_file, sales, row_count):
    shops = [[name, "open", amount] for name, amount in zip("abcd", [10, 20, 30, 5], strict=True)]
    rows = [["Shop", "State", "Sales"], *shops, ["Total", "open", sales]]
    table = read_file(write_xlsx(SheetSpec(rows, hidden_rows=[2])), hidden_rows="skip").data
    assert len(table) == row_count


def test_inexact_total_without_required_text_is_omitted(load_rows):
    shops = [[name, "open", "north", 10] for name in "abc"]
    rows = [["Shop", "State", "Region", "Sales"], *shops, ["Total", "open", None, 45]]
    assert load_rows(rows).data["Shop"].to_list() == ["a", "b", "c"]
