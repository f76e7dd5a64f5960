"""Galicia's `.slf`: the counts, the names and the relation, each in a section."""

import re

from fcasite.errors import make_input_error
from fcasite.fca.context import Context
from fcasite.formats.assembly import build_named_context
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.sheets.marks import parse_mark_rows

_HEADINGS = ("[lattice]", "[objects]", "[attributes]", "[relation]")


def read_galicia(document: InputDocument) -> Context:
    counts, objects, attributes, relation = _split_sections(document)
    actual_counts = [str(len(objects)), str(len(attributes))]
    if " ".join(text for _, text in counts).split() != actual_counts:
        cause = f"The counts do not match {len(objects)} objects and {len(attributes)} attributes."
        raise make_input_error(cause, "Correct the counts.", counts[0][0] if counts else 1)
    if not attributes:
        relation = relation or [(line, "") for line, _ in objects]
    if len(relation) != len(objects):
        cause = f"The relation has {len(relation):,} rows for {len(objects):,} objects."
        raise make_input_error(cause, "Give each object one row.")
    rows, unknown_rows = parse_mark_rows(relation, len(attributes), document.options.unknown)
    names = ([text for _, text in section] for section in (objects, attributes))
    return build_named_context(rows, next(names), next(names), document.remarks, unknown_rows)


def _split_sections(document: InputDocument) -> list[list[tuple[int, str]]]:
    """For each heading, the lines under it that are not empty, with their numbers."""
    sections: dict[str, list[tuple[int, str]]] = {}
    section_lines: list[tuple[int, str]] = []
    for line, text in enumerate(document.lines(), 1):
        if text.lower() in _HEADINGS:
            section_lines = sections.setdefault(text.lower(), [])
        elif text:
            section_lines.append((line, text))
    for heading in _HEADINGS:
        if heading not in sections:
            fix = f"A Galicia file has {', '.join(_HEADINGS)}."
            raise make_input_error(f"The section {heading} is missing.", fix)
    return [sections[heading] for heading in _HEADINGS]


FORMAT: Format = Format(
    "galicia",
    (".slf",),
    read_galicia,
    signature=lambda document: re.match(r"(?i)\s*\[lattice\]", document.beginning),
)
