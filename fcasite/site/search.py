"""The search index: the text of the pages, and the object and attribute names."""

import re
from collections.abc import Iterator
from typing import TypedDict

from markupsafe import Markup

from fcasite.analyses.components.payload import encode_payload
from fcasite.site.i18n import Translator
from fcasite.site.navigation import GLOSSARY, Page
from fcasite.site.report import Report

SEARCH_FILE = "assets/search.js"

_HEADING = re.compile(r'<h[23] id="([^"]*)"[^>]*>(.*?)</h[23]>', re.DOTALL)


class SearchEntry(TypedDict):
    path: str
    anchor: str
    title: str
    place: str
    text: str


def build_search_index(report: Report, pages: list[Page], translator: Translator) -> bytes:
    entries = [
        entry for page in pages if page.in_menu for entry in _iter_entries(report, page, translator)
    ]
    names = [
        {
            "place": published.dataset.title,
            "path": views["object"],
            "attribute": published.dataset.context.plain_names.attributes.all,
            "object": published.dataset.context.plain_names.objects.explicit or (),
        }
        for published in report.contexts.values()
        if "object" in (views := report.get_view_paths(published.name))
    ]
    return encode_payload({"entries": entries, "names": names})


def _iter_entries(report: Report, page: Page, translator: Translator) -> Iterator[SearchEntry]:
    def create_entry(anchor: str, title: str, location: str, body_text: str) -> SearchEntry:
        return {
            "path": page.path,
            "anchor": anchor,
            "title": title,
            "place": location,
            "text": body_text,
        }

    if page.markdown_html is not None:
        introduction, *sections = _HEADING.split(page.markdown_html)
        yield create_entry("", page.title, "", _strip_tags(introduction.partition("</h1>")[2]))
        for anchor, heading, body in zip(*(sections[n::3] for n in range(3)), strict=True):
            yield create_entry(
                _strip_tags(anchor), _strip_tags(heading), page.title, _strip_tags(body)
            )
    elif subject := page.subject:
        described = subject.dataset if subject.job.is_context else subject.job.task.options
        description = described.description if page.path == subject.path else None
        yield create_entry(
            "", page.title, subject.dataset.title, f"{page.summary} {description or ''}"
        )
    elif page.path == GLOSSARY:
        yield create_entry("", page.title, "", "")
        yield from (
            create_entry(key, term, page.title, definition)
            for key, term, definition in translator.list_glossary_terms()
        )
    else:
        yield create_entry("", page.title, "", report.project.description or "")


def _strip_tags(html: str) -> str:
    return Markup(html).striptags()
