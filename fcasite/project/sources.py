"""Reads the inputs of a project: data files, inline tables, scale files and rule files."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from fcasite._core.packed import unpack_names
from fcasite.config.declarations import ContextConfig
from fcasite.config.schema import READ_KEYS
from fcasite.diagnostics import DataLocation
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context
from fcasite.fca.names import Names
from fcasite.fca.operations import order_context
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.custom import Custom
from fcasite.formats.context_io import read_source
from fcasite.formats.files import read_file_bytes
from fcasite.formats.model import InlineText, ReadOptions, ReadResult
from fcasite.project.input_tracker import InputTracker

_Content = TypeVar("_Content")


@dataclass
class SourceLoader:
    """Reads the files of a project, whose paths are relative to `directory`."""

    directory: Path
    tracker: InputTracker = field(default_factory=InputTracker)

    def resolve_path(self, relative_path: str) -> Path:
        """Resolve `relative_path` and track it as an input. Backslashes work on every platform."""
        literal_path = self.directory / relative_path
        path = (
            literal_path
            if os.path.lexists(literal_path)
            else self.directory / relative_path.replace("\\", "/")
        )
        self.tracker.add_files(literal_path, path)
        return path

    def locate_data(self, config: ContextConfig) -> DataLocation:
        source = config.options.source
        return config.get_key_path("table") if source is None else str(self.resolve_path(source))

    def read_context(self, config: ContextConfig) -> ReadResult:
        """Read the data of a context that is not derived from others."""
        context_options = config.options
        options = ReadOptions(**context_options.model_dump(include=set(READ_KEYS)))
        if context_options.kind not in (None, config.kind):
            keys = "scales:" if config.kind == "many-valued" else "logic: and grades:"
            cause = f"A table with kind: {context_options.kind} takes no {keys}"
            raise InputError(Problem(cause, f"Remove kind:, or {keys}"))
        named_columns = (*(context_options.columns or ()), *context_options.without_columns) or None
        options = replace(options, kind=config.kind, named_columns=named_columns)
        if context_options.source is not None:
            return self._read_data_file(context_options.source, options)
        if context_options.table is None:
            return ReadResult("cross", _build_order_context(context_options.order))
        if isinstance(context_options.table, dict):
            return ReadResult("cross", _build_context_from_lists(context_options.table))
        return read_source(
            InlineText(context_options.table)
            if isinstance(context_options.table, str)
            else context_options.table,
            options,
        )

    def load_scale_file(self, scale: Scale) -> Scale:
        """Return `scale` with the rows of its `source:` file, if it has one."""
        if not isinstance(scale, Custom) or scale.source is None:
            return scale
        table = self._read_data_file(scale.source, ReadOptions(kind="cross")).data
        assert isinstance(table, Context)
        rows = dict(zip(table.objects, unpack_names(table.rows, table.attributes), strict=True))
        return scale.model_copy(update={"rows": rows, "attributes": table.attributes})

    def content(self, relative_path: str) -> bytes:
        """Read a file that an analysis refers to, and track it as an input of the build.

        Args:
            relative_path: The path of the file, relative to the project file.

        Returns:
            The bytes of the file.

        Raises:
            InputError: If the file cannot be read.
        """
        return self._read_file(relative_path, read_file_bytes)

    def read_rules(self, relative_path: str, names: Names) -> tuple[Rules, list[Problem]]:
        """Return the rules in a file, over the attributes `names`, and warnings."""
        from fcasite.formats.rules.files import load_rules

        rules, diagnostics = load_rules(self.resolve_path(relative_path), names)
        return rules, diagnostics.warnings

    def _read_data_file(self, relative_path: str, options: ReadOptions) -> ReadResult:
        return self._read_file(relative_path, lambda path: read_source(path, options))

    def _read_file(self, relative_path: str, reader: Callable[[Path], _Content]) -> _Content:
        path = self.resolve_path(relative_path)
        try:
            return reader(path)
        except InputError as error:
            # A problem without a line in the data is reported at the key that names the file.
            raise InputError(
                *(
                    problem
                    if problem.line
                    else Problem(f"{relative_path}: {problem.cause}", problem.fix)
                    for problem in error.problems
                )
            ) from None


def _build_context_from_lists(table: dict[str, tuple[str, ...]]) -> Context:
    attributes = tuple(dict.fromkeys(name for names in table.values() for name in names))
    rows = Names("attribute", len(attributes), attributes).pack(table.values())
    return Context.from_rows(rows, table, attributes)


def _build_order_context(chains: tuple[str, ...]) -> Context:
    pairs: list[tuple[str, str]] = []
    for chain in chains:
        elements = [
            element.strip() for element in chain.replace("<=", "<").replace("≤", "<").split("<")
        ]
        if not all(elements) or ">" in chain:
            raise InputError(Problem(f'"{chain}" is not a chain.', "Write it as a < b < c."))
        pairs += pairwise([elements[0], *elements])
    return order_context(pairs)
