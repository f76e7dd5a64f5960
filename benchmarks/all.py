"""Run the benchmarks, each in a new process, and print their tables as Markdown.

The main tables need only `pip install ".[benchmarks]"`, and take about five minutes. Tables that
need Chromium, Graphviz or the files of FCASITE_CORPUS are added under "Optional" if those are
available. Words on the command line select scripts by name.
"""

import sys
from pathlib import Path

from timing import create_options, create_parser, run_python

DEFAULT_SCRIPTS = "mining", "rules", "dependencies", "reading", "builds", "diagrams", "pages"
SLOW_SCRIPTS = "findings", "features", "stress"


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--slow", action="store_true", help=f"also run {SLOW_SCRIPTS}")
    arguments = parser.parse_args()
    options = create_options(arguments)
    failed_scripts = []
    for name in filter(options.is_selected, DEFAULT_SCRIPTS + SLOW_SCRIPTS * arguments.slow):
        print(f"\n## {name}.py", flush=True)
        result = run_python(Path(__file__).with_name(f"{name}.py"), *["--quick"] * options.quick)
        peak = f"{result.peak_megabytes:,.0f} MB"
        print(f"\nPeak memory of its largest process, peers included: {peak}")
        if result.status:
            failed_scripts.append(f"{name}.py")
    if failed_scripts:
        print(f"\nFailed: {', '.join(failed_scripts)}", file=sys.stderr)
    return bool(failed_scripts)


if __name__ == "__main__":
    sys.exit(main())
