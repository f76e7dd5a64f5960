from fcasite._core.arrays import Bits, Counts, Indices
from fcasite._core.budget import Budget

class ConceptSearch:
    def __init__(
        self,
        rows: Bits | tuple[Counts, Indices, Counts, Indices],
        attribute_count: int,
        min_support: int,
        keep_moves: bool,
    ) -> None: ...

class BranchMiner:
    def __init__(self, search: ConceptSearch, miner_index: int, budget: Budget) -> None: ...

def gather_tree(
    search: ConceptSearch,
    miners: list[BranchMiner],
    object_count: int,
    top: Indices,
    bottom: Indices,
) -> tuple[Indices, Indices, Counts, Indices]: ...
def gather_moves(search: ConceptSearch, miners: list[BranchMiner]) -> Indices: ...
