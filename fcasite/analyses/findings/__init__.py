"""The findings of a dataset: significant rules, restated columns, and their sentences."""
