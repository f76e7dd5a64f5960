"""`fcasite convert`."""

from pathlib import Path
from typing import Unpack

import click

from fcasite.api.reading import ReadKeywords
from fcasite.api.writing import convert_file
from fcasite.cli.console import print_problems
from fcasite.cli.read_options import add_read_options
from fcasite.formats import registry

_WRITABLE_FORMATS = ", ".join(format.name for format in registry.list_formats("write"))


@click.command("convert")
@click.argument("source", metavar="IN", type=click.Path(path_type=Path))
@click.argument("target", metavar="OUT", type=click.Path(path_type=Path))
@click.option("--to", metavar="FORMAT", help=f"The format of OUT: {_WRITABLE_FORMATS}.")
@click.option("--scales", metavar="SCALE", help="For a many-valued table: nominal, or auto.")
@add_read_options
def run_convert(
    source: Path, target: Path, to: str | None, scales: str | None, **options: Unpack[ReadKeywords]
) -> None:
    """Convert a context from one format to another.

    The format of IN is detected from its content, and that of OUT from its extension.
    """
    diagnostics = convert_file(source, target, to, scales, options)
    print_problems("note", diagnostics.notes)
    print_problems("warning", diagnostics.warnings)
