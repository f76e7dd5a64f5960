"""Resolves a path argument to a project file or a data file."""

from pathlib import Path

from fcasite.errors import InputError, Problem, convert_path_errors, suggest_name

PROJECT_FILE = "fcasite.yaml"
PROJECT_SUFFIXES = (".yaml", ".yml")


@convert_path_errors()
def resolve_project_path(path: Path) -> Path:
    """Return the project file in `path` if that is a directory, or else `path` itself."""
    if path.is_dir():
        candidates = [(path / PROJECT_FILE).with_suffix(suffix) for suffix in PROJECT_SUFFIXES]
        if project_file := next(filter(Path.is_file, candidates), None):
            return project_file
        fix = "Write one with `fcasite new DATA`, or give the path of a data file."
        raise InputError(Problem(f"There is no {PROJECT_FILE} in this directory.", fix, str(path)))
    if not path.exists():
        fix = suggest_name(path.name, (sibling.name for sibling in path.parent.glob("*")))
        raise InputError(Problem("There is no such file or directory.", fix, str(path)))
    return path


def validate_utf8_path(path: str) -> str:
    """Return `path`, or raise `InputError` if it cannot be encoded as UTF-8."""
    try:
        path.encode()
    except UnicodeError:
        raise InputError(Problem("This name is not in UTF-8.", "Rename it.", path)) from None
    return path
