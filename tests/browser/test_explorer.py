import re
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import expect
from sites import SPECIAL_NAMES, build_site, format_contranominal, format_cross_table

GROUPS = "analyses/groups/index.html"
PROJECT = "contexts: {t: t.csv}\nanalyses: {groups: lattice, rules: implications}"
ZOOM_SCRIPT = "new DOMMatrix(document.querySelector('.fca-canvas').style.transform).a"


def open_table(page, directory, table, path=GROUPS):
    build_site(directory, PROJECT, {"t.csv": table})
    page.goto("about:blank")
    page.goto(f"{(directory / 'site').as_uri()}/{path}")


def test_keyboard_navigates_selects_and_zooms(page, planets):
    page.goto(f"{planets().as_uri()}/{GROUPS}")
    page.get_by_role("button", name="All planets").focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".fca-chosen-head")).to_contain_text(re.compile("[57] planets"))
    page.keyboard.press("Escape")
    expect(page.locator(".fca-help")).to_be_visible()
    page.keyboard.press("+")
    page.wait_for_function(f"{ZOOM_SCRIPT} > 1")


def test_dragging_label_pans_without_selecting(page, planets):
    page.goto(f"{planets().as_uri()}/{GROUPS}")
    page.get_by_role("button", name="Zoom in").click()
    label = page.locator(".fca-label", has_text="Pluto")
    label.hover()
    before = label.bounding_box()
    page.mouse.down()
    page.mouse.move(before["x"] - 40, before["y"], steps=4)
    page.mouse.up()
    label.hover()
    assert label.bounding_box()["x"] < before["x"] - 30
    expect(page.locator(".fca-chosen")).to_be_hidden()


def test_touch_selects_node_and_pinch_zooms(new_page, planets):
    page = new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page.goto(f"{planets().as_uri()}/index.html")
    page.get_by_role("button", name="Menu").tap()
    page.locator(".menu").get_by_role("link", name="Groups").tap()
    page.get_by_role("button", name="moon", exact=True).tap()
    expect(page.locator(".fca-chosen-head")).to_contain_text("7 planets")
    box, before = page.locator(".fca-viewport").bounding_box(), page.evaluate(ZOOM_SCRIPT)
    session = page.context.new_cdp_session(page)
    for event_type, offset in [("touchStart", 20), ("touchMove", 50), ("touchMove", 90)]:
        touch_points = [{"x": 195 + side * offset, "y": box["y"] + 30} for side in (-1, 1)]
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": touch_points})
    page.wait_for_function(f"{ZOOM_SCRIPT} > {before}")


