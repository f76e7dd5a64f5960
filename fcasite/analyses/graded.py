"""Graded lattices: a table of degrees cut at each threshold, with its concepts' grades."""

from dataclasses import dataclass
from typing import Annotated, Self, TypedDict

import numpy as np
from pydantic import Field

from fcasite._core.arrays import Floats
from fcasite._core.budget import Budget
from fcasite.analyses.budgets import Work
from fcasite.analyses.components import columns
from fcasite.analyses.components.crosses import MAX_BROWSER_CELLS
from fcasite.analyses.components.excerpts import Excerpt, GridModel
from fcasite.analyses.components.payload import encode_payload
from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import AnalysisType, BudgetedOptions, PageModel, Result, Task
from fcasite.config.analysis_options import Support
from fcasite.drawing import select_default_part
from fcasite.drawing.grid import CornerRectangle, compute_corner_rectangles, render_marker_path
from fcasite.errors import InputError, Problem
from fcasite.fca.fuzzy.chain import MAX_GRADES, GradeChain
from fcasite.fca.fuzzy.graded import Grading, compute_norms
from fcasite.fca.fuzzy.numerals import format_grades, snap_degrees
from fcasite.fca.lattice import Lattice
from fcasite.fca.support import resolve_min_support
from fcasite.options import Texts
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader

Ranks = dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]]

_MAX_TABLE_ROWS = 1000
_MAX_NAMED_OBJECTS = 256
_MAX_RECTANGLES = 16
_DOT = "m.42 .5a.08 .08 0 1 0 0 -.001z"


class GradedOptions(BudgetedOptions):
    """The groups in a table of degrees, for each of several thresholds."""

    fuzzy = True
    needs_degrees = True

    thresholds: Annotated[Texts, Field(max_length=MAX_GRADES)] = ()
    """The degrees at which to cut the table. Without it: its own, or tenths if it has over 20."""
    min_support: Support = "0"
    """Keep only the concepts with this many objects, or this fraction of them."""
    object_ranks: Ranks = Field(default_factory=dict)
    """A number above 0 for every object, for the grades. Without it, the position from 1."""
    attribute_ranks: Ranks = Field(default_factory=dict)
    """The same as `object_ranks`, for every attribute."""

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        if (context := dataset.context.graded) is None:
            cause = f'A graded lattice needs degrees, and "{dataset.name}" has none.'
            fix = "Give it a table of numbers from 0 to 1, and no scales."
            raise InputError(Problem(cause, fix))
        _parse_thresholds(self.thresholds, context.chain)
        compute_norms(context.table.object_names, self.object_ranks)
        compute_norms(context.table.attribute_names, self.attribute_ranks)
        return self


class GradeRectangle(CornerRectangle):
    grade: tuple[float, ...]


class CutOverlay(TypedDict):
    """What the grid shows of one threshold."""

    cross_path: str
    """The SVG path that marks the cells at or above the threshold."""
    rectangles: list[GradeRectangle]
    has_all_grades: bool


class CutModel(CutOverlay):
    label: str
    concept_count: int


@dataclass(frozen=True)
class GradedModel(PageModel):
    grid: GridModel
    cuts: list[CutModel]
    min_support: int
    is_interactive: bool
    """Whether all cuts together are within `MAX_BROWSER_CELLS`."""


def run_graded(task: Task[GradedOptions], work: Work) -> Result:
    context, options = task.dataset.context.graded, task.options
    assert context is not None
    thresholds = _parse_thresholds(options.thresholds, context.chain)
    min_support = resolve_min_support(options.min_support, context.size)
    is_interactive = context.table.matrix.size * len(thresholds) <= MAX_BROWSER_CELLS
    draft, budget = Draft(task.name, task.dataset), work.budget()

    object_norms = compute_norms(context.table.object_names, options.object_ranks)
    attribute_norms = compute_norms(context.table.attribute_names, options.attribute_ranks)
    if is_interactive:
        norms = {"objects": object_norms.tolist(), "attributes": attribute_norms.tolist()}
        draft.files["norms.js"] = encode_payload(norms)
    excerpt = _sort_by_norms(Excerpt.from_context(context), object_norms, attribute_norms)
    grid = excerpt.build_grid_model(max_cell_size=64)

    cuts: list[CutModel] = []
    lattices = []
    for number, (label, threshold) in enumerate(thresholds.items(), 1):
        budget.spend(2 * context.table.matrix.size)
        cut = context.table.cut(threshold)
        grading = Grading(cut, options.object_ranks, options.attribute_ranks)
        lattice = cut.lattice(min_support, budget=budget)
        draft.diagram(f"lattice-{number}", select_default_part(lattice), still=not is_interactive)
        grades = _add_concept_table(draft, f"concepts-{number}", lattice, grading, budget)
        overlay = _build_overlay(excerpt, grid["cell"], grading, grades)
        cuts.append({**overlay, "label": label, "concept_count": len(lattice)})
        lattices.append(
            {"threshold": threshold, "concepts": len(lattice), "edges": len(lattice.edges)}
        )
    draft.model = GradedModel(grid, cuts, min_support, is_interactive)

    counts = [model["concept_count"] for model in cuts]
    key = "headline" if min(counts) < max(counts) else "even_headline"
    headline = sentence(f"graded.{key}", fewest=min(counts), n=max(counts))
    return draft.result(headline, thresholds=len(cuts), lattices=lattices)


