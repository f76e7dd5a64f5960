from functools import partial

import oracles
import pytest
from tables import compute_closure, generate_cells, project_rows

from fcasite.fca.context import Context
from fcasite.fca.tables.normal_forms import Relation
from fcasite.fca.tables.table import Table


@pytest.fixture(scope="module")
def samples():
    """Random tables, each with its profile and the closure of every set of columns."""
    tables = [generate_cells(seed, 14, 6) for seed in range(150)]
    return [
        (
            cells,
            Table(cells).profile(),
            {s: compute_closure(cells, s) for s in oracles.iterate_subsets(cells)},
        )
        for cells in tables
    ]


def test_profile_of_published_example_matches_paper():
    """The example of Baixeries, "Using concept lattices to mine functional dependencies"."""
    profile = Table({"A": [1, 1, 3, 9], "B": [1, 2, 3, 7], "C": [2, 5, 7, 7]}).profile()
    assert sorted(map(str, profile.dependencies)) == ["A, C -> B", "B -> A", "B -> C"]
    assert sorted("".join(c.intent) for c in profile.lattice) == ["", "A", "ABC", "C"]
    assert len(profile.lattice.edges) == 4
    assert profile.generators("B") == list(profile.keys) == [("B",), ("A", "C")]
    assert list(map(str, profile.minimum_cover)) == ["B -> A, C", "A, C -> B"]
    assert profile.normal_form.name == "BCNF"


def test_closed_sets_and_generators_match_brute_force(samples):
    for cells, profile, closures in samples:
        closed_sets = set(closures.values())
        assert {frozenset(concept.intent) for concept in profile.lattice} == closed_sets
        for closed in sorted(closed_sets, key=sorted)[::3]:
            expected = oracles.find_minimal_subsets(
                cells, {s for s in closures if closures[s] == closed}.__contains__
            )
            assert set(map(frozenset, profile.generators(closed))) == expected


def test_constant_columns_of_binary_subtable_equal_attribute_closure():
    """Baixeries's theorem 5.2."""
    for context in map(oracles.make_random_context, range(40)):
        table = Table(dict(zip(context.attributes, context.matrix.T.astype(int), strict=True)))
        for attribute, ones in zip(context.attributes, context.matrix.T, strict=True):
            if ones.any():
                subtable = table.take(ones)
                constant = subtable.profile().closure([])
                actual = tuple(name for name in constant if subtable[name].values == ("1",))
                assert actual == context.closure([attribute])


def test_supports_count_rows_in_non_singleton_groups(samples):
    for cells, profile, closures in samples:
        distinct = {name: profile.table[name].to_list() for name in cells}
        groups = map(partial(project_rows, distinct), closures)
        expected = [sum(rows.count(row) > 1 for row in rows) for rows in groups]
        sets = profile.table.column_names.pack(closures)
        assert profile.table.supports_of(sets).tolist() == expected


def test_minimum_cover_is_equivalent_minimum_and_reduced(samples):
    for cells, profile, closures in samples:
        cover = [(set(rule.premise), set(rule.conclusion)) for rule in profile.minimum_cover]
        assert all(oracles.apply_rules(cover, s) == closed for s, closed in closures.items())
        crosses = [[name in closed for name in cells] for closed in set(closures.values())]
        assert len(cover) == len(oracles.compute_stem_base(Context(crosses, attributes=cells)))
        for index, (premise, conclusion) in enumerate(cover):
            for name in premise:
                assert not conclusion <= closures[frozenset(premise - {name})]
            for name in conclusion:
                weakened_cover = [
                    *cover[:index],
                    (premise, conclusion - {name}),
                    *cover[index + 1 :],
                ]
                assert name not in oracles.apply_rules(weakened_cover, premise)


def classify_by_definition(columns, closures):
    keys = oracles.find_minimal_subsets(columns, lambda s: closures[s] >= columns)
    prime = frozenset().union(*keys)
    gains = {s: (closures[s] & columns) - s for s in oracles.iterate_subsets(columns)}
    violations = {s: gain for s, gain in gains.items() if gain and not closures[s] >= columns}
    if any(gain - prime and any(s < key for key in keys) for s, gain in violations.items()):
        return "1NF"
    if any(gain - prime for gain in violations.values()):
        return "2NF"
    return "3NF" if violations else "BCNF"


def test_normal_form_matches_brute_force(samples):
    forms = [classify_by_definition(frozenset(cells), closures) for cells, _, closures in samples]
    assert [profile.normal_form.name for _, profile, _ in samples] == forms
    assert set(forms) == {"1NF", "2NF", "3NF", "BCNF"}


def join_relations(cells, relations):
    rows = [{}]
    for relation in relations:
        names = sorted(relation.columns)
        part = [dict(zip(names, row, strict=True)) for row in set(project_rows(cells, names))]
        rows = [a | b for a in rows for b in part if all(a.get(c, b[c]) == b[c] for c in b)]
    return {tuple(row[name] for name in sorted(cells)) for row in rows}


def test_decomposition_is_lossless_3nf_and_dependency_preserving(samples):
    for cells, profile, closures in samples:
        assert join_relations(cells, profile.decomposition) == set(project_rows(cells, cells))
        preserved_rules = []
        for relation in profile.decomposition:
            columns = frozenset(relation.columns)
            assert classify_by_definition(columns, closures) in ("3NF", "BCNF")
            assert frozenset(relation.key) in oracles.find_minimal_subsets(
                columns, {s for s in closures if closures[s] >= columns}.__contains__
            )
            preserved_rules += [
                (s, closures[s] & columns) for s in oracles.iterate_subsets(columns)
            ]
        assert all(
            oracles.apply_rules(preserved_rules, s) == closed for s, closed in closures.items()
        )


def test_decomposition_of_order_lines_gives_three_relations():
    table = Table({"order": "112233", "item": "ababac", "price": "565655", "buyer": "xxxxyy"})
    profile = table.profile()
    assert profile.normal_form.name == "1NF"
    assert sorted(map(str, profile.normal_form.offenders)) == ["item -> price", "order -> buyer"]
    assert set(profile.decomposition) == {
        Relation(("order", "item"), ("order", "item")),
        Relation(("order", "buyer"), ("order",)),
        Relation(("item", "price"), ("item",)),
    }


@pytest.mark.parametrize("cells", [{}, {"A": [], "B": []}, {"A": "x", "B": "1"}])
def test_profile_with_fewer_than_two_rows_has_only_constant_columns(cells):
    table = Table(cells)
    profile = table.profile()
    assert [concept.intent for concept in profile.lattice] == [table.columns]
    assert (list(profile.keys), profile.normal_form.name) == ([()], "BCNF")
    assert [relation.columns for relation in profile.decomposition] == [table.columns]
    expected = ["-> B"] if len(table) else []
    assert [str(dependency) for dependency in table.order_dependencies()] == expected
