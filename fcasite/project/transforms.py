"""Derives datasets from datasets. Scales and raw cells are preserved where they still apply."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

import numpy as np

from fcasite._core.arrays import Indices
from fcasite.fca import operations
from fcasite.fca.context import Context
from fcasite.fca.scales.scaling import ScaledColumn, Scaling
from fcasite.project.model import Dataset


def take_rows(dataset: Dataset, indices: Indices) -> Dataset:
    scales = [replace(scale, codes=scale.codes[indices]) for scale in dataset.scales]
    raw = dataset.raw and dataset.raw.take_rows(indices)
    context = operations.take_objects(dataset.context, indices)
    return _replace_context(dataset, context, scales, raw=raw)


def select_attributes(dataset: Dataset, names: Mapping[str, str]) -> Dataset:
    """Keep only the attributes that are keys of `names`, and rename each to its value."""
    part = operations.subcontext(dataset.context, None, names)
    context = part.with_names(part.object_names.explicit, names.values())
    scales = [scale.rename_attributes(names) for scale in dataset.scales]
    removed_columns = {scale.column for scale in scales if not scale.attributes}
    raw = dataset.raw
    return _replace_context(
        dataset,
        context,
        [scale for scale in scales if scale.attributes],
        raw=raw
        and replace(
            raw, default_columns=tuple(c for c in raw.default_columns if c not in removed_columns)
        ),
        descriptions=_rename_keys(dataset.descriptions, names),
        phrases=_rename_keys(dataset.phrases, names),
        target=dataset.target if scales else names.get(dataset.target or ""),
    )


def drop_unscaled_columns(dataset: Dataset) -> Dataset:
    scaled_columns = tuple(scale.column for scale in dataset.scales)
    return replace(
        dataset,
        raw=dataset.raw and replace(dataset.raw, default_columns=scaled_columns),
        left_out=(),
    )


def number_objects(dataset: Dataset, attributes: Sequence[str]) -> Dataset:
    """Return `dataset` with numbered objects, and with `attributes` as its attribute names."""
    context = dataset.context
    # A table of degrees has no scales to rename.
    if not context.graded and tuple(attributes) != context.attributes:
        dataset = select_attributes(dataset, dict(zip(context.attributes, attributes, strict=True)))
    return _replace_context(dataset, dataset.context.with_names(None, attributes), dataset.scales)


def complete_order(dataset: Dataset) -> Dataset:
    """Return the order that the crosses generate. A missing cell adds nothing to it."""
    return _replace_attributes(dataset, operations.complete_order(dataset.context), "order")


def transpose_dataset(dataset: Dataset) -> Dataset:
    context, kind = dataset.context, "order" if dataset.kind == "order" else "derived"
    result = _replace_attributes(dataset, operations.transpose(context), kind)
    return replace(result, nouns=None)


def complement_dataset(dataset: Dataset) -> Dataset:
    """Negate each attribute. An unknown cell stays unknown."""
    return _replace_attributes(dataset, operations.complement(dataset.context), "derived")


def _replace_attributes(dataset: Dataset, context: Context, kind: str) -> Dataset:
    """Replace the context, and drop all data that refers to the old attributes."""
    stripped_dataset = replace(dataset, scaling=None, raw=None, descriptions={}, phrases={})
    return replace(stripped_dataset, context=context, kind=kind)


def join_by_apposition(name: str, parts: Sequence[Dataset]) -> Dataset:
    context = operations.apposition(*(p.context for p in parts), labels=[p.name for p in parts])
    new_names = iter(context.attributes)
    aligned_parts = []
    for part in parts:
        names = dict(zip(part.context.attributes, new_names, strict=False))
        order = part.context.object_names.indices(context.objects)
        aligned_parts.append(select_attributes(take_rows(replace(part, raw=None), order), names))
    scales = [scale for part in aligned_parts for scale in part.scales]
    return _replace_context(_merge_metadata(name, context, aligned_parts), context, scales)


def join_by_subposition(name: str, parts: Sequence[Dataset]) -> Dataset:
    context = operations.subposition(*(p.context for p in parts), labels=[p.name for p in parts])
    scale_groups = (
        [s for part in parts for s in part.scales if _has_same_definition(s, first_scale)]
        for first_scale in parts[0].scales
    )
    scales = [_concatenate_scales(group) for group in scale_groups if len(group) == len(parts)]
    return _replace_context(_merge_metadata(name, context, parts), context, scales)


def _has_same_definition(scale: ScaledColumn, other: ScaledColumn) -> bool:
    get_definition = attrgetter("column", "attributes", "table", "is_multivalued")
    return bool(get_definition(scale) == get_definition(other))


def _concatenate_scales(scales: Sequence[ScaledColumn]) -> ScaledColumn:
    """Concatenate the objects of `scales`, which have the same definition."""
    result, *others = scales
    for scale in others:
        result = replace(
            result,
            codes=np.append(result.codes, scale.codes + len(result.cell_starts)),
            cell_rows=np.append(result.cell_rows, scale.cell_rows),
            cell_starts=np.append(result.cell_starts, scale.cell_starts + len(result.cell_rows)),
        )
    return result


def _merge_metadata(name: str, context: Context, parts: Sequence[Dataset]) -> Dataset:
    return Dataset(
        name=name,
        title=name,
        context=context,
        kind="derived",
        credit=" ".join(dict.fromkeys(part.credit for part in parts if part.credit)) or None,
        proposed=any(part.proposed for part in parts),
        nouns=parts[0].nouns,
        descriptions={key: text for part in parts for key, text in part.descriptions.items()},
        phrases={key: text for part in parts for key, text in part.phrases.items()},
    )


def _replace_context(
    dataset: Dataset, context: Context, scales: Iterable[ScaledColumn], **changes: Any
) -> Dataset:
    scales = tuple(scales)
    scaling = Scaling(context, scales) if scales or dataset.scaling else None
    return replace(dataset, context=context, scaling=scaling, **changes)


def _rename_keys(texts: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    return {names[old]: text for old, text in texts.items() if old in names}
