"""Evaluates the rules and dependencies under `checks:`."""

from collections.abc import Mapping

import numpy as np

from fcasite._core.arrays import Flags, Indices
from fcasite._core.packed_texts import mask_texts
from fcasite.config.schema import CheckOptions
from fcasite.diagnostics import Diagnostics, KeyPath
from fcasite.errors import MAX_LISTED_ITEMS, InputError, Problem, join_truncated, quote_text
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.syntax import Rule, parse_rule
from fcasite.fca.rules.verdicts import Verdict, evaluate_dependency, evaluate_rule
from fcasite.fca.support import parse_fraction
from fcasite.project.model import Check, Dataset


def run_checks(
    check_options: Mapping[int, CheckOptions],
    datasets: Mapping[str, Dataset],
    diagnostics: Diagnostics,
) -> tuple[Check, ...]:
    """Evaluate each check on its dataset, and add failures and warnings to `diagnostics`."""
    checks = []
    evaluators = {name: RuleEvaluator(dataset.context) for name, dataset in datasets.items()}
    for index, options in check_options.items():
        if (dataset := datasets.get(options.context)) is None:
            continue  # The context is invalid, and its errors are already reported.
        path = ("checks", index)
        with diagnostics.capture_errors((*path, "rule" if options.rule else "dependency")):
            verdict = _evaluate_check(options, dataset, evaluators[dataset.name])
            checks.append(Check(index, dataset.name, options.title, verdict))
            _report_verdict(checks[-1], dataset, path, diagnostics)
    return tuple(checks)


def _evaluate_check(options: CheckOptions, dataset: Dataset, evaluator: RuleEvaluator) -> Verdict:
    claim = parse_rule(", ".join(options.rule or options.dependency))
    min_confidence = parse_fraction(options.min_confidence)
    if options.rule:
        if dataset.proposed:
            cause = f'"{dataset.name}" has proposed scales, which move when the data does.'
            fix = "Declare its `scales:` to check a rule. `fcasite new DATA` writes them out."
            raise InputError(Problem(cause, fix))
        return evaluate_rule(evaluator, claim, min_confidence)
    if dataset.raw is None:
        cause = f'"{dataset.name}" is not a many-valued table, so it has no dependencies.'
        raise InputError(Problem(cause, "Write `rule:` instead."))
    source = dataset.raw.source
    claim = Rule(
        *(
            tuple(source.find(name).name for name in side)
            for side in (claim.premise, claim.conclusion)
        )
    )
    missing = {
        name: _find_missing_rows(name, dataset) for name in (*claim.premise, *claim.conclusion)
    }
    return evaluate_dependency(source.select(missing), claim, missing, min_confidence)


def _find_missing_rows(name: str, dataset: Dataset) -> Flags:
    assert dataset.raw
    for scale in dataset.scales:
        if scale.column == name:
            return scale.missing
    column = dataset.raw.source[name]
    return np.asarray(
        mask_texts(column.values, dataset.raw.get_missing_markers(name))[column.codes]
    )


def _report_verdict(
    check: Check, dataset: Dataset, path: KeyPath, diagnostics: Diagnostics
) -> None:
    verdict = check.verdict
    subject = f'The check "{check.title or verdict.claim}"'
    undecided = format_objects(dataset, verdict.undecided, {}) if len(verdict.undecided) else ""
    if verdict.outcome == "undecided":
        cause = f"{subject} is undecided: it has {describe_undecided(verdict)}."
        fix = f"Fill in the missing cells, or select the complete rows. Undecided: {undecided}."
        diagnostics.add_warning(cause, fix, path=path)
        return
    if verdict.outcome == "fails":
        cause = f"{subject} fails"
        if verdict.mostly_undecided:
            cause = f"{subject} has {describe_undecided(verdict)}, and fails"
        if verdict.min_confidence < 1:
            percentage = np.floor(verdict.confidence * 1000) / 10
            min_percentage = float(verdict.min_confidence) * 100
            cause += f": it holds for {percentage:g}%, and {min_percentage:g}% is required"
        counterexamples = format_objects(dataset, verdict.counterexamples, verdict.witnesses)
        diagnostics.add_failure(f"{cause}.", f"Counterexamples: {counterexamples}.", path=path)
    if verdict.outcome == "untested":
        reason = "no two rows agree on" if verdict.kind == "dependency" else "no object meets"
        cause = f"{subject} tests nothing, as {reason} its left side."
        diagnostics.add_warning(cause, "Correct it, or remove it.", path=path)
    if undecided:
        cause = f"{subject} leaves out rows that a missing cell keeps undecided."
        diagnostics.add_note(cause, f"Undecided: {undecided}.", path=path)


def describe_undecided(verdict: Verdict) -> str:
    counts = len(verdict.undecided), round(verdict.decided_count)
    return "more undecided rows ({:,}) than decided ones ({:,})".format(*counts)


def format_objects(dataset: Dataset, objects: Indices, witnesses: Mapping[int, int]) -> str:
    """List the first `objects`, each by its name, or else by its row and line number."""
    names = dataset.context.object_names
    lines = dataset.raw.source.lines if dataset.raw else None

    def format_object(index: int) -> str:
        if dataset.has_object_names:
            return quote_text(names.all[index])
        return f"row {names.all[index]}" + ("" if lines is None else f" (line {lines[index]})")

    labels = [
        f"{format_object(index)} against {format_object(witnesses[index])}"
        if witnesses
        else format_object(index)
        for index in objects[:MAX_LISTED_ITEMS].tolist()
    ]
    return join_truncated(labels, len(objects))
