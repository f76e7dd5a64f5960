from fcasite._core.arrays import Bits, Floats
from fcasite._core.budget import Budget

def compute_instability_bounds(
    extents: Bits, intents: Bits, columns: Bits, steps_per_concept: int, budget: Budget
) -> Floats: ...
