from itertools import combinations

import numpy as np
import oracles
import pytest
from pictures import PLANETS
from programs import require_program

import fcasite
from fcasite._core import spacing
from fcasite._core.budget import Budget
from fcasite.drawing import Style, draw, layout, select_default_part
from fcasite.drawing.layouts.order import Poset
from fcasite.drawing.layouts.symmetry import find_mirror
from fcasite.errors import BudgetExceeded, InputError
from fcasite.fca.context import Context


def create_boolean_lattice(atoms):
    return Context(~np.eye(atoms, dtype=bool)).lattice()


def create_random_lattice(seed, objects, attributes):
    return Context(np.random.default_rng(seed).random((objects, attributes)) < 0.45).lattice()


def count_crossings(points, edges):
    def compute_orientation(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return sum(
        compute_orientation(a, b, c) * compute_orientation(a, b, d) < 0
        and compute_orientation(c, d, a) * compute_orientation(c, d, b) < 0
        for (a, b), (c, d) in combinations(points[edges].tolist(), 2)
    )


def count_slopes(points, edges):
    dx, dy = (points[edges[:, 1]] - points[edges[:, 0]]).T
    return 1 + np.count_nonzero(np.diff(np.sort(dx / dy)) > 0.01)


def measure_edge_distances(points, edges):
    """The distance from each node to its nearest non-incident edge, by sampling every edge."""
    steps = np.linspace(0, 1, 400)[:, None]
    nearest = np.full(len(points), np.inf)
    for upper, lower in edges:
        samples = points[upper] + steps * (points[lower] - points[upper])
        distances = np.linalg.norm(points[:, None] - samples, axis=2).min(axis=1)
        distances[[upper, lower]] = np.inf
        nearest = np.minimum(nearest, distances)
    return nearest


def is_symmetric(points):
    mirrored = points * (-1, 1) + (points[:, 0].min() + points[:, 0].max(), 0)
    return np.abs(points[:, None] - mirrored).sum(axis=2).min(axis=1).max() < 0.1


@pytest.mark.parametrize("atoms", [2, 3, 4, 5])
def test_layout_of_boolean_lattice_is_symmetric_with_one_slope_per_atom(atoms):
    lattice = create_boolean_lattice(atoms)
    points = layout(lattice)
    assert count_slopes(points, lattice.edges) == atoms
    assert is_symmetric(points)


def test_layout_of_planets_draws_diamonds_as_parallelograms():
    lattice = PLANETS.lattice()
    positions = dict(zip((frozenset(c.intent) for c in lattice), layout(lattice), strict=True))
    for start, left, right in [
        ([], "small", "moon"),
        (["small"], "near", "moon"),
        (["moon"], "small", "far"),
    ]:
        a, b, c, d = (
            positions[frozenset(start + added)] for added in ([], [left], [right], [left, right])
        )
        assert a + d == pytest.approx(b + c, abs=0.1)


@pytest.mark.parametrize("method", ["additive", "layered"])
def test_layout_of_planar_lattice_has_no_crossings(method):
    lattice = PLANETS.lattice()
    assert count_crossings(draw(lattice, Style(method)).positions, lattice.edges) == 0


@pytest.mark.parametrize("shape", [(6, 5), (9, 7), (12, 9), (20, 10)])
def test_layout_edges_descend_and_avoid_non_incident_nodes(shape):
    lattice = create_random_lattice(1, *shape)
    diagram = draw(lattice)
    points = diagram.positions
    assert (points[lattice.edges[:, 0], 1] < points[lattice.edges[:, 1], 1]).all()
    assert measure_edge_distances(points, lattice.edges).min() > diagram.nodes[0].radius + 1
    width, height = np.ptp(points, axis=0)
    assert width <= 2 * height


def test_layout_of_iceberg_reuses_slopes_of_top_edges():
    tables = (np.random.default_rng(seed).random((200, 6)) for seed in range(5))
    icebergs = [Context(table < np.linspace(0.4, 0.9, 6)).lattice(0.3) for table in tables]
    assert all(Poset(len(iceberg), iceberg.edges).is_iceberg for iceberg in icebergs)
    slope_count = sum(count_slopes(layout(iceberg), iceberg.edges) for iceberg in icebergs)
    assert slope_count <= 1.2 * sum(
        np.count_nonzero(iceberg.edges[:, 0] == 0) for iceberg in icebergs
    )


def test_spacing_kernels_match_brute_force():
    points, edges = np.random.default_rng(0).random((12, 2)), PLANETS.lattice().edges
    distances = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(12)
    assert spacing.measure_node_distances(points) == pytest.approx(distances.min(axis=1))
    expected = measure_edge_distances(points, edges)
    assert spacing.find_nearest_edges(points, edges)[0] == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("seed", range(30))
def test_find_mirror_returns_involutive_automorphism(seed):
    # The two blocks of a block-diagonal matrix can always be swapped.
    half = oracles.make_random_context(seed, 4, 4).matrix
    half = np.pad(half, ((0, 1), (0, 1)), constant_values=True)
    lattice = Context(np.kron(np.eye(2), half)).lattice()
    mirror = find_mirror(Poset(len(lattice), lattice.edges), seed)
    assert (mirror[mirror] == np.arange(len(lattice))).all()
    assert sorted(mirror[lattice.edges].tolist()) == sorted(lattice.edges.tolist())


def test_find_mirror_of_chain_returns_none():
    lattice = Context(np.tri(5)).lattice()
    assert find_mirror(Poset(len(lattice), lattice.edges), 0) is None


@pytest.mark.parametrize("method", ["additive", "layered"])
def test_draw_is_deterministic_and_enforces_budget(method):
    lattice, budgets = create_random_lattice(2, 8, 7), (Budget(), Budget())
    assert draw(lattice, Style(method), budgets[0]) == draw(lattice, Style(method), budgets[1])
    assert budgets[0].spent == budgets[1].spent
    with pytest.raises(BudgetExceeded):
        draw(lattice, Style(method), budgets[0].spent // 2)


@pytest.mark.parametrize("method", ["additive", "layered"])
def test_layout_with_duplicate_rows_is_unchanged(method):
    def compute_positions(matrix):
        lattice = Context(matrix).lattice()
        points = draw(lattice, Style(method, objects="none")).positions.tolist()
        return dict(zip((concept.intent for concept in lattice), points, strict=True))

    matrix = create_random_lattice(2, 8, 7).context.matrix
    assert compute_positions(matrix[[7, 7, 7, 7, 6, 6, 5, 4, 3, 2, 1, 0]]) == compute_positions(
        matrix
    )


@require_program("dot")
def test_dot_layout_edges_descend():
    lattice = PLANETS.lattice()
    points = draw(lattice, Style("dot")).positions
    assert (points[lattice.edges[:, 0], 1] < points[lattice.edges[:, 1], 1]).all()


def test_dot_layout_without_executable_suggests_installing_graphviz(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="Install Graphviz"):
        draw(PLANETS.lattice(), Style("dot"))


def test_draw_above_node_limit_raises_input_error():
    with pytest.raises(InputError, match="would have 8,192"):
        layout(create_boolean_lattice(13))
    with pytest.raises(InputError, match="Use the layered layout"):
        draw(create_boolean_lattice(9), Style("additive"))


def test_default_part_of_large_lattice_has_at_most_32_concepts():
    assert select_default_part(create_boolean_lattice(6)).complete
    part = select_default_part(create_random_lattice(3, 200, 12))
    assert not part.complete
    assert 10 <= len(part) <= 32


@require_program("dot")
def test_layout_of_corpus_lattices_has_fewer_crossings_than_dot(corpus):
    totals = {"auto": 0, "dot": 0}
    for name in ("animals_en", "bodiesofwater_de", "driveconcepts_en", "tealady"):
        lattice = fcasite.read_context(corpus / f"contexts/fcatools-contexts/{name}.cxt").lattice()
        for method in totals:
            totals[method] += count_crossings(draw(lattice, Style(method)).positions, lattice.edges)
    assert 0 < totals["auto"] <= 0.9 * totals["dot"]
