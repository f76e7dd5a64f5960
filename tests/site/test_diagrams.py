"""The options of diagrams in a project, and arranging one in the browser."""

import json
import re

import pytest
from pictures import FIND_OVERLAPS_SCRIPT, parse_diagram
from sites import EXAMPLES, PLANETS, build_site

import fcasite
from fcasite.errors import InputError

TORTOISES = EXAMPLES / "tortoises" / "tortoises.csv"
PROJECT = f"""
contexts:
  planets: {{source: "{PLANETS.as_posix()}", noun: planet}}
  islands:
    source: "{TORTOISES.as_posix()}"
    objects: Island
    hide_objects: true
    scales: {{Opuntia: nominal, Tortoises: nominal}}
analyses:
  it: """


def build_analysis(directory, options="", kind="type: lattice, context: planets"):
    build_site(directory, f"{PROJECT}{{{kind}, {options}}}")
    return directory / "site/analyses/it"


def read_diagram(result):
    html = (result / "index.html").read_text("utf-8")
    return parse_diagram(re.search(r'<svg id="d.*?</svg>', html, re.DOTALL)[0])


def read_page_text(result):
    return " ".join(re.sub("<.*?>", "", (result / "index.html").read_text("utf-8")).split())


def test_lattice_page_and_exports_match_layout(tmp_path):
    result = build_analysis(tmp_path)
    positions = fcasite.layout(fcasite.read_context(PLANETS).lattice())
    assert read_diagram(result).points == list(map(tuple, positions.tolist()))
    assert parse_diagram((result / "lattice.svg").read_text("utf-8")) == read_diagram(result)
    downloads = re.findall(r'download="(lattice\.\w+)"', (result / "index.html").read_text("utf-8"))
    assert downloads == ["lattice.svg", "lattice.png", "lattice.tex", "lattice.dot"]
    assert all((result / name).stat().st_size for name in downloads)


@pytest.mark.parametrize(
    ("options", "nodes", "caption"),
    [
        ("max_drawn: 5", 5, "only the groups of at least 4 planets"),
        ("part: stable, max_drawn: 4", 4, "the 4 groups that depend least"),
        ("part: aoc", 9, "that have a label of their own"),
        ("part: aoc, min_support: 4", 4, "Groups of fewer than 4 planets are left out"),
        ("part: above, concept: [small, far]", 6, "those above it"),
        ("part: below, concept: Far", 5, "the group with far and moon, and those below it"),
        ("part: below, concept: far, max_drawn: 3", 3, "The 2 smallest of these did not fit"),
    ],
)
def test_partial_diagram_has_caption_on_omitted_concepts(tmp_path, options, nodes, caption):
    result = build_analysis(tmp_path, f"exports: [], {options}")
    assert len(read_diagram(result).points) == nodes
    assert caption in read_page_text(result)


def test_diagram_guide_explains_size_and_colour(tmp_path):
    text = read_page_text(
        build_analysis(tmp_path, "size: stability, colour: share of moon, exports: svg")
    )
    assert "The larger a dot, the less its group depends on single planets" in text
    assert "the greater the share of its planets with moon" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("part: above", "require each other"),
        ("part: whole, max_drawn: 3", "conflicts with `max_drawn:`"),
        ("part: below, concept: mon", 'Did you mean "moon"'),
        ("colour: weight", '"weight" is not a measure'),
        ("exports: [gif]", "gif"),
        ("positions: gone.json", "gone.json: There is no such file"),
    ],
)
def test_diagram_with_invalid_option_reports_line(tmp_path, options, message):
    with pytest.raises(InputError, match=message) as caught:
        build_analysis(tmp_path, options)
    assert caught.value.problems[0].line == 9


def test_nested_diagram_counts_hidden_objects_and_fades_unrealised_nodes(tmp_path, page):
    result = build_analysis(
        tmp_path, "outer: Opuntia, inner: Tortoises", "type: nested, context: islands"
    )
    summary = json.loads((tmp_path / "site/summary.json").read_text())["analyses"]["it"]
    assert (summary["outer"], summary["inner"], summary["concepts"]) == (4, 7, 8)
    assert b"Hood" in TORTOISES.read_bytes()
    assert not any(b"Hood" in file.read_bytes() for file in result.iterdir())
    page.goto((result / "index.html").as_uri())
    page.evaluate("document.fonts.ready")
    assert page.locator(".fca-outer").count() == 4
    assert page.locator(".fca-node.fca-faint").count() == 4 * 7 - 8
    assert sum(map(int, page.locator(".fca-label.fca-objects").all_text_contents())) == 14
    assert page.locator(".fca-diagram").evaluate(FIND_OVERLAPS_SCRIPT) == []
    page.locator(".fca-label.fca-objects").first.click()
    page.locator('.fca-node[aria-pressed="true"]:not(.fca-faint)').wait_for()


def test_nested_diagram_with_unknown_column_lists_columns(tmp_path):
    with pytest.raises(InputError, match=r'The columns are .*"Tortoises"'):
        build_analysis(tmp_path, "outer: Opuntia, inner: Turtles", "type: nested, context: islands")


def test_dragged_nodes_keep_order_and_saved_positions_are_drawn(tmp_path, page):
    result = build_analysis(tmp_path, "exports: []")
    before = read_diagram(result)
    node = before.attributes.index(["far"])
    page.goto((result / "index.html").as_uri())
    dot = page.locator(f'.fca-node[data-node="{node}"]')
    dot.hover()
    box = dot.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 70, box["y"] - 500, steps=4)
    page.mouse.up()
    assert dot.get_attribute("aria-pressed") == "false"
    page.locator('.fca-node[data-node="0"]').press("Shift+ArrowLeft")
    dragged = parse_diagram(page.locator(".fca-diagram").evaluate("svg => svg.outerHTML"))
    assert dragged.edges == before.edges
    assert {i for i, point in enumerate(dragged.points) if point != before.points[i]} == {0, node}

    with page.expect_download() as download:
        page.get_by_role("button", name="Save positions").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    after = read_diagram(build_analysis(tmp_path, "exports: [], positions: it-positions.json"))
    scale = after.points[-1][1] - after.points[0][1]
    scale /= dragged.points[-1][1] - dragged.points[0][1]
    for new, old in zip(after.points, dragged.points, strict=True):
        expected = [scale * (old[axis] - dragged.points[0][axis]) for axis in (0, 1)]
        assert [new[axis] - after.points[0][axis] for axis in (0, 1)] == pytest.approx(
            expected, abs=0.3
        )

    page.get_by_role("button", name="Put back").click()
    assert dot.get_attribute("transform") == "translate({:g} {:g})".format(*before.points[node])
