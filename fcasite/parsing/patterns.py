"""Regular expressions that classify a cell without parsing it. Use them with `fullmatch`."""

import re

PLAIN_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
"""An integer or a decimal with either decimal mark, and no grouping, unit or exponent."""
FRACTIONAL_NUMBER = re.compile(r"-?\d*[.,]\d+")
"""A number with a decimal mark."""
NUMERIC_CELL = re.compile(r"[-+−<>(]?[$€£₹]? ?[.,]?\d[\d.,:/' -]*([eE][-+]?\d+)? ?[%$€£)]?")
"""A number, an amount, a date or a time, in any locale."""
