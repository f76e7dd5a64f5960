"""Round trips: the context can be reconstructed from the SVG of its lattice."""

import numpy as np
import oracles
import pytest
from pictures import PLANETS, parse_diagram

from fcasite._core.packed import unpack_names
from fcasite.drawing import Style, draw, layout, render_inline_svg
from fcasite.fca.context import Context
from fcasite.fca.selection import parts

NAMES_STYLE = Style(objects="names")
DEGENERATE_MATRICES = {
    "0 × 0": np.zeros((0, 0)),
    "0 × 3": np.zeros((0, 3)),
    "3 × 0": np.zeros((3, 0)),
    "a cross": [[1]],
    "no cross": [[0]],
    "a chain": np.tri(6),
    "a long chain": np.tri(80),
    "an antichain": np.eye(9),
    "many objects alike": [[1, 0]] * 35 + [[0, 1]],
}


def draw_and_parse(lattice, style=NAMES_STYLE):
    return parse_diagram(render_inline_svg(draw(lattice, style), "test", "A test"))


def assert_matches_part(diagram, part):
    context = part.context
    intents = unpack_names(part.intents, context.attributes)
    assert len(diagram.points) == len(part)
    for node, intent in enumerate(intents):
        assert diagram.read_intent(node) == set(intent)
        assert diagram.read_extent(node) == set(context.extent(intent))


def assert_matches_context(diagram, context):
    attribute_names = [name for names in diagram.attributes for name in names]
    assert sorted(attribute_names) == sorted(context.attributes)
    rows = [
        (name, diagram.read_intent(n)) for n, names in enumerate(diagram.objects) for name in names
    ]
    assert len(rows) == len(context.objects)
    assert dict(rows) == dict(zip(context.objects, oracles.list_rows(context), strict=True))


@pytest.mark.parametrize("method", ["additive", "layered"])
@pytest.mark.parametrize("seed", range(20))
def test_svg_of_complete_lattice_round_trips_context(seed, method):
    context = oracles.make_random_context(seed, 7, 6)
    assert_matches_context(draw_and_parse(context.lattice(), Style(method, "names")), context)


@pytest.mark.parametrize("name", DEGENERATE_MATRICES)
def test_svg_of_degenerate_lattice_round_trips_context(name):
    context = Context(DEGENERATE_MATRICES[name])
    assert_matches_context(draw_and_parse(context.lattice()), context)


@pytest.mark.parametrize("seed", range(15))
def test_svg_of_part_round_trips_extents_and_intents(seed):
    context = oracles.make_random_context(seed, 8, 6)
    for part in (
        parts.of(context.lattice(2)),
        parts.of(context.lattice(4)),
        parts.most_stable(context.lattice(), 6),
        parts.aoc_poset(context),
        parts.above(context, context.attributes[:2]),
        parts.below(context, context.attributes[:1]),
    ):
        assert_matches_part(draw_and_parse(part), part)


def test_layout_matches_svg_positions():
    lattice = PLANETS.lattice()
    assert layout(lattice).tolist() == [list(point) for point in draw_and_parse(lattice).points]


def test_svg_of_unnamed_objects_shows_counts():
    context = Context(PLANETS.matrix, attributes=PLANETS.attributes)
    diagram = draw_and_parse(context.lattice(), Style())
    assert sorted(int(n) for label in diagram.objects for n in label) == [1, 2, 2, 2, 2]
    iceberg = context.lattice(4)
    assert draw_and_parse(iceberg, Style()).objects == [[str(n)] for n in iceberg.supports]


def test_svg_with_counts_omits_object_names():
    svg = render_inline_svg(draw(PLANETS.lattice(), Style(objects="counts")), "test", "")
    assert all(name in svg for name in PLANETS.attributes)
    assert not any(name in svg for name in PLANETS.objects)


def test_svg_with_object_texts_shows_them():
    style = Style(object_texts=[[], ["down", "under"]])
    diagram = draw_and_parse(Context([[0]]).lattice(), style)
    assert (diagram.attributes, diagram.objects) == ([[], ["1"]], style.object_texts)
