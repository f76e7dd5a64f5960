"""Cell texts with a conventional meaning: true, false or missing.

Readers use these to detect the type of a table, and scales to interpret one column. A reader has
less evidence, so it accepts fewer words. All sets are in lower case unless they say otherwise.
"""

_TRUE = frozenset({"1", "1.0", "true", "yes", "x", "×", "✓", "✔"})
_FALSE = frozenset({"0", "0.0", "false", "no"})

CROSS_MARKS = _TRUE | {"✔️", "1,0", "1.00", "1,00"}
"""In a cross table, the object has the attribute."""
FALSE_MARKS = _FALSE | {"0,0", "0.00", "0,00"}
"""In a cross table, the object explicitly lacks the attribute."""

TRUE_VALUES = _TRUE | {"y", "ja", "wahr", "checked", "selected"}
"""True in a Boolean column of a many-valued table."""
FALSE_VALUES = _FALSE | {"n", "nein", "falsch", "unchecked", "not selected"}
"""False in a Boolean column of a many-valued table."""

BOOLEAN_WORDS = frozenset({"x", "yes", "no", "true", "false"})
"""Words that are Boolean values in any column, and so neither headers nor names."""

_NULLS = frozenset({"?", "N/A", "n/a", "N/a", "NULL", "null", "#N/A"})
_NUMERIC_NULLS = frozenset({"NA", "na", "NaN", "nan", "None", "none", "-", "–", "."})

MISSING_MARKERS = (
    _NULLS
    | {"\\N", "<NA>", "k. A.", "k.A."}
    | {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
    | {"#NV", "#WERT!", "#BEZUG!", "#ZAHL!"}
    | {"Prefer not to answer", "Prefer not to say", "Keine Angabe", "keine Angabe"}
)
"""Case-sensitive. Missing in every column under proposed scales."""
NUMERIC_MISSING_MARKERS = _NUMERIC_NULLS | {"--", "unknown", "Unknown", "missing", "Missing"}
"""Case-sensitive. These can be real values, so they are missing only among numbers."""
PLACEHOLDERS = frozenset(marker.lower() for marker in ("", *_NULLS, *_NUMERIC_NULLS))
"""Cells that a reader skips when it tests whether a row or a column is numeric."""
