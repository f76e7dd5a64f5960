"""The progress bar of long builds."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from fcasite.cli.console import QUIET, escape_control_characters, is_flag_set

if TYPE_CHECKING:
    from rich.progress import Progress

_PROGRESS_DELAY_SECONDS = 0.4
"""The delay before the bar appears, so that a short build neither flickers nor imports rich."""


@contextmanager
def show_progress_bar() -> Iterator[Callable[[str, float], None] | None]:
    """Yield a callback `(activity, fraction)`, or None under `--quiet` or without a TTY."""
    if is_flag_set(QUIET) or not sys.stderr.isatty():
        yield None
        return
    start_time = time.monotonic()
    bar: Progress | None = None
    state = "Reading", 0.0
    lock = threading.Lock()

    def update_progress(activity: str, fraction: float) -> None:
        nonlocal state
        state = escape_control_characters(activity), fraction
        if time.monotonic() - start_time >= _PROGRESS_DELAY_SECONDS:
            draw_bar()

    def draw_bar() -> None:
        nonlocal bar
        with lock:
            if bar is None:
                bar = stack.enter_context(_create_bar())
                bar.console.show_cursor()  # SIGINT may terminate the process before cleanup.
            bar.update(bar.task_ids[0], description=state[0], completed=state[1])

    # Stages without a budget, such as reading, report no progress, so a timer draws the bar.
    timer = threading.Timer(_PROGRESS_DELAY_SECONDS, draw_bar)
    with ExitStack() as stack:
        timer.start()
        try:
            yield update_progress
        finally:
            timer.cancel()
            timer.join()


def _create_bar() -> "Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
    )
    bar.add_task("", total=1)
    return bar
