"""The diagram options of a project file, and their conversion to a part and a style."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from fcasite._core.budget import Budget
from fcasite.analyses.model import BudgetedOptions
from fcasite.drawing import Style, measures
from fcasite.drawing.diagram import ObjectLabels
from fcasite.drawing.exports import ExportFormat
from fcasite.drawing.layouts.dispatch import MAX_NODES, LayoutMethod, check_node_count
from fcasite.drawing.layouts.positions import SavedPositions, parse_positions
from fcasite.drawing.readability import (
    MAX_READABLE_CONCEPTS,
    SMALL_DIAGRAM_CONCEPTS,
    select_default_part,
    select_readable_part,
)
from fcasite.errors import InputError, Problem
from fcasite.fca.lattice import Lattice
from fcasite.fca.selection import parts
from fcasite.fca.selection.parts import Part
from fcasite.options import Texts, wrap_scalar
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader

_FRACTION_PREFIX = "share of "
_SYMBOLS = {"support": "n", "stability": "σ"}
"""The symbol of each measure in a legend. It is not translated."""


class DiagramOptions(BudgetedOptions):
    """The options of every analysis whose result is a diagram."""

    layout: LayoutMethod = "auto"
    """The layout algorithm. `dot` needs Graphviz."""
    labels: Literal[ObjectLabels, "auto"] = "auto"
    """The label under a node: its own objects' names, their count, or the count of all."""
    exports: Annotated[tuple[ExportFormat, ...], BeforeValidator(wrap_scalar)] = (
        "svg",
        "png",
        "tikz",
        "dot",
    )
    """The formats to offer for download. `pdf` needs the extra of that name."""

    def resolve_object_labels(self, dataset: Dataset) -> ObjectLabels | Literal["auto"]:
        return "auto" if dataset.is_redacted and self.labels == "names" else self.labels


class LatticeDiagramOptions(DiagramOptions):
    """Which concepts of a lattice are drawn, and how."""

    part: Literal["largest", "whole", "stable", "aoc", "above", "below"] = "largest"
    """Which concepts to draw. `largest` draws all of a lattice that is small enough to read.
    Without it, a large lattice of a many-valued table opens on its most related columns."""
    concept: Texts | None = None
    """The attributes of the concept for `part: above` or `part: below`."""
    max_drawn: Annotated[int, Field(ge=1, le=MAX_NODES)] | None = None
    """The maximum number of concepts in the diagram. By default, as many as stay legible."""
    size: str | None = None
    """What a node's size shows: `support`, `stability`, or `share of` and an attribute."""
    colour: str | None = None
    """What a node's colour shows, like `size`."""
    positions: str | None = None
    """A file with the positions of the nodes, as the page saves it."""
    _positions: SavedPositions | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _validate_combination(self) -> Self:
        if (self.part in ("above", "below")) != (self.concept is not None):
            raise ValueError("`concept:` and `part: above` or `part: below` require each other.")
        if self.part == "whole" and self.max_drawn:
            raise ValueError("`part: whole` conflicts with `max_drawn:`. Remove one of them.")
        return self

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        options = self.model_copy(
            update={
                "concept": self.concept and dataset.resolve_attributes(self.concept),
                "size": self.size and _resolve_measure_name(dataset, self.size),
                "colour": self.colour and _resolve_measure_name(dataset, self.colour),
            }
        )
        if self.positions is not None:
            file = str(sources.resolve_path(self.positions))
            options._positions = parse_positions(sources.content(self.positions), file)
        return options

    def select_part(self, lattice: Lattice, budget: Budget) -> Part:
        context, min_support, concept = lattice.context, lattice.min_support, self.concept or ()

        def select_concepts(limit: int) -> Part:
            match self.part:
                case "aoc":
                    return parts.aoc_poset(context, limit, min_support)
                case "above":
                    return parts.above(context, concept, limit, min_support, budget=budget)
                case "below":
                    return parts.below(context, concept, limit, min_support, budget=budget)
                case "stable":
                    return parts.most_stable(lattice, limit, budget=budget)
            return parts.largest(lattice, limit)

        if self.part == "whole":
            check_node_count(len(lattice))
            return parts.of(lattice)
        if self.max_drawn or self.part == "stable":
            return select_concepts(self.max_drawn or SMALL_DIAGRAM_CONCEPTS)
        if self.part == "largest":
            return select_default_part(lattice)
        return (
            select_readable_part(select_concepts)
            if (part := select_concepts(MAX_READABLE_CONCEPTS)).omitted
            else part
        )

    def create_style(self, part: Part, dataset: Dataset, budget: Budget) -> Style:
        names = filter(None, dict.fromkeys([self.size, self.colour]))
        measures_by_name = {name: _compute_measure(name, part, budget) for name in names}
        size, colour = (
            measures_by_name[name] if name else None for name in (self.size, self.colour)
        )
        labels = self.resolve_object_labels(dataset)
        return Style(self.layout, labels, size=size, colour=colour, positions=self._positions)

    def describe_measures(self) -> list[tuple[str, str, str]]:
        """List the channel ("size" or "colour"), the kind and the name of each measure."""
        return [
            (channel, name if name in _SYMBOLS else "share", name.removeprefix(_FRACTION_PREFIX))
            for channel, name in (("size", self.size), ("colour", self.colour))
            if name
        ]


def _resolve_measure_name(dataset: Dataset, name: str) -> str:
    if name in _SYMBOLS:
        return name
    try:
        return (
            _FRACTION_PREFIX + dataset.resolve_attributes([name.removeprefix(_FRACTION_PREFIX)])[0]
        )
    except InputError:
        if name.startswith(_FRACTION_PREFIX):
            raise
        fix = 'Write support, stability, or "share of" and the name of an attribute.'
        raise InputError(
            Problem(f'"{name}" is not a measure for `size:` or `colour:`.', fix)
        ) from None


def _compute_measure(name: str, part: Part, budget: Budget) -> measures.NodeMeasure:
    if name == "support":
        return measures.measure_support(part, _SYMBOLS[name])
    if name == "stability":
        return measures.measure_stability(part, _SYMBOLS[name], budget)
    attribute = name.removeprefix(_FRACTION_PREFIX)
    return measures.measure_attribute_rate(part, attribute, attribute)
