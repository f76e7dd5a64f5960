"""Size limits that keep the default diagram of a lattice readable."""

from collections.abc import Callable

from fcasite.fca.lattice import Lattice
from fcasite.fca.selection import parts
from fcasite.fca.selection.parts import Part

MAX_READABLE_CONCEPTS = 70
"""The maximum size of a lattice that is drawn completely by default."""
SMALL_DIAGRAM_CONCEPTS = 20
"""A concept count that is readable for any number of edges."""

_CONCEPT_LIMITS = (32, 26, SMALL_DIAGRAM_CONCEPTS, 16)
_MAX_EDGES = 42


def select_readable_part(select_part: Callable[[int], Part]) -> Part:
    """Call `select_part` with decreasing concept limits until it has at most `_MAX_EDGES` edges."""
    for limit in _CONCEPT_LIMITS:
        if len((part := select_part(limit)).edges) <= _MAX_EDGES:
            break
    return part


def select_default_part(lattice: Lattice) -> Part:
    """Select all of `lattice` if it is small enough, and otherwise its largest concepts."""
    if len(lattice) <= MAX_READABLE_CONCEPTS:
        return parts.of(lattice)
    return select_readable_part(lambda limit: parts.largest(lattice, limit))
