"""The definition of a file format, built in or provided by an extension."""

from collections.abc import Callable
from dataclasses import dataclass

from fcasite.fca.context import Context
from fcasite.formats.input_document import InputDocument
from fcasite.formats.sheets.grid import CellGrid
from fcasite.formats.sheets.sheet import Sheet

ParsedContent = Context | CellGrid | Sheet
"""A context, rows whose header is still to be detected, or named columns."""


@dataclass(frozen=True)
class Format:
    """A file format of contexts or tables, with a reader, a writer or both."""

    name: str
    """The name that selects the format in `format:`, `--from` and `--to`."""
    extensions: tuple[str, ...]
    """The file extensions in lower case, such as ".csv"."""
    read: Callable[[InputDocument], ParsedContent] | None = None
    """Parses a document, and raises `InputError` if it is invalid."""
    write: Callable[[Context], str] | None = None
    """Returns the text of a file that contains the context."""
    signature: Callable[[InputDocument], object] = lambda document: False
    """True if the document's beginning identifies this format. It overrides the extension."""
    resembles: Callable[[InputDocument], object] = lambda document: False
    """True if the document's beginning could be in this format. Used if no signature matches."""
    preserves_incidence: bool = False
    """Whether `write` can lose only names, so that the round-trip check may skip the crosses."""
