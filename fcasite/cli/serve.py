"""`fcasite serve`."""

import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fcasite.cli.common_options import (
    add_cache_options,
    add_verbosity_options,
    jobs_option,
    resolve_cache_setting,
)
from fcasite.cli.console import USER_ERRORS, print_info, print_problems, to_problems
from fcasite.cli.progress import show_progress_bar
from fcasite.config.location import resolve_project_path
from fcasite.errors import InputError, Problem

if TYPE_CHECKING:
    from fcasite.pipeline.cache import CacheSetting
    from fcasite.pipeline.dev_server import DevServer
    from fcasite.pipeline.watcher import FileWatcher

_DEFAULT_PORT = 8000
_POLL_SECONDS = 0.2


@click.command("serve")
@click.argument("path", default=".", type=click.Path(path_type=Path))
@click.option(
    "-p",
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port: by default {_DEFAULT_PORT}, or a free port if that is in use.",
)
@click.option("--open", "launch", is_flag=True, help="Open the site in a browser.")
@jobs_option
@add_cache_options
@add_verbosity_options
def run_serve(
    path: Path, port: int | None, launch: bool, jobs: int, cache: Path | None, no_cache: bool
) -> None:
    """Preview a site on this machine, and rebuild it on every change. No file is written.

    PATH is a project file, a directory with fcasite.yaml, or a bare data file.
    """
    file = resolve_project_path(path)
    cache_setting = resolve_cache_setting(cache, no_cache)
    with _bind_server(port) as server, suppress(KeyboardInterrupt):
        watcher = _rebuild_site(server, file, cache_setting, jobs)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        click.echo(f"Serving at {server.url} (Ctrl-C to stop)")
        if launch:
            click.launch(server.url)
        while True:
            time.sleep(_POLL_SECONDS)
            if watcher.has_changed():
                watcher = _rebuild_site(server, file, cache_setting, jobs)


def _bind_server(port: int | None) -> "DevServer":
    from fcasite.pipeline.dev_server import DevServer

    if port is None:
        with suppress(OSError):
            return DevServer(_DEFAULT_PORT)
    try:
        return DevServer(port or 0)
    except OSError as error:
        cause = f"The port {port} cannot be used: {error.strerror}."
        raise InputError(Problem(cause, "Choose another with --port.")) from None


def _rebuild_site(
    server: "DevServer", file: Path, cache: "CacheSetting", jobs: int
) -> "FileWatcher":
    """Build and serve the site or its errors, and return a watcher of the files that it read."""
    from fcasite.pipeline.cache import Cache
    from fcasite.pipeline.job_runner import ExecutionOptions, run_jobs
    from fcasite.pipeline.stages import load_inputs, render_site
    from fcasite.pipeline.watcher import FileWatcher
    from fcasite.project.input_tracker import InputTracker

    tracker, start_time = InputTracker(), time.monotonic()
    try:
        with show_progress_bar() as progress:
            options = ExecutionOptions(Cache.from_setting(cache), jobs, progress=progress)
            project, theme, diagnostics = load_inputs(file, tracker)
            report, _ = run_jobs(project, options, diagnostics)
            files = render_site(report, theme, tracker, diagnostics)
    except USER_ERRORS as error:
        print_problems("error", to_problems(error))
        server.set_snapshot(None, to_problems(error))
    except Exception as error:  # An internal error must not stop the server either.
        traceback.print_exc()
        server.set_snapshot(None, (Problem(f"{type(error).__name__}: {error}"),))
    else:
        if not server.snapshot.files:
            print_problems("note", diagnostics.notes)
        print_problems("warning", diagnostics.warnings)
        print_problems("error", diagnostics.failures)
        server.set_snapshot(files)
        print_info(f"Built in {time.monotonic() - start_time:.1f} s")
    return FileWatcher(tracker)
