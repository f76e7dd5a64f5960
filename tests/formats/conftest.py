import pytest
from reading_files import format_problems, read_error, read_file

from fcasite.formats.context_io import save_context

__all__ = ["read_error", "read_file", "write_file"]


@pytest.fixture
def write_file(tmp_path):
    """A function that saves a context, and returns the file's text and the warnings as text."""

    def write_file(context, format):
        path = tmp_path / "output"
        diagnostics = save_context(context, path, format)
        return path.read_text(encoding="utf-8"), format_problems(diagnostics.warnings)

    return write_file
