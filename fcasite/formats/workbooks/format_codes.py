"""Excel's number format codes, such as `0.0%` and `#,##0.00 [$€-407]`."""

import re
from collections.abc import Iterable, Mapping

from fcasite.fca.tables.number_format import NumberFormat

BLANK_NUMBERS = NumberFormat(integer_digits=0)
"""Sentinel for a format that displays text but no number, such as `;;`."""
BLANK_VALUES = NumberFormat(integer_digits=-1)
"""Sentinel for a format that displays nothing, such as `;;;`."""

_EMPTY_SECTION = r'(?:\s|"\s*"|\\ |_.|\* |\[[A-Za-z]{3,}\d*\])*+'
_BLANK_CODE = re.compile(
    rf"{_EMPTY_SECTION}(?:;{_EMPTY_SECTION}){{0,2}}|(?:{_EMPTY_SECTION};){{3}}(?P<text>.*)"
)
_BUILTIN_CODES = {2: "0.00", 9: "0%", 10: "0.00%"}
_BUILTIN_CODES |= dict.fromkeys((3, 37, 38, 41), "#,##0")
_BUILTIN_CODES |= dict.fromkeys((4, 39, 40, 43), "#,##0.00")
_AFFIX_TOKEN = r'"[^"]*"|\\.|[_*].|\[[$A-Za-z][^\]]*\]|[^\w#?.,;@/"\\\[*]'
_FIRST_SECTION = re.compile(
    rf"(?P<prefix>(?:{_AFFIX_TOKEN})*+)"
    r"(?P<integer>[#?0]++(?:,[#?0]++)*+)(?:\.(?P<fraction>0*+)[#?]*+)?"
    rf"(?P<suffix>(?:{_AFFIX_TOKEN})*+)(?:;|$)"
)


def resolve_styles(format_ids: Iterable[int], codes: Mapping[int, str]) -> dict[int, NumberFormat]:
    """The number format of each cell style that has one, by the style's index.

    Args:
        format_ids: The format identifier of each cell style.
        codes: The format codes that the workbook defines, by identifier.
    """
    formats = {key: parse_format_code(code) for key, code in {**_BUILTIN_CODES, **codes}.items()}
    return {
        index: number_format
        for index, key in enumerate(format_ids)
        if (number_format := formats.get(key))
    }


def parse_format_code(code: str) -> NumberFormat | None:
    """None for a code of dates, fractions, exponents, conditions or scaled numbers."""
    if code and (blank := _BLANK_CODE.fullmatch(code)):
        displays_text = blank["text"] is None or "@" in blank["text"]
        return BLANK_NUMBERS if displays_text else BLANK_VALUES
    if not (section := _FIRST_SECTION.match(code)):
        return None
    prefix, suffix = (re.findall(_AFFIX_TOKEN, section[name]) for name in ("prefix", "suffix"))
    number_format = NumberFormat(
        prefix="".join(map(_render_token, prefix)).lstrip(),
        suffix="".join(map(_render_token, suffix)).rstrip(),
        decimal_count=len(section["fraction"] or ""),
        integer_digits=max(1, section["integer"].count("0")),
        grouped="," in section["integer"],
        percent="%" in prefix + suffix,
    )
    return None if number_format == NumberFormat() else number_format


def _render_token(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":  # A colour, a padding or a fill character.
        return ""
    return token[1:-1] if token[0] == '"' else token[-1]
