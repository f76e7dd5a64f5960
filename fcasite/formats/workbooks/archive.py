"""The members of an xlsx or xlsb archive, and the records of the binary ones."""

import posixpath
import re
import struct
from collections.abc import Iterator
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

XML_ATTRIBUTE = re.compile(rb"""([\w-]+)\s*=\s*["']([^"']*)""")
"""Captures an attribute's name without its namespace prefix, and its value."""

_XLSB_SHEET = 156


def find_workbook_member(archive: ZipFile) -> str | None:
    """The name of the member that lists the sheets. None for an ods file."""
    return find_related_member(archive, "", "Type", "/officeDocument")


def find_sheet_member(archive: ZipFile, sheet_name: str) -> str | None:
    """The name of the member that holds the sheet's cells. None for an ods file."""
    if (workbook := find_workbook_member(archive)) is None:
        return None
    content = archive.read(workbook)
    if workbook.endswith(".bin"):
        name = sheet_name.encode("utf-16le")
        suffix = struct.pack("<I", len(name) // 2) + name
        identifiers = [
            record[12 : -len(suffix)].decode("utf-16le")
            for record_type, record in iterate_records(content)
            if record_type == _XLSB_SHEET and record.endswith(suffix)
        ]
    else:
        identifiers = [
            value
            for entry in fromstring(content).iterfind("{*}sheets/{*}sheet")
            for key, value in entry.items()
            if entry.get("name") == sheet_name and key.endswith("}id")
        ]
    return find_related_member(archive, workbook, "Id", identifiers[0]) if identifiers else None


def read_styles_member(archive: ZipFile) -> bytes:
    """The content of the member that defines the cell styles; empty if there is none."""
    member = find_related_member(archive, find_workbook_member(archive) or "", "Type", "/styles")
    return archive.read(member) if member else b""


def find_related_member(archive: ZipFile, source: str, key: str, value: str) -> str | None:
    """The target of the relationship of the member `source` whose attribute `key` is `value`.

    A `value` that starts with a slash matches the end of a URI. Member names ignore case.
    """
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    directory, name = posixpath.split(source.lower().replace("\\", "/"))
    listing = members.get(posixpath.join(directory, "_rels", f"{name}.rels"))
    for relationship in fromstring(archive.read(listing)) if listing else ():
        actual = relationship.get(key, "")
        if actual == value or (value.startswith("/") and actual.endswith(value)):
            target = relationship.get("Target", "").lower()
            path = posixpath.normpath(posixpath.join(directory, target)).lstrip("/")
            return members.get(path) or members.get(target)
    return None


def iterate_records(content: bytes) -> Iterator[tuple[int, bytes]]:
    """The type and the data of each record in a member of an xlsb archive."""
    offset = 0
    while offset < len(content):
        record_type, offset = _read_varint(content, offset)
        size, offset = _read_varint(content, offset)
        yield record_type, content[offset : (offset := offset + size)]


def _read_varint(content: bytes, offset: int) -> tuple[int, int]:
    """An integer written in bytes of seven bits, and the offset after it."""
    if content[offset] < 128:
        return content[offset], offset + 1
    high_bits, end = _read_varint(content, offset + 1)
    return content[offset] - 128 + 128 * high_bits, end
