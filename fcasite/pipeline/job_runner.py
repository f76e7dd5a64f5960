"""Runs the jobs of a project: from the cache, sequentially, in threads or on an executor."""

import pickle
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial

from fcasite.analyses.model import Result
from fcasite.analyses.plan import Job, plan_jobs
from fcasite.diagnostics import Diagnostics
from fcasite.errors import FcasiteError, InputError
from fcasite.pipeline import digests
from fcasite.pipeline.cache import Cache, CacheEntry
from fcasite.project.model import Project
from fcasite.site.report import Report

ProgressCallback = Callable[[str, float], None]
"""Receives the name of the current job, and the completed fraction of all jobs."""

JobOutcome = CacheEntry | InputError


@dataclass(frozen=True)
class ExecutionOptions:
    """How to run the jobs. No option affects the results."""

    cache: Cache | None = None
    jobs: int = 1
    executor: Executor | None = None
    progress: ProgressCallback | None = None


def run_jobs(
    project: Project, options: ExecutionOptions, diagnostics: Diagnostics
) -> tuple[Report, tuple[str, ...]]:
    """Compute the contexts and analyses of `project`, and add their warnings to `diagnostics`.

    Returns:
        The report, and the names of the jobs that were not in the cache.

    Raises:
        InputError: With the errors of all jobs, in the order of the jobs.
    """
    jobs, cache = plan_jobs(project), options.cache
    keys = _compute_cache_keys(jobs) if cache else {}
    entries = {
        index: entry for index, key in keys.items() if cache and (entry := cache.read_entry(key))
    }
    pending_jobs = {index: job for index, job in enumerate(jobs) if index not in entries}
    errors: dict[int, InputError] = {}
    with closing(JobRunner(pending_jobs, options)) as runner:
        for index, outcome in runner:
            if isinstance(outcome, InputError):
                errors[index] = outcome
                continue
            entries[index] = outcome
            if cache and index in keys:
                cache.write_entry(keys[index], outcome)
    if cache and pending_jobs:
        cache.evict_entries()
    if errors:
        problems = (
            project.locate_problem(jobs[index].location, problem)
            for index in sorted(errors)
            for problem in errors[index].problems
        )
        raise InputError(*problems)
    results = [(job, _decode_result(job, entries[index])) for index, job in enumerate(jobs)]
    for job, result in results:
        diagnostics.add_warnings(job.location, result.warnings)
    computed_names = tuple(job.task.name for job in pending_jobs.values())
    return Report.from_results(project, results), computed_names


def _compute_cache_keys(jobs: Sequence[Job]) -> dict[int, str]:
    """Hash each job's task, which determines its result. Unhashable jobs get no key."""
    keys, dataset_digests = {}, {}
    for index, job in enumerate(jobs):
        dataset = job.task.dataset
        with suppress(digests.UncacheableError):
            if dataset.name not in dataset_digests:
                dataset_digests[dataset.name] = digests.hash_value(dataset)
            task = {**vars(job.task), "dataset": dataset_digests[dataset.name]}
            keys[index] = digests.hash_value((job.analysis_type.name, task))
    return keys


class JobRunner:
    """Yields the index and outcome of each job as it finishes. `close` cancels the others."""

    def __init__(self, jobs: Mapping[int, Job], options: ExecutionOptions) -> None:
        self._jobs = jobs
        self._options = options
        self._fractions = dict.fromkeys(jobs, 0.0)
        self._futures: dict[Future[JobOutcome], int] = {}
        # Threads suffice on one machine, as the kernels release the GIL.
        self._thread_pool = ThreadPoolExecutor(options.jobs)
        self._closed = threading.Event()
        self._progress_lock = threading.Lock()

    def __iter__(self) -> Iterator[tuple[int, JobOutcome]]:
        for index, outcome in self._iter_outcomes():
            self._report_progress(index, self._jobs[index].steps)
            yield index, outcome

    def close(self) -> None:
        self._closed.set()
        for future in self._futures:
            future.cancel()
        self._thread_pool.shutdown()

    def _iter_outcomes(self) -> Iterator[tuple[int, JobOutcome]]:
        if executor := self._options.executor:
            source_digest = digests.hash_python_sources()
            for index, job in self._jobs.items():
                future = executor.submit(_run_on_worker, pickle.dumps(job), source_digest)
                self._futures[future] = index
        elif self._options.jobs > 1:
            for index in self._jobs:
                self._futures[self._thread_pool.submit(self._run_locally, index)] = index
        else:
            yield from ((index, self._run_locally(index)) for index in self._jobs)
        for future in as_completed(self._futures):
            yield self._futures[future], future.result()

    def _run_locally(self, index: int) -> JobOutcome:
        self._report_progress(index, 0)
        return _run_job(self._jobs[index], partial(self._report_progress, index))

    def _report_progress(self, index: int, steps_done: int) -> None:
        if self._closed.is_set():
            raise CancelledError
        if progress := self._options.progress:
            job = self._jobs[index]
            with self._progress_lock:
                self._fractions[index] = max(self._fractions[index], steps_done / job.steps)
                progress(job.task.name, sum(self._fractions.values()) / len(self._fractions))


def _run_on_worker(pickled_job: bytes, source_digest: str) -> JobOutcome:
    """Unpickle and run a job, unless the worker's sources differ from `source_digest`."""
    if digests.hash_python_sources() != source_digest:
        raise FcasiteError(
            "A worker has another version of fcasite, or other extensions."
            " Install the same versions on all machines."
        )
    return _run_job(pickle.loads(pickled_job))


def _run_job(job: Job, progress: Callable[[int], object] | None = None) -> JobOutcome:
    """Return the result as a cache entry, so that cached and new results are identical."""
    try:
        result = job.compute_result(progress)
    except InputError as error:
        return error
    return CacheEntry(result.to_json(), result.files)


def _decode_result(job: Job, entry: CacheEntry) -> Result:
    return Result.from_json(entry.data, entry.files, job.analysis_type.model)
