"""Reading and atomic writing of files, with `OSError` translated to `InputError`."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from fcasite.errors import InputError, Problem, make_input_error, suggest_name
from fcasite.formats.limits import FILE_BYTES


def read_file_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise make_input_error(
                "This path is a directory or a device.", "Give the path of a data file."
            )
        FILE_BYTES.check_amount(status.st_size)
        return path.read_bytes()
    except FileNotFoundError:
        siblings = (sibling.name for sibling in path.parent.glob("*"))
        raise make_input_error(
            "There is no such file.", suggest_name(path.name, siblings)
        ) from None
    except OSError as error:
        raise make_input_error(f"The file cannot be read: {error.strerror}.") from None


def replace_file(path: Path, content: bytes) -> None:
    """Write `content` to `path` atomically."""
    try:
        # Write through a symbolic link. `Path.resolve` would raise on a cycle of links.
        real_path = Path(os.path.realpath(path))
        if real_path.exists() and not real_path.is_file():
            raise InputError(
                Problem(
                    "This path is a directory or a device.", "Give the path of a file.", str(path)
                )
            )
        # Not from `tempfile`: on Windows, a file that is moved out of a TemporaryDirectory keeps
        # its owner-only ACL.
        temporary_path = real_path.with_name(f".fcasite-{os.urandom(8).hex()}")
        try:
            # The content of a private file is never readable by others, even for a moment.
            temporary_path.touch(0o600 if real_path.exists() else 0o666, exist_ok=False)
            temporary_path.write_bytes(content)
            if real_path.exists():
                shutil.copymode(real_path, temporary_path)
            temporary_path.replace(real_path)
        finally:
            temporary_path.unlink(missing_ok=True)
    except OSError as error:
        cause = f"The file cannot be written: {error.strerror}."
        raise InputError(Problem(cause, file=str(path))) from None


def write_file(path: Path, content: bytes) -> None:
    """Create the parent directories of `path`, and write `content` to it atomically."""
    with suppress(OSError):  # `replace_file` reports the error.
        path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, content)
