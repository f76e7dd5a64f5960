"""The bundled font and its text metrics."""

import json
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal, get_args

FontFace = Literal["regular", "italic"]

FAMILY = "Fcasite Sans"
SIZE = 13
"""In pixels, like the three constants below."""
ASCENT = 11.5
DESCENT = 3.5
LINE_HEIGHT = 14

_FONT_DIRECTORY = Path(__file__).parent / "fonts"
WEB_FONTS = {
    f"fcasite-{face}.woff2": _FONT_DIRECTORY / f"{face}.woff2" for face in get_args(FontFace)
}
"""The font files that a page with a diagram loads, by published file name."""
DESKTOP_FONTS = [_FONT_DIRECTORY / f"{face}.ttf" for face in get_args(FontFace)]


def render_font_faces(get_url: Callable[[str], str]) -> str:
    """Render the `@font-face` rules. `get_url` maps a key of `WEB_FONTS` to its URL."""
    return "".join(
        f'@font-face{{font-family:"{FAMILY}";font-style:{style};src:url({get_url(name)})}}\n'
        for name, style in zip(WEB_FONTS, ("normal", "italic"), strict=True)
    )


def has_glyphs(text: str) -> bool:
    """Whether the bundled font has a glyph for every character of `text`."""
    return _load_glyph_widths()["regular"].keys() >= set(text)


def measure_width(text: str, face: FontFace) -> float:
    """The width of `text` in pixels. The width of a missing glyph is overestimated."""
    widths = _load_glyph_widths()[face]
    return SIZE * sum(widths.get(char) or _estimate_glyph_width(char) for char in text) / 1000


@cache
def _load_glyph_widths() -> dict[FontFace, dict[str, int]]:
    widths: dict[FontFace, dict[str, int]] = json.loads(
        (_FONT_DIRECTORY / "widths.json").read_bytes()
    )
    return widths


def _estimate_glyph_width(char: str) -> int:
    category = unicodedata.category(char)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":  # pictographs
        return 1400
    return 1050 if unicodedata.east_asian_width(char) in "WF" or category == "Sm" else 850
