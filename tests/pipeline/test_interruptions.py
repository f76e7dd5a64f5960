"""Builds are deterministic in any environment, and lose nothing when interrupted."""

import shutil
import signal
import sys
import threading

import pytest
from programs import FCASITE, run_process, start_process
from sites import EXAMPLES, build_site, format_contranominal, read_tree

from fcasite.analyses.plan import Job
from fcasite.errors import InputError
from fcasite.pipeline.build import build

PROJECT = EXAMPLES / "tortoises"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="requires POSIX signals and limits")


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    site = tmp_path_factory.mktemp("expected")
    build(PROJECT, site)
    return read_tree(site)


def test_concurrent_builds_in_different_environments_are_identical(tmp_path, expected):
    shutil.copytree(PROJECT, tmp_path / "a copy é")
    shared_arguments = "-o", tmp_path / "site", "--cache", tmp_path / "cache"
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0, "PYTHONHASHSEED": 1}
    other_environment = {
        "TZ": "Asia/Tokyo",
        "FCASITE_THREADS": 3,
        "FCASITE_PORTABLE": 1,
        "PYTHONHASHSEED": 2,
    }
    isolated_arguments = "--no-cache", "-o", tmp_path / "alone"
    builds = [
        start_process(*FCASITE, "build", PROJECT, *shared_arguments, cwd=tmp_path, **ascii_only),
        start_process(
            *FCASITE,
            "build",
            "--jobs",
            4,
            *shared_arguments,
            cwd=tmp_path / "a copy é",
            **other_environment,
        ),
        start_process(
            *FCASITE,
            "build",
            "-j2",
            *isolated_arguments,
            "a copy é",
            cwd=tmp_path,
            **other_environment,
        ),
    ]
    outputs = [process.communicate()[0] for process in builds]
    assert [process.returncode for process in builds] == [0, 0, 0], outputs
    assert read_tree(tmp_path / "site") == read_tree(tmp_path / "alone") == expected


def build_with_prelude(prelude, directory, expected_status):
    script = f"import os, resource, signal, sys\n{prelude}\nfrom fcasite.__main__ import run\nrun()"
    arguments = "build", PROJECT, "--cache", "cache"
    return run_process(
        sys.executable,
        "-B",
        "-c",
        script,
        *arguments,
        cwd=directory,
        expected_status=expected_status,
    )


@posix_only
@pytest.mark.parametrize("rename_target", ["fcasite-cache", "index.html"])
def test_build_after_sigkill_succeeds(tmp_path, expected, rename_target):
    build(EXAMPLES / "planets", tmp_path / "site")
    (tmp_path / "site/CNAME").write_bytes(b"mine")
    kill_expression = (
        f"event == 'os.rename' and {rename_target!r} in str(args[1]) and os.kill(os.getpid(), 9)"
    )
    build_with_prelude(f"sys.addaudithook(lambda event, args: {kill_expression})", tmp_path, -9)
    build(PROJECT, tmp_path / "site", cache=tmp_path / "cache")
    assert read_tree(tmp_path / "site") == {**expected, "CNAME": b"mine"}


@posix_only
def test_build_with_file_size_limit_keeps_previous_site(tmp_path, expected):
    build(EXAMPLES / "planets", tmp_path / "site")
    previous_site = read_tree(tmp_path / "site")
    output = build_with_prelude(
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))", tmp_path, 2
    )
    assert "The site cannot be written" in output
    assert read_tree(tmp_path / "site") == previous_site
    build(PROJECT, tmp_path / "site", cache=tmp_path / "cache")
    assert read_tree(tmp_path / "site") == expected


def test_build_with_two_jobs_runs_them_concurrently(tmp_path, monkeypatch, expected):
    barrier, original_run = threading.Barrier(2, timeout=30), Job.compute_result
    first_two = iter([barrier.wait] * 2)

    def run_after_barrier(job, progress):
        next(first_two, int)()
        return original_run(job, progress)

    monkeypatch.setattr(Job, "compute_result", run_after_barrier)
    build(PROJECT, tmp_path, jobs=2)
    assert read_tree(tmp_path) == expected


def test_keyboard_interrupt_cancels_every_job(tmp_path):
    project = """
    contexts: {wide: wide.csv}
    analyses: {endless: {type: implications, budget: 1e15}, quick: {type: lattice, min_support: 40}}
    """

    def raise_interrupt(activity, fraction):
        if threading.current_thread() is threading.main_thread() and activity == "quick":
            raise KeyboardInterrupt

    thread_count = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        build_site(
            tmp_path,
            project,
            {"wide.csv": format_contranominal(40)},
            jobs=2,
            progress=raise_interrupt,
        )
    assert threading.active_count() <= thread_count
    assert not (tmp_path / "site").exists()


def test_concurrent_job_errors_are_in_project_order(tmp_path):
    project = """
    contexts: {wide: wide.csv}
    analyses:
      slow: {type: lattice, budget: 1e7}
      quick: {type: lattice, budget: 10}
    """
    with pytest.raises(InputError) as caught:
        build_site(tmp_path, project, {"wide.csv": format_contranominal(30)}, jobs=3)
    assert [problem.line for problem in caught.value.problems] == [3, 4]


@posix_only
@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("a.json", "json.JSONDecoder.raw_decode"),
        ("a.parquet", "pyarrow.parquet.ParquetFile"),
        ("a.xls", "python_calamine.CalamineWorkbook.from_filelike"),
    ],
)
def test_sigint_inside_library_call_terminates_process(tmp_path, name, call):
    (tmp_path / name).write_text('{"a"}' if name == "a.json" else "\0")
    prelude = f"""import json, pyarrow.parquet, python_calamine
def interrupt_call(*_, **__):
    try:
        signal.raise_signal(signal.SIGINT)
    finally:
        os._exit(9)  # reached only if SIGINT is deferred
signal.signal(signal.SIGINT, signal.default_int_handler)
{call} = interrupt_call
sys.argv[1:] = "convert", "{name}", "out.cxt"
"""
    build_with_prelude(prelude, tmp_path, -signal.SIGINT)
    assert [file.name for file in tmp_path.iterdir()] == [name]
