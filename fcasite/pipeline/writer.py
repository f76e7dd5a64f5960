"""The only code that writes to the output directory.

A manifest there records the digest of each file that a build wrote. A file is owned while its
digest matches the manifest, and only owned files are replaced or removed. New files are first
written to a staging directory, so a full disk stops the build before the previous site changes.
While they are renamed, the manifest lists both sites, so the next build can recover from a kill.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from fcasite.errors import InputError, Problem, combine_problems
from fcasite.pipeline.lock import LOCK_FILE, lock_directory
from fcasite.site.paths import is_safe_path

MANIFEST = ".fcasite-manifest.json"
STAGING = ".fcasite-staging"

_MANIFEST_VERSION = 1

DigestsByPath = Mapping[str, Collection[str]]
"""For each path, the digests with which the file counts as owned."""


def write_site(
    files: Mapping[str, bytes], output: Path, input_files: Iterable[Path] = ()
) -> dict[str, str]:
    """Write `files` to `output`, and remove the obsolete files of earlier builds.

    Args:
        files: The content of each file, by its slash-separated path in the site.
        output: The output directory, which is created if it is missing.
        input_files: The files that the build read. They are never replaced or removed.

    Returns:
        The digest of each file, for `is_site_current`.

    Raises:
        InputError: If a path is occupied by a file that is not owned, if an obsolete file was
            edited, or if `output` cannot be written.
    """
    if unsafe_paths := [path for path in files if not is_safe_path(path)]:
        raise ValueError(f"unsafe paths in the site: {unsafe_paths}")
    try:
        output.mkdir(parents=True, exist_ok=True)
        _raise_problems(_find_symlinks(output, [MANIFEST, LOCK_FILE, STAGING]))
        with lock_directory(output):
            return _update_directory(
                files, output, {Path(os.path.realpath(path)) for path in input_files}
            )
    except OSError as error:
        cause = f"The site cannot be written: {error.strerror}."
        fix = "Fix the cause, or choose another directory with -o."
        raise InputError(Problem(cause, fix, str(output))) from None


def is_site_current(output: Path, output_digests: Mapping[str, str]) -> bool:
    """Return whether `output` is unchanged since `write_site` returned `output_digests`."""
    with lock_directory(output):
        manifest = _read_manifest(output / MANIFEST)
        is_finished = manifest == {path: {digest} for path, digest in output_digests.items()}
        is_clean = not (output / STAGING).exists()
        return (
            is_finished
            and is_clean
            and _find_owned_files(manifest, output, set()) == output_digests
        )


def list_written_paths(output: Path) -> set[str]:
    """List the paths in the manifest of `output`, which need not exist."""
    return set(_read_manifest(output / MANIFEST))


def _update_directory(
    files: Mapping[str, bytes], output: Path, input_files: set[Path]
) -> dict[str, str]:
    manifest = _read_manifest(output / MANIFEST)
    _raise_problems(_find_symlinks(output, files))
    owned_digests = _find_owned_files(manifest, output, input_files)
    new_digests = {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}
    current_digests = {path: owned_digests.get(path) or _hash_file(output / path) for path in files}
    changed_files = {
        path: files[path] for path in files if current_digests[path] != new_digests[path]
    }
    unowned_obsolete_paths = manifest.keys() - files.keys() - owned_digests.keys()
    conflicts = _find_conflicts(output, changed_files.keys() - owned_digests.keys(), input_files)
    _raise_problems([*conflicts, *_find_edited_files(output, unowned_obsolete_paths, input_files)])

    # An unowned file that already has the expected content stays unowned.
    final_manifest = {
        path: {new_digests[path]}
        for path in files
        if path in owned_digests or path in changed_files
    }
    interim_manifest = {
        path: {digest, new_digests.get(path, digest)} for path, digest in owned_digests.items()
    }
    writes = [_encode_manifest(final_manifest | interim_manifest), *changed_files.items()]
    _commit_changes(output, writes, owned_digests.keys() - files.keys(), final_manifest)
    return new_digests


def _commit_changes(
    output: Path,
    writes: Sequence[tuple[str, bytes]],
    removals: Iterable[str],
    manifest: DigestsByPath,
) -> None:
    """Stage all content first. Then apply `writes` in order, then `removals`, then `manifest`."""
    staging = output / STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        staging.mkdir()
        for index, (_, content) in enumerate([*writes, _encode_manifest(manifest)]):
            (staging / str(index)).write_bytes(content)
        for path, _ in writes:
            (output / path).parent.mkdir(parents=True, exist_ok=True)
        for index, (path, _) in enumerate(writes):
            (staging / str(index)).replace(output / path)
        _remove_files(output, removals)
        (staging / str(len(writes))).replace(output / MANIFEST)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _remove_files(output: Path, paths: Iterable[str]) -> None:
    for path in paths:
        (output / path).unlink()
        with suppress(OSError):  # The directory is not empty.
            for directory in PurePosixPath(path).parents[:-1]:
                (output / directory).rmdir()


def _encode_manifest(digests: DigestsByPath) -> tuple[str, bytes]:
    files = {path: sorted(digests[path]) for path in sorted(digests)}
    return MANIFEST, json.dumps({"version": _MANIFEST_VERSION, "files": files}, indent=1).encode()


def _read_manifest(file: Path) -> DigestsByPath:
    """Read the manifest. A missing or corrupt one counts as empty."""
    try:
        files = json.loads(file.read_bytes())["files"]
        return {path: set(files[path]) for path in files if is_safe_path(path)}
    except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        return {}


def _find_owned_files(
    manifest: DigestsByPath, output: Path, input_files: set[Path]
) -> dict[str, str]:
    """Return the digests of the files that match `manifest` and are not in `input_files`."""
    root = output.resolve()
    owned_digests = {}
    for path, digests in manifest.items():
        file = root / path
        if (
            file.resolve() == file
            and file not in input_files
            and (digest := _hash_file(file)) in digests
        ):
            owned_digests[path] = digest
    return owned_digests


def _hash_file(file: Path) -> str:
    if not file.is_file():
        return ""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _add_parent_directories(paths: Iterable[str]) -> set[str]:
    return {str(part) for path in paths for part in (path, *PurePosixPath(path).parents[:-1])}


def _find_symlinks(output: Path, paths: Iterable[str]) -> Iterator[Problem]:
    for path in sorted(_add_parent_directories(paths)):
        if (output / path).is_symlink():
            cause = "This is a symbolic link, and fcasite does not write through one."
            yield Problem(
                cause, "Remove it, or choose another directory with -o.", str(output / path)
            )


def _find_conflicts(
    output: Path, new_paths: Collection[str], input_files: set[Path]
) -> Iterator[Problem]:
    for path in sorted(_add_parent_directories(new_paths)):
        target = output / path
        if not target.exists() or (path not in new_paths and target.is_dir()):
            continue
        if target.resolve() in input_files:
            cause = "The site would overwrite this file, which is one of its inputs."
            yield Problem(cause, "Choose another directory with -o.", str(target))
        else:
            cause = "The site needs this path, but the existing file is not as fcasite wrote it."
            yield Problem(cause, "Move it away, or choose another directory with -o.", str(target))


def _find_edited_files(
    output: Path, paths: Iterable[str], input_files: set[Path]
) -> Iterator[Problem]:
    """Removing such a file would lose the edit, and leaving it would publish withdrawn data."""
    root = output.resolve()
    for path in sorted(paths):
        file = root / path
        if file.is_file() and file.resolve() == file and file not in input_files:
            cause = (
                "This file was changed after fcasite wrote it. It is no longer part of the site, "
                "but would be published with it."
            )
            yield Problem(
                cause, "Move it out of the output directory, or delete it.", str(output / path)
            )


def _raise_problems(problems: Iterable[Problem]) -> None:
    if errors := list(problems):
        raise combine_problems(errors)
