import numpy as np
import pytest
from squares import ATTRIBUTES, EXAMPLES, answer_squares_question, make_squares_context

import fcasite
from fcasite.errors import InputError
from fcasite.project import answers

# The released format, version 1. It must load in every later release.
VERSION_1 = """\
version: 1
answers:
- rule: segment -> parallel
  holds: true
  note: They share a line.
- rule: overlap, vertex -> edge
  holds: false
  counterexample: turned
  has: [overlap, vertex]
  lacks: [disjoint, parallel, segment, edge]
- rule: disjoint, overlap -> ⊥
  holds: true
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "answers.yaml"
    path.write_text(VERSION_1, encoding="utf-8")
    return path


def test_answer_file_version_1_round_trips(file):
    exploration = fcasite.explore(make_squares_context(), answers=file)
    assert list(map(str, exploration.confirmed)) == [
        "segment -> parallel",
        "disjoint, overlap -> ⊥",
    ]
    assert exploration.examples.intent(["turned"]) == ("overlap", "vertex")
    exploration.confirm()
    exploration.undo()
    assert file.read_text(encoding="utf-8").endswith(VERSION_1)


def test_explore_resumed_after_each_answer_gives_same_answers(tmp_path):
    uninterrupted_exploration = fcasite.explore(make_squares_context(), answer_squares_question)
    while question := (
        step := fcasite.explore(make_squares_context(), answers=tmp_path / "a.yaml")
    ).question:
        step.confirm() if (reply := answer_squares_question(question)) is True else step.refute(
            *reply
        )
    assert step.answers == uninterrupted_exploration.answers


def test_answer_file_is_valid_after_undoing_all_answers(file):
    exploration = fcasite.explore(make_squares_context(), answers=file)
    while exploration.undo():
        pass
    assert fcasite.explore(make_squares_context(), answers=file).answers == ()


def test_answer_file_preserves_names_with_yaml_syntax(tmp_path):
    names = [
        "no",
        "010",
        "a, b",
        "x -> y",
        "# z",
        '"',
        "never",
        "k: v",
        "é ≥ 1",
        "~",
        "?",
        "[1]",
        ">5",
    ]
    full_context = fcasite.Context(np.eye(len(names), dtype=bool), attributes=names)
    labels = iter([*names, *map(str, range(100, 200))])

    def answer_question(question):
        return True if len(question.premise) > 1 else (next(labels), question.premise)

    empty_context = fcasite.Context(full_context.matrix[:0], attributes=names)
    completed_exploration = fcasite.explore(
        empty_context, answer_question, answers=tmp_path / "a.yaml"
    )
    assert set(names) <= set(completed_exploration.examples.objects)
    assert (
        fcasite.explore(empty_context, answers=tmp_path / "a.yaml").answers
        == completed_exploration.answers
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("version: 1", "version: 2", 1, "Upgrade fcasite"),
        ("segment -> parallel", "segmnt -> parallel", 3, 'Did you mean "segment"'),
        ("segment -> parallel", "parallel -> segment", 3, '"disjoint parallel" breaks'),
        ("segment -> parallel", "segment", 3, "has no arrow"),
        ("holds: true\n  note", "holds: false\n  note", 3, "needs counterexample:"),
        ("holds: false", "holds: true", 6, "has no counterexample"),
        ("holds: false", "holds: maybe", 7, "true or false"),
        ("note:", "nte:", 5, 'no option "nte"'),
        ("lacks: [disjoint, ", "lacks: [", 6, 'whether "turned" has disjoint'),
        ("lacks: [", "lacks: [vertex, ", 6, 'whether "turned" has vertex'),
    ],
)
def test_invalid_answer_file_reports_line_and_is_not_modified(file, old, new, line, message):
    file.write_text(VERSION_1.replace(old, new), encoding="utf-8")
    original_bytes = file.read_bytes()
    with pytest.raises(InputError, match=message) as exc_info:
        fcasite.explore(make_squares_context(), answer_squares_question, answers=file)
    assert (exc_info.value.problems[0].file, exc_info.value.problems[0].line) == (str(file), line)
    assert file.read_bytes() == original_bytes


def test_replay_with_new_attribute_raises_input_error(file):
    with pytest.raises(InputError, match='whether "turned" has red'):
        fcasite.explore(make_squares_context(attributes=(*ATTRIBUTES, "red")), answers=file)


def test_replay_accepts_counterexample_added_to_context(file):
    extended_context = make_squares_context([*EXAMPLES, "overlap vertex"])
    extended_context = fcasite.Context(extended_context.matrix, [*EXAMPLES, "turned"], ATTRIBUTES)
    assert fcasite.explore(extended_context, answers=file).examples == extended_context


def test_save_after_concurrent_change_raises_input_error(file):
    first, second = (fcasite.explore(make_squares_context(), answers=file) for _ in range(2))
    first.confirm()
    with pytest.raises(InputError, match="changed by someone else"):
        second.undo()
    assert len(second.answers) == 3
    assert fcasite.explore(make_squares_context(), answers=file).answers == first.answers


def test_save_over_size_limit_raises_and_keeps_file(file, monkeypatch):
    monkeypatch.setattr(answers, "_MAX_BYTES", 100)
    with pytest.raises(InputError, match="limit of 100 bytes"):
        fcasite.explore(make_squares_context(), answers=file).confirm()
    assert file.read_text(encoding="utf-8") == VERSION_1
