"""Time each feature on a small, a typical and a ten times larger input. This is slow.

Times are CPU seconds, without imports. "Growth" is the ratio of the last two, and should be at most
about 10. "Signal latency" is the longest time for which Ctrl-C would have been delayed. The table
is printed at the end, sorted by the ratio to a baseline: a library that only reads the same input,
or else zlib at level 1 on all files that the feature read and wrote.
"""

import json
import resource
import signal
import tempfile
import time
import warnings
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from inputs import write_project
from timing import call_in_subprocess, get_peak_megabytes, parse_options, print_cells, print_header

import fcasite

ROW_COUNTS = 300, 10_000, 100_000
CELL_COUNTS = 300, 100_000, 1_000_000
ITEM_COUNTS = 30, 300, 3000
WIDTHS = 8, 17, 20
"""The sizes of contranominal contexts, which have 2 ** width concepts."""
SURVEY = "{source: survey.csv, scales: nominal}"
DEGREES = "{source: degrees.csv, logic: goedel}"


def generate_survey(row_count, seed=0):
    """Eight answers per row that follow one of six profiles, with 10% random noise."""
    rng = np.random.default_rng(seed)
    answers = np.random.default_rng(1).integers(0, 4, (6, 8))[rng.integers(0, 6, row_count)]
    is_noise = rng.random(answers.shape) < 0.1
    answers[is_noise] = rng.integers(0, 4, is_noise.sum())
    words = np.array(["never", "seldom", "often", "always"])
    return pd.DataFrame(words[answers], columns=[f"q{n}" for n in range(8)])


def generate_survey_context(row_count):
    return fcasite.read_context(generate_survey(row_count), scales="nominal")


def format_slf(context):
    yield from ("[Lattice]", *map(str, context.shape), "[Objects]", *context.objects)
    yield from ("[Attributes]", *context.attributes, "[relation]")
    yield from (" ".join(row) for row in np.where(context.matrix, "1", "0").tolist())


def format_oal(context):
    intents = context.attribute_names.unpack(context.rows)
    return (f"g{number}:{';'.join(intent)}" for number, intent in enumerate(intents))


READ_ONLY_FORMATTERS = {"slf": format_slf, "oal": format_oal}


def prepare_read(extension, row_count, directory):
    file = directory / f"data.{extension}"
    if extension in ("xlsx", "parquet"):
        save = pd.DataFrame.to_excel if extension == "xlsx" else pd.DataFrame.to_parquet
        save(generate_survey(row_count), file, index=False)
        return partial(fcasite.read_table, file)
    if extension in READ_ONLY_FORMATTERS:
        file.write_text(
            "\n".join(READ_ONLY_FORMATTERS[extension](generate_survey_context(row_count)))
        )
    else:
        fcasite.write_context(generate_survey_context(row_count), file)
    return partial(fcasite.read_context, file)


def prepare_write(extension, row_count, directory):
    return partial(
        fcasite.write_context, generate_survey_context(row_count), directory / f"data.{extension}"
    )


def prepare_scale(format_cell, options, row_count, directory):
    numbers = np.random.default_rng(0).permutation(row_count).tolist()
    (directory / "data.csv").write_text("v;w\n" + "".join(f"{format_cell(n)};a\n" for n in numbers))
    return partial(fcasite.read_context, directory / "data.csv", scales={"v": options})


def format_timestamp(time_format, number):
    return time.strftime(time_format, time.gmtime(61 * number + 1_100_000))


def write_survey_project(context, extra_yaml, row_count, directory, seed=0):
    directory.mkdir(exist_ok=True)
    answers = generate_survey(row_count, seed)
    answers.to_csv(directory / "survey.csv", index=False)
    (answers.iloc[:, :5].map(len) % 5 / 2).to_csv(directory / "degrees.csv")
    (directory / "fcasite.yaml").write_text(f"contexts:\n  c: {context}\n{extra_yaml}\n")
    return directory


def prepare_build(context, analysis, row_count, directory, **options):
    write_survey_project(
        context, f"analyses: {{a: {{{analysis}}}}}" if analysis else "", row_count, directory
    )
    return partial(fcasite.build, directory, directory / "site", cache=False, **options)


