"""Reading and linking of all Markdown pages of a project."""

import os
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from fcasite.errors import Problem
from fcasite.project.input_tracker import InputTracker
from fcasite.site.discovery import NOT_FOUND
from fcasite.site.markdown_pages.articles import Article, read_article
from fcasite.site.markdown_pages.embedding import Embedder
from fcasite.site.markdown_pages.links import LinkResolver
from fcasite.site.navigation import GLOSSARY, OVERVIEW, Page, Section
from fcasite.site.paths import HOME, assign_slugs
from fcasite.site.rendering import Renderer


class MarkdownPages:
    """The Markdown pages of a site. `generated_paths` are reserved for its other files."""

    def __init__(
        self, renderer: Renderer, generated_paths: Collection[str], tracker: InputTracker
    ) -> None:
        project = renderer.report.project
        embedder = Embedder(renderer)
        self._headings = {
            project.directory / page: heading
            for heading, pages in project.pages.items()
            for page in pages
        }
        self._articles = [
            read_article(file, path, embedder, renderer.translator)
            for file, path in _assign_paths(self._headings, generated_paths).items()
        ]
        has_home_page = any(article.path == HOME for article in self._articles)
        paths_by_name = _map_link_names(renderer, OVERVIEW if has_home_page else HOME)
        self.link_resolver = LinkResolver(
            project,
            self._articles,
            paths_by_name,
            {*generated_paths, *paths_by_name.values()},
            tracker,
        )
        for article in self._articles:
            self.link_resolver.resolve_links(article)

    @property
    def sections(self) -> list[Section]:
        """The menu sections. The home page comes first in its section."""
        pages: dict[str, list[Page]] = {heading: [] for heading in self._headings.values()}
        for article in sorted(self._articles, key=lambda article: article.path != HOME):
            pages[self._headings[article.file]].append(_create_page(article))
        return [Section(heading or None, section_pages) for heading, section_pages in pages.items()]

    @property
    def warnings(self) -> list[Problem]:
        return [
            warning
            for article in self._articles
            for warning in sorted(dict.fromkeys(article.warnings), key=lambda w: w.line or 0)
        ]


def _create_page(article: Article) -> Page:
    values = {"html": article.html, "contents": article.contents}
    return Page(
        article.path, article.title, "article.html", values=values, markdown_html=article.body
    )


def _assign_paths(files: Collection[Path], generated_paths: Collection[str]) -> dict[Path, str]:
    """Map each file to a flat site path, derived from its path below the common directory."""
    absolute_paths = {file: Path(os.path.normpath(file.absolute())) for file in files}
    common_directory = os.path.commonpath([path.parent for path in absolute_paths.values()])
    relative_paths = {
        file: path.relative_to(common_directory) for file, path in absolute_paths.items()
    }
    reserved = [
        path.removesuffix(".html") for path in (*generated_paths, GLOSSARY, OVERVIEW, NOT_FOUND)
    ]
    stems = {file: path.with_suffix("").as_posix() for file, path in relative_paths.items()}
    names = {file: f"{s} page" if s.lower() in reserved else s for file, s in stems.items()}
    name_counts = Counter(names.values())
    names |= {
        file: relative_paths[file].as_posix()
        for file, name in names.items()
        if name_counts[name] > 1
    }
    slug = assign_slugs({*reserved, *names.values()})
    return {file: f"{slug[name]}.html" for file, name in names.items()}


def _map_link_names(renderer: Renderer, overview: str) -> dict[str, str]:
    """Map each `fcasite:NAME` to a path. Analyses override contexts, which override built-ins."""
    report = renderer.report
    paths_by_name = {"overview": overview, "glossary": GLOSSARY}
    for name in report.contexts:
        paths_by_name |= {
            f"{name}/{view}": path for view, path in report.get_view_paths(name).items()
        }
    return paths_by_name | {published.name: published.path for published in report.results}
