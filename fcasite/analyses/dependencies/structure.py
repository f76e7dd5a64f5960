"""The sections that need all dependencies: the cover, the closed sets and the normal form."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from fcasite.analyses.components import columns
from fcasite.analyses.dependencies.model import ClosedSetsModel, ExampleDependency, NormalFormModel
from fcasite.analyses.dependencies.report_state import (
    DependencyReport,
    create_side_columns,
    order_by_support,
)
from fcasite.drawing import Style
from fcasite.errors import BudgetExceeded
from fcasite.fca.concepts import Concept
from fcasite.fca.context import Context
from fcasite.fca.lattice import Lattice
from fcasite.fca.operations import subcontext
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.selection import parts
from fcasite.fca.tables.profile import Profile

MAX_VIOLATIONS = 1000
MAX_RELATIONS = 100
"""A larger cover is mostly coincidental, so no decomposition is proposed for it."""

_MAX_NODES = 32
_MAX_PARTIAL_NODES = 20
_STEPS_PER_DRAWING = 5_000_000
_STEPS_PER_ROW = 100
_MAX_CANDIDATE_RULES = 30
_GENERATORS_PER_NODE = 2


def add_normal_form(report: DependencyReport, profile: Profile) -> NormalFormModel | None:
    """Add the table of the dependencies that violate the next normal form."""
    with report.skip_if_over_budget():
        form = profile.normal_form
        shortest = np.argsort(form.offenders.lengths, kind="stable")[:MAX_VIOLATIONS]
        report.draft.table("offenders", create_side_columns(form.offenders.take(shortest)))
        return {"name": form.name, "violation_count": len(form.offenders)}
    return None


def add_cover_sections(report: DependencyReport, profile: Profile) -> ClosedSetsModel | None:
    """Add the minimum cover, the decomposition and the diagram of closed sets."""
    with report.skip_if_over_budget():
        cover = _add_cover(report, profile.minimum_cover)
        if len(cover) <= MAX_RELATIONS:
            _add_decomposition(report, profile)
        return _add_closed_sets(report, profile, cover)
    return None


def _add_cover(report: DependencyReport, cover: Rules) -> Rules:
    """Add the table of `cover`, and return its rules in the table's order."""
    supports = report.compute_supports(cover.premises)
    order = order_by_support(cover.premises, supports)
    cover, supports, names = cover.take(order), supports[order], report.table.columns
    table_columns = [
        columns.names("determinant", cover.premises, names),
        columns.names("dependents", cover.conclusions, names),
        *report.create_support_columns(cover.premises, supports),
    ]
    report.draft.table("cover", table_columns)
    return cover


def _add_decomposition(report: DependencyReport, profile: Profile) -> None:
    if profile.normal_form.name in ("3NF", "BCNF"):
        return
    names, relations = report.table.column_names, profile.decomposition
    keys = names.pack(relation.key for relation in relations)
    column_sets = names.pack(relation.columns for relation in relations)
    report.work.budget().spend(len(relations) * len(report.distinct) * _STEPS_PER_ROW)
    rows = [
        report.distinct.select(relation.key or relation.columns).count_distinct()
        for relation in relations
    ]
    table_columns = [
        columns.names("table_key", keys, names.all),
        columns.names("further_columns", column_sets & ~keys, names.all),
        columns.numbers("rows", rows),
    ]
    report.draft.table("decomposition", table_columns)


def _add_closed_sets(
    report: DependencyReport, profile: Profile, cover: Rules
) -> ClosedSetsModel | None:
    """Draw the closed sets of all columns or, past `_MAX_NODES`, of the first rules' columns."""
    drawn_lattice = _compute_small_lattice(profile, set(report.table.columns), _MAX_NODES)
    if drawn_lattice is None:
        selected_columns: set[str] = set()
        for rule in cover[:_MAX_CANDIDATE_RULES]:
            candidate_columns = {*selected_columns, *rule.premise, *rule.conclusion}
            if not rule.premise or candidate_columns == selected_columns:
                continue
            if lattice := _compute_small_lattice(profile, candidate_columns, _MAX_PARTIAL_NODES):
                drawn_lattice, selected_columns = lattice, candidate_columns
    if drawn_lattice is None or not cover:
        return None
    generators = list(map(_format_generators, drawn_lattice))
    # A node's lower half is filled if it has an object, so each label becomes an object.
    labelled = drawn_lattice.intents(np.flatnonzero(list(map(len, generators))))
    labels = Context.from_rows(labelled, None, drawn_lattice.context.attributes)
    part = replace(parts.of(drawn_lattice), context=labels)
    style = Style(objects="names", object_texts=generators)
    report.draft.diagram("closed_sets", part, style, still=True)
    return {
        "column_count": len(drawn_lattice.context.attributes),
        "example": _select_example(drawn_lattice),
    }


def _compute_small_lattice(
    profile: Profile, selected_columns: set[str], max_nodes: int
) -> Lattice | None:
    names = [name for name in profile.table.columns if name in selected_columns]
    with suppress(BudgetExceeded):
        lattice = subcontext(profile.agreements, attributes=names).lattice(
            budget=_STEPS_PER_DRAWING
        )
        if len(lattice) <= max_nodes:
            return lattice
    return None


def _select_example(lattice: Lattice) -> ExampleDependency | None:
    """Select the column that determines the fewest, but at least one, non-constant columns."""
    context = lattice.context
    constant = context.closure([])
    determined = {
        name: [other for other in context.closure([name]) if other not in (name, *constant)]
        for name in context.attributes
    }
    name = min(
        filter(determined.get, determined), key=lambda name: len(determined[name]), default=None
    )
    return None if name is None else {"left": [name], "right": determined[name]}


def _format_generators(concept: Concept) -> list[str]:
    """Format the minimal generators of several columns. Single ones are attribute labels."""
    combined = [
        " + ".join(generator) for generator in concept.minimal_generators() if len(generator) > 1
    ]
    return combined[:_GENERATORS_PER_NODE] + ["…"] * (len(combined) > _GENERATORS_PER_NODE)
