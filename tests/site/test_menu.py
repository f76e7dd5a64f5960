import re

import pytest
from sites import PLANETS_PROJECT, build_site, read_tree

from fcasite.site.menu import Menu
from fcasite.site.navigation import Page, Section


def create_section(title, count):
    pages = [Page(f"{title}/{n}.html", f"{title}{n}", "page.html") for n in range(count)]
    return Section(title, pages)


def list_titles(outline):
    return [page.title for section in outline for page in section.pages]


def test_outline_of_large_site_expands_current_branch():
    sections = [create_section("a", 5), create_section("b", 61), create_section("c", 1)]
    outline = Menu(sections, expanded=False).build_outline(sections[1].pages[25])
    near = [f"b{n}" for n in range(20, 40)]
    assert list_titles(outline) == ["a", "b0 … b19", *near, "b40 … b59", "b60", "c0"]
    assert [entry.title for entry in outline] == [None, "b", "c"]


def test_outline_of_small_site_is_expanded():
    sections = [create_section("a", 5), create_section("b", 55)]
    assert Menu(sections, expanded=False).build_outline(sections[0].pages[0]) == sections


@pytest.mark.parametrize(("count", "length"), [(1, 2000), (700, 3), (30, 45)])
def test_collapsed_outlines_reach_every_page_in_four_links(count, length):
    sections = [create_section(f"s{n}", length) for n in range(count)]
    menu, home = Menu(sections, expanded=False), sections[0].pages[0]
    links = {
        page.path: [
            entry.path
            for outline_section in menu.build_outline(page)
            for entry in outline_section.pages
        ]
        for current_section in sections
        for page in current_section.pages
    }
    assert max(map(len, links.values())) <= 60
    reached = {home.path}
    for _ in range(4):
        reached = {link for path in reached for link in links[path]}
    assert reached == set(links)


@pytest.mark.parametrize("single_file", [False, True])
def test_menu_of_large_site_is_expanded_only_in_single_file(tmp_path, single_file):
    files = {f"p{n}.md": f"# Page {n}" for n in range(70)}
    build_site(tmp_path, f"{PLANETS_PROJECT}pages: {list(files)}", files, single_file=single_file)
    home = read_tree(tmp_path / "site")["index.html"].decode()
    menu = re.search(r'<nav class="menu".*?</nav>', home, re.DOTALL)[0]
    assert (">Page 30<" in menu) == single_file
    assert (">Page 0 … Page 69<" in menu) != single_file
