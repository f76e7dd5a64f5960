"""A directory of results for later builds. A cache failure never fails a build.

An entry is a line with a checksum, two lines of JSON, and the bytes of its files. Nothing in it is
executed. Entries are written atomically, so concurrent builds can share the directory.
"""

import hashlib
import json
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

from fcasite.pipeline import digests

MAX_BYTES = 1 << 30
MAX_ENTRIES = 4096
MAX_AGE_DAYS = 30

CacheSetting = bool | str | os.PathLike[str]
"""A directory; False for no cache; True for `FCASITE_CACHE` or else the user cache directory."""

_SUBDIRECTORY = "fcasite-cache-1"
_ENTRY_NAME = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]+)?")
# These make Git and backup programs ignore the cache directory.
_MARKER_FILES = {
    ".gitignore": "*\n",
    "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n",
}


@dataclass(frozen=True)
class CacheEntry:
    data: bytes
    """JSON, on one line."""
    files: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Cache:
    directory: Path
    program_digest: str
    """The digest of the running code. It is part of every key, so versions share no entries."""

    @classmethod
    def from_setting(
        cls, setting: CacheSetting, output_directory: Path | None = None
    ) -> Self | None:
        """Return None if the cache is disabled, unusable, or inside `output_directory`."""
        with suppress(OSError, RuntimeError, digests.UncacheableError):
            directory = _resolve_directory(setting)
            if directory and not (
                output_directory and directory.is_relative_to(output_directory.resolve())
            ):
                return cls(directory, digests.hash_program())
        return None

    def read_entry(self, key: str) -> CacheEntry | None:
        """Return the entry for `key`, or None if it is missing or corrupt."""
        file = self._locate_entry(key)
        try:
            checksum, _, body = file.read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != _compute_checksum(file, body):
            return None
        with suppress(OSError):
            os.utime(file)
        return _decode_entry(body)

    def write_entry(self, key: str, entry: CacheEntry) -> None:
        file, body = self._locate_entry(key), _encode_entry(entry)
        if len(body) > MAX_BYTES // 2:
            return
        temporary_file = file.with_suffix(f".{os.urandom(8).hex()}")
        with suppress(OSError):
            self._create_directory()
            try:
                temporary_file.write_bytes(_compute_checksum(file, body) + b"\n" + body)
                temporary_file.replace(file)
            finally:
                temporary_file.unlink(missing_ok=True)

    def evict_entries(self) -> None:
        """Remove the least recently used entries until the cache is within its limits."""
        with suppress(OSError):
            with os.scandir(self.directory) as entries:
                files = [
                    (entry.stat(), entry) for entry in entries if _ENTRY_NAME.fullmatch(entry.name)
                ]
            files.sort(key=lambda pair: -pair[0].st_mtime)
            min_mtime = time.time() - MAX_AGE_DAYS * 86_400
            cumulative_sizes = accumulate(stat.st_size for stat, _ in files)
            for index, ((stat, file), total_size) in enumerate(
                zip(files, cumulative_sizes, strict=True)
            ):
                if index >= MAX_ENTRIES or total_size > MAX_BYTES or stat.st_mtime < min_mtime:
                    Path(file).unlink(missing_ok=True)

    def _locate_entry(self, key: str) -> Path:
        return self.directory / hashlib.sha256(f"{self.program_digest} {key}".encode()).hexdigest()

    def _create_directory(self) -> None:
        # Mode 0o700, as results can contain the user's private data.
        self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, text in _MARKER_FILES.items():
            marker_file = self.directory / name
            if not (marker_file.is_file() and marker_file.stat().st_size):
                marker_file.write_text(text, encoding="ascii")


def _resolve_directory(setting: CacheSetting) -> Path | None:
    if setting is True:
        setting = os.environ.get("FCASITE_CACHE") or user_cache_path("fcasite", appauthor=False)
    if setting is False or setting == "off":
        return None
    return Path(setting).expanduser().resolve() / _SUBDIRECTORY


def _compute_checksum(file: Path, body: bytes) -> bytes:
    """Hash the file name too, so that a renamed entry counts as corrupt."""
    digest = hashlib.sha256(file.name.encode())
    digest.update(body)
    return digest.hexdigest().encode()


def _encode_entry(entry: CacheEntry) -> bytes:
    sizes = json.dumps({name: len(content) for name, content in entry.files.items()})
    return b"".join([entry.data, b"\n", sizes.encode(), b"\n", *entry.files.values()])


def _decode_entry(body: bytes) -> CacheEntry:
    data, sizes_json, contents = body.split(b"\n", 2)
    sizes: dict[str, int] = json.loads(sizes_json)
    ends = zip(sizes, accumulate(sizes.values()), strict=True)
    return CacheEntry(data, {name: contents[end - sizes[name] : end] for name, end in ends})
