"""Applying scales to columns: the derived context, and the implications of the scales.

The implications follow Ganter, "Attribute exploration with background knowledge", 1999.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags, Indices
from fcasite._core.budget import STEPS_PER_STORED_WORD, Budget
from fcasite._core.packed_texts import mask_texts
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context
from fcasite.fca.implications import Implications
from fcasite.fca.scales.answer_scales import find_answer_order
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.categorical import Nominal
from fcasite.fca.scales.cells import count_parts, split_column
from fcasite.fca.scales.checkboxes import is_single_value
from fcasite.fca.scales.displayed_numbers import build_scale_table
from fcasite.fca.tables.column import Column
from fcasite.fca.unknown import UnknownBlock

MAX_CONTEXT_CELLS = 4_000_000_000
"""The limit for objects × attributes of a derived context, which then takes 500 MB."""

_UNCHECKED_ROW = "(none)"


@dataclass(frozen=True, eq=False)
class ScaledColumn:
    """A scale, and the rows of it that each object maps to. It stores no cell text."""

    column: str
    label: str
    """The prefix of the attribute names. It may be empty."""
    type: str
    description: str | None
    attributes: tuple[str, ...]
    """The names in the derived context, in the order of `table.attributes`."""
    table: Context
    """The scale itself: its values or ranges, and the short labels of its attributes."""
    is_multivalued: bool
    """Whether a cell may hold several values, and so map to several rows."""
    codes: Indices
    """For each object, the index of its distinct cell."""
    cell_rows: Indices
    """The row indices of all distinct cells in sequence. A missing cell has -1."""
    cell_starts: Indices
    """For each distinct cell, the offset of its first row in `cell_rows`."""

    @property
    def title(self) -> str:
        """The column's name as pages display it."""
        return self.label or self.column

    @cached_property
    def counts(self) -> Counts:
        """For each row of the scale, the number of the objects' values that map to it."""
        return count_parts(self.codes, self.cell_rows, self.cell_starts, self.table.shape[0])

    @property
    def missing(self) -> Flags:
        """For each object, whether its cell is missing."""
        return (self.cell_rows[self.cell_starts] < 0)[self.codes]

    @cached_property
    def missing_count(self) -> int:
        return int(np.count_nonzero(self.missing))

    @property
    def cases(self) -> Bits | None:
        """The sets of `attributes` that an object can have, or None if the column is multivalued.

        If a cell is missing, they include the empty set.
        """
        if self.is_multivalued:
            return None
        empty_set = bits.make_empty(min(self.missing_count, 1), len(self.attributes))
        return np.unique(np.vstack([self.table.rows, empty_set]), axis=0)

    def compute_logic(self, budget: Budget | int | None = None) -> Implications:
        """The implications between the attributes of `table` that hold for any data.

        Support 0 means that the premise is impossible, regardless of the conclusion.
        """
        cases = self.cases
        if cases is None:
            return _compute_union_logic(self.table)
        return _compute_row_logic(self.table, cases, Budget.of(budget))

    def rename_attributes(self, names: Mapping[str, str]) -> Self:
        """A copy with only the attributes that are keys of `names`, renamed to its values."""
        indices = [index for index, name in enumerate(self.attributes) if name in names]
        labels = [self.table.attributes[index] for index in indices]
        table = Context(self.table.matrix[:, indices], self.table.objects, labels)
        return replace(
            self, table=table, attributes=tuple(names[self.attributes[a]] for a in indices)
        )


def scale_column(
    column: Column, scale: Scale, lines: Indices | None = None, answered_rows: Flags | None = None
) -> tuple[ScaledColumn, tuple[Problem, ...]]:
    """Apply `scale` to `column`, and return the result with the scale's warnings.

    Args:
        column: The column to scale.
        scale: The scale's type and options.
        lines: The source line of each row, for messages.
        answered_rows: If the column is a checkbox, the rows in which a blank cell means false.
    """
    if column.separator and scale.separator is None and isinstance(scale, Nominal):
        scale = scale.model_copy(update={"separator": column.separator})
    parts = split_column(column, lines, scale.missing, scale.separator)
    cells = parts.cells
    if not cells.order and (answers := find_answer_order(cells.texts)):
        cells = replace(cells, order=answers[0])
    table = build_scale_table(scale, cells, column.number_format)
    label = column.name if scale.label is None else scale.label
    scaled_column = ScaledColumn(
        column=column.name,
        label=label,
        type=scale.type,
        description=scale.description,
        attributes=tuple(
            scale.format_attribute(label, short_label) for short_label in table.attributes
        ),
        table=Context(table.crosses, table.rows, table.attributes),
        is_multivalued=bool(scale.separator),
        codes=column.codes,
        cell_rows=np.append(table.row_of, np.int32(-1)).take(parts.parts),
        cell_starts=parts.starts,
    )
    is_checkbox = scale.accepts_tick_box() and (not cells.texts or is_single_value(cells.texts))
    if column.separator and scale.separator and column.separator in column.values:
        # An empty list is stored as the bare separator, and is known to have no item.
        is_empty_list = mask_texts(column.values, [column.separator])[column.codes]
        scaled_column = _mark_unchecked(scaled_column, is_empty_list)
    elif (
        answered_rows is not None
        and is_checkbox
        and "" not in scale.missing
        and "" in column.values
    ):
        scaled_column = _mark_unchecked(
            scaled_column, answered_rows & mask_texts(column.values, [""])[column.codes]
        )
    return scaled_column, table.warnings


