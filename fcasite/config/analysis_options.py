"""The options and value types that all analysis types have in common."""

from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from fcasite.fca.support import parse_fraction, resolve_min_support
from fcasite.options import Options

_MAX_STEPS = Decimal(2**62)


def _validate_support(value: object) -> str:
    resolve_min_support(str(value), 0)
    return str(value)


def _parse_proportion(value: object) -> float:
    return float(parse_fraction(str(value)))


def _parse_steps(value: object) -> int:
    with suppress(InvalidOperation):
        steps = Decimal(str(value).replace(",", ""))
        if steps.is_finite() and steps >= 1 and steps == steps.to_integral_value():
            return int(min(steps, _MAX_STEPS))
    raise ValueError(f'"{value}" is not a number of steps. Write it as 5000000 or as 5e6.')


Support = Annotated[str, BeforeValidator(_validate_support, json_schema_input_type=float | str)]
"""A number of objects (`2`) or a fraction of them (`20%`, `0.2`), for `resolve_min_support`."""

Proportion = Annotated[
    float, BeforeValidator(_parse_proportion, json_schema_input_type=float | str)
]
"""A fraction from 0 to 1, written `80%` or `0.8`."""

Steps = Annotated[int, BeforeValidator(_parse_steps, json_schema_input_type=float | str)]
"""A budget, written `5000000`, `5_000_000` or `5e6`."""


class AnalysisOptions(Options):
    """The base class of each analysis type's options."""

    fuzzy: ClassVar[bool] = False
    """Whether the analysis type supports fuzzy contexts."""

    needs_degrees: ClassVar[bool] = False
    """Whether the context is read as degrees, unless it sets another `kind`."""

    type: str
    """The type of analysis."""
    context: str = ""
    """The name of the context to analyse. Optional if the project has only one."""
    title: str | None = None
    """The heading of the analysis's page."""
    description: str | None = None
    """A sentence or two for the top of its page."""
