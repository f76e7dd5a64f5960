import re

import numpy as np
import pytest
from sites import (
    EXAMPLES,
    PLANETS,
    SPECIAL_NAMES,
    build_site,
    format_contranominal,
    format_cross_table,
    read_csv,
    read_summary,
    read_tree,
)

from fcasite import InputError, build, check

PLANTS = (EXAMPLES / "houseplants" / "plants.csv").read_text(encoding="utf-8")
FUZZY = "contexts: {plants: {source: t.csv, logic: goedel, grades: [none, mild, severe]}}\n"


def build_project(directory, project, table=None):
    return build_site(directory, project, {"t.csv": table} if table else {}).index.parent


def build_analysis(directory, options, source=PLANETS):
    project = f"contexts: {{c: '{source.as_posix()}'}}\nanalyses: {{a: {{{options}}}}}"
    site = build_project(directory, project)
    return read_summary(site)["analyses"]["a"], site / "analyses" / "a"


def test_fuzzy_build_of_cobre32_gives_published_counts(tmp_path, corpus):
    source = (corpus / "graded" / "cobre32.csv").as_posix()
    summary = read_summary(
        build_project(tmp_path, f"contexts: {{c: {{source: '{source}', logic: goedel}}}}")
    )
    lattice, rules = summary["analyses"].values()
    assert summary["contexts"]["c"].items() >= {"objects": 105, "attributes": 32}.items()
    assert (lattice["concepts"], lattice["edges"], rules["implications"]) == (14_706, 65_350, 985)


def test_fuzzy_build_of_cobre61_narrows_to_budget(tmp_path, corpus):
    source = (corpus / "graded" / "cobre61.csv").as_posix()
    summary = read_summary(
        build_project(tmp_path, f"contexts: {{c: {{source: '{source}', logic: goedel}}}}")
    )
    assert summary["contexts"]["c"].items() >= {"objects": 105, "attributes": 61}.items()
    assert len(summary["analyses"]) == 2
    for result in summary["analyses"].values():
        assert not result["complete"] and 0 < result["min_support"] < 105


def test_fuzzy_site_shows_highest_grades_and_degree_sums(tmp_path):
    site = build_project(tmp_path, FUZZY + "checks: [long stems >= mild -> short of light]", PLANTS)
    concepts = read_csv(site / "analyses" / "plants-lattice" / "concepts.csv")
    members = "Aloe, Monstera (0.5), Orchid, Pothos (0.5), Rubber plant (0.5)"
    assert ["wet soil ≥ severe", members, "3.5"] in concepts
    for row in concepts + read_csv(site / "analyses" / "plants-implications" / "rules.csv"):
        for names in (re.sub(r" ≥ \w+| \(0.5\)", "", cell).split(", ") for cell in row):
            assert len(set(names)) == len(names)
    rules = read_csv(site / "analyses" / "plants-implications" / "rules.csv")
    assert rules[1][1].split(" ≥")[0] not in rules[1][0]
    table = read_csv(site / "contexts" / "plants" / "table.csv")
    assert (len(table), table[1][:4]) == (13, ["Basil", "0", "1", "0.5"])
    pages = [text.decode() for name, text in read_tree(site).items() if name.endswith(".html")]
    assert any("8 attributes" in page for page in pages)
    assert not any(re.search(r"of 24\b|\b24 (objects|rows)|\b16 attributes", p) for p in pages)


def test_failed_fuzzy_check_names_objects_with_degrees(tmp_path):
    project = FUZZY + "checks: [wet soil >= severe -> overwatered]"
    (failure,) = build_site(tmp_path, project, {"t.csv": PLANTS}).failures
    assert failure.fix == 'Counterexamples: "Rubber plant (0.5)".'


@pytest.mark.parametrize("kind", ["factors", "associations", "implications, base: proper-premises"])
def test_crisp_only_analysis_of_fuzzy_context_raises(tmp_path, kind):
    with pytest.raises(InputError, match=r"fcasite.yaml:2: .* is a fuzzy context"):
        build_project(tmp_path, FUZZY + f"analyses: {{a: {{type: {kind}}}}}", PLANTS)
    with pytest.raises(InputError, match="is a fuzzy context"):
        check(tmp_path)


@pytest.mark.parametrize("base", ["proper-premises", "minimal-generators"])
def test_direct_base_of_degrees_without_logic_is_computed(tmp_path, base):
    analyses = f"{{a: {{type: implications, base: {base}}}}}"
    project = f"contexts: {{c: {{source: t.csv, kind: degrees}}}}\nanalyses: {analyses}"
    site = build_project(tmp_path, project, "n,p,q\na,1,1\nb,1,1\nc,0,1\nd,0,0\n")
    assert read_csv(site / "analyses/a/rules.csv")[1:] == [["p", "q", "2"]]


def test_graded_analysis_of_patients_gives_expected_lattices(tmp_path):
    site = build(EXAMPLES / "patients", tmp_path / "site").index.parent
    lattices = read_summary(site)["analyses"]["thresholds"]["lattices"]
    assert [tuple(lattice.values()) for lattice in lattices] == [
        (0.1, 2, 1), (0.3, 5, 5), (0.5, 7, 8), (0.7, 7, 9), (0.8, 5, 6), (1, 5, 6)
    ]  # fmt: skip
    rows = read_csv(site / "analyses" / "thresholds" / "concepts-3.csv")
    assert ["S2, S3", "P2, P3", "2", "3", "3"] in rows


