"""Command-line options, time and memory measurement, and Markdown output for all benchmarks."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

MIN_ROUND_COUNT, MAX_ROUND_COUNT = 2, 15
QUICK_SIZE_DIVISOR = 50


@dataclass(frozen=True)
class Options:
    """The options that every benchmark takes."""

    words: list[str]
    quick: bool
    corpus: Path | None
    """The directory that FCASITE_CORPUS names, which enables the optional rows."""

    def is_selected(self, label: str) -> bool:
        return all(word in label for word in self.words)

    def scale_size(self, size: int) -> int:
        """`size`, or a small fraction of it under --quick."""
        return max(1, size // QUICK_SIZE_DIVISOR) if self.quick else size

    def limit_cases(self, cases: Iterable) -> list:
        """All `cases`, or only the first under --quick."""
        return list(cases)[: 1 if self.quick else None]


class Measurement(NamedTuple):
    seconds: float
    count: int | None = None
    """The size of the result, such as the number of concepts."""


class ProcessResult(NamedTuple):
    status: int
    cpu_seconds: float
    peak_megabytes: float


def create_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", help="run only the cases whose label has all of these")
    parser.add_argument(
        "--quick", action="store_true", help="a smoke test on small inputs; ignore its timings"
    )
    return parser


def create_options(arguments: argparse.Namespace) -> Options:
    corpus = os.environ.get("FCASITE_CORPUS")
    return Options(arguments.words, arguments.quick, Path(corpus) if corpus else None)


def parse_options(description: str) -> Options:
    return create_options(create_parser(description).parse_args())


def time_call(function: Callable, count_result: Callable | None = None) -> Measurement:
    """The wall-clock time of `function()`. Counting and freeing its result are not timed."""
    start = time.perf_counter()
    result = function()
    seconds = time.perf_counter() - start
    return Measurement(seconds, count_result(result) if count_result else None)


def get_peak_megabytes(usage) -> float:
    """The peak resident set size in a `resource.struct_rusage`."""
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def run_python(*arguments, **popen_options) -> ProcessResult:
    process = subprocess.Popen([sys.executable, *arguments], **popen_options)
    _, status, usage = os.wait4(process.pid, 0)
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return ProcessResult(os.waitstatus_to_exitcode(status), cpu_seconds, get_peak_megabytes(usage))


def run_module(module: str, *arguments, **popen_options) -> ProcessResult:
    return run_python("-P", "-m", module, *arguments, **popen_options)


def call_in_subprocess(function: Callable, *arguments):
    """Call `function` in a new process, which keeps its peak memory apart from the caller's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        return executor.submit(function, *arguments).result()


def print_cells(*cells) -> None:
    """Print one row of a Markdown table."""
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(*names) -> None:
    print()
    print_cells(*names)
    print("|---" * len(names) + "|")


def print_optional_heading(requirement: str) -> None:
    """Start the rows that cannot be reproduced with pip alone."""
    print(f"\n### Optional: needs {requirement}", flush=True)


def format_verdict(is_met: bool) -> str:
    return "met" if is_met else "missed"


class ComparisonTable:
    """A Markdown table of fcasite's times and their ratios to a peer's.

    Args:
        options: Selects the rows. Under --quick, each side runs once.
        count_name: What both sides count, such as "concepts".
        row_seconds: No further round of a row starts after this time.
    """

    def __init__(self, options: Options, count_name: str, row_seconds: float = 2) -> None:
        self._options = options
        self._row_seconds = row_seconds
        print_header("job", count_name, "fcasite, s", "peer", "peer, s", "ratio", "goal", "")

    def add_row(
        self,
        job: str,
        time_fcasite: Callable[[], Measurement],
        peers: dict[str, Callable[[], Measurement]],
        goal: float | None = None,
        *,
        check_count: bool = True,
    ) -> None:
        """Time all programs in turn, and print the best times of fcasite and the fastest peer.

        Exits with an error if `check_count` is set and a peer's count differs from fcasite's.
        """
        if not self._options.is_selected(job):
            return
        result, *others = self._measure_alternately([time_fcasite, *peers.values()])
        peer_results = dict(zip(peers, others, strict=True))
        for name, peer_result in peer_results.items():
            if check_count and peer_result.count != result.count:
                sys.exit(f"{job}: fcasite counts {result.count}, {name} {peer_result.count}.")
        peer = min(peer_results, key=lambda name: peer_results[name].seconds)
        peer_seconds, peer_count = peer_results[peer]
        count = "" if result.count is None else f"{result.count:,}"
        if peer_count not in (None, result.count):
            count += f" (peer: {peer_count:,})"
        ratio = result.seconds / max(peer_seconds, 1e-4)
        times = f"{result.seconds:.4f}", peer, f"{peer_seconds:.4f}", f"{ratio:.3g}"
        verdict = ("", "") if goal is None else (f"{goal:.3g}", format_verdict(ratio <= goal))
        print_cells(job, count, *times, *verdict)

    def _measure_alternately(self, timers: list[Callable[[], Measurement]]) -> list[Measurement]:
        deadline, rounds = time.perf_counter() + self._row_seconds, []
        while len(rounds) < (1 if self._options.quick else MAX_ROUND_COUNT):
            rounds.append([timer() for timer in timers])
            if len(rounds) >= MIN_ROUND_COUNT and time.perf_counter() > deadline:
                break
        return [min(measurements) for measurements in zip(*rounds, strict=True)]
