"""Builds the dataset of a context that has its own data source."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from fcasite.config.declarations import ContextConfig, Scales
from fcasite.diagnostics import Diagnostics
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context
from fcasite.fca.names import Names
from fcasite.fca.scales.axis import AxisScale
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.cells import match_values
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.tables.table import Table
from fcasite.formats.model import ReadResult
from fcasite.project.degrees import build_degree_dataset
from fcasite.project.filters import select_rows
from fcasite.project.model import Dataset, RawColumns
from fcasite.project.scaling import TableScaler
from fcasite.project.sources import SourceLoader
from fcasite.project.targets import find_target_column

_SHEET_FORMATS = frozenset({"csv", "tsv", "workbook", "parquet"})


def read_dataset(config: ContextConfig, sources: SourceLoader, diagnostics: Diagnostics) -> Dataset:
    """Read the dataset of `config`. A many-valued table is also filtered and scaled."""
    options, location = config.options, sources.locate_data(config)
    read_result = sources.read_context(config)
    diagnostics.add_notes(config.get_key_path(), read_result.diagnostics.notes, location)
    diagnostics.add_warnings(config.get_key_path(), read_result.diagnostics.warnings, location)
    if isinstance(read_result.data, Context):
        kind = "order" if options.order else read_result.kind
        _require_attributes(read_result.data, read_result, config)
        dataset = Dataset(config.name, config.name, read_result.data, kind)
    else:
        dataset = _build_table_dataset(read_result, read_result.data, config, sources, diagnostics)
    return replace(
        dataset, source_name=options.source and sources.resolve_path(options.source).name
    )


def _require_attributes(context: Context, read_result: ReadResult, config: ContextConfig) -> None:
    """Reject a sheet with no attribute. A context file or an inline table may declare none."""
    if read_result.format in _SHEET_FORMATS and config.options.source and not context.shape[1]:
        fix = "If its columns were misread, set `delimiter:`, `header_row:` or `kind:`."
        raise InputError(Problem("The table gives no attribute.", fix, config.options.source))


def _build_table_dataset(
    read_result: ReadResult,
    table: Table,
    config: ContextConfig,
    sources: SourceLoader,
    diagnostics: Diagnostics,
) -> Dataset:
    options, location = config.options, sources.locate_data(config)
    config = replace(config, delimiter=read_result.delimiter)
    hidden_columns = {column.name for column in table.hidden_columns}
    table = source = table.unhide_columns()
    names, selected_rows = read_result.objects, None
    # Filter before scaling, so that a value of excluded_columns rows yields no attribute.
    if options.filters_rows:
        objects = Names("object", len(table), names)
        cells = RawColumns(
            table, (), measuring_scales=_get_measuring_scales(table, config.scales, config)
        )
        selected_rows = select_rows(config, objects, cells, diagnostics, location)
        table = table.take(selected_rows)
        names = tuple(map(objects.all.__getitem__, selected_rows.tolist()))

    dropped_columns = set(config.resolve_columns("without_columns", table, diagnostics).values())
    table = table.select(name for name in table.columns if name not in dropped_columns)
    requested_columns = config.resolve_columns("columns", table, diagnostics).values()
    visible_columns = tuple(name for name in table.columns if name not in hidden_columns)
    selected_columns = (
        visible_columns if options.columns is None else tuple(dict.fromkeys(requested_columns))
    )
    target = None
    if options.target is not None:
        with diagnostics.capture_errors(config.get_key_path("target")):
            target = find_target_column(options.target, table, read_result.object_column)
            selected_columns = tuple(dict.fromkeys([*selected_columns, target]))
    data_table = table.select(
        name for name in selected_columns if name != read_result.object_column
    )
    if read_result.kind == "degrees":
        return build_degree_dataset(data_table, names, config, diagnostics, location)

    scaler = TableScaler(config, sources, diagnostics, location)
    scales, unscaled_columns = scaler.choose_scales(data_table, target)
    # A hidden column of a workbook is scaled only if the project names it.
    allowed_columns = table.columns if options.columns is None else selected_columns
    excluded_columns = set(source.columns).difference(allowed_columns)
    scaling = scaler.apply_scales(
        source, _drop_scales(scales, excluded_columns, source), names, selected_rows
    )
    scaler.require_attributes(scaling, unscaled_columns)

    scaled_columns = tuple(scale.column for scale in scaling.scales)
    has_column_scales = isinstance(config.scales, Mapping) and options.columns is None
    raw = RawColumns(
        table,
        default_columns=scaled_columns if has_column_scales else selected_columns,
        masked_columns=frozenset(column for column, _ in unscaled_columns),
        naming_column=read_result.object_column,
        measuring_scales=_get_measuring_scales(table, scales, config),
    )
    return Dataset(
        name=config.name,
        title=config.name,
        context=scaling.context,
        kind=read_result.kind,
        scaling=scaling,
        proposed=config.scales is None,
        left_out=tuple(unscaled_columns),
        raw=raw,
    )


def _drop_scales(
    scales: Mapping[str, Scale], excluded_columns: Collection[str], table: Table
) -> dict[str, Scale]:
    """Drop the scales of `excluded_columns`. Those of unknown columns stay, to be reported."""
    column_indices = zip(scales, match_values(scales, table.columns).tolist(), strict=True)
    return {
        name: scales[name]
        for name, index in column_indices
        if index < 0 or table.columns[index] not in excluded_columns
    }


def _get_measuring_scales(
    table: Table, scales: Scales, config: ContextConfig
) -> dict[str, AxisScale]:
    """Return each column's scale if it has an axis, or an ordinal one with its missing markers."""
    if not isinstance(scales, Mapping):
        scales = dict.fromkeys(table.columns, scales or Ordinal())
    scales_by_casefold = {name.casefold(): scale for name, scale in scales.items()}
    measuring_scales = {}
    for name in table.columns:
        scale = scales.get(name) or scales_by_casefold.get(name.casefold()) or Ordinal()
        if not isinstance(scale, AxisScale):
            scale = Ordinal(missing=scale.missing, separator=scale.separator)
        measuring_scales[name] = config.apply_scale_defaults(scale)
    return measuring_scales
