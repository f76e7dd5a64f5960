"""Parsing JSON and JSON Lines. Numbers may be names, so they stay text, as typed."""

import json
import re
from typing import Any

from fcasite.errors import make_input_error, quote_text
from fcasite.formats.input_document import InputDocument
from fcasite.formats.interrupts import use_default_sigint_handler
from fcasite.formats.limits import NESTING, TREE_BYTES

LINES_EXTENSIONS = (".jsonl", ".ndjson")

_WHITESPACE = re.compile(r"\s*")
_SURROGATE_ESCAPES = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


@use_default_sigint_handler()
def parse_json(document: InputDocument) -> Any:
    """The value in `document`, or the list of its values if it is JSON Lines."""
    TREE_BYTES.check_amount(len(document.raw))
    text = document.text
    decoder = json.JSONDecoder(
        parse_int=str,
        parse_float=str,
        parse_constant=lambda constant: None if constant == "NaN" else constant,
        object_pairs_hook=_build_mapping,
    )
    values: list[Any] = []
    offset = _skip_whitespace(text, 0)
    try:
        while offset < len(text) or not values:
            value, end = decoder.raw_decode(text, offset)
            values.append(value)
            offset = _skip_whitespace(text, end)
    except json.JSONDecodeError as error:
        raise make_input_error(f"This is not JSON: {error.msg}.", line=error.lineno) from None
    except RecursionError:
        raise make_input_error(
            "This JSON is nested too deeply to be a context.", NESTING.fix
        ) from None
    for escape in _SURROGATE_ESCAPES.finditer(text if "\\u" in text else ""):
        if escape[1]:
            line = text.count("\n", 0, escape.start()) + 1
            raise make_input_error(f"{escape[1]} is half of a surrogate pair.", NESTING.fix, line)
    is_one_record = document.extension in LINES_EXTENSIONS and isinstance(values[0], dict)
    return values if len(values) > 1 or is_one_record else values[0]


def _skip_whitespace(text: str, offset: int) -> int:
    whitespace = _WHITESPACE.match(text, offset)
    return whitespace.end() if whitespace else offset


def _build_mapping(members: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(members)
    if len(mapping) < len(members):
        for key, value in members:
            if mapping[key] is not value:
                raise make_input_error(
                    f"The key {quote_text(key)} occurs twice in one object.", "Remove one of them."
                )
    return mapping
