"""Behaviour at the limits of time, search depth, threads and memory."""

import signal
import sys
import threading

import numpy as np
import pytest
from programs import invoke_cli
from sites import PLANETS_PROJECT, build_site, format_contranominal

from fcasite._core import bits, cells
from fcasite._core.budget import Budget
from fcasite.analyses.components import crosses
from fcasite.fca.concepts import Concept
from fcasite.fca.context import Context

FULL_ROWS = np.full((256, 64), 2**64 - 1, np.uint64)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "kernel",
    [
        lambda: bits.derive_sets(np.tile(FULL_ROWS, (8, 1)), np.tile(FULL_ROWS, (16, 1)), 4096),
        lambda: bits.find_supersets(np.tile(FULL_ROWS, (12, 1)), np.tile(FULL_ROWS, (12, 1))),
        lambda: cells.split_cells(b"ab,cd,ef,gh\n" * 3_000_000, ord(","), str),
    ],
    ids=["derive", "inclusions", "split"],
)
def test_kernel_without_budget_handles_signals_while_running(kernel):
    handler_calls = []
    previous_handler = signal.signal(signal.SIGPROF, lambda *_: handler_calls.append(True))
    signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
    try:
        kernel()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous_handler)
    # Signals that arrive during a call that never polls for them are coalesced into one.
    assert len(handler_calls) > 5


def test_deep_generator_search_charges_memory_to_budget():
    size, budget = 400, Budget()
    context = Context(~np.eye(size, dtype=bool))
    bottom = Concept(context, context.attributes, 0)
    assert bottom.minimal_generators(budget=budget) == [context.attributes]
    assert budget.spent > 2 * size**3 // 16


def test_thread_start_failure_reports_insufficient_memory(tmp_path, monkeypatch):
    def fail_to_start(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setenv("FCASITE_THREADS", "2")
    monkeypatch.setattr(threading.Thread, "start", fail_to_start)
    (tmp_path / "data.csv").write_text(format_contranominal(16))
    result = invoke_cli("build", tmp_path / "data.csv", "-o", tmp_path / "site")
    assert result.exit_code == 2
    assert "not enough memory" in result.output


def test_context_over_browser_cell_limit_still_has_diagram(tmp_path, monkeypatch):
    monkeypatch.setattr(crosses, "MAX_BROWSER_CELLS", 10)
    build_site(tmp_path, PLANETS_PROJECT + "checks: [far -> moon]")
    assert not (tmp_path / "site/contexts/planets/ask.html").exists()
    assert "data-node" in (tmp_path / "site/analyses/groups/index.html").read_text("utf-8")
