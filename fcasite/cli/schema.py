"""`fcasite schema`."""

import click

from fcasite.analyses.registry import load_option_models
from fcasite.config.json_schema import generate_json_schema


@click.command("schema")
def run_schema() -> None:
    """Print the JSON Schema of the project file, for editors."""
    click.echo(generate_json_schema(load_option_models()).encode(), nl=False)
