import signal
import subprocess
import sys

import numpy as np
import pytest

from fcasite._core.budget import Budget
from fcasite.errors import BudgetExceeded
from fcasite.fca.context import Context
from fcasite.fca.tables.table import Table

KERNELS = ["concepts", "lattice", "stem_base", "dependencies", "keys"]


def make_kernel_call(name, size):
    """Return a call whose work grows exponentially with `size`."""
    if hasattr(Context, name):
        return getattr(Context(np.random.default_rng(0).random((4 * size, size)) < 0.85), name)
    cells = np.random.default_rng(0).integers(0, 2, (2 * size, 200))
    return getattr(Table({f"c{i}": column for i, column in enumerate(cells)}), name)


@pytest.mark.parametrize("name", KERNELS)
def test_kernel_over_budget_raises_and_reports_progress(name):
    reported_steps = []
    with pytest.raises(BudgetExceeded, match="30,000,000 steps"):
        make_kernel_call(name, 60)(budget=Budget(30_000_000, reported_steps.append))
    assert len(reported_steps) > 3
    assert reported_steps == sorted(reported_steps)


@pytest.mark.parametrize("name", KERNELS)
def test_kernel_step_count_is_independent_of_thread_count(name, monkeypatch):
    call = make_kernel_call(name, 16 if hasattr(Context, name) else 9)
    monkeypatch.setenv("FCASITE_THREADS", "1")
    call(budget=(unlimited_budget := Budget()))
    monkeypatch.setenv("FCASITE_THREADS", "4")
    call(budget=unlimited_budget.spent)
    with pytest.raises(BudgetExceeded):
        call(budget=unlimited_budget.spent - 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", KERNELS)
def test_kernel_on_sigint_raises_keyboard_interrupt(name):
    script = f"""
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
module = runpy.run_path({__file__!r})
budget = module["Budget"](5 * 10**9, lambda steps: print(flush=True))
try:
    module["make_kernel_call"]({name!r}, 60)(budget=budget)
except KeyboardInterrupt:
    raise SystemExit(42)
"""
    with subprocess.Popen([sys.executable, "-P", "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == 42
