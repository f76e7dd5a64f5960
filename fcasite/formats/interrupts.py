"""SIGINT handling during long native calls, in which Python runs no signal handler."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

IS_CLI_PROCESS = ContextVar("own_process", default=False)
"""True on the main thread of the command line, where SIGINT may terminate the process."""


@contextmanager
def use_default_sigint_handler() -> Iterator[None]:
    """Let SIGINT terminate the command line's process at once. The block must write no output."""
    if (
        not IS_CLI_PROCESS.get()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
