import pytest
from columns import catch_scaling_error, scale_to_labels

from fcasite.fca.scales.axis import parse_axis
from fcasite.fca.scales.cells import Cells
from fcasite.fca.scales.ordered import Ordinal


def parse_values(texts, **options):
    return parse_axis(Cells.from_texts("x", texts), **options).low.tolist()


@pytest.mark.parametrize(
    "expected",
    [
        {"1,5": 1.5},
        {"1,5": 1.5, "1,500": 1.5, "1.500": 1500},
        {"2.5": 2.5, "1,500": 1500},
        {"1,5": 1.5, "2.5": 2.5},
        {"0,500": 0.5, "1,250": 1.25},
        {"-0,500": -0.5, "1234,567": 1234.567},
        {"1,000,000": 1e6, "1,500": 1500},
        {"1.234,50": 1234.5, "1.234": 1234},
        {"1,234.50": 1234.5, "1,234": 1234},
        {"1.500": 1.5},
        {"1 500": 1500, "2\u202f500,5": 2500.5, "3'000": 3000},
        {"−3": -3, "+4": 4, "1e3": 1000, ".5": 0.5},
        {"12%": 12, "7,5 %": 7.5},
        {"$1,200.00": 1200, "-$3": -3},
        {"1,5–2,5": 1.5},
    ],
)
def test_parse_axis_with_localized_numbers_returns_values(expected):
    assert parse_values(list(expected)) == list(expected.values())


def test_parse_axis_with_ambiguous_comma_requires_decimal():
    problem = catch_scaling_error(["12", "1,500"], Ordinal())
    assert (problem.line, "decimal:" in problem.fix) == (2, True)
    assert parse_values(["1,500"], decimal=",") == [1.5]
    assert parse_values(["1,500"], decimal=".") == [1500]
    assert parse_values(["1.500"], decimal=",") == [1500]


@pytest.mark.parametrize("cell", ["nan", "inf", "1_0", "50%", "1,2,3", "5..1", "3\n4", "12 kg"])
def test_ordinal_with_invalid_number_reports_line(cell):
    assert catch_scaling_error(["0.5", cell], Ordinal()).line == 2


@pytest.mark.parametrize(
    "cells",
    [
        ["2023-12-31", "2024-02-01"],
        ["2023-12-31 08:00", "2024-02-01T09:30:00"],
        ["31.12.2023", "1.2.2024"],
        ["31/12/2023", "01/02/2024"],
        ["12/31/2023", "2/1/2024"],
        ["12/31/23 23:59", "2/1/24 0:00"],
        ["31 Dec 2023", "1 Feb 2024"],
        ["December 31, 2023", "February 1, 2024"],
        ["2023-12", "2024-02"],
    ],
)
def test_ordinal_with_dates_compares_chronologically(cells):
    assert scale_to_labels(cells, Ordinal(thresholds="2024-01-15")) == [[], ["≥ 2024-01-15"]]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["10:05", "9:30"], ["≥ 09:30", "≥ 10:05"]),
        (["10:05:15", "09:30:00"], ["≥ 09:30", "≥ 10:05:15"]),
        (["1:05 PM", "9:30 AM"], ["≥ 09:30", "≥ 13:05"]),
        (["2.1.2024", "31.12.2023"], ["≥ 2023-12-31", "≥ 2024-01-02"]),
        (["2024-01-01 10:00", "2024-01-01"], ["≥ 2024-01-01", "≥ 2024-01-01 10:00"]),
    ],
)
def test_ordinal_without_thresholds_labels_dates_in_iso_format(cells, names):
    assert scale_to_labels(cells, Ordinal()) == [names, names[:1]]


def test_ordinal_with_ambiguous_day_and_month_requires_date_format():
    cells = ["01/01/2024", "01/02/2024"]
    problem = catch_scaling_error(cells, Ordinal())
    assert (problem.line, "date_format:" in problem.fix) == (2, True)
    assert scale_to_labels(cells, Ordinal(date_format="%d/%m/%Y"))[1][-1] == "≥ 2024-02-01"
    assert scale_to_labels(cells, Ordinal(date_format="%m/%d/%Y"))[1][-1] == "≥ 2024-01-02"


def test_date_format_applies_to_dates_but_not_numbers():
    scale = Ordinal(date_format="%d/%m/%Y")
    assert catch_scaling_error(["12/31/2024"], scale).line == 1
    assert scale_to_labels(["7"], scale) == [["≥ 7"]]
    assert scale_to_labels(["20241231"], Ordinal(date_format="%Y%m%d")) == [["≥ 2024-12-31"]]


def test_ordinal_with_mixed_date_formats_reports_line():
    assert catch_scaling_error(["13/01/2024", "01/13/2024"], Ordinal()).line == 2
