from fcasite._core.arrays import Floats, Indices
from fcasite._core.budget import Budget

def anneal_labels(
    boxes: Floats, costs: Floats, owners: Indices, discs: Floats, lines: Floats, budget: Budget
) -> tuple[Indices, Floats, bool]: ...
