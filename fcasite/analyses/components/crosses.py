"""Serialization of a context for the browser, which computes closures and neighbours."""

import zlib
from base64 import b64encode

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits
from fcasite.analyses.components.degrees import build_browser_data
from fcasite.analyses.components.payload import encode_payload
from fcasite.fca.context import Context
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.project.model import Dataset

MAX_BROWSER_CELLS = 2**27
"""The maximum size of a context that is sent to the browser: 16 MB of bits."""


def is_within_browser_limit(context: Context) -> bool:
    return context.shape[0] * context.shape[1] <= MAX_BROWSER_CELLS


def serialize_context(context: Context, **extra_fields: object) -> bytes:
    """Encode the packed columns, the unknown cells, and the object names if there are any."""
    blocks = context.unknown_blocks
    return encode_payload(
        {
            "length": context.shape[0],
            "objects": context.object_names.explicit,
            "attributes": context.attributes,
            # One packed set of objects for each attribute, then one for each unknown block.
            "objectSets": _encode_sets(np.vstack([context.columns, *(b.objects for b in blocks)])),
            "unknownBlocks": [
                {"name": b.name, "attributes": b.attributes.tolist(), "transposed": b.transposed}
                for b in blocks
            ],
            **extra_fields,
        }
    )


def serialize_dataset(dataset: Dataset) -> bytes:
    """Encode the context, with its attributes grouped by source column."""
    context = dataset.context
    descriptions = [dataset.descriptions.get(name, "") for name in context.attributes]
    if graded := context.graded:
        return serialize_context(context, descriptions=descriptions, **build_browser_data(graded))
    groups = [
        {
            "name": scale.title,
            "attributes": context.attribute_names.indices(scale.attributes).tolist(),
            "labels": _get_labels(scale),
            "exclusive": not scale.is_multivalued
            and bool((bits.count_members(scale.table.rows) <= 1).all()),
        }
        for scale in dataset.scales
    ]
    return serialize_context(context, groups=groups, descriptions=descriptions)


def _get_labels(scale: ScaledColumn) -> list[str]:
    """The short label of each attribute of `scale`, or its full name if it was renamed."""
    return [
        label if name in (f"{scale.title}: {label}", f"{scale.title} {label}") else name
        for name, label in zip(scale.attributes, scale.table.attributes, strict=True)
    ]


def _encode_sets(sets: Bits) -> str:
    return b64encode(zlib.compress(sets.astype("<u8").tobytes(), 3)).decode()
