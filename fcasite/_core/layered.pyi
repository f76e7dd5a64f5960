from fcasite._core.arrays import Indices
from fcasite._core.budget import Budget

class LayerAnnealer:
    def __init__(
        self,
        x: Indices,
        row: Indices,
        edges: Indices,
        column_count: int,
        row_gap: float,
        budget: Budget,
    ) -> None: ...
    def move_nodes(
        self,
        nodes: Indices,
        temperature: float,
        pitch: int,
        clearance: float,
        touch_cost: float,
        tension: float,
        seed: int,
    ) -> float: ...
