"""Finds the mirror symmetries of a partial order."""

from random import Random

import numpy as np

from fcasite._core.arrays import Indices
from fcasite.drawing.layouts.order import Poset

_ATTEMPTS_PER_NODE = 20


def find_mirror(order: Poset, seed: int) -> Indices | None:
    """Find a non-trivial involutive automorphism by bounded backtracking, or return None.

    Swaps are tried first, since every fixed point must lie on the axis.
    """
    neighbours = [
        {*up, *down}
        for up, down in zip(order.upper_neighbours, order.dual.upper_neighbours, strict=True)
    ]
    colours = _refine_colours(order, neighbours)
    rng = Random(seed)
    shuffled_nodes = sorted(range(order.size), key=lambda _: rng.random())
    image: dict[int, int] = {}
    attempts = iter(range(_ATTEMPTS_PER_NODE * order.size))

    def is_consistent(node: int) -> bool:
        return all(image[n] in neighbours[image[node]] for n in neighbours[node] if n in image)

    def extend_mapping() -> bool:
        unmapped_nodes = [node for node in shuffled_nodes if node not in image]
        if not unmapped_nodes:
            return True
        # The most constrained node fails earliest.
        node = max(unmapped_nodes, key=lambda node: len(neighbours[node] & image.keys()))
        candidates = [
            candidate
            for candidate in unmapped_nodes
            if colours[candidate] == colours[node] and candidate != node
        ]
        for candidate, _ in zip([*candidates, node], attempts, strict=False):
            image[node], image[candidate] = candidate, node
            if is_consistent(node) and is_consistent(candidate) and extend_mapping():
                return True
            del image[node]
            image.pop(candidate, None)
        return False

    if (
        len(set(colours)) == order.size
        or not extend_mapping()
        or all(n == i for n, i in image.items())
    ):
        return None
    return np.array([image[node] for node in range(order.size)], np.int32)


def _refine_colours(order: Poset, neighbours: list[set[int]]) -> list[int]:
    """Colour refinement: every automorphism maps each node to one of the same colour."""
    colours: list[int] = order.depths.tolist()
    for _ in range(4):
        colour_ids: dict[tuple[int, ...], int] = {}
        colours = [
            colour_ids.setdefault(
                (colour, *sorted(colours[n] for n in adjacent_nodes)), len(colour_ids)
            )
            for colour, adjacent_nodes in zip(colours, neighbours, strict=True)
        ]
    return colours
