from itertools import groupby

import numpy as np
import pytest
from oracles import make_random_context

from fcasite import BudgetExceeded, Context, Reduction, biplot, block_order, factorize


@pytest.fixture(params=range(40))
def context(request):
    return make_random_context(request.param)


def compute_down_arrows(matrix):
    rows = [set(np.flatnonzero(row)) for row in matrix]
    return [
        [m not in g and all(m in h for h in rows if g < h) for m in range(matrix.shape[1])]
        for g in rows
    ]


def test_arrow_relations_match_brute_force(context):
    reduction = Reduction(context)
    assert reduction.down_arrows().tolist() == compute_down_arrows(context.matrix)
    assert reduction.up_arrows().T.tolist() == compute_down_arrows(context.matrix.T)


def test_reduced_context_has_same_lattice_and_only_irreducibles(context):
    reduction, lattice = Reduction(context), context.lattice()
    distinct = [len(set(map(bytes, side))) for side in (context.matrix, context.matrix.T)]
    assert list(reduction.clarified().shape) == distinct
    reduced = reduction.reduced()
    assert reduced.shape == (len(lattice.join_irreducibles()), len(lattice.meet_irreducibles()))
    assert (len(reduced.lattice()), len(reduced.lattice().edges)) == (
        len(lattice),
        len(lattice.edges),
    )
    for side, derive, names, retained_names in (
        (reduction.objects, context.intent, context.objects, reduced.objects),
        (reduction.attributes, context.extent, context.attributes, reduced.attributes),
    ):
        replacements = {
            name: [representative] for name, representative in side.merged().items()
        } | side.dropped()
        assert sorted([*replacements, *retained_names]) == sorted(names)
        assert all(derive([name]) == derive(others) for name, others in replacements.items())
        assert all(set(others) <= set(retained_names) for others in side.dropped().values())


def test_factorize_covers_exactly_the_crosses(context):
    factors, covered = factorize(context), np.zeros(context.shape, bool)
    for factor, coverage in zip(factors, factors.coverage, strict=True):
        assert context.closure(factor.intent) == factor.intent
        rows = np.isin(context.objects, factor.extent)
        covered |= np.outer(rows, np.isin(context.attributes, factor.intent))
        assert coverage == pytest.approx(covered.sum() / context.matrix.sum())
    assert (covered == context.matrix).all()
    assert len(factorize(context, 0.5)) == min(len(factors), (factors.coverage < 0.5).sum() + 1)
    assert list(factorize(context, limit=2)) == factors[:2]


def make_block_matrix(blocks, height, width):
    rng = np.random.default_rng(1)
    rows, columns = (rng.permutation(blocks * size) % blocks for size in (height, width))
    return rows, columns, rows[:, None] == columns


def test_factorize_block_matrix_gives_one_factor_per_block():
    assert len(factorize(Context(make_block_matrix(5, 30, 20)[2]))) == 5


def test_factorize_and_reduction_over_budget_raise():
    context = Context(make_block_matrix(5, 30, 20)[2])
    with pytest.raises(BudgetExceeded):
        factorize(context, budget=1000)
    with pytest.raises(BudgetExceeded):
        Reduction(context, budget=1000).reduced()


@pytest.mark.parametrize("height", [5, 150])
def test_block_order_with_noise_groups_each_block(height):
    rows, columns, matrix = make_block_matrix(4, height, 12)
    noisy = matrix ^ (np.random.default_rng(2).random(matrix.shape) < 0.03)
    for blocks, order in zip((rows, columns), block_order(noisy), strict=True):
        assert sorted(order) == list(range(len(blocks)))
        assert len(list(groupby(blocks[order]))) == 4


def test_biplot_matches_rank_two_svd(context):
    plot, cells = biplot(context.matrix), context.matrix.astype(float)
    assert [len(order) for order in block_order(cells)] == list(context.shape)
    if not cells.size:
        return
    centred = cells - cells.mean(axis=0)
    variances = np.linalg.svd(centred, compute_uv=False) ** 2
    error = ((centred - plot.objects @ plot.attributes.T) ** 2).sum()
    assert error == pytest.approx(variances[2:].sum(), abs=1e-4)
    assert plot.shares.sum() * variances.sum() == pytest.approx(variances[:2].sum(), abs=1e-4)


def test_closures_of_with_small_batches_matches_brute_force(context, monkeypatch):
    monkeypatch.setattr("fcasite.fca.batches._BATCH_CELLS", 30)
    matrix = context.matrix
    expected = [matrix[(matrix >= row).all(axis=1)].all(axis=0) for row in ~matrix]
    sets = Context(~matrix).rows
    closed = Context.from_rows(context.closures_of(sets), None, context.attributes)
    assert closed.matrix.tolist() == [row.tolist() for row in expected]
