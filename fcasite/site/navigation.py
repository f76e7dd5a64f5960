"""The pages of a site, in the order and the sections in which its menu lists them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fcasite.site.i18n import Translator
from fcasite.site.paths import HOME
from fcasite.site.report import PublishedResult, Report

OVERVIEW = "overview.html"
"""The path of the overview if a Markdown page is the home page."""
GLOSSARY = "glossary.html"


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    template: str
    subject: PublishedResult | None = None
    """The result that the page shows."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """Further variables for the template."""
    summary: str = ""
    """A one-sentence description, for the overview and the search."""
    in_menu: bool = True
    markdown_html: str | None = None
    """The body of a Markdown page, for the search index."""
    folded: bool = False
    """Whether this menu entry represents a collapsed group that starts with the page."""


@dataclass(frozen=True)
class Section:
    title: str | None
    pages: list[Page]
    context: PublishedResult | None = None


def build_sections(
    report: Report, translator: Translator, markdown_sections: Sequence[Section] = ()
) -> list[Section]:
    """Build the Markdown sections, one section per context, and the reference section.

    The overview is the home page, unless a Markdown page is. It then precedes the contexts.
    """
    has_home_page = any(
        page.path == HOME for section in markdown_sections for page in section.pages
    )
    overview = Page(
        OVERVIEW if has_home_page else HOME,
        translator.format_plain("site.overview"),
        "overview.html",
    )
    contexts = [
        Section(
            context.dataset.title,
            list(_iter_context_pages(report, context, translator.bind_nouns(context.nouns))),
            context,
        )
        for context in report.contexts.values()
    ]
    glossary = Page(GLOSSARY, translator.format_plain("site.glossary"), "glossary.html")
    reference = Section(translator.format_plain("site.reference"), [glossary])
    if not has_home_page:
        return [Section(None, [overview]), *markdown_sections, *contexts, reference]
    if len(contexts) > 1:
        return [*markdown_sections, Section(None, [overview]), *contexts, reference]
    return [
        *markdown_sections,
        replace(contexts[0], pages=[overview, *contexts[0].pages]),
        reference,
    ]


def _iter_context_pages(
    report: Report, context: PublishedResult, translator: Translator
) -> Iterator[Page]:
    views = report.get_view_paths(context.name)

    def create_view_page(name: str, path: str) -> Page:
        title, summary = (translator.format_plain(f"{name}.{key}") for key in ("title", "teaser"))
        return Page(path, title, f"{name}.html", context, summary=summary)

    yield create_view_page("context", context.path)
    analyses = report.list_analyses(context.name)
    type_counts = Counter(analysis.type for analysis in analyses)
    for analysis in analyses:
        title = analysis.job.task.options.title or _get_default_title(
            analysis, translator, type_counts[analysis.type] > 1
        )
        summary = translator.format_message(analysis.result.headline).striptags()
        yield Page(
            analysis.path, title, f"analyses/{analysis.type}.html", analysis, summary=summary
        )
    if "ask" in views:
        yield create_view_page("ask", views["ask"])
        yield Page(
            views["object"],
            translator.format_plain("profile.title"),
            "profile.html",
            context,
            in_menu=False,
        )
    if "scales" in views:
        yield create_view_page("scales", views["scales"])


def _get_default_title(analysis: PublishedResult, translator: Translator, ambiguous: bool) -> str:
    key = f"{analysis.type}.title"
    if key not in translator:
        return analysis.name
    title = translator.format_plain(key)
    return f"{title}: {analysis.name}" if ambiguous else title
