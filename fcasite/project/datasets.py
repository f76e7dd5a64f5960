"""Builds the dataset of each context, in dependency order."""

from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from fcasite.config.declarations import ContextConfig
from fcasite.diagnostics import Diagnostics
from fcasite.errors import suggest_name
from fcasite.project import transforms
from fcasite.project.context_options import OptionApplier
from fcasite.project.degrees import require_crisp_parents
from fcasite.project.model import Dataset
from fcasite.project.redaction import Redactor
from fcasite.project.sources import SourceLoader
from fcasite.project.tables import read_dataset


def build_datasets(
    contexts: Mapping[str, ContextConfig | None], sources: SourceLoader, diagnostics: Diagnostics
) -> dict[str, Dataset]:
    """Return the published datasets, redacted, in file order. Invalid contexts become errors."""
    valid_configs = {name: config for name, config in contexts.items() if config}
    datasets: dict[str, Dataset] = {}
    redactor = Redactor(valid_configs, diagnostics)
    for config in _sort_topologically(valid_configs, contexts, diagnostics):
        parents = [datasets[name] for name in config.options.parents if name in datasets]
        if len(parents) < len(config.options.parents):
            continue
        redactor.register_context(config)
        error_count = len(diagnostics.errors)
        path = config.get_key_path(config.options.origin)
        with diagnostics.capture_errors(path, sources.locate_data(config)):
            dataset = _create_dataset(config, parents, sources, diagnostics)
            # A column that failed to scale has no attributes: avoid follow-on errors about them.
            if len(diagnostics.errors) == error_count:
                applier = OptionApplier(config, redactor, diagnostics)
                datasets[config.name] = applier.apply_options(dataset)
    redactor.check_name_leaks(datasets, sources)
    return {
        name: redactor.redact_dataset(datasets[name])
        for name, config in valid_configs.items()
        if name in datasets and config.options.publish
    }


def _sort_topologically(
    valid_configs: Mapping[str, ContextConfig],
    all_configs: Mapping[str, object],
    diagnostics: Diagnostics,
) -> list[ContextConfig]:
    for config in valid_configs.values():
        for parent in (name for name in config.options.parents if name not in all_configs):
            path = config.get_key_path(config.options.origin)
            diagnostics.add_error(
                f'There is no context "{parent}".', suggest_name(parent, all_configs), path=path
            )
    graph = {name: config.options.parents for name, config in valid_configs.items()}
    try:
        return [
            valid_configs[name]
            for name in TopologicalSorter(graph).static_order()
            if name in valid_configs
        ]
    except CycleError as error:
        name = error.args[1][0]
        cause = f'The context "{name}" is derived from itself.'
        diagnostics.add_error(cause, "Give it a source: instead.", path=("contexts", name))
        return []


def _create_dataset(
    config: ContextConfig, parents: list[Dataset], sources: SourceLoader, diagnostics: Diagnostics
) -> Dataset:
    require_crisp_parents(parents)
    if config.options.apposition:
        return transforms.join_by_apposition(config.name, parents)
    if config.options.subposition:
        return transforms.join_by_subposition(config.name, parents)
    if parents:
        return replace(parents[0], name=config.name, description=None)
    return read_dataset(config, sources, diagnostics)
