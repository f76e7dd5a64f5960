"""Reading contexts, tables and rules from Python."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict, Unpack

from fcasite.diagnostics import Diagnostics
from fcasite.errors import FcasiteWarning, InputError, Problem, attach_file
from fcasite.fca.context import Context
from fcasite.fca.fuzzy.chain import GradeChain, Grades, Rounding
from fcasite.fca.fuzzy.context import FuzzyContext, resolve_chain
from fcasite.fca.fuzzy.logics import parse_logic
from fcasite.fca.fuzzy.table import DegreeTable
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.tables.table import Table
from fcasite.formats.context_io import Source, get_source_name, read_source
from fcasite.formats.model import HiddenRows, Kind, ReadOptions, Unknown

Scales = str | Mapping[str, object]
"""One scale for all columns, "auto" for proposed ones, or a scale by column name."""


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, as keywords."""

    format: str | None
    kind: Kind | None
    encoding: str | None
    delimiter: str | None
    header_row: int | Sequence[int] | None
    sheet: str | None
    objects: str | None
    attributes: str | None
    unknown: Unknown | None
    hidden_rows: HiddenRows | None


def read_context(
    source: Source, *, scales: Scales | None = None, **options: Unpack[ReadKeywords]
) -> Context:
    """Read a context. Warnings about the data are issued as `FcasiteWarning`.

    Args:
        source: A path, a pandas or Polars frame, or a list of rows.
        scales: How to scale a many-valued table, as in a project file: one scale for all columns,
            "auto" for proposed scales, or a mapping from column names to scales.
        **options: `format`, `kind`, `encoding`, `delimiter`, `header_row`, `sheet`, `objects`,
            `attributes`, `unknown` and `hidden_rows`, as in a project file. Those that are
            omitted are detected from the content.

    Returns:
        The context.

    Raises:
        InputError: If `source` cannot be read, or is many-valued and `scales` is None. It has the
            line and the fix of each problem.

    >>> read_context([["", "purrs"], ["cat", "x"], ["dog", ""]]).extent(["purrs"])
    ('cat',)
    """
    context, diagnostics = load_context(source, scales, options)
    emit_warnings(diagnostics.warnings)
    return context


def read_degrees(
    source: Source,
    *,
    grades: Grades | None = None,
    rounding: Rounding | None = None,
    **options: Unpack[ReadKeywords],
) -> DegreeTable:
    """Read a table of degrees from 0 to 1. An empty cell is 0.

    Args:
        source: A path, a pandas or Polars frame, or a list of rows.
        grades: The allowed degrees, or their number. By default, the degrees in the table.
        rounding: How to round a degree between two grades. By default, it is an error.
        **options: Read options, as for `read_context`.

    Returns:
        The table, which can be cut at thresholds.

    Raises:
        InputError: If `source` cannot be read, or a cell is not a valid degree.
    """
    return _read_degree_table(source, resolve_chain(grades, rounding, None), rounding, options)


def read_fuzzy_context(
    source: Source,
    *,
    logic: str = "goedel",
    grades: Grades | None = None,
    rounding: Rounding | None = None,
    **options: Unpack[ReadKeywords],
) -> FuzzyContext:
    """Read a table of degrees from 0 to 1 as a fuzzy context. An empty cell is 0.

    Args:
        source: A path, a pandas or Polars frame, or a list of rows.
        logic: "goedel" or "lukasiewicz".
        grades: The allowed degrees, or their number. By default, the degrees in the table.
        rounding: How to round a degree between two grades. By default, it is an error.
        **options: Read options, as for `read_context`.

    Returns:
        The fuzzy context.

    Raises:
        InputError: If `source` cannot be read, or a cell is not a valid degree.
    """
    chain = resolve_chain(grades, rounding, parse_logic(logic))
    table = _read_degree_table(source, chain, rounding, options)
    objects = table.object_names.explicit
    return FuzzyContext(
        table.matrix, objects, table.attributes, logic=logic, grades=chain, unknown=table.unknown
    )


def _read_degree_table(
    source: Source, chain: GradeChain | None, rounding: Rounding | None, options: ReadKeywords
) -> DegreeTable:
    result = read_source(source, replace(ReadOptions(**options), kind="degrees"))
    assert isinstance(result.data, Table)
    emit_warnings(result.diagnostics.warnings, stacklevel=4)
    table = result.data.select(n for n in result.data.columns if n != result.object_column)
    try:
        return DegreeTable.read(table, result.objects, chain, rounding)
    except InputError as error:
        raise InputError(*attach_file(error.problems, get_source_name(source))) from None


def read_table(source: Source, **options: Unpack[ReadKeywords]) -> Table:
    """Read a many-valued table without scaling it.

    Args:
        source: A path, a pandas or Polars frame, or a list of rows.
        **options: Read options, as for `read_context`.

    Returns:
        The table, with every column as text.

    Raises:
        InputError: If `source` cannot be read, or can only be read as a context.
    """
    result = read_source(source, ReadOptions(**_set_default_kind(options)))
    if not isinstance(result.data, Table):
        cause = f'Data of kind "{result.kind}" is read as a context, not as a table.'
        raise InputError(Problem(cause, "Use `read_context`."))
    emit_warnings(result.diagnostics.warnings)
    return result.data


def read_rules(
    path: str | os.PathLike[str],
    attributes: Iterable[str] | None = None,
    *,
    min_confidence: float | str = 1,
) -> Rules:
    """Read rules from text, CSV, JSON or LaTeX, or from the CSV of R's arules.

    Args:
        path: The file. Its format is detected from its content.
        attributes: The attribute names that the rules may use. By default, any name.
        min_confidence: Skip the rules for which the file states a lower confidence.

    Returns:
        The rules.

    Raises:
        InputError: If the file cannot be read, or a rule is invalid.
    """
    from fcasite.formats.rules.files import load_rules

    rules, diagnostics = load_rules(Path(path), attributes, min_confidence)
    emit_warnings(diagnostics.warnings)
    return rules


def load_context(
    source: Source, scales: Scales | None, options: ReadKeywords
) -> tuple[Context, Diagnostics]:
    """Read and scale `source` as `read_context` does, but return the diagnostics."""
    result = read_source(
        source, ReadOptions(**(options if scales is None else _set_default_kind(options)))
    )
    diagnostics = result.diagnostics
    if isinstance(result.data, Context):
        return result.data, diagnostics
    file = get_source_name(source)
    if scales is None:
        cause = "The table has values other than crosses, so it needs scales to be a context."
        fix = (
            'Set `scales` to "nominal" for an attribute per value, or to "auto" for proposed ones.'
            ' If it should have only crosses, set `kind` to "cross" to list the other cells.'
            " For degrees from 0 to 1, use `read_fuzzy_context`."
        )
        raise InputError(Problem(cause, fix, file))
    # The project's schema is slow to import, and only scales need it.
    from fcasite.project.scaling import scale_reading

    context, problems = scale_reading(result, scales, file)
    diagnostics.warnings += problems
    return context, diagnostics


def _set_default_kind(options: ReadKeywords) -> ReadKeywords:
    return {**options, "kind": options.get("kind") or "many-valued"}


def emit_warnings(problems: Iterable[Problem], stacklevel: int = 3) -> None:
    """Issue `problems` as warnings. `stacklevel` must select the public function's caller."""
    for problem in problems:
        warnings.warn(str(problem), FcasiteWarning, stacklevel=stacklevel)
