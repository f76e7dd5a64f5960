from fcasite._core.arrays import Bits, Counts
from fcasite._core.budget import Budget
from fcasite._core.hitting_sets import HittingSetSearch

class ProperPremiseSearch(HittingSetSearch):
    def __init__(
        self,
        rows: Bits,
        columns: Bits,
        supporting_objects: Bits,
        counterexamples: Bits,
        min_support: int,
        max_size: int,
        budget: Budget,
    ) -> None: ...

class GeneratorSearch(HittingSetSearch):
    def __init__(
        self,
        rows: Bits,
        columns: Bits,
        supporting_objects: Bits,
        min_support: int,
        max_size: int,
        budget: Budget,
    ) -> None: ...

def count_common_objects(extents: Bits, columns: Bits) -> Counts: ...
