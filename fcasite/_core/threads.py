"""Runs kernels in parallel. They release the GIL, so threads suffice."""

import os
import threading
from collections.abc import Callable
from typing import TypeVar

from fcasite._core.budget import Budget

ResultT = TypeVar("ResultT")

_CELLS_PER_THREAD = 1000
_MAX_DEFAULT_THREADS = 8


class _CancelledError(Exception):
    """Another thread of the same computation has failed."""


class _SharedBudget(Budget):
    """Forwards steps to the caller's budget, and cancels every thread once one has failed."""

    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget
        self.errors: list[BaseException] = []

    def spend(self, steps: int) -> None:
        if self.errors:
            raise _CancelledError
        self._budget.spend(steps)


def choose_thread_count(task_count: int) -> int:
    """Return `FCASITE_THREADS`, or else the usable cores up to 8, limited to `task_count`."""
    configured_count = os.environ.get("FCASITE_THREADS", "")
    core_count = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    )
    default_count = min(core_count or 1, _MAX_DEFAULT_THREADS)
    max_count = int(configured_count) if configured_count.isdecimal() else default_count
    return max(1, min(task_count, max_count))


def run_in_threads(
    worker: Callable[[int, Budget], ResultT], thread_count: int, budget: Budget
) -> list[ResultT]:
    """Run `worker(index, budget)` on `thread_count` threads, index 0 on the calling thread."""
    shared_budget = _SharedBudget(budget)
    results: dict[int, ResultT] = {}

    def run_worker(index: int) -> None:
        try:
            results[index] = worker(index, shared_budget)
        except BaseException as error:
            shared_budget.errors.append(error)

    threads = [
        threading.Thread(target=run_worker, args=(index,)) for index in range(1, thread_count)
    ]
    try:
        for thread in threads:
            _start_thread(thread)
        run_worker(0)
        for thread in threads:
            # Windows delivers Ctrl-C only between waits.
            while thread.is_alive():
                thread.join(0.1)
    except BaseException as interrupt:
        shared_budget.errors.append(interrupt)
    if shared_budget.errors:
        raise shared_budget.errors[0]
    return [results[index] for index in range(thread_count)]


def map_in_threads(
    task: Callable[[int, Budget], ResultT], task_count: int, cell_count: int, budget: Budget
) -> list[ResultT]:
    """Return `task(index, budget)` for each index, with a thread count based on `cell_count`."""
    results: dict[int, ResultT] = {}
    pending_indices = iter(range(task_count))

    def run_pending_tasks(_: int, shared_budget: Budget) -> None:
        for index in pending_indices:
            shared_budget.spend(0)  # raises if another thread has failed
            results[index] = task(index, shared_budget)

    run_in_threads(
        run_pending_tasks,
        choose_thread_count(min(task_count, cell_count // _CELLS_PER_THREAD)),
        budget,
    )
    return [results[index] for index in range(task_count)]


def _start_thread(thread: threading.Thread) -> None:
    try:
        thread.start()
    except RuntimeError as error:
        raise MemoryError("cannot start another thread") from error
