"""Detection of a file's character encoding, and transcoding to UTF-8."""

import codecs
import re
from collections import deque
from collections.abc import Iterator

from fcasite.diagnostics import Diagnostics
from fcasite.errors import MAX_LISTED_ITEMS, format_names, make_input_error, quote_text

_BLOCK_BYTES = 1 << 19
_SET_ENCODING_HINT = "Save the file as UTF-8, or set `encoding:`, for example to windows-1252."


def detect_encoding(raw: bytes) -> str | None:
    """The encoding of `raw`, or None if it is binary data."""
    import chardet

    return chardet.detect(
        raw,
        max_bytes=(_find_first_non_ascii_block(raw) + 2) * _BLOCK_BYTES,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )["encoding"]


def transcode_to_utf8(
    raw: bytes, encoding: str | None, diagnostics: Diagnostics, *, is_detected: bool
) -> bytes:
    """`raw` in UTF-8 without a byte order mark. A detected legacy `encoding` adds a warning."""
    if encoding is None:
        raise make_input_error("This is not a text file.", _SET_ENCODING_HINT)
    try:
        codec = codecs.lookup(encoding).name
        if _is_utf8(raw, codec):
            return raw.removeprefix(codecs.BOM_UTF8)
        text = raw.decode(encoding)
    except LookupError:
        fix = "Common encodings are utf-8, utf-16 and windows-1252."
        raise make_input_error(f"Unknown encoding {quote_text(encoding)}.", fix) from None
    except UnicodeError as error:
        cause = f"This line is not valid {encoding}."
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise make_input_error(cause, _SET_ENCODING_HINT, line) from None
    if is_detected and not codec.startswith("utf"):
        _warn_about_detected_encoding(text, encoding, diagnostics)
    return text.encode(errors="replace").removeprefix(codecs.BOM_UTF8)


def reject_nul_bytes(utf8: bytes) -> None:
    if b"\0" in utf8:
        cause = "This line contains a NUL, so the file is corrupt or in another encoding."
        raise make_input_error(cause, _SET_ENCODING_HINT, utf8.count(b"\n", 0, utf8.index(0)) + 1)


def normalize_newlines(utf8: bytes) -> bytes:
    """`utf8` with each line ending replaced by LF."""
    if b"\r" not in utf8:
        return utf8
    if b"\r" not in (without_crlf := utf8.replace(b"\r\n", b"\n")):
        return without_crlf
    # Python's csv module, misused on Windows, ends lines with CR CR LF.
    return utf8.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _warn_about_detected_encoding(text: str, encoding: str, diagnostics: Diagnostics) -> None:
    """Quote a word for each non-ASCII character, since any of them may be decoded wrongly."""
    characters = list(dict.fromkeys(re.sub(r"[\0-\x7f]+", "", text)))[:MAX_LISTED_ITEMS]
    if not characters:
        return
    words = dict.fromkeys(_extract_word(text, text.index(character)) for character in characters)
    diagnostics.add_warning(
        f"The file is not Unicode, so its encoding is a guess: {encoding},"
        f" which gives {format_names(list(words))}.",
        "Set `encoding:` to confirm or correct it.",
        text.count("\n", 0, text.index(characters[0])) + 1,
    )


def _iterate_blocks(raw: bytes) -> Iterator[bytes]:
    return (raw[offset : offset + _BLOCK_BYTES] for offset in range(0, len(raw), _BLOCK_BYTES))


def _find_first_non_ascii_block(raw: bytes) -> int:
    """The index of the first block with a non-ASCII byte, which chardet must scan, or 0.

    Scanning all of a large file would add a third to its read time.
    """
    blocks = enumerate(_iterate_blocks(raw))
    return next((index for index, block in blocks if not block.isascii()), 0)


def _is_utf8(raw: bytes, codec: str) -> bool:
    """Whether `raw` needs no transcoding. One decoded string could take four times its memory."""
    if not codec.startswith("utf-8"):
        return codec == "cp1252" and raw.isascii()
    try:
        deque(codecs.iterdecode(_iterate_blocks(raw), "utf-8"), 0)
    except UnicodeError:
        return False
    return True


def _extract_word(text: str, offset: int) -> str:
    prefix = re.split(r"\W", text[max(0, offset - 20) : offset])[-1]
    return prefix + text[offset] + re.split(r"\W", text[offset + 1 : offset + 20])[0]
