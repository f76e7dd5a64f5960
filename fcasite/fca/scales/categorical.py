"""Scales for categorical values."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from pydantic import model_validator

from fcasite._core.arrays import Flags
from fcasite.errors import InputError, Problem
from fcasite.fca.scales.base import (
    Scale,
    ScaleTable,
    Values,
    check_attribute_count,
    require_distinct,
)
from fcasite.fca.scales.cells import MAX_REPORTED_VALUES, Cells, match_values
from fcasite.parsing.markers import FALSE_VALUES, TRUE_VALUES


class _CategoricalScale(Scale):
    values: Values = ()
    """The values, in the order in which to show them. Without it, those of the data."""

    def table(self, cells: Cells) -> ScaleTable:
        check_attribute_count(len(self.values or cells.texts), cells)
        values = self.values or _sort_values(cells)
        warnings = () if self.values else _find_case_conflicts(cells)
        identity = np.eye(len(values), dtype=np.bool_)
        return ScaleTable(values, values, identity, cells.find_indices(values), warnings)


class Nominal(_CategoricalScale):
    """One attribute for each value. The values exclude each other."""

    type: str = "nominal"
    other: str | None = None
    """One attribute, of this name, for all values that `values` does not list."""
    usual: Values = ()
    """Values that get no attribute, because only the other values are informative."""

    @model_validator(mode="after")
    def _validate_other(self) -> Self:
        if self.other is not None and (not self.values or self.other in self.values):
            raise ValueError("other: needs a list of values:, and a name that is not in it.")
        return self

    def table(self, cells: Cells) -> ScaleTable:
        table = (
            super().table(cells)
            if self.other is None
            else self._build_table_with_other(cells, self.other)
        )
        usual = match_values(self.usual, table.attributes)
        return table.without(usual[usual >= 0])

    def accepts_tick_box(self) -> bool:
        return len(self.values) <= 1 and self.other is None

    def _build_table_with_other(self, cells: Cells, other: str) -> ScaleTable:
        values = (*self.values, other)
        check_attribute_count(len(values), cells)
        row_of = match_values(cells.texts, self.values) % len(values)
        return ScaleTable(values, values, np.eye(len(values), dtype=np.bool_), row_of)


class Flag(Scale):
    """One attribute, named after the column, for the cells that are true."""

    type: str = "flag"
    values: Values = ()
    """The cells that mean true. Without it: 1, true, yes, x, or the column's only value."""

    def table(self, cells: Cells) -> ScaleTable:
        is_true = (
            match_values(cells.texts, self.values) >= 0 if self.values else _parse_flags(cells)
        )
        crosses = np.array([[True], [False]])
        return ScaleTable(["yes", "no"], ["yes"], crosses, (~is_true).astype(np.int32))

    def accepts_tick_box(self) -> bool:
        return True

    def format_attribute(self, label: str, short_label: str) -> str:
        return label or short_label


def _parse_flags(cells: Cells) -> Flags:
    """For each value, whether it means true."""
    folded_texts = [text.casefold() for text in cells.texts]
    flag_values = TRUE_VALUES | FALSE_VALUES
    invalid_indices = [index for index, text in enumerate(folded_texts) if text not in flag_values]
    if invalid_indices and len(set(folded_texts)) > 1:
        fix = "List the cells that mean yes under values:, or this one under missing:."
        raise cells.create_error(invalid_indices, "is neither yes nor no", lambda _: fix)
    return np.array([text not in FALSE_VALUES for text in folded_texts], np.bool_)


class Dichotomic(_CategoricalScale):
    """Two values, each the opposite of the other."""

    type: str = "dichotomic"

    @model_validator(mode="after")
    def _validate_value_count(self) -> Self:
        if len(self.values) not in (0, 2):
            raise ValueError("A dichotomic scale has two values. List two, or use nominal.")
        return self

    def table(self, cells: Cells) -> ScaleTable:
        if not self.values and len(cells.texts) > 2:
            first, second = cells.texts[:2]
            description = f'is a third value, after "{first}" and "{second}"'
            raise cells.create_error(
                [2], description, lambda _: "List it under missing:, or use nominal."
            )
        return super().table(cells)


class Contranominal(_CategoricalScale):
    """One attribute for each value, which all the other values have: "is not red"."""

    type: str = "contranominal"

    def table(self, cells: Cells) -> ScaleTable:
        if self.separator:
            cause = "A contranominal scale requires one value per cell."
            raise InputError(Problem(cause, "Remove separator:, or use nominal."))
        nominal = super().table(cells)
        labels = [f"≠ {value}" for value in nominal.rows]
        return replace(nominal, attributes=labels, crosses=~nominal.crosses)


class Multiordinal(Scale):
    """Several independent orders. A value also has the lower values of its order."""

    type: str = "multiordinal"
    orders: tuple[Values, ...]
    """Lists of values, each ascending: `[[warm, hot], [cool, cold]]`."""

    @model_validator(mode="after")
    def _validate_disjoint_orders(self) -> Self:
        require_distinct(sum(self.orders, ()))
        return self

    def table(self, cells: Cells) -> ScaleTable:
        return build_chains_table(self.orders, sum(self.orders, ()), cells)


def build_chains_table(
    chains: Sequence[Sequence[str]], values: Sequence[str], cells: Cells
) -> ScaleTable:
    """The scale in which each value has its own attribute and those before it in its chain."""
    check_attribute_count(len(values), cells)
    crosses: Flags = np.zeros((len(values), len(values)), np.bool_)
    for chain in chains:
        members = match_values(chain, values)
        crosses[np.ix_(members, members)] = np.tri(len(members), dtype=np.bool_)
    return ScaleTable(values, values, crosses, cells.find_indices(values))


def _sort_values(cells: Cells) -> list[str]:
    """The values in `cells.order`, and then the others in natural order."""
    ranks = {text: rank for rank, text in enumerate(cells.order)}
    return sorted(
        cells.texts, key=lambda text: (ranks.get(text, len(ranks)), _get_natural_sort_key(text))
    )


def _get_natural_sort_key(text: str) -> tuple[list[str], str]:
    """A key that sorts "room 9" before "room 10"."""
    parts = re.split(r"(\d+)", text.casefold())
    return [part.zfill(20) if part.isdecimal() else part for part in parts], text


def _find_case_conflicts(cells: Cells) -> tuple[Problem, ...]:
    spellings = defaultdict(list)
    for index, text in enumerate(cells.texts):
        spellings[text.casefold()].append(index)
    return tuple(
        Problem(
            f'The column "{cells.column}" has '
            + " and ".join(f'"{cells.texts[index]}"' for index in indices)
            + ", which differ only in case. They are treated as different values.",
            "List the scale's values: one spelling to merge them, or all to separate them.",
            line=cells.get_line(indices[1]),
        )
        for indices in [group for group in spellings.values() if len(group) > 1][
            :MAX_REPORTED_VALUES
        ]
    )
