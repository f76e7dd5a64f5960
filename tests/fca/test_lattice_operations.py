from itertools import combinations, product

import numpy as np
import pytest
from oracles import compute_covers, find_minimal_subsets, iterate_subsets, make_random_context
from sites import EXAMPLES

import fcasite
from fcasite import BudgetExceeded, Context, InputError


class LatticeOracle:
    """A lattice's order, meets and joins by position, from the extents alone."""

    def __init__(self, lattice):
        self.extents = extents = [frozenset(concept.extent) for concept in lattice]
        self.all = range(len(extents))
        self.below = np.array([[a <= b for b in extents] for a in extents])
        self.meet = np.array([[extents.index(a & b) for b in extents] for a in extents])
        self.join = np.array(
            [[self.find_smallest_superset(a | b) for b in extents] for a in extents]
        )

    def find_smallest_superset(self, objects):
        return self.extents.index(min((e for e in self.extents if objects <= e), key=len))


@pytest.fixture(params=range(30))
def lattice(request):
    return make_random_context(request.param, 6, 5).lattice()


def test_meets_joins_and_neighbours_match_brute_force(lattice):
    oracle, concepts = LatticeOracle(lattice), list(lattice)
    assert lattice.infimum([]) == lattice.supremum(lattice) == lattice.top
    assert lattice.supremum([]) == lattice.infimum(lattice) == lattice.bottom
    for (i, x), (k, y) in product(enumerate(concepts), repeat=2):
        assert lattice.infimum([x, y]) == concepts[oracle.meet[i, k]]
        assert lattice.supremum([x, y]) == concepts[oracle.join[i, k]]
        assert (x <= y) == (y >= x) == oracle.below[i, k]
    neighbours = compute_covers(oracle.extents)
    for i, x in enumerate(concepts):
        assert lattice.index(x) == i
        assert set(lattice.subconcepts(x)) == {y for y in concepts if y <= x}
        assert set(lattice.superconcepts(x)) == {y for y in concepts if x <= y}
        assert lattice.subconcepts(x).top == lattice.superconcepts(x).bottom == x
        extent = oracle.extents[i]
        above, below = lattice.upper_neighbours(x), lattice.lower_neighbours(x)
        assert {frozenset(y.extent) for y in above} == {b for a, b in neighbours if a == extent}
        assert {frozenset(y.extent) for y in below} == {a for a, b in neighbours if b == extent}


def test_label_concepts_and_irreducibles_match_definitions(lattice):
    context = lattice.context
    for (g, name), (m, attribute) in product(
        *map(enumerate, (context.objects, context.attributes))
    ):
        is_incident = lattice.object_concept(name) <= lattice.attribute_concept(attribute)
        assert is_incident == context.matrix[g, m]
    assert lattice.join_irreducibles() == [
        x for x in lattice if lattice.supremum(y for y in lattice if y < x) != x
    ]
    assert lattice.meet_irreducibles() == [
        x for x in lattice if lattice.infimum(y for y in lattice if y > x) != x
    ]


def test_weak_negation_and_opposition_satisfy_dicomplementation_laws(lattice):
    oracle, context = LatticeOracle(lattice), lattice.context
    negation = [lattice.index(lattice.weak_negation(x)) for x in lattice]
    opposition = [lattice.index(lattice.weak_opposition(x)) for x in lattice]
    for x, concept in enumerate(lattice):
        assert negation[x] == oracle.find_smallest_superset(
            set(context.objects) - oracle.extents[x]
        )
        absent_attributes = set(context.attributes) - set(concept.intent)
        assert lattice[opposition[x]].extent == context.extent(absent_attributes)
        assert oracle.below[negation[negation[x]], x] and oracle.below[x, opposition[opposition[x]]]
    for x, y in product(oracle.all, repeat=2):
        if oracle.below[x, y]:
            assert (
                oracle.below[negation[y], negation[x]]
                and oracle.below[opposition[y], opposition[x]]
            )
        assert oracle.join[oracle.meet[x, y], oracle.meet[x, negation[y]]] == x
        assert oracle.meet[oracle.join[x, y], oracle.join[x, opposition[y]]] == x


def test_concept_minimal_generators_match_brute_force(lattice):
    for concept in lattice:
        expected = find_minimal_subsets(
            concept.intent, lambda s, c=concept: c.context.closure(s) == c.intent
        )
        assert set(map(frozenset, concept.minimal_generators())) == expected


