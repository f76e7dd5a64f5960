from fcasite._core.arrays import Bits, Counts, Indices
from fcasite._core.budget import Budget
from fcasite._core.hitting_sets import HittingSetSearch
from fcasite._core.relation import EncodedRelation

class DeterminantSearch(HittingSetSearch):
    def __init__(
        self, relation: EncodedRelation, target: Indices, max_size: int, budget: Budget
    ) -> None: ...
    def get_difference_sets(self) -> Bits: ...
    def compute_partition(self, column: int) -> Indices: ...
    def sum_undetermined_weights(
        self, starts: Counts, members: Indices, weights: Indices
    ) -> Counts: ...

class ApproximateDeterminantSearch(DeterminantSearch):
    def __init__(
        self,
        relation: EncodedRelation,
        target: Indices,
        max_size: int,
        budget: Budget,
        max_exceptions: int,
    ) -> None: ...
    def get_exception_counts(self) -> Indices: ...
