"""The typed cells of spreadsheets and frames, as text."""

from datetime import datetime, time
from decimal import Decimal

import numpy as np

_MAX_DECIMAL_EXPONENT = 100


def format_cell_value(value: object) -> str:
    """`value` as a spreadsheet displays it: `1` for `1.0`, and a date without a midnight time."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float):
        if value.is_integer() and abs(value) < 1e16:
            return str(int(value))
        return "NaN" if value != value else str(value)
    if isinstance(value, np.floating):
        # `str` gives the shortest digits for the value's own precision, which `float` does not.
        return format_cell_value(float(str(value)))
    if isinstance(value, Decimal) and abs(value.adjusted()) < _MAX_DECIMAL_EXPONENT:
        digits = f"{value:f}"
        return digits.rstrip("0").removesuffix(".") if "." in digits else digits
    if isinstance(value, datetime) and value.time() == time() and value.tzinfo is None:
        return value.date().isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(value)
