from fcasite._core.arrays import Bits, Counts, Floats
from fcasite._core.budget import Budget

def sum_member_weights(sets: Bits, weights: Floats) -> Floats: ...
def compute_coverage_gains(
    rows: Bits, uncovered: Bits, extents: Bits, attribute_count: int, budget: Budget
) -> Counts: ...
