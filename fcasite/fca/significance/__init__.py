"""Significance tests, and the search for significant subgroups and rules."""
