import re

import pytest
from sites import PLANETS_PROJECT, build_site, read_tree

from fcasite.errors import InputError


@pytest.fixture
def build_page(tmp_path):
    """A function that builds one Markdown page, and returns its article and the warnings."""

    def build_markdown(markdown, pages="[notes.md]", **files):
        files = {name.replace("_", "."): content for name, content in files.items()}
        project = f"{PLANETS_PROJECT}pages: {pages}"
        result = build_site(tmp_path, project, {"notes.md": markdown, **files})
        page = (tmp_path / "site/notes.html").read_text(encoding="utf-8")
        return page[page.index("<article>") : page.index("</article>")], result.warnings

    return build_markdown


@pytest.mark.parametrize(
    ("reference", "figure"),
    [
        ("groups.concepts", "12"),
        ("planets.objects", "9"),
        ("planets.count(far, moon)", "5"),
        ("planets.count()", "9"),
        ("planets.share(near)", "44.4%"),
        ("planets.rate(moon | near)", "50%"),
    ],
)
def test_inline_figure_is_replaced_by_value(build_page, reference, figure):
    article, warnings = build_page(f"There are `fcasite: {reference}` of them.")
    assert f'There are <span class="fca-value">{figure}</span> of them.' in article
    assert not warnings


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("groups", 'data-fca="explorer"'),
        ("{analysis: groups, show: table}", "What they share"),
        ("{analysis: rules, caption: A <b> rule}", "<figcaption>A &lt;b&gt; rule"),
        ("planets", "Mercury"),
        ("{context: planets, show: findings}", "Every planet with"),
    ],
)
def test_fenced_block_renders_component(build_page, block, expected):
    article, warnings = build_page(f"Before\n```fcasite\n{block}\n```\nAfter")
    assert expected in article
    assert "<p>Before</p>\n<figure" in article
    assert not warnings


def test_fenced_block_in_admonition_renders_inside_it(build_page):
    article, _ = build_page("!!! note\n    ```fcasite\n    analysis: rules\n    ```\n")
    assert article.index("admonition") < article.index("<table") < article.rindex("</div>")


def test_quoted_syntax_and_jinja_stay_literal(build_page):
    source = "{{ 6 * 7 }} {% raw %}\n\n````\n```fcasite\nrules\n```\n`fcasite: x.y`\n````\n"
    article, warnings = build_page(source)
    assert "{{ 6 * 7 }} {% raw %}" in article
    assert "```fcasite\nrules" in article
    assert not warnings


@pytest.mark.parametrize(
    ("markdown", "line", "message"),
    [
        ("`fcasite: group.concepts`", 3, 'Did you mean "groups"?'),
        ("`fcasite: groups.concept`", 3, 'Did you mean "concepts"?'),
        ("`fcasite: planets.count(mon)`", 3, 'Did you mean "moon"?'),
        ("`fcasite: groups`", 3, "NAME.FIGURE"),
        ("```fcasite\nanalysis: rule\n```", 3, 'Did you mean "rules"?'),
        ("```fcasite\nanalysis: rules\ncaptoin: x\n```", 5, 'Did you mean "caption"?'),
        ("```fcasite\nanalysis: rules\nshow: diagram\n```", 3, "no diagram or table"),
        ("```fcasite\nanalysis: [\n```", 4, "not valid YAML"),
        ("```fcasite\n```", 3, "has no source"),
        ("[a](note.md)", 3, 'Did you mean "notes.md"?'),
        ("[a](#titel)", 3, 'Did you mean "title"?'),
        ("[a](fcasite:rules#nowhere)", 3, "no heading"),
        ("[a](fcasite:rule)", 3, 'Did you mean "rules"?'),
        ("![a](absent.png)", 3, "does not exist"),
        ("![a](https://example.org/a.png)", 3, "another host"),
        ("[a](a%00b)", 3, "is invalid"),
        ("[a](http://[x)", 3, "is invalid"),
        ("[a](draft.md)", 3, "`pages:`"),
    ],
)
def test_broken_link_or_reference_warns_with_line(build_page, markdown, line, message):
    _, (warning,) = build_page(f"# Title\n\n{markdown}\n", draft_md="Unlisted")
    assert warning.file.endswith("notes.md")
    assert warning.line == line
    assert message in str(warning)


def test_links_resolve_and_images_are_published(build_page, tmp_path):
    source = """
        [b](other.md#the-end) [r](fcasite:rules) [s](summary.json) [w](https://example.org)
        ![i](My%20Map.PNG) <img src="My Map.PNG" alt="i">
    """
    files = {"other_md": "# Other\n## The end", "My Map_PNG": b"image"}
    article, warnings = build_page(source, "[notes.md, other.md]", **files)
    assert not warnings
    for link in ("other.html#the-end", "analyses/rules/index.html", "https://example.org"):
        assert f'href="{link}"' in article
    (image,) = (path for path, data in read_tree(tmp_path / "site").items() if data == b"image")
    assert article.count(f'src="{image}"') == 2


