"""Detection of the site generator (the host) that runs Python-Markdown.

No host tells an extension the output path of a page, but MkDocs and Zensical each register a
processor that has it.
"""

import atexit
import re
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from markdown import Markdown

from fcasite.errors import InputError

_FCASITE_CLASSES = re.compile(rb"fca-(?:embed|value)")
"""The CSS classes of a block and of an inline figure."""


@dataclass(frozen=True)
class Host:
    root: Path
    """The directory of the host's configuration file."""
    output: Path
    root_url: str
    """The URL of the site's root, relative to the current page."""
    page: str = "Markdown"
    watched_paths: list[str] = field(default_factory=list)
    error_type: Callable[[str], Exception] | None = None
    """The exception that the host reports without a traceback."""
    paths: Collection[str] = ()
    """The output paths of the host's own files, if it exposes them."""

    @contextmanager
    def convert_input_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.error_type(str(error)) if self.error_type else error from None


def detect_host(md: Markdown, site_dir: str, site_url: str) -> Host:
    """Return the host that runs `md`. `site_dir` and `site_url` apply to unknown hosts."""
    if "rendering_context" in md.preprocessors:
        return _inspect_zensical(md.preprocessors["rendering_context"])
    if "relpath" in md.treeprocessors:
        return _inspect_mkdocs(md.treeprocessors["relpath"])
    return Host(Path.cwd(), Path(site_dir), f"{site_url.removesuffix('/')}/" if site_url else "")


def _inspect_mkdocs(link_processor: Any) -> Host:
    from mkdocs.exceptions import BuildError

    config, file = link_processor.config, link_processor.file
    root = Path(config.config_file_path).absolute().parent
    root_url = "../" * file.dest_uri.count("/")
    paths = [site_file.dest_uri for site_file in link_processor.files]
    return Host(
        root, Path(config.site_dir), root_url, file.src_uri, config.watch, BuildError, paths
    )


def _inspect_zensical(context: Any) -> Host:
    root, page = Path(context.config["root_dir"]), context.page
    _get_cache_evictor(root / ".cache").schedule_eviction()
    # Zensical expects links relative to the Markdown file, and rewrites them for the page.
    root_url = "../" * page.path.count("/")
    return Host(root, root / context.config["site_dir"], root_url, page.path)


class _ZensicalCacheEvictor:
    """Removes the pages that have fcasite blocks or figures from Zensical's cache.

    Zensical does not track their data files, and empties its output directory before each build.
    A cached page would therefore be stale, and the files that it loads would be missing.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._timer: threading.Timer | None = None
        atexit.register(self._evict_pages)

    def schedule_eviction(self) -> None:
        """Evict one second after the last page, as a killed server runs no `atexit` handler."""
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(1, self._evict_pages)
        self._timer.daemon = True
        self._timer.start()

    def _evict_pages(self) -> None:
        for entry in self._directory.glob("*"):
            with suppress(OSError):
                if entry.name.isdecimal() and _FCASITE_CLASSES.search(entry.read_bytes()):
                    entry.unlink()


_get_cache_evictor = cache(_ZensicalCacheEvictor)
