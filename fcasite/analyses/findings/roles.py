"""A guess at whether readers take an attribute as a grouping or as an outcome."""

import re
from collections.abc import Iterable
from enum import IntEnum

from fcasite.analyses.wording import describe_conditions
from fcasite.project.model import Dataset

_GROUPING_COLUMN = re.compile(
    r"\b(sex|gender|geschlecht|age|alter|race|ethnicity|year|jahr|month|date|time|day|season|group"
    r"|gruppe|treatment|treat|trt|dose|condition|type|species|region|country|state|site|dept"
    r"|department)\b",
    re.IGNORECASE,
)
"""Columns by which readers group rows. A rule reads better with them in its premise."""
_OUTCOME_COLUMN = re.compile(
    r"\b(choice|outcome|result|decision|response|survived|vote|income|score|rating|deaths"
    r"|target|label|ergebnis)\b",
    re.IGNORECASE,
)


class Role(IntEnum):
    """The kinds of attribute, in ascending order of how well they read as a conclusion."""

    GROUPING = 0
    CATEGORY = 1
    MEASURE = 2
    OUTCOME = 3
    """A flag, or a column with a name such as "result"."""


def list_thresholds(dataset: Dataset, attributes: Iterable[int]) -> list[int]:
    """List those of `attributes` that compare a measurement with a threshold."""
    return [
        attribute
        for attribute in attributes
        if describe_conditions(dataset, [attribute])["conditions"][0]["operator"] not in "=≠"
    ]


def classify_attribute(dataset: Dataset, attribute: int) -> Role:
    """Classify the attribute with the index `attribute` by its column's label and its scale."""
    condition, *_ = describe_conditions(dataset, [attribute])["conditions"]
    if _GROUPING_COLUMN.search(condition["column"]):
        return Role.GROUPING
    if condition["kind"] in ("flag", "phrase") or _OUTCOME_COLUMN.search(condition["column"]):
        return Role.OUTCOME
    return Role.CATEGORY if condition["operator"] in "=≠" else Role.MEASURE
