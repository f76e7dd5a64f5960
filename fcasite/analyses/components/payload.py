"""Data for the browser, encoded as classic scripts because `fetch` fails on file:// pages."""

import json

_PREFIX = b"document.currentScript.payload="


def encode_payload(value: object) -> bytes:
    """Encode `value` as a script that passes it to `fcasite.loadPayload`."""
    return _PREFIX + json.dumps(value, separators=(",", ":"), allow_nan=False).encode()
