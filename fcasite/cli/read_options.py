"""The options of every command that reads a data file without a project."""

import click

from fcasite.cli.common_options import CommandT
from fcasite.formats import registry
from fcasite.formats.model import HIDDEN_ROWS, KINDS, parse_unknown


def _parse_header_row(text: str) -> int | list[int]:
    parts = [part.strip() for part in text.strip("[]").split(",")]
    if not all(part.isdecimal() for part in parts):
        raise ValueError(f'"{text}" is not a line number. Expected 1, 1,2 for two lines, or 0.')
    return list(map(int, parts)) if len(parts) > 1 else int(parts[0])


_READABLE_FORMATS = ", ".join(format.name for format in registry.list_formats("read"))
_OPTIONS = [
    click.option(
        "--format", "--from", metavar="FORMAT", help=f"The data's format: {_READABLE_FORMATS}."
    ),
    click.option("--kind", type=click.Choice(KINDS), help="The kind of table."),
    click.option("--objects", metavar="COLUMN", help="The column that names the rows."),
    click.option("--attributes", metavar="COLUMN", help="The column of attributes, for pairs."),
    click.option("--sheet", help="The sheet of a workbook, by name or number."),
    click.option(
        "--hidden-rows", type=click.Choice(HIDDEN_ROWS), help="Whether to read hidden rows."
    ),
    click.option(
        "--header-row",
        type=_parse_header_row,
        metavar="LINE",
        help="The header's line, or lines such as 1,2; 0 for none.",
    ),
    click.option("--encoding", help="The data's encoding, such as windows-1252."),
    click.option("--delimiter", help="The cell delimiter: a character, tab or space."),
    click.option(
        "--unknown",
        type=parse_unknown,
        metavar="yes|no|keep",
        help="Whether ? and NaN are crosses, blanks or unknown cells.",
    ),
]


def add_read_options(command: CommandT) -> CommandT:
    """Add an option to `command` for each field of `ReadOptions`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
