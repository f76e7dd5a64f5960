"""Applies the options that filter, transform and label a context."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from fcasite._core import bits
from fcasite.config.declarations import ContextConfig
from fcasite.diagnostics import Diagnostics
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.project import transforms
from fcasite.project.filters import select_rows
from fcasite.project.model import Dataset, Nouns
from fcasite.project.redaction import Redactor
from fcasite.project.targets import set_target


class OptionApplier:
    """Applies a context's options to its dataset, in the order that the manual documents."""

    def __init__(self, config: ContextConfig, redactor: Redactor, diagnostics: Diagnostics) -> None:
        self._config = config
        self._options = config.options
        self._redactor = redactor
        self._diagnostics = diagnostics

    def apply_options(self, dataset: Dataset) -> Dataset:
        if dataset.kind == "degrees":  # `build_degree_dataset` has applied the other options.
            return self._apply_metadata(dataset)
        # The rows and columns of a many-valued table are selected before scaling.
        is_preselected = dataset.raw is not None and not self._options.parents
        dataset = self._apply_having(dataset if is_preselected else self._select_rows(dataset))
        dataset = self._apply_transforms(
            dataset if is_preselected else self._select_columns(dataset)
        )
        return self._apply_metadata(self._apply_attribute_texts(dataset))

    def _select_rows(self, dataset: Dataset) -> Dataset:
        if not self._options.filters_rows:
            return dataset
        selection = select_rows(
            self._config, dataset.context.object_names, dataset.raw, self._diagnostics
        )
        return transforms.take_rows(dataset, selection)

    def _apply_having(self, dataset: Dataset) -> Dataset:
        if not self._options.having:
            return dataset
        context = dataset.context
        required_attributes = self._resolve_attributes(
            "having", self._options.having, dataset
        ).values()
        _, members = bits.to_lists(
            context.extents_of(context.attribute_names.pack([required_attributes]))
        )
        return transforms.take_rows(dataset, members)

    def _select_columns(self, dataset: Dataset) -> Dataset:
        columns, excluded_columns = self._options.columns, self._options.without_columns
        if columns is None and not excluded_columns:
            return dataset
        selection = dataset.context.attributes
        if columns is not None:
            selection = self._expand_columns("columns", columns, dataset)
        excluded_attributes = set(
            self._expand_columns("without_columns", excluded_columns, dataset)
        )
        dataset = transforms.select_attributes(
            dataset, {n: n for n in selection if n not in excluded_attributes}
        )
        return dataset if columns is None else transforms.drop_unscaled_columns(dataset)

    def _expand_columns(
        self, key: str, input_names: Iterable[str], dataset: Dataset
    ) -> tuple[str, ...]:
        """Resolve `input_names` to attributes. The name of a scaled column selects all its own."""
        return tuple(
            self._resolve_attributes(key, dataset.expand_columns(input_names), dataset).values()
        )

    def _apply_transforms(self, dataset: Dataset) -> Dataset:
        if self._options.completion:
            dataset = transforms.complete_order(dataset)
        if self._options.transpose:
            dataset = transforms.transpose_dataset(self._redactor.prepare_transpose(dataset))
        if self._options.complement:
            dataset = transforms.complement_dataset(dataset)
        return dataset

    def _apply_attribute_texts(self, dataset: Dataset) -> Dataset:
        options = self._options
        if options.rename:
            names = {name: name for name in dataset.context.attributes}
            with self._diagnostics.capture_errors(self._config.get_key_path("rename")):
                names |= self._resolve_attribute_texts("rename", options.rename, dataset)
                dataset = transforms.select_attributes(dataset, names)
        descriptions = self._resolve_attribute_texts("describe", options.describe, dataset)
        phrases = self._resolve_attribute_texts("phrases", options.phrases, dataset)
        return replace(
            dataset,
            descriptions={**dataset.descriptions, **descriptions},
            phrases={**dataset.phrases, **phrases},
        )

    def _apply_metadata(self, dataset: Dataset) -> Dataset:
        options = self._options
        with self._diagnostics.capture_errors(self._config.get_key_path("target")):
            dataset = set_target(dataset, options.target)
        singular, plural = (*options.noun, "", "")[:2]
        return replace(
            dataset,
            title=options.title or self._config.name,
            description=options.description,
            credit=options.credit or dataset.credit,
            nouns=Nouns(singular, plural or f"{singular}s") if singular else dataset.nouns,
        )

    def _resolve_attribute_texts(
        self, key: str, texts: Mapping[str, str], dataset: Dataset
    ) -> dict[str, str]:
        return {
            name: texts[input_name]
            for input_name, name in self._resolve_attributes(key, texts, dataset).items()
        }

    def _resolve_attributes(
        self, key: str, input_names: Iterable[str], dataset: Dataset
    ) -> dict[str, str]:
        """Map each of `input_names` to an attribute. Unknown names become errors at `key`."""
        attributes, names = {}, dataset.context.attribute_names
        resolver = NameResolver.from_names(names)
        for text in input_names:
            with self._diagnostics.capture_errors(self._config.get_key_path(key, text)):
                (index,) = (names if resolver.is_never(text) else resolver).indices(text)
                attributes[text] = names.all[index]
        return attributes
