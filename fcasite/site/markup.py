"""Rewriting of attribute values in rendered HTML. All other bytes stay unchanged."""

import html
import re
from collections.abc import Callable, Collection

_ATTRIBUTE = re.compile(r"""\s+([\w:-]+)(?:=("[^"]*"|'[^']*'|[^\s"'>]+))?""")
_TAG = re.compile(rf"<(\w+)(?:{_ATTRIBUTE.pattern})+")

AttributeRewriter = Callable[[str, str, str], str]
"""Maps a tag name, an attribute name and the attribute's value to the new value."""


def rewrite_attributes(page: str, names: Collection[str], rewrite: AttributeRewriter) -> str:
    def rewrite_tag(tag: re.Match[str]) -> str:
        def rewrite_attribute(attribute: re.Match[str]) -> str:
            name, quoted = attribute[1].lower(), attribute[2]
            if name not in names or quoted is None:
                return attribute[0]
            value = html.unescape(quoted[1:-1] if quoted[0] in "\"'" else quoted)
            new_value = rewrite(tag[1].lower(), name, value)
            return attribute[0] if new_value == value else f' {name}="{html.escape(new_value)}"'

        return _ATTRIBUTE.sub(rewrite_attribute, tag[0])

    return _TAG.sub(rewrite_tag, page)


def collect_ids(page: str) -> set[str]:
    """Collect the `id` and `name` values in `page`, which are the valid link fragments."""
    ids: set[str] = set()

    def record_id(tag: str, name: str, value: str) -> str:
        ids.add(value)
        return value

    rewrite_attributes(page, ["id", "name"], record_id)
    return ids
