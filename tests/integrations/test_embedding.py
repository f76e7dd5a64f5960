"""The same block in real builds of MkDocs, Zensical and Sphinx."""

import logging
import re
import sys
from xml.etree import ElementTree

import markdown
import pytest
from playwright.sync_api import expect
from programs import run_process
from sites import PLANETS, PLANETS_PROJECT, read_tree, write_files

PROJECT = {
    "report/fcasite.yaml": PLANETS_PROJECT.replace(PLANETS.as_posix(), "planets.cxt"),
    "report/planets.cxt": PLANETS.read_text(encoding="utf-8"),
}
MOONLESS_PLUTO = {"report/planets.cxt": PROJECT["report/planets.cxt"].replace("X...XX.", "X...X.X")}
PAGE = """
# Planets

There are `fcasite: groups.concepts` groups. [A link](#planets).

| the host's | table |
|---|---|
| a | b |

```fcasite
analysis: groups
caption: All groups
```

```fcasite
rules
```
"""
RST = """
Planets
=======

There are ``fcasite: groups.concepts`` groups.

.. fcasite::

   analysis: groups
   caption: All groups

.. fcasite:: rules
"""
MKDOCS = {
    "mkdocs.yml": """
        site_name: Host
        theme: {name: material, font: false}
        markdown_extensions:
          [pymdownx.superfences, pymdownx.inlinehilite, tables, {fcasite: {project: report}}]
    """,
    "docs/index.md": "# Home",
    "docs/guide/planets.md": PAGE,
}
SPHINX = {
    "conf.py": """
        extensions = ["myst_parser", "fcasite.sphinx"]
        myst_heading_anchors = 1
        html_favicon = "icon.svg"
        fcasite_project = "report"
        include_patterns = ["index.rst", "guide/*"]
    """,
    "index.rst": f"{RST}\n.. toctree::\n\n   guide/planets\n",
    "guide/planets.md": PAGE,
    "icon.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
}
HOSTS = {
    "mkdocs": (MKDOCS, ["build", "--strict"], ["guide/planets/index.html"]),
    "zensical": (MKDOCS, ["build", "--strict"], ["guide/planets/index.html"]),
    "sphinx": (SPHINX, ["-W", ".", "site"], ["guide/planets.html", "index.html"]),
}
STYLES_OUTSIDE_BLOCKS = """() => {
  const outside = [...document.querySelectorAll("html, body, body *:not(.fca, .fca *)")];
  const all = () => outside.map((element) => {
    const style = getComputedStyle(element);
    return ["color", "background", "font", "padding", "border", "display", "color-scheme"]
      .map((name) => style.getPropertyValue(name)).join();
  });
  const withOurs = all();
  document.querySelector("link[href$='embed.css']").sheet.disabled = true;
  return [withOurs, all()];
}"""


@pytest.mark.parametrize("host", HOSTS)
def test_blocks_are_interactive_style_isolated_and_rebuilt_on_change(tmp_path, page, publish, host):
    pytest.importorskip(host)
    files, arguments, paths = HOSTS[host]
    for changed_files, count in ((PROJECT | files, 12), (MOONLESS_PLUTO, 13)):
        write_files(tmp_path, changed_files)
        run_process(sys.executable, "-m", host, *arguments, cwd=tmp_path)
        for path in paths:
            page.goto(f"{publish(tmp_path / 'site')}/{path}")
            expect(page.locator("body")).to_contain_text(f"There are {count} groups.")
            page.locator(".fca-label", has_text="Earth").click()
            expect(page.locator(".fca-chosen")).to_contain_text("Mars")
            expect(page.locator(".fca-table[data-mounted]")).to_contain_text("moon")
    with_stylesheet, without_stylesheet = page.evaluate(STYLES_OUTSIDE_BLOCKS)
    assert with_stylesheet
    assert with_stylesheet == without_stylesheet
    links = page.locator(".fca a[href]").evaluate_all("all => all.map((a) => a.pathname)")
    assert links
    assert all((tmp_path / "site/fcasite" / x.partition("/fcasite/")[2]).is_file() for x in links)


def list_data_files(directory):
    return {path for path in read_tree(directory) if not path.startswith(("assets/", "."))}


def write_blocks(directory, host, blocks):
    """A site for `host` with a page for each block, and the command that builds it."""
    if host == "sphinx":
        files = {"conf.py": SPHINX["conf.py"], "icon.svg": SPHINX["icon.svg"]}
        files["index.rst"] = "Home\n====\n\n.. toctree::\n   :glob:\n\n   guide/*\n"
    else:
        files = {"mkdocs.yml": MKDOCS["mkdocs.yml"], "docs/index.md": "# Home"}
    prefix = "guide" if host == "sphinx" else "docs"
    for index, block in enumerate(blocks):
        files[f"{prefix}/{index}.md"] = f"# Page\n\n```fcasite\n{block}\n```\n"
    write_files(directory, PROJECT | files)
    return sys.executable, "-m", host, *HOSTS[host][1]


