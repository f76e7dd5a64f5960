"""Attribute exploration from Python."""

import os
from pathlib import Path

from fcasite._core.budget import Budget
from fcasite.fca.context import Context
from fcasite.fca.exploration.session import Expert, Exploration
from fcasite.fca.implications import Background
from fcasite.project.answers import attach_answer_file


def explore(
    context: Context,
    expert: Expert | None = None,
    *,
    background: Background = (),
    answers: str | os.PathLike[str] | None = None,
    budget: Budget | int | None = None,
) -> Exploration:
    """Start or resume an attribute exploration.

    Args:
        context: The initial examples.
        expert: A function that is called with each question. It returns True if the rule holds in
            general, a counterexample as `(name, attributes)`, or None to leave the question open.
            Without it, answer through the result's `confirm` and `refute`.
        background: Rules that are known to hold, such as `"a, b -> c"`.
        answers: The path of a file to resume from, and to save each answer to.
        budget: The maximum number of steps, or None for no limit.

    Returns:
        The exploration, with the answers of `answers` and `expert` applied.

    Raises:
        InputError: If `background` or an answer is invalid, or contradicts the examples.
        BudgetExceeded: If the exploration needs more steps than `budget`.
    """
    exploration = Exploration(context, background, budget=budget)
    if answers is not None:
        attach_answer_file(exploration, Path(answers))
    if expert:
        exploration.run(expert)
    return exploration
