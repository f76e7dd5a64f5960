"""End-to-end navigation: over file://, under a server's sub-path, and in a single file."""

import pytest
from playwright.sync_api import expect
from sites import read_csv


@pytest.fixture(params=["file", "sub-path", "single file"])
def site_page(request, page, planets, publish):
    site = planets(single_file=request.param == "single file")
    page.goto(f"{publish(site) if request.param == 'sub-path' else site.as_uri()}/index.html")
    return page


def locate_visible(page, selector):
    return page.locator(f"{selector} >> visible=true")


def open_menu_page(page, title):
    page.locator(".menu").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_finding_links_to_evidence_diagram_table_and_profiles(site_page):
    finding = locate_visible(site_page, ".fca-findings li").filter(
        has_text="with far also has moon"
    )
    finding.get_by_role("link", name="5 of 5").click()
    expect(locate_visible(site_page, ".verdict")).to_contain_text("It holds in this data")
    locate_visible(site_page, ".verdict").get_by_role("link", name="Show in the diagram").click()
    panel = locate_visible(site_page, ".fca-chosen")
    expect(panel).to_contain_text("Whatever has far also has moon.")
    expect(locate_visible(site_page, ".fca-node.fca-dim")).to_have_count(5)

    click_button(site_page, "+ large 2")
    site_page.reload()
    expect(panel.locator(".fca-objects")).to_have_text(["Jupiter", "Saturn"])
    click_button(site_page, "Compare with…")
    click_button(site_page, "small")
    expect(panel).to_contain_text("All planets")
    site_page.go_back()
    site_page.go_back()
    panel.get_by_role("link", name="Show in the table").click()
    expect(locate_visible(site_page, ".fca-grid td:first-child")).to_have_text(
        ["Jupiter", "Saturn"]
    )

    site_page.get_by_role("link", name="Saturn").click()
    expect(locate_visible(site_page, ".profile")).to_contain_text(
        "Jupiterhas just the same attributes"
    )
    site_page.get_by_role("link", name="large").click()
    expect(locate_visible(site_page, ".profile")).to_contain_text("2 of 9 planets match")


def test_rule_table_filters_sorts_and_downloads(site_page):
    open_menu_page(site_page, "Rules")
    table = locate_visible(site_page, ".fca-table").first
    table.get_by_role("searchbox").fill("FAR")
    expect(table.locator("tbody tr")).to_have_count(3)
    table.get_by_role("combobox").select_option(label="Then")
    expect(table.locator("tbody tr")).to_have_count(2)
    table.get_by_role("searchbox").fill("")
    for _ in range(2):
        table.get_by_role("button", name="Planets").click()
    expect(table.locator("td.fca-cell-count")).to_have_text(["2", "2", "2", "4", "5"])
    with site_page.expect_download() as download:
        table.get_by_role("link", name="Download CSV").click()
    assert read_csv(download.value.path())[1][:3] == ["far", "moon", "5"]


def test_ask_page_answers_query_and_evaluates_rule_after_reload(site_page):
    open_menu_page(site_page, "Ask the data")
    answers = locate_visible(site_page, ".answers")
    site_page.get_by_role("checkbox", name="far").check()
    expect(answers).to_contain_text("moonfollows from far, in 5 of 5")
    site_page.get_by_label("Choose what you want to know").select_option(label="large")
    expect(answers).to_contain_text("mediumthen no, in 2 of 2")
    site_page.get_by_label("Add a condition").select_option(label="small")
    site_page.get_by_label("Add a consequence").select_option(label="near")
    site_page.reload()
    expect(answers).to_contain_text("5 of 9 planets match")
    expect(locate_visible(site_page, ".verdict")).to_contain_text("1 counterexamplePluto")


def test_search_opens_report_section_and_object_profile(site_page):
    site_page.keyboard.press("/")
    site_page.keyboard.type("ringed")
    site_page.get_by_role("dialog").get_by_role("link", name="Giants").click()
    expect(site_page.get_by_role("heading", name="Giants")).to_be_in_viewport()
    expect(locate_visible(site_page, "article .fca-chosen")).to_contain_text("5 planets")
    expect(locate_visible(site_page, "article .fca-table tbody tr")).to_have_count(1)
    assert locate_visible(site_page, "article img").evaluate("image => image.naturalWidth") == 9
    site_page.get_by_role("link", name="1", exact=True).click()
    expect(locate_visible(site_page, ".footnote")).to_be_in_viewport()

    click_button(site_page, "Search")
    site_page.keyboard.type("nept")
    expect(site_page.get_by_role("dialog").get_by_role("link")).to_have_count(1)
    site_page.keyboard.press("Enter")
    expect(site_page.get_by_role("heading", level=1)).to_have_text("Neptune")
