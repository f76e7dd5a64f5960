"""An exclusive lock on a directory, which the operating system releases if the process dies.

The filelock package is not used, for two reasons. Importing it adds about 18% to the CPU time of
an unchanged build, which takes the lock too in order to verify the output. And it locks only
files, so it would need a lock file in the published directory on every platform.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LOCK_FILE = ".fcasite-lock"
"""The file that is locked on Windows, which cannot lock a directory."""

if sys.platform == "win32":
    import errno
    import msvcrt

    def _acquire_lock(directory: Path) -> int:
        descriptor = os.open(directory / LOCK_FILE, os.O_RDWR | os.O_CREAT)
        while True:
            try:
                msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
            except OSError as error:
                # LK_LOCK times out with EDEADLOCK after 10 s, and another build may take longer.
                if error.errno != errno.EDEADLOCK:
                    os.close(descriptor)
                    raise
            else:
                return descriptor

else:
    import fcntl

    def _acquire_lock(directory: Path) -> int:
        descriptor = os.open(directory, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        return descriptor


@contextmanager
def lock_directory(directory: Path) -> Iterator[None]:
    """Hold an exclusive lock on `directory`, blocking until it is available."""
    descriptor = _acquire_lock(directory)
    try:
        yield
    finally:
        os.close(descriptor)
