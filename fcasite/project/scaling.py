"""Scales a many-valued table to a context, with declared or proposed scales."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fcasite._core.arrays import Indices
from fcasite.config.declarations import ContextConfig, parse_scales
from fcasite.config.schema import ContextOptions
from fcasite.diagnostics import DataLocation, Diagnostics
from fcasite.errors import InputError, Problem, format_names
from fcasite.fca.context import Context
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.cells import match_values
from fcasite.fca.scales.checkboxes import find_answered_rows
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.scales.proposals import ExcludedColumn, Proposal, propose_scales
from fcasite.fca.scales.scaling import ScaledColumn, Scaling, scale_column
from fcasite.fca.tables.table import Table
from fcasite.formats.model import ReadResult
from fcasite.project.sources import SourceLoader


@dataclass(frozen=True)
class TableScaler:
    """Scales the table of one context, and adds its problems to `diagnostics`."""

    config: ContextConfig
    sources: SourceLoader
    diagnostics: Diagnostics
    location: DataLocation

    def choose_scales(
        self, table: Table, target: str | None = None
    ) -> tuple[Mapping[str, Scale], list[ExcludedColumn]]:
        """Return the scale of each column of `table` to use, and the excluded columns.

        The column `target` gets a proposed scale if it has no declared one.
        """
        configured_scales = self.config.scales
        if isinstance(configured_scales, Scale):
            return dict.fromkeys(table.columns, configured_scales), []
        if configured_scales is not None:
            if target is None or (match_values(configured_scales, [target]) >= 0).any():
                return configured_scales, []
            table = table.select([target])
        proposals = propose_scales(table, self.config.apply_scale_defaults(Ordinal()), target)
        if configured_scales is None:
            self._report_proposals(proposals)
        with self.diagnostics.capture_errors(self.config.get_key_path(), self.location):
            _require_unambiguous(proposals)
        scales = {p.column: p.scale for p in proposals if isinstance(p.scale, Scale)}
        return {**(configured_scales or {}), **scales}, [
            ExcludedColumn(p.column, p.scale) for p in proposals if isinstance(p.scale, str)
        ]

    def apply_scales(
        self,
        table: Table,
        scales: Mapping[str, Scale],
        objects: Sequence[str] | None,
        selected_rows: Indices | None = None,
    ) -> Scaling:
        """Return the derived context. A column that cannot be scaled becomes an error.

        `selected_rows` selects the objects. Checkbox columns are detected in all rows of `table`,
        since a selection can leave any column with one value.
        """
        missing = {marker for scale in scales.values() for marker in scale.missing}
        answered_rows = find_answered_rows(table, missing.union(self.config.options.missing))
        if selected_rows is not None:
            table = table.take(selected_rows)
            answered_rows = {name: rows[selected_rows] for name, rows in answered_rows.items()}
        columns = []
        for name, scale in scales.items():
            path = self.config.get_key_path("scales", name)
            with self.diagnostics.capture_errors(path, self.location):
                complete_scale = self.config.apply_scale_defaults(
                    self.sources.load_scale_file(scale)
                )
                cells = table.find(name)
                column, warnings = scale_column(
                    cells, complete_scale, table.lines, answered_rows.get(cells.name)
                )
                self.diagnostics.add_warnings(path, warnings, self.location)
                columns.append(column)
        _require_distinct_attributes(columns)
        return Scaling.from_scales(columns, len(table), objects)

    def _report_proposals(self, proposals: Sequence[Proposal]) -> None:
        options, path = self.config.options, self.config.get_key_path()
        fix = "`fcasite new` writes them into a project file, for you to review."
        notes = [Problem("The scales are proposed from the data.", fix)]
        notes += describe_proposals(proposals)
        naming_column = next((p.column for p in proposals if p.can_name_rows), None)
        if naming_column is not None and options.objects is None:
            option = f"`objects: {naming_column}`"
            fix = f"To publish names, add {option} to the context in a project file."
            notes.append(Problem(f'The column "{naming_column}" could name the rows.', fix))
        self.diagnostics.add_notes(path, notes)
        warnings = [warning for p in proposals if p.scale == "unreadable" for warning in p.problems]
        self.diagnostics.add_warnings(path, warnings, self.location)

    def require_attributes(
        self, scaling: Scaling, excluded_columns: Sequence[ExcludedColumn]
    ) -> None:
        """Add an error if `scaling` has no attribute, unless an earlier error explains that."""
        if scaling.context.shape[1] or self.diagnostics.errors or not self.config.needs_attributes:
            return
        names = format_names([column for column, _ in excluded_columns])
        reason_text = ", ".join(dict.fromkeys(reason for _, reason in excluded_columns))
        cause = "The table gives no attribute."
        fix = "List a column that has values under `scales:`."
        if excluded_columns:
            cause += f" No scale is proposed for {names} ({reason_text})."
            fix += (
                " `fcasite new` writes a project file to start from. If the columns were misread,"
                " set `delimiter:`, `header_row:` or `kind:`."
            )
        with self.diagnostics.capture_errors(self.config.get_key_path(), self.location):
            file = self.location if isinstance(self.location, str) and excluded_columns else None
            raise InputError(Problem(cause, fix, file))


def _require_unambiguous(proposals: Sequence[Proposal]) -> None:
    if problems := [problem for p in proposals if p.scale == "ambiguous" for problem in p.problems]:
        hint = "`fcasite new` writes a project file for that option."
        raise InputError(*(replace(problem, fix=f"{problem.fix} {hint}") for problem in problems))


def describe_proposals(proposals: Sequence[Proposal]) -> list[Problem]:
    """Return notes on the excluded columns and on the detected missing-value markers."""
    excluded_columns: dict[str, list[str]] = {}
    missing_markers: set[str] = set()
    for proposal in proposals:
        if isinstance(proposal.scale, str):
            excluded_columns.setdefault(proposal.scale, []).append(proposal.column)
        else:
            missing_markers.update(proposal.scale.missing)
    notes = [
        Problem(f"Left out ({reason_text}): {format_names(names)}.")
        for reason_text, names in excluded_columns.items()
    ]
    if missing_markers:
        notes.append(
            Problem(f"Taken to mean a missing value: {format_names(sorted(missing_markers))}.")
        )
    return notes


def _require_distinct_attributes(columns: Sequence[ScaledColumn]) -> None:
    name_counts = Counter(name for column in columns for name in column.attributes)
    for name in (name for name, count in name_counts.items() if count > 1):
        column_names = format_names(
            [column.column for column in columns if name in column.attributes]
        )
        cause = f'The columns {column_names} each give an attribute "{name}".'
        raise InputError(Problem(cause, "Scale each column once, under a label: of its own."))


def scale_reading(
    read_result: ReadResult, scales: object, file: str | None
) -> tuple[Context, list[Problem]]:
    """Return the context of a many-valued table, and warnings. `scales` is as in a project file."""
    table = read_result.data
    assert isinstance(table, Table)
    diagnostics = Diagnostics()
    configured_scales = parse_scales(scales, ("scales",), {}, diagnostics)
    config = ContextConfig(
        "", ContextOptions(source=""), configured_scales, delimiter=read_result.delimiter
    )
    scaler = TableScaler(config, SourceLoader(Path()), diagnostics, file or "the table")
    data_columns = (name for name in table.columns if name != read_result.object_column)
    selected_scales, excluded_columns = scaler.choose_scales(table.select(data_columns))
    scaling = scaler.apply_scales(table, selected_scales, read_result.objects)
    scaler.require_attributes(scaling, excluded_columns)
    diagnostics.raise_errors()
    return scaling.context, diagnostics.warnings
