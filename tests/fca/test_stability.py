import numpy as np
import oracles
import pytest

from fcasite.errors import BudgetExceeded
from fcasite.fca.context import Context
from fcasite.fca.selection import parts
from fcasite.fca.selection.stability import stability


def compute_stability(concept):
    context, extent = concept.context, concept.extent
    generator_count = sum(
        context.intent(subset) == concept.intent for subset in oracles.iterate_subsets(extent)
    )
    return generator_count / 2 ** len(extent)


@pytest.mark.parametrize("seed", range(40))
def test_stability_of_small_concepts_is_exact(seed):
    concepts = oracles.make_random_context(seed, max_objects=7).concepts()
    bounds = stability(concepts.context, concepts.intents())
    assert bounds.exact.all()
    assert bounds.low == pytest.approx([compute_stability(concept) for concept in concepts])


@pytest.mark.parametrize("steps", [0, 100, 1000])
def test_stability_with_few_steps_gives_valid_inexact_bounds(steps):
    context = Context(np.random.default_rng(1).random((14, 12)) < 0.7)
    intents = context.concepts().intents()
    expected, bounds = stability(context, intents), stability(context, intents, steps)
    assert expected.exact.all()
    assert not bounds.exact.all()
    assert (bounds.low <= expected.low + 1e-12).all()
    assert (expected.low <= bounds.high + 1e-12).all()
    assert bounds.low[bounds.exact] == pytest.approx(expected.low[bounds.exact])


def test_log_stability_distinguishes_large_concepts():
    context = Context([[1, 0]] * 2000 + [[0, 1]] * 3000)
    concepts = context.concepts(min_support=1)
    bounds = stability(context, concepts.intents())
    assert (bounds.low == 1).all()
    assert dict(zip(concepts.supports, bounds.log_low, strict=True)) == {
        5000: 2000,
        3000: 3000,
        2000: 2000,
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mine", [Context.concepts, Context.lattice])
def test_most_stable_selects_highest_stabilities(seed, mine):
    context = Context(np.random.default_rng(seed).random((60, 13)) < 0.55)
    concepts = mine(context, 1)
    part = parts.most_stable(concepts, 12)
    assert len(concepts) > 512
    assert (len(part), part.kind, part.supports[0]) == (12, "stable", 60)
    all_scores = np.sort(stability(context, concepts.intents()[1:]).log_low)
    selected_scores = np.sort(stability(context, part.intents[1:]).log_low)
    assert selected_scores == pytest.approx(all_scores[-11:])


def test_stability_over_budget_raises():
    context = Context(~np.eye(12, dtype=bool))
    with pytest.raises(BudgetExceeded):
        stability(context, context.concepts().intents(), budget=1000)
