"""Tables filter, sort and restore their state correctly."""

import csv
import re

import pytest
from playwright.sync_api import expect
from sites import EXAMPLES, build_site, format_csv, read_csv

from fcasite.pipeline.build import build


def open_table(page, path, index=0):
    page.goto(path.as_uri())
    return page.locator(".fca-table").nth(index)


def get_column(table, index):
    return table.locator(f"tbody td:nth-child({index + 1})")


def expect_match_count(table, query, count):
    table.get_by_role("searchbox").fill("no such name")
    expect(table.get_by_role("status")).to_have_text("No row matches.")
    table.get_by_role("searchbox").fill(query)
    expected = f"of {count} matching rows" if count > 1 else "1 row matches"
    expect(table.get_by_role("status")).to_contain_text(expected if count else "No row matches.")


def build_example(name, directory):
    return build(EXAMPLES / name, directory).index.parent


@pytest.fixture(scope="module")
def bridges(tmp_path_factory):
    """A table in which every row has a value of `river`, and "o" occurs in other names too."""
    materials, rivers = ["STEEL", "WOOD", "IRON"], ["O", "A", "M", "OHIO"]
    rows = [
        [rivers[i % 4], materials[i % 3], f"t{i % 60}", ["female", "male"][i % 5 == 0], i % 2 + 4]
        for i in range(120)
    ]
    rows[1][0], rows[2][4], rows[61][0] = "", 4.5, ""
    project = """
    contexts:
      bridges: {source: bridges.csv, scales: nominal}
    analyses:
      rules: {type: implications, base: proper-premises, min_support: 2, max_length: 2}
    """
    files = {"bridges.csv": format_csv([["river", "material", "type", "sex", "lanes"], *rows])}
    return build_site(tmp_path_factory.mktemp("bridges"), project, files).index.parent


def test_filter_matches_whole_words_and_typographic_quotes(page, penguins):
    table = open_table(page, penguins / "contexts/penguins/index.html")
    for query in ("male", "“male”", "„male“", '"MALE"', "mal"):
        expect_match_count(table, query, 168)
    expect_match_count(table, "gentoo male", 61)
    expect_match_count(table, "emal", 165)


def test_filter_matches_a_column_with_its_value(page, bridges):
    table = open_table(page, bridges / "contexts/bridges/index.html")
    counts = {"river O": 30, "river: o": 30, "river oh": 30, "“male”": 24, "river O, steel": 10}
    counts |= {"lanes 4": 59, "lanes 4.5": 1, "lanes 5": 60, "type t1": 2, "(": 0, "[a-z]\\": 0}
    for query, count in counts.items():
        expect_match_count(table, query, count)


def test_unknown_cell_differs_from_an_empty_one(page, bridges):
    table = open_table(page, bridges / "contexts/bridges/index.html")
    expect(table.get_by_role("img", name="unknown")).to_have_count(4)
    expect_match_count(table, "type t1", 2)
    expect(table.get_by_role("img", name="unknown")).to_have_count(8)


def test_back_restores_filter_column_sort_and_page(page, publish, bridges):
    page.goto(f"{publish(bridges)}/analyses/rules/index.html")
    table = page.locator(".fca-table").first
    table.get_by_role("searchbox").fill("river")
    table.get_by_role("combobox").select_option(label="Then")
    table.get_by_role("button", name="Objects").click()
    table.get_by_role("button", name="Next").click()
    expect(table.get_by_role("status")).to_contain_text("26–50 of")
    status, rows = table.get_by_role("status").inner_text(), table.locator("tbody").text_content()
    table.get_by_role("link", name="Evidence").first.click()
    page.wait_for_url(re.compile("ask.html"))
    page.go_back()
    expect(table.get_by_role("status")).to_have_text(status)
    assert table.locator("tbody").text_content() == rows
    expect(table.get_by_role("searchbox")).to_have_value("river")
    expect(table.locator("option:checked")).to_have_text("Then")
    expect(table.locator("[aria-sort=descending]")).to_have_text("Objects")