def _mark_unchecked(scaled_column: ScaledColumn, is_unchecked: Flags) -> ScaledColumn:
    """Map the objects in `is_unchecked` to a last row with no attribute, instead of to missing.

    A flag scale already has that row.
    """
    table = scaled_column.table
    if scaled_column.type != "flag":
        row_name = _UNCHECKED_ROW if _UNCHECKED_ROW not in table.objects else "blank"
        crosses = np.pad(table.matrix, ((0, 1), (0, 0)))
        table = Context(crosses, [*table.objects, row_name], table.attributes)
    return replace(
        scaled_column,
        table=table,
        codes=np.where(is_unchecked, np.int32(len(scaled_column.cell_starts)), scaled_column.codes),
        cell_rows=np.append(scaled_column.cell_rows, np.int32(table.shape[0] - 1)),
        cell_starts=np.append(scaled_column.cell_starts, np.int32(len(scaled_column.cell_rows))),
    )


@dataclass(frozen=True, eq=False)
class Scaling:
    """A context, and the scales from which all or some of its attributes are derived."""

    context: Context
    scales: tuple[ScaledColumn, ...]

    @classmethod
    def from_scales(
        cls, scales: Sequence[ScaledColumn], object_count: int, objects: Iterable[str] | None = None
    ) -> Self:
        """Derive the context in which each object has the attributes of its rows in `scales`."""
        attributes = [name for scale in scales for name in scale.attributes]
        if object_count * len(attributes) > MAX_CONTEXT_CELLS:
            widest_scale = max(scales, key=lambda scale: len(scale.attributes))
            cause = (
                f"The scales give {object_count:,} objects {len(attributes):,} attributes, "
                f"and the limit is {MAX_CONTEXT_CELLS:,} cells."
            )
            raise InputError(
                Problem(
                    cause, f'Use fewer attributes, starting with those of "{widest_scale.column}".'
                )
            )
        # The layout is word-major, so that each scale updates contiguous memory.
        words = np.zeros((bits.make_empty(0, len(attributes)).shape[1], object_count), np.uint64)
        start, unknown_blocks = 0, []
        for scale in scales:
            _set_attribute_bits(words, scale, start)
            indices = np.arange(start, start := start + len(scale.attributes), dtype=np.int32)
            if (scale.cell_rows < 0).any():
                missing_objects = bits.pack_flags(scale.missing[np.newaxis])
                unknown_blocks.append(UnknownBlock(scale.title, missing_objects, indices))
        return cls(Context.from_rows(words.T, objects, attributes, unknown_blocks), tuple(scales))

    def embed_sets(self, scale: ScaledColumn, sets: Bits) -> Bits:
        """Convert packed `sets` of the attributes of `scale` to the context's numbering."""
        indices = self.context.attribute_names.indices(scale.attributes)
        return bits.renumber_members(sets, indices, self.context.shape[1])

    def compute_background(self, budget: Budget | int | None = None) -> Implications:
        """The implications of all scales. An impossible premise implies all attributes."""
        budget = Budget.of(budget)
        all_attributes = bits.make_full(self.context.shape[1])
        premises, conclusions = [all_attributes[:0]], [all_attributes[:0]]
        for scale in self.scales:
            rules = scale.compute_logic(budget)
            budget.spend(
                len(rules)
                * (STEPS_PER_STORED_WORD * all_attributes.size + self.context.shape[0] // 32)
            )
            premises.append(self.embed_sets(scale, rules.premises))
            conclusions.append(self.embed_sets(scale, rules.conclusions))
            conclusions[-1][rules.supports == 0] = all_attributes
        return Implications(self.context, np.vstack(premises), np.vstack(conclusions))


def _set_attribute_bits(words: Bits, scale: ScaledColumn, start: int) -> None:
    """Set the bits of `scale`, whose first attribute has the index `start`, for all objects."""
    if not len(scale.codes):
        return
    first, offset = divmod(start, 64)
    end = offset + len(scale.attributes)
    shifted_rows = bits.renumber_members(
        scale.table.rows, np.arange(offset, end, dtype=np.int32), end
    )
    for target, row_words in zip(words[first:], shifted_rows.T, strict=False):
        cell_words = np.append(row_words, np.uint64(0)).take(scale.cell_rows)
        if scale.is_multivalued:
            cell_words = np.bitwise_or.reduceat(cell_words, scale.cell_starts)
        target |= cell_words.take(scale.codes)


def _compute_row_logic(table: Context, cases: Bits, budget: Budget) -> Implications:
    """The implications of a scale in which each object has exactly one of the sets `cases`."""
    width = table.shape[1]
    # An extra attribute that no case has lets the stem base mark the full set as impossible.
    padded_cases = np.pad(bits.unpack_flags(cases, width), ((0, 0), (0, 1)))
    base = Context(padded_cases).stem_base(budget=budget)
    index_map = np.append(np.arange(width), -1).astype(np.int32)
    premises = bits.renumber_members(base.premises, index_map, width)
    is_original = bits.count_members(premises) == bits.count_members(base.premises)
    conclusions = bits.renumber_members(base.conclusions, index_map, width)
    return Implications(
        table, premises[is_original], conclusions[is_original], base.supports[is_original]
    )


def _compute_union_logic(table: Context) -> Implications:
    """The implications of a scale in which an object may have any union of the rows."""
    singletons = bits.pack_flags(np.eye(table.shape[1], dtype=np.bool_))
    rules = Implications(table, singletons, table.closures_of(singletons))
    return rules.take((bits.count_members(rules.conclusions) > 0) | (rules.supports == 0))
