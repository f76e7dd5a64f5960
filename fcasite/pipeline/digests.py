"""SHA-256 digests of everything that a site can depend on: files, code and values."""

import hashlib
import os
import pickle
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

from fcasite._import_time import IMPORT_TIME_NS
from fcasite.entry_points import list_entry_points
from fcasite.project.input_tracker import is_modified_since, list_files, to_recursive_path
from fcasite.site.installed import COMPILED_TEMPLATES, EXTENSION_DIRECTORY, TEMPLATES, THEMES


class UncacheableError(Exception):
    """An input has no reliable digest, so results derived from it must not be cached."""


def hash_value(value: object) -> str:
    """Hash the pickled form of `value`, which includes private attributes."""
    digest = hashlib.sha256()
    try:
        _SortingPickler(SimpleNamespace(write=digest.update), protocol=5).dump(value)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise UncacheableError from error
    return digest.hexdigest()


class _SortingPickler(pickle.Pickler):
    def persistent_id(self, value: object) -> list[str] | None:
        # The iteration order of a set depends on the hash seed.
        if type(value) is set or type(value) is frozenset:
            return sorted(map(hash_value, value))
        return None


def hash_path(path: Path, since_ns: int | None = None) -> str:
    """Hash the names and contents of `list_files(path)`, which may be empty.

    Args:
        since_ns: The `time.time_ns()` before the build read the files.

    Raises:
        UncacheableError: If a file was modified after `since_ns`, as the build may have read
            other content.
    """
    return _hash_files(path, list_files(path), since_ns)


def hash_program() -> str:
    """Hash the installation: fcasite's code and themes, its extensions and their dependencies.

    Raises:
        UncacheableError: If any of the code was modified after fcasite was imported.
    """
    roots = [*_find_package_roots(), EXTENSION_DIRECTORY, TEMPLATES, THEMES]
    # In a wheel the first root contains the last three.
    roots = [root for root in roots if not any(other in root.parents for other in roots)]
    code_digests = [hash_path(to_recursive_path(root), IMPORT_TIME_NS) for root in roots]
    dot_executable = shutil.which("dot")
    entry_points = [(point.group, point.name, point.value) for point in list_entry_points()]
    return hash_value(
        [
            code_digests,
            entry_points,
            sorted(_list_distributions()),
            sys.version,
            dot_executable and hash_path(Path(dot_executable)),
        ]
    )


def hash_python_sources() -> str:
    """Hash the Python sources of fcasite and its extensions, independently of the platform."""

    def is_source(file: str) -> bool:
        return file.endswith(".py") and Path(file).parent != COMPILED_TEMPLATES

    roots = map(to_recursive_path, _find_package_roots())
    return hash_value(
        [_hash_files(root, filter(is_source, list_files(root)), None) for root in roots]
    )


def _find_package_roots() -> Iterator[Path]:
    yield Path(__file__).parents[1]
    for name in sorted({point.module.partition(".")[0] for point in list_entry_points()}):
        if name != "fcasite" and (spec := find_spec(name)):
            yield from map(Path, spec.submodule_search_locations or filter(None, [spec.origin]))


def _list_distributions() -> Iterator[str]:
    """Yield the metadata directory names, which give each package's name and version."""
    for directory in sys.path:
        with suppress(OSError), os.scandir(directory or ".") as entries:
            yield from (e.name for e in entries if e.name.endswith((".dist-info", ".egg-info")))


def _hash_files(root: Path, files: Iterable[str], since_ns: int | None) -> str:
    digest = hashlib.sha256()
    for file in files:
        name = file.removeprefix(str(root.parent)).replace(os.sep, "/")
        digest.update(os.fsencode(name) + b"\0" + _hash_file(Path(file), since_ns))
    return digest.hexdigest()


def _hash_file(file: Path, since_ns: int | None) -> bytes:
    if not file.is_file():  # A pipe can be read only once.
        raise UncacheableError
    with file.open("rb", buffering=0) as stream:
        digest = hashlib.file_digest(stream, "sha256")
        if since_ns is not None and is_modified_since(os.fstat(stream.fileno()), since_ns):
            raise UncacheableError
    return digest.digest()
