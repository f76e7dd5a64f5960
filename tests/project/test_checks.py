import json

import pytest
from sites import read_csv, write_files

import fcasite
from fcasite import InputError

PETS = """
Name,Kind,Weight,Owner,Town
Tom,cat,4,Ann,Ulm
Rex,dog,30,Ann,Ulm
Pip,dog,3,Bob,Jena
Max,dog,,Ann,Kiel
Bo,dog,25,Bob,
Who,,2,,Jena
"""
PROJECT = """
contexts:
  pets:
    source: pets.csv
    objects: Name
    scales:
      Kind: nominal
      Weight: {type: ordinal, thresholds: [10]}
"""


@pytest.fixture
def check(tmp_path):
    def run_checks(*entries, project=PROJECT):
        check_lines = "".join(f"  - {entry}\n" for entry in entries)
        write_files(
            tmp_path, {"fcasite.yaml": f"{project}checks:\n{check_lines}", "pets.csv": PETS}
        )
        return fcasite.check(tmp_path)

    return run_checks


def test_check_reports_counterexamples_and_undecided_rows_separately(check):
    result = check("dog -> Weight >= 10")
    ((failure,), (note,)) = result.failures, [n for n in result.notes if "check" in n.cause]
    assert failure.line == 9
    assert failure.cause == 'The check "Kind: dog -> Weight ≥ 10" fails.'
    assert failure.fix == 'Counterexamples: "Pip".'
    assert note.fix == 'Undecided: "Max", "Who".'


@pytest.mark.parametrize(
    ("entry", "outcome"),
    [
        ("Weight >= 10 -> dog", "holds"),
        ("{rule: dog -> >= 10, min_confidence: 66%}", "holds"),
        ("{rule: dog -> >= 10, min_confidence: 67%}", "fails"),
        ("cat, Weight >= 10 -> never", "holds"),
        ("{rule: [dog, Weight >= 10 -> never]}", "fails"),
        ("cat, Weight >= 10 -> dog", "untested"),
        ("dependency: Town -> Owner", "holds"),
        ("dependency: owner -> town", "fails"),
        ("{dependency: Owner -> Town, min_confidence: 75%}", "holds"),
        ("{dependency: Owner -> Town, min_confidence: 76%}", "fails"),
        ("dependency: Name -> Kind, Town", "untested"),
    ],
)
def test_check_returns_expected_outcome(check, entry, outcome):
    result = check(entry)
    assert result.checks[0].verdict.outcome == outcome
    assert len(result.failures) == (outcome == "fails")
    assert len(result.warnings) == (outcome == "untested")


def test_failed_dependency_check_names_both_rows(check):
    result = check("dependency: Owner -> Town")
    assert result.failures[0].fix == 'Counterexamples: "Max" against "Tom".'
    assert result.notes[-1].fix == 'Undecided: "Bo", "Who".'


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("dgo -> cat", 'Did you mean "dog"'),
        ("dog -> nevr", 'no attribute "nevr"'),
        ("dog ->", "nothing after its arrow"),
        ("dependency: Twon -> Owner", 'Did you mean "Town"'),
        ("{rule: dog -> cat, Weight >= 10}", "no option"),
        ("{context: pest, rule: dog -> cat}", 'Did you mean "pets"'),
        ("dependancy: Town -> Owner", 'Did you mean "dependency"'),
        ("{title: Nothing}", "either rule: or dependency:"),
        ("{rule: dog -> cat, min_confidence: 90}", "not a fraction"),
    ],
)
def test_invalid_check_raises_input_error(check, entry, message):
    with pytest.raises(InputError, match=f"fcasite.yaml:9: .*{message}"):
        check(entry)


def test_rule_check_with_proposed_scales_raises_input_error(check):
    with pytest.raises(InputError, match="proposed scales"):
        check("dog -> cat", project="contexts: {pets: pets.csv}\n")


