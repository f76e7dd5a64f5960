"""Running fcasite, and the programs that host it."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from fcasite.cli.main import main

FCASITE = sys.executable, "-P", "-m", "fcasite"


def require_program(program):
    """Return a marker that skips a test unless `program` is on PATH."""
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not on PATH")


def invoke_cli(*arguments, stdin=None, charset="utf-8", **options):
    """Run an fcasite command line in this process, and return click's result."""
    argv = list(map(str, arguments))
    return CliRunner(charset).invoke(main, argv, stdin, catch_exceptions=False, **options)


def start_process(*command, cwd, **environment):
    return subprocess.Popen(
        list(map(str, command)),
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in environment.items()}},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_process(*command, cwd, expected_status=0, **environment):
    """Run `command`, assert that it exits with `expected_status`, and return its output."""
    process = start_process(*command, cwd=cwd, **environment)
    output = process.communicate(timeout=300)[0]
    assert process.returncode == expected_status, output
    return output


def wait_until(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, f"the condition is still false after {timeout} s"
        time.sleep(0.02)


def wait_for_clock_tick():
    """Files modified within one clock tick of a build's start make it uncacheable."""
    time.sleep(0.03)
