"""The measures that the size or the colour of a node can encode."""

import math
from dataclasses import dataclass

from fcasite._core.arrays import Floats
from fcasite._core.budget import Budget
from fcasite.drawing.diagram import DEFAULT_RADIUS, Node
from fcasite.fca.selection.parts import Part
from fcasite.fca.selection.stability import stability

_MIN_RADIUS, _MAX_RADIUS = 4, 15


@dataclass(frozen=True)
class NodeMeasure:
    """A value from 0 to 1 for each node, and the legend that explains it."""

    title: str
    values: tuple[float | None, ...]
    """None where the value is unknown."""
    samples: tuple[tuple[float, str], ...]
    """The (value, label) pairs of the legend. Without any, there is no legend."""
    is_diverging: bool = False
    """Whether the values range from -1 to 1, with a colour for each sign."""


def measure_support(part: Part, title: str) -> NodeMeasure:
    """Measure each concept's support, relative to the maximum."""
    max_support = max(1, int(part.supports.max()))
    counts = sorted({int(part.supports.min()), (max_support + 1) // 2, max_support})
    samples = tuple((count / max_support, f"{count:,}") for count in counts)
    return NodeMeasure(title, _round_values(part.supports / max_support), samples)


def measure_stability(part: Part, title: str, budget: Budget | int | None = None) -> NodeMeasure:
    """Measure stability, or its lower bound. The legend has "≥" if the bounds differ visibly."""
    bounds = stability(part.context, part.intents, budget=budget)
    sign = "≥ " if (bounds.high - bounds.low).max() > 0.001 else ""
    return NodeMeasure(
        title,
        _round_values(bounds.low),
        tuple((value, f"{sign}{value:g}") for value in (0, 0.5, 1)),
    )


def measure_attribute_rate(part: Part, title: str, attribute: str) -> NodeMeasure:
    """Measure the fraction of each extent with `attribute`, among the objects where it is known.

    The value is 0 for an empty extent, and None if `attribute` is unknown for the whole extent.
    """
    context = part.context
    index = context.attribute_names.indices(attribute)
    counts, totals = (
        context.count(part.extents & columns[index]).tolist()
        for columns in (context.columns, context.known_columns)
    )
    rates = tuple(
        round(count / total, 6) if total else None if support else 0.0
        for count, total, support in zip(counts, totals, part.supports.tolist(), strict=True)
    )
    return NodeMeasure(title, rates, tuple((value, f"{value:.0%}") for value in (0, 0.5, 1)))


def create_node(size: float | None, shade: float | None, *, is_diverging: bool = False) -> Node:
    """Create a node at the origin, with an area that is linear in `size`."""
    radius = DEFAULT_RADIUS
    if size is not None:
        radius = math.sqrt(_MIN_RADIUS**2 + size * (_MAX_RADIUS**2 - _MIN_RADIUS**2))
    if is_diverging and shade is not None:
        role = "low" if shade < 0 else "high"
        return Node(0, 0, round(radius, 2), shade=abs(shade), shade_role=role)
    return Node(0, 0, round(radius, 2), shade=shade)


def _round_values(values: Floats) -> tuple[float, ...]:
    return tuple(values.round(6).tolist())
