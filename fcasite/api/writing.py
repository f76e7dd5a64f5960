"""Writing and converting contexts and rules from Python."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from fcasite.api.reading import ReadKeywords, Scales, emit_warnings, load_context
from fcasite.diagnostics import Diagnostics
from fcasite.errors import InputError, Problem, convert_path_errors
from fcasite.fca.context import Context, validate_context
from fcasite.fca.rules.syntax import Rule
from fcasite.formats.context_io import Source, fill_unknown, get_source_name, save_context


def write_context(
    context: Context, path: str | os.PathLike[str], format: str | None = None
) -> None:
    """Write a context to a file. Information that the format loses is a `FcasiteWarning`.

    Args:
        context: The context to write.
        path: The output file, which is replaced if it exists.
        format: The name of the format. By default, it is derived from the extension of `path`.

    Raises:
        InputError: If the format is unknown or cannot represent `context`, or `path` cannot be
            written.
    """
    validate_context(context, "write_context")
    emit_warnings(save_context(context, Path(path), format).warnings)


def write_rules(
    rules: Sequence[Rule], path: str | os.PathLike[str], format: str | None = None
) -> None:
    """Write rules to a file.

    Args:
        rules: The rules to write.
        path: The output file, which is replaced if it exists.
        format: "text", "csv", "json", "latex" or "arules". By default, it is derived from the
            extension of `path`.

    Raises:
        InputError: If the format is unknown, or `path` cannot be written.
    """
    from fcasite.formats.rules.files import save_rules

    save_rules(rules, Path(path), format)


def convert(
    source: Source,
    target: str | os.PathLike[str],
    *,
    to: str | None = None,
    scales: Scales | None = None,
    **options: Unpack[ReadKeywords],
) -> None:
    """Read a context as `read_context` does, and write it in another format.

    Args:
        source: A path, a pandas or Polars frame, or a list of rows.
        target: The output file, which is replaced if it exists.
        to: The output format. By default, it is derived from the extension of `target`.
        scales: How to scale a many-valued table, as for `read_context`.
        **options: Read options, as for `read_context`.

    Raises:
        InputError: If `source` cannot be read, or `target` cannot be written or is `source`.
    """
    emit_warnings(convert_file(source, Path(target), to, scales, options).warnings)


def convert_file(
    source: Source, target: Path, to: str | None, scales: Scales | None, options: ReadKeywords
) -> Diagnostics:
    """Convert as `convert` does, but return the diagnostics."""
    context, diagnostics = load_context(source, scales, options)
    require_distinct_paths(target, get_source_name(source))
    if isinstance(unknown := options.get("unknown"), bool):
        context = fill_unknown(context, unknown)
    diagnostics.warnings += save_context(context, target, to).warnings
    return diagnostics


@convert_path_errors()
def require_distinct_paths(target: Path, source: str | Path | None) -> None:
    """Raise if `target` is the file `source`, as overwriting it could lose information."""
    if source is not None and target.exists() and target.samefile(source):
        cause = "The output file is the input file."
        raise InputError(Problem(cause, "Choose another output path.", str(target)))
