import pytest
from columns import catch_scaling_error, derive_scaling, scale_to_labels

from fcasite.fca.scales.categorical import Contranominal, Dichotomic, Multiordinal, Nominal
from fcasite.fca.scales.custom import Custom
from fcasite.fca.scales.ordered import Bins, Biordinal, Interordinal, Ordinal
from fcasite.fca.scales.scaling import scale_column
from fcasite.fca.tables.column import Column

SIZES = ["small", "medium", "large"]
ISLANDS = {"< 100": ["small", "not large"], "100..1000": ["not large", "not small"]}
ISLANDS["> 1000"] = ["not small", "large"]


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        (Nominal(), {"red": ["red"], "blue": ["blue"], "": []}),
        (Nominal(), {"007": ["007"], "7": ["7"], "1.10": ["1.10"], "NA": ["NA"], "None": ["None"]}),
        (Nominal(missing="NA"), {"a": ["a"], "NA": []}),
        (Nominal(values=["a"], other="rest"), {"a": ["a"], "b": ["rest"], "c": ["rest"], "": []}),
        (Nominal(usual="no"), {"yes": ["yes"], "no": []}),
        (Nominal(separator=";"), {"red; green": ["green", "red"], "red": ["red"], " ; ": []}),
        (Nominal(values=SIZES), {"Small": ["small"], "small": ["small"], "LARGE": ["large"]}),
        (Nominal(values=["Aa", "aa"]), {"Aa": ["Aa"], "aa": ["aa"]}),
        (Dichotomic(), {"yes": ["yes"], "no": ["no"]}),
        (Contranominal(), {"a": ["≠ b", "≠ c"], "b": ["≠ a", "≠ c"], "c": ["≠ a", "≠ b"], "": []}),
        (Ordinal(), {"9": ["≥ 9"], "10": ["≥ 9", "≥ 10"], "10.0": ["≥ 9", "≥ 10"]}),
        (Ordinal(), {"<100": [], "100": ["≥ 100"], "200": ["≥ 100", "≥ 200"]}),
        (Ordinal(thresholds=[500, 200]), {"199": [], "200": ["≥ 200"], "5e2": ["≥ 200", "≥ 500"]}),
        (Ordinal(thresholds=[2], direction="at most"), {"2": ["≤ 2"], "2.01": [], "-3": ["≤ 2"]}),
        (Ordinal(thresholds=[2], unit="kg"), {"3": ["≥ 2 kg"]}),
        (Ordinal(order=SIZES), {"Medium": ["≥ small", "≥ medium"], "small": ["≥ small"]}),
        (Ordinal(order=SIZES, thresholds="large"), {"medium": [], "large": ["≥ large"]}),
        (Ordinal(thresholds=[16]), {"15–17": [], "16-17": ["≥ 16"], ">20": ["≥ 16"], "<20": []}),
        (Ordinal(thresholds=[16]), {"16 to 17": ["≥ 16"], "65+": ["≥ 16"], "-5..20": []}),
        (Interordinal(), {"1": ["≤ 1", "≤ 2", "≥ 1"], "2": ["≤ 2", "≥ 1", "≥ 2"]}),
        (Interordinal(thresholds=[15, 17]), {"15–17": ["≤ 17", "≥ 15"], "<15": ["≤ 15", "≤ 17"]}),
        (
            Biordinal(low=["very small", "small"], high=["large", "very large"], middle="fair"),
            {"very small": ["very small", "small"], "small": ["small"], "fair": []}
            | {"large": ["large"], "very large": ["large", "very large"]},
        ),
        (Biordinal(low=[1, 2], high=[4]), {"1": ["≤ 1", "≤ 2"], "3": [], "5": ["≥ 4"]}),
        (
            Multiordinal(orders=[["warm", "hot"], ["cool", "cold"]]),
            {"hot": ["warm", "hot"], "cool": ["cool"]},
        ),
        (Bins(edges=[1, 5]), {"0": ["< 1"], "1": ["1 to < 5"], "5": ["≥ 5"], "0..3": []}),
        (Bins(edges=[1], names=["low", "high"]), {"0": ["low"], "1": ["high"], "<1": ["low"]}),
        (Bins(count=2), {"0": ["< 5"], "1": ["< 5"], "2": ["< 5"], "10": ["≥ 5"]}),
        (
            Bins(count=2, method="quantile"),
            {"0": ["< 2"], "1": ["< 2"], "2": ["≥ 2"], "10": ["≥ 2"]},
        ),
        (Bins(count=2), {"2024-01-01": ["< 2024-01-03"], "2024-01-04": ["≥ 2024-01-03"]}),
        (Bins(count=3), {"7": ["any"], "": []}),
        (
            Custom(rows=ISLANDS),
            {"99.9": ["small", "not large"], "100": ["not large", "not small"]}
            | {"1000": ["not large", "not small"], "1001": ["not small", "large"]}
            | {"<100": ["small", "not large"], "50–500": ["not large"], ">0": []},
        ),
        (Custom(rows={"1..<5": "a", "5": "b", "n/a": "c"}), {"4.9": ["a"], "5.0": ["b"]}),
        (Custom(rows={"1..<5": "a", "n/a": "c"}), {"N/A": ["c"], "2": ["a"]}),
        (Custom(rows={"< 2024-06-01": "old", ">= 2024-06-01": "new"}), {"30.06.2024": ["new"]}),
    ],
)
def test_scale_assigns_expected_attributes_to_each_cell(scale, expected):
    assert dict(zip(expected, scale_to_labels(list(expected), scale), strict=True)) == expected


