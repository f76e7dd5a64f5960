import pickle
from fractions import Fraction
from itertools import product
from operator import le

import numpy as np
import pandas as pd
import pytest
from oracles import compute_covers, iterate_subsets

import fcasite
from fcasite import FuzzyContext, InputError
from fcasite.fca.fuzzy.context import create_grade_context

LOGICS = ["goedel", "lukasiewicz"]
PATIENTS = [
    {
        "COSAS_1": 0.5,
        "COSAS_2": 1,
        "COSAS_3": 0.5,
        "COSAS_4": 0.166667,
        "COSAS_5": 0.5,
        "COSAS_6": 1,
    },
    {"FICAL_2": 1},
    {"COSAS_4": 0.6666667, "FICAL_3": 0.5, "FICAL_5": 0.5, "FICAL_8": 0.5},
]


class FuzzyOracle:
    """A random fuzzy context, with its operators as the residuum defines them, in fractions."""

    def __init__(self, seed, logic):
        rng = np.random.default_rng(seed)
        steps = int(rng.integers(1, 5))
        self.grades = [Fraction(step, steps) for step in range(steps + 1)]
        if logic == "goedel":
            inner = rng.choice(np.arange(1, 12), steps - 1, replace=False).tolist()
            self.grades = sorted(Fraction(twelfth, 12) for twelfth in [0, *inner, 12])
        self.logic = logic
        levels = rng.integers(0, steps + 1, (rng.integers(1, 5), rng.integers(1, 4)))
        self.rows = [[self.grades[level] for level in row] for row in levels]
        self.context = FuzzyContext(self.rows, logic=logic, grades=self.grades)
        self.sets = list(product(self.grades, repeat=levels.shape[1]))
        self.intents = {b for b in self.sets if self.compute_intent(self.compute_extent(b)) == b}

    def compute_residuum(self, a, b):
        return 1 if a <= b else b if self.logic == "goedel" else 1 - a + b

    def compute_extent(self, compute_intent):
        return tuple(min(map(self.compute_residuum, compute_intent, row)) for row in self.rows)

    def compute_intent(self, compute_extent):
        columns = zip(*self.rows, strict=True)
        return tuple(min(map(self.compute_residuum, compute_extent, column)) for column in columns)

    def to_attribute_vector(self, degrees):
        return to_fractions(degrees, self.context.attributes)

    def to_object_vector(self, degrees):
        return to_fractions(degrees, self.context.objects)


def to_fractions(degrees, names):
    return tuple(Fraction(degrees.get(name, 0)).limit_denominator(100) for name in names)


@pytest.fixture(params=product(range(12), LOGICS), ids=str)
def oracle(request):
    return FuzzyOracle(*request.param)


def test_fuzzy_lattice_matches_residuum_fixed_points(oracle):
    lattice = oracle.context.lattice()
    intents = [oracle.to_attribute_vector(concept.intent_degrees) for concept in lattice]
    assert sorted(intents) == sorted(oracle.intents)
    for concept, intent in zip(lattice, intents, strict=True):
        assert oracle.to_object_vector(concept.extent_degrees) == oracle.compute_extent(intent)
        assert concept.support == pytest.approx(sum(oracle.compute_extent(intent)), abs=1e-6)
    below = [
        frozenset((m, g) for m, b in enumerate(intent) for g in oracle.grades if g <= b)
        for intent in intents
    ]
    assert {(below[u], below[v]) for u, v in lattice.edges} == compute_covers(below)


def test_fuzzy_min_support_sums_degrees(oracle):
    context, whole = oracle.context, oracle.context.lattice()
    for min_support in range(1, len(context.objects) + 1):
        iceberg = context.lattice(min_support)
        expected = {concept for concept in whole if concept.support >= min_support}
        assert set(iceberg) == set(context.concepts(min_support)) == expected
        assert {(iceberg[u], iceberg[v]) for u, v in iceberg.edges} == {
            (whole[u], whole[v]) for u, v in whole.edges if whole[v] in expected
        }
        assert set(context.stem_base(min_support)) == {
            rule for rule in context.stem_base() if rule.support >= min_support
        }


