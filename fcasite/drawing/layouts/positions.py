"""Parses a file of saved node positions. docs/diagrams.md describes the format."""

import json
from dataclasses import dataclass
from typing import Any

from fcasite.errors import InputError, Problem, combine_problems

FORMAT_VERSION = 1
_MAX_COORDINATE = 100_000
_FIX = "Correct the file, or save the positions from the page again."


@dataclass(frozen=True)
class SavedPositions:
    """The (intent, x, y) of each saved concept, in pixels. y grows downward."""

    entries: tuple[tuple[frozenset[str], float, float], ...]
    file: str | None = None
    """The file name for diagnostics."""


def parse_positions(content: bytes, file: str | None = None) -> SavedPositions:
    """Parse `content`, the JSON of the positions file named `file`.

    Raises:
        InputError: If the document or any of its nodes is invalid.
    """
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        cause = f"Invalid positions file: {getattr(error, 'msg', 'it is not JSON')}."
        line = getattr(error, "lineno", None)
        raise InputError(Problem(cause, _FIX, file, line)) from None
    if not isinstance(document, dict) or "fcasite_positions" not in document:
        cause = 'Invalid positions file: the key "fcasite_positions" is missing.'
        raise InputError(Problem(cause, _FIX, file))
    if (version := document["fcasite_positions"]) != FORMAT_VERSION:
        cause = f"The positions file has version {version!r}; expected {FORMAT_VERSION}."
        raise InputError(Problem(cause, "Upgrade fcasite.", file))
    if not isinstance(nodes := document.get("nodes"), list):
        raise InputError(Problem('The key "nodes" must be a list.', _FIX, file))
    requirement = (
        f'needs "attributes", a list of names, and numbers "x" and "y" up to {_MAX_COORDINATE:,}.'
    )
    invalid_numbers = [number for number, node in enumerate(nodes, 1) if not _is_valid_node(node)]
    if invalid_numbers:
        raise combine_problems(
            [Problem(f"Node {n} {requirement}", _FIX, file) for n in invalid_numbers]
        )
    return SavedPositions(tuple((frozenset(n["attributes"]), n["x"], n["y"]) for n in nodes), file)


def _is_valid_node(node: Any) -> bool:
    return (
        isinstance(node, dict)
        and isinstance(node.get("attributes"), list)
        and all(isinstance(name, str) for name in node["attributes"])
        and all(type(node.get(axis)) in (int, float) for axis in "xy")
        and all(abs(node[axis]) <= _MAX_COORDINATE for axis in "xy")
    )
