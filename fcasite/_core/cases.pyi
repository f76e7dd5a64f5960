from enum import IntEnum

from fcasite._core.arrays import Bits, Indices
from fcasite._core.budget import Budget
from fcasite._core.chaining import ForwardChainer

class ProofOutcome(IntEnum):
    REFUTED = 0
    PROVED = 1
    UNDECIDED = 2

class CaseSplitter(ForwardChainer):
    def __init__(
        self,
        premises: Bits,
        conclusions: Bits,
        scales: Bits,
        cases: Bits,
        starts: Indices,
        budget: Budget,
    ) -> None: ...
    def drop_if_entailed(self, rule: int, max_splits: int) -> ProofOutcome: ...
    def activate_rules(self, rules: Indices) -> None: ...
