"""`fcasite rules`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcasite.cli.console import EXIT_FAILED, escape_control_characters, print_problems

if TYPE_CHECKING:
    from fcasite.fca.rules.ruleset import Rules
    from fcasite.fca.rules.syntax import Rule

_FILE_ARGUMENT = click.argument("file", type=click.Path(path_type=Path))


@click.group("rules")
def run_rules() -> None:
    """Reason with a file of rules.

    FILE has a rule such as `a, b -> c` on each line, or is CSV, JSON or LaTeX as fcasite writes
    them, or CSV as R's arules does.
    """


def _add_output_options(function: Callable[..., Any]) -> Callable[..., Any]:
    formats = click.Choice(["text", "csv", "json", "latex", "arules"])
    function = click.option("--to", type=formats, help="The output format.")(function)
    output = click.option(
        "-o", "--output", type=click.Path(path_type=Path), help="The output file."
    )
    return _FILE_ARGUMENT(output(function))


@run_rules.command("show")
@_add_output_options
@click.option("--premise", metavar="NAMES", help="Keep rules with one of these in the premise.")
@click.option("--conclusion", metavar="NAMES", help="Keep rules that conclude one of these.")
def show_rules(
    file: Path, output: Path | None, to: str | None, premise: str | None, conclusion: str | None
) -> None:
    """Filter the rules, or convert them to another format."""
    left, right = (
        None if side is None else _parse_name_list(side) for side in (premise, conclusion)
    )
    _write_rules(_load_rule_file(file, output).filter(premise=left, conclusion=right), output, to)


@run_rules.command("simplify")
@_add_output_options
@click.option("--steps", metavar="NAMES", help="Only these steps, in this order.")
@click.option("--minimum", is_flag=True, help="Reduce to the minimum number of rules.")
def simplify_rules(
    file: Path, output: Path | None, to: str | None, steps: str | None, minimum: bool
) -> None:
    """Print an equivalent set of fewer and shorter rules."""
    rules = _load_rule_file(file, output)
    result = rules.simplify() if steps is None else rules.simplify(_parse_name_list(steps))
    for step in result.steps:
        counts = f"{step.rules_before:,} to {step.rules_after:,} rules"
        click.echo(
            f"{step.name}: {counts}, {step.size_before:,} to {step.size_after:,} names", err=True
        )
    _write_rules(result.rules.minimum() if minimum else result.rules, output, to)


@run_rules.command("closure")
@_FILE_ARGUMENT
@click.argument("names")
@click.option("--among", metavar="NAMES", help="Print only which of these attributes follow.")
@click.option("--remaining", is_flag=True, help="Also print the rules that could still apply.")
def print_closure(file: Path, names: str, among: str | None, remaining: bool) -> None:
    """Print all attributes that follow from NAMES, such as "a, b"."""
    rules, attributes = _load_rule_file(file), _parse_name_list(names)
    _print_sets(
        [
            rules.closure(attributes)
            if among is None
            else rules.recommend(attributes, _parse_name_list(among))
        ]
    )
    if remaining:
        remaining_rules = rules.remaining(attributes)
        _write_rules(
            remaining_rules
            if among is None
            else remaining_rules.filter(conclusion=_parse_name_list(among))
        )


@run_rules.command("prove", context_settings={"ignore_unknown_options": True})
@_FILE_ARGUMENT
@click.argument("rule")
def prove_rule(file: Path, rule: str) -> None:
    """Print the chain of rules from which RULE follows, or exit with 1."""
    proof = _load_rule_file(file).proof(rule)
    click.echo("It does not follow." if proof is None else "It follows.", err=True)
    if proof is None:
        raise click.exceptions.Exit(EXIT_FAILED)
    _write_rules(proof)


@run_rules.command("keys")
@_FILE_ARGUMENT
@click.option("--of", metavar="NAMES", help="Print the minimal sets that imply these instead.")
def print_keys(file: Path, of: str | None) -> None:
    """Print the minimal sets that imply all attributes."""
    from fcasite.analyses.budgets import DECLARED_STEPS

    _print_sets(
        _load_rule_file(file).minimal_keys(
            None if of is None else _parse_name_list(of), budget=DECLARED_STEPS
        )
    )


def _load_rule_file(file: Path, output: Path | None = None) -> Rules:
    from fcasite.api.writing import require_distinct_paths
    from fcasite.formats.rules.files import load_rules

    rules, diagnostics = load_rules(file)
    if output:
        require_distinct_paths(output, file)
    print_problems("warning", diagnostics.warnings)
    return rules


def _parse_name_list(text: str) -> tuple[str, ...]:
    from fcasite.fca.rules.syntax import parse_names

    return parse_names(text)


def _print_sets(sets: Iterable[Iterable[str]]) -> None:
    from fcasite.fca.rules.syntax import format_names

    for names in sets:
        click.echo(escape_control_characters(format_names(names)))


def _write_rules(rules: Sequence[Rule], output: Path | None = None, to: str | None = None) -> None:
    from fcasite.formats.rules.files import find_rule_format, save_rules

    if output is None:
        click.echo(escape_control_characters(find_rule_format(to or "text").write(rules)), nl=False)
    else:
        save_rules(rules, output, to)
