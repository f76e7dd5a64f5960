"""Time read_context() on generated CSV files of a million rows, which it reads and scales.

The peer is `pandas.read_csv` followed by `factorize` on each column, which does less: it makes no
attributes. Each run is a new process, so that its peak memory is its own. Imports are not timed.
"""

import resource
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from timing import (
    ComparisonTable,
    Measurement,
    call_in_subprocess,
    get_peak_megabytes,
    parse_options,
    print_cells,
    print_header,
    time_call,
)

ROW_COUNT = 1_000_000
GOAL = 1.5
WARM_UP_FILE = "warm_up.csv"
WORDS = ["red", "dark green", "blue", "Köln", "small", "rather large", "yes", "no", "n/a", ""]
QUARTILES = {"type": "bins", "count": 4, "method": "quantile"}

# For each type of column: a generator of its cells, and its scale.
COLUMN_TYPES = {
    "word": (lambda rng, size: rng.choice(WORDS, size), "nominal"),
    "count": (lambda rng, size: rng.integers(0, 100, size), QUARTILES),
    "price": (lambda rng, size: rng.lognormal(4, 1, size).round(2), QUARTILES),
    "measure": (lambda rng, size: rng.normal(50, 10, size).round(6), QUARTILES),
    "id": (lambda rng, size: np.strings.add("row", np.arange(size).astype(str)), None),
}
TABLES = {
    "words": {"word": 20},
    "mixed": {"id": 1, "word": 10, "count": 4, "price": 4, "measure": 1},
    "measures": {"measure": 20},
}


def list_columns(table_name: str) -> dict:
    return {
        f"{column_type}{index}": COLUMN_TYPES[column_type]
        for column_type, count in TABLES[table_name].items()
        for index in range(count)
    }


def write_table(table_name: str, row_count: int, file: Path) -> None:
    import polars

    rng, columns = np.random.default_rng(0), list_columns(table_name)
    cells = {name: generate(rng, row_count) for name, (generate, _) in columns.items()}
    polars.DataFrame(cells).write_csv(file)


def time_fcasite(table_name: str, file: Path) -> Measurement:
    import fcasite

    scales = {name: scale for name, (_, scale) in list_columns(table_name).items() if scale}
    objects = "id0" if "id" in TABLES[table_name] else None
    read_file = partial(fcasite.read_context, file, scales=scales, objects=objects)
    return time_call(read_file, lambda context: context.shape[0])


def time_pandas(_: str, file: Path) -> Measurement:
    import pandas

    def factorize_columns():
        return [cells.factorize() for _, cells in pandas.read_csv(file).items()]

    return time_call(factorize_columns, lambda columns: len(columns[0][0]))


def measure_memory(timer, table_name: str, file: Path) -> tuple[Measurement, float]:
    """The result of `timer`, and the peak memory of this process in megabytes."""
    timer(table_name, file.with_name(WARM_UP_FILE))  # This triggers the lazy imports.
    return timer(table_name, file), get_peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))


def main() -> None:
    options = parse_options(__doc__)
    table, peaks = ComparisonTable(options, "rows"), {}

    def time_in_subprocess(timer, name: str, file: Path) -> Measurement:
        measurement, peaks[name, timer] = call_in_subprocess(measure_memory, timer, name, file)
        return measurement

    jobs = {name: f"read and scale 20 columns, {name}" for name in TABLES}
    names = [name for name, job in jobs.items() if options.is_selected(job)]
    for name in names:
        with tempfile.TemporaryDirectory() as directory:
            file = Path(directory, "table.csv")
            call_in_subprocess(write_table, name, options.scale_size(ROW_COUNT), file)
            call_in_subprocess(write_table, name, 100, file.with_name(WARM_UP_FILE))
            peers = {"pandas": partial(time_in_subprocess, time_pandas, name, file)}
            timer = partial(time_in_subprocess, time_fcasite, name, file)
            table.add_row(jobs[name], timer, peers, GOAL)
    print_header("peak memory", "fcasite, MB", "pandas, MB")
    for name in names:
        print_cells(name, *(f"{peaks[name, timer]:.0f}" for timer in (time_fcasite, time_pandas)))


if __name__ == "__main__":
    main()
