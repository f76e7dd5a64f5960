"""Parsing of localized amounts, two-digit years and bands."""

import csv
from dataclasses import replace

import pytest
from columns import catch_scaling_error, derive_scaling, scale_to_labels
from projects import load_test_project

import fcasite
from fcasite.errors import InputError
from fcasite.fca.scales.axis import parse_axis
from fcasite.fca.scales.cells import AmbiguityError, Cells
from fcasite.fca.scales.ordered import Bins, Interordinal, Ordinal

RENTS = ["950", "1.200", "800", "2.500", "12.000", "400", "3.100"]
BIRTHDAYS = ["15/03/65", "20/07/72", "13/01/58", "25/12/90", "14/02/01", "30/06/49"]
AGES = ["18-29", "30-44", "45-60", "> 60"]


def parse_texts(texts, **options):
    return parse_axis(Cells.from_texts("x", texts), **options)


def format_parsed_dates(texts, **options):
    axis = parse_texts(texts, **options)
    return [axis.format_value(value) for value in axis.low]


@pytest.mark.parametrize("delimiter", [";", "\t", "|"])
def test_parse_axis_with_ambiguous_point_requires_decimal(delimiter):
    with pytest.raises(AmbiguityError, match=r'"1\.200".*decimal:'):
        parse_texts(RENTS, delimiter=delimiter)
    assert parse_texts(RENTS, delimiter=delimiter, decimal=",").low[4] == 12_000


@pytest.mark.parametrize(
    ("texts", "delimiter"),
    [
        (["1.200", "950"], ","),
        (["1.200", "950"], None),
        (["1.200", "3.125"], "\t"),
        (["1.200", "950", "2.5"], ";"),
        (["1.200", "0.125"], ";"),
    ],
)
def test_parse_axis_with_decimal_evidence_uses_point(texts, delimiter):
    assert parse_texts(texts, delimiter=delimiter).low[0] == 1.2


@pytest.mark.parametrize("texts", [["1,500", "3 apples"], ["01/02/2024", "02/03/2024", "soon"]])
def test_parse_axis_with_invalid_text_raises_no_ambiguity_error(texts):
    with pytest.raises(InputError) as error_info:
        parse_texts(texts)
    assert not isinstance(error_info.value, AmbiguityError)


@pytest.mark.parametrize(
    "expected",
    [
        {"(1,200.00)": -1200, "300.00": 300, "(50.00)": -50},
        {"($50.00)": -50, "$(7.50)": -7.5, "$ (2.00)": -2, "($ 3)": -3, "$1,200": 1200},
        {"(1.200,50 €)": -1200.5, "3 €": 3},
        {"(5%)": -5, "(2.5)%": -2.5, "7%": 7},
        {"(5)": -5, "7": 7},
        {f"({number}.25)": -number - 0.25 for number in range(100, 400)},
    ],
)
def test_parse_axis_with_parenthesized_amount_is_negative(expected):
    assert parse_texts(list(expected)).low.tolist() == list(expected.values())


@pytest.mark.parametrize("texts", [["(1)", "(2)"], ["$5", "€7"]])
def test_ordinal_rejects_codes_and_mixed_currencies(texts):
    assert "is not a number" in catch_scaling_error(texts, Ordinal()).cause


@pytest.mark.parametrize(
    "texts", [BIRTHDAYS, ["13/01/31"], ["13/01/69", "13/01/25"], ["13/01/65 10:00"]]
)
def test_parse_axis_with_ambiguous_century_requires_earliest_year(texts):
    with pytest.raises(AmbiguityError, match="earliest_year:"):
        parse_texts(texts)


def test_two_digit_years_follow_earliest_year():
    years = [date[:4] for date in format_parsed_dates(BIRTHDAYS, earliest_year=1930)]
    assert years == ["1965", "1972", "1958", "1990", "2001", "1949"]
    assert format_parsed_dates(["13/01/65 10:00"], earliest_year=2000) == ["2065-01-13 10:00"]
    assert format_parsed_dates(["13/01/85", "13/01/30"]) == ["1985-01-13", "2030-01-13"]


