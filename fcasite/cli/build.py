"""`fcasite build`."""

import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fcasite.cli.common_options import (
    add_annotations_option,
    add_cache_options,
    add_verbosity_options,
    jobs_option,
    resolve_cache_setting,
    target_option,
)
from fcasite.cli.console import EXIT_FAILED, print_info, print_problems, print_verbose
from fcasite.cli.progress import show_progress_bar

if TYPE_CHECKING:
    from fcasite.pipeline.build import BuildResult


@click.command("build")
@click.argument("path", default=".", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    default="site",
    metavar="DIR",
    show_default=True,
    type=click.Path(path_type=Path),
    help="The output directory.",
)
@target_option
@click.option("--strict", is_flag=True, help="Fail on a warning, and write nothing.")
@click.option("--single-file", is_flag=True, help="Bundle the whole site into index.html.")
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Compute on this dask.distributed cluster.")
@add_cache_options
@add_annotations_option
@add_verbosity_options
def run_build(
    path: Path,
    output: Path,
    target: str | None,
    strict: bool,
    single_file: bool,
    jobs: int,
    scheduler: str | None,
    cache: Path | None,
    no_cache: bool,
) -> None:
    """Build a site.

    PATH is a project file, a directory with fcasite.yaml, or a bare data file.
    """
    from fcasite.pipeline.build import build

    start_time = time.monotonic()
    with ExitStack() as stack:
        executor = None
        if scheduler is not None:
            from fcasite.cli.cluster import connect_to_cluster

            executor = stack.enter_context(connect_to_cluster(scheduler))
        result = build(
            path,
            output,
            target=target,
            strict=strict,
            single_file=single_file,
            cache=resolve_cache_setting(cache, no_cache),
            jobs=jobs,
            executor=executor,
            progress=stack.enter_context(show_progress_bar()),
        )
    _report_result(result, time.monotonic() - start_time)


def _report_result(result: "BuildResult", seconds: float) -> None:
    """Print the problems and the summary, and exit with `EXIT_FAILED` if the build failed."""
    print_problems("note", result.notes)
    print_problems("warning", result.warnings)
    print_problems("error", result.failures)
    if result.index is None:
        click.echo("Nothing was written, as --strict allows no warning.", err=True)
        raise click.exceptions.Exit(EXIT_FAILED)
    for name, entry in result.summary["analyses"].items():
        print_info(f"{name}: {_format_counts(entry)}")
    print_verbose(
        f"Computed: {', '.join(result.computed) or 'nothing, as all results were cached'}"
    )
    print_verbose(f"Took {seconds:.2f} s")
    print_info(f"Built {result.index}")
    if result.failures:
        raise click.exceptions.Exit(EXIT_FAILED)


def _format_counts(entry: dict[str, object]) -> str:
    counts = {key: n for key, n in entry.items() if type(n) is int and key != "min_support"}
    return ", ".join(f"{key.replace('_', ' ')} {count:,}" for key, count in counts.items())
