"""Attributes as language-neutral conditions, which `site.i18n` formats as plain language."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NotRequired, TypedDict

from fcasite.analyses.column_labels import create_labels, split_question
from fcasite.fca.scales.checkboxes import clean_question
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.parsing.markers import FALSE_VALUES, TRUE_VALUES
from fcasite.project.model import Dataset

Kind = Literal["phrase", "flag", "value", "item", "answer", "choice", "remainder"]

_OPPOSITE_OPERATORS = {"=": "≠", "≠": "=", "≥": "<", "<": "≥", "≤": ">", ">": "≤"}
_COMPARISON = re.compile(r"([≥≤<>≠]) (.+)")
_BIN = re.compile(r"(> )?(.+?) to (< )?(.+)")
_CODED_COLUMN = re.compile(
    r"(.* )?(sex|gender|geschlecht|status|type|group|class|code|id|level|arm|condition|race)",
    re.IGNORECASE,
)
"""The label of a column whose values are categories, even if they are 0 and 1, or no and yes."""


class Condition(TypedDict):
    """One statement about a row."""

    kind: Kind
    """A `phrase` of the project, a `flag`, a column's `value`, an `item` of a list, the `answer`
    to a question, a `choice` among its options, or the `remainder` of a column's values."""
    column: str
    """The column's label. For a phrase or a flag, the whole text."""
    title: str
    """The full text of a shortened question, or else ""."""
    operator: str
    """One of = ≠ ≥ > ≤ <. A phrase or a flag has = or ≠."""
    value: str
    upper_bound: NotRequired[list[str]]
    """The operator and the value that end an interval."""


class Conditions(TypedDict):
    """A conjunction. It can be a value of a `Sentence`."""

    conditions: list[Condition]
    is_survey: NotRequired[bool]
    """Whether most columns of the table are questions, so that its rows are respondents."""


class ColumnNames(TypedDict):
    """Pairs of a column's label and its full question. It can be a value of a `Sentence`."""

    columns: list[list[str]]


def describe_conditions(
    dataset: Dataset, attribute_indices: Iterable[int], negated: bool = False
) -> Conditions:
    """Describe the rows that have all of the attributes.

    Args:
        dataset: The dataset of the attributes.
        attribute_indices: Their indices in its context.
        negated: Whether to negate each attribute. For a single one, this gives the other rows.

    Returns:
        A value for `sentence`.
    """
    names = [dataset.context.attributes[index] for index in attribute_indices]
    conditions = [c for name in names for c in _describe_attribute(dataset, name, negated)]
    is_survey = 2 * sum("?" in scale.column for scale in dataset.scales) > len(dataset.scales)
    return join_conditions({"conditions": conditions, "is_survey": is_survey})


def has_named_opposite(dataset: Dataset, attribute_indices: Iterable[int]) -> bool:
    """Whether the rows without the attributes share one value, or lie beyond one threshold."""
    indices = list(attribute_indices)
    if len(indices) != 1:
        return False
    (condition,) = describe_conditions(dataset, indices, negated=True)["conditions"]
    # A survey question is too long to be repeated in a sentence.
    return condition["operator"] != "≠" and condition["kind"] != "answer"


def describe_comparison(
    dataset: Dataset, column: str, operator: str, value_text: str
) -> Conditions:
    """Describe the rows whose cell in `column` compares with `value_text` as `operator` says."""
    scale = next((scale for scale in dataset.scales if scale.column == column), None)
    if scale and operator in "=≠" and value_text in scale.table.attributes:
        name = scale.attributes[scale.table.attributes.index(value_text)]
        return {"conditions": _describe_attribute(dataset, name, operator == "≠")}
    return {"conditions": [_create_comparison(dataset, column, operator, value_text)]}


def join_conditions(*parts: Conditions) -> Conditions:
    """Join `parts` by "and". A lower and an upper bound of one column become an interval."""
    conditions = [condition.copy() for part in parts for condition in part["conditions"]]
    lower_bounds = {c["column"]: c for c in conditions if c["operator"] in "≥>"}
    joined = []
    for condition in conditions:
        lower_bound = lower_bounds.get(condition["column"])
        if condition["operator"] in "≤<" and lower_bound and "upper_bound" not in lower_bound:
            lower_bound["upper_bound"] = [condition["operator"], condition["value"]]
        else:
            joined.append(condition)
    return {"conditions": joined, "is_survey": any(part.get("is_survey") for part in parts)}


def describe_columns(dataset: Dataset, columns: Iterable[str]) -> ColumnNames:
    """Describe `columns` as a value for `sentence`."""
    return {"columns": [list(_get_label_and_title(dataset, column)) for column in columns]}


def get_column_label(dataset: Dataset, column: str) -> str:
    """Return the `label:` of `column`, or else its header as words, shortened if it is long."""
    return _get_label_and_title(dataset, column)[0]


def format_label(conditions: Conditions) -> str:
    """Format `conditions` as a short text with symbols, for use without a translator."""
    return ", ".join(map(_format_condition_label, conditions["conditions"]))


def _format_condition_label(condition: Condition) -> str:
    column, operator, value = condition["column"], condition["operator"], condition["value"]
    if condition["kind"] in ("phrase", "flag"):
        return column if operator == "=" else f"{column}: no"
    if upper_bound := condition.get("upper_bound"):
        return f"{value} {'≤' if operator == '≥' else '<'} {column} {' '.join(upper_bound)}"
    return f"{column}: {value}" if operator == "=" else f"{column} {operator} {value}"


