"""Generate the files of this directory from Adobe's Source Sans 3 (npm: source-sans 3.52).

    python subset.py TTF_DIRECTORY

It needs fonttools and brotli. Kerning and ligatures are dropped, so that a text is as wide as
the sum of its characters. The licence reserves the name "Source", so the subset has another.
"""

import json
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FAMILY = "Fcasite Sans"
SOURCES = {"Regular": "SourceSans3-Regular.ttf", "Italic": "SourceSans3-It.ttf"}
# Latin, Greek, Cyrillic, punctuation, currencies, fractions, arrows and operators.
CHARACTERS = "20-17F,218-21B,384-3CE,400-45F,490-491,1E9E,2010-2044,20AC,2122,2150-22FF"


def write_subset(source: Path, face: str, output_directory: Path) -> dict[str, int]:
    """Write one face, and return its widths in thousandths of an em."""
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(layout_features=[], hinting=False, name_IDs=[0, 2, 13, 14])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)
    # Tight vertical metrics let labels be placed close to their nodes.
    metrics = font["OS/2"]
    font["hhea"].ascent = metrics.sTypoAscender = metrics.usWinAscent = 860
    font["hhea"].descent = metrics.sTypoDescender = -240
    metrics.usWinDescent = 240
    full_name = f"{FAMILY.replace(' ', '')}-{face}"
    for name_id, name in {1: FAMILY, 3: full_name, 4: f"{FAMILY} {face}", 6: full_name}.items():
        font["name"].setName(name, name_id, 3, 1, 0x409)
    font.save(output_directory / f"{face.lower()}.ttf")
    font.flavor = "woff2"
    font.save(output_directory / f"{face.lower()}.woff2")
    return {chr(code): font["hmtx"][glyph][0] for code, glyph in font.getBestCmap().items()}


if __name__ == "__main__":
    font_directory = Path(__file__).parent
    widths = {
        face.lower(): write_subset(Path(sys.argv[1], name), face, font_directory)
        for face, name in SOURCES.items()
    }
    (font_directory / "widths.json").write_text(
        json.dumps(widths, ensure_ascii=False) + "\n", "utf-8"
    )
