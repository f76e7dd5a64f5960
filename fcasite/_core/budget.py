"""A deterministic limit on the work of a computation."""

import threading
from collections.abc import Callable

from fcasite.errors import BudgetExceeded

STEPS_PER_STORED_WORD = 200
"""The steps charged for each word of a rule in a NumPy array, so that a budget bounds memory."""


class Budget:
    """Counts the steps of one or more computations, and stops them at a limit.

    A step is about one operation on a machine word; stored results are also charged. The count
    depends only on the input, never on the clock or the number of threads.

    Args:
        steps: The maximum number of steps, or None for no limit.
        progress: A callback that periodically receives `spent`. It may be called on any thread.

    Attributes:
        steps: The maximum number of steps, or None.
        spent: The number of steps counted so far.
    """

    def __init__(
        self, steps: int | None = None, progress: Callable[[int], object] | None = None
    ) -> None:
        self.steps = steps
        self.spent = 0
        self._progress = progress
        self._lock = threading.Lock()

    @staticmethod
    def of(budget: "Budget | int | None") -> "Budget":
        """Convert the `budget` argument of a computation to a `Budget`.

        Args:
            budget: A `Budget`, a maximum number of steps, or None for no limit.

        Returns:
            `budget` itself if it is a `Budget`, or else a new one with that limit.
        """
        return budget if isinstance(budget, Budget) else Budget(budget)

    def spend(self, steps: int) -> None:
        """Add steps to `spent`, and call the progress callback.

        Kernels call this periodically, which also lets Python raise `KeyboardInterrupt`.

        Args:
            steps: The number of steps since the previous call.

        Raises:
            BudgetExceeded: If `spent` exceeds the limit.
        """
        with self._lock:
            self.spent += steps
            if self.steps is not None and self.spent > self.steps:
                raise BudgetExceeded(self.steps)
            if self._progress is not None:
                self._progress(self.spent)
