"""The published columns behind a dataset's attributes, with their unscaled cells."""

import re
from dataclasses import dataclass

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Floats, Indices
from fcasite.errors import InputError
from fcasite.fca.scales.cells import split_column
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.project.model import Dataset

_IDENTIFIER_HEADER = re.compile(
    r"(?i:row[ _.]?(names?|number)?|index|obs|unnamed.*|subject|firm|sector|site|plot|station"
    r"|store|batch|zip|(.*[ _.])?(id|code|nr))|.*[a-z]I[Dd]"
)


@dataclass(frozen=True, eq=False)
class ColumnSample:
    """The cells of one column in some rows."""

    codes: Indices
    """For each row, the index of its value, or -1 if it is missing. Numbers are in ascending
    order."""
    value_count: int
    numbers: Floats | None = None
    """The number or timestamp of each code, if the column is numeric."""
    is_date: bool = False


def list_attribute_columns(dataset: Dataset) -> list[str]:
    """List the source column of each attribute. An attribute without a scale is its own column."""
    columns = {name: scale.column for scale in dataset.scales for name in scale.attributes}
    return [columns.get(name, name) for name in dataset.context.attributes]


def list_identifier_columns(dataset: Dataset) -> list[str]:
    """List the columns of serial numbers and codes, whose proposed thresholds mean nothing."""
    return [
        scale.column
        for scale in dataset.scales
        if dataset.proposed
        and scale.type == "ordinal"
        and _IDENTIFIER_HEADER.fullmatch(scale.column)
    ]


def sample_rows(dataset: Dataset, max_count: int) -> Indices:
    """Choose at most `max_count` rows, with a fixed seed."""
    row_count = dataset.context.shape[0]
    rows = np.random.default_rng(0).choice(row_count, min(row_count, max_count), replace=False)
    return rows.astype(np.int32)


def sample_columns(dataset: Dataset, rows: Indices, max_count: int) -> dict[str, ColumnSample]:
    """Sample `rows` of the first `max_count` published columns that have one value in a cell."""
    context, scales = dataset.context, {scale.column: scale for scale in dataset.scales}
    samples: dict[str, ColumnSample] = {}
    skipped = {*list_identifier_columns(dataset), *(c for c in scales if scales[c].is_multivalued)}
    for index, name in enumerate(list_attribute_columns(dataset)):
        if len(samples) == max_count:
            break
        if name not in scales:
            sets = np.stack([context.columns[index], context.known_columns[index]])
            has_attribute, is_known = bits.unpack_flags(sets, context.shape[0])[:, rows]
            samples[name] = _encode_numbers(np.where(is_known, has_attribute, np.nan))
        elif name not in samples and name not in skipped:
            samples[name] = _sample_scaled_column(dataset, scales[name], rows)
    return samples


def _sample_scaled_column(dataset: Dataset, scale: ScaledColumn, rows: Indices) -> ColumnSample:
    is_known, raw = ~scale.missing[rows], dataset.raw
    if raw and scale.column in raw.measuring_scales:
        measuring_scale = raw.measuring_scales[scale.column]
        column = raw.source[scale.column].take(rows)
        split = split_column(column, None, measuring_scale.missing)
        try:
            axis = measuring_scale.build_axis(split.cells)
        except InputError:
            pass  # The column is nominal.
        else:
            numbers = np.append(axis.low, np.nan)[split.parts[column.codes]]
            # A checkbox has blank cells that are known.
            if np.array_equal(np.isnan(numbers), ~is_known):
                return _encode_numbers(numbers, is_date=axis.kind == "date")
    sample = _encode_numbers(np.where(is_known, scale.codes[rows], np.nan))
    return ColumnSample(sample.codes, sample.value_count)


def _encode_numbers(numbers: Floats, *, is_date: bool = False) -> ColumnSample:
    is_known = ~np.isnan(numbers)
    codes = np.full(len(numbers), -1, np.int32)
    values, codes[is_known] = np.unique(numbers[is_known], return_inverse=True)
    return ColumnSample(codes, len(values), values, is_date)
