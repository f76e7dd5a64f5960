"""Parses the sections of a project file, and validates what does not depend on the data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from fcasite.config.analysis_options import AnalysisOptions
from fcasite.config.schema import CheckOptions, ContextOptions
from fcasite.config.validation import validate_options, validate_typed_options
from fcasite.diagnostics import Diagnostics, KeyPath
from fcasite.errors import suggest_choices, suggest_name
from fcasite.fca.scales.axis import AxisScale
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.registry import load_scale_types
from fcasite.fca.tables.table import Table
from fcasite.formats.model import Kind

AnyScale = TypeVar("AnyScale", bound=Scale)
AnyAnalysisOptions = TypeVar("AnyAnalysisOptions", bound=AnalysisOptions)

_SCALE_DEFAULT_KEYS = {"decimal", "date_format", "earliest_year"}

Scales = Scale | Mapping[str, Scale] | None
"""One scale for all columns, a scale for each column, or None if scales are to be proposed."""

NamedScales = Mapping[str, Scale | None]
"""The top-level `scales:` section. An invalid scale is None; its errors are already reported."""


@dataclass(frozen=True)
class ContextConfig:
    """The configuration of one entry under `contexts:`."""

    name: str
    options: ContextOptions
    scales: Scales
    needs_degrees: bool = False
    """Whether an analysis of this context needs degrees."""
    needs_attributes: bool = True
    """False if the project uses only the raw cells, as dependency analyses do."""
    delimiter: str | None = None
    """The delimiter of the data file. It is set after the file is read."""

    @property
    def kind(self) -> Kind | None:
        """The kind of table that the options imply, or None if it is to be detected."""
        options = self.options
        if options.logic or options.grades or options.rounding:
            return "degrees"
        if options.scales is not None:
            return "many-valued"
        return options.kind or ("degrees" if self.needs_degrees else None)

    def get_key_path(self, *path: str | int) -> KeyPath:
        return ("contexts", self.name, *path)

    def resolve_columns(
        self, option: str, table: Table, diagnostics: Diagnostics
    ) -> dict[str, str]:
        """Map each name under `option` to a column of `table`. Unknown names become errors."""
        option_value, column_names = getattr(self.options, option) or (), {}
        for index, name in enumerate(option_value):
            with diagnostics.capture_errors(
                self.get_key_path(option, name if isinstance(option_value, Mapping) else index)
            ):
                column_names[name] = table.find(name).name
        return column_names

    def apply_scale_defaults(self, scale: AnyScale) -> AnyScale:
        """Return `scale` with the context's missing markers and its number and date formats."""
        context_defaults = self.options.model_dump(include=_SCALE_DEFAULT_KEYS, exclude_none=True)
        updates = {
            key: value for key, value in context_defaults.items() if getattr(scale, key, "") is None
        }
        scale = scale.model_copy(
            update={**updates, "missing": scale.missing + self.options.missing}
        )
        return scale.copy_with_delimiter(self.delimiter) if isinstance(scale, AxisScale) else scale


def parse_named_scales(section: Mapping[str, object], diagnostics: Diagnostics) -> NamedScales:
    for name in section.keys() & {*load_scale_types(), "auto"}:
        diagnostics.add_error(
            f'"{name}" is a type of scale.', "Choose another name.", path=("scales", name)
        )
    return {
        name: validate_typed_options(load_scale_types(), data, ("scales", name), diagnostics)
        for name, data in section.items()
    }


def parse_context_config(
    name: str, data: object, named_scales: NamedScales, diagnostics: Diagnostics
) -> ContextConfig | None:
    """Return None if the options are invalid. A column with an invalid scale is skipped."""
    path = ("contexts", name)
    data = {"source": data} if isinstance(data, str) and data else data
    options = validate_options(ContextOptions, data, path, diagnostics)
    scales_data = data.get("scales") if isinstance(data, dict) else None
    scales = parse_scales(scales_data, (*path, "scales"), named_scales, diagnostics)
    return None if options is None else ContextConfig(name, options, scales)


