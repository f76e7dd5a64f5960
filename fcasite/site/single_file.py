"""Bundling of a site into one HTML file.

Each page becomes a section of the home page, whose id is its path. Links become fragments:
`#PATH`, `#PATH:ID` for an anchor, or `#PATH?PARAMETERS`. Styles, scripts and images become data
URLs, and all other files are packed into the document for the script bundle.js to unpack.
"""

import posixpath
import re
import zlib
from base64 import b64encode
from collections.abc import Mapping
from functools import partial

from markupsafe import Markup

from fcasite.errors import InputError, Problem
from fcasite.site.markup import rewrite_attributes
from fcasite.site.navigation import Page
from fcasite.site.paths import HOME, get_media_type

_MAIN = re.compile(r"(.*?<main\b[^>]*>)(.*)(</main>.*)", re.DOTALL)
_CSS_URL = re.compile(rb"""url\(["']?([^"')]+)["']?\)""")
_ID_LISTS = ("id", "for", "list", "aria-labelledby", "aria-describedby", "aria-controls")


def bundle_single_file(files: Mapping[str, bytes], pages: list[Page]) -> bytes:
    bundler = _Bundler(files, {page.path for page in pages})
    prefix, _, suffix_html = bundler.split_page(HOME)
    sections = [
        Markup('<div class="leaf" id="{}" data-title="{}">{}</div>\n').format(
            page.path, page.title, Markup(bundler.rewrite_content(page.path))
        )
        for page in sorted(pages, key=lambda page: page.path != HOME)
    ]
    prefix, suffix_html = bundler.rewrite_shell(prefix), bundler.rewrite_shell(suffix_html)
    head, end, tail = suffix_html.rpartition("</body>")
    return "".join([prefix, *sections, head, *bundler.pack_remaining_files(), end, tail]).encode()


class _Bundler:
    def __init__(self, files: Mapping[str, bytes], pages: set[str]) -> None:
        self._files = files
        self._pages = pages
        self._inlined: set[str] = set()
        self._linked: set[str] = set()

    def split_page(self, page: str) -> tuple[str, ...]:
        """Split `page` into the HTML before, inside and after its `<main>` element."""
        if not (match := _MAIN.fullmatch(self._files[page].decode())):
            cause = f"The theme gives {page} no <main> element, which --single-file needs."
            raise InputError(Problem(cause, "Put the page's content in one."))
        return match.groups()

    def rewrite_content(self, page: str) -> str:
        names = ["href", "src", "poster", *_ID_LISTS]
        return rewrite_attributes(
            self.split_page(page)[1], names, partial(self._rewrite_attribute, page)
        )

    def rewrite_shell(self, html: str) -> str:
        def rewrite_attribute(tag: str, name: str, value: str) -> str:
            return (
                value if value.startswith("#") else self._rewrite_attribute(HOME, tag, name, value)
            )

        return rewrite_attributes(html, ["href", "src"], rewrite_attribute)

    def pack_remaining_files(self) -> list[str]:
        """Compress the files that are not inlined. Call this after all rewriting."""
        return [
            f'<script type="application/zlib" data-path="{path}">'
            f"{b64encode(zlib.compress(content)).decode()}</script>\n"
            for path, content in self._files.items()
            if path not in self._pages and (path in self._linked or path not in self._inlined)
        ]

    def _rewrite_attribute(self, page: str, tag: str, name: str, value: str) -> str:
        if name in _ID_LISTS:
            return " ".join(f"{page}:{identifier}" for identifier in value.split())
        target, _, fragment = value.partition("#")
        path = _resolve_relative_path(page, target) if target else page
        if path not in self._files:
            return value
        if name != "href" or tag == "link":
            return self._to_data_url(path)
        self._linked.add(path)
        return f"#{path}{'?' if '=' in fragment else ':'}{fragment}" if fragment else f"#{path}"

    def _to_data_url(self, path: str) -> str:
        def inline_url(url: re.Match[bytes]) -> bytes:
            target = _resolve_relative_path(path, url[1].decode())
            return (
                f'url("{self._to_data_url(target)}")'.encode() if target in self._files else url[0]
            )

        self._inlined.add(path)
        suffix = posixpath.splitext(path)[1]
        content = (
            _CSS_URL.sub(inline_url, self._files[path]) if suffix == ".css" else self._files[path]
        )
        return f"data:{get_media_type(path)};base64,{b64encode(content).decode()}"


def _resolve_relative_path(page: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), target))
