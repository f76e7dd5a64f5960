"""The fenced `fcasite` block for Python-Markdown, and so for MkDocs and Zensical."""

import logging
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markupsafe import escape

from fcasite.errors import InputError
from fcasite.integrations.embedded_site import (
    DEFAULT_DIRECTORY,
    EmbeddedSite,
    load_embedded_site,
    render_asset_tags,
)
from fcasite.integrations.markdown_hosts import Host, detect_host
from fcasite.site.markdown_pages.fences import FcasiteSyntax

# MkDocs prints the records of its child loggers, and counts their warnings under --strict.
_logger = logging.getLogger("mkdocs.extensions.fcasite")


class FcasiteExtension(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {
            "project": [".", "The project or data file, relative to the host's configuration."],
            "folder": [DEFAULT_DIRECTORY, "The project's directory within the host's site."],
            "whole_site": [False, "Publish the project's whole site, not only the blocks' data."],
            "site_dir": ["site", "The output directory, for hosts other than MkDocs and Zensical."],
            "site_url": ["", "The URL of `site_dir`, for the same hosts."],
        }
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        page = _PageRenderer(md, self.getConfigs())
        md.preprocessors.register(page, "fcasite_page", 29)
        FcasiteSyntax(page.render_block, page.render_figure).extendMarkdown(md)


class _PageRenderer(Preprocessor):
    """Renders the blocks and inline figures of one Markdown conversion."""

    def __init__(self, md: Markdown, options: dict[str, Any]) -> None:
        super().__init__(md)
        self._options = options
        self._host_and_site: tuple[Host, EmbeddedSite] | None = None
        self._has_block = False

    def run(self, lines: list[str]) -> list[str]:
        """Reset the state at the start of each page."""
        self._host_and_site, self._has_block = None, False
        return lines

    def render_block(self, source: str, line: int) -> str:
        host, site = self._load_site()
        directory = self._options["folder"]

        def resolve_url(path: str) -> str:
            return f"{host.root_url}{directory}/{path}"

        try:
            html, paths = site.embedder.render_block(source, resolve_url)
        except InputError as error:
            _logger.warning("%s: the fcasite block is invalid: %s", host.page, error)
            return f'<pre class="fca-embed"><code>{escape(source)}</code></pre>'
        with host.convert_input_errors():
            site.publish_files(host.output, directory, paths, host.paths, keep_previous=True)
        if not self._has_block:
            html, self._has_block = f"<div>{render_asset_tags(resolve_url)}{html}</div>", True
        return html

    def render_figure(self, reference: str) -> str:
        host, site = self._load_site()
        try:
            return site.embedder.format_figure(reference)
        except InputError as error:
            _logger.warning("%s: %s", host.page, error)
            return f"[{reference}?]"

    def _load_site(self) -> tuple[Host, EmbeddedSite]:
        if self._host_and_site is None:
            host = detect_host(self.md, self._options["site_dir"], self._options["site_url"])
            path, whole_site = host.root / self._options["project"], self._options["whole_site"]
            with host.convert_input_errors():
                site = load_embedded_site(path, host.output, _logger.warning, whole_site=whole_site)
            dependencies = set(map(str, site.list_dependencies()))
            host.watched_paths.extend(dependencies - set(host.watched_paths))
            self._host_and_site = host, site
        return self._host_and_site


makeExtension = FcasiteExtension
