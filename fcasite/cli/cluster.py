"""A dask.distributed cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from fcasite.errors import InputError, Problem


@contextmanager
def connect_to_cluster(address: str) -> Iterator[Executor]:
    """Yield an executor for the scheduler at `address`. It retries a failed worker's jobs."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        fix = "Install it with: pip install distributed"
        raise InputError(Problem("--scheduler needs dask.distributed.", fix)) from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        cause = f"Cannot connect to the scheduler at {address}: {error}."
        raise InputError(Problem(cause, "Pass --scheduler as tcp://HOST:PORT.")) from None
    try:
        with client:
            yield client.get_executor(pure=False)
    except KilledWorker:
        cause = "Several workers in a row were killed while running one analysis."
        fix = "Give the workers more memory, or lower the `budget:` of the analysis."
        raise InputError(Problem(cause, fix)) from None
    except (CancelledError, ConnectionError):
        cause = f"The connection to the scheduler at {address} was lost."
        fix = "Build again: the finished analyses are cached."
        raise InputError(Problem(cause, fix)) from None
