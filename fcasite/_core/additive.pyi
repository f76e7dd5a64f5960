from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fcasite._core.arrays import Indices
from fcasite._core.budget import Budget

class GridAnnealer:
    def __init__(
        self,
        node_count: int,
        edges: Indices,
        diamonds: Indices,
        weights: Mapping[str, float],
        budget: Budget,
    ) -> None: ...
    def anneal_positions(
        self,
        positions: Indices,
        members: NDArray[np.uint8],
        pivots: Indices,
        additive_count: int,
        mirror: Indices | None,
        step_count: int,
        temperature: float,
        seed: int,
    ) -> tuple[float, Indices]: ...
