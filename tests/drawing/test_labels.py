import json

import numpy as np
import pytest
from pictures import FIND_OVERLAPS_SCRIPT, PLANETS, SPECIAL_NAMES

import fcasite
from fcasite.drawing import Style, draw, font, measures
from fcasite.drawing.nested import draw_nested
from fcasite.drawing.svg import render_standalone_svg
from fcasite.fca.context import Context
from fcasite.fca.selection import parts
from fcasite.fca.selection.nesting import compute_scale_lattice, nest_lattices


def load_diagram(page, diagram):
    page.set_content(render_standalone_svg(diagram, "A test"))
    page.evaluate("Promise.all([...document.fonts].map(face => face.load()))")
    return page.locator("svg")


def draw_object_label(names):
    (label,) = draw(Context(np.zeros((len(names), 0)), names).lattice()).labels
    return label


def test_labels_of_fcatools_contexts_do_not_overlap(corpus, page):
    expected = json.loads((corpus / "contexts/expected.json").read_text())
    names = [n for n in expected if n.startswith("fcatools") and expected[n]["concepts"] <= 65]
    assert len(names) >= 15
    for name in names:
        diagram = draw(fcasite.read_context(corpus / "contexts" / name).lattice())
        assert load_diagram(page, diagram).evaluate(FIND_OVERLAPS_SCRIPT) == [], name


def test_labels_with_special_characters_large_nodes_or_nesting_do_not_overlap(page):
    context = Context(PLANETS.matrix[:8], SPECIAL_NAMES, SPECIAL_NAMES[:7])
    part = parts.of(context.lattice())
    scales = (
        compute_scale_lattice(PLANETS, names) for names in (["near", "far"], ["small", "moon"])
    )
    for diagram in (
        draw(part),
        draw(part, Style(size=measures.measure_support(part, "n"))),
        draw(Context(np.eye(30), [f"A rather long name, number {n}" for n in range(30)]).lattice()),
        draw_nested(nest_lattices(PLANETS, *scales), "names"),
    ):
        assert load_diagram(page, diagram).evaluate(FIND_OVERLAPS_SCRIPT) == []


def test_overlap_script_with_enlarged_font_reports_overlaps(page):
    svg = load_diagram(page, draw(PLANETS.lattice()))
    svg.evaluate("svg => svg.setAttribute('font-size', 40)")
    assert svg.evaluate(FIND_OVERLAPS_SCRIPT)


def test_label_widths_match_browser_measurement(page):
    texts = ["AVATAR office", "Größe ≥ ⅔", "Ωμέγα Жук"]
    diagram = draw(Context(np.tri(3), texts, texts).lattice())
    script = "svg => [...svg.querySelectorAll('text')].map(text => text.getComputedTextLength())"
    widths = [label.box[2] - label.box[0] for label in diagram.labels]
    assert load_diagram(page, diagram).evaluate(script) == pytest.approx(widths, abs=0.1)


def test_attribute_labels_are_above_node_and_object_labels_below():
    diagram = draw(PLANETS.lattice())
    assert {label.role for label in diagram.labels} == {"attributes", "objects"}
    for label in diagram.labels:
        rise = diagram.nodes[label.node].y - (label.box[1] + label.box[3]) / 2
        assert rise > -0.1 if label.role == "attributes" else rise < 0.1


def test_label_with_many_names_ends_with_overflow_count():
    label = draw_object_label([f"object {number}" for number in range(1500)])
    *visible_names, count = " ".join(label.lines).split(", ")
    assert visible_names[0] == "object 0"
    assert count == f"+{1500 - len(visible_names):,}"
    assert label.full_text.endswith("object 39, +1,460")


def test_label_with_long_name_is_truncated_in_the_middle():
    name = "first" + "x" * 500 + "last"
    label = draw_object_label([name])
    assert label.lines[0].startswith("first")
    assert label.lines[-1].endswith("last")
    assert font.measure_width(label.lines[0], "italic") < 330
    assert label.full_text == name


def test_draw_with_measures_sets_radii_shades_and_legend():
    part = parts.of(PLANETS.lattice())
    size, colour = (
        measures.measure_support(part, "n"),
        measures.measure_attribute_rate(part, "far", "far"),
    )
    diagram = draw(part, Style(size=size, colour=colour))
    radii = np.array([node.radius for node in diagram.nodes])
    assert (np.argsort(radii, kind="stable") == np.argsort(part.supports, kind="stable")).all()
    assert diagram.nodes[0].shade == pytest.approx(5 / 9)
    legend = [label.lines[0] for label in diagram.legend_labels]
    assert legend == ["n", "0", "5", "9", "far", "0%", "50%", "100%"]
    assert all(label.box[3] <= diagram.height for label in diagram.legend_labels)
