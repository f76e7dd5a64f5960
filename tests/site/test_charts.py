import json
import re

import numpy as np
import pytest
from sites import build_site, read_tree

from fcasite.analyses.components.charts import create_bar_chart

PASSENGERS = """sex,survived,deck,secret
female,yes,a|b,s1
female,yes,a|b,s2
female,no,<i>c,s3
female,,<i>c,s4
male,no,a|b,s5
male,no,<i>c,s6
male,yes,<i>c,s7
male,no,<i>c,s8
,yes,<i>c,s9
"""
SCALES = "{sex: nominal, survived: nominal, deck: nominal}"


@pytest.fixture
def build_report(tmp_path):
    """A function that returns the HTML of a Markdown page and of the data page, and warnings."""

    def build_pages(markdown="", table=PASSENGERS, scales=SCALES):
        project = (
            f"contexts: {{ship: {{source: t.csv, kind: many-valued, scales: {scales}}}}}\n"
            "analyses: {}\npages: [notes.md]"
        )
        result = build_site(tmp_path, project, {"t.csv": table, "notes.md": markdown})
        site = read_tree(tmp_path / "site")
        pages = (site[path].decode() for path in ("notes.html", "contexts/ship/index.html"))
        return *pages, result.warnings

    return build_pages


def read_bars(page):
    """Return the label, value and count of each bar in `page`."""
    texts = re.findall(r'class="fca-chart-(?:label|value|count)">([^<]*)', page)
    return list(zip(texts[::3], texts[1::3], texts[2::3], strict=True))


def create_table(cells):
    return "x,y\n" + "".join(f"{cell},k\n" for cell in cells)


def test_rate_chart_positions_bar_interval_and_baseline_on_rounded_axis():
    chart = create_bar_chart("t", ["a"], [0.2], lows=[0.1], highs=[0.4], baseline=0.25)
    assert chart["bars"][0]["span"] == [0, 40]
    assert chart["bars"][0]["interval_span"] == [20, 60]
    assert chart["baseline_position"] == 50
    assert not chart["has_track"]


def test_negative_value_extends_left_of_zero():
    chart = create_bar_chart("t", ["a", "b"], [-1, 3], is_rate=False)
    assert [bar["span"] for bar in chart["bars"]] == [[0, 25], [25, 75]]


def test_numpy_values_and_nan_give_strict_json():
    values, totals = np.array([np.nan, 0]), np.array([0, 4])
    chart = create_bar_chart("t", ["a", "b"], values, totals=totals, is_rate=False)
    bars = json.loads(json.dumps(chart, allow_nan=False))["bars"]
    assert [(bar["value"], bar["total"]) for bar in bars] == [(None, 0), (0, 4)]


def test_data_page_opens_with_shares_among_known_cells_and_missing_cells(build_report):
    _, page, _ = build_report()
    assert page.index('id="distributions"') < page.index('id="table"')
    assert read_bars(page) == [
        ("female", "50%", "4"),
        ("male", "50%", "4"),
        ("no", "50%", "4"),
        ("yes", "50%", "4"),
        ("&lt;i&gt;c", "66.7%", "6"),
        ("a|b", "33.3%", "3"),
        ("sex", "11.1%", "1"),
        ("survived", "11.1%", "1"),
    ]
    assert "secret" not in page


def test_numeric_distribution_shows_only_ranges_of_scale(build_report):
    scales = "{x: {type: ordinal, thresholds: [100]}}"
    _, page, _ = build_report(table=create_table([17, 23, 4711]), scales=scales)
    assert read_bars(page) == [("&lt; 100", "66.7%", "2"), ("≥ 100", "33.3%", "1")]


@pytest.mark.parametrize("scale", ["ordinal", "interordinal"])
def test_many_ordered_values_merge_with_adjacent_ones(build_report, scale):
    _, page, _ = build_report(table=create_table(range(1, 26)), scales=f"{{x: {scale}}}")
    bars = read_bars(page)
    assert (len(bars), bars[0], bars[-1]) == (9, ("1 … 3", "12%", "3"), ("25", "4%", "1"))


