import shutil

import pytest
from programs import invoke_cli
from sites import EXAMPLES, read_all_text

import fcasite

EXAMPLE = EXAMPLES / "squares"
ANSWERS = "squares.answers.yaml"


@pytest.fixture
def project(tmp_path):
    directory = tmp_path / "project"
    directory.mkdir()
    shutil.copy(EXAMPLE / "fcasite.yaml", directory)
    return directory


def run_explore(project, *lines, context="squares"):
    stdin = "".join(f"{line}\n" for line in lines)
    return invoke_cli("explore", project, context, stdin=stdin)


def build_exploration(project, site):
    """The figures of the exploration, and all text of the site."""
    summary = fcasite.build(project, output=site).summary["analyses"]["questions"]
    return [summary[key] for key in ("confirmed", "refuted", "open", "concepts")], read_all_text(
        site
    )


def test_example_exploration_has_no_open_questions(tmp_path):
    counts, text = build_exploration(EXAMPLE, tmp_path / "site")
    assert counts == [7, 2, 0, 14]
    assert "slid along an edge" in text
    assert "The squares have one size." in text


def test_explore_after_resume_and_undo_publishes_answers(project, tmp_path):
    assert build_exploration(project, tmp_path / "site")[0] == [0, 0, 8, 12]
    first = run_explore(project, "y", "YES", "y", "y")
    assert first.exit_code == 0
    assert "If it has a common segment,\n  then it is parallel." in first.output
    assert "Stopped: 4 confirmed, 0 refuted, 4 open." in first.output
    second = run_explore(project, "u", "n", "<i>turned</i>", "", "q")
    assert "Stopped: 3 confirmed, 1 refuted, 5 open." in second.output
    counts, text = build_exploration(project, tmp_path / "site")
    assert counts == [3, 1, 5, 13]
    assert "&lt;i&gt;turned" in text


def test_explore_with_invalid_reply_explains_and_prompts_again(project):
    invalid_replies = ["maybe", "n", "apart", "turned", "paralel", "3", "2 4", "<", "n", "", "q"]
    output = run_explore(project, "y", "y", "y", *invalid_replies).output
    assert '"apart" is among the examples already' in output
    assert 'Did you mean "parallel"?' in output
    assert "`common segment -> parallel`, which was confirmed" in output
    assert "it has common edge" in output
    assert "Stopped: 3 confirmed, 0 refuted" in output


def test_explore_skips_background_rules(project):
    file = project / "fcasite.yaml"
    background = "    background: [common segment -> parallel]\n    describe:"
    file.write_text(file.read_text().replace("    describe:", background))
    output = run_explore(project, *"y" * 7).output
    assert "then it is parallel" not in output
    assert "Finished: 7 confirmed" in output


def test_hide_objects_redacts_counterexample_names(project, tmp_path):
    file = project / "fcasite.yaml"
    file.write_text(
        file.read_text().replace("    describe:", "    hide_objects: true\n    describe:")
    )
    shutil.copy(EXAMPLE / ANSWERS, project)
    counts, text = build_exploration(project, tmp_path / "site")
    assert counts == [7, 2, 0, 14]
    assert "The squares have one size." in text
    assert "slid along" not in text
    assert "corner to corner" not in text


def test_missing_answer_file_gives_warning(project, tmp_path):
    file = project / "fcasite.yaml"
    file.write_text(file.read_text().replace("exploration,", "exploration, answers: mine.yaml,"))
    (warning,) = fcasite.build(project, output=tmp_path / "site").warnings
    assert '"mine.yaml" does not exist' in warning.cause
    assert fcasite.check(project).warnings == (warning,)
    run_explore(project, "y")
    assert build_exploration(project, tmp_path / "site")[0][0] == 1
    assert not (project / ANSWERS).exists()


def test_explore_escapes_unencodable_characters(project):
    shutil.copy(EXAMPLE / ANSWERS, project)
    result = invoke_cli("explore", project, stdin="u\n", charset="cp1252")
    assert result.exit_code == 0
    assert "common segment -> \\u22a5" in result.output


def test_explore_with_unknown_context_suggests_name(project):
    result = run_explore(project, context="square")
    assert result.exit_code == 2
    assert 'Did you mean "squares"?' in result.output


def test_explore_with_proposed_scales_exits_with_2(tmp_path):
    (tmp_path / "pets.csv").write_text("kind,legs\ncat,4\ncat,3\nhen,2\nhen,2\n")
    result = run_explore(tmp_path / "pets.csv", context="pets")
    assert result.exit_code == 2
    assert "fcasite new" in result.output


@pytest.mark.parametrize(
    "answer",
    [
        "{rule: parallel -> disjoint, holds: yes}",
        "{rule: paralel -> nothing known, holds: yes}",
        "{rule: parallel, holds: yes}",
        "{rule: parallel -> disjoint, holds: no, counterexample: x, has: [parallel]}",
    ],
)
def test_check_and_build_report_same_errors_for_invalid_answers(project, tmp_path, answer):
    (project / ANSWERS).write_text(f"version: 1\nanswers:\n- {answer}\n")
    with pytest.raises(fcasite.InputError) as build_error:
        fcasite.build(project, output=tmp_path / "site")
    with pytest.raises(fcasite.InputError) as check_error:
        fcasite.check(project)
    assert check_error.value.problems == build_error.value.problems
    assert check_error.value.problems[0].line == 3
    assert not fcasite.diff(project, project)  # which is how to see what outdated them