def parse_scales(
    data: object, path: KeyPath, named_scales: NamedScales, diagnostics: Diagnostics
) -> Scales:
    if data is None or data == "auto":
        return None
    if not data or not isinstance(data, str | Mapping | Scale):
        fix = "Write a line such as `Size: nominal` for each column, or `scales: auto`."
        diagnostics.add_error('"scales" gives no column a scale.', fix, path=path)
        return {}
    if not isinstance(data, Mapping):
        return _parse_scale(data, path, named_scales, diagnostics) or {}
    scales = {
        name: _parse_scale(scale_data, (*path, name), named_scales, diagnostics)
        for name, scale_data in data.items()
    }
    return {str(name): scale for name, scale in scales.items() if scale is not None}


def _parse_scale(
    data: object, path: KeyPath, named_scales: NamedScales, diagnostics: Diagnostics
) -> Scale | None:
    if isinstance(data, Scale):
        return data
    data = {"type": data} if isinstance(data, str) else data
    if (
        isinstance(data, dict)
        and isinstance(data.get("type"), str)
        and data["type"] in named_scales
    ):
        if (base_scale := named_scales[data["type"]]) is None:
            return None
        data = base_scale.model_dump(exclude_unset=True) | data | {"type": base_scale.type}
    return validate_typed_options(
        load_scale_types(), data, path, diagnostics, extra_type_names=named_scales
    )


def parse_analyses(
    section: Mapping[str, object],
    types: Mapping[str, type[AnyAnalysisOptions]],
    contexts: Mapping[str, ContextConfig | None],
    diagnostics: Diagnostics,
) -> dict[str, AnyAnalysisOptions]:
    """Return the valid analyses, each with its `context` resolved."""
    analyses = {}
    for name, data in section.items():
        path = ("analyses", name)
        if (options := validate_typed_options(types, data, path, diagnostics)) is None:
            continue
        if context := _resolve_context_name(
            options.context, f'"{name}"', path, contexts, diagnostics
        ):
            analyses[name] = options.model_copy(update={"context": context})
    return analyses


def parse_checks(
    section: object, contexts: Mapping[str, ContextConfig | None], diagnostics: Diagnostics
) -> dict[int, CheckOptions]:
    """Return the valid checks by their index in `section`, each with its `context` resolved."""
    checks = {}
    for index, data in enumerate(section if isinstance(section, list) else ()):
        path = ("checks", index)
        options = validate_options(CheckOptions, _expand_check_shorthand(data), path, diagnostics)
        if options is None:
            continue
        context = _resolve_context_name(options.context, "The check", path, contexts, diagnostics)
        if context:
            checks[index] = options.model_copy(update={"context": context})
    return checks


def _expand_check_shorthand(check: object) -> object:
    """Expand a bare rule to `rule:`, even where YAML has parsed `a -> Size: small` as a mapping."""
    if isinstance(check, dict) and len(check) == 1:
        ((key, value),) = check.items()
        text = f"{key}: {value}"
        is_option = suggest_name(key, CheckOptions.model_fields)
        check = text if isinstance(value, str) and "->" in text and not is_option else check
    return {"rule": check} if isinstance(check, str) else check


def _resolve_context_name(
    requested_name: str,
    subject: str,
    owner_path: KeyPath,
    contexts: Mapping[str, ContextConfig | None],
    diagnostics: Diagnostics,
) -> str:
    """Return `requested_name`, or the only published context if that is "".

    If there is no such published context, add an error about `subject` and return "".
    """
    published_names = [
        name for name, config in contexts.items() if not config or config.options.publish
    ]
    context = requested_name or (published_names[0] if len(published_names) == 1 else "")
    path, choices = (*owner_path, "context"), f"Choose from {', '.join(published_names)}."
    if context in published_names:
        return context
    if context in contexts:
        diagnostics.add_error(f'The context "{context}" has publish: false.', choices, path=path)
    elif context:
        diagnostics.add_error(
            f'There is no context "{context}".',
            suggest_choices(context, published_names),
            path=path,
        )
    elif contexts:
        diagnostics.add_error(f"{subject} needs a context.", choices, path=path)
    return ""