def prepare_check(row_count, directory):
    checks = 'checks: ["q0: never -> q1: often", {dependency: "q0, q1 -> q2"}]'
    return partial(fcasite.check, write_survey_project(SURVEY, checks, row_count, directory))


def prepare_diff(row_count, directory):
    old, new = (
        write_survey_project(SURVEY, "", row_count, directory / str(seed), seed) for seed in (0, 1)
    )
    return partial(fcasite.diff, old, new)


def prepare_wide_build(count, directory, analysis="lattice, min_support: 3", extra_yaml=""):
    """A build of 30 objects and `count` attributes, each with a support of at most 3."""
    matrix = np.zeros((30, count), bool)
    matrix[np.random.default_rng(0).integers(0, 30, (3, count)), np.arange(count)] = True
    names = (f"m{number}: yes" for number in range(count))
    fcasite.write_context(fcasite.Context(matrix, None, names), directory / "c.cxt")
    write_project(
        directory, f"contexts: {{c: c.cxt}}\nanalyses:\n  a: {{type: {analysis}}}\n{extra_yaml}"
    )
    return partial(fcasite.build, directory, directory / "site", cache=False)


def prepare_many_checks(count, directory):
    prepare_wide_build(
        count, directory, extra_yaml=f"checks: {[f'm{n}=yes -> m0=yes' for n in range(count)]}"
    )
    return partial(fcasite.check, directory)


def prepare_mistyped_checks(count, directory):
    prepare_wide_build(
        count, directory, extra_yaml=f"checks: {[f'q{n}=yes -> m0=yes' for n in range(count)]}"
    )

    def run_failing_check():
        with suppress(fcasite.InputError):
            fcasite.check(directory)

    return run_failing_check


def prepare_many_pages(count, directory):
    for number in range(count):
        (directory / f"{number}.md").write_text(f"# Page {number}\n\n`fcasite: c.objects` objects")
    return prepare_wide_build(
        30, directory, extra_yaml=f"pages: {[f'{number}.md' for number in range(count)]}"
    )


def prepare_many_analyses(count, directory):
    return prepare_wide_build(
        8, directory, extra_yaml="".join(f"  a{n}: {{type: implications}}\n" for n in range(count))
    )


def prepare_rules_call(function, count, directory):
    rules = np.random.default_rng(0).integers(0, 100, (count, 4)).tolist()
    (directory / "rules.txt").write_text(
        "".join("m{}, m{}, m{} -> m{}\n".format(*r) for r in rules)
    )
    return lambda: function(fcasite.read_rules(directory / "rules.txt"))


def create_contranominal(width):
    return fcasite.Context(~np.eye(width, dtype=bool))


def prepare_lattice_call(function, width, _):
    return partial(function, create_contranominal(width).lattice())


def prepare_context_call(function, row_count, _):
    return partial(function, generate_survey_context(row_count))


def visit_concepts(part, lattice):
    for concept in lattice:
        getattr(concept, part)


def prepare_layout(concepts, _):
    context = generate_survey_context(2000)
    support = np.sort(context.concepts().supports)[-concepts]
    return partial(fcasite.layout, context.lattice(int(support)))


