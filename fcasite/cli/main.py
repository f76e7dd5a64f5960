"""The `fcasite` program."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import TextIOWrapper

import click

from fcasite.cli.console import EXIT_BAD_INPUT, USER_ERRORS, print_problems, to_problems

COMMANDS = ("new", "build", "serve", "check", "diff", "explore", "rules", "convert", "schema")
"""The command NAME is `run_NAME` in the module `fcasite.cli.NAME`, which is imported on use."""


class LazyCommandGroup(click.Group):
    """Imports commands on use, and prints `USER_ERRORS` without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # The matrices are small, so OpenBLAS threads would only add overhead.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        module = import_module(f"fcasite.cli.{cmd_name}")
        command: click.Command = getattr(module, f"run_{cmd_name}")
        return command

    def get_help(self, ctx: click.Context) -> str:
        # The help lists the formats, so it loads extensions, which can fail.
        with _report_user_errors():
            return super().get_help(ctx)

    def invoke(self, ctx: click.Context) -> object:
        with _report_user_errors():
            return super().invoke(ctx)


@contextmanager
def _report_user_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # The consumer closed the pipe, and click exits silently.
        raise
    except USER_ERRORS as error:
        print_problems("error", to_problems(error))
        raise click.exceptions.Exit(EXIT_BAD_INPUT) from None


@click.group(
    "fcasite", cls=LazyCommandGroup, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="fcasite", prog_name="fcasite")
def main() -> None:
    """Turn a table into a website that explains it, by Formal Concept Analysis."""
    # On Windows a pipe uses a legacy code page, which lacks characters such as ≥ and ⊥.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
