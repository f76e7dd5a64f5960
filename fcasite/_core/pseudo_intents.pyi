from fcasite._core.arrays import Bits, Counts
from fcasite._core.budget import Budget

def find_pseudo_intents(
    table: Bits,
    attribute_count: int,
    min_support: int,
    top: Bits,
    premises: Bits,
    conclusions: Bits,
    budget: Budget,
) -> tuple[Bits, Bits, Counts]: ...