QUARTILES = {"type": "bins", "count": 4, "method": "quantile"}
LEVELS = list("abcde")
SCALES = {
    "nominal": (lambda n: f"kind {n % 40}", "nominal"),
    "contranominal": (lambda n: f"kind {n % 40}", "contranominal"),
    "dichotomic": (lambda n: LEVELS[n % 2], "dichotomic"),
    "separator": (lambda n: "/".join(str(n)), {"type": "nominal", "separator": "/"}),
    "ordinal": (lambda n: LEVELS[n % 5], {"type": "ordinal", "order": LEVELS}),
    "interordinal": (lambda n: n / 7, {"type": "interordinal", "thresholds": ["9", "99"]}),
    "biordinal": (lambda n: n, {"type": "biordinal", "low": ["5", "9"], "high": ["50", "90"]}),
    "multiordinal": (lambda n: LEVELS[n % 4], {"type": "multiordinal", "orders": [LEVELS]}),
    "custom": (lambda n: n, {"type": "custom", "rows": {"< 99": ["few"], ">= 99": ["many"]}}),
    "decimal commas": (lambda n: f"{n},25", QUARTILES),
    "grouped digits": (lambda n: f"${n:,}.25", QUARTILES),
    "intervals": (lambda n: f"{n}–{n + 3}", QUARTILES),
    "ISO times": (partial(format_timestamp, "%Y-%m-%d %H:%M"), QUARTILES),
    "other times": (partial(format_timestamp, "%d/%m/%Y %H:%M"), QUARTILES),
}
ANALYSES = {
    "lattice": (SURVEY, "type: lattice"),
    "lattice by stability": (SURVEY, "type: lattice, rank_by: stability, min_support: 1%"),
    "lattice with all downloads": (SURVEY, "type: lattice, exports: [svg, png, pdf, tikz, dot]"),
    "nested": (SURVEY, "type: nested, outer: q0, inner: q1"),
    "implications": (SURVEY, "type: implications"),
    "proper premises": (SURVEY, "type: implications, base: proper-premises"),
    "associations": (SURVEY, "type: associations, min_support: 1%"),
    "dependencies": (SURVEY, "type: dependencies, max_error: 5%"),
    "exploration": (SURVEY, "type: exploration"),
    "factors": (SURVEY, "type: factors"),
    "graded": (DEGREES, "type: graded"),
    "lattice of degrees": (DEGREES, "type: lattice"),
    "default analyses": ("survey.csv", ""),
}
WIDE_ANALYSES = {
    "lattice": "lattice, rank_by: stability",
    "implications": "implications, min_support: 2",
    "proper premises": "implications, base: proper-premises, min_support: 2, max_length: 1",
    "associations": "associations, min_support: 2, min_confidence: 60%",
}
LATTICE_CALLS = {
    **{f"walk {part}s": partial(visit_concepts, part) for part in ("support", "intent", "extent")},
    "sublattice": lambda lattice: lattice.sublattice(lattice.meet_irreducibles()),
    "is_distributive": lambda lattice: lattice.is_distributive(),
}
CONTEXT_CALLS = {
    "closures": lambda context: context.closures_of(np.resize(context.rows, (1000, 1))),
    "reduction": lambda context: fcasite.Reduction(context).reduced(),
    "transpose": fcasite.transpose,
}
TEXT_FORMATS = "csv", "cxt", "cex", "dat", "json"

# For each feature: a function that prepares the call to time, and the three input sizes.
FEATURES = {
    **{
        f"read {e}": (partial(prepare_read, e), ROW_COUNTS)
        for e in (*TEXT_FORMATS, *READ_ONLY_FORMATTERS, "xlsx", "parquet")
    },
    **{f"write {e}": (partial(prepare_write, e), ROW_COUNTS) for e in (*TEXT_FORMATS, "tex")},
    **{
        f"scale {name}": (partial(prepare_scale, *case), CELL_COUNTS)
        for name, case in SCALES.items()
    },
    **{
        f"build {name}": (partial(prepare_build, *case), ROW_COUNTS)
        for name, case in ANALYSES.items()
    },
    "build one file": (
        partial(prepare_build, SURVEY, "type: lattice", single_file=True),
        ROW_COUNTS,
    ),
    "layout": (prepare_layout, (15, 100, 1000)),
    "check": (prepare_check, ROW_COUNTS),
    "diff": (prepare_diff, ROW_COUNTS),
    **{
        f"lattice {name}": (partial(prepare_lattice_call, function), WIDTHS)
        for name, function in LATTICE_CALLS.items()
    },
    **{
        f"context {name}": (partial(prepare_context_call, function), ROW_COUNTS)
        for name, function in CONTEXT_CALLS.items()
    },
    **{
        f"wide {name}": (partial(prepare_wide_build, analysis=a), ITEM_COUNTS)
        for name, a in WIDE_ANALYSES.items()
    },
    "many checks": (prepare_many_checks, ITEM_COUNTS),
    "many mistyped checks": (prepare_mistyped_checks, ITEM_COUNTS),
    "many pages": (prepare_many_pages, (5, 30, 300)),
    "many analyses": (prepare_many_analyses, (5, 30, 300)),
    "rules read": (partial(prepare_rules_call, len), (30, 3000, 30_000)),
    "rules simplified": (partial(prepare_rules_call, fcasite.Rules.simplified), (30, 3000, 30_000)),
    "rules minimum": (partial(prepare_rules_call, fcasite.Rules.minimum), (30, 3000, 30_000)),
}


