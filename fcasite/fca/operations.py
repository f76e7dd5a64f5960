"""Contexts made from contexts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar, overload

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Counts, Indices
from fcasite.errors import InputError, Problem
from fcasite.fca.context import Context, validate_context
from fcasite.fca.fuzzy.table import DegreeTable
from fcasite.fca.names import Names
from fcasite.fca.unknown import UnknownBlock, stack_blocks

Degrees = TypeVar("Degrees", bound=DegreeTable)

MAX_ORDER_ELEMENTS = 10_000
"""The transitive closure of an order takes cubic time in its number of elements."""


@overload
def subcontext(
    context: Context, objects: Iterable[str] | None = None, attributes: Iterable[str] | None = None
) -> Context: ...
@overload
def subcontext(
    context: Degrees, objects: Iterable[str] | None = None, attributes: Iterable[str] | None = None
) -> Degrees: ...
def subcontext(
    context: Context | DegreeTable,
    objects: Iterable[str] | None = None,
    attributes: Iterable[str] | None = None,
) -> Context | DegreeTable:
    """Select and reorder objects and attributes.

    Args:
        context: A context, or a table of degrees.
        objects: The objects to keep, in order. None keeps all.
        attributes: The attributes to keep, in order. None keeps all.

    Returns:
        The subcontext. A table of degrees keeps its type, logic and grades.

    Raises:
        InputError: A name is unknown or ambiguous.
    """
    if isinstance(context, DegreeTable):
        return _select_degrees(context, objects, attributes)
    validate_context(context, "subcontext")
    if objects is not None:
        context = take_objects(context, context.object_names.indices(objects))
    if attributes is None:
        return context
    indices = context.attribute_names.indices(attributes)
    new_indices = np.full(context.shape[1], -1, np.int32)
    new_indices[indices] = np.arange(len(indices))
    rows = bits.renumber_members(context.rows, new_indices, len(indices))
    names = [context.attributes[index] for index in indices]
    unknown = [block.renumber_attributes(new_indices) for block in context.unknown_blocks]
    return Context.from_rows(rows, context.object_names.explicit, names, unknown)


def _select_degrees(
    table: DegreeTable, objects: Iterable[str] | None, attributes: Iterable[str] | None
) -> DegreeTable:
    rows = table.object_names.indices(table.objects if objects is None else objects)
    columns = table.attribute_names.indices(table.attributes if attributes is None else attributes)
    cells = np.ix_(rows, columns)
    return table.with_cells(
        table.matrix[cells],
        table.object_names.explicit if objects is None else [table.objects[g] for g in rows],
        [table.attributes[m] for m in columns],
        table.unknown[cells],
    )


def take_objects(context: Context, indices: Indices | Counts) -> Context:
    """The objects at these indices. Numbered objects keep their numbers."""
    names = map(context.objects.__getitem__, indices.tolist())
    unknown = [block.take_objects(indices, context.shape[0]) for block in context.unknown_blocks]
    return Context.from_rows(context.rows[indices], names, context.attributes, unknown)


@overload
def transpose(context: Context) -> Context: ...
@overload
def transpose(context: Degrees) -> Degrees: ...
def transpose(context: Context | DegreeTable) -> Context | DegreeTable:
    """Exchange objects and attributes, which gives the dual lattice.

    Args:
        context: A context, or a table of degrees.

    Returns:
        The transpose. A table of degrees keeps its type, logic and grades.

    Raises:
        InputError: `context` has another type.
    """
    if isinstance(context, DegreeTable):
        return context.with_cells(
            context.matrix.T, context.attributes, context.objects, context.unknown.T
        )
    validate_context(context, "transpose")
    unknown = [block.transpose(context.shape[1]) for block in context.unknown_blocks]
    return Context.from_rows(context.columns, context.attributes, context.objects, unknown)


def complement(context: Context) -> Context:
    """Negate every known cell. Unknown cells stay unknown.

    Args:
        context: The context.

    Returns:
        The context with each attribute renamed to "not …".

    Raises:
        InputError: `context` is not a crisp `Context`.
    """
    validate_context(context, "complement")
    rows = context.rows ^ bits.make_full(context.shape[1])
    if context.has_unknown:
        rows ^= context.unknown_rows
    names = [f"not {name}" for name in context.attributes]
    return Context.from_rows(rows, context.object_names.explicit, names, context.unknown_blocks)


def apposition(*contexts: Context, labels: Sequence[str] = ()) -> Context:
    """Concatenate contexts horizontally.

    Args:
        *contexts: One or more contexts with the same objects.
        labels: One label per context, appended to names that occur in several. The default is 1, 2,
            ...

    Returns:
        A context with the attributes of all `contexts`.

    Raises:
        InputError: The objects differ, or an argument is not a crisp `Context`.
    """
    labels = _validate_operands(contexts, labels, "apposition")
    objects = [context.object_names for context in contexts]
    attributes = _disambiguate_names([context.attributes for context in contexts], labels)
    rows, start = bits.make_empty(objects[0].count, len(attributes)), 0
    unknown: list[UnknownBlock] = []
    for context, order in zip(contexts, _align_names(objects, labels), strict=True):
        new_indices = np.arange(start, start := start + context.shape[1], dtype=np.int32)
        rows |= bits.renumber_members(context.rows[order], new_indices, len(attributes))
        unknown += [
            block.take_objects(order, context.shape[0]).renumber_attributes(new_indices)
            for block in context.unknown_blocks
        ]
    return Context.from_rows(rows, objects[0].explicit, attributes, unknown)


def subposition(*contexts: Context, labels: Sequence[str] = ()) -> Context:
    """Concatenate contexts vertically.

    Args:
        *contexts: One or more contexts with the same attributes.
        labels: One label per context, appended to names that occur in several. The default is 1, 2,
            ...

    Returns:
        A context with the objects of all `contexts`.

    Raises:
        InputError: The attributes differ, or an argument is not a crisp `Context`.
    """
    labels = _validate_operands(contexts, labels, "subposition")
    _align_names([context.attribute_names for context in contexts], labels)
    attributes = contexts[0].attributes
    parts = [subcontext(context, None, attributes) for context in contexts]
    rows = np.vstack([part.rows for part in parts])
    unknown = stack_blocks([p.unknown_blocks for p in parts], [p.shape[0] for p in parts])
    is_numbered = all(context.object_names.explicit is None for context in contexts)
    objects = None if is_numbered else _disambiguate_names([c.objects for c in contexts], labels)
    return Context.from_rows(rows, objects, attributes, unknown)


def order_context(pairs: Iterable[tuple[str, str]]) -> Context:
    """Build the context (P, P, ≤) of the partial order that `pairs` generate.

    Args:
        pairs: (lower, upper) pairs. An isolated element is paired with itself.

    Returns:
        The context whose concept lattice is the Dedekind–MacNeille completion of the order.

    Raises:
        InputError: The pairs contain a cycle, or more than 10,000 elements.
    """
    endpoints = [str(end) for pair in pairs for end in pair]
    elements = tuple(dict.fromkeys(endpoints))
    if len(elements) > MAX_ORDER_ELEMENTS:
        cause = (
            f"The order has {len(elements):,} elements, and the limit is {MAX_ORDER_ELEMENTS:,}."
        )
        raise InputError(Problem(cause, "Use fewer elements."))
    element_count = len(elements)
    lower, upper = Names("element", element_count, elements).indices(endpoints).reshape(-1, 2).T
    upper_sets = bits.from_pairs(
        np.r_[lower, :element_count], np.r_[upper, :element_count], element_count, element_count
    )
    for pivot in range(element_count):
        word, bit = divmod(pivot, 64)
        upper_sets[upper_sets[:, word] >> np.uint64(bit) & np.uint64(1) > 0] |= upper_sets[pivot]
    order = Context.from_rows(upper_sets, elements, elements)
    cycle_indices = np.flatnonzero(bits.count_members(order.rows & order.columns) > 1)
    if len(cycle_indices):
        cause = f'The order has a cycle through "{elements[cycle_indices[0]]}".'
        raise InputError(Problem(cause, "Remove one pair of the cycle."))
    return order


def complete_order(relation: Context) -> Context:
    """The `order_context` in which a cross means that its object lies below its attribute."""
    names = (*relation.objects, *relation.attributes)
    starts, members = bits.to_lists(relation.rows)
    lower = np.repeat(np.arange(relation.shape[0]), np.diff(starts)).tolist()
    upper = (members + relation.shape[0]).tolist()
    crosses = zip(map(names.__getitem__, lower), map(names.__getitem__, upper), strict=True)
    return order_context([*zip(names, names, strict=True), *crosses])


def _validate_operands(
    contexts: Sequence[Context], labels: Sequence[str], operation: str
) -> Sequence[str]:
    """Validate the arguments of `operation`. Return `labels`, or else numbers from 1."""
    if not contexts or len(labels) not in (0, len(contexts)):
        cause = f"{operation} received {len(contexts)} contexts and {len(labels)} labels."
        raise InputError(Problem(cause, "Pass one or more contexts, with one label each or none."))
    for context in contexts:
        validate_context(context, operation)
    return labels or [str(number) for number in range(1, len(contexts) + 1)]


def _align_names(name_lists: Sequence[Names], labels: Sequence[str]) -> list[Indices]:
    """For each side, where it has the first side's names. All must have the same."""
    first = name_lists[0]
    for names, label in zip(name_lists, labels, strict=True):
        if mismatches := set(names.all) ^ set(first.all):
            cause = (
                f'Only one of "{labels[0]}" and "{label}" has the {names.kind} "{min(mismatches)}".'
            )
            raise InputError(Problem(cause, f"Give both contexts the same {names.kind}s."))
    return [names.indices(first.all) for names in name_lists]


def _disambiguate_names(groups: Sequence[Sequence[str]], labels: Sequence[str]) -> list[str]:
    name_counts = Counter(name for group in groups for name in group)
    return [
        name if name_counts[name] == 1 else f"{name} ({label})"
        for group, label in zip(groups, labels, strict=True)
        for name in group
    ]
