"""The Markdown syntax for live content: the fenced `fcasite` block and the inline figure."""

import html
import re
import textwrap
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

_FENCE = re.compile(r"(?P<indent>[ >]*)(?P<marks>`{3,}|~{3,}) *(?P<info>[^`]*?) *")
INLINE_PREFIX = "fcasite:"


class FcasiteSyntax(Extension):
    """Parses the syntax, and delegates rendering to two callbacks.

    Args:
        block: Maps a block's text and the line number of its opening fence to HTML.
        figure: Maps the text after `fcasite:` in a code span to its replacement.
    """

    def __init__(self, block: Callable[[str, int], str], figure: Callable[[str], str]) -> None:
        super().__init__()
        self._block, self._figure = block, figure

    def extendMarkdown(self, md: Markdown) -> None:
        # These priorities run before the extensions `fenced_code` and `toc`.
        md.preprocessors.register(_BlockPreprocessor(md, self._block), "fcasite", 28)
        md.treeprocessors.register(_FigureTreeprocessor(md, self._figure), "fcasite", 15)


class _BlockPreprocessor(Preprocessor):
    def __init__(self, md: Markdown, render: Callable[[str, int], str]) -> None:
        super().__init__(md)
        self._render = render

    def run(self, lines: list[str]) -> list[str]:
        output: list[str] = []
        position = 0
        for start, end, fence in _iter_fenced_blocks(lines):
            if fence["info"] in ("fcasite", "{fcasite}"):
                indent = fence["indent"]
                body = "\n".join(line.removeprefix(indent) for line in lines[start + 1 : end])
                stashed = self.md.htmlStash.store(self._render(textwrap.dedent(body), start + 1))
                output += [
                    *lines[position:start],
                    indent.rstrip(),
                    indent + stashed,
                    indent.rstrip(),
                ]
                position = end + 1
        return output + lines[position:]


def _iter_fenced_blocks(lines: list[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
    """The first and last line of each outermost fenced block, with its opening fence."""
    opening: re.Match[str] | None = None
    start = 0
    for number, line in enumerate(lines):
        if not (fence := _FENCE.fullmatch(line)):
            continue
        if opening is None:
            opening, start = fence, number
        elif fence["marks"].startswith(opening["marks"]) and not fence["info"]:
            yield start, number, opening
            opening = None
    if opening:
        yield start, len(lines), opening


class _FigureTreeprocessor(Treeprocessor):
    def __init__(self, md: Markdown, render: Callable[[str], str]) -> None:
        super().__init__(md)
        self._render = render

    def run(self, root: Element) -> None:
        blocks = {code for pre in root.iter("pre") for code in pre}
        for code in root.iter("code"):
            if code not in blocks and (text := self._get_code_text(code)).startswith(INLINE_PREFIX):
                figure = self._render(html.unescape(text.removeprefix(INLINE_PREFIX)).strip())
                code.tag, code.text = "span", AtomicString(html.escape(figure, quote=False))
                code.set("class", "fca-value")

    def _get_code_text(self, code: Element) -> str:
        """Return the text of `code`, including what a highlighter such as inlinehilite stashed."""
        stashed = self.md.htmlStash.rawHtmlBlocks
        return HTML_PLACEHOLDER_RE.sub(lambda match: str(stashed[int(match[1])]), code.text or "")
