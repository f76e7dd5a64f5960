"""Cell text to numbers, dates and ranges. This package knows nothing of tables or scales."""
