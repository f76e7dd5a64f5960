import json

import numpy as np
import pytest
from pictures import PLANETS

from fcasite.drawing import Style, draw
from fcasite.drawing.layouts.positions import parse_positions
from fcasite.errors import InputError
from fcasite.fca.context import Context

LATTICE = PLANETS.lattice()
# Sheared, so that it differs from the computed layout.
SAVED_POINTS = draw(LATTICE).positions @ [[1.5, 0], [0.25, 1.5]]

VERSION_1 = b"""{"fcasite_positions": 1, "nodes": [
  {"attributes":[],"x":10,"y":20},
  {"attributes":["far"],"x":75.5,"y":100}
]}
"""


def create_saved_positions(points):
    nodes = [
        {"attributes": concept.intent, "x": x, "y": y}
        for concept, (x, y) in zip(LATTICE, points.tolist(), strict=True)
    ]
    return parse_positions(json.dumps({"fcasite_positions": 1, "nodes": nodes}).encode(), "p.json")


def draw_restored(context, points=SAVED_POINTS):
    lattice = context.lattice()
    diagram = draw(lattice, Style(positions=create_saved_positions(points)))
    upper, lower = diagram.positions[lattice.edges.T]
    assert (upper[:, 1] < lower[:, 1]).all()
    assert len({(node.x, node.y) for node in diagram.nodes}) == len(lattice)
    return diagram


def count_preserved_positions(diagram):
    """How many of `SAVED_POINTS`, relative to the top node, have a node in `diagram`."""
    old, new = SAVED_POINTS - SAVED_POINTS[0], diagram.positions - diagram.positions[0]
    return np.count_nonzero(np.abs(old[:, None] - new).sum(axis=2).min(axis=1) < 0.05)


def test_parse_positions_reads_version_1():
    style = Style(positions=parse_positions(VERSION_1))
    top, bottom = draw(Context([[0]], attributes=["far"]).lattice(), style).positions
    assert (bottom - top).tolist() == [65.5, 80]


def test_restore_after_reordering_preserves_positions():
    names = PLANETS.objects[::-1], PLANETS.attributes[::-1]
    diagram = draw_restored(Context(PLANETS.matrix[::-1, ::-1], *names))
    assert (count_preserved_positions(diagram), diagram.warnings) == (12, ())


def test_restore_after_renaming_attribute_preserves_positions():
    assert (
        count_preserved_positions(
            draw_restored(Context(PLANETS.matrix, None, ["tiny", *PLANETS.attributes[1:]]))
        )
        == 12
    )


def test_restore_after_adding_row_preserves_positions_without_warning():
    matrix = np.vstack([PLANETS.matrix, [0, 1, 0, 1, 0, 1, 0]])
    diagram = draw_restored(Context(matrix, None, PLANETS.attributes))
    assert count_preserved_positions(diagram) == 12
    assert len(diagram.nodes) > 12
    assert not diagram.warnings


def test_restore_after_adding_or_removing_column_preserves_positions():
    rings = np.column_stack([PLANETS.matrix, [0, 0, 0, 0, 1, 1, 1, 1, 0]])
    assert (
        count_preserved_positions(
            draw_restored(Context(rings, None, [*PLANETS.attributes, "rings"]))
        )
        == 12
    )
    diagram = draw_restored(Context(PLANETS.matrix[:, :-1], None, PLANETS.attributes[:-1]))
    assert count_preserved_positions(diagram) == len(diagram.nodes)


@pytest.mark.parametrize("cell", range(0, 63, 4))
def test_restore_after_changing_cell_preserves_nine_of_twelve_positions(cell):
    matrix = PLANETS.matrix
    matrix.flat[cell] ^= True
    assert count_preserved_positions(draw_restored(Context(matrix, None, PLANETS.attributes))) >= 9


@pytest.mark.parametrize("factor", [(1, -1), (0, 0), (1, 0), (0.01, 0.01)])
def test_restore_with_inverted_or_coincident_positions_moves_nodes_and_warns(factor):
    assert draw_restored(PLANETS, SAVED_POINTS * factor).warnings


def test_restore_with_positions_of_other_lattice_ignores_them():
    context = Context(~np.eye(3, dtype=bool))
    diagram = draw_restored(context)
    assert "none is used" in diagram.warnings[0].cause
    assert diagram.nodes == draw(context.lattice()).nodes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "p.json:1: Invalid positions file"),
        (b"\xff\xff\xff", "not JSON"),
        (b"[1]", '"fcasite_positions" is missing'),
        (b'{"fcasite_positions": 2}', "Upgrade fcasite"),
        (b'{"fcasite_positions": 1}', '"nodes" must be a list'),
        (VERSION_1.replace(b"75.5", b"NaN"), "Node 2 needs"),
        (VERSION_1.replace(b"75.5", b'"left"'), "Node 2 needs"),
        (VERSION_1.replace(b"[]", b"[1]"), "Node 1 needs"),
        (VERSION_1.replace(b"20},", b"20}"), "p.json:3:"),
    ],
)
def test_parse_positions_with_invalid_file_reports_cause(content, message):
    with pytest.raises(InputError, match=message):
        parse_positions(content, "p.json")
