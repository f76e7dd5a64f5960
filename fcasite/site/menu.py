"""The navigation of each page: its menu outline, and its previous and next page."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from fcasite.site.navigation import Page, Section

Item = TypeVar("Item")

_MAX_EXPANDED_PAGES = 60
"""Larger sites get collapsed menus, because expanded ones are quadratic in total size."""
_GROUP_SIZE = 20


class Menu:
    """The pages of `sections` that are `in_menu`. A long menu is collapsed unless `expanded`."""

    def __init__(self, sections: Sequence[Section], *, expanded: bool) -> None:
        self._sections = [
            replace(section, pages=[page for page in section.pages if page.in_menu])
            for section in sections
        ]
        self._section_indices = {p.path: index for index, s in enumerate(sections) for p in s.pages}
        self._page_indices = {
            p.path: index for s in self._sections for index, p in enumerate(s.pages)
        }
        pages = [page for section in self._sections for page in section.pages]
        self._neighbours = {
            page.path: (before, after)
            for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False)
        }
        self._expanded = expanded or len(pages) <= _MAX_EXPANDED_PAGES

    def get_neighbours(self, page: Page) -> tuple[Page | None, Page | None]:
        return self._neighbours.get(page.path, (None, None))

    def build_outline(self, page: Page) -> list[Section]:
        """Expand the branch of `page`, and collapse each other one to a link to its first page."""
        if self._expanded:
            return self._sections
        index = self._section_indices.get(page.path, -1)
        current_section = self._sections[index] if index >= 0 else None
        return [
            replace(
                section,
                pages=_collapse_around(
                    section.pages, self._page_indices.get(page.path, -1), _collapse_pages
                ),
            )
            if section is current_section
            else _collapse_section(section)
            for section in _collapse_around(self._sections, index, _collapse_sections)
        ]


def _collapse_around(
    items: list[Item], index: int, collapse: Callable[[list[Item]], Item]
) -> list[Item]:
    """Keep the `items` near `index`, and `collapse` the rest in groups that grow with distance."""
    if len(items) <= _GROUP_SIZE:
        return items
    length = _GROUP_SIZE * math.ceil(len(items) / _GROUP_SIZE**2)
    visible = []
    for start in range(0, len(items), length):
        group = items[start : start + length]
        is_open = len(group) == 1 or start <= index < start + length
        visible += (
            _collapse_around(group, index - start, collapse) if is_open else [collapse(group)]
        )
    return visible


def _collapse_pages(pages: list[Page]) -> Page:
    return replace(pages[0], title=f"{pages[0].title} … {pages[-1].title}", folded=True)


def _collapse_sections(sections: list[Section]) -> Section:
    first, last = sections[0], sections[-1]
    ends = [
        replace(first.pages[0], title=first.title or first.pages[0].title),
        replace(last.pages[-1], title=last.title or last.pages[-1].title),
    ]
    return Section(None, [_collapse_pages(ends)])


def _collapse_section(section: Section) -> Section:
    if len(section.pages) == 1:
        return section
    link = _collapse_pages(section.pages)
    return Section(None, [replace(link, title=section.title or link.title)])
