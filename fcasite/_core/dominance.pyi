from fcasite._core.arrays import Indices
from fcasite._core.budget import Budget
from fcasite._core.hitting_sets import HittingSetSearch

class OrderDeterminantSearch(HittingSetSearch):
    def __init__(self, ranks: Indices, target: Indices, max_size: int, budget: Budget) -> None: ...
