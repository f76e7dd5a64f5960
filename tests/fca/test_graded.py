import pytest

from fcasite import DegreeTable, Grading, InputError
from fcasite.fca.fuzzy.context import create_grade_context

PAIN = DegreeTable(
    [[1, 0.1, 0.3, 0], [0.3, 0.8, 0.5, 0], [0.3, 1, 0.7, 0.5], [0.1, 0.1, 1, 1]],
    ["P1", "P2", "P3", "P4"],
    ["S1", "S2", "S3", "S4"],
)


@pytest.mark.parametrize(
    ("threshold", "concept_count", "edge_count"),
    [(0.1, 2, 1), (0.3, 5, 5), (0.5, 7, 8), (0.7, 7, 9), (0.8, 5, 6), (1, 5, 6)],
)
def test_cut_at_threshold_gives_published_lattice_and_grades(threshold, concept_count, edge_count):
    lattice = PAIN.cut(threshold).lattice()
    assert (len(lattice), len(lattice.edges)) == (concept_count, edge_count)
    expected = [
        [max((int(name[1]) for name in side), default=0) for side in (c.intent, c.extent)]
        for c in lattice
    ]
    assert Grading(lattice.context).grades(lattice).tolist() == expected


def test_closed_itemset_returns_concept_and_grade():
    closed = Grading(PAIN.cut(0.5)).closed_itemset(["S2"])
    assert (closed.concept.extent, closed.concept.intent) == (("P2", "P3"), ("S2", "S3"))
    assert closed.grade == (3, 3)


def test_grading_with_ranks_uses_them_as_norms():
    grading = Grading(PAIN.cut(0.5), attribute_ranks={"S1": 9, "S2": 2.5, "S3": 1, "S4": 1})
    assert grading.closed_itemset(["S2"]).grade == (2.5, 3)
    with pytest.raises(InputError, match='"P2" has no rank'):
        Grading(PAIN.cut(0.5), {"P1": 1})


def test_grade_context_without_logic_scales_by_all_thresholds():
    assert len(create_grade_context(PAIN, None, None).concepts()) == 9


def test_cut_tolerates_rounding_error():
    assert DegreeTable([[2 / 3, 0.1 + 0.2, 0.66]]).cut(0.667).matrix.tolist() == [[1, 0, 0]]
    assert DegreeTable([[0.7 - 0.4, 0.2999]]).cut(0.3).matrix.tolist() == [[1, 0]]
