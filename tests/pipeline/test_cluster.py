import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from programs import FCASITE, invoke_cli, start_process, wait_until
from sites import EXAMPLES, PLANETS, read_tree

from fcasite.errors import FcasiteError
from fcasite.pipeline import digests
from fcasite.pipeline.build import build

PROJECT = EXAMPLES / "tortoises"
CRASHING_WORKER_PRELOAD = """
import os, pathlib
from fcasite.analyses.plan import Job

def dask_setup(worker):
    Job.compute_result = lambda *arguments: (pathlib.Path("died").touch(), os._exit(1))
"""


@pytest.fixture
def scheduler():
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(
        n_workers=0, scheduler_kwargs={"dashboard": False}, **loopback
    ) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def add_worker(scheduler, tmp_path):
    """Starts a worker in an empty directory, where the project's relative path does not exist."""
    workers = []

    def start_worker(*options):
        directory = tmp_path / f"worker-{len(workers)}"
        directory.mkdir()
        loopback = "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"
        program = sys.executable, "-m", "distributed.cli.dask_worker", scheduler, "--no-nanny"
        workers.append(start_process(*program, *loopback, *options, cwd=directory))
        return directory

    yield start_worker
    for worker in workers:
        worker.kill()
        worker.communicate()


def test_cluster_build_with_crashed_worker_equals_local_build(tmp_path, scheduler, add_worker):
    (tmp_path / "dying.py").write_text(CRASHING_WORKER_PRELOAD, encoding="utf-8")
    arguments = ["build", PROJECT.name, "-o", str(tmp_path / "site"), "--scheduler", scheduler]
    build_process = start_process(*FCASITE, *arguments, cwd=EXAMPLES)
    try:
        wait_until((add_worker("--preload", tmp_path / "dying.py") / "died").exists)
        add_worker()
        output = build_process.communicate(timeout=120)[0]
    finally:
        build_process.kill()
    assert build_process.returncode == 0, output
    build(PROJECT, tmp_path / "local")
    assert read_tree(tmp_path / "site") == read_tree(tmp_path / "local")


def test_worker_with_different_sources_raises_error(tmp_path, monkeypatch):
    source_digests = iter(["ours"])
    monkeypatch.setattr(digests, "hash_python_sources", lambda: next(source_digests, "theirs"))
    with ThreadPoolExecutor() as executor, pytest.raises(FcasiteError, match="another version"):
        build(PLANETS, tmp_path, executor=executor)


@pytest.mark.parametrize("fault", ["no extra", "no address"])
def test_build_with_unusable_scheduler_exits_with_2(tmp_path, monkeypatch, fault):
    if fault == "no extra":
        monkeypatch.setitem(sys.modules, "distributed", None)
    arguments = ["build", str(PLANETS), "-o", str(tmp_path), "--scheduler", "nonsense://"]
    result = invoke_cli(*arguments)
    assert result.exit_code == 2
    assert (
        "pip install distributed" if fault == "no extra" else "tcp://HOST:PORT"
    ) in result.stderr