def create_file_peer(read, pattern):
    return lambda _, directory: [read(file) for file in directory.glob(pattern) if file.is_file()]


# By prefix of the feature's name: the baseline's name, and its function of a size and a directory.
PEERS = {
    "read json": ("json.loads", create_file_peer(lambda file: json.loads(file.read_bytes()), "*")),
    "read cex": ("ElementTree", create_file_peer(ElementTree.parse, "*")),
    "read xlsx": ("pandas", create_file_peer(partial(pd.read_excel, engine="calamine"), "*")),
    "read parquet": ("pandas", create_file_peer(pd.read_parquet, "*")),
    "read csv": ("pandas", create_file_peer(pd.read_csv, "*")),
    ("check", "diff"): ("pandas", create_file_peer(pd.read_csv, "**/survey.csv")),
    "scale": ("pandas", create_file_peer(partial(pd.read_csv, sep=";"), "*")),
    "lattice": ("lattice()", lambda width, _: create_contranominal(width).lattice()),
    ("layout", "context"): None,
    "": ("zlib", create_file_peer(lambda file: zlib.compress(file.read_bytes(), 1), "**/*")),
}


def time_with_signals(call):
    """The CPU seconds of `call`, and the longest interval without a handled signal."""
    signal_times = [time.thread_time()]
    signal.signal(signal.SIGPROF, lambda *_: signal_times.append(time.thread_time()))
    signal.setitimer(signal.ITIMER_PROF, 0.02, 0.02)
    start = time.process_time()
    try:
        call()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - start, np.diff([*signal_times, time.thread_time()]).max()


def measure_feature(feature, quick):
    """The ratio to the baseline on the largest input, or 0, and the feature's row of the table."""
    prepare, sizes = FEATURES[feature]
    sizes = sizes[:1] * 2 if quick else sizes
    peer = next(peer for prefix, peer in PEERS.items() if feature.startswith(prefix))
    warnings.simplefilter("ignore", fcasite.FcasiteWarning)  # Some formats cannot store names.
    runs = []
    with tempfile.TemporaryDirectory() as root:
        for size in (sizes[0], *sizes):  # The first run includes the imports, and is discarded.
            directory = Path(tempfile.mkdtemp(dir=root))
            runs.append(time_with_signals(prepare(size, directory)))
        peak_megabytes = get_peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
        peer_seconds = peer and min(
            time_with_signals(partial(peer[1], size, directory))[0] for _ in range(2)
        )
    times, signal_latencies = np.transpose(runs[1:])
    ratio = times[-1] / max(peer_seconds, 0.001) if peer else 0
    return ratio, (
        feature,
        " / ".join(f"{size:,}" for size in sizes),
        " / ".join(f"{seconds:.3f}" for seconds in times),
        f"{times[-1] / times[-2]:.1f}" if times[-2] else "",  # Below the clock's resolution.
        f"{ratio:.1f} × {peer[0]}" if peer else "",
        f"{signal_latencies.max():.2f}",
        f"{peak_megabytes:.0f}",
    )


def main():
    options = parse_options(__doc__)
    features = filter(options.is_selected, FEATURES)
    # A new process per feature isolates its peak memory, which a smoke test does not need.
    measure = measure_feature if options.quick else partial(call_in_subprocess, measure_feature)
    rows = [measure(feature, options.quick) for feature in features]
    print_header("feature", "sizes", "CPU s", "growth", "ratio", "signal latency, s", "MB")
    for _, cells in sorted(rows, reverse=True):
        print_cells(*cells)


if __name__ == "__main__":
    main()
