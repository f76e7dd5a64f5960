"""Time rule simplification and the stem base under Gödel logic.

No package on PyPI does either, so the baseline is fcasite's own `stem_base()` of a crisp context,
and the counts are not compared.
"""

from functools import partial

from inputs import load_frame, load_matrix
from mining import time_method
from timing import (
    ComparisonTable,
    Measurement,
    Options,
    parse_options,
    print_optional_heading,
    time_call,
)

import fcasite


def add_simplification_row(table, name, context, min_support, peers, goal=None) -> None:
    rules = fcasite.Rules.of(context.frequent_rules(min_support, 1), context.attributes)
    timer = partial(time_call, rules.simplify, lambda _: len(rules))
    job = f"`simplify()` on the exact rules of {name} at support {min_support:.0%}"
    table.add_row(job, timer, peers, goal, check_count=False)


def add_fuzzy_rows(table, name, degrees, peers, goal=None) -> None:
    def compute_stem_base(with_lattice: bool):
        """Starts from the degrees, so that deriving the crisp context is timed too."""
        context = fcasite.FuzzyContext(degrees)
        if with_lattice:
            context.lattice()
        return context.stem_base()

    for calls, with_lattice in (("`stem_base()`", False), ("`lattice()` and `stem_base()`", True)):
        timer = partial(time_call, partial(compute_stem_base, with_lattice), len)
        table.add_row(f"{calls} {name}, Gödel logic", timer, peers, goal, check_count=False)


def create_baseline(name: str, context: fcasite.Context) -> dict:
    return {f"`stem_base()` {name}": lambda: Measurement(time_method(context, "stem_base").seconds)}


def compare_on_rdatasets(options: Options) -> None:
    name = "modeldata/wa_churn"
    context = fcasite.Context(load_matrix(name, max_columns=9 if options.quick else 12))
    table, peers = ComparisonTable(options, "rules"), create_baseline(name, context)
    add_simplification_row(table, name, context, 0.1, peers)
    # The answers to a personality test, from 1 to 6, as degrees from 0 to 1.
    answers = load_frame("psych/bfi", 20 if options.quick else 300).iloc[:, :10].dropna()
    add_fuzzy_rows(table, "psych/bfi", (answers.to_numpy() - 1) / 5, peers)


def compare_on_corpus(options: Options) -> None:
    print_optional_heading("FCASITE_CORPUS")
    mushroom = fcasite.read_context(options.corpus / "bench" / "mushroom.dat")
    table, peers = ComparisonTable(options, "rules"), create_baseline("mushroom", mushroom)
    scaled = fcasite.read_context(options.corpus / "rules/arules-mushroom.csv", scales="nominal")
    # arules counts a missing cell as false, as `matrix` does.
    context = fcasite.Context(scaled.matrix, None, scaled.attributes)
    add_simplification_row(table, "arules' mushroom", context, 0.3, peers, 1)
    degrees = fcasite.read_degrees(options.corpus / "graded" / "cobre32.csv")
    add_fuzzy_rows(table, "cobre32", degrees.matrix, peers, 3)


def main() -> None:
    options = parse_options(__doc__)
    compare_on_rdatasets(options)
    if options.corpus:
        compare_on_corpus(options)


if __name__ == "__main__":
    main()
