"""Paths inside a site: lower-case ASCII, so that they are safe on every disk and in every URL."""

import hashlib
import mimetypes
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache

HOME = "index.html"

_RESERVED_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows reserves these file names.
_MAX_SLUG_LENGTH = 60
# No part may start with a dot, which rules out `..` and the writer's own files.
_SAFE_PATH = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*", re.ASCII)


def is_safe_path(path: str) -> bool:
    return bool(_SAFE_PATH.fullmatch(path))


def assign_slugs(names: Collection[str]) -> dict[str, str]:
    """Map `names` to distinct file names. Colliding or reserved slugs get a hash suffix."""
    slugs = {name: _to_slug(name) for name in names}
    slug_counts = Counter(slugs.values())
    for name, slug in slugs.items():
        if not slug or _RESERVED_NAMES.fullmatch(slug) or (slug_counts[slug] > 1 and slug != name):
            slugs[name] = f"{slug}-{hashlib.sha256(name.encode()).hexdigest()[:8]}".lstrip("-")
    return slugs


def make_attachment_path(name: str, content: bytes) -> str:
    """Return the site path of a linked file. A hash of `content` separates equal names."""
    stem, suffix = posixpath.splitext(name)
    file = ".".join(filter(None, [assign_slugs([stem])[stem], _to_slug(suffix)]))
    return f"files/{hashlib.sha256(content).hexdigest()[:8]}/{file}"


def _to_slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"\w+", letters))[:_MAX_SLUG_LENGTH]


def make_relative_url(target: str, page: str) -> str:
    """Return the URL of `target` relative to `page`. Both are paths from the site's root."""
    path, separator, fragment = target.partition("#")
    return posixpath.relpath(f"/{path}", posixpath.dirname(f"/{page}")) + separator + fragment


def get_media_type(path: str) -> str:
    kind = _load_media_types().get(posixpath.splitext(path)[1], "application/octet-stream")
    return f"{kind};charset=utf-8" if kind.startswith("text/") else kind


@cache
def _load_media_types() -> dict[str, str]:
    """Load Python's built-in table. The system's would make the output machine-dependent."""
    overrides = {".js": "text/javascript", ".webp": "image/webp", ".woff2": "font/woff2"}
    return mimetypes.MimeTypes().types_map[True] | overrides
