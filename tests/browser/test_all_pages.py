"""Accessibility, narrow screens, print, and pages without JavaScript."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sites import EXAMPLES

from fcasite.pipeline.build import build

READY_SELECTORS = {
    "index.html": ".fca-findings",
    "notes.html": ".fca-chosen-head",
    "glossary.html": ".glossary",
    "contexts/planets/index.html": ".fca-grid a",
    "contexts/planets/ask.html#know=far&target=large&if=small&then=near": ".verdict",
    "contexts/planets/profile.html#attribute=moon": ".answer",
    "analyses/groups/index.html#concept=far": ".fca-step",
    "analyses/rules/index.html": ".fca-table-tools",
}


def find_violations(page):
    # Preloading would fetch the style sheet, which file:// forbids.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    return [
        (page.url, item["id"], [node["html"] for node in item["nodes"][:3]]) for item in violations
    ]


@pytest.mark.parametrize(
    ("theme", "scheme", "width"),
    [("default", "light", 390), ("default", "dark", 1400), ("paper", "dark", 1400)],
)
def test_pages_have_no_accessibility_violation_or_horizontal_overflow(
    new_page, planets, theme, scheme, width
):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    violations = []
    for path, selector in READY_SELECTORS.items():
        page.goto(f"{planets(theme).as_uri()}/{path}")
        page.wait_for_selector(selector)
        violations += find_violations(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("moon")
    page.wait_for_selector(".search li")
    assert violations + find_violations(page) == []


def test_find_violations_with_unlabelled_image_reports_it(page):
    page.set_content("<img>")
    assert "image-alt" in [rule_id for _, rule_id, _ in find_violations(page)]


def test_report_code_on_narrow_viewport_does_not_wrap(new_page, planets):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{planets().as_uri()}/notes.html")
    for selector in ("td code", "pre code"):
        assert page.locator(selector).bounding_box()["height"] < 30


def test_overflowing_menu_scrolls_to_current_page(new_page, penguins):
    page = new_page(viewport={"width": 1400, "height": 400})
    page.goto(f"{penguins.as_uri()}/glossary.html")
    expect(page.locator(".menu [aria-current]")).to_be_in_viewport()


def test_scales_page_and_single_file_have_no_accessibility_violation(page, penguins, planets):
    page.goto(f"{penguins.as_uri()}/contexts/penguins/scales.html")
    expect(page.locator(".scale").last).to_contain_text("Whatever has ≥ 5000 g also has ≥ 4000 g.")
    violations = find_violations(page)
    page.goto(f"{planets(single_file=True).as_uri()}/index.html#notes.html")
    page.wait_for_selector(".fca-chosen-head")
    assert violations + find_violations(page) == []


@pytest.mark.parametrize("single_file", [False, True])
def test_page_without_javascript_shows_diagram_and_first_rows(new_page, planets, single_file):
    page = new_page(java_script_enabled=False)
    page.goto(f"{planets(single_file=single_file).as_uri()}/index.html")
    page.locator(".menu").get_by_role("link", name="Groups").click()
    expect(page.get_by_role("img", name="Groups", exact=True)).to_be_in_viewport()
    table = page.get_by_role("group", name="The groups as a list")
    expect(table.locator("tbody tr")).to_have_count(12)
    expect(page.get_by_role("button", name="Zoom in")).to_have_count(0)


def test_dark_scheme_persists_and_print_is_light_without_controls(page, planets, publish):
    def get_background_colour():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(f"{publish(planets())}/index.html")
    light_background = get_background_colour()
    page.get_by_role("button", name="Switch between light and dark").click()
    page.locator(".menu").get_by_role("link", name="Groups").click()
    expect(page.locator(".fca-explorer")).to_be_visible()
    assert get_background_colour() != light_background
    controls = page.locator(":is(.menu, .masthead, input, .fca-toolbar) >> visible=true")
    expect(controls).not_to_have_count(0)
    page.emulate_media(media="print")
    assert get_background_colour() == light_background
    expect(controls).to_have_count(0)
    expect(page.locator(".fca-diagram")).to_be_visible()


@pytest.mark.parametrize("example", ["patients", "houseplants"])
def test_single_file_opens_every_page_and_downloads_diagrams(page, tmp_path, example):
    page.goto(build(EXAMPLES / example, tmp_path, single_file=True).index.as_uri())
    downloads = []
    menu_links = page.locator(".menu a").all()
    assert len(menu_links) >= 5
    for link in menu_links:
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.get_by_role("heading", level=1)).to_have_count(1)
        for download_link in page.get_by_role("link", name="SVG", exact=True).all():
            with page.expect_download() as download:
                download_link.click()
            downloads.append(download.value.path().read_bytes())
    assert downloads
    assert all(b"<svg" in content for content in downloads)
