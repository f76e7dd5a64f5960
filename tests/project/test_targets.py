import pytest
from click.testing import CliRunner

import fcasite
from fcasite.analyses.registry import load_option_models
from fcasite.cli.new import run_new
from fcasite.errors import InputError
from fcasite.project.load import load_project

TABLE = "name,colour,Won,site,price index\n" + "".join(
    f"n{row},{'red' if row % 3 else 'blue'},{'yes' if row % 2 else 'no'},A,{row * row}\n"
    for row in range(20)
)


@pytest.fixture
def table_file(tmp_path):
    (file := tmp_path / "games.csv").write_text(TABLE)
    return file


def load_dataset(table_file, options):
    file = table_file.with_name("fcasite.yaml")
    file.write_text(f"contexts:\n  games: {{source: games.csv, {options}}}\n")
    return load_project(file, load_option_models()).datasets["games"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("target: won", "Won"),
        ("target: won, scales: {colour: nominal}", "Won"),
        ("target: Won, scales: {won: nominal}", "Won"),
        ("target: won, columns: [colour]", "Won"),
        ("target: price index", "price index"),
    ],
)
def test_target_is_resolved_and_scaled_once(table_file, options, expected):
    dataset = load_dataset(table_file, options)
    assert dataset.target == expected
    assert [scale.column for scale in dataset.scales].count(expected) == 1
    assert expected in dataset.raw.default_columns
    assert expected not in dataset.raw.masked_columns


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("target: wonn", 'Did you mean "Won"'),
        ("target: site", "same in every row"),
        ("target: site, scales: nominal", "same in every row"),
        ("target: won, where: {won: [yes]}", "same in every row"),
        ("target: name", "too many different values"),
        ("target: name, objects: name", "names the rows"),
    ],
)
def test_invalid_target_is_one_error(table_file, options, message):
    with pytest.raises(InputError, match=message) as error:
        load_dataset(table_file, options)
    assert len(error.value.problems) == 1


def test_target_of_a_cross_table_is_an_attribute(tmp_path):
    (file := tmp_path / "animals.csv").write_text(",Flies,swims\nduck,x,x\ncarp,,x\nowl,x,\n")
    project = load_project(file, load_option_models(), target="flies")
    assert project.datasets["animals"].target == "Flies"


def test_target_argument_needs_a_single_context(table_file):
    file = table_file.with_name("fcasite.yaml")
    file.write_text("contexts: {first: games.csv, second: games.csv}")
    with pytest.raises(InputError, match="2 contexts"):
        load_project(file, load_option_models(), target="won")


def test_target_is_part_of_the_cache_key(table_file, tmp_path):
    for target in (None, "won"):
        result = fcasite.build(table_file, tmp_path / "site", target=target, cache=tmp_path / "c")
        assert any("--target" in note.fix for note in result.notes) == (target is None)


def test_new_writes_the_target(table_file, tmp_path):
    arguments = [str(table_file), "-o", str(tmp_path), "--target", "PRICE INDEX"]
    assert CliRunner().invoke(run_new, arguments).exit_code == 0
    assert load_project(tmp_path, load_option_models()).datasets["games"].target == "price index"
