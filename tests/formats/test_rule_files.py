import subprocess

import pytest
from programs import require_program
from sites import PLANETS, SPECIAL_NAMES

import fcasite
from fcasite import FcasiteWarning, InputError, Rules

EXTENSIONS = ["txt", "csv", "json", "tex", "arules.csv"]
NAMES = [*SPECIAL_NAMES, "a -> b", "#1", "{x}", "premise", "-3--2", "Rain ≥ 200", r"\hfill", "[1]"]


def read_rule_texts(tmp_path, content, name="rules.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(map(str, fcasite.read_rules(tmp_path / name, **options)))


def to_side_sets(rules):
    return [(set(rule.premise), set(rule.conclusion)) for rule in rules]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_written_stem_base_round_trips(tmp_path, extension):
    base = fcasite.read_context(PLANETS).stem_base()
    for rules in (base, base.take(base.supports > 0)):
        fcasite.write_rules(rules, tmp_path / f"rules.{extension}")
        assert to_side_sets(fcasite.read_rules(tmp_path / f"rules.{extension}")) == to_side_sets(
            rules
        )


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_read_rules_from_empty_file_warns(tmp_path, extension):
    fcasite.write_rules([], tmp_path / f"rules.{extension}")
    with pytest.warns(FcasiteWarning, match="no rules"):
        assert not fcasite.read_rules(tmp_path / f"rules.{extension}")


@pytest.mark.parametrize("extension", EXTENSIONS[:4])
@pytest.mark.parametrize("first", ["premise", "{x}", "[1]", "#1"])
def test_written_rules_with_special_names_round_trip(tmp_path, extension, first):
    rules = Rules.of(
        [([first], NAMES[:2]), ([], NAMES), *(([name], ["z", "{x}"]) for name in NAMES)]
    )
    fcasite.write_rules(rules, tmp_path / f"rules.{extension}")
    assert to_side_sets(fcasite.read_rules(tmp_path / f"rules.{extension}")) == to_side_sets(rules)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_read_rules_below_min_confidence_drops_them(tmp_path, extension):
    rules, file = fcasite.read_context(PLANETS).frequent_rules(2, 0.5), tmp_path / f"r.{extension}"
    fcasite.write_rules(rules, file)
    with pytest.warns(FcasiteWarning, match="have exceptions"):
        assert to_side_sets(fcasite.read_rules(file)) == to_side_sets(
            rule for rule in rules if rule.confidence == 1
        )
    assert len(fcasite.read_rules(file, min_confidence="50%")) == len(rules)


@pytest.mark.parametrize(
    "content",
    [
        '"rules","support","confidence"\n"{} => {c}",1,1\n"{a=1,b=[2,3)} => {d}",0.5,1\n',
        '"rules" "support" "confidence"\n"1" "{} => {c}" 1 1\n"2" "{a=1,b=[2,3)} => {d}" 0.5 1\n',
        '"rules","support","confidence"\n"1","{} => {c}",1,1\n"2","{a=1,b=[2,3)} => {d}",0.5,1\n',
        '"";"LHS";"RHS";"confidence"\r\n"1";"{}";"{c}";1,0\r\n"2";"{a=1,b=[2,3)}";"{d}";1,0\r\n',
        "Implication set with 2 implications.\nRule 1: {} -> {c}\nRule 2: {a=1, b=[2,3)} -> {d}\n",
        "\ufeff# Ours\r\n\r\n → c\r\na=1 , “b=[2,3)” => d",
        '-> c\na=1, "b=[2,3)" -> d\n'.encode("utf-16"),
        'Our rules\n\nNote; Premise ; Conclusion\nx;;c\n\ny;"a=1, ""b=[2,3)""";d\n',
    ],
)
def test_read_rules_from_file_variants_returns_same_rules(tmp_path, content):
    assert read_rule_texts(tmp_path, content) == ["-> c", 'a=1, "b=[2,3)" -> d']


def test_write_arules_uses_relative_measures(tmp_path):
    rules = fcasite.read_context(PLANETS).stem_base().filter(premise=["near"]).take([0])
    fcasite.write_rules(rules, tmp_path / "out.csv", "arules")
    header, row = (tmp_path / "out.csv").read_text().splitlines()
    assert header == "rules,support,confidence,coverage,lift,count"
    assert row == f"{{near}} => {{small}},{4 / 9},1.0,{4 / 9},1.8,4"
    with pytest.raises(InputError, match="cannot represent"):
        fcasite.write_rules(Rules.of(['"a, b" -> c']), tmp_path / "out.csv", "arules")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a -> b\n\na b\nc ->\n", r"(?s)rules.csv:3: .*no arrow.*rules.csv:4: .*nothing after"),
        ("[1] {a} => {b} 0.3 0.8\n", "follows the rule"),
        ("premise,conclusion\na,b,c\n", ":2: This row is longer"),
        ("premise,conclusion\na,\n", ":2: .*has no conclusion"),
        ("premise,then\na,b\n", "has no rule columns"),
        ('{"rules": [{"premise": "a", "conclusion": ["b"]}]}', "list of names"),
        ('{"version": 2, "rules": []}', "later version"),
        ('{"rules": [', "not JSON"),
    ],
)
def test_read_rules_with_invalid_content_reports_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_rule_texts(tmp_path, content)


def test_read_rules_with_unknown_attribute_suggests_name(tmp_path):
    with pytest.raises(InputError, match=r':2: .*Did you mean "moon"'):
        read_rule_texts(tmp_path, "far -> moon\nfar -> mon", attributes=["far", "moon"])


@require_program("pdflatex")
def test_written_latex_rules_compile(tmp_path):
    names = [name for name in NAMES if name != "日本語"]
    fcasite.write_rules([fcasite.Rule((name,), ("⊥",)) for name in names], tmp_path / "rules.tex")
    (tmp_path / "all.tex").write_text(
        r"\documentclass{article}\begin{document}\input{rules}\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-draftmode", "all.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