def test_fuzzy_stem_base_and_closure_give_smallest_intent(oracle):
    context = oracle.context
    names = context.crisp.attribute_names

    def to_vector(side_names):
        return oracle.to_attribute_vector(names.to_degrees(names.pack([side_names])))

    rules = [(to_vector(rule.premise), to_vector(rule.conclusion)) for rule in context.stem_base()]
    for start in oracle.sets:
        closed = start
        for premise, conclusion in rules * (len(rules) + 1):
            if all(p <= c for p, c in zip(premise, closed, strict=True)):
                closed = tuple(map(max, closed, conclusion))
        assert closed == oracle.compute_intent(oracle.compute_extent(start))
        known = dict(zip(context.attributes, start, strict=True))
        assert oracle.to_attribute_vector(context.closure(known)) == closed


def test_simplified_fuzzy_base_keeps_closures(oracle):
    context, base = oracle.context, oracle.context.stem_base()
    simplified_base = base.simplified()
    for start in oracle.sets[::3]:
        known = dict(zip(context.attributes, start, strict=True))
        closed = context.crisp.closure(known)
        assert base.closure(known) == simplified_base.closure(known) == closed
        assert base.entails(
            (context.crisp.attribute_names.unpack(base.names.pack([known]))[0], closed)
        )


def test_fuzzy_minimal_generators_match_brute_force(oracle):
    names = oracle.context.crisp.attribute_names
    for concept in oracle.context.concepts():
        extent = oracle.to_object_vector(concept.extent_degrees)
        generators = [b for b in oracle.sets if oracle.compute_extent(b) == extent]
        expected = [b for b in generators if sum(all(map(le, a, b)) for a in generators) == 1]
        actual = [
            names.to_degrees(names.pack([generator])) for generator in concept.minimal_generators()
        ]
        assert sorted(map(oracle.to_attribute_vector, actual)) == expected


def test_fuzzy_measures_count_table_objects(oracle):
    lattice = oracle.context.lattice()
    cells = np.array(oracle.rows, float)
    measured = [fcasite.measure(lattice, name) for name in ("stability", "separation")]
    for concept, stability, separation in zip(lattice, *measured, strict=True):
        intent = oracle.to_attribute_vector(concept.intent_degrees)
        extent = oracle.compute_extent(intent)
        parts = [
            [degree * (g in subset) for g, degree in enumerate(extent)]
            for subset in iterate_subsets(range(len(extent)))
        ]
        assert stability == pytest.approx(
            np.mean([oracle.compute_intent(p) == intent for p in parts])
        )
        a, b = np.array(extent, float)[:, None], np.array(intent, float)
        union = (cells * (a + b - a * b)).sum()
        assert separation == pytest.approx((cells * a * b).sum() / (union or 1), abs=1e-6)


def test_cobre32_matches_published_results(corpus):
    context = fcasite.read_fuzzy_context(corpus / "graded" / "cobre32.csv")
    lattice = context.lattice()
    assert context.grades == (0, 1 / 3, 1 / 2, 2 / 3, 1)
    assert (len(lattice), len(lattice.edges), len(context.stem_base())) == (14_706, 65_350, 985)
    assert lattice.top.support == 105
    recommendations = [context.recommend(patient, ["dx_ss", "dx_other"]) for patient in PATIENTS]
    assert [tuple(a.degrees.values()) for a in recommendations] == [(1, 0), (0, 0), (0, 1)]
    assert list(recommendations[2].evidence.values()) == [1 / 3, 1 / 3]
    assert context.closure(PATIENTS[1]) == PATIENTS[1]
    rules = context.stem_base().simplified()
    diagnoses = [rules.recommend(patient, ["dx_ss", "dx_other"]) for patient in PATIENTS]
    assert diagnoses == [("dx_ss",), (), ("dx_other",)]
    remaining = rules.remaining(PATIENTS[1])
    for attribute in context.crisp.attributes:
        expected = context.crisp.closure([attribute, "FICAL_2"])
        assert set(remaining.closure([attribute, "FICAL_2"])) == set(expected)


def test_lukasiewicz_context_uses_shortest_even_chain():
    context = FuzzyContext([[1 / 3, 0], [0, 1 / 2]], logic="Łukasiewicz")
    assert context.grades == tuple(sixth / 6 for sixth in range(7))
    assert len(context.concepts()) == 33


@pytest.mark.parametrize(
    ("degree", "expected"),
    [(0.333333, 1 / 3), (0.33, 1 / 3), (0.3, 0), (0.666, 2 / 3), (0.6, 1 / 3), (0.99, 2 / 3)],
)
def test_closure_with_degree_between_grades_rounds_down(degree, expected):
    context = FuzzyContext([[0], [1 / 3], [2 / 3], [1]], attributes=["pain"])
    assert context.closure({"pain": degree}).get("pain", 0) == expected


