"""Formats problems as GitHub Actions annotations, which mark lines of a pull request."""

import os
from pathlib import Path

from fcasite.errors import Problem

_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = {**_MESSAGE_ESCAPES, ":": "%3A", ",": "%2C"}


def format_annotation(severity: str, problem: Problem) -> str:
    properties = {"file": problem.file and _to_repository_path(problem.file), "line": problem.line}
    location = [
        f"{key}={_escape_value(value, _PROPERTY_ESCAPES)}"
        for key, value in properties.items()
        if value
    ]
    message = _escape_value(f"{problem.cause}\n{problem.fix}".strip(), _MESSAGE_ESCAPES)
    return f"::{severity} {','.join([*location, 'title=fcasite'])}::{message}"


def _to_repository_path(file: str) -> str:
    """GitHub expects paths relative to the repository root, in any working directory."""
    root, path = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve(), Path(file).resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _escape_value(value: object, escapes: dict[str, str]) -> str:
    return str(value).translate(str.maketrans(escapes))