def test_sublattice_is_closure_under_meet_and_join(lattice):
    oracle = LatticeOracle(lattice)
    indices = set(np.random.default_rng(len(lattice)).choice(len(lattice), 3).tolist())
    generated = lattice.sublattice(lattice[i] for i in indices)
    for _ in oracle.all:
        indices |= {
            oracle[x, y] for oracle in (oracle.meet, oracle.join) for x in indices for y in indices
        }
    assert sorted(map(lattice.index, generated)) == sorted(indices)
    extents = [frozenset(concept.extent) for concept in generated]
    assert generated.supports.tolist() == list(map(len, extents))
    assert {(extents[lower], extents[upper]) for upper, lower in generated.edges} == compute_covers(
        extents
    )


@pytest.mark.parametrize("seed", range(150))
def test_height_width_and_laws_match_brute_force(seed):
    lattice = make_random_context(seed, 7, 6).lattice()
    oracle = LatticeOracle(lattice)
    strict_order = oracle.below & ~np.eye(len(lattice), dtype=bool)
    steps = [np.linalg.matrix_power(strict_order, length).any() for length in range(1, 9)]
    assert lattice.height() == sum(steps)
    antichains = [[]]
    for x in oracle.all:
        antichains += [
            [*a, x] for a in antichains if not (oracle.below | oracle.below.T)[x, a].any()
        ]
    assert lattice.width() == max(map(len, antichains))
    x, y, z = np.ix_(oracle.all, oracle.all, oracle.all)
    modular = oracle.join[x, oracle.meet[y, z]] == oracle.meet[oracle.join[x, y], z]
    assert lattice.is_modular() == (modular | ~oracle.below[x, z]).all()
    distributive = (
        oracle.meet[x, oracle.join[y, z]] == oracle.join[oracle.meet[x, y], oracle.meet[x, z]]
    )
    assert lattice.is_distributive() == distributive.all()


def test_laws_of_diamond_pentagon_and_cube_match_known_values():
    lattices = [Context(m).lattice() for m in (np.eye(3), [[1, 0, 0], [1, 1, 0], [0, 0, 1]])]
    cube = Context(1 - np.eye(12)).lattice()
    laws = [(lattice.is_modular(), lattice.is_distributive()) for lattice in (*lattices, cube)]
    assert laws == [(True, False), (False, False), (True, True)]
    assert (cube.height(), cube.width()) == (12, 924)
    with pytest.raises(BudgetExceeded):
        cube.width(budget=100)


def test_planets_irreducibles_and_sublattice_match_published_values():
    lattice = fcasite.read_context(next(EXAMPLES.glob("planets/**/planets.c*"))).lattice()
    assert (len(lattice.join_irreducibles()), len(lattice.meet_irreducibles())) == (5, 7)
    assert len(lattice.sublattice(c for c in lattice if c.support / 9 > 0.2)) == 12


def test_iceberg_operation_that_needs_bottom_raises():
    whole = Context(1 - np.eye(4)).lattice()
    iceberg = whole.context.lattice(2)
    assert (iceberg.height(), iceberg.width()) == (2, 6)
    assert whole.bottom not in iceberg and whole.top in iceberg
    for operation in (iceberg.is_modular, iceberg.join_irreducibles, lambda: iceberg.bottom):
        with pytest.raises(InputError, match="without `min_support`"):
            operation()


def test_measure_and_rank_match_brute_force(lattice):
    context = lattice.context
    matrix, total = context.matrix, context.shape[0]
    measures = {
        name: fcasite.measure(lattice, name) for name in ("stability", "separation", "lift")
    }
    for i, concept in enumerate(lattice):
        rows = np.isin(context.objects, concept.extent)[:, None]
        columns = np.isin(context.attributes, concept.intent)
        union = (matrix & (rows | columns)).sum()
        assert measures["separation"][i] == pytest.approx((rows & columns).sum() / (union or 1))
        expected = total * np.prod(matrix[:, columns].sum(axis=0) / (total or 1))
        assert measures["lift"][i] == pytest.approx(concept.support / (expected or 1))
        is_generator = [
            context.intent(part) == concept.intent for part in iterate_subsets(concept.extent)
        ]
        assert measures["stability"][i] == pytest.approx(np.mean(is_generator))
    for name, scores in measures.items():
        ranked = fcasite.rank(lattice, name)
        assert sorted(ranked) == np.flatnonzero(lattice.supports).tolist()
        assert all(scores[a] >= scores[b] - 1e-9 for a, b in combinations(ranked, 2))


def test_concept_extent_is_independent_of_access_order():
    context = Context(np.random.default_rng(0).random((300, 9)) < 0.6)
    concepts = context.concepts()[:]
    assert len(concepts) > 100
    for concept in [*concepts, *concepts[::-7]]:
        assert concept.extent == context.extent(concept.intent)