def test_linked_file_outside_project_is_not_published(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    files = {"notes.md": "[a](../private.txt)"}
    result = build_site(tmp_path / "project", f"{PLANETS_PROJECT}pages: [notes.md]", files)
    assert "outside the project" in result.warnings[0].cause
    site = read_tree(tmp_path / "project/site")
    assert "notes.html" in site
    assert b"private" not in site.values()


def test_linked_source_with_hide_objects_is_not_published(tmp_path):
    project = "contexts: {staff: {source: t.csv, hide_objects: true}}\npages: [notes.md]"
    files = {"notes.md": "[the data](t.csv)", "t.csv": ",a,b\nAnnabel,x,\nBertram,,x\n"}
    assert "hides" in build_site(tmp_path, project, files).warnings[0].cause
    site = read_tree(tmp_path / "site")
    assert b"the data" in site["notes.html"]
    assert b"Annabel" not in b"".join(site.values())


def test_binary_page_raises_with_file_name(build_page):
    with pytest.raises(InputError, match=r"notes\.md: .*UTF-8"):
        build_page(bytes(range(256)))


def test_strict_build_with_warning_writes_nothing(tmp_path):
    files = {"notes.md": "[a](b.md)"}
    result = build_site(tmp_path, f"{PLANETS_PROJECT}pages: [notes.md]", files, strict=True)
    assert result.index is None
    assert not (tmp_path / "site").exists()


def test_index_md_becomes_home_page_and_generated_pages_keep_paths(tmp_path):
    files = {
        "docs/index.md": "# Welcome",
        "docs/glossary.md": "# My terms",
        "docs/a/B.md": "# Deep",
    }
    build_site(tmp_path, f"{PLANETS_PROJECT}pages: [{', '.join(files)}]", files)
    site = read_tree(tmp_path / "site")
    assert b">Welcome</h1>" in site["index.html"]
    assert b"What the data shows" in site["overview.html"]
    assert b"Concept lattice" in site["glossary.html"]
    assert b">My terms</h1>" in site["glossary-page.html"]
    assert b">Deep</h1>" in site["a-b.html"]


def read_menu(page):
    menu = re.search(rb'<nav class="menu".*?</nav>', page, re.DOTALL)[0].decode()
    return re.findall(r">([^<>\n]+)</", menu)


def test_menu_groups_pages_by_heading_and_overview_with_context(tmp_path):
    files = {"index.md": "# Welcome", "a.md": "# A", "b.md": "# B"}
    pages = "{First: [a.md, index.md], Unused: [], Second: b.md}"
    build_site(tmp_path, f"{PLANETS_PROJECT}pages: {pages}", files)
    menu = read_menu(read_tree(tmp_path / "site")["index.html"])
    assert menu[:8] == ["First", "Welcome", "A", "Second", "B", "planets", "Overview", "The data"]


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        (
            "\n  First:\n    - notes.md\n    - gone.md",
            ':10: There is no page "gone.md"',
        ),
        ("[notes.md, [a.md]]", 'Entry 2 of "pages" cannot be a list'),
        ("{First: {a: b}}", '"First" cannot be keys with values'),
    ],
)
def test_invalid_pages_option_raises_with_entry(build_page, pages, message):
    with pytest.raises(InputError, match=message):
        build_page("", pages)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_page_with_crlf_and_bom_renders(build_page, encoding):
    source = "---\ntitle: Größe\n---\nText[^1]\n\n```fcasite\nrules\n```\n\n[^1]: A note\n"
    article, warnings = build_page(source.replace("\n", "\r\n").encode(encoding))
    assert "<h1>Größe</h1>" in article
    assert "<table" in article
    assert 'class="footnote"' in article
    assert not warnings


def test_missing_page_reports_line_of_project_file(build_page):
    with pytest.raises(InputError, match=r'fcasite.yaml:7: There is no page "gone.md"'):
        build_page("", "[notes.md, gone.md]")


def test_pages_with_colliding_slugs_get_distinct_files(tmp_path):
    names = ["Overview!.md", "glossary.md", "glossary page.md", "notes.md", "notes.txt"]
    files = {name: f"Text number {number}." for number, name in enumerate(names)}
    build_site(tmp_path, f"{PLANETS_PROJECT}pages: [{', '.join(files)}]", files)
    site = read_tree(tmp_path / "site")
    assert "overview.html" not in site
    for text in files.values():
        assert sum(f"<p>{text}".encode() in content for content in site.values()) == 1
