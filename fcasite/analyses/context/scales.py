"""The model of each scale: its table, value counts, diagram and implications."""

from typing import TypedDict

from fcasite._core.budget import Budget
from fcasite.analyses.draft import Draft
from fcasite.drawing import Style
from fcasite.errors import BudgetExceeded
from fcasite.fca.scales.scaling import ScaledColumn
from fcasite.fca.selection import parts

MAX_SCALE_ROWS = 30
_MAX_GRID_ATTRIBUTES = 24
_MAX_CONCEPTS = 20
_MAX_RULES = 12
_BUDGET_STEPS = 2_000_000


class ScaleRowModel(TypedDict):
    value: str
    count: int
    attributes: list[str]


class ScaleRuleModel(TypedDict):
    premise: list[str]
    conclusion: list[str]
    """Empty if the premise's attributes never occur together."""


class ScaleModel(TypedDict):
    column: str
    type: str
    description: str | None
    attributes: list[str]
    show_grid: bool
    """Whether there are few enough attributes to show crosses."""
    rows: list[ScaleRowModel]
    omitted_row_count: int
    missing_count: int
    exclusive: bool
    """Whether the scale's attributes are pairwise exclusive, in which case `rules` is empty."""
    rules: list[ScaleRuleModel] | None
    """None if computing them exceeded `_BUDGET_STEPS`."""
    omitted_rule_count: int
    diagram: str | None


def describe_scales(draft: Draft) -> list[ScaleModel]:
    scales = draft.dataset.scales
    return [_describe_scale(draft, f"scale-{n}", scale) for n, scale in enumerate(scales, start=1)]


def _describe_scale(draft: Draft, name: str, scale: ScaledColumn) -> ScaleModel:
    table = scale.table
    exclusive = table.shape[1] > 1 and all(len(table.intent([g])) <= 1 for g in table.objects)
    rules = [] if exclusive else _compute_scale_rules(scale)
    values = table.objects[:MAX_SCALE_ROWS]
    return {
        "column": scale.column,
        "type": scale.type,
        "description": scale.description,
        "attributes": list(table.attributes),
        "show_grid": table.shape[1] <= _MAX_GRID_ATTRIBUTES,
        "rows": [
            {"value": value, "count": int(count), "attributes": list(table.intent([value]))}
            for value, count in zip(values, scale.counts, strict=False)
        ],
        "omitted_row_count": table.shape[0] - len(values),
        "missing_count": int(scale.missing_count),
        "exclusive": exclusive,
        "rules": rules and rules[:_MAX_RULES],
        "omitted_rule_count": len((rules or [])[_MAX_RULES:]),
        "diagram": name if _add_scale_diagram(draft, name, scale) else None,
    }


def _compute_scale_rules(scale: ScaledColumn) -> list[ScaleRuleModel] | None:
    try:
        logic = scale.compute_logic(budget := Budget(_BUDGET_STEPS)).shortened(budget=budget)
    except BudgetExceeded:
        return None
    return [
        {"premise": list(rule.premise), "conclusion": list(rule.conclusion) if rule.support else []}
        for rule in sorted(logic, key=lambda rule: not rule.support)
    ]


def _add_scale_diagram(draft: Draft, name: str, scale: ScaledColumn) -> bool:
    try:
        lattice = scale.table.lattice(budget=_BUDGET_STEPS)
    except BudgetExceeded:
        return False
    if len(lattice) > _MAX_CONCEPTS:
        return False
    draft.diagram(name, parts.of(lattice), Style(objects="names"), still=True)
    return True