def test_graded_analysis_of_continuous_degrees_cuts_unrounded_values(tmp_path):
    degrees = np.random.default_rng(0).random((30, 3)).round(5)
    table = "a,b,c\n" + "\n".join(",".join(map(str, row)) for row in degrees)
    analyses = "analyses: {a: {type: graded}, b: {type: graded, thresholds: [0.45, 1/3]}}"
    site = build_project(tmp_path, "contexts: {c: t.csv}\n" + analyses, table)
    tenths, explicit = read_summary(site)["analyses"].values()
    assert tenths["thresholds"] == 10
    assert [lattice["threshold"] for lattice in explicit["lattices"]] == [1 / 3, 0.45]
    supports = {row[0]: row[2] for row in read_csv(site / "analyses" / "b" / "concepts-2.csv")}
    assert int(supports["a"]) == (degrees[:, 0] >= 0.45).sum()


@pytest.mark.parametrize(
    ("options", "message"),
    [("thresholds: [2]", '"2" is not a degree'), ("object_ranks: {P1: 2}", '"P2" has no rank')],
)
def test_graded_analysis_with_invalid_option_reports_line(tmp_path, options, message):
    context = "contexts: {c: {source: t.csv, objects: Patient}}"
    table = (EXAMPLES / "patients" / "patients.csv").read_text(encoding="utf-8")
    with pytest.raises(InputError, match=f"fcasite.yaml:2: .*{message}"):
        build_project(tmp_path, f"{context}\nanalyses: {{a: {{type: graded, {options}}}}}", table)


def test_factors_with_limit_stop_at_limit(tmp_path):
    assert build_analysis(tmp_path, "type: factors")[0]["coverage"] == 1
    summary, directory = build_analysis(tmp_path, "type: factors, coverage: 50%")
    coverages = [float(row[-1]) for row in read_csv(directory / "factors.csv")[1:]]
    assert coverages[-2] < 0.5 <= coverages[-1] == summary["coverage"]
    assert build_analysis(tmp_path, "type: factors, max_factors: 1")[0]["factors"] == 1


@pytest.mark.parametrize("measure", ["stability", "separation", "lift"])
def test_lattice_with_measure_sorts_and_filters_concepts(tmp_path, measure):
    _, directory = build_analysis(tmp_path, f"type: lattice, rank_by: {measure}")
    header, *ranked = read_csv(directory / "concepts.csv")
    scores = [float(row[-1]) for row in ranked]
    assert (header[-1], len(ranked), scores) == (measure, 11, sorted(scores, reverse=True))
    minimum = scores[4] - 0.001
    summary, directory = build_analysis(tmp_path, f"type: lattice, min_{measure}: {minimum}")
    expected_rows = sorted(row for row in ranked if float(row[-1]) >= minimum)
    assert sorted(read_csv(directory / "concepts.csv")[1:]) == expected_rows
    assert (summary["concepts"], summary["kept"]) == (12, len(expected_rows))


def test_stability_over_budget_is_listed_as_bounds(tmp_path):
    matrix = np.random.default_rng(0).random((22, 30)) < 0.8
    analyses = "analyses: {a: {type: lattice, min_support: 17, measures: stability, budget: 2e5}}"
    site = build_project(
        tmp_path, "contexts: {c: t.csv}\n" + analyses, format_cross_table(matrix.tolist())
    )
    header, *rows = read_csv(site / "analyses" / "a" / "concepts.csv")
    assert header[-2:] == ["stability_low", "stability_high"]
    assert rows
    assert all(float(low) <= float(high) for *_, low, high in rows)


def test_context_page_lists_reducible_objects_and_attributes(tmp_path):
    matrix = [[1, 1, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 0], [1, 1, 1, 1]]
    directory = (
        build_project(tmp_path, "contexts: {c: t.csv}", format_cross_table(matrix))
        / "contexts"
        / "c"
    )
    assert read_csv(directory / "spare-objects.csv")[1:] == [
        ["g3", "object_combined", "g0, g2"],
        ["g4", "object_full", ""],
        ["g1", "object_same", "g0"],
    ]
    assert read_csv(directory / "spare-attributes.csv")[1:] == [
        ["m0", "attribute_full", ""],
        ["m3", "attribute_combined", "m1, m2"],
    ]


def test_context_page_of_large_table_reports_omitted_cells(tmp_path):
    project = "contexts: {c: t.csv}\nanalyses: {}"
    page = (
        build_project(tmp_path, project, format_contranominal(300)) / "contexts/c/index.html"
    ).read_text()
    for note in ("240 of the 300 rows", "120 commonest", "too large to show its arrow"):
        assert note in page


@pytest.mark.parametrize("table", ["a\n", "a\n0\n", "a,b,c\n1,1,1\n1,1,1\n1,1,1\n"])
@pytest.mark.parametrize(
    ("options", "kind"), [("kind: cross", "factors"), ("logic: goedel", "graded")]
)
def test_build_of_degenerate_table_counts_objects(tmp_path, table, options, kind):
    analyses = f"analyses: {{a: {{type: {kind}}}, b: {{type: lattice, rank_by: lift}}}}"
    site = build_project(
        tmp_path, f"contexts: {{c: {{source: t.csv, {options}}}}}\n{analyses}", table
    )
    assert read_summary(site)["contexts"]["c"]["objects"] == table.count("\n") - 1


def test_grid_with_markup_in_names_escapes_them(tmp_path):
    table = format_cross_table(np.tri(len(SPECIAL_NAMES)).tolist(), SPECIAL_NAMES, SPECIAL_NAMES)
    site = build_project(tmp_path, "contexts: {c: t.csv}\nanalyses: {a: {type: factors}}", table)
    for page in ("contexts/c/index.html", "analyses/a/index.html"):
        html = (site / page).read_text(encoding="utf-8")
        assert "日本語" in html and "<img src=x" not in html and "<script>throw" not in html
