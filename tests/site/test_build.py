import json
import posixpath
import re
import sys

import pytest
from programs import run_process
from sites import (
    EXAMPLES,
    PLANETS,
    PLANETS_PROJECT,
    SPECIAL_NAMES,
    build_site,
    format_contranominal,
    format_cross_table,
    read_csv,
    read_summary,
    read_tree,
)

from fcasite.errors import InputError
from fcasite.pipeline.build import build
from fcasite.site.markup import rewrite_attributes


@pytest.mark.parametrize(
    ("example", "concepts", "edges", "implications"),
    [
        ("planets", 12, 18, 10),
        ("integers", 14, 23, 5),
        ("living_beings", 19, 32, 10),
    ],
)
def test_build_of_example_gives_published_counts(tmp_path, example, concepts, edges, implications):
    build(EXAMPLES / example, tmp_path)
    entries = read_summary(tmp_path)["analyses"].values()
    by_type = {entry["type"]: entry for entry in entries}
    assert (by_type["lattice"]["concepts"], by_type["lattice"]["edges"]) == (concepts, edges)
    assert by_type["implications"]["implications"] == implications
    assert all(entry["complete"] and (tmp_path / entry["page"]).is_file() for entry in entries)


def test_build_of_mushroom_completes_within_default_budget(tmp_path, corpus):
    project = f"""
        contexts:
          mushroom: {{source: "{corpus.as_posix()}/tables/mushroom.csv", scales: nominal}}
        analyses:
          groups: {{type: lattice}}
          rules: {{type: implications, background: none}}
          columns: {{type: dependencies}}
    """
    analyses = build_site(tmp_path, project).summary["analyses"]
    assert (analyses["groups"]["concepts"], analyses["groups"]["edges"]) == (238_710, 1_370_991)
    assert analyses["rules"]["implications"] == 2_323
    assert all(entry["complete"] for entry in analyses.values())
    page = (tmp_path / "site" / analyses["groups"]["page"]).read_text(encoding="utf-8")
    assert "The diagram shows only" in page
    assert "10,000 largest of the 238,710" in page


def test_build_of_bare_table_runs_default_analyses_with_proposed_scales(tmp_path):
    result = build(EXAMPLES / "tortoises" / "tortoises.csv", tmp_path)
    types = [entry["type"] for entry in result.summary["analyses"].values()]
    assert types == ["lattice", "implications", "dependencies"]
    assert "were proposed" in (tmp_path / "contexts/tortoises/index.html").read_text(
        encoding="utf-8"
    )


def test_declared_analysis_over_budget_raises_and_keeps_previous_site(tmp_path):
    project = "contexts: {wide: wide.csv}\nanalyses:\n  all: {type: lattice, budget: 1000000}\n"
    build_site(tmp_path, project, {"wide.csv": format_contranominal(3)})
    before = read_tree(tmp_path / "site")
    with pytest.raises(InputError) as caught:
        build_site(tmp_path, project, {"wide.csv": format_contranominal(30)})
    (problem,) = caught.value.problems
    assert problem.line == 3
    assert "min_support" in problem.fix
    assert "budget" in problem.fix
    assert read_tree(tmp_path / "site") == before


def test_automatic_analysis_over_budget_reports_omission(tmp_path, monkeypatch):
    monkeypatch.setattr("fcasite.analyses.plan.AUTOMATIC_STEPS", 5_000_000)
    result = build_site(
        tmp_path, "contexts: {wide: wide.csv}", {"wide.csv": format_contranominal(30)}
    )
    entry = result.summary["analyses"]["wide-lattice"]
    assert not entry["complete"]
    assert 1 < entry["concepts"] < 2**30
    assert "a part, not the whole" in (tmp_path / "site" / entry["page"]).read_text(
        encoding="utf-8"
    )
    assert any("wide-lattice" in note.cause for note in result.notes)


