"""Validated options to datasets: reading, scaling, transforms, redaction and checks."""
