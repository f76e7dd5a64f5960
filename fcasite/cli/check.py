"""`fcasite check`."""

from pathlib import Path

import click

from fcasite.cli.common_options import add_annotations_option, add_verbosity_options
from fcasite.cli.console import EXIT_FAILED, print_info, print_problems, print_verbose
from fcasite.errors import InputError


@click.command("check")
@click.argument("path", default=".", type=click.Path(path_type=Path))
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
@click.option(
    "--junit",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Also write the results as JUnit XML.",
)
@add_annotations_option
@add_verbosity_options
def run_check(path: Path, strict: bool, junit: Path | None) -> None:
    """Validate a project and test its checks, writing no site.

    PATH is a project file, a directory with fcasite.yaml, or a bare data file.
    """
    from fcasite.api.checking import check
    from fcasite.cli.junit import require_replaceable, write_checks, write_errors

    if junit:
        require_replaceable(junit)
    try:
        result = check(path)
    except InputError as error:
        if junit:
            write_errors(junit, error.problems)
        raise
    if junit:
        write_checks(junit, result, strict=strict)
    print_problems("note", result.notes)
    print_problems("warning", result.warnings)
    print_problems("error", result.failures)
    for entry in result.checks:
        title = entry.title or entry.verdict.claim
        print_verbose(f"{entry.context}: {title}: {entry.verdict.outcome}")
    check_count, failure_count = len(result.checks), len(result.failures)
    if check_count:
        undecided_count = sum(entry.verdict.outcome == "undecided" for entry in result.checks)
        prefix = f"{undecided_count:,} undecided, " if undecided_count else ""
        pass_count = check_count - failure_count - undecided_count
        print_info(f"Checks: {prefix}{pass_count:,} passed, {failure_count:,} failed.")
    else:
        print_info("The project is valid, and has no checks.")
    if failure_count or (strict and result.warnings):
        raise click.exceptions.Exit(EXIT_FAILED)
