"""The questions and answers of an exploration."""

from collections.abc import Iterable
from dataclasses import dataclass

from fcasite.fca.rules.syntax import NEVER, Rule


@dataclass(frozen=True, slots=True)
class Question(Rule):
    """A rule that holds for all examples so far. Does it hold in general?"""

    support: float
    """How many of the examples have the premise."""

    @property
    def never(self) -> bool:
        """Whether the question is that the premise never occurs. The conclusion then is ⊥."""
        return self.conclusion == (NEVER,)

    def refuted_by(self, attributes: Iterable[str]) -> bool:
        """Test a candidate counterexample.

        Args:
            attributes: All attributes of the candidate.

        Returns:
            Whether `attributes` contains the premise but not the conclusion.
        """
        attribute_set = set(attributes)
        return attribute_set.issuperset(self.premise) and not attribute_set.issuperset(
            self.conclusion
        )


@dataclass(frozen=True, slots=True)
class Counterexample:
    """An object with all of its attributes."""

    name: str
    attributes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """A rule that is confirmed or, if it has a counterexample, refuted."""

    rule: Rule
    counterexample: Counterexample | None = None
    note: str = ""
    """The expert's reason."""
