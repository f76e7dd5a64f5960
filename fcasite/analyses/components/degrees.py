"""The components for a table of degrees: a heat map, a legend and attribute statistics."""

from dataclasses import dataclass, field
from typing import Any, TypedDict

import numpy as np

from fcasite._core.arrays import Floats
from fcasite.analyses.components import columns
from fcasite.analyses.components.columns import PageColumn
from fcasite.fca.fuzzy.crisp import GradeContext

_UNKNOWN_GRADE: dict[str, Any] = {"degree": -1, "numeral": "?", "name": ""}
"""The sentinel for an unknown degree in a heat map. It sorts first, and passes no filter."""


class LegendEntry(TypedDict):
    degree: float
    numeral: str
    word: str
    """The grade's label in the project file, or empty if it has none."""


@dataclass(frozen=True)
class DegreeColumn(PageColumn):
    """A column of a heat map. A cell that is a grade shows that grade's numeral."""

    grades: list[dict[str, Any]] = field(default_factory=list)
    """For each grade above 0: its degree, its numeral, and the attribute's name at that grade."""

    def to_page_cells(self, rows: slice) -> list[Any]:
        numerals = {grade["degree"]: grade["numeral"] for grade in self.grades}
        return [{"degree": d, "numeral": numerals.get(d)} for d in self.values[rows].tolist()]

    def to_csv_fields(self) -> list[Any]:
        return ["" if d == _UNKNOWN_GRADE["degree"] else d for d in _to_json_numbers(self.values)]

    def to_browser_chunk(self, rows: slice) -> dict[str, Any]:
        return {"values": _to_json_numbers(self.values[rows]), "grades": self.grades}


def _to_json_numbers(degrees: Floats) -> list[float]:
    """Convert `degrees` to a list in which 0 and 1 are integers."""
    numbers = degrees.astype(object)
    numbers[degrees == 0], numbers[degrees == 1] = 0, 1
    return list(numbers)


def create_heat_map_columns(context: GradeContext, rows: slice) -> list[PageColumn]:
    """Create one column per attribute, with the degrees of `rows`."""
    table = context.table
    degrees = np.where(table.unknown[rows], _UNKNOWN_GRADE["degree"], table.matrix[rows])
    return [
        _create_degree_column(context, name, degrees[:, index])
        for index, name in enumerate(table.attributes)
    ]


def _create_degree_column(context: GradeContext, name: str, degrees: Floats) -> PageColumn:
    chain, names = context.chain, context.attribute_names.list_grade_names(name)
    grades = [
        {"degree": degree, "numeral": numeral, "name": graded_name}
        for degree, numeral, graded_name in zip(
            chain.degrees[1:].tolist(), chain.numerals[1:], names, strict=True
        )
    ]
    if (degrees < 0).any():
        grades.append(_UNKNOWN_GRADE)
    return DegreeColumn(name, "degree", degrees, name, grades=grades)


def create_statistics_columns(context: GradeContext) -> list[PageColumn]:
    """Create the columns with each attribute's count of nonzero degrees and its known mean."""
    matrix = context.table.matrix
    known_counts = np.maximum(1, context.size - context.table.unknown.sum(axis=0))
    return [
        columns.counts("at_all", (matrix > 0).sum(axis=0), context.size),
        columns.numbers("mean_degree", (matrix.sum(axis=0) / known_counts).round(2)),
    ]


def build_legend(context: GradeContext) -> list[LegendEntry]:
    """List each grade with its numeral and its label."""
    chain = context.chain
    return [
        {"degree": degree, "numeral": numeral, "word": "" if label == numeral else label}
        for degree, numeral, label in zip(
            chain.degrees.tolist(), chain.numerals, chain.labels, strict=True
        )
    ]


def build_browser_data(context: GradeContext) -> dict[str, Any]:
    """Build the data that degrees.js needs in addition to the crisp context."""
    table, labels = context.table, context.chain.labels[1:]
    objects, grade_count = context.object_names.chain, len(labels)
    groups = []
    for index, name in enumerate(table.attributes):
        grades = list(range(index * grade_count, (index + 1) * grade_count))
        offered_grades = [m for m in grades if context.attribute_names.displayed[m]]
        groups.append(
            {"name": name, "attributes": grades, "labels": labels, "offered": offered_grades}
        )
    return {
        "size": context.size,
        "objects": table.object_names.explicit,
        "groups": groups,
        "degrees": objects.degrees[1:].tolist(),
        "suffixes": context.object_names.suffixes[0] if context.size else [],
    }
