import numpy as np
import oracles
import pytest

from fcasite._core import mining
from fcasite._core.budget import Budget
from fcasite.errors import InputError
from fcasite.fca.context import Context


@pytest.fixture
def attribute_search(monkeypatch):
    """Disable mining of the transpose, which the oracle's small object counts would trigger."""
    monkeypatch.setattr(mining, "_WIDE_ASPECT_RATIO", float("inf"))


def assert_lattice_matches_oracle(context, min_support):
    expected = oracles.compute_intents(context, min_support)
    lattice = context.lattice(min_support)
    intents = [frozenset(concept.intent) for concept in lattice]
    assert len(intents) == len(expected)
    assert dict(zip(intents, lattice.supports.tolist(), strict=True)) == expected
    edges = [(intents[upper], intents[lower]) for upper, lower in lattice.edges]
    assert len(edges) == len(set(edges))
    assert set(edges) == oracles.compute_covers(intents)
    assert lattice.supports[0] == context.size
    assert (np.diff(lattice.edges[:, 0]) >= 0).all()
    assert list(context.concepts(min_support)) == list(lattice)


@pytest.mark.parametrize("min_support", [0, 1, 3])
def test_lattice_of_small_context_matches_oracle(min_support):
    for seed in range(200):
        assert_lattice_matches_oracle(oracles.make_random_context(seed), min_support)


@pytest.mark.usefixtures("attribute_search")
@pytest.mark.parametrize("attribute_count", [63, 64, 65, 128, 129, 256, 257, 700])
@pytest.mark.parametrize(("object_count", "density"), [(7, 0.6), (60, 0.02)])
@pytest.mark.parametrize("min_support", [0, 2])
def test_lattice_at_word_boundaries_matches_oracle(
    attribute_count, object_count, density, min_support
):
    rng = np.random.default_rng(attribute_count)
    assert_lattice_matches_oracle(
        Context(rng.random((object_count, attribute_count)) < density), min_support
    )


@pytest.mark.parametrize("min_support", [0, 1, 2, 4])
def test_lattice_of_wide_context_matches_oracle(min_support):
    for seed in range(60):
        rng = np.random.default_rng(seed)
        matrix = rng.random((rng.integers(1, 8), 70)) < rng.uniform(0.1, 0.9)
        matrix[:, 0] |= seed % 2 == 0
        matrix[0] |= seed % 3 == 0
        assert_lattice_matches_oracle(Context(matrix), min_support)


def test_lattice_of_wide_context_fits_budget_of_transpose():
    matrix = np.random.default_rng(0).random((30, 600)) < 0.3
    tall_lattice = Context(matrix.T).lattice(budget=(unlimited_budget := Budget()))
    wide_lattice = Context(matrix).lattice(budget=unlimited_budget.spent)
    assert (len(wide_lattice), len(wide_lattice.edges)) == (
        len(tall_lattice),
        len(tall_lattice.edges),
    )


@pytest.mark.parametrize("min_support", [0, 2])
def test_lattice_with_small_concept_ranges_matches_oracle(min_support, monkeypatch):
    monkeypatch.setattr(mining, "_CONCEPTS_PER_RANGE", 3)
    for seed in range(40):
        assert_lattice_matches_oracle(oracles.make_random_context(seed), min_support)


@pytest.mark.usefixtures("attribute_search")
@pytest.mark.parametrize("level_count", [5, 40, 100])
def test_lattice_of_ordinal_scales_matches_oracle(level_count):
    values = np.random.default_rng(level_count).integers(0, level_count, (9, 3, 1))
    assert_lattice_matches_oracle(Context((values > np.arange(level_count)).reshape(9, -1)), 0)


@pytest.mark.usefixtures("attribute_search")
def test_lattice_of_sparse_context_with_wide_branches_matches_oracle():
    rng = np.random.default_rng(0)
    matrix = rng.random((90, 900)) < 0.012
    matrix[:, :3] = rng.random((90, 3)) < 0.7
    matrix[:, 3] = matrix[:, 2]
    assert_lattice_matches_oracle(Context(matrix), 0)