def test_attribute_names_have_column_prefix_and_natural_order():
    assert derive_scaling(["b10", "b9", "A"], Nominal()).context.attributes == (
        "x: A",
        "x: b9",
        "x: b10",
    )
    assert derive_scaling(["1"], Ordinal(label="body mass")).context.attributes == (
        "body mass ≥ 1",
    )


@pytest.mark.parametrize("scale", [Nominal(), Ordinal(), Bins(count=2), Ordinal(thresholds=[1])])
@pytest.mark.parametrize("cells", [[], ["", ""]])
def test_scaling_empty_column_gives_no_crosses(scale, cells):
    derived = derive_scaling(cells, scale)
    assert not derived.context.matrix.any()
    assert derived.scales[0].missing_count == len(cells)


def test_scaled_column_counts_objects_per_row():
    (scale,) = derive_scaling(["1", "7", "7", "", "0..9"], Ordinal(thresholds=[2, 5])).scales
    assert dict(zip(scale.table.objects, scale.counts, strict=True)) == {
        "< 2": 2,
        "2 to < 5": 0,
        "≥ 5": 2,
    }
    assert scale.missing.tolist() == [False, False, False, True, False]


def test_multivalued_cell_counts_once_per_row():
    (scale,) = derive_scaling(["a;b", "a", "a;a"], Nominal(separator=";")).scales
    assert scale.counts.tolist() == [3, 1]


def test_nominal_with_case_variants_separates_them_and_warns():
    scale, (warning,) = scale_column(Column.from_cells("x", ["Aa", "b", "aa"]), Nominal())
    assert scale.attributes == ("x: Aa", "x: aa", "x: b")
    assert '"Aa" and "aa"' in warning.cause
    assert warning.line == 3


@pytest.mark.parametrize(
    ("scale", "cells", "line", "expected_message"),
    [
        (Ordinal(order=SIZES), ["small", "small", "lagre"], 3, 'Did you mean "large"?'),
        (Nominal(values=["Aa", "aa"]), ["AA"], 1, "not in its scale"),
        (Nominal(values=["a"], separator=";"), ["a", "a; b"], 2, '"b"'),
        (Custom(rows={"dome": "a"}), ["dome", "doom"], 2, 'Did you mean "dome"?'),
        (Custom(rows={"1..5": "a"}), ["3", "6"], 2, "not in its scale"),
        (Custom(rows={"1..5": "a", "5..9": "b"}), ["3"], None, "overlap"),
        (Dichotomic(), ["a", "b", "c"], 3, "third value"),
        (Ordinal(), ["1", "NA"], 2, "missing:"),
        (Ordinal(thresholds=["x"]), ["1"], None, "not a number"),
        (Ordinal(thresholds=["1", "000", "2", "500"]), ["1"], None, "no comma"),
        (Bins(edges=[1], names=["a"]), ["1"], None, "Give 2 names"),
        (Biordinal(low=[3], high=[3.0]), ["1"], None, "overlap"),
        (Contranominal(separator=";"), ["a"], None, "one value"),
        (Nominal(), [str(n) for n in range(5001)], None, "limit is 5,000"),
        (Interordinal(), [str(n) for n in range(2501)], None, "limit is 5,000"),
    ],
)
def test_scale_with_invalid_input_reports_line_and_fix(scale, cells, line, expected_message):
    problem = catch_scaling_error(cells, scale)
    assert expected_message in str(problem)
    assert problem.line == line
