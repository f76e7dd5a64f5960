"""The code for Windows, run against mocks of that platform's behaviour."""

import errno
import runpy
import socket
import sys
from unittest.mock import Mock

import pytest

from fcasite.formats.files import replace_file
from fcasite.pipeline import dev_server, lock

TIMEOUT_ERRNO = errno.EDEADLK


def load_windows_lock(monkeypatch, outcomes):
    msvcrt = Mock(locking=Mock(side_effect=outcomes))
    monkeypatch.setattr(errno, "EDEADLOCK", TIMEOUT_ERRNO, raising=False)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", msvcrt)
        patch.setattr(sys, "platform", "win32")
        return runpy.run_path(lock.__file__)["lock_directory"], msvcrt.locking


def test_windows_lock_retries_after_timeout(tmp_path, monkeypatch):
    timeout = OSError(TIMEOUT_ERRNO, "timeout")
    lock_directory, locking = load_windows_lock(monkeypatch, [timeout, timeout, None])
    with lock_directory(tmp_path):
        assert locking.call_count == 3


def test_windows_lock_raises_other_errors(tmp_path, monkeypatch):
    lock_directory, _ = load_windows_lock(monkeypatch, [OSError(errno.EINVAL, "invalid")])
    with pytest.raises(OSError, match="invalid"), lock_directory(tmp_path):
        pass


@pytest.mark.parametrize(("platform", "expected"), [("win32", False), ("linux", True)])
def test_dev_server_disables_address_reuse_on_windows(monkeypatch, platform, expected):
    monkeypatch.setattr(dev_server, "sys", Mock(platform=platform))
    with dev_server.DevServer(0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == expected


def test_replace_file_creates_temporary_file_in_target_directory(tmp_path, monkeypatch):
    sources, replace = [], type(tmp_path).replace

    def record_replace(source, target):
        sources.append(source.parent)
        return replace(source, target)

    monkeypatch.setattr(type(tmp_path), "replace", record_replace)
    replace_file(tmp_path / "out.csv", b"a")
    assert sources == [tmp_path.resolve()]
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]
