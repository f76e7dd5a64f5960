"""Tracks the user's files that a site depends on, for the cache, the watcher and the writer."""

import os
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

_RECURSIVE_WILDCARD = "**"
_SECOND_NS = 1_000_000_000
_CLOCK_TICK_NS = 20_000_000


@dataclass
class InputTracker:
    """Records each path that a build reads or looks for, whether or not it exists.

    The caller of a build creates the tracker, so it has the paths even if the build fails.
    """

    files: set[Path] = field(default_factory=set)
    directories: set[Path] = field(default_factory=set)
    """The directories in which any added, removed or modified file can change the site."""
    start_time_ns: int = field(default_factory=time.time_ns)
    """A file that was modified after this time may differ from what the build read."""

    @property
    def paths(self) -> list[Path]:
        """All files and directories, in the form that `list_files` expands."""
        return sorted([*self.files, *map(to_recursive_path, self.directories)])

    def add_files(self, *files: Path) -> None:
        self.files.update(files)

    def add_directories(self, *directories: Path) -> None:
        self.directories.update(directories)


def to_recursive_path(directory: Path) -> Path:
    """Return `directory/**`, which `list_files` expands to all files in `directory`."""
    return directory / _RECURSIVE_WILDCARD


def list_files(path: Path) -> list[str]:
    """List the existing files that `path` matches. A directory without `**` matches none."""
    if path.name == _RECURSIVE_WILDCARD:
        return _walk_directory(path.parent, ()) if path.parent.is_dir() else list_files(path.parent)
    return [str(path)] if path.exists() and not path.is_dir() else []


def _walk_directory(directory: Path, ancestors: Collection[Path]) -> list[str]:
    """List files recursively, following symlinks and skipping hidden files and bytecode."""
    real_path, files = directory.resolve(), []
    if real_path not in ancestors:
        with os.scandir(directory) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                if entry.name.startswith(".") or entry.name == "__pycache__":
                    continue
                if entry.is_dir():
                    files += _walk_directory(Path(entry), [*ancestors, real_path])
                elif entry.is_file():
                    files.append(entry.path)
    return files


def is_modified_since(stat: os.stat_result, since_ns: int) -> bool:
    modified_ns = stat.st_mtime_ns if sys.platform == "win32" else stat.st_ctime_ns
    # A timestamp lags by up to one clock tick, or by two seconds if it has no fractional part.
    max_lag_ns = _CLOCK_TICK_NS if modified_ns % _SECOND_NS else 2 * _SECOND_NS
    return modified_ns >= since_ns - max_lag_ns
