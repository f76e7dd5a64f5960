"""Loads a project: parses its file, builds its datasets, and runs its checks."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from fcasite.config import declarations, yaml_document
from fcasite.config.location import PROJECT_SUFFIXES, resolve_project_path, validate_utf8_path
from fcasite.config.schema import ProjectOptions
from fcasite.config.validation import validate_options
from fcasite.diagnostics import Diagnostics
from fcasite.errors import Problem
from fcasite.project.analysis_options import LoadableOptions
from fcasite.project.background import add_background_rules
from fcasite.project.checks import run_checks
from fcasite.project.datasets import build_datasets
from fcasite.project.input_tracker import InputTracker
from fcasite.project.model import Dataset, Project
from fcasite.project.sources import SourceLoader

ContextConfigs = Mapping[str, declarations.ContextConfig | None]
Analyses = Mapping[str, LoadableOptions]


def load_project(
    path: str | os.PathLike[str],
    analysis_types: Mapping[str, type[LoadableOptions]],
    tracker: InputTracker | None = None,
    target: str | None = None,
) -> Project:
    """Load a project file, a directory with one, or a bare data file.

    Args:
        path: The file or directory.
        analysis_types: The options model of each analysis type, by its name.
        tracker: Records each file that is read or looked for, even if loading fails.
        target: Overrides `target:` of the project's only published context.

    Raises:
        InputError: With all errors in the project and its data.
    """
    file = resolve_project_path(Path(path))
    sources = SourceLoader(file.parent, tracker or InputTracker())
    sources.tracker.add_files(file)
    is_bare = file.suffix.lower() not in PROJECT_SUFFIXES
    if is_bare:
        data: object = {"contexts": {file.stem: validate_utf8_path(file.name)}}
        diagnostics = Diagnostics()
    else:
        data, diagnostics = yaml_document.read_yaml(file)
    options = validate_options(ProjectOptions, data, (), diagnostics)

    # Validate every section even if another is invalid, to report all errors in one run.
    contexts = _parse_contexts(data, diagnostics)
    if target is not None:
        contexts = _override_target(contexts, target, diagnostics)
    section = _get_section(data, "analyses")
    analysis_options = declarations.parse_analyses(section, analysis_types, contexts, diagnostics)
    checks_section = data.get("checks") if isinstance(data, dict) else None
    check_options = declarations.parse_checks(checks_section, contexts, diagnostics)
    contexts = _add_requirements(contexts, analysis_options, has_checks=bool(checks_section))

    datasets = _load_datasets(contexts, sources, diagnostics)
    checks = run_checks(check_options, datasets, diagnostics)
    analyses = _load_analyses(analysis_options, datasets, sources, diagnostics)
    if not datasets and not diagnostics.errors:
        diagnostics.add_error(
            "No context is published.", "Remove publish: false from one.", path=("contexts",)
        )
    diagnostics.raise_errors()

    assert options
    declared_analyses = None if options.analyses is None else analyses
    _report_targets(datasets, declared_analyses, diagnostics, is_bare=is_bare)
    is_redacted = any(dataset.is_redacted for dataset in datasets.values())
    return Project(
        title=options.title or next(iter(datasets.values())).title,
        description=options.description,
        theme=options.theme,
        language=options.language,
        logo=options.logo,
        url=options.url,
        pages={heading: files for heading, files in options.pages.items() if files},
        datasets=datasets,
        checks=checks,
        analyses=declared_analyses,
        directory=file.parent,
        private_files=frozenset(file.resolve() for file in sources.tracker.files if is_redacted),
        is_bare=is_bare,
        warnings=tuple(dict.fromkeys(diagnostics.warnings)),
        notes=tuple(dict.fromkeys(diagnostics.notes)),
        failures=tuple(diagnostics.failures),
        source_map=diagnostics.source_map,
    )


def _parse_contexts(data: object, diagnostics: Diagnostics) -> ContextConfigs:
    named_scales = declarations.parse_named_scales(_get_section(data, "scales"), diagnostics)
    return {
        name: declarations.parse_context_config(name, context_data, named_scales, diagnostics)
        for name, context_data in _get_section(data, "contexts").items()
    }


def _override_target(
    contexts: ContextConfigs, target: str, diagnostics: Diagnostics
) -> ContextConfigs:
    """Set `target` as the option of the published context. Several of those are an error."""
    configs = [config for config in contexts.values() if config and config.options.publish]
    if len(configs) > 1:
        cause = f'The project has {len(configs)} contexts that the target "{target}" could be for.'
        diagnostics.add_error(cause, "Add `target:` to one of them instead.", path=("contexts",))
        return contexts
    return {**contexts} | {
        config.name: replace(config, options=config.options.model_copy(update={"target": target}))
        for config in configs
    }


def _report_targets(
    datasets: Mapping[str, Dataset],
    analyses: Analyses | None,
    diagnostics: Diagnostics,
    *,
    is_bare: bool,
) -> None:
    """Suggest a target for a bare table, and report a target that `analyses` do not use."""
    for name, dataset in datasets.items():
        if is_bare and dataset.raw and dataset.target is None:
            fix = "To learn what goes with one column, such as an outcome, add `--target COLUMN`."
            diagnostics.notes.append(Problem("The report has no target.", fix))
        elif dataset.target is not None and analyses is not None:
            declared_types = {item.type for item in analyses.values() if item.context == name}
            if "outcome" not in declared_types:
                cause = f'No analysis explains the target "{dataset.target}".'
                fix = "Add one with `type: outcome` under `analyses:`."
                diagnostics.add_notes(("contexts", name, "target"), [Problem(cause, fix)])


def _add_requirements(
    contexts: ContextConfigs, analyses: Analyses, *, has_checks: bool
) -> ContextConfigs:
    """Set `needs_degrees` and `needs_attributes` of each context from `analyses` and checks."""
    degree_contexts = {options.context for options in analyses.values() if options.needs_degrees}
    raw_only_contexts = {
        options.context for options in analyses.values() if options.type == "dependencies"
    }
    if has_checks:
        raw_only_contexts.update(contexts)
    raw_only_contexts -= {
        options.context for options in analyses.values() if options.type != "dependencies"
    }
    return {
        name: config
        and replace(
            config,
            needs_degrees=name in degree_contexts,
            needs_attributes=name not in raw_only_contexts,
        )
        for name, config in contexts.items()
    }


def _load_datasets(
    contexts: ContextConfigs, sources: SourceLoader, diagnostics: Diagnostics
) -> dict[str, Dataset]:
    """Return the published datasets, with their background rules."""
    datasets = build_datasets(contexts, sources, diagnostics)
    for name, config in contexts.items():
        if config and name in datasets:
            datasets[name] = add_background_rules(datasets[name], config, sources, diagnostics)
    return datasets


def _load_analyses(
    analyses: Analyses,
    datasets: Mapping[str, Dataset],
    sources: SourceLoader,
    diagnostics: Diagnostics,
) -> Analyses:
    """Validate each analysis against its dataset, and read the files that it refers to."""
    loaded_analyses = {}
    for name, options in analyses.items():
        if dataset := datasets.get(options.context):
            with diagnostics.capture_errors(("analyses", name)):
                if not options.fuzzy:
                    dataset.context.require_crisp(f"type: {options.type}")
                loaded_analyses[name] = options.loaded(dataset, sources)
    return loaded_analyses


def _get_section(data: object, key: str) -> dict[str, object]:
    section = data.get(key) if isinstance(data, dict) else None
    return section if isinstance(section, dict) else {}
