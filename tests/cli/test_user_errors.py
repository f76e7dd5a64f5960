"""Invalid command lines and projects give an error message and modify no file."""

import os
import sys

import pytest
from sites import PLANETS, PLANETS_PROJECT, read_tree, write_files

import fcasite

OVERLONG_NAME = "x" * 300
TABLES = {"many.csv": "a,b\n1,u\n2,u\n1,v\n", "degrees.csv": ",a\ng,0.5\nh,1\n"}


@pytest.mark.parametrize(
    "arguments",
    [
        "check --junit fcasite.yaml",
        "check absent.yaml --junit r.txt",
        "rules simplify r.txt -o r.txt",
        "rules show r.txt -o ./r.txt --premise b",
    ],
)
def test_command_does_not_overwrite_input_file(cli, tmp_path, arguments):
    write_files(tmp_path, {"fcasite.yaml": PLANETS_PROJECT, "r.txt": "# Ours\na -> b\n"})
    before = read_tree(tmp_path)
    assert cli(*arguments.split()).exit_code == 2
    assert read_tree(tmp_path) == before


def test_check_overwrites_previous_junit_report(cli, tmp_path):
    write_files(tmp_path, {"fcasite.yaml": PLANETS_PROJECT, "report": ""})
    assert [cli("check", "--junit", "report").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("key", ["theme", "language", "logo", "pages"])
def test_build_with_overlong_path_reports_path(cli, tmp_path, key):
    write_files(tmp_path, {"fcasite.yaml": f"{PLANETS_PROJECT}{key}: {OVERLONG_NAME}"})
    for result in (cli("build"), cli("build", OVERLONG_NAME)):
        assert result.exit_code == 2
        assert OVERLONG_NAME in result.stderr
    with pytest.raises(fcasite.InputError, match=OVERLONG_NAME):
        fcasite.build(tmp_path, tmp_path / "site")


@pytest.mark.parametrize("name", [OVERLONG_NAME, "loop/a"], ids=["long", "loop"])
@pytest.mark.parametrize(
    "call",
    [
        fcasite.build,
        fcasite.check,
        fcasite.read_context,
        lambda path: fcasite.diff(path, path),
        lambda path: fcasite.convert(PLANETS, path, to="csv"),
        lambda path: fcasite.write_rules([], path, "text"),
    ],
)
def test_api_call_with_unusable_path_raises_input_error(tmp_path, call, name):
    if name != OVERLONG_NAME:
        if sys.platform == "win32":
            pytest.skip("needs symbolic links")
        (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(fcasite.InputError):
        call(tmp_path / name)


@pytest.mark.parametrize(
    ("context", "extra_yaml", "message"),
    [
        ("many.csv", "language:", "no interface text"),
        ("many.csv", "theme:", "no theme"),
        ("many.csv", "logo: gone.png", 'no file "gone.png"'),
        ("many.csv", "pages: gone.md", 'no page "gone.md"'),
        ("many.csv", "analyses: {x: {type: dependencies, columns: [a, c]}}", 'no column "c"'),
        ("many.csv", "analyses: {x: exploration}", "Declare the scales"),
        ("{order: a < b}", "analyses: {x: dependencies}", "no many-valued columns"),
        ("{order: a < b}", "analyses: {x: graded}", "needs degrees"),
        ("degrees.csv", "analyses: {x: {type: graded, thresholds: 2}}", "not a degree"),
        ("degrees.csv", "analyses: {x: {type: graded, object_ranks: {g: 1}}}", "no rank"),
    ],
)
def test_check_reports_build_error_with_line(cli, tmp_path, context, extra_yaml, message):
    write_files(tmp_path, {"fcasite.yaml": f"contexts: {{c: {context}}}\n{extra_yaml}", **TABLES})
    result = cli("check")
    assert result.exit_code == 2
    assert "fcasite.yaml:2: " in result.stderr
    assert message in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
@pytest.mark.parametrize("command", ["build", "new"])
def test_non_utf8_file_name_exits_with_2(cli, tmp_path, command):
    name = os.fsdecode(b"caf\xe9.csv")
    write_files(tmp_path, {name: TABLES["many.csv"]})
    result = cli(command, name)
    assert (result.exit_code, "Rename it" in result.stderr) == (2, True)