def _sort_by_norms(excerpt: Excerpt, object_norms: Floats, attribute_norms: Floats) -> Excerpt:
    return excerpt.reorder_axes(
        np.argsort(object_norms[excerpt.rows], kind="stable"),
        np.argsort(attribute_norms[excerpt.columns], kind="stable"),
    )


def _parse_thresholds(texts: tuple[str, ...], chain: GradeChain) -> dict[str, float]:
    """Map labels to ascending thresholds. Without `texts`, use the grades of `chain`."""
    labels = dict(zip(chain.degrees.tolist(), chain.labels, strict=True))
    parsed_degrees = snap_degrees(list(map(chain.parse_degree, texts)))
    for text, degree in zip(texts, parsed_degrees, strict=True):
        if not 0 <= degree <= 1:
            cause = f'The threshold "{text}" is not a degree.'
            raise InputError(Problem(cause, "Use a number from 0 to 1 in `thresholds:`."))
    degrees = sorted(set(parsed_degrees.tolist())) or list(labels)[1:]
    default_labels = format_grades(np.array(degrees))
    return {labels.get(d, numeral): d for d, numeral in zip(degrees, default_labels, strict=True)}


def _add_concept_table(
    draft: Draft, name: str, lattice: Lattice, grading: Grading, budget: Budget
) -> Floats:
    """Add the table of the largest concepts, and return their grades."""
    context = lattice.context
    largest = np.argsort(-lattice.supports, kind="stable")[:_MAX_TABLE_ROWS]
    budget.spend(len(largest) * sum(context.shape))
    grades = lattice.evaluate(grading.grades_of, largest)
    table_columns = [columns.names("intent", lattice.intents(largest), context.attributes)]
    if context.size <= _MAX_NAMED_OBJECTS:
        table_columns.append(columns.names("extent", lattice.extents(largest), context.objects))
    table_columns.append(columns.counts("support", lattice.supports[largest], context.size))
    is_integral = (grades % 1 == 0).all() and grades.max() < 2**53
    table_columns += map(
        columns.numbers, ("grade_r", "grade_s"), grades.T.astype(int if is_integral else float)
    )
    draft.table(name, table_columns)
    return grades


def _build_overlay(
    excerpt: Excerpt, cell: tuple[float, float], grading: Grading, grades: Floats
) -> CutOverlay:
    """Mark the cells at or above the threshold, and compute a rectangle for each grade."""
    distinct = list(dict.fromkeys(map(tuple, grades.tolist())))
    drawn_grades = sorted(distinct[:_MAX_RECTANGLES], reverse=True)
    column_norms = grading.attribute_norms[excerpt.columns]
    row_norms = grading.object_norms[excerpt.rows]
    spans = [(int((column_norms <= r).sum()), int((row_norms <= s).sum())) for r, s in drawn_grades]
    return {
        "cross_path": render_marker_path(
            excerpt.unpack_columns(grading.context.rows[excerpt.rows]), _DOT
        ),
        "rectangles": [
            {"grade": grade, **rectangle}
            for grade, rectangle in zip(
                drawn_grades, compute_corner_rectangles(spans, cell), strict=True
            )
        ],
        "has_all_grades": len(drawn_grades) == len(distinct) and len(grades) < _MAX_TABLE_ROWS,
    }


TYPE = AnalysisType(
    "graded",
    GradedOptions,
    run_graded,
    "Set a higher `min_support:`, such as 10%",
    model=GradedModel,
)
