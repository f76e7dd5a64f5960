"""`fcasite new`."""

import shlex
from pathlib import Path
from typing import Unpack

import click

from fcasite.analyses.registry import load_option_models
from fcasite.api.reading import ReadKeywords
from fcasite.cli.common_options import target_option
from fcasite.cli.console import escape_control_characters, print_problems
from fcasite.cli.read_options import add_read_options
from fcasite.cli.workflow import resolve_workflow_path, write_workflow
from fcasite.config.json_schema import generate_json_schema
from fcasite.config.location import PROJECT_FILE
from fcasite.formats.model import ReadOptions
from fcasite.project.scaffold import write_scaffold


@click.command("new")
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default=".",
    help="The directory for the project file.",
)
@target_option
@click.option("--github-pages", is_flag=True, help="Add a workflow that deploys to GitHub Pages.")
@add_read_options
def run_new(
    data: Path,
    output: Path,
    target: str | None,
    github_pages: bool,
    **options: Unpack[ReadKeywords],
) -> None:
    """Write a project file for DATA, with a proposed scale for each column."""
    workflow = resolve_workflow_path(output) if github_pages else None
    if workflow and (output / PROJECT_FILE).is_file():
        print_problems("note", write_workflow(workflow, output))
        click.echo(escape_control_characters(f"Wrote {workflow}, and kept the project file."))
        return
    scaffold = write_scaffold(
        data, output, ReadOptions(**options), generate_json_schema(load_option_models()), target
    )
    print_problems("note", scaffold.notes)
    print_problems("warning", scaffold.warnings)
    if workflow:
        print_problems("note", write_workflow(workflow, output))
        click.echo(escape_control_characters(f"Wrote {workflow}."))
    build_command = "fcasite build" + ("" if output == Path() else f" {shlex.quote(str(output))}")
    click.echo(
        escape_control_characters(f"Wrote {scaffold.file}. Look it over, then run: {build_command}")
    )