def test_site_links_are_relative_and_resolve(tmp_path):
    build(EXAMPLES / "penguins", tmp_path)
    files, links = read_tree(tmp_path), set()
    for path in (path for path in files if path.endswith(".html")):

        def record_link(tag, name, link, path=path):
            if target := link.partition("#")[0]:
                links.add(posixpath.normpath(posixpath.join(posixpath.dirname(path), target)))
            return link

        rewrite_attributes(files[path].decode(), ["href", "src"], record_link)
    assert "assets/fcasite.css" in links
    assert links <= files.keys()
    assert not any(str(EXAMPLES).encode() in content for content in files.values())


def test_build_with_different_hash_seeds_gives_same_bytes(tmp_path):
    script = """if True:
        import fcasite, sys
        for name in ("site", "single"):
            fcasite.build(sys.argv[1], f"out/{name}", single_file=name == "single", cache="cache")
    """
    for seed in "12":
        (tmp_path / seed).mkdir()
        program = sys.executable, "-c", script, EXAMPLES / "penguins"
        run_process(*program, cwd=tmp_path / seed, PYTHONHASHSEED=seed)
    first, second = (read_tree(tmp_path / seed / "out") for seed in "12")
    assert "single/index.html" in first
    assert first == second


def test_build_with_markup_in_names_escapes_them(tmp_path):
    table = format_cross_table(
        [[g >= m for m in range(10)] for g in range(10)], SPECIAL_NAMES, SPECIAL_NAMES
    )
    analyses = {name: {"type": "lattice"} for name in [*SPECIAL_NAMES, "con"]}
    project = json.dumps(
        {"title": SPECIAL_NAMES[0], "contexts": {"../x": "t.csv"}, "analyses": analyses},
        ensure_ascii=False,
    )
    result = build_site(tmp_path, project, {"t.csv": table})
    pages = [entry["page"] for entry in result.summary["analyses"].values()]
    assert len({page.lower() for page in pages}) == len(analyses)
    files = read_tree(tmp_path / "site")
    markup = b"".join(files[path] for path in files if path.endswith((".html", ".svg")))
    assert b"&lt;script&gt;throw" in markup and b"&lt;img src=x" in markup
    assert not re.search(rb"<script>throw|<img src=x", markup)
    tables = [read_csv(tmp_path / "site" / path) for path in files if path.endswith(".csv")]
    cells = [cell for rows in tables for row in rows for cell in row]
    assert any("=" in cell[:2] for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("shape", ["0\n0\n\n", "1\n1\n\ng\nm\nX\n", "1\n0\n\ng\n\n", "0\n1\n\nm\n"])
def test_build_of_degenerate_context_has_one_concept(tmp_path, shape):
    result = build_site(tmp_path, "contexts: {tiny: t.cxt}", {"t.cxt": f"B\n\n{shape}"})
    assert result.summary["analyses"]["tiny-lattice"]["concepts"] == 1


def test_table_download_has_all_rows(tmp_path):
    build_site(tmp_path, "contexts: {wide: wide.csv}", {"wide.csv": format_contranominal(7)})
    header, *rows = read_csv(tmp_path / "site/analyses/wide-lattice/concepts.csv")
    assert header == ["intent", "extent", "support"]
    assert len({row[0] for row in rows}) == 2**7


def test_single_file_build_has_no_external_link(tmp_path):
    build_site(tmp_path, PLANETS_PROJECT)
    build_site(tmp_path, PLANETS_PROJECT, single_file=True)
    visible = [path for path in read_tree(tmp_path / "site") if not path.startswith(".")]
    assert sorted(visible) == ["index.html", "summary.json"]
    page = (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert {link[:1] for link in re.findall(r' (?:href|src)="(?!data:)([^"]*)"', page)} == {"#"}


def test_build_over_its_input_raises_and_keeps_input(tmp_path):
    (tmp_path / "summary.json").write_bytes(PLANETS.read_bytes())
    with pytest.raises(InputError, match="one of its inputs"):
        build(tmp_path / "summary.json", tmp_path)
    assert (tmp_path / "summary.json").read_bytes() == PLANETS.read_bytes()
