from fcasite._core.arrays import Bits
from fcasite._core.budget import Budget
from fcasite._core.chaining import ForwardChainer
from fcasite._core.hitting_sets import HittingSetSearch

class RuleKeySearch(HittingSetSearch):
    def __init__(
        self, rules: ForwardChainer, attribute_count: int, goal: Bits, budget: Budget
    ) -> None: ...