@pytest.mark.parametrize("text", ["0.333", "0,3333", "1/3", "⅓", "33.33%", "0.33333334"])
def test_read_fuzzy_context_parses_degree_notations(text):
    context = fcasite.read_fuzzy_context([["", "a", "b"], ["x", text, ""], ["y", "1", "0,5"]])
    assert context.matrix.tolist() == [[1 / 3, 0], [1, 0.5]]


def test_read_fuzzy_context_from_frame_accepts_booleans_and_rejects_nan():
    frame = pd.DataFrame({"pain": np.float32([1 / 3, 0.1]), "flu": [True, False]})
    assert fcasite.read_fuzzy_context(frame).matrix.tolist() == [[1 / 3, 1], [0.1, 0]]
    frame.loc[0, "pain"] = np.nan
    with pytest.raises(InputError, match='"pain" has missing values'):
        fcasite.read_fuzzy_context(frame)


def test_fuzzy_concept_names_show_highest_grade_label():
    rows = [["", "pain", "flu"], ["Ann", "Severe", "1"], ["Bob", "mild", "0"]]
    context = fcasite.read_fuzzy_context(rows, grades=["none", "mild", "severe"])
    concept = context.lattice().attribute_concept("pain >= 1")
    assert concept.intent == ("pain ≥ severe",)
    assert concept.extent == ("Ann", "Bob (0.5)")
    assert context.lattice().bottom.intent == ("pain ≥ severe", "flu")
    assert context.extent({"pain": "mild"}) == context.extent(["pain ≥ 1/2"])
    assert pickle.loads(pickle.dumps(context.crisp)).closure(["flu"]) == ("pain ≥ severe", "flu")


@pytest.mark.parametrize(
    ("rounding", "row"), [("nearest", [0, 0.5, 0.5]), ("down", [0, 0, 0.5]), ("up", [0.5] * 3)]
)
def test_fuzzy_context_with_rounding_maps_degrees_to_grades(rounding, row):
    context = FuzzyContext([[0.2, 0.25, 0.5]], grades=3, rounding=rounding)
    assert context.matrix.tolist() == [row]


@pytest.mark.parametrize(
    ("matrix", "options", "message"),
    [
        ([[0.5]], {"logic": "product"}, "no finite chain"),
        ([[0.5]], {"logic": "fuzzy"}, "goedel or lukasiewicz"),
        (np.linspace(0, 1, 50)[None], {}, "`rounding: nearest`"),
        ([[0.33, 0.5]], {"logic": "lukasiewicz"}, "takes 101"),
        ([[0.5]], {"logic": "lukasiewicz", "grades": [0.5, 0.6]}, "evenly spaced"),
        ([[0.4]], {"grades": 3}, "not among the grades"),
        ([[0.4]], {"rounding": "up"}, "no grades to round to"),
        ([[0.5]], {"grades": [0.5, "1/2"]}, "listed twice"),
        ([[0.5]], {"grades": [0.5, "high"]}, '"high" is not a degree'),
        ([[0.5]], {"grades": [0.5, "9" * 400 + "/1"]}, "is not a degree"),
        ([[0.5]], {"grades": 1}, "Give 2 to 33"),
        ([[0, 1.5]], {}, "column 2 holds 1.5"),
        ([[np.nan]], {}, "holds nan"),
        ([[0], [0, 1]], {}, "not a 2D array of numbers"),
    ],
)
def test_fuzzy_context_with_invalid_arguments_raises(matrix, options, message):
    with pytest.raises(InputError, match=message):
        FuzzyContext(matrix, **options)


def test_read_fuzzy_context_with_invalid_degree_reports_line(tmp_path):
    (file := tmp_path / "ward.csv").write_text("name,pain\nAnn,0.5\nBob,7\nCy,NaN\n")
    with pytest.raises(InputError, match=r'ward.csv:3: "7" in the column "pain"(.|\n)*:4: "NaN"'):
        fcasite.read_fuzzy_context(file)


@pytest.mark.parametrize("shape", [(0, 0), (0, 2), (2, 0)])
def test_empty_fuzzy_context_has_one_concept(shape):
    assert len(FuzzyContext(np.zeros(shape)).lattice()) == 1


def test_cobre32_without_logic_has_1653_concepts(corpus):
    table = fcasite.read_degrees(corpus / "graded" / "cobre32.csv")
    assert len(create_grade_context(table, None, None).concepts()) == 1653
