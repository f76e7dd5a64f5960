"""A project that is embedded in the site of a host: MkDocs, Zensical or Sphinx."""

import threading
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path

from markupsafe import Markup

from fcasite.errors import InputError, Problem
from fcasite.pipeline.cache import Cache
from fcasite.pipeline.job_runner import ExecutionOptions, run_jobs
from fcasite.pipeline.stages import load_inputs, render_site
from fcasite.pipeline.watcher import FileWatcher
from fcasite.pipeline.writer import is_site_current, list_written_paths, write_site
from fcasite.project.input_tracker import InputTracker
from fcasite.site.markdown_pages.embedding import Embedder
from fcasite.site.paths import HOME
from fcasite.site.rendering import Renderer
from fcasite.site.report import Report

DEFAULT_DIRECTORY = "fcasite"
"""The default directory for the project's files, within the host's output directory."""

_ASSET_TAGS = Markup('<link rel="stylesheet" href="{}">\n<script src="{}"></script>\n')


class _ReportWithoutPages(Report):
    """A report whose pages are not published, so that its blocks link to none."""

    def get_view_paths(self, context: str) -> dict[str, str]:
        return {
            view: path for view, path in super().get_view_paths(context).items() if view == "data"
        }


class EmbeddedSite:
    """A project that is built once for all pages of a host. See `load_embedded_site`."""

    def __init__(self, path: Path, output: Path | None, whole_site: bool) -> None:
        self._tracker = InputTracker()
        options = ExecutionOptions(Cache.from_setting(True, output))
        project, theme, self.diagnostics = load_inputs(path, self._tracker)
        report, _ = run_jobs(project, options, self.diagnostics)
        self._site_files = render_site(report, theme, self._tracker, self.diagnostics)
        self.watcher = FileWatcher(self._tracker)
        if not whole_site:
            report = _ReportWithoutPages(report.project, report.contexts, report.analyses)
        self.embedder = Embedder(Renderer(report, theme))
        self._whole_site = whole_site
        self._output_digests: dict[str, str] = {}

    def list_dependencies(self) -> list[Path]:
        """List the absolute paths of the existing files that a page with a block depends on."""
        return [file.absolute() for file in sorted(self._tracker.files) if file.is_file()]

    def publish_files(
        self,
        output: Path,
        name: str,
        paths: Collection[str],
        host_paths: Collection[str] = (),
        *,
        keep_previous: bool = False,
    ) -> None:
        """Write the styles, the script and the data of blocks, or else the project's whole site.

        Args:
            name: The subdirectory of `output`, the host's output directory.
            paths: The files that the blocks need, from `Embedder.render_block`.
            host_paths: The paths that the host is going to write.
            keep_previous: Keep the files of the blocks that were published before, for a host that
                converts one page at a time and empties its output itself.
        """
        if self._whole_site and f"{name}/{HOME}" in host_paths:
            cause = f'The site has a page "{name}", where the files of fcasite would go.'
            raise InputError(Problem(cause, "Set fcasite's `folder` option to another directory."))
        directory, site_files = output / name, self._site_files
        with _publish_lock:
            selected_paths = set(site_files if self._whole_site else paths)
            # A home page marks an earlier whole site, whose files no block needs.
            if keep_previous and HOME not in (previous_paths := list_written_paths(directory)):
                selected_paths |= previous_paths
            files = {path: site_files[path] for path in sorted(selected_paths & site_files.keys())}
            files |= self._assets
            is_complete = files.keys() == self._output_digests.keys() and directory.is_dir()
            if not (is_complete and is_site_current(directory, self._output_digests)):
                self._output_digests = write_site(files, directory, self._tracker.files)

    @cached_property
    def _assets(self) -> dict[str, bytes]:
        return self.embedder.build_assets()


def render_asset_tags(resolve_url: Callable[[str], str]) -> str:
    """Render the stylesheet and script tags that a page needs once, before its first block."""
    return str(_ASSET_TAGS.format(resolve_url("assets/embed.css"), resolve_url("assets/embed.js")))


_sites: dict[tuple[Path, bool], EmbeddedSite] = {}
_publish_lock = threading.Lock()
_load_lock = threading.Lock()


def load_embedded_site(
    project: Path, output: Path | None, warn: Callable[[str], object], *, whole_site: bool
) -> EmbeddedSite:
    """Return the built project, rebuilding it if an input file changed since the last call.

    Args:
        project: A project file, a directory with one, or a data file.
        output: The host's output directory. A cache inside it is disabled.
        warn: Called with each warning and failed check, once per build of the project.
        whole_site: Publish all pages and data of the project, and link the blocks to them.
    """
    key = project, whole_site
    with _load_lock:
        if key not in _sites or _sites[key].watcher.has_changed():
            site = _sites[key] = EmbeddedSite(project, output, whole_site)
            for problem in (*site.diagnostics.warnings, *site.diagnostics.failures):
                warn(str(problem))
        return _sites[key]
