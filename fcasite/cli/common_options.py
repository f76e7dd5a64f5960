"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from fcasite.cli.console import ANNOTATIONS, QUIET, VERBOSE

CommandT = TypeVar("CommandT", bound=Callable[..., None])

target_option = click.option(
    "--target", metavar="COLUMN", help="The outcome column that the report explains."
)
jobs_option = click.option(
    "-j",
    "--jobs",
    default=1,
    metavar="N",
    type=click.IntRange(1),
    help="The number of analyses to compute in parallel.",
)


def add_cache_options(command: CommandT) -> CommandT:
    """Add the parameters `cache` and `no_cache` to `command`."""
    cache_option = click.option(
        "--cache",
        metavar="DIR",
        type=click.Path(path_type=Path),
        help="The cache directory.",
    )
    no_cache_option = click.option(
        "--no-cache", is_flag=True, help="Neither read nor write the cache."
    )
    return cache_option(no_cache_option(command))


def resolve_cache_setting(cache: Path | None, no_cache: bool) -> Path | bool:
    """Combine `--cache` and `--no-cache` into the `cache` argument of `build`."""
    return False if no_cache else cache or True


def add_verbosity_options(command: CommandT) -> CommandT:
    """Add -q and -v, which the functions of `console` read with `is_flag_set`."""
    quiet = _create_flag_option(
        ["-q", "--quiet", QUIET], "Print only warnings, errors and failures."
    )
    return quiet(_create_flag_option(["-v", "--verbose", VERBOSE], "Print details too.")(command))


def add_annotations_option(command: CommandT) -> CommandT:
    help = "Print problems as GitHub annotations too. This is the default in GitHub Actions."
    return _create_flag_option(
        ["--annotations/--no-annotations", ANNOTATIONS], help, "GITHUB_ACTIONS"
    )(command)


def _create_flag_option(
    names: list[str], help: str, envvar: str | None = None
) -> Callable[[CommandT], CommandT]:
    def store_flag(context: click.Context, option: click.Parameter, value: bool) -> None:
        context.meta[names[-1]] = value

    return click.option(
        *names, is_flag=True, expose_value=False, callback=store_flag, envvar=envvar, help=help
    )