def test_swipe_drags_selected_node_and_scrolls_from_unselected_node(new_page, planets):
    page = new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page.goto(f"{planets().as_uri()}/{GROUPS}")
    session, node = page.context.new_cdp_session(page), page.get_by_label("moon", exact=True)
    initial_transform = node.get_attribute("transform")

    def swipe_up():
        box = node.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for event_type, offset in [
            ("touchStart", 0),
            *(("touchMove", offset) for offset in (20, 40, 60, 60)),
        ]:
            touch_point = {"x": x, "y": y - offset}
            session.send(
                "Input.dispatchTouchEvent", {"type": event_type, "touchPoints": [touch_point]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    node.tap()
    expect(node).to_have_attribute("aria-pressed", "true")
    scroll_y = page.evaluate("scrollY")
    swipe_up()
    expect(node).not_to_have_attribute("transform", initial_transform)
    assert page.evaluate("scrollY") == scroll_y

    for name in ("Put back", "Close"):
        page.get_by_role("button", name=name).tap()
    node.scroll_into_view_if_needed()
    scroll_y = page.evaluate("scrollY")
    swipe_up()
    page.wait_for_function(f"scrollY > {scroll_y}")
    assert node.get_attribute("transform") == initial_transform


def test_checklist_with_2000_attributes_renders_in_batches(page, tmp_path):
    names = [f"tag {m}" for m in range(2000)]
    table = format_cross_table(np.arange(2000) % 2 == [[0], [1]], ["even", "odd"], names)
    open_table(page, tmp_path, table, "contexts/t/ask.html")
    checkboxes = page.locator(".checklist label")
    expect(checkboxes).to_have_count(300)
    page.get_by_role("button", name="and 1,700 more").click()
    expect(checkboxes).to_have_count(1500)
    page.get_by_label("Find an attribute").fill("1999")
    checkboxes.click()
    expect(page.locator(".answers")).to_contain_text("1 of 2 objects matches")
    menu = page.get_by_label("Choose what you want to know")
    menu.focus()
    menu.select_option(label="tag 1998")
    page.reload()
    expect(menu).to_have_value("1998")
    expect(page.locator(".answers")).to_contain_text("none of them has tag 1998")


def test_neighbour_buttons_reach_concepts_outside_diagram(page, tmp_path):
    open_table(page, tmp_path, format_contranominal(12))
    page.get_by_role("button", name="Start at the top").click()
    for object_count in range(11, 4, -1):
        page.locator(".fca-step").first.click()
        expect(page.locator(".fca-chosen-head")).to_contain_text(f"{object_count} objects")
    expect(page.locator(".fca-chosen")).to_contain_text("not drawn")


def test_concept_link_resolves_after_rows_and_columns_change(page, tmp_path):
    open_table(page, tmp_path, ",a,b\none,x,\ntwo,x,x\nthree,,x\n")
    page.get_by_role("button", name="a", exact=True).click()
    expect(page.locator(".fca-chosen .fca-objects")).to_have_text(["one", "two"])
    link = f"{GROUPS}#{page.url.partition('#')[2]}"
    open_table(page, tmp_path, ",c,b,a\nnew,x,,x\none,,,x\ntwo,,x,x\nthree,,x,\n", link)
    expect(page.locator(".fca-chosen .fca-objects")).to_have_text(["new", "one", "two"])
    open_table(page, tmp_path, ",c,b\nnew,x,\ntwo,,x\n", link)
    expect(page.locator(".fca-chosen")).to_contain_text("names a, which the data no longer has")


def test_names_with_special_characters_stay_text_and_resolve_in_links(page, tmp_path):
    open_table(
        page, tmp_path, format_cross_table(np.eye(len(SPECIAL_NAMES)), SPECIAL_NAMES, SPECIAL_NAMES)
    )
    for name in [*SPECIAL_NAMES, SPECIAL_NAMES[7]]:
        page.goto(f"{page.url.partition('#')[0]}#{urlencode({'concept': name})}")
        expect(page.locator(".fca-chosen .fca-chip")).to_have_text([name, name])
    page.get_by_role("link", name="Show in the table").click()
    expect(page.locator(".fca-grid td:first-child")).to_have_text([SPECIAL_NAMES[7]])


def test_pagination_across_chunks_reaches_last_row(page, tmp_path, monkeypatch):
    monkeypatch.setattr("fcasite.analyses.components.tables.CHUNK_ROWS", 20)
    open_table(page, tmp_path, format_contranominal(6))
    for _ in range(2):
        page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_have_text("Rows 51–64 of 64")
    expect(page.locator("tbody tr").last.locator(".fca-attributes")).to_have_count(6)
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


def test_verdict_with_unknown_cell_reports_undecided_object(page, penguins):
    rule = urlencode([("if", "Gentoo"), ("then", "body mass ≥ 4000 g")])
    page.goto(f"{penguins.as_uri()}/contexts/penguins/ask.html#{rule}")
    for part in ("1 counterexample", "1 undecided", "122 examples"):
        expect(page.locator(".verdict")).to_contain_text(part)


def test_verdict_and_check_report_same_undecided_objects(page, tmp_path):
    project = """
        contexts: {t: {source: t.csv, objects: Name, scales: nominal}}
        checks: [dog -> heavy]
        """
    table = "Name,Kind,Weight\nRex,dog,heavy\nWho,,light\nBig,,heavy\nTom,cat,\n"
    result = build_site(tmp_path, project, {"t.csv": table})
    assert 'Undecided: "Who".' in [note.fix for note in result.notes]
    rule = urlencode([("if", "Kind: dog"), ("then", "Weight: heavy")])
    page.goto(f"{result.index.parent.as_uri()}/contexts/t/ask.html#{rule}")
    expect(page.locator(".verdict-open")).to_contain_text("1 undecided")
    expect(page.locator(".verdict .fca-objects")).to_have_text(["Who", "Rex"])


def test_transposed_context_preserves_unknown_cells(page, tmp_path):
    project = "contexts: {t: {source: t.csv, objects: Name, scales: nominal, transpose: yes}}"
    table = "Name,Kind,Weight\nRex,dog,heavy\nWho,,heavy\nTom,cat,light\n"
    directory = build_site(tmp_path, project, {"t.csv": table}).index.parent / "contexts/t"
    page.goto(f"{directory.as_uri()}/ask.html#if=Rex&then=Who")
    expect(page.locator(".verdict-open")).to_contain_text("1 undecided")
    page.goto(f"{directory.as_uri()}/profile.html#{urlencode({'object': 'Kind: dog'})}")
    expect(page.locator("main")).to_contain_text("Nothing is recorded for Who.")
