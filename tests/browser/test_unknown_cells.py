"""No result in the browser treats an unknown cell as false."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from sites import build_site

BRIDGES = """\
name,river,lanes,material
B1,Y,?,wood
B2,Y,?,wood
B3,Y,?,iron
B4,A,2,wood
B5,A,2,iron
B6,A,?,iron
B7,M,4,steel
B8,M,2,steel
B9,M,?,wood
B10,M,2,?
B11,O,2,iron
"""
BRIDGES_PROJECT = """
language: {language}
contexts:
  t:
    source: t.csv
    objects: name
    scales: {{river: nominal, material: nominal, lanes: ordinal}}
    missing: ["?"]
    rename: {{"material: wood": timber}}
analyses: {{groups: lattice}}
"""
ASK, PROFILE = "contexts/t/ask.html", "contexts/t/profile.html"
GROUPS = "analyses/groups/index.html"


@pytest.fixture(scope="module")
def bridge_sites(tmp_path_factory):
    return {
        language: build_site(
            tmp_path_factory.mktemp("bridges"),
            BRIDGES_PROJECT.format(language=language),
            {"t.csv": BRIDGES},
        ).index.parent.as_uri()
        for language in ("en", "de")
    }


@pytest.fixture
def open_bridges(page, bridge_sites):
    def open_page(path, parameters=(), language="en"):
        page.goto(f"{bridge_sites[language]}/{path}#{urlencode(parameters, doseq=True)}")

    return open_page


def get_answer(page, title):
    return page.locator(".answer", has=page.get_by_role("heading", name=title))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "The data cannot tell: all 3 cells for lanes ≥ 4 are empty."),
        ("de", "Die Daten sagen nichts dazu: Alle 3 Zellen für lanes ≥ 4 sind leer."),
    ],
)
def test_target_unknown_for_all_matches_is_reported_as_undecidable(
    page, open_bridges, language, expected
):
    open_bridges(ASK, language=language)
    page.get_by_role("checkbox", name="Y 3").check()
    page.locator(".answers select").select_option(label="lanes ≥ 4")
    expect(page.locator(".answers")).to_contain_text(expected)
    expect(page.locator(".answers .fca-chip", has_text="lanes")).to_have_count(0)


def test_target_is_decided_by_known_cells_only(page, open_bridges):
    open_bridges(ASK, {"know": "river: A", "target": "lanes ≥ 4"})
    decision = get_answer(page, "What would decide it?")
    expect(decision).to_contain_text("holds for 0 of 2. For 1 more, the cell is empty")
    certain, uncertain = (get_answer(page, f"What none {verb}") for verb in ("of them", "is known"))
    expect(certain.locator(".fca-chip")).to_have_text(["material: steel"])
    expect(uncertain.locator(".fca-chip")).to_have_text(["lanes ≥ 4"])
    page.get_by_role("checkbox", name="timber").check()
    expect(decision).to_contain_text("It is settled: none of them has lanes ≥ 4.")


def test_rates_exclude_unknown_cells(page, open_bridges):
    open_bridges(ASK, {"know": "river: M"})
    expect(get_answer(page, "What is likely").locator(".answer-list > div")).to_have_text(
        ["material: steel2 of 3 (66.7%) · 1 unknown · 20% overall"]
    )
    open_bridges(PROFILE, {"attribute": "lanes ≥ 4"})
    expect(get_answer(page, "1 of 6 objects matches")).to_contain_text("is empty: 5 objects.")
    open_bridges(GROUPS, {"concept": "timber"})
    expect(page.locator(".fca-chosen-head")).to_contain_text("40% of the 10 for which it is known")


def test_empty_result_distinguishes_impossible_from_unknown(page, open_bridges):
    open_bridges(ASK, {"know": ["river: Y", "lanes ≥ 4"]})
    expect(get_answer(page, "No object is known to match")).to_contain_text("open for 3 objects")
    open_bridges(ASK, {"know": ["river: O", "lanes ≥ 4"]})
    expect(get_answer(page, "No object matches")).to_contain_text("Nothing in this data has")
    # B10 has no material, but it cannot have two.
    open_bridges(ASK, {"know": ["timber", "material: steel"]})
    expect(get_answer(page, "No object matches")).to_contain_text("has timber and material: steel")


@pytest.mark.parametrize(
    ("premise", "conclusion", "title"),
    [
        ("river: Y", "lanes ≥ 4", "The cells are empty, so the data cannot tell"),
        ("lanes ≥ 4", "material: steel", "Empty cells leave most cases undecided"),
        ("river: A", "lanes ≥ 4", "It does not hold"),
        ("lanes ≥ 4", "river: M", "It holds wherever the cells are filled"),
        ("material: steel", "river: M", "It holds in this data"),
        ("river: M", "material: steel", "It does not hold"),
    ],
)
def test_verdict_title_depends_on_counterexamples_and_unknown_cells(
    page, open_bridges, premise, conclusion, title
):
    open_bridges(ASK, {"if": premise, "then": conclusion})
    expect(page.locator(".verdict h3")).to_have_text(title)


def test_similar_objects_are_compared_on_cells_known_for_both(page, open_bridges):
    open_bridges(PROFILE, {"object": "B5"})
    expect(get_answer(page, "Most alike")).to_contain_text("B6is the same wherever both are known")
    open_bridges(PROFILE, {"object": "B1"})
    expect(get_answer(page, "Most alike")).to_contain_text("B2is the same wherever both are known")


def test_checklist_shows_renamed_attributes(page, open_bridges):
    open_bridges(ASK)
    labels = page.get_by_role("group", name="material").locator("label span")
    expect(labels).to_have_count(3)
    assert sorted(labels.all_inner_texts()) == ["iron", "steel", "timber"]


def test_comparison_with_unknown_cells_reports_no_difference(page, open_bridges):
    open_bridges(GROUPS, {"concept": "river: Y", "versus": "lanes ≥ 4"})
    undecided = page.locator(".fca-facet", has_text="empty cells leave it open for")
    expect(undecided.locator("div")).to_have_text(["lanes ≥ 4 3 unknown"])


def test_comparison_heading_names_both_concepts(page, penguins):
    fragment = urlencode({"concept": "Adelie"})
    page.goto(f"{penguins.as_uri()}/contexts/penguins/ask.html#{urlencode({'know': 'Adelie'})}")
    page.get_by_role("link", name="Show in the diagram").click()
    assert page.url.endswith(fragment)
    page.get_by_role("button", name="Compare with…").click()
    page.locator(".fca-label", has_text="Gentoo").click()
    heading = "True of all penguins with Gentoo, but not of all penguins with Adelie"
    difference = page.locator(".fca-facet", has_text=heading)
    expect(difference).to_contain_text(re.compile("Biscoe 44 of 152 in the other group"))


@pytest.mark.parametrize(
    ("light_count", "sentence", "evidence"),
    [
        (27, "73% of the 100 rows", "It holds in 73% of cases.*Of the 100 .*, 73 have"),
        (100, "None of the 100 rows", "100 of 300 objects match.*none of them has"),
    ],
)
def test_evidence_link_confirms_rate_with_same_totals(
    page, tmp_path, light_count, sentence, evidence
):
    other_count = 40 if light_count < 100 else 150
    rows = ["a,1"] * (100 - light_count) + ["a,0"] * light_count
    rows += [f"{'bc'[row % 2]},{int(row < other_count)}" for row in range(200)]
    files = {"t.csv": "\n".join(["group,heavy", *rows])}
    page.goto(build_site(tmp_path, "contexts: {t: {source: t.csv}}", files).index.as_uri())
    page.locator(".fca-findings li", has_text=sentence).get_by_role("link").click()
    expect(page.locator("main")).to_contain_text(re.compile(evidence, re.DOTALL))
    expect(page.locator("main")).not_to_contain_text("does not hold")


def test_evidence_link_confirms_approximate_finding_and_check(page, tmp_path):
    rows = ["a,heavy"] * 58 + ["a,light", "a,"] + ["b,light"] * 45 + ["b,heavy"] * 15
    project = """
        contexts: {t: {source: t.csv, scales: nominal}}
        checks:
          - {rule: "kind: a -> mass: heavy", min_confidence: 95%, title: Loose}
          - {rule: "kind: b -> mass: light", min_confidence: 70%, title: Looser}
        """
    index = build_site(tmp_path, project, {"t.csv": "\n".join(["kind,mass", *rows])}).index
    verdict = page.locator(".verdict")
    page.goto(index.as_uri())
    finding = page.locator(".fca-findings li", has_text="All but one of the 59 rows")
    finding.get_by_role("link").click()
    expect(page.locator(".verdict-holds h3")).to_have_text("It holds almost always")
    expect(verdict).to_contain_text("Of the 59 objects with kind: a for which it is known, 58 have")
    for title, counts, outcome in [
        ("Loose", (58, 59), "It holds almost always"),
        ("Looser", (45, 60), "It holds in 75% of cases"),
    ]:
        page.locator(".menu").get_by_role("link", name="Checks").click()
        card = page.locator(".check", has=page.get_by_role("heading", name=title, exact=True))
        expect(card).to_contain_text("{} of {}".format(*counts))
        card.get_by_role("link", name="Evidence").click()
        expect(page.locator(".verdict-holds h3")).to_have_text(outcome)
        expect(verdict).to_contain_text(
            re.compile("Of the {1} objects .*, {0} have".format(*counts))
        )
    # The threshold belongs to the linked rule, not to an edited one.
    page.get_by_role("button", name="Remove kind: b").click()
    page.get_by_label("Add a condition").select_option(label="kind: b")
    expect(page.locator(".verdict-fails h3")).to_have_text("It does not hold")
