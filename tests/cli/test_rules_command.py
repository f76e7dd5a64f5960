import pytest


@pytest.fixture(autouse=True)
def rule_file(tmp_path):
    (tmp_path / "r.txt").write_text("a -> b\na -> c\na, b, d -> e\nb -> c\n")


@pytest.mark.parametrize(
    ("arguments", "expected_output"),
    [
        (["show", "--conclusion", "e", "--to", "csv"], 'premise,conclusion\n"a, b, d",e\n'),
        (["simplify"], "a -> b\na, d -> e\nb -> c\n"),
        (["simplify", "--steps", "composition"], "a -> b, c\na, b, d -> e\nb -> c\n"),
        (["simplify", "--steps", "reduction", "--minimum"], "a -> b\na, d -> e\nb -> c\n"),
        (["closure", "a", "--remaining"], "a, b, c\nd -> e\n"),
        (["closure", "b, d", "--among", "c, e"], "c\n"),
        (["prove", "a, d -> e"], "a -> b\na, b, d -> e\n"),
        (["keys"], "a, d\n"),
        (["keys", "--of", "c"], "a\nb\n"),
    ],
)
def test_rules_subcommand_prints_expected_output(cli, arguments, expected_output):
    result = cli("rules", arguments[0], "r.txt", *arguments[1:])
    assert (result.exit_code, result.stdout) == (0, expected_output)


def test_simplify_with_output_reports_sizes_and_writes_file(cli):
    assert (
        "composition: 4 to 3 rules, 10 to 9 names"
        in cli("rules", "simplify", "r.txt", "-o", "s.json").stderr
    )
    assert cli("rules", "show", "s.json").stdout == "a -> b\na, d -> e\nb -> c\n"


def test_rules_exits_with_1_if_unprovable_and_2_on_invalid_input(cli):
    assert cli("rules", "prove", "r.txt", "-> a").exit_code == 1
    assert cli("rules", "prove", "r.txt", "a -> z").exit_code == 2
    assert cli("rules", "keys", "absent.txt").exit_code == 2
