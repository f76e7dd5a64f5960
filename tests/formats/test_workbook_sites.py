"""What a site publishes of a workbook."""

from datetime import timedelta

import pytest
from programs import invoke_cli
from sites import build_site, read_all_text
from workbooks import RATED_SHOPS, SheetSpec, write_xlsx

import fcasite

HIDDEN_RATING = write_xlsx(SheetSpec(RATED_SHOPS, hidden_columns=[4]))
FORMATTED = write_xlsx(
    SheetSpec(
        [
            ["Share", "Zip", "Duration"],
            *([0.07 * n, 501 + n % 2, timedelta(hours=27 * (1 + n % 2))] for n in range(1, 8)),
        ],
        number_formats={0: "0%", 1: "00000"},
    )
)


def build_text(directory, content, options="", analyses=""):
    project = f"contexts:\n  shops: {{source: data.xlsx, {options}}}\n{analyses}"
    build_site(directory, project, {"data.xlsx": content})
    return read_all_text(directory / "site")


@pytest.mark.parametrize("options", ["", "scales: nominal", "without_columns: [Rating]"])
def test_hidden_column_is_not_published(tmp_path, options):
    text = build_text(tmp_path, HIDDEN_RATING, options, "analyses: {d: dependencies, l: lattice}")
    assert "Region" in text
    assert "SECRET" not in text
    assert "Rating" not in text


def test_hidden_column_filters_rows_without_being_published(tmp_path):
    text = build_text(tmp_path, HIDDEN_RATING, "where: {Rating: [fair, good]}")
    assert "Region: North" in text
    assert "Rating: " not in text


@pytest.mark.parametrize("options", ["scales: {Rating: nominal}", "columns: [Kind, Rating]"])
def test_hidden_column_is_published_where_named(tmp_path, options):
    assert "Rating: SECRET" in build_text(tmp_path, HIDDEN_RATING, options)


def test_analysis_may_name_a_hidden_column(tmp_path):
    analyses = "analyses: {d: {type: dependencies, columns: [Sales, Rating]}}"
    assert "Rating" in build_text(tmp_path, HIDDEN_RATING, analyses=analyses)


def test_new_and_convert_omit_a_hidden_column(tmp_path):
    (source := tmp_path / "data.xlsx").write_bytes(HIDDEN_RATING)
    invoke_cli("new", source, "-o", tmp_path)
    invoke_cli("convert", source, tmp_path / "data.cxt", "--scales", "nominal")
    for name in ("fcasite.yaml", "data.cxt"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert "Region" in text
        assert "Rating" not in text


def test_pages_show_number_formats(tmp_path):
    text = build_text(tmp_path, FORMATTED, "scales: nominal")
    assert all(name in text for name in ("Share: 7%", "Zip: 00502", "Duration: 27:00:00"))


@pytest.mark.parametrize("threshold", ["0.25", "25%"])
def test_thresholds_compare_stored_values(tmp_path, threshold):
    (source := tmp_path / "data.xlsx").write_bytes(FORMATTED)
    scales = {"Share": {"type": "ordinal", "thresholds": [threshold]}}
    assert fcasite.read_context(source, scales=scales).extent(["Share ≥ 25%"]) == tuple("4567")


def test_where_takes_a_displayed_percentage(tmp_path):
    text = build_text(tmp_path, FORMATTED, "scales: nominal, where: {Share: '>= 25%'}")
    assert ("Share: 28%" in text, "Share: 21%" in text) == (True, False)
