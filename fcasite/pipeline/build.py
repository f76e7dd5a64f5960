"""The `build` function: loads a project, runs its jobs, and renders and writes its site."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fcasite.config.location import resolve_project_path
from fcasite.errors import InputError, Problem
from fcasite.pipeline.cache import Cache, CacheEntry, CacheSetting
from fcasite.pipeline.digests import UncacheableError, hash_path
from fcasite.pipeline.writer import is_site_current, write_site
from fcasite.project.input_tracker import InputTracker
from fcasite.site.paths import HOME

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True)
class BuildResult:
    """The result of `build`."""

    index: Path | None
    """The path of `index.html`, or None if a warning under `strict` prevented writing."""
    summary: dict[str, Any]
    """The content of `summary.json`."""
    warnings: tuple[Problem, ...]
    """Probable errors in the project or its data."""
    notes: tuple[Problem, ...]
    """Information on the defaults and limits that were applied."""
    failures: tuple[Problem, ...]
    """The failed checks. The site is still written, with a page that shows them."""
    computed: tuple[str, ...] = ()
    """The names of the contexts and analyses that were not in the cache."""


def build(
    path: str | os.PathLike[str] = ".",
    output: str | os.PathLike[str] = "site",
    *,
    target: str | None = None,
    strict: bool = False,
    single_file: bool = False,
    cache: CacheSetting = True,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Callable[[str, float], None] | None = None,
) -> BuildResult:
    """Build a site, unless neither its inputs nor its output changed since the last build.

    Args:
        path: A project file, a directory with `fcasite.yaml`, or a data file.
        output: The output directory. A failed build leaves it unchanged.
        target: The column that the report explains. It overrides `target:` of the only context.
        strict: Write nothing if there is a warning.
        single_file: Bundle the whole site into its `index.html`.
        cache: The cache directory, True for the default directory, or False for no cache.
        jobs: The number of analyses to compute in parallel.
        executor: Computes the analyses instead of this process, for example on a cluster.
        progress: Called periodically, on any thread, with the name of the current job and the
            completed fraction of the build.

    Returns:
        The path of the home page, the summary, and the warnings, notes and failed checks.

    Raises:
        InputError: If the project or its data is invalid, or `output` cannot be written. It lists
            all problems that were found.
    """
    if jobs < 1:
        raise InputError(Problem(f"`jobs` must be at least 1, but is {jobs}."))
    project_file, output = resolve_project_path(Path(path)), Path(output)
    build_cache = Cache.from_setting(cache, output)
    record = _BuildRecord(build_cache, project_file, output, single_file, target)
    if result := record.load_unchanged_result():
        return replace(result, index=None) if strict and result.warnings else result

    # An unchanged build must not pay for importing the readers, kernels and templates.
    from fcasite.pipeline.job_runner import ExecutionOptions, run_jobs
    from fcasite.pipeline.stages import load_inputs, render_site
    from fcasite.site.assembly import SUMMARY

    tracker, options = InputTracker(), ExecutionOptions(build_cache, jobs, executor, progress)
    project, theme, diagnostics = load_inputs(project_file, tracker, target)
    report, computed_names = run_jobs(project, options, diagnostics)
    files = render_site(report, theme, tracker, diagnostics, single_file=single_file)
    problems = tuple(diagnostics.warnings), tuple(diagnostics.notes), tuple(diagnostics.failures)
    result = BuildResult(None, json.loads(files[SUMMARY]), *problems, computed_names)
    if strict and result.warnings:
        return result
    output_digests = write_site(files, output, tracker.files)
    record.save_result(result, tracker, output_digests)
    return replace(result, index=output / HOME)


class _BuildRecord:
    """The cache entry with a build's result and the digests of all its input and output files."""

    def __init__(
        self,
        cache: Cache | None,
        project_file: Path,
        output: Path,
        single_file: bool,
        target: str | None,
    ) -> None:
        self._cache = cache
        self._output = output
        # Messages contain `project_file` as it was passed, so the key has that form too.
        paths = project_file, project_file.absolute(), output.absolute()
        self._key = json.dumps([*map(str, paths), single_file, target])

    def load_unchanged_result(self) -> BuildResult | None:
        """Return the saved result, or None if there is none or any digest differs."""
        if not (self._cache and (entry := self._cache.read_entry(self._key))):
            return None
        record = json.loads(entry.data)
        with suppress(OSError, UncacheableError):
            has_same_inputs = _hash_inputs(map(Path, record["inputs"])) == record["inputs"]
            if has_same_inputs and is_site_current(self._output, record["outputs"]):
                warnings, notes, failures = (
                    tuple(Problem(**problem) for problem in record[key])
                    for key in ("warnings", "notes", "failures")
                )
                index = self._output / HOME
                return BuildResult(index, record["summary"], warnings, notes, failures)
        return None

    def save_result(
        self, result: BuildResult, tracker: InputTracker, output_digests: Mapping[str, str]
    ) -> None:
        """Save `result`, unless an input file was modified during the build."""
        if self._cache:
            with suppress(OSError, UncacheableError):
                input_digests = _hash_inputs(tracker.paths, tracker.start_time_ns)
                record = {**asdict(result), "inputs": input_digests, "outputs": output_digests}
                self._cache.write_entry(self._key, CacheEntry(json.dumps(record).encode()))
                self._cache.evict_entries()


def _hash_inputs(paths: Iterable[Path], since_ns: int | None = None) -> dict[str, list[str]]:
    """Map each path to its real path, which detects a retargeted symlink, and its digest."""
    return {str(path): [os.path.realpath(path), hash_path(path, since_ns)] for path in paths}
