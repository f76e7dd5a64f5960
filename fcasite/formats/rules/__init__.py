"""Readers and writers of rules, one module per file format."""
