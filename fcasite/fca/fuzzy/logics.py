"""The logics in which degrees combine."""

import re
from typing import Literal

import numpy as np

from fcasite._core.arrays import Counts
from fcasite.errors import InputError, Problem

Logic = Literal["goedel", "lukasiewicz"]

_LOGIC_PATTERNS: dict[Logic, str] = {"goedel": "g(ö|oe?)del", "lukasiewicz": "[lł]ukasiewicz"}


def parse_logic(name: str) -> Logic:
    """The logic that a user means."""
    for logic, pattern in _LOGIC_PATTERNS.items():
        if re.fullmatch(pattern, name.strip().casefold()):
            return logic
    cause = f'There is no logic "{name}".'
    if name.strip().casefold() in ("product", "goguen"):
        cause = "Product logic has no finite chain of grades: ½ · ½ · ½ … gives ever new ones."
    raise InputError(Problem(cause, "Use goedel or lukasiewicz."))


def apply_t_norm(logic: Logic | None, grade: int, grades: Counts, top_level: int) -> Counts:
    """The t-norm a ⊗ b, on indices in a chain. At the top grade all logics agree."""
    return (
        np.maximum(grade + grades - top_level, 0)
        if logic == "lukasiewicz"
        else grades.clip(max=grade)
    )