def _get_label_and_title(dataset: Dataset, column: str) -> tuple[str, str]:
    headers = {scale.column: scale.title for scale in dataset.scales}
    header = headers.get(column, column)
    if header != column and "?" not in header:
        return header, ""
    all_headers = tuple(headers.values()) or dataset.context.attributes
    labels: Mapping[str, str] = create_labels(all_headers)
    label = labels.get(header) or create_labels((*all_headers, header))[header]
    is_shortened = "?" in header and label != clean_question(header)
    return label, clean_question(header) if is_shortened else ""


def _create_flag(kind: Kind, text: str, negated: bool) -> Condition:
    operator = "≠" if negated else "="
    return {"kind": kind, "column": text, "title": "", "operator": operator, "value": ""}


def _create_comparison(dataset: Dataset, column: str, operator: str, value: str) -> Condition:
    label, title = _get_label_and_title(dataset, column)
    return {
        "kind": "answer" if "?" in label else "value",
        "column": label,
        "title": title,
        "operator": operator,
        "value": " ".join(value.replace("_", " ").split()) or value,
    }


def _describe_attribute(dataset: Dataset, name: str, negated: bool) -> list[Condition]:
    if name in dataset.phrases and not negated:
        return [_create_flag("phrase", dataset.phrases[name], negated=False)]
    scale = next((scale for scale in dataset.scales if name in scale.attributes), None)
    short_label = scale.table.attributes[scale.attributes.index(name)] if scale else ""
    other_value = _find_other_value(scale, short_label) if scale and negated else None
    if scale and other_value in scale.table.attributes:
        other_name = scale.attributes[scale.table.attributes.index(other_value)]
        if other_name in dataset.phrases or _is_renamed(scale, other_name, other_value):
            return _describe_attribute(dataset, other_name, negated=False)
    if name in dataset.phrases:
        return [_create_flag("phrase", dataset.phrases[name], negated=True)]
    if scale is None:
        return [_describe_flag(dataset, name, negated)]
    if _is_renamed(scale, name, short_label):
        return [_create_flag("flag", name, negated)]
    if scale.type == "flag":
        return [_describe_flag(dataset, scale.column, negated)]
    if other_value is not None:
        return [_describe_value(dataset, scale, other_value, negated=False)]
    if scale.type == "bins" and not negated and (bounds := _BIN.fullmatch(short_label)):
        return [
            _create_comparison(dataset, scale.column, ">" if bounds[1] else "≥", bounds[2]),
            _create_comparison(dataset, scale.column, "<" if bounds[3] else "≤", bounds[4]),
        ]
    return [_describe_value(dataset, scale, short_label, negated)]


def _is_renamed(scale: ScaledColumn, name: str, short_label: str) -> bool:
    """Whether the project chose `name`, with `rename:` or with an empty `label:`."""
    if not scale.label:
        return not _COMPARISON.fullmatch(name) and scale.type != "flag"
    return name not in (
        scale.label,
        f"{scale.label} {short_label}",
        f"{scale.label}: {short_label}",
    )


def _find_other_value(scale: ScaledColumn, value: str) -> str | None:
    """Return the value other than `value` if `scale` has exactly two categories, or else None."""
    values = scale.table.objects
    if scale.type not in ("nominal", "dichotomic") or scale.is_multivalued or len(values) != 2:
        return None
    other_value = values[values[0] == value]
    return None if other_value == "(none)" else other_value


def _describe_flag(dataset: Dataset, column: str, negated: bool) -> Condition:
    label, title = _get_label_and_title(dataset, column)
    if "?" not in label:
        if _CODED_COLUMN.fullmatch(label) and _has_numeric_codes(dataset, column):
            return _create_comparison(dataset, column, "=", "0" if negated else "1")
        return _create_flag("flag", label, negated)
    question, option = split_question(label)
    operator = "≠" if negated else "="
    kind: Kind = "choice" if option else "flag"
    return {"kind": kind, "column": question, "title": title, "operator": operator, "value": option}


def _has_numeric_codes(dataset: Dataset, column: str) -> bool:
    """Whether the cells of the published `column` include 0 and 1."""
    raw = dataset.raw
    if raw is None or column not in raw.default_columns or column in raw.masked_columns:
        return False
    return "0" in raw.source[column].values and "1" in raw.source[column].values


def _describe_value(dataset: Dataset, scale: ScaledColumn, text: str, negated: bool) -> Condition:
    comparison = _COMPARISON.fullmatch(text) if scale.type != "nominal" else None
    operator, value = comparison.groups() if comparison else ("=", text)
    values = scale.table.objects
    if operator in "≥≤" and value == values[-1 if operator == "≥" else 0]:
        operator = "="
    if negated:
        operator = _OPPOSITE_OPERATORS[operator]
    condition = _create_comparison(dataset, scale.column, operator, value)
    if _is_remainder(dataset, scale, value):
        condition["kind"] = "remainder"
    elif scale.is_multivalued and not comparison:
        condition["kind"] = "choice" if condition["kind"] == "answer" else "item"
    elif condition["kind"] == "value" and not comparison and _is_boolean(scale, condition):
        is_false = value.casefold() in FALSE_VALUES
        return _create_flag("flag", condition["column"], is_false != negated)
    return condition


def _is_remainder(dataset: Dataset, scale: ScaledColumn, value: str) -> bool:
    """Whether `value` stands for all values that a proposed scale does not list."""
    is_candidate = dataset.proposed and value == "other" and value == scale.table.objects[-1]
    return is_candidate and len(scale.cell_starts) > len(scale.table.objects) + 1


def _is_boolean(scale: ScaledColumn, condition: Condition) -> bool:
    """Whether the two values of `scale` mean yes and no."""
    values = {value.casefold() for value in scale.table.objects}
    is_coded = _CODED_COLUMN.fullmatch(condition["column"])
    has_both = values & TRUE_VALUES and values & FALSE_VALUES
    return len(values) == 2 and bool(has_both) and not is_coded
