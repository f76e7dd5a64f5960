"""Step budgets, and restricting a computation until it is within its budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from fcasite._core.budget import Budget
from fcasite.errors import BudgetExceeded

T = TypeVar("T")

DECLARED_STEPS = 10_000_000_000
"""The default budget of an analysis that the project declares."""
AUTOMATIC_STEPS = 2_000_000_000
"""The budget of an automatic analysis, which is one that the project does not declare."""

_BISECTION_ATTEMPTS = 6


@dataclass(frozen=True)
class Work:
    """The step limit of one analysis, and whether it may restrict its result to meet it."""

    steps: int = DECLARED_STEPS
    may_narrow: bool = False
    progress: Callable[[int], object] | None = None

    def budget(self) -> Budget:
        """Create the budget for one computation.

        Returns:
            A new `Budget` of `steps` steps that reports to `progress`.
        """
        return Budget(self.steps, self.progress)

    def run_within_budget(
        self, compute: Callable[[int, Budget], T], min_level: int, max_level: int
    ) -> T:
        """Call `compute` at `min_level` or, if `may_narrow`, at a low level that is within budget.

        A level is a restriction such as a minimum support: a higher level needs fewer steps. The
        search for a level spends about one more budget. `max_level` must always be cheap.

        Raises:
            BudgetExceeded: If `min_level` exceeds the budget and `may_narrow` is false.
        """
        try:
            return compute(min_level, self.budget())
        except BudgetExceeded:
            if not self.may_narrow:
                raise
        failing_level, passing_level, result = min_level, max_level, None
        for attempt in count():
            if (
                attempt < _BISECTION_ATTEMPTS
            ):  # Work falls steeply with the level, so bisect its logarithm.
                level = math.isqrt(failing_level * passing_level)
            elif result is None:  # Every attempt failed, so try near `max_level`.
                level = passing_level - max(1, (passing_level - failing_level) // 8)
            else:
                break
            if (level := max(level, failing_level + 1)) >= passing_level:
                break
            try:
                result, passing_level = (
                    compute(level, Budget(self.steps // _BISECTION_ATTEMPTS, self.progress)),
                    level,
                )
            except BudgetExceeded:
                failing_level = level
        return compute(max_level, Budget()) if result is None else result
