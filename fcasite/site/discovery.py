"""The outputs that need the project's `url:`: a sitemap, a 404 page and link previews."""

import posixpath
import re
import textwrap
from dataclasses import dataclass

from markupsafe import Markup

from fcasite.site.navigation import Page
from fcasite.site.paths import HOME
from fcasite.site.rendering import Renderer

SITEMAP = "sitemap.xml"
NOT_FOUND = "404.html"

_PREVIEW_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_MAX_SUMMARY_LENGTH = 200


@dataclass(frozen=True)
class LinkPreview:
    """What a chat or a social network shows for a link to a page."""

    url: str
    summary: str
    image: str | None


@dataclass(frozen=True)
class Discovery:
    renderer: Renderer
    base_url: str
    """The site's URL, with a trailing slash."""

    def to_absolute_url(self, path: str) -> str:
        return self.base_url + (
            path.removesuffix(HOME) if posixpath.basename(path) == HOME else path
        )

    def create_link_preview(self, page: Page, logo: str | None) -> LinkPreview:
        image = (
            self.to_absolute_url(logo) if logo and logo.endswith(_PREVIEW_IMAGE_SUFFIXES) else None
        )
        summary = textwrap.shorten(self._summarize_page(page), _MAX_SUMMARY_LENGTH, placeholder="…")
        return LinkPreview(self.to_absolute_url(page.path), summary, image)

    def render_sitemap(self, pages: list[Page]) -> bytes:
        paths = [page.path for page in pages if page.in_menu]
        return self.renderer.render_template(
            SITEMAP, self.to_absolute_url, None, paths=paths
        ).encode()

    def create_not_found_page(self) -> Page:
        """Create the 404 page. It is served under any path, so it needs absolute URLs."""
        return Page(
            NOT_FOUND,
            self.renderer.translator.format_plain("site.not_found"),
            NOT_FOUND,
            in_menu=False,
        )

    def _summarize_page(self, page: Page) -> str:
        if (subject := page.subject) and page.path == subject.path:
            translator = self.renderer.translator.bind_nouns(subject.nouns)
            return translator.format_message(subject.result.headline).striptags()
        if paragraph := _PARAGRAPH.search(page.markdown_html or ""):
            return Markup(paragraph[1]).striptags()
        return self.renderer.report.project.description or ""
