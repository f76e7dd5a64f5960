"""The line diagram of an outcome's subgroups, coloured by their rate or mean."""

import math
from dataclasses import replace

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags, Floats
from fcasite.analyses.budgets import Work
from fcasite.analyses.draft import Draft
from fcasite.drawing import Style, draw
from fcasite.drawing.measures import NodeMeasure
from fcasite.fca.context import Context
from fcasite.fca.selection import parts

DIAGRAM_NAME = "subgroups"
_MIN_SIZE = 0.2


def add_subgroup_diagram(
    draft: Draft,
    work: Work,
    context: Context,
    descriptions: Bits,
    values: Floats,
    known: Flags,
    is_rate: bool,
    title: str | None = None,
) -> None:
    """Add the static diagram `DIAGRAM_NAME` of all rows and the subgroups, ordered by extent.

    Args:
        draft: Receives the diagram and its downloads.
        work: The budget of the layout.
        context: The rows, with the conditions as attributes.
        descriptions: The attribute set of each subgroup.
        values: The outcome of each row: 0 or 1 if `is_rate`, else a number.
        known: Whether each row's outcome is known. The other rows are not counted.
        is_rate: Whether a mean of `values` is shown as a percentage.
        title: The title of the colour legend. The default is the dataset's target.
    """
    known_context = Context.from_rows(context.rows[known], None, context.attributes)
    part = parts.order_descriptions(known_context, descriptions)
    known_values = values[known]
    means = np.array(
        [
            known_values[bits.unpack_flags(extent, len(known_values))].mean()
            for extent in part.extents
        ]
    )
    texts = _format_rates(means) if is_rate else _format_means(means)
    # The offset keeps the smallest node large enough to show its colour.
    sizes = _MIN_SIZE + (1 - _MIN_SIZE) * part.supports / len(known_values)
    style = Style(
        object_texts=[
            [f"{text} (n={support:,})"]
            for text, support in zip(texts, part.supports.tolist(), strict=True)
        ],
        size=NodeMeasure("", tuple(sizes.round(6).tolist()), ()),
        colour=_measure_deviations(title or draft.dataset.target or "", means, texts),
    )
    drawing = draw(part, style, work.budget())
    # The marks for labels would hide the colour, and every node has labels.
    nodes = tuple(replace(node, has_attributes=False, has_objects=False) for node in drawing.nodes)
    draft.add_drawing(
        DIAGRAM_NAME, replace(drawing, nodes=nodes), part, ("svg", "tikz", "dot"), still=True
    )


def _measure_deviations(title: str, means: Floats, texts: list[str]) -> NodeMeasure:
    """Map the deviations from the first of `means` to [-1, 1], on one scale for both signs."""
    deviations = means - means[0]
    # The square root keeps small deviations visible beside an extreme one.
    magnitudes = np.sqrt(np.abs(deviations) / (np.abs(deviations).max() or 1))
    shades = (np.sign(deviations) * magnitudes).round(6).tolist()
    sample_indices = dict.fromkeys([int(means.argmin()), 0, int(means.argmax())])
    samples = tuple((shades[index], texts[index]) for index in sample_indices)
    return NodeMeasure(title, tuple(shades), samples, is_diverging=True)


def _format_rates(rates: Floats) -> list[str]:
    """Format percentages, with decimals where rounding would give an inexact 0% or 100%."""
    margins = np.minimum(rates, 1 - rates).tolist()
    return [
        f"{rate:.{math.ceil(-math.log10(100 * margin)) if 0 < margin < 0.01 else 0}%}"
        for rate, margin in zip(rates.tolist(), margins, strict=True)
    ]


def _format_means(means: Floats) -> list[str]:
    """Format `means` with enough decimals for two significant digits of their range."""
    spread = float(np.ptp(means)) or abs(float(means[0])) or 1
    decimal_count = max(0, 1 - math.floor(math.log10(spread)))
    return [f"{mean:,.{decimal_count}f}" for mean in means.tolist()]
