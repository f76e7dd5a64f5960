"""Generates an initial project file for a data file, with a proposed scale for each column."""

import math
import os
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import yaml

from fcasite.config.location import PROJECT_FILE, validate_utf8_path
from fcasite.errors import InputError, Problem, attach_file
from fcasite.fca.scales.column_profile import ExclusionReason
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.scales.proposals import Proposal, propose_scales
from fcasite.fca.tables.table import Table
from fcasite.formats.context_io import read_source
from fcasite.formats.files import write_file
from fcasite.formats.model import ReadOptions, ReadResult
from fcasite.project.model import Dataset
from fcasite.project.scaling import describe_proposals
from fcasite.project.targets import find_target_column, set_target

SCHEMA_FILE = "fcasite.schema.json"

_MAX_KEY_LENGTH = 1000
"""YAML needs an explicit `?` before a key of over 1,024 characters."""

_EXCLUSION_COMMENTS: dict[ExclusionReason, str] = {
    "identifier": "it looks like an identifier, and may be private",
    "personal": "it identifies people",
    "form metadata": "the survey tool added it",
    "ambiguous": "it can be read in two ways",
    "free text": "it holds free text",
    "constant": "it is the same in every row",
    "empty": "it is empty",
    "duplicate": "it only recodes an earlier column",
    "unreadable": "some of its numbers or dates cannot be read",
    "too many values": "it has too many different values",
    "too many columns": "the lattice has enough attributes without it",
}


@dataclass(frozen=True)
class Scaffold:
    """The path of the generated project file, and the problems to report."""

    file: Path
    notes: tuple[Problem, ...]
    warnings: tuple[Problem, ...]


def write_scaffold(
    data: Path, directory: Path, options: ReadOptions, schema: str, target: str | None = None
) -> Scaffold:
    """Write a project file for `data`, and `schema`, into `directory`. No file is overwritten."""
    file = directory / PROJECT_FILE
    if os.path.lexists(file):
        fix = "Move it, or pass another directory with -o."
        raise InputError(Problem("There is a project file here already.", fix, str(file)))
    reading = read_source(data, options)
    if target is not None:
        target = _resolve_target(target, reading)
    proposals = _propose_scales(reading, target)
    source = validate_utf8_path(
        Path(os.path.relpath(data.resolve(), directory.resolve())).as_posix()
    )
    lines = _format_project_lines(data.stem, source, options, reading, proposals, target)
    write_file(file, "\n".join([*lines, ""]).encode())
    if not os.path.lexists(directory / SCHEMA_FILE):
        write_file(directory / SCHEMA_FILE, schema.encode())
    warnings = attach_file(
        (warning for proposal in proposals for warning in proposal.problems), str(data)
    )
    return Scaffold(
        file,
        (*reading.diagnostics.notes, *describe_proposals(proposals)),
        (*reading.diagnostics.warnings, *warnings),
    )


def _resolve_target(target: str, reading: ReadResult) -> str:
    if isinstance(reading.data, Table):
        return find_target_column(target, reading.data, reading.object_column)
    return set_target(Dataset("", "", reading.data, reading.kind), target).target or target


def _propose_scales(reading: ReadResult, target: str | None) -> list[Proposal]:
    if reading.kind == "degrees" or not isinstance(table := reading.data, Table):
        return []
    data = table.select(name for name in table.columns if name != reading.object_column)
    return propose_scales(data, Ordinal().copy_with_delimiter(reading.delimiter), target)


def _format_project_lines(
    name: str,
    source: str,
    options: ReadOptions,
    reading: ReadResult,
    proposals: Sequence[Proposal],
    target: str | None,
) -> Iterator[str]:
    yield f"# yaml-language-server: $schema={SCHEMA_FILE}"
    yield f"title: {_format_flow_yaml(name[:1].upper() + name[1:].replace('_', ' '))}"
    yield "# description: A sentence or two for the front page."
    yield ""
    yield "contexts:"
    yield f"  {_format_flow_yaml(name)}:"
    yield f"    source: {_format_flow_yaml(source)}"
    for key, value in asdict(options).items():
        if value is not None:
            yield f"    {key}: {_format_flow_yaml(value)}"
    if target is None:
        yield "    # target: COLUMN  # an outcome to explain: adds a page on what goes with it"
    else:
        yield f"    target: {_format_flow_yaml(target)}"
    yield "    # noun: [thing, things]  # what a row is, for the sentences on the pages"
    naming_column = next(
        (proposal.column for proposal in proposals if proposal.can_name_rows), None
    )
    if naming_column is not None and reading.objects is None:
        column = _format_flow_yaml(naming_column)
        yield f"    # objects: {column}  # publishes these cells as the rows' names"
    if ambiguous_proposals := [proposal for proposal in proposals if proposal.scale == "ambiguous"]:
        yield from _format_ambiguity_lines(ambiguous_proposals)
    elif proposals:
        yield from _format_scale_lines(proposals)
    yield ""
    yield "# Without analyses, fcasite chooses some that fit. To choose yourself:"
    yield "# analyses:"
    yield "#   overview: {type: lattice, min_support: 10%}"
    yield "#   rules: {type: implications, min_support: 2}"
    yield "#   trends: {type: associations, min_support: 10%, min_confidence: 90%}"


def _format_ambiguity_lines(proposals: Sequence[Proposal]) -> Iterator[str]:
    """Yield comments instead of scales, so that no column is excluded for a missing option."""
    yield ""
    yield "    # The scales are proposed at each build, once these columns have one reading:"
    for warning in (warning for proposal in proposals for warning in proposal.problems):
        text = _replace_unprintable(f"{warning.cause} {warning.fix}")
        yield from textwrap.wrap(text, 100, initial_indent="    # ", subsequent_indent="    #   ")


def _replace_unprintable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _format_scale_lines(proposals: Sequence[Proposal]) -> Iterator[str]:
    yield ""
    yield "    # A scale turns a column's values into attributes: nominal gives one for each value,"
    yield '    # ordinal one for each threshold ("at least"). These are proposals: review them.'
    yield "    # Only the columns listed here are used, or published."
    has_scales = any(not isinstance(proposal.scale, str) for proposal in proposals)
    yield "    scales:" if has_scales else "    # scales:"
    for proposal in proposals:
        column = _format_flow_yaml(proposal.column)
        if isinstance(proposal.scale, str):
            yield f"      # {column}: nominal  # left out: {_EXCLUSION_COMMENTS[proposal.scale]}"
            continue
        options = proposal.scale.model_dump(mode="json", exclude_defaults=True)
        scale = {"type": proposal.scale.type, **options} if options else proposal.scale.type
        summary = textwrap.shorten(_replace_unprintable(proposal.summary), 60, placeholder=" …")
        if len(column.encode()) > _MAX_KEY_LENGTH:
            yield f"      ? {column}"
            column = ""
        yield f"      {column}: {_format_flow_yaml(scale)}  # {summary}"


def _format_flow_yaml(value: object) -> str:
    """Format `value` as flow-style YAML. Scalars load as strings, so only syntax needs quotes."""
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{key}: {_format_flow_yaml(item)}" for key, item in value.items())
            + "}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_format_flow_yaml, value)) + "]"
    if re.fullmatch(r"-?[\w./]([\w./ -]*[\w.])?", str(value)):
        return str(value)
    return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=math.inf).strip()
