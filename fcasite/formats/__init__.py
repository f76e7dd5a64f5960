"""Readers and writers of contexts, tables and rules, one module per file format."""