def test_failed_check_exits_1_and_site_lists_counterexamples(check, cli, tmp_path):
    check("dog -> Weight >= 10", "Weight >= 10 -> dog")
    result = cli("check")
    assert (result.exit_code, result.stdout) == (1, "Checks: 1 passed, 1 failed.\n")
    assert not (tmp_path / "site").exists()
    for _ in ("computed", "cached"):
        build_result = cli("build", "--cache", "cache")
        assert build_result.exit_code == 1
        assert 'Counterexamples: "Pip"' in build_result.stderr
    entry = json.loads((tmp_path / "site/summary.json").read_text())["analyses"]["pets-checks"]
    assert (entry["checks"], entry["failed"]) == (2, 1)
    page = tmp_path / "site" / entry["page"]
    assert "One counterexample" in page.read_text(encoding="utf-8")
    assert ["Kind: dog -> Weight ≥ 10", "Pip", "counterexample"] in read_csv(
        page.with_name("cases.csv")
    )


def test_check_warning_exits_1_only_with_strict(check, cli):
    check("cat, Weight >= 10 -> dog")
    assert (cli("check").exit_code, cli("check", "--strict").exit_code) == (0, 1)


def test_failed_check_omits_hidden_object_names(check, cli, tmp_path):
    result = check("dog -> Weight >= 10", project=PROJECT + "    hide_objects: true\n")
    assert result.failures[0].fix == "Counterexamples: row 3 (line 4)."
    cli("build")
    pages = list((tmp_path / "site/analyses/pets-checks").iterdir())
    assert pages
    assert not any(b"Pip" in file.read_bytes() for file in pages)


def test_check_on_fuzzy_context_names_counterexample(tmp_path):
    project = """
        contexts: {ward: {source: ward.csv, logic: goedel}}
        checks: [fever >= 0.5 -> pain >= 0.5, pain >= 0.5 -> fever >= 0.5]
    """
    write_files(
        tmp_path, {"fcasite.yaml": project, "ward.csv": ",pain,fever\nAnn,1,0.5\nBob,0.5,0"}
    )
    (failure,) = fcasite.check(tmp_path).failures
    assert "Bob" in failure.fix
    assert "Ann" not in failure.fix


@pytest.mark.parametrize(
    ("degrees", "min_confidence", "outcome"),
    [(["0.7"], "70%", "holds"), (["0.7"], "71%", "fails"), (["1", "0.4"], "70%", "holds")],
)
def test_fuzzy_check_at_exact_min_confidence_holds(check, degrees, min_confidence, outcome):
    rows = ", ".join(f"[g{n}, 1, {degree}]" for n, degree in enumerate(degrees))
    project = f'contexts:\n  c: {{logic: goedel, table: [["", p, q], {rows}]}}\n'
    (check_result,) = check(
        f"{{rule: p -> q, min_confidence: {min_confidence}}}", project=project
    ).checks
    assert check_result.verdict.outcome == outcome


@pytest.mark.parametrize("extra_yaml", ["", "  part: {from: all}\n"])
@pytest.mark.parametrize("scales", ["auto", "{Team: nominal}"])
def test_dependency_check_with_missing_cell_in_unscaled_column_is_undecided(
    check, scales, extra_yaml
):
    table = "[[Mail, Team], [a@x.org, red], [a@x.org, red], [NA, red], [NA, tan]]"
    project = f"contexts:\n  all: {{table: {table}, missing: NA, scales: {scales}}}\n{extra_yaml}"
    entry = f"{{context: {'part' if extra_yaml else 'all'}, dependency: Mail -> Team}}"
    (check_result,) = check(entry, project=project).checks
    assert (check_result.verdict.outcome, check_result.verdict.undecided.tolist()) == (
        "holds",
        [2, 3],
    )


@pytest.mark.parametrize("entry", ["Weight >= 10 -> Kind: dog", "Kind: cat, Weight >= 10 -> never"])
def test_check_accepts_unquoted_qualified_attribute(check, entry):
    assert check(entry).checks[0].verdict.outcome == "holds"


def test_changed_check_recomputes_only_the_checks_page(check, tmp_path):
    computed_names = []
    for rule in ("Weight >= 10 -> dog", "cat, Weight >= 10 -> never"):
        check(rule)
        build = fcasite.build(tmp_path, tmp_path / "site", cache=tmp_path / "cache")
        computed_names.append(build.computed)
    assert "pets-lattice" in computed_names[0]
    assert computed_names[1] == ("pets-checks",)
