"""The project's Markdown pages, and the results that they embed."""