def test_many_nominal_values_keep_most_frequent_published_ones(build_report):
    cells = [f"v{number}" for number in range(40)] + ["v39"] * 4 + ["withheld"] * 6
    scales = "{x: {type: nominal, usual: [withheld]}}"
    _, page, _ = build_report(table=create_table(cells), scales=scales)
    bars = read_bars(page)
    assert (bars[0], bars[-1]) == (("v39", "10%", "5"), ("30 other values", "70%", "35"))
    assert "withheld" not in page


def test_multivalued_cell_counts_once_for_each_bar(build_report):
    scales = "{x: {type: nominal, separator: ';', values: [a], other: rest}}"
    _, page, _ = build_report(table=create_table(["a;b;c", "b;c", "a", "d", ""]), scales=scales)
    assert read_bars(page)[:2] == [("a", "50%", "2"), ("rest", "75%", "3")]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("survived | female", "66.7%"),
        ("survived: no|male", "75%"),
        (r"female \| Survived", "66.7%"),
        ('survived | female, "a|b"', "100%"),
        ('survived, "a|b" | male', "0%"),
    ],
)
def test_inline_rate_counts_rows_where_both_sides_are_known(build_report, arguments, expected):
    page, _, warnings = build_report(f"`fcasite: ship.rate({arguments})`")
    assert f'<span class="fca-value">{expected}</span>' in page
    assert not warnings


def test_block_embeds_chart_of_column(build_report):
    page, _, warnings = build_report("```fcasite\ncontext: ship\nchart: sex\n```")
    assert read_bars(page) == [("female", "50%", "4"), ("male", "50%", "4")]
    assert "One cell is missing" in page
    assert not warnings


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("`fcasite: ship.rate(survived)`", "has 0 separators"),
        ("`fcasite: ship.rate( | male)`", "on each side"),
        ("`fcasite: ship.rate(survived | male, female)`", "is undefined"),
        ("`fcasite: ship.rate(sex | yes)`", 'no attribute "sex"'),
        ("```fcasite\n{context: ship, chart: secret}\n```", 'no chart "secret"'),
        ("```fcasite\n{context: ship, chart: dek}\n```", 'Did you mean "deck"?'),
        ("```fcasite\n{context: ship, chart: sex, show: table}\n```", "both"),
    ],
)
def test_invalid_rate_or_chart_warns(build_report, markdown, message):
    *_, (warning,) = build_report(markdown)
    assert message in str(warning)


def test_wide_table_collapses_later_charts_and_embeds_any_column(build_report):
    header = ",".join(f"c{index}" for index in range(125))
    table = "\n".join([header, "a," * 124 + "a", "b," * 124 + "b"])
    notes, page, _ = build_report("```fcasite\n{context: ship, chart: c124}\n```", table, "nominal")
    assert len(read_bars(page)) == 2 * 120
    assert "<summary>108 more columns</summary>" in page
    assert "5 further columns have no chart" in page
    assert len(read_bars(notes)) == 2


def test_blocks_embed_charts_diagram_and_table_of_outcome(tmp_path):
    rows = ["f,yes"] * 80 + ["f,no"] * 20 + ["m,yes"] * 20 + ["m,no"] * 80
    options = ["chart: sex", "chart: subgroups", "show: diagram", "show: table"]
    files = {
        "t.csv": "\n".join(["sex,survived", *rows]),
        "notes.md": "".join(f"```fcasite\nanalysis: ship-outcome\n{o}\n```\n" for o in options),
    }
    project = "contexts: {ship: {source: t.csv, kind: many-valued, target: survived}}"
    assert not build_site(tmp_path, f"{project}\npages: [notes.md]", files).warnings
    page = read_tree(tmp_path / "site")["notes.html"].decode()
    _, by_sex, subgroups, diagram, table = page.split('<figure class="fca fca-embed">')
    assert read_bars(by_sex) == [("f", "80%", "80 of 100"), ("m", "20%", "20 of 100")]
    assert "95% confidence interval from 71.1% to 86.7%" in by_sex
    assert "Overall: 50%" in by_sex
    assert "survived" in by_sex
    assert "fca-chart-bar" in subgroups
    assert "<circle" in diagram
    assert "<table" in table


def test_compact_rate_charts_share_the_full_axis():
    chart = create_bar_chart("rates", ["a", "b"], [0.16, 0.08], compact=True)
    assert chart["has_track"]
