import pytest
from sites import EXAMPLES, PLANETS, build_site, read_csv

import fcasite
from fcasite import InputError
from fcasite.analyses import implications

SOURCE = f'source: "{PLANETS.as_posix()}"'
BIRDS = "Name,Kind,Flies\nTux,penguin,no\nPingu,penguin,\nJay,crow,yes\nKay,crow,yes\nMay,,no\n"


@pytest.fixture
def build_rule_page(tmp_path):
    """A function that builds one analysis, and returns its summary and a reader of its files."""

    def build_analysis(options, context=SOURCE, files=(), extra_yaml=""):
        project = f"contexts:\n  data: {{{context}}}\nanalyses:\n  it: {{{options}}}\n{extra_yaml}"
        build = build_site(tmp_path, project, files)
        directory = tmp_path / "site/analyses/it"

        def read_file(name):
            path = directory / name
            return read_csv(path)[1:] if path.suffix == ".csv" else path.read_text(encoding="utf-8")

        return build.summary["analyses"]["it"] | {"warnings": build.warnings}, read_file

    return build_analysis


def test_implications_of_planets_are_shortened_and_sorted(build_rule_page, tmp_path):
    summary, read_file = build_rule_page("type: implications")
    assert (summary["implications"], summary["never_together"]) == (10, 5)
    assert read_file("rules.csv")[:2] == [["far", "moon", "5"], ["near", "small", "4"]]
    assert ["near, far"] in read_file("never.csv")
    base = fcasite.read_context(PLANETS).stem_base()
    for name in ("rules.txt", "rules.json", "rules.tex"):
        assert fcasite.read_rules(tmp_path / "site/analyses/it" / name).equivalent(base)


def test_implications_over_limit_shorten_best_supported_rules(
    build_rule_page, tmp_path, monkeypatch
):
    monkeypatch.setattr(implications, "_MAX_SHORTENED_RULES", 6)
    _, read_file = build_rule_page("type: implications")
    assert ["large", "far", "2"] in read_file("rules.csv")
    assert ["near, far"] not in read_file("never.csv")
    exported_rules = fcasite.read_rules(tmp_path / "site/analyses/it/rules.txt")
    assert exported_rules.equivalent(fcasite.read_context(PLANETS).stem_base())


def test_implications_of_tortoises_number_six(tmp_path):
    assert (
        fcasite.build(EXAMPLES / "tortoises", tmp_path).summary["analyses"]["rules"]["implications"]
        == 6
    )


def test_proper_premises_with_conclusion_filter_list_its_premises(build_rule_page):
    options = "type: implications, base: proper premises, conclusion: moon, max_length: 1"
    _, read_file = build_rule_page(options, extra_yaml="language: de")
    assert [row[0] for row in read_file("rules.csv")] == ["far", "medium", "large"]
    assert "echten Prämissen" in read_file("index.html")


def test_implications_with_simplify_list_steps(build_rule_page):
    summary, read_file = build_rule_page(
        "type: implications, base: minimal-generators, simplify: true"
    )
    steps = read_file("steps.csv")
    assert len(steps) == 5
    assert int(steps[0][1]) > int(steps[-1][2]) == summary["implications"]


@pytest.mark.parametrize("background", ["[far -> moon, 'near, far -> never']", "known.txt"])
def test_implications_with_background_subtract_and_list_it(build_rule_page, background):
    context = f"{SOURCE}, background: {background}"
    files = {"known.txt": "far -> moon\nnear, far -> never"}
    summary, read_file = build_rule_page("type: implications", context, files)
    assert summary["implications"] == 8
    assert (read_file("background.csv"), read_file("excluded.csv")) == (
        [["far", "moon"]],
        [["near, far"]],
    )
    assert (
        build_rule_page("type: implications, background: none", context, files)[0]["implications"]
        == 10
    )


def test_false_background_rule_raises_with_counterexamples(build_rule_page):
    with pytest.raises(InputError, match=r'fcasite.yaml:2: .*does not hold for "Earth", "Mars"'):
        build_rule_page("type: implications", f"{SOURCE}, background: moon -> far")


def test_imported_rules_are_split_into_valid_and_broken(build_rule_page):
    summary, read_file = build_rule_page(
        "type: implications, source: r.txt", files={"r.txt": "far -> moon\nmoon -> far"}
    )
    assert (read_file("rules.csv"), read_file("broken.csv")) == (
        [["far", "moon", "5"]],
        [["moon", "far", "2"]],
    )
    assert "contradicts 1" in summary["warnings"][0].cause


def test_implications_with_missing_cells_list_undecided_and_hidden_rules(build_rule_page):
    context = "source: b.csv, objects: Name, scales: nominal, background: penguin -> no"
    summary, read_file = build_rule_page("type: implications", context, {"b.csv": BIRDS})
    assert ["Kind: crow", "Flies: yes", "2", "1"] in read_file("rules.csv")
    assert ["Kind: penguin", "Flies: no", "1", "1"] in read_file("hidden.csv")
    assert "Cells are missing in" in read_file("index.html")
    assert "is not used" in summary["warnings"][0].cause


def test_associations_list_exceptions_by_name(build_rule_page):
    summary, read_file = build_rule_page("type: associations, min_support: 2, min_confidence: 25%")
    assert summary["rules"] == len(fcasite.read_context(PLANETS).associations(2, 0.25))
    assert ["small", "near", "4", "0.8", "1.8", "Pluto"] in read_file("rules.csv")
    exceptions = "Jupiter, Saturn, Uranus, Neptune"
    assert ["", "small", "5", str(5 / 9), "1.0", exceptions] in read_file("rules.csv")
    assert (summary["closed_itemsets"], len(read_file("maximal.csv"))) == (10, 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("type: implications, max_length: 2", "base: proper-premises"),
        ("type: implications, simplify: [generalise]", "The steps are"),
        ("type: implications, source: absent.txt", "no such file"),
        ("type: associations, conclusion: mon", 'Did you mean "moon"'),
        ("type: associations, max_length: 2", "base: all"),
        ("type: associations, base: all, budget: 100", "min_support"),
    ],
)
def test_rule_analysis_with_invalid_option_raises(build_rule_page, options, message):
    with pytest.raises(InputError, match=message):
        build_rule_page(options)


def test_rule_link_opens_counterexamples(build_rule_page, page, tmp_path):
    build_rule_page("type: associations, min_support: 4")
    page.goto((tmp_path / "site/analyses/it/index.html").as_uri())
    page.get_by_role("row").filter(has_text="Pluto").get_by_text("Evidence").click()
    assert "Pluto" in page.locator(".verdict").inner_text()
    assert not page.locator(".verdict-fails").count()
