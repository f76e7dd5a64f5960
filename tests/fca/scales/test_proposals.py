import pytest

from fcasite.fca.scales.categorical import Nominal
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.scales.proposals import MAX_PROPOSED_ATTRIBUTES, propose_scales
from fcasite.fca.tables.table import Table

ROWS = range(60)


def propose_scale(cells, name="x"):
    return propose_scales(Table({name: cells}))[0].scale


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", [f"Person {n}" for n in ROWS], "identifier"),
        ("x", [f"p{n % 3}@example.org" for n in ROWS], "identifier"),
        ("x", ["Ann", "Bob", "Cy"], "identifier"),
        ("x", [n + 1 for n in ROWS], "identifier"),
        ("patient_id", [n * 37 % 1000 for n in ROWS], "identifier"),
        ("x", [f"it was seen {n} times that day" for n in ROWS], "free text"),
        ("x", [4915100000 + n * 7919 for n in ROWS], "identifier"),
        ("x", [f"{n + 1},500" for n in ROWS], "ambiguous"),
        ("x", ["same"] * 5, "constant"),
        ("x", ["", "?"], "empty"),
        ("x", [f"k{n % 200}" for n in range(1000)], "too many values"),
    ],
)
def test_proposal_for_uninformative_column_gives_exclusion_reason(name, cells, reason):
    assert propose_scale(cells, name) == reason


def test_proposal_for_categories_or_codes_is_nominal():
    assert propose_scale(["a", "b", "a", "c"]) == Nominal()
    assert propose_scale([2007, 2008, 2009] * 4) == Nominal()
    assert propose_scale(["007", "010", "011", "012"] * 3) == Nominal()


def test_proposal_for_many_categories_lists_most_frequent():
    cells = ["a"] * 50 + ["b"] * 30 + [f"rare {n}" for n in range(20)]
    assert propose_scale(cells) == Nominal(values=["a", "b"], other="other")


def test_proposal_for_large_table_omits_dominant_value():
    assert propose_scale(["a"] * 90 + ["b"] * 10) == Nominal(usual="a")
    assert propose_scale(["a"] * 9 + ["b"]) == Nominal()
    cells = ["a"] * 180 + [f"rare {n}" for n in range(20)]
    assert propose_scale(cells) == Nominal(values="a", other="not a", usual="a")


def test_proposal_for_recoded_column_is_duplicate():
    names, codes = [f"v{n % 8}" for n in ROWS], [n % 8 for n in ROWS]
    assert propose_scales(Table({"name": names, "code": codes}))[1].scale == "duplicate"
    assert propose_scales(Table({"name": "ab" * 30, "code": "xy" * 30}))[1].scale == Nominal()


def test_proposal_for_numbers_has_round_thresholds_in_any_row_order():
    cells = [3000 + 47 * n for n in ROWS]
    assert propose_scale(cells) == propose_scale(cells[::-1]) == Ordinal(thresholds=[4500, 5300])


def test_proposal_for_timestamps_has_whole_day_thresholds():
    cells = [f"2024-03-{n % 30 + 1:02} 08:15" for n in ROWS]
    assert propose_scale(cells).thresholds == ("2024-03-16", "2024-03-25")


def test_proposal_treats_na_as_missing_only_if_numeric_column_has_it():
    words = ["NA", "EU", "EU", "?"] * 2
    assert propose_scale(words).missing == ("?",)
    region, size = propose_scales(Table({"region": words, "size": [1, 2, 3, 4, 5, 6, 7, "NA"]}))
    assert (region.scale.missing, size.scale.missing) == (("?", "NA"), ("NA",))


def test_proposal_for_numbers_with_invalid_cell_reports_line():
    (proposal,) = propose_scales(Table({"x": [*(n / 7 for n in ROWS), "1O.5"]}))
    assert (proposal.scale, proposal.problems[0].line) == ("unreadable", 61)


def test_proposals_for_wide_table_stop_at_attribute_limit():
    proposals = propose_scales(Table({f"c{n}": "aabb" for n in range(100)}))
    assert sum(proposal.attribute_count for proposal in proposals) == MAX_PROPOSED_ATTRIBUTES
    assert proposals[-1].scale == "too many columns"


def test_proposal_for_lists_omits_items_that_occur_once():
    answers = ["bus;bike", "bike;bus;car", "car", "car;bus"]
    cells = [answers[n % 4] + f";SECRET{n}" * (n % 8 == 0) for n in range(240)]
    scale = propose_scale(cells)
    assert (sorted(scale.values), scale.other) == (["bike", "bus", "car"], "other")
