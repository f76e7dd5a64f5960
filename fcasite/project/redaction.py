"""Implements `hide_objects` and column masking. No other module reads that option.

Contexts are derived from unredacted parents, so that their filters can name objects.
`build_datasets` then redacts each published dataset once, before any later stage sees it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from fcasite._core.packed_texts import mask_texts
from fcasite.config.declarations import ContextConfig
from fcasite.diagnostics import Diagnostics
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import Table
from fcasite.project.model import Dataset, RawColumns
from fcasite.project.sources import SourceLoader
from fcasite.project.transforms import number_objects


@dataclass(frozen=True)
class Redactor:
    """Removes from the datasets of a project what must not be published."""

    configs: Mapping[str, ContextConfig]
    diagnostics: Diagnostics
    _hidden_contexts: set[str] = field(default_factory=set)

    def register_context(self, config: ContextConfig) -> None:
        """Record whether `config` hides its objects. Its parents must be registered first."""
        # After `transpose`, the objects are the parents' attributes, which are not hidden.
        is_inherited = self._has_hidden_parent(config) and not config.options.transpose
        if config.options.hide_objects or is_inherited:
            self._hidden_contexts.add(config.name)

    def prepare_transpose(self, dataset: Dataset) -> Dataset:
        """Return `dataset` without hidden object names, which would become attribute names."""
        config = self.configs[dataset.name]
        if self._has_hidden_parent(config):
            return _remove_object_names(dataset)
        # Guessing which side is meant could publish the names.
        if config.options.hide_objects and dataset.has_object_names and dataset.kind != "order":
            self.diagnostics.add_error(
                "With `transpose`, `hide_objects` could mean the rows' names or the columns'.",
                "Use two contexts, the first with publish: false and the second derived `from` it. "
                "Hide in the first and transpose in the second for the rows' names, or the "
                "other way round for the columns'.",
                path=config.get_key_path("hide_objects"),
            )
        return dataset

    def redact_dataset(self, dataset: Dataset) -> Dataset:
        """Return `dataset` without hidden object names and without the values of masked columns."""
        if dataset.name in self._hidden_contexts:
            dataset = replace(_remove_object_names(dataset), is_redacted=True)
        return replace(dataset, raw=dataset.raw and _mask_columns(dataset.raw))

    def check_name_leaks(self, datasets: Mapping[str, Dataset], sources: SourceLoader) -> None:
        """Add an error for each context that would publish names which another one hides.

        `datasets` must be unredacted and in dependency order.
        """
        if not self._hidden_contexts:
            return
        roots: dict[str, set[object]] = {}
        for name in datasets:
            options = self.configs[name].options
            source = options.source
            origin = name if source is None else sources.resolve_path(source).resolve()
            roots[name] = set().union(*(roots[parent] for parent in options.parents)) or {origin}
        for name in filter(self._hidden_contexts.__contains__, datasets):
            path = self.configs[name].get_key_path("hide_objects")
            for other, dataset in datasets.items():
                is_related = self.configs[other].options.publish and roots[name] & roots[other]
                if is_related and (fix := self._find_leak_fix(datasets[name], dataset)):
                    cause = f'The names that "{name}" hides are published by the context "{other}".'
                    self.diagnostics.add_error(cause, fix, path=path)

    def _has_hidden_parent(self, config: ContextConfig) -> bool:
        return not self._hidden_contexts.isdisjoint(config.options.parents)

    def _find_leak_fix(self, hidden_dataset: Dataset, other: Dataset) -> str | None:
        """Return the fix if `other` publishes object names of `hidden_dataset`, else None."""
        is_other_hidden = other.name in self._hidden_contexts
        if hidden_dataset.raw and (column := hidden_dataset.raw.naming_column) is not None:
            published_columns = [scale.column for scale in other.scales]
            if (raw := other.raw) and not (is_other_hidden and raw.naming_column == column):
                published_columns += set(raw.default_columns) - raw.masked_columns
            if column in published_columns:
                return f'Do not let "{other.name}" scale or use the column "{column}".'
        context = other.context
        if is_other_hidden or context.object_names.explicit is None:
            return None
        names = set(hidden_dataset.context.object_names.explicit or ())
        if names.isdisjoint([*context.objects, *context.attributes]):
            return None
        return f'Give "{other.name}" hide_objects: true or publish: false.'


def _remove_object_names(dataset: Dataset) -> Dataset:
    """Number the objects, and mark the column that names them for masking."""
    raw = dataset.raw
    if raw and raw.naming_column is not None:
        raw = replace(raw, masked_columns=raw.masked_columns | {raw.naming_column})
    return replace(number_objects(dataset, _redact_attribute_names(dataset)), raw=raw)


def _redact_attribute_names(dataset: Dataset) -> list[str]:
    """Replace attribute names that are also object names, as in an order, by their numbers."""
    objects, attributes = dataset.context.plain_names
    names = objects.explicit or ()
    if dataset.kind == "order":
        names = tuple(dict.fromkeys([*names, *attributes.all]))
    # A numeric name on both sides is a coincidence, unless every object is also an attribute.
    stems = set(map(_strip_affixes, attributes.all))
    is_square = dataset.kind == "order" or all(_strip_affixes(name) in stems for name in names)
    numbered_names = [
        (name, n) for n, name in enumerate(names, 1) if is_square or not name.isdecimal()
    ]
    numbers = {_strip_affixes(name): n for name, n in reversed(numbered_names)}
    numbers.update(numbered_names)
    return [_replace_name_with_number(name, numbers) for name in attributes.all]


def _replace_name_with_number(name: str, numbers: Mapping[str, int]) -> str:
    if name in numbers:
        return str(numbers[name])
    if (stem := _strip_affixes(name)) in numbers:
        negation = "not " if name.startswith("not ") else ""
        return f"{negation}{numbers[stem]}{name[len(negation + stem) :]}"
    return name


def _strip_affixes(name: str) -> str:
    """Strip the prefix that `complement` adds and the suffix that a join adds."""
    return name.removeprefix("not ").partition(" (")[0]


def _mask_columns(raw: RawColumns) -> RawColumns:
    columns = [raw.source[name] for name in raw.source.columns]
    masked_columns = [
        _mask_column(c, raw.get_missing_markers(c.name)) if c.name in raw.masked_columns else c
        for c in columns
    ]
    return replace(raw, source=Table(masked_columns, raw.source.lines))


def _mask_column(column: Column, missing: Collection[str]) -> Column:
    numbers = [f"#{code}" for code in range(1, len(column.values) + 1)]
    for index in mask_texts(column.values, missing).nonzero()[0].tolist():
        numbers[index] = column.values[index]
    return Column(column.name, numbers, column.codes)
