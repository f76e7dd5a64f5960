"""`fcasite diff`."""

from pathlib import Path

import click

from fcasite.cli.console import EXIT_FAILED, print_problems

_DEFAULT_LIMIT = 20


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option(
    "--format",
    type=click.Choice(["text", "markdown", "json"]),
    default="text",
    help="Markdown suits a pull request, and JSON a script.",
)
@click.option(
    "--min-support", default="0", metavar="N", help="Ignore concepts and rules with less support."
)
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"The maximum length of each list: {_DEFAULT_LIMIT} by default, unlimited in JSON.",
)
@click.option("--exit-code", is_flag=True, help="Exit with status 1 if anything changed.")
def run_diff(
    old: Path, new: Path, format: str, min_support: str, limit: int | None, exit_code: bool
) -> None:
    """List added and removed objects, attributes, concepts and rules.

    OLD and NEW are each a data file, a project file, or a directory with fcasite.yaml.
    """
    from fcasite.api.comparing import diff
    from fcasite.cli.diff_formats import format_json, format_markdown, format_text

    if limit is None and format != "json":
        limit = _DEFAULT_LIMIT
    result = diff(old, new, min_support=min_support, limit=limit)
    print_problems("warning", result.warnings)
    text = {"text": format_text, "markdown": format_markdown, "json": format_json}[format](result)
    click.echo(text.encode())
    if exit_code and result:
        raise click.exceptions.Exit(EXIT_FAILED)