def test_invalid_state_in_the_url_is_ignored(page, bridges):
    fragment = "rules=steel&rules.column=support&rules.sort=-absent&rules.page=999"
    page.goto(f"{(bridges / 'analyses/rules/index.html').as_uri()}#{fragment}")
    table = page.locator(".fca-table").first
    expect(table.get_by_role("status")).to_have_text(re.compile(r"–(\d+) of \1 matching"))
    expect(table.locator("option:checked")).to_have_text("in any column")


def test_tendencies_download_filter_and_sort_by_every_exception(page, penguins):
    table = open_table(page, penguins / "analyses/trends/index.html")
    with page.expect_download() as download:
        table.get_by_role("link", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as stream:
        rules = list(csv.DictReader(stream))
    exceptions = [re.findall(r"#\d+", rule["exceptions"]) for rule in rules]
    for rule, names in zip(rules, exceptions, strict=True):
        support = int(rule["support"])
        assert support / (support + len(names)) == pytest.approx(float(rule["confidence"]))
    assert any("#130" in names[3:] for names in exceptions)
    expect_match_count(table, "#130", sum("#130" in names for names in exceptions))

    table.get_by_role("searchbox").fill("")
    table.get_by_role("button", name="Exceptions").click()
    expect(table.get_by_role("status")).not_to_contain_text("match")
    cells = table.locator("td[data-label=Exceptions]").all_inner_texts()
    counts = [
        cell.count("#") + sum(map(int, re.findall(r"and (\d+) more", cell))) for cell in cells
    ]
    assert counts
    assert counts == sorted(map(len, exceptions))[: len(counts)]


def test_dependencies_name_the_compared_columns_and_count_all_rows(page, tmp_path):
    table = open_table(page, build_example("tortoises", tmp_path) / "analyses/columns/index.html")
    expect(table.locator("td[data-label='Tested by']")).to_have_text("14")
    expected = "5 rows agree with an earlier one in Size, Opuntia and Tortoises"
    expect(page.locator("main")).to_contain_text(expected)


def test_links_from_a_fuzzy_context_find_their_rows(page, tmp_path):
    site = build_example("houseplants", tmp_path)
    page.goto((site / "contexts/plants/ask.html").as_uri())
    page.get_by_role("combobox", name="drooping").first.select_option(label="severe")
    page.get_by_role("combobox", name="overwatered").first.select_option(label="yes")
    page.get_by_role("link", name="Show in the table").click()
    table = page.locator(".fca-table").first
    expect(get_column(table, 0)).to_have_text(["Aloe", "Orchid", "Pothos"])

    page.goto(f"{(site / 'contexts/plants/profile.html').as_uri()}#attribute=overwatered")
    page.get_by_role("link", name="Find in the rules").click()
    expect(table.get_by_role("status")).to_have_text("1–10 of 10 matching rows")
    expect(table).not_to_contain_text("overwatered ≥")
    expected_rule = ["overwatered", "yellow leaves ≥ mild, wet soil ≥ mild", "4.0"]
    assert expected_rule in read_csv(site / "analyses/rules/rules.csv")


def test_refuted_rules_and_counterexamples_are_marked(page, tmp_path):
    site = build_example("squares", tmp_path)
    counterexamples = ["turned about a corner", "slid along an edge"]
    table = open_table(page, site / "analyses/rules/index.html")
    expect(table.locator("tbody tr").first).to_be_visible()
    expect(table).not_to_contain_text("overlap")
    expect(get_column(page.locator("#refuted ~ .fca-table").first, 3)).to_have_text(counterexamples)

    page.goto((site / "analyses/questions/index.html").as_uri())
    expect(page.locator("main")).to_contain_text("Each counterexample is marked with †.")
    labels = page.locator(".fca-canvas svg").first.locator("text").all_text_contents()
    marked_labels = {re.sub(r"\s", "", label) for label in labels if "†" in label}
    assert marked_labels == {f"{name}†".replace(" ", "") for name in counterexamples}
