"""Rendering of analysis results and Markdown pages to the files of a site, in memory."""
