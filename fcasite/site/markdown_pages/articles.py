"""Conversion of one Markdown file to HTML. It is never evaluated as a template."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.extensions.toc import slugify_unicode
from markupsafe import Markup

from fcasite.config.text_files import read_text
from fcasite.config.yaml_document import parse_yaml
from fcasite.errors import InputError, Problem
from fcasite.site.i18n import Translator
from fcasite.site.markdown_pages.embedding import Embedder
from fcasite.site.markdown_pages.fences import FcasiteSyntax
from fcasite.site.paths import make_relative_url

_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n---\n", re.DOTALL)
_SCROLLING = re.compile(r"<(pre|table)>")
_SLOT = re.compile(r'<div data-slot="(\d+)"></div>')


@dataclass
class Article:
    """A Markdown page as HTML. `body` has placeholders for `blocks`, so links skip them."""

    file: Path
    path: str
    source: str = ""
    title: str = ""
    body: str = ""
    contents: list[dict[str, Any]] = field(default_factory=list)
    """The headings below the title, each with its `id`, its `name` as HTML and its `children`."""
    blocks: list[str] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def html(self) -> Markup:
        blocks = dict(enumerate(self.blocks))
        return Markup(_SLOT.sub(lambda slot: blocks.get(int(slot[1]), slot[0]), self.body))

    def add_warning(self, cause: str, fix: str, line: int | None) -> None:
        self.warnings.append(Problem(cause, fix, str(self.file), line))

    def find_line(self, translator: str) -> int | None:
        position = self.source.find(translator)
        return None if position < 0 else self.source.count("\n", 0, position) + 1


def read_article(file: Path, path: str, embedder: Embedder, translator: Translator) -> Article:
    """Convert the Markdown `file` for the page at `path` in the site."""
    article = Article(file, path)
    article.source, article.warnings = read_text(file)
    front_matter_title, body = _split_front_matter(article)
    markdown: Any = _create_converter(article, embedder, translator)
    # Elements that may scroll horizontally must be focusable.
    article.body = _SCROLLING.sub(r'<\1 tabindex="0">', markdown.convert(body))
    headings = markdown.toc_tokens
    has_title = bool(headings) and headings[0]["level"] == 1
    heading_title = Markup(headings[0]["name"]).striptags() if has_title else file.stem
    article.title = front_matter_title or heading_title
    article.contents = [*headings[0]["children"], *headings[1:]] if has_title else headings
    if not has_title:
        article.body = f"<h1>{Markup.escape(article.title)}</h1>\n{article.body}"
    return article


def _split_front_matter(article: Article) -> tuple[str, str]:
    """Return the front matter's title, and the source with blank lines for the front matter."""
    if not (front_matter := _FRONT_MATTER.match(article.source)):
        return "", article.source
    title: object = ""
    with _convert_errors_to_warnings(article, 1):
        data, _ = parse_yaml(front_matter[1], "")
        title = data.get("title") if isinstance(data, dict) else ""
    body = "\n" * front_matter[0].count("\n") + article.source[front_matter.end() :]
    return title if isinstance(title, str) else "", body


def _create_converter(article: Article, embedder: Embedder, translator: Translator) -> Markdown:
    def render_block(source: str, line: int) -> str:
        with _convert_errors_to_warnings(article, line):
            article.blocks.append(
                embedder.render_html(source, partial(make_relative_url, page=article.path))
            )
            return f'<div data-slot="{len(article.blocks) - 1}"></div>'
        return str(Markup('<p class="fca-notice">{}</p>').format(translator("article.broken")))

    def format_figure(reference: str) -> str:
        with _convert_errors_to_warnings(article, article.find_line(reference)):
            return embedder.format_figure(reference)
        return f"[{reference}?]"

    return Markdown(
        extensions=[
            FcasiteSyntax(render_block, format_figure),
            *(
                f"markdown.extensions.{name}"
                for name in ("extra", "admonition", "codehilite", "sane_lists", "toc")
            ),
        ],
        extension_configs={
            "markdown.extensions.toc": {"slugify": slugify_unicode, "toc_depth": 3},
            "markdown.extensions.codehilite": {"guess_lang": False, "linenums": False},
            "markdown.extensions.extra": {
                "footnotes": {"BACKLINK_TITLE": translator.format_plain("article.back")}
            },
        },
        output_format="html",
    )


@contextmanager
def _convert_errors_to_warnings(article: Article, line: int | None) -> Iterator[None]:
    """Turn an `InputError` into warnings of `article`, with line numbers offset by `line`."""
    try:
        yield
    except InputError as error:
        for problem in error.problems:
            article.add_warning(problem.cause, problem.fix, line and line + (problem.line or 0))
