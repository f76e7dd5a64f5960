"""Time `fcasite build`, each run as a new process.

The peer is a one-page MkDocs Material build: the minimum that users of a Python site generator
wait for. It analyzes no data, so there is no count to compare.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from inputs import write_churn_project, write_mushroom_project, write_project
from timing import (
    ComparisonTable,
    Measurement,
    Options,
    call_in_subprocess,
    parse_options,
    print_cells,
    print_header,
    print_optional_heading,
    run_module,
    time_call,
)

EXAMPLES = Path(__file__).parents[1] / "example_projects"
UNCHANGED_GOAL = 1.5


def run_command(directory: Path, *arguments: str) -> float:
    """Run a module in `directory`, and return its peak memory in megabytes."""
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    result = run_module(*arguments, cwd=directory, **output)
    if result.status:
        sys.exit(f"{' '.join(arguments)} exited with status {result.status} in {directory}.")
    return result.peak_megabytes


def run_build(directory: Path) -> float:
    return run_command(directory, "fcasite", "build", "--cache", "cache")


def time_clean_build(directory: Path) -> Measurement:
    for name in ("site", "cache"):
        shutil.rmtree(directory / name, ignore_errors=True)
    return time_call(partial(run_build, directory))


def write_long_project(directory: Path, row_count: int) -> Path:
    import numpy as np

    write_project(directory, "contexts: {long: {source: long.csv, scales: nominal}}\n")
    cells = np.random.default_rng(0).integers(10, 13, (row_count, 6))
    np.savetxt(directory / "long.csv", cells, "%d", ",", header="a,b,c,d,e,f", comments="")
    return directory


def compare_builds(options: Options, root: Path, projects: dict) -> None:
    """`projects` maps each name to a function that writes it, and its goal for a clean build."""
    peer = write_project(root / "peer", "site_name: Peer\ntheme: {name: material}\n", "mkdocs.yml")
    write_project(peer / "docs", "# One page\n", "index.md")
    peers = {"MkDocs": partial(time_call, partial(run_command, peer, "mkdocs", "build"))}
    table, peaks = ComparisonTable(options, "", row_seconds=4), {}
    for name, (write_files, clean_goal) in projects.items():
        clean_job, unchanged_job = f"{name}, clean build", f"{name}, nothing changed"
        if not any(map(options.is_selected, (clean_job, unchanged_job))):
            continue
        directory = call_in_subprocess(write_files, root / name)
        peaks[name] = run_build(directory)
        if clean_goal:
            table.add_row(clean_job, partial(time_clean_build, directory), peers, clean_goal)
        timer = partial(time_call, partial(run_build, directory))
        table.add_row(unchanged_job, timer, peers, UNCHANGED_GOAL)
    print_header("clean build", "peak memory, MB")
    for name, megabytes in peaks.items():
        print_cells(name, f"{megabytes:.0f}")


def main() -> None:
    options = parse_options(__doc__)
    row_count = options.scale_size(1_000_000)
    projects = {
        "planets": (partial(shutil.copytree, EXAMPLES / "planets"), 2),
        "wa_churn": (partial(write_churn_project, max_rows=30 if options.quick else None), 10),
        f"{row_count:,} rows": (partial(write_long_project, row_count=row_count), None),
    }
    with tempfile.TemporaryDirectory() as directory:
        # Both programs run from bytecode, as they do after `pip install`.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(directory, "bytecode"))
        compare_builds(options, Path(directory), projects)
        if options.corpus:
            print_optional_heading("FCASITE_CORPUS")
            write_files = partial(write_mushroom_project, corpus=options.corpus)
            compare_builds(options, Path(directory), {"mushroom": (write_files, 10)})


if __name__ == "__main__":
    main()
