"""Scaling of a spreadsheet column with a number format.

The scale compares stored values (0.25), while its options and labels use displayed ones (25%).
"""

import re
from dataclasses import replace

from fcasite.fca.scales.base import Scale, ScaleTable
from fcasite.fca.scales.cells import Cells
from fcasite.fca.tables.number_format import STORED_NUMBER, NumberFormat

_VALUE_OPTIONS = ("values", "usual", "order", "thresholds", "edges", "low", "middle", "high")
_NAMING_OPTIONS = ("names", "unit", "attributes", "rows", "source")
_NUMBER = STORED_NUMBER.pattern
_COMPARISON = re.compile(rf"(?:[≥≤<>≠] )?{_NUMBER}(?: to (?:< )?{_NUMBER})?")


def build_scale_table(scale: Scale, cells: Cells, number_format: NumberFormat | None) -> ScaleTable:
    """`scale.table(cells)`, with `number_format` applied to the scale's options and labels."""
    if number_format is None:
        return scale.table(cells)
    stored_options = {
        option: tuple(map(number_format.parse_condition, texts))
        for option in _VALUE_OPTIONS
        if isinstance(texts := getattr(scale, option, None), tuple)
        and all(isinstance(text, str) for text in texts)
        and texts
    }
    table = scale.model_copy(update=stored_options).table(cells)
    values = (
        list(dict.fromkeys([*cells.texts, *table.rows])) if _has_value_attributes(table) else []
    )
    displayed_values = dict(zip(values, number_format.format_values(values), strict=True))

    def format_label(label: str) -> str:
        if STORED_NUMBER.fullmatch(label) and label in displayed_values:
            return displayed_values[label]
        if not _COMPARISON.fullmatch(label):
            return label
        # A rounded threshold would misstate which rows reach it.
        return STORED_NUMBER.sub(lambda number: number_format.format_number(number[0]), label)

    table = replace(table, rows=list(map(format_label, table.rows)))
    if any(getattr(scale, option, None) for option in _NAMING_OPTIONS):
        return table
    return replace(table, attributes=list(map(format_label, table.attributes)))


def _has_value_attributes(table: ScaleTable) -> bool:
    """Whether the attributes are named after single values, as those of a nominal scale are."""
    return any(map(STORED_NUMBER.fullmatch, table.attributes))
