from fcasite._core.arrays import Counts, Indices
from fcasite._core.budget import Budget

class TransitionTable:
    def __init__(
        self, moves: Indices, starts: Counts, added_attributes: Indices, budget: Budget
    ) -> None: ...
    def __len__(self) -> int: ...
