"""The inline figures that are computed from a context: `count`, `share` and `rate`."""

import re

from fcasite.errors import InputError, Problem
from fcasite.fca.rules.syntax import parse_names
from fcasite.parsing.markers import TRUE_VALUES
from fcasite.project.model import Dataset

# A bar inside quotes is part of a name. In a Markdown table, the separator may be escaped.
_RATE_TOKEN = re.compile(r'"[^"]*"|“[^”]*”|(?P<separator>\\?\|)')
_RATE_SYNTAX_HINT = "Write it as `rate(a | b, c)`, with double quotes around a name that has a |."


def compute_count(dataset: Dataset, arguments: str) -> float:
    """Count the objects that have all attributes in `arguments`."""
    return _count_objects(dataset, _resolve_names(dataset, arguments), [])


def compute_share(dataset: Dataset, arguments: str) -> float:
    """Return the fraction with all attributes in `arguments`, among rows where they are known."""
    names = _resolve_names(dataset, arguments)
    return _count_objects(dataset, names, []) / (_count_objects(dataset, [], names) or 1)


def compute_rate(dataset: Dataset, arguments: str) -> float:
    """Return the rate `OUTCOME | CONDITION`, among the rows where both sides are known.

    Raises:
        InputError: If `arguments` is malformed, or no such row meets the condition.
    """
    separators = [token for token in _RATE_TOKEN.finditer(arguments) if token["separator"]]
    if len(separators) != 1:
        cause = f"`rate({arguments})` has {len(separators)} separators (|), and needs one."
        raise InputError(Problem(cause, _RATE_SYNTAX_HINT))
    outcome = _resolve_names(dataset, arguments[: separators[0].start()])
    condition = _resolve_names(dataset, arguments[separators[0].end() :])
    if not (outcome and condition):
        cause = f"`rate({arguments})` needs an attribute on each side of the |."
        raise InputError(Problem(cause, _RATE_SYNTAX_HINT))
    if not (total := _count_objects(dataset, condition, outcome)):
        cause = f"`rate({arguments})` is undefined: no row with a known outcome has the condition."
        raise InputError(Problem(cause, "Remove an attribute after the |."))
    return _count_objects(dataset, condition + outcome, []) / total


def _count_objects(dataset: Dataset, required_names: list[str], known_names: list[str]) -> float:
    """Count the objects that have `required_names`, and for which `known_names` are known."""
    context = dataset.context
    extents = context.extents_of(context.attribute_names.pack([required_names]))
    if context.has_unknown:
        extents = extents & context.known_extents_of(context.attribute_names.pack([known_names]))
    count: float = context.count(extents).item()
    return count


def _resolve_names(dataset: Dataset, text: str) -> list[str]:
    return [attribute for name in parse_names(text) for attribute in _resolve_name(dataset, name)]


def _resolve_name(dataset: Dataset, name: str) -> tuple[str, ...]:
    """Resolve `name` as in a rule. The name of a yes/no column also stands for its true value."""
    try:
        return dataset.resolve_attributes([name])
    except InputError:
        true_attributes = tuple(
            attribute
            for scale in dataset.scales
            if scale.title.casefold() == name.casefold() and scale.table.shape[0] == 2
            for attribute, label in zip(scale.attributes, scale.table.attributes, strict=True)
            if label.casefold() in TRUE_VALUES
        )
        if len(true_attributes) != 1:
            raise
        return true_attributes
