"""The content of an input file, as a format's reader receives it."""

from dataclasses import dataclass
from functools import cached_property

from fcasite.diagnostics import Diagnostics
from fcasite.formats.encoding import (
    detect_encoding,
    normalize_newlines,
    reject_nul_bytes,
    transcode_to_utf8,
)
from fcasite.formats.model import ReadOptions

_BEGINNING_BYTES = 16_384


@dataclass
class InputDocument:
    """The bytes of an input file, which are decoded when its text is first used."""

    raw: bytes
    """The bytes of the file."""
    extension: str
    """The extension of the file name in lower case, such as ".csv"."""
    options: ReadOptions
    """The options with which the file is read."""
    remarks: Diagnostics
    """Collects the notes and warnings about the file."""

    @cached_property
    def utf8(self) -> bytes:
        """The text in UTF-8, with LF line endings and no byte order mark."""
        is_detected = not self.options.encoding
        utf8 = transcode_to_utf8(self.raw, self._encoding, self.remarks, is_detected=is_detected)
        reject_nul_bytes(utf8)
        return normalize_newlines(utf8)

    @property
    def text(self) -> str:
        """The decoded text, with LF line endings and no byte order mark."""
        return self.utf8.decode()

    def lines(self) -> list[str]:
        """Split the text into lines. Unlike `str.splitlines`, this splits only at newlines.

        Returns:
            Each line without surrounding whitespace, including the empty lines.

        Raises:
            InputError: If the file is binary, or is not valid in its encoding.
        """
        return [line.strip() for line in self.text.removesuffix("\n").split("\n")]

    @cached_property
    def beginning(self) -> str:
        """The first 16 KiB of the text, or "" if the file is binary."""
        return self.utf8[:_BEGINNING_BYTES].decode(errors="ignore") if self._encoding else ""

    @property
    def first_lines(self) -> str:
        """`beginning` without its truncated last line, unless that is the only line."""
        is_complete = len(self.utf8) <= _BEGINNING_BYTES if self.beginning else True
        return self.beginning if is_complete else self.beginning.strip("\n").rsplit("\n", 1)[0]

    @cached_property
    def _encoding(self) -> str | None:
        return self.options.encoding or detect_encoding(self.raw)
