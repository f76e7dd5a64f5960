import numpy as np
import oracles
import pytest
from sites import load_example_dataset
from squares import COUNTEREXAMPLES, answer_squares_question, make_squares_context

import fcasite
from fcasite.errors import InputError
from fcasite.fca.exploration.answers import Answer, Counterexample
from fcasite.fca.operations import take_objects
from fcasite.fca.rules.syntax import parse_rule


def test_explore_squares_finds_published_counterexamples():
    exploration = fcasite.explore(make_squares_context())
    assert (len(make_squares_context().lattice()), len(exploration.open)) == (12, 8)
    exploration.run(answer_squares_question)
    counterexamples = [
        answer.counterexample for answer in exploration.answers if answer.counterexample
    ]
    assert {example.name: example.attributes for example in counterexamples} == COUNTEREXAMPLES
    assert exploration.finished
    assert (len(exploration.examples.lattice()), len(exploration.confirmed)) == (14, 7)


def make_expert(universe):
    """Knows all objects of a context."""
    rows = dict(zip(universe.objects, oracles.list_rows(universe), strict=True))
    return lambda question: next((row for row in rows.items() if question.refuted_by(row[1])), True)


def to_rule_pairs(rules, attributes):
    return [(r.premise, attributes if r.conclusion == ("⊥",) else r.conclusion) for r in rules]


@pytest.mark.parametrize("background_count", [0, 2])
def test_explore_with_full_expert_yields_universe_lattice_and_stem_base(background_count):
    for universe in map(oracles.make_random_context, range(60)):
        background = [
            (rule.premise, rule.conclusion)
            for rule in universe.stem_base()[-background_count:][:background_count]
        ]
        start = take_objects(universe, np.arange(universe.shape[0] // 3))
        exploration = fcasite.explore(start, make_expert(universe), background=background)
        intents = set(oracles.compute_intents(universe))
        assert set(oracles.compute_intents(exploration.examples)) == intents
        rules = [*background, *to_rule_pairs(exploration.confirmed, universe.attributes)]
        subsets = oracles.iterate_subsets(universe.attributes)
        assert {s for s in subsets if oracles.apply_rules(rules, s) == s} == intents
        assert len(exploration.confirmed) == len(oracles.compute_stem_base(universe, background))


def test_undo_after_run_restores_each_question():
    exploration, questions = fcasite.explore(make_squares_context()), []
    exploration.run(
        lambda question: questions.append(question) or answer_squares_question(question)
    )
    for question in reversed(questions):
        assert exploration.undo().rule.premise == question.premise
        assert exploration.question == question
    assert exploration.undo() is None
    assert exploration.examples == make_squares_context()


def test_explore_with_skipped_question_leaves_it_open():
    exploration = fcasite.explore(
        make_squares_context(),
        lambda question: None if question.never else answer_squares_question(question),
    )
    assert exploration.question is None
    assert not exploration.finished
    assert [rule.support for rule in exploration.open] == [0, 0, 0]
    with pytest.raises(InputError, match="no question left"):
        exploration.confirm()


@pytest.mark.parametrize(
    ("name", "attributes", "message"),
    [
        ("new", ["overlap"], "lacks vertex"),
        ("new", ["overlap", "vertex", "edge"], "it has edge"),
        ("new", ["overlap", "vertex", "segment"], "`segment -> parallel`, which was confirmed"),
        ("new", ["overlap", "vertex", "disjoint"], "background rule `disjoint, overlap -> ⊥`"),
        ("new", ["overlap", "vertx"], 'Did you mean "vertex"'),
        ("vertex", ["overlap", "vertex"], "already, with other attributes"),
        (" ", ["overlap", "vertex"], "needs a name"),
    ],
)
def test_add_with_invalid_counterexample_raises_and_keeps_answers(name, attributes, message):
    exploration = fcasite.explore(make_squares_context(), background=["disjoint, overlap -> never"])
    exploration.add(Answer(parse_rule("segment -> parallel")))
    answer = Answer(parse_rule("overlap, vertex -> edge"), Counterexample(name, tuple(attributes)))
    with pytest.raises(InputError, match=message):
        exploration.add(answer)
    assert len(exploration.answers) == 1


def test_never_rule_is_refuted_by_object_with_all_attributes():
    context = fcasite.Context(np.eye(3, dtype=bool), attributes="abc")
    exploration = fcasite.explore(context)
    exploration.confirm()
    with pytest.raises(InputError, match="⊥`, which was confirmed"):
        exploration.refute("all", ["a", "b", "c"])
    exploration.undo()
    exploration.refute("all", ["a", "b", "c"])
    assert not exploration.question.never


@pytest.mark.parametrize("reply", [False, "no", 1, ["overlap"]])
def test_explore_with_invalid_expert_reply_raises(reply):
    with pytest.raises(InputError, match="The expert answers"):
        fcasite.explore(make_squares_context(), lambda question: reply)


def test_explore_with_fuzzy_context_raises():
    with pytest.raises(InputError, match="needs a table of crosses"):
        fcasite.explore(fcasite.FuzzyContext([[0.5, 1], [0, 0.5]]).crisp)


@pytest.fixture
def tortoises():
    dataset = load_example_dataset("tortoises")
    return fcasite.Exploration(dataset.context, scaling=dataset.scaling)


def test_exploration_with_scaling_skips_scale_implications(tortoises):
    tortoises.run(lambda question: True)
    assert len(tortoises.confirmed) == 6
    tortoises.undo()
    tortoises.confirm()
    assert tortoises.finished


def test_add_with_counterexample_outside_scale_raises(tortoises):
    rule = parse_rule("large -> dome")
    with pytest.raises(InputError, match='No value of "Opuntia"'):
        tortoises.add(Answer(rule, Counterexample("Atlantis", ("large", "not small"))))
    tortoises.add(Answer(rule, Counterexample("Atlantis", ("large", "not small", "treelike"))))
    assert "Atlantis" in tortoises.examples.extent(["Size: large"])