@pytest.mark.parametrize(
    "bands",
    [
        AGES,
        ["$0 to $9,999", "$25,000 - $49,999", "$200,000 and up"],
        ["$0 - $24,999", "$100,000 - $149,999", "150000"],
        ["Under $25,000", "$25,000-$49,999", "$50,000+"],
        ["Less than 10,000", "10,000 - 19,999", "20,000 or more"],
        ["Under 18 years old", "18 to 24 years", "65 years or older"],
        ["10 or younger", "11-20", "Over 20"],
        ["unter 500 €", "500 bis unter 1.000 €", "1.000 bis 1.999 €", "ab 2.000 €"],
        ["0-10", "10-20", "20-30"],
    ],
)
def test_parse_axis_sorts_bands_ascending(bands):
    assert list(parse_texts(bands).bands) == bands
    assert list(parse_texts(bands[::-1]).bands) == bands


def test_parse_axis_with_overlapping_ranges_finds_no_bands():
    assert not parse_texts(["1-5", "2-8", "9-12"]).bands


def test_threshold_naming_band_includes_whole_band():
    scale = Ordinal(thresholds=("45-60", "> 60"))
    assert scale_to_labels(AGES, scale) == [[], [], ["≥ 45-60"], ["≥ 45-60", "> 60"]]
    assert list(derive_scaling(AGES, scale).scales[0].table.objects) == AGES
    assert scale_to_labels(AGES[:2], scale) == [[], []]
    assert scale_to_labels(AGES, Interordinal(thresholds="30-44")) == [
        ["≤ 30-44"],
        ["≤ 30-44", "≥ 30-44"],
        ["≥ 30-44"],
        ["≥ 30-44"],
    ]


def test_quantile_bins_round_open_range_end():
    context = derive_scaling(["1", "2", "> 60", "> 60"], Bins(count=2, method="quantile")).context
    assert list(context.attributes) == ["x < 60", "x ≥ 60"]


def write_column(directory, cells, delimiter=","):
    rows = [["Value", "Group"], *([cell, "ab"[index % 2]] for index, cell in enumerate(cells))]
    with (directory / "data.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return directory / "data.csv"


def list_value_attributes(context):
    return [name for name in context.attributes if name.startswith("Value")]


@pytest.mark.parametrize(
    ("cells", "delimiter", "option", "value", "max_row"),
    [
        (RENTS[:5], ";", "decimal", ",", "5"),
        (["950", "1,200", "800", "2,500", "12,000"], ",", "decimal", ".", "5"),
        (BIRTHDAYS, ",", "earliest_year", 1930, "5"),
    ],
)
def test_bare_build_with_ambiguous_column_fails_until_option_is_set(
    cli, tmp_path, cells, delimiter, option, value, max_row
):
    write_column(tmp_path, cells, delimiter)
    result = cli("build", "data.csv")
    assert (result.exit_code, f"{option}:" in result.stderr) == (2, True)
    project = load_test_project(
        tmp_path, f'contexts: {{data: {{source: data.csv, {option}: "{value}"}}}}'
    )
    context = project.datasets["data"].context
    assert list(context.extent(list_value_attributes(context))) == [max_row]


def test_auto_scales_order_accounting_amounts(tmp_path):
    cells = ["(1,200.00)", "300.00", "(50.00)", "2,000.00", "75.00", "10.00"]
    context = fcasite.read_context(write_column(tmp_path, cells), scales="auto")
    assert list(context.extent(list_value_attributes(context)[:1])) == ["2", "4", "5"]


def test_auto_scales_use_bands_as_thresholds(tmp_path):
    context = fcasite.read_context(write_column(tmp_path, AGES * 5), scales="auto")
    assert list_value_attributes(context) == ["Value ≥ 45-60", "Value > 60"]


def test_ordinal_without_order_uses_column_order():
    cells = replace(Cells.from_texts("x", ["high", "low"]), order=("low", "unsure", "high"))
    assert Ordinal(missing="unsure").table(cells).attributes == ["≥ low", "≥ high"]
    numbers = replace(Cells.from_texts("x", ["1", "3"]), order=("1", "3"))
    assert Ordinal(thresholds="2").table(numbers).row_of.tolist() == [0, 1]
