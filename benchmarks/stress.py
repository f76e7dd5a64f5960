"""Build generated tables of extreme shapes, within 2 GB and 30 s of CPU time each.

The memory limit is on the address space (`ulimit -v`), which also bounds the resident size.
Optional: every file of FCASITE_CORPUS, whose counts are compared with its expected.json files.
"""

import json
import resource
import subprocess
import sys
import tempfile
from operator import itemgetter
from pathlib import Path

import numpy as np
from timing import (
    call_in_subprocess,
    format_verdict,
    parse_options,
    print_cells,
    print_header,
    print_optional_heading,
    run_module,
)

MAX_BYTES = 2_000_000_000
MAX_SECONDS = 30
MILLION = 1_000_000
INPUT_ERROR_STATUS = 2
COUNT_KEYS = {"concepts", "edges", "implications", "dependencies", "keys"}


def format_crosses(matrix):
    marks = np.where(matrix, "x", "").tolist()
    header = ["", *(f"m{m}" for m in range(matrix.shape[1]))]
    return [header, *([f"g{g}", *row] for g, row in enumerate(marks))]


def format_values(cells):
    cells = np.asarray(cells).astype(str)
    return [[f"c{n}" for n in range(cells.shape[1])], *cells.tolist()]


def add_color_column(rng, column):
    return format_values(
        np.column_stack([column.astype(str), rng.choice(["red", "green", "blue"], len(column))])
    )


SHAPES = {
    "contranominal 40": lambda _: format_crosses(~np.eye(40, dtype=bool)),
    "contranominal 2,000": lambda _: format_crosses(~np.eye(2000, dtype=bool)),
    "identity 3,000": lambda _: format_crosses(np.eye(3000, dtype=bool)),
    "chain 300": lambda _: format_crosses(np.tri(300, dtype=bool)),
    "chain 4,000": lambda _: format_crosses(np.tri(4000, dtype=bool)),
    "no rows": lambda _: format_crosses(np.ones((0, 5), bool)),
    "one row of 20,000 crosses": lambda _: format_crosses(np.ones((1, 20_000), bool)),
    "one row of values": lambda rng: format_values(rng.integers(2, 99, (1, 300))),
    "one column of crosses": lambda rng: format_crosses(rng.random((100_000, 1)) < 0.5),
    "one column of values": lambda rng: format_values(rng.integers(2, 99, (100_000, 1))),
    "1,000 columns of crosses": lambda rng: format_crosses(rng.random((1000, 1000)) < 0.5),
    "1,000 columns of values": lambda rng: format_values(rng.integers(2, 7, (1000, 1000))),
    "1,000 columns of measures": lambda rng: format_values(rng.normal(size=(200, 1000)).round(4)),
    "30,000 columns, 12 rows": lambda rng: format_crosses(rng.random((12, 30_000)) < 0.5),
    "a million numbers": lambda rng: add_color_column(rng, rng.normal(size=MILLION)),
    "a million words": lambda rng: add_color_column(
        rng, np.strings.add("w", rng.permutation(MILLION).astype(str))
    ),
    "a million times": lambda rng: add_color_column(
        rng, np.datetime64("2020-01-01T00:00:00") + 61 * rng.permutation(MILLION)
    ),
    "a million named rows": lambda rng: format_crosses(rng.random((MILLION, 8)) < 0.3),
}


def write_shape(label, file):
    rows = SHAPES[label](np.random.default_rng(0))
    file.write_text("".join(f"{','.join(row)}\n" for row in rows))


def iter_shape_cases(options, directory):
    """Yield the label, file and expected counts of each generated table."""
    labels = [label for label in SHAPES if options.is_selected(f"shape {label}")]
    for label in options.limit_cases(labels):
        call_in_subprocess(write_shape, label, directory / "table.csv")
        yield label, directory / "table.csv", {}


def iter_corpus_cases(options):
    """Yield the label, file and expected counts of each file of the corpus."""
    paths = sorted(file.relative_to(options.corpus) for file in options.corpus.rglob("*.*"))
    for path in options.limit_cases(p for p in paths if options.is_selected(f"corpus {p}")):
        yield path.as_posix(), options.corpus / path, read_expected_counts(options.corpus, path)


def set_resource_limits():
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (2 * MAX_SECONDS, 2 * MAX_SECONDS))


def read_expected_counts(corpus, path):
    """The known counts of the file at the relative `path`, under the keys of summary.json."""
    expected_file = corpus / path.parts[0] / "expected.json"
    if not expected_file.is_file():
        return {}
    counts = json.loads(expected_file.read_text()).get("/".join(path.parts[1:]), {})
    return {key.replace("stem_base", "implications"): count for key, count in counts.items()}


def evaluate_build(status, messages, site, expected):
    """Describe the result of a build, and return whether it is acceptable."""
    if status == 0:
        analyses = json.loads((site / "summary.json").read_text())["analyses"].values()
        for entry in filter(itemgetter("complete"), analyses):
            for key in entry.keys() & expected.keys() & COUNT_KEYS:
                if expected[key] not in (entry[key], None):
                    return f"{entry[key]:,} {key} instead of {expected[key]:,}", False
        incomplete_types = [entry["type"] for entry in analyses if not entry["complete"]]
        return f"narrowed {', '.join(incomplete_types)}" if incomplete_types else "complete", True
    if status == INPUT_ERROR_STATUS:
        cause = next(line for line in messages.splitlines() if line.startswith("error:"))
        return f"input error: {cause.split(': ', 2)[-1][:90]}", "memory" not in cause
    return f"status {status}: {messages.strip().rpartition(chr(10))[2][:90]}", False


def run_cases(cases):
    """Build each case, print a table of the results, and return the number of failures."""
    print_header("case", "CPU s", "MB", "result", "")
    failure_count = 0
    for label, file, expected in cases:
        with tempfile.TemporaryDirectory() as site, tempfile.TemporaryFile("w+") as log:
            command = "fcasite", "build", file, "-o", site, "--no-cache"
            run = run_module(
                *command, stdout=subprocess.DEVNULL, stderr=log, preexec_fn=set_resource_limits
            )
            log.seek(0)
            result, is_acceptable = evaluate_build(run.status, log.read(), Path(site), expected)
        is_acceptable &= run.cpu_seconds <= MAX_SECONDS
        failure_count += not is_acceptable
        print_cells(
            label,
            f"{run.cpu_seconds:.1f}",
            f"{run.peak_megabytes:.0f}",
            result,
            format_verdict(is_acceptable),
        )
    return failure_count


def main():
    options = parse_options(__doc__)
    with tempfile.TemporaryDirectory() as directory:
        failure_count = run_cases(iter_shape_cases(options, Path(directory)))
    if options.corpus:
        print_optional_heading("FCASITE_CORPUS")
        failure_count += run_cases(iter_corpus_cases(options))
    return bool(failure_count)


if __name__ == "__main__":
    sys.exit(main())
