"""Loads and validates the rules under a context's `background:`."""

from dataclasses import replace

import numpy as np

from fcasite._core import bits
from fcasite.config.declarations import ContextConfig
from fcasite.diagnostics import Diagnostics, KeyPath
from fcasite.errors import Problem, combine_problems
from fcasite.fca.implications import find_background_violations
from fcasite.fca.rules.ruleset import Rules
from fcasite.project.checks import format_objects
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader

_RULE_FILE_SUFFIXES = (".txt", ".csv", ".json", ".tex")


def add_background_rules(
    dataset: Dataset, config: ContextConfig, sources: SourceLoader, diagnostics: Diagnostics
) -> Dataset:
    """Return `dataset` with those of its background rules that every object satisfies."""
    names, rule_sides = dataset.context.attribute_names, []
    for index, entry in enumerate(config.options.background):
        path = config.get_key_path("background", index)
        with diagnostics.capture_errors(path):
            if entry.lower().endswith(_RULE_FILE_SUFFIXES) and "->" not in entry:
                rules, warnings = sources.read_rules(entry, names)
                diagnostics.add_warnings(path, warnings)
            else:
                rules = Rules.of([entry], names)
            rule_sides.append(_select_valid_rules(rules, dataset, path, diagnostics).sides)
    if not rule_sides:
        return dataset
    return replace(dataset, background=Rules(names, *map(np.vstack, zip(*rule_sides, strict=True))))


def _select_valid_rules(
    rules: Rules, dataset: Dataset, path: KeyPath, diagnostics: Diagnostics
) -> Rules:
    is_valid, problems = np.ones(len(rules), np.bool_), []
    for index, object_set, _ in find_background_violations(dataset.context, rules.sides):
        is_valid[index] = False
        subject = f'The background rule "{_format_rule(rules, index)}"'
        if len(counterexamples := bits.to_lists(object_set)[1]):
            cause = f"{subject} does not hold for {format_objects(dataset, counterexamples, {})}."
            problems.append(Problem(cause, "Correct the data, or remove the rule."))
        else:
            cause = f"{subject} is not used, as cells that it concludes are missing."
            diagnostics.add_warning(cause, "Fill them in, or move it to `checks:`.", path=path)
    if problems:
        raise combine_problems(problems)
    return rules.take(is_valid)


def _format_rule(rules: Rules, index: int) -> str:
    concludes_all = bits.count_members(rules.conclusions[index]) == rules.names.count
    return str(replace(rules[index], conclusion=("never",)) if concludes_all else rules[index])