@pytest.mark.parametrize("host", HOSTS)
def test_blocks_of_rules_and_findings_publish_no_object_name(tmp_path, host):
    command = write_blocks(tmp_path, host, ["rules", "{context: planets, show: findings}"])
    run_process(*command, cwd=tmp_path)
    site = read_tree(tmp_path / "site")
    assert [path for path in site if b"Mercury" in site[path]] == []
    paths = list_data_files(tmp_path / "site/fcasite")
    assert paths
    assert all(path.startswith("analyses/rules/") for path in paths)
    assert not any(re.search(rb'href="[^"]*fcasite/[^"]*\.html', html) for html in site.values())


@pytest.mark.parametrize("host", ["mkdocs", "sphinx"])
def test_whole_site_option_adds_and_removes_project_pages(tmp_path, host):
    command = write_blocks(tmp_path, host, ["rules"])
    configuration = tmp_path / ("conf.py" if host == "sphinx" else "mkdocs.yml")
    default = configuration.read_text()
    option = "\nfcasite_whole_site = True" if host == "sphinx" else ""
    configuration.write_text(default.replace("report}", "report, whole_site: true}") + option)
    run_process(*command, cwd=tmp_path)
    assert "contexts/planets/table.csv" in list_data_files(tmp_path / "site/fcasite")
    link = b'fcasite/analyses/rules/index.html"'
    assert any(link in content for content in read_tree(tmp_path / "site").values())
    configuration.write_text(default)
    run_process(*command, cwd=tmp_path)
    assert "contexts/planets/table.csv" not in list_data_files(tmp_path / "site/fcasite")


def test_sphinx_keeps_the_data_of_unchanged_pages_and_drops_that_of_removed_blocks(tmp_path):
    command = write_blocks(tmp_path, "sphinx", ["rules", "planets"])
    run_process(*command, cwd=tmp_path)
    before = list_data_files(tmp_path / "site/fcasite")
    assert "contexts/planets/table.csv" in before
    hidden = "# Page\n\n````{only} internal\n```fcasite\nplanets\n```\n````\n"
    write_files(tmp_path, {"guide/1.md": hidden})
    run_process(*command, cwd=tmp_path)
    expected = {path for path in before if path.startswith("analyses/rules/")}
    assert list_data_files(tmp_path / "site/fcasite") == expected
    (tmp_path / "guide/0.md").unlink()
    run_process(*command, cwd=tmp_path)
    assert list_data_files(tmp_path / "site/fcasite") == set()


def test_sphinx_epub_is_well_formed_and_has_figures_but_no_blocks(tmp_path):
    write_files(tmp_path, PROJECT | SPHINX)
    run_process(sys.executable, "-m", "sphinx", "-b", "epub", ".", "book", cwd=tmp_path)
    text = "".join(ElementTree.parse(tmp_path / "book/index.xhtml").getroot().itertext())
    assert "There are 12 groups." in text
    assert "All groups" not in text
    assert not (tmp_path / "book/fcasite").exists()


def test_mkdocs_watches_inputs_and_warns_of_invalid_block(tmp_path, caplog):
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    write_files(tmp_path, PROJECT | MKDOCS | {"docs/index.md": "```fcasite\ngroops\n```"})
    config = load_config(str(tmp_path / "mkdocs.yml"), theme="mkdocs")
    with caplog.at_level(logging.WARNING, "mkdocs"):
        build(config)
    assert str(tmp_path / "report/planets.cxt") in config.watch
    (warning,) = [record for record in caplog.records if record.name.startswith("mkdocs.ext")]
    assert 'There is no analysis "groops". Did you mean "groups"?' in warning.getMessage()


def test_mkdocs_page_conflicting_with_site_directory_aborts_build(tmp_path):
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import Abort

    configuration = MKDOCS["mkdocs.yml"].replace("report}", "report, whole_site: true}")
    files = {"docs/fcasite.md": "# Mine", "mkdocs.yml": configuration}
    write_files(tmp_path, PROJECT | MKDOCS | files)
    with pytest.raises(Abort):
        build(load_config(str(tmp_path / "mkdocs.yml"), theme="mkdocs"))


def test_sphinx_reports_line_of_invalid_block(tmp_path):
    write_files(tmp_path, PROJECT | SPHINX | {"guide/planets.md": "# P\n\n```{fcasite}\nx\n```"})
    output = run_process(
        sys.executable, "-m", "sphinx", "-Wq", ".", "site", cwd=tmp_path, expected_status=1
    )
    assert 'planets.md:3: WARNING: There is no analysis "x".' in output


def test_plain_python_markdown_adds_assets_once_per_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, PROJECT)
    options = {"fcasite": {"project": "report", "site_dir": "out", "site_url": "/docs"}}
    converter = markdown.Markdown(extensions=["fcasite"], extension_configs=options)
    for _ in range(2):
        assert converter.reset().convert(PAGE).count('src="/docs/fcasite/assets/embed.js"') == 1
    assert (tmp_path / "out/fcasite/assets/embed.js").is_file()
