from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sites import EXAMPLES, PLANETS, build_site

PROJECT = f"""
contexts:
  plants:
    source: "{(EXAMPLES / "houseplants" / "plants.csv").as_posix()}"
    noun: plant
    logic: goedel
    grades: [none, mild, severe]
  patients:
    source: "{(EXAMPLES / "patients" / "patients.csv").as_posix()}"
    objects: Patient
  planets: "{PLANETS.as_posix()}"
analyses:
  groups: {{type: lattice, context: plants}}
  rules: {{type: implications, context: plants}}
  cuts: {{type: graded, context: patients}}
  blocks: {{type: factors, context: planets}}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("degrees"), PROJECT).index.parent.as_uri()


def test_ask_page_with_fuzzy_context_recommends_attributes(site, page):
    page.goto(f"{site}/contexts/plants/ask.html")
    soil = page.get_by_role("combobox", name="wet soil")
    soil.select_option(label="at least mild")
    soil.select_option(label="severe")
    expect(page.get_by_role("heading", name="3.5 of 12 plants match")).to_be_visible()
    expect(page.locator(".removable")).to_have_count(1)
    page.get_by_role("combobox", name="drooping").select_option(label="at least mild")
    expect(page.locator(".ask .fca-objects")).to_have_text(["Aloe", "Orchid", "Pothos (0.5)"])
    expect(page.locator(".answer", has_text="What else")).to_contain_text("overwatered")
    soil.select_option(label="not known")
    expect(page.get_by_role("heading", name="7 of 12 plants match")).to_be_visible()


def test_partial_member_links_to_object_profile(site, page):
    page.goto(f"{site}/analyses/groups/index.html#{urlencode({'concept': 'wet soil ≥ severe'})}")
    page.locator(".fca-chosen").get_by_role("link", name="Monstera (0.5)").click()
    expect(page.locator("h1")).to_have_text("Monstera")
    expected = ["yellow leaves ≥ severe", "brown tips ≥ mild", "wet soil ≥ mild", "overwatered"]
    expect(page.locator(".profile .fca-attributes")).to_have_text(expected)
    expect(page.locator(".profile")).not_to_contain_text("(0.5)")


def test_heat_map_filters_by_grade_and_links_to_attributes(site, page):
    page.goto(f"{site}/contexts/plants/index.html#{urlencode({'table': 'wet soil ≥ severe'})}")
    expect(page.locator(".fca-grid td:first-child")).to_have_text(["Aloe", "Orchid"])
    page.get_by_role("link", name="drooping").click()
    expect(page.locator("h1")).to_have_text("drooping ≥ mild")


def test_threshold_slider_updates_concepts_and_closed_itemset(site, page):
    page.goto(f"{site}/analyses/cuts/index.html")
    expect(page.locator("main h2:visible")).to_have_text("At least 0.5: 7 groups")
    page.get_by_role("checkbox", name="S2").check()
    answer = page.locator(".fca-itemset:visible")
    expect(answer.locator(".fca-chip")).to_have_text(["S2", "S3", "P2", "P3"])
    expect(page.locator(".fca-grade:not(.fca-dim):visible")).to_have_text("(3, 3)")
    page.get_by_role("slider").press("End")
    page.reload()
    expect(page.locator("main h2:visible")).to_have_text("At least 1: 5 groups")
    expect(answer).to_contain_text("(2, 3)")


def test_factor_button_hides_other_factors(site, page):
    page.goto(f"{site}/analyses/blocks/index.html")
    page.get_by_role("button", name="2", exact=True).click()
    expect(page.locator(".fca-factor:visible")).to_have_attribute("data-factor", "1")
    page.get_by_role("button", name="All", exact=True).click()
    expect(page.locator(".fca-factor[hidden]")).to_have_count(0)


@pytest.mark.parametrize(
    "path",
    [
        "contexts/plants/index",
        "contexts/plants/ask",
        "analyses/cuts/index",
        "analyses/blocks/index",
    ],
)
def test_fuzzy_pages_on_narrow_viewport_fit_and_are_accessible(site, new_page, path):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{site}/{path}.html", wait_until="networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert not results.violations_count, results.generate_report()


def test_unknown_degree_is_not_treated_as_zero(tmp_path, page):
    table = "Patient,pain,fever\nAnn,0,0.5\nBob,1,\nCy,0,0\nDi,0,1\n"
    project = "contexts: {c: {source: t.csv, objects: Patient, logic: goedel}}\nanalyses: {}"
    directory = (
        build_site(tmp_path, project, {"t.csv": table}).index.parent / "contexts/c"
    ).as_uri()
    page.goto(f"{directory}/index.html")
    expect(page.get_by_role("row", name="Bob").locator(".fca-degree")).to_have_text(["1", "?"])
    page.locator(".fca-table").first.get_by_role("searchbox").fill("fever ≥ 0.5")
    expect(page.locator(".fca-grid td:first-child")).to_have_text(["Ann", "Di"])
    page.goto(f"{directory}/ask.html#{urlencode({'know': 'pain', 'target': 'fever ≥ 0.5'})}")
    expect(page.locator(".answers")).to_contain_text("The data cannot tell")


def test_concept_panel_with_grades_omits_circular_rule(site, page):
    page.goto(f"{site}/analyses/groups/index.html#concept=overwatered")
    panel = page.locator(".fca-chosen")
    expect(panel).to_contain_text(
        "Whatever has overwatered also has yellow leaves ≥ mild and wet soil ≥ mild."
    )
    expect(panel).not_to_contain_text("overwatered ≥")
    panel.get_by_role("link", name="Find in the rules").click()
    expect(page.locator(".fca-table").first.locator("tbody tr")).to_have_count(10)
