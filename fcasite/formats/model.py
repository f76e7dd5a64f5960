"""The options and the result of reading a source."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from fcasite.diagnostics import Diagnostics
from fcasite.errors import make_input_error
from fcasite.fca.context import Context
from fcasite.fca.tables.table import Table

Kind = Literal["cross", "many-valued", "degrees", "pairs", "baskets"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Unknown = bool | Literal["keep"]
HiddenRows = Literal["include", "skip"]
HIDDEN_ROWS: tuple[HiddenRows, ...] = get_args(HiddenRows)


def parse_unknown(value: object) -> Unknown:
    """Parse the option `unknown` from a project file or the command line."""
    word = str(value).lower()
    if word == "keep":
        return "keep"
    if word in ("yes", "y", "true", "t", "on", "1"):
        return True
    if word in ("no", "n", "false", "f", "off", "0"):
        return False
    raise ValueError(f'`unknown` is "{value}". Expected yes, no or keep.')


@dataclass(frozen=True)
class ReadOptions:
    """How to read a source. An option that is None is detected from the source."""

    format: str | None = None
    kind: Kind | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | Sequence[int] | None = None
    """The line that names the columns, from 1, or several such lines; 0 if none does."""
    sheet: str | None = None
    """The sheet of a workbook, or the context of a ConExp file, by name or by number from 1."""
    objects: str | None = None
    """The column that names the rows."""
    attributes: str | None = None
    """In a table of pairs, the column that names the attributes."""
    unknown: Unknown | None = None
    """Whether `?` or NaN in a cross table is a cross; "keep" makes it an unknown cell."""
    hidden_rows: HiddenRows | None = None
    """Whether the hidden rows of a workbook's sheet are read."""
    named_columns: tuple[str, ...] | None = None
    """The columns that a project names, which are read even if a workbook hides them."""

    def __post_init__(self) -> None:
        # Column names are text, but the label of a data frame's column can be an integer.
        for option in ("objects", "attributes"):
            if (label := getattr(self, option)) is not None:
                object.__setattr__(self, option, str(label))
        if self.kind not in (None, *KINDS):
            fix = f"Expected one of {', '.join(KINDS)}."
            raise make_input_error(f'`kind` is "{self.kind}".', fix)
        if self.unknown not in (None, True, False, "keep"):
            fix = 'Expected True, False or "keep".'
            raise make_input_error(f"`unknown` is {self.unknown!r}.", fix)
        if self.hidden_rows not in (None, *HIDDEN_ROWS):
            cause = f"`hidden_rows` is {self.hidden_rows!r}."
            raise make_input_error(cause, 'Expected "include" or "skip".')
        if self.attributes is not None and self.kind != "pairs":
            cause = "`attributes` is only valid for a table of pairs."
            raise make_input_error(cause, "Set `kind:` to pairs, or select with `columns:`.")
        lines = self.header_lines or ()
        if not all(isinstance(line, int) and line > 0 for line in lines) or (
            list(lines) != sorted(set(lines))
        ):
            fix = "Give the header's line, its lines in ascending order, or 0 if there is none."
            raise make_input_error(f"`header_row` is {self.header_row}.", fix)

    @property
    def header_lines(self) -> tuple[int, ...] | None:
        """The lines that `header_row` names: empty for 0, and None if it is not set."""
        if isinstance(self.header_row, int):
            return (self.header_row,) if self.header_row else ()
        return None if self.header_row is None else tuple(self.header_row)


@dataclass(frozen=True)
class InlineText:
    """The content of a file, passed instead of its path."""

    content: str


@dataclass(frozen=True)
class ReadResult:
    """The data of a source, and how it was read."""

    kind: Kind
    data: Context | Table
    """A table for the kinds "many-valued" and "degrees", else a context."""
    objects: tuple[str, ...] | None = None
    """The unique names of a table's rows, or None if they are numbered."""
    object_column: str | None = None
    """The column of the table that those names come from."""
    format: str = ""
    diagnostics: Diagnostics = field(default_factory=Diagnostics)
    """The notes and warnings about the source."""
    delimiter: str | None = None
    """The delimiter of a text table with several columns; None for any other source."""
