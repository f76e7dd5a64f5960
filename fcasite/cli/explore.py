"""`fcasite explore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from fcasite.cli.console import escape_control_characters, print_problems
from fcasite.errors import InputError, Problem, suggest_choices

if TYPE_CHECKING:
    from fcasite.analyses.exploration import ExplorationOptions
    from fcasite.project.model import Project


@click.command("explore")
@click.argument("path", default=".", type=click.Path(path_type=Path))
@click.argument("context", required=False)
@click.option(
    "--answers",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The answer file.  [default: CONTEXT.answers.yaml beside the project]",
)
def run_explore(path: Path, context: str | None, answers: Path | None) -> None:
    """Ask whether the rules of the data hold in general.

    PATH is a project file, a directory with fcasite.yaml, or a bare data file. CONTEXT may be left
    out if there is only one. Each answer is saved at once, so you can stop and resume.
    """
    from fcasite.analyses.registry import load_option_models
    from fcasite.cli.exploration_prompts import ExplorationPrompter
    from fcasite.project.answers import attach_answer_file
    from fcasite.project.load import load_project
    from fcasite.project.sources import SourceLoader

    project = load_project(path, load_option_models())
    print_problems("warning", project.warnings)
    options = _find_exploration_options(project, context)
    dataset = project.datasets[options.context]
    exploration = options.start_exploration(dataset)
    file = answers or options.get_answer_path(SourceLoader(project.directory))
    attach_answer_file(exploration, file)
    click.echo(f"Answers are saved in {escape_control_characters(str(file))}.")
    ExplorationPrompter(exploration, dataset).run_prompts()


def _find_exploration_options(project: "Project", name: str | None) -> "ExplorationOptions":
    """Return the options of the context's `exploration` analysis, or else the defaults."""
    from fcasite.analyses.exploration import ExplorationOptions

    if name is None and len(project.datasets) > 1:
        choices = f"Choose from {', '.join(project.datasets)}."
        raise InputError(Problem("The project has several contexts.", choices))
    name = name or next(iter(project.datasets))
    if name not in project.datasets:
        raise InputError(
            Problem(f'There is no context "{name}".', suggest_choices(name, project.datasets))
        )
    for options in (project.analyses or {}).values():
        if isinstance(options, ExplorationOptions) and options.context == name:
            return options
    return ExplorationOptions(type="exploration", context=name)
