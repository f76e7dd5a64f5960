"""Assembly of all files of a site in memory, before any is written."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from fcasite.errors import Problem
from fcasite.project.input_tracker import InputTracker
from fcasite.site.discovery import NOT_FOUND, SITEMAP, Discovery, LinkPreview
from fcasite.site.menu import Menu
from fcasite.site.navigation import Page, Section, build_sections
from fcasite.site.paths import HOME, make_attachment_path, make_relative_url
from fcasite.site.rendering import Renderer
from fcasite.site.report import Report
from fcasite.site.search import SEARCH_FILE, build_search_index
from fcasite.site.theme import PAGE_AREAS, Theme

SUMMARY = "summary.json"


@dataclass(frozen=True)
class Site:
    files: dict[str, bytes]
    """The content of each file, by its slash-separated path."""
    pages: list[Page]
    warnings: list[Problem]


def assemble_site(
    report: Report, theme: Theme, tracker: InputTracker, *, single_file: bool = False
) -> Site:
    if single_file:  # A single file has no fixed URL.
        report = replace(report, project=replace(report.project, url=None))
    renderer = Renderer(report, theme)
    files = renderer.build_assets("fcasite", [*PAGE_AREAS, "single"] if single_file else PAGE_AREAS)
    for published in report.results:
        files |= published.files
    summary = report.build_summary(renderer.translator)
    files[SUMMARY] = json.dumps(summary, indent=2).encode() + b"\n"
    if report.project.pages:
        site = _render_markdown_pages(renderer, files, tracker, single_file)
    else:
        site = _render_site(renderer, files, single_file)
    return _bundle_site(site) if single_file else site


def _render_markdown_pages(
    renderer: Renderer, files: dict[str, bytes], tracker: InputTracker, single_file: bool
) -> Site:
    # Imported here, so that a site without Markdown pages does not load the library.
    from fcasite.site.markdown_pages.prose import MarkdownPages

    generated_paths = {
        *files,
        *(page.path for page in _list_pages(build_sections(renderer.report, renderer.translator))),
    }
    markdown_pages = MarkdownPages(renderer, generated_paths - {HOME}, tracker)
    attachments = {
        path: file.read_bytes() for path, file in markdown_pages.link_resolver.attachments.items()
    }
    site = _render_site(renderer, files | attachments, single_file, markdown_pages.sections)
    markdown_pages.link_resolver.check_anchors(lambda path: site.files[path].decode())
    return replace(site, warnings=markdown_pages.warnings)


def _render_site(
    renderer: Renderer,
    files: dict[str, bytes],
    single_file: bool,
    markdown_sections: Sequence[Section] = (),
) -> Site:
    menu = build_sections(renderer.report, renderer.translator, markdown_sections)
    pages = _list_pages(menu)
    files = files | {SEARCH_FILE: build_search_index(renderer.report, pages, renderer.translator)}
    logo, logo_file = None, _find_logo(renderer)
    if logo_file:
        image = logo_file.read_bytes()
        files[logo := make_attachment_path(logo_file.name, image)] = image
    files |= _render_pages(renderer, menu, logo, single_file)
    return Site(files, pages, [])


def _render_pages(
    renderer: Renderer, menu: list[Section], logo: str | None, single_file: bool
) -> dict[str, bytes]:
    site_menu = Menu(menu, expanded=single_file)  # A single file has one menu for all pages.

    def render_page(page: Page, url: Callable[[str], str], preview: LinkPreview | None) -> bytes:
        values = {"page": page, "menu": menu, "logo": logo, "preview": preview, **page.values}
        values |= {
            "outline": site_menu.build_outline(page),
            "neighbours": site_menu.get_neighbours(page),
        }
        return renderer.render_template(page.template, url, page.subject, **values).encode()

    base_url, files = renderer.report.project.url, {}
    discovery = Discovery(renderer, base_url) if base_url else None
    if discovery:
        files[SITEMAP] = discovery.render_sitemap(_list_pages(menu))
        files[NOT_FOUND] = render_page(
            discovery.create_not_found_page(), discovery.to_absolute_url, None
        )
    for page in _list_pages(menu):
        preview = discovery.create_link_preview(page, logo) if discovery else None
        files[page.path] = render_page(page, partial(make_relative_url, page=page.path), preview)
    return files


def _find_logo(renderer: Renderer) -> Path | None:
    project = renderer.report.project
    return renderer.theme.logo if project.logo is None else project.directory / project.logo


def _bundle_site(site: Site) -> Site:
    from fcasite.site.single_file import bundle_single_file

    files = {HOME: bundle_single_file(site.files, site.pages), SUMMARY: site.files[SUMMARY]}
    return replace(site, files=files)


def _list_pages(menu: list[Section]) -> list[Page]:
    return [page for section in menu for page in section.pages]
