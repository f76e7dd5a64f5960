"""Detects changes to a site's input files.

The files are few and known, so they are polled. Unlike file system events, polling works on
network drives, in containers, and for files whose directories do not exist yet.
"""

import os
from contextlib import suppress
from pathlib import Path

from fcasite.project.input_tracker import InputTracker, is_modified_since, list_files

_Stats = dict[str, os.stat_result]


class FileWatcher:
    """Watches the paths of a finished build, whether it succeeded or failed."""

    def __init__(self, tracker: InputTracker) -> None:
        self._paths = tracker.paths
        stats = self._read_stats()
        self._signatures = _to_signatures(stats)
        self._was_modified_during_build = any(
            is_modified_since(stat, tracker.start_time_ns) for stat in stats.values()
        )

    def has_changed(self) -> bool:
        """Return whether a file was added, removed or modified since the build started."""
        return (
            self._was_modified_during_build
            or _to_signatures(self._read_stats()) != self._signatures
        )

    def _read_stats(self) -> _Stats:
        stats = {}
        for path in self._paths:
            with suppress(OSError):
                for file in list_files(path):
                    stats[file] = Path(file).stat()
        return stats


def _to_signatures(stats: _Stats) -> dict[str, tuple[int, ...]]:
    """Keep the fields that change when a file is written or replaced, but not when it is read."""
    return {
        file: (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        for file, stat in stats.items()
    }
