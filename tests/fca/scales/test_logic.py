import random

import pytest
from columns import derive_scaling
from oracles import apply_rules, iterate_subsets

from fcasite._core import bits
from fcasite.errors import BudgetExceeded
from fcasite.fca.scales.categorical import Dichotomic, Nominal
from fcasite.fca.scales.custom import Custom
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.scales.scaling import Scaling, scale_column
from fcasite.fca.tables.column import Column


@pytest.mark.parametrize("seed", range(40))
def test_background_of_random_custom_scale_matches_closure_of_admissible_rows(seed):
    rng = random.Random(seed)
    rows = {f"v{n}": rng.sample("abcd", rng.randint(0, 4)) for n in range(rng.randint(1, 4))}
    is_multivalued, has_missing = seed % 3 == 0, seed % 2 == 0
    scale = Custom(
        rows=rows, attributes=list("abcd"), label="", separator=";" if is_multivalued else None
    )
    other = Column.from_cells("y", ["p", ""])
    columns = [Column.from_cells("x", ["v0", "" if has_missing else "v0"]), other]
    derived = Scaling.from_scales(
        [scale_column(c, s)[0] for c, s in zip(columns, [scale, Nominal()], strict=True)], 2
    )
    admissible = [set(row) for row in rows.values()] + [set()] * has_missing
    if is_multivalued:
        admissible = [
            set().union(*(rows[name] for name in part)) for part in iterate_subsets(list(rows))
        ]
    rules = [(rule.premise, rule.conclusion) for rule in derived.compute_background()]
    for start in iterate_subsets("abcd"):
        matching_rows = [row for row in admissible if start <= row]
        expected = (
            set.intersection(*matching_rows) if matching_rows else set(derived.context.attributes)
        )
        assert apply_rules(rules, start) == expected


def test_logic_of_dichotomic_scale_excludes_both_values():
    (rule,) = derive_scaling(["a", "b"], Dichotomic()).scales[0].compute_logic()
    assert (rule.premise, rule.support) == (("a", "b"), 0)


def test_cases_with_missing_cell_include_empty_set():
    def list_cases(cells):
        return bits.unpack_flags(derive_scaling(cells, Nominal()).scales[0].cases, 2).tolist()

    assert list_cases(["a", "b"]) == [[True, False], [False, True]]
    assert list_cases(["a", "b", ""]) == [[False, False], [True, False], [False, True]]


def test_stem_base_with_ordinal_background_is_empty():
    derived = derive_scaling(["1", "2", "3"], Ordinal())
    assert len(derived.context.stem_base()) == 2
    assert len(derived.context.stem_base(background=derived.compute_background())) == 0


def test_scaling_across_word_boundaries_sets_correct_bits():
    cells = [f"v{n}" for n in range(70)]
    scales = [scale_column(Column.from_cells(name, cells), Nominal())[0] for name in "abc"]
    context = Scaling.from_scales(scales, 70).context
    for number, cell in enumerate(cells, 1):
        assert context.intent([str(number)]) == (f"a: {cell}", f"b: {cell}", f"c: {cell}")


def test_background_of_large_scale_exceeds_budget():
    with pytest.raises(BudgetExceeded):
        derive_scaling([str(n) for n in range(2000)], Nominal()).compute_background(10_000_000)