def test_lattice_with_duplicate_rows_matches_oracle():
    rng = np.random.default_rng(0)
    assert_lattice_matches_oracle(Context(rng.random((500, 7)) < 0.6), 30)


@pytest.mark.parametrize("size", [63, 64, 65, 128, 129, 2000])
def test_lattice_of_identity_matrix_has_one_atom_per_row(size):
    lattice = Context(np.eye(size)).lattice()
    assert (len(lattice), len(lattice.edges)) == (size + 2, 2 * size)


def test_lattice_order_is_independent_of_thread_count(monkeypatch):
    context = Context(np.random.default_rng(0).random((200, 40)) < 0.35)
    results = []
    for thread_count in "125":
        monkeypatch.setenv("FCASITE_THREADS", thread_count)
        lattice = context.lattice()
        results.append((lattice.intents().tobytes(), lattice.edges.tobytes()))
    assert len(set(results)) == 1


def test_derivation_operators_on_random_contexts_match_oracle():
    for seed in range(40):
        context = oracles.make_random_context(seed, 70, 5)
        rows = dict(zip(context.objects, oracles.list_rows(context), strict=True))
        for attribute_set in oracles.iterate_subsets(context.attributes):
            extent = tuple(name for name, row in rows.items() if attribute_set <= row)
            closure = oracles.compute_closure(context, rows.values(), attribute_set)
            assert context.extent(attribute_set) == extent
            assert set(context.intent(extent)) == set(context.closure(attribute_set)) == closure


def test_concepts_support_indexing_slicing_and_lookup():
    context = Context([[1, 0, 0], [0, 1, 1], [0, 0, 1]], ["o0", "o1", "o2"], ["a0", "a1", "a2"])
    concepts = context.concepts()
    assert concepts[0].extent == ("o0", "o1", "o2")
    assert (concepts[-1].intent, concepts[-1].support) == (("a0", "a1", "a2"), 0)
    assert concepts[1:3] == list(concepts)[1:3]
    assert concepts.locate(concepts.intents([3, 1])).tolist() == [3, 1]
    assert concepts.locate(context.attribute_names.pack([["a1"]])).tolist() == [-1]
    with pytest.raises(IndexError):
        concepts[5]


@pytest.mark.parametrize(
    ("support", "expected"), [(2, 2), (0.07, 7), ("7%", 7), (1.0, 100), (1, 1)]
)
def test_min_support_as_count_or_fraction_resolves_to_count(support, expected):
    assert Context(np.eye(100)).concepts(support).min_support == expected


@pytest.mark.parametrize("support", [-1, 1.5, "120%", "many", float("nan")])
def test_concepts_with_invalid_support_raises_input_error(support):
    with pytest.raises(InputError, match="is not a support"):
        Context(np.eye(2)).concepts(support)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, float("nan")]],), "Row 1, column 2 holds nan"),
        (([[1, 0], [1]],), "differ in length"),
        (([["x"]],), "holds 'x'"),
        (([[1]], ["a", "b"]), "2 names for 1 object"),
        (([[1, 0]], None, ["a", "a"]), 'Two attributes are named "a"'),
    ],
)
def test_context_with_invalid_matrix_raises_input_error(arguments, message):
    with pytest.raises(InputError, match=message):
        Context(*arguments)


def test_extent_with_unknown_attribute_suggests_closest_name():
    with pytest.raises(InputError, match='Did you mean "moon"'):
        Context([[1]], attributes=["moon"]).extent(["mon"])


@pytest.mark.usefixtures("attribute_search")
@pytest.mark.parametrize("min_support", [1, 2, 3, 4, 5, 8, 9, 17])
def test_iceberg_of_wide_context_with_duplicate_rows_matches_oracle(min_support):
    rng = np.random.default_rng(min_support)
    rows = rng.random((8, 300)) < 0.55
    assert_lattice_matches_oracle(
        Context(np.repeat(rows, rng.integers(1, 9, 8), axis=0)), min_support
    )
