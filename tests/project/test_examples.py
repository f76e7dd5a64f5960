import pytest
from sites import EXAMPLES

from fcasite.analyses.registry import load_option_models
from fcasite.project.load import load_project


def load_example(directory, name):
    project = load_project(EXAMPLES / directory, load_option_models())
    assert not project.warnings
    return project.datasets[name]


@pytest.mark.parametrize(
    ("directory", "name", "concepts", "edges", "rules", "supported_count"),
    [
        ("planets", "planets", 12, 18, 10, 5),
        ("integers", "integers", 14, 23, 5, 2),
        ("living_beings", "beings", 19, 32, 10, 7),
    ],
)
def test_classic_examples_match_published_counts(
    directory, name, concepts, edges, rules, supported_count
):
    context = load_example(directory, name).context
    lattice, base = context.lattice(), context.stem_base()
    assert (len(lattice), len(lattice.edges)) == (concepts, edges)
    assert (len(base), sum(rule.support > 0 for rule in base)) == (rules, supported_count)


def test_tortoises_scale_background_halves_stem_base():
    dataset = load_example("tortoises", "tortoises")
    context, lattice = dataset.context, dataset.context.lattice()
    assert (context.shape, len(lattice), len(lattice.edges)) == ((14, 10), 20, 31)
    assert len(context.stem_base()) == 14
    assert len(context.stem_base(background=dataset.scaling.compute_background())) == 7


def test_divisors_example_is_divisibility_order():
    context = load_example("divisors", "divisors").context
    assert (len(context.lattice()), len(context.lattice().edges)) == (12, 17)
    numbers = [int(name) for name in context.objects]
    assert context.matrix.tolist() == [[b % a == 0 for b in numbers] for a in numbers]


def test_waters_example_has_biordinal_intents():
    context = load_example("waters", "sizes").context
    assert [context.intent([name]) for name in ("trickle", "brook", "river", "sea")] == [
        ("very small", "small"),
        ("small",),
        ("large",),
        ("large", "very large"),
    ]


def test_wines_example_selects_contained_ranges():
    context = load_example("wines", "wines").context
    extent = context.extent(["served at ≥ 8 °C", "served at ≤ 12 °C"])
    assert extent == ("Light white", "Rosé")


def test_penguins_example_counts_missing_cells():
    dataset = load_example("penguins", "penguins")
    missing = {scale.column: scale.missing_count for scale in dataset.scaling.scales}
    assert (dataset.context.shape[0], missing["sex"], missing["body_mass_g"]) == (344, 11, 2)
    assert "island: Biscoe" in dataset.context.closure(["Gentoo"])
