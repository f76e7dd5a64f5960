"""Interpretation of rows of cells, from any format, as a cross table or a many-valued table."""
