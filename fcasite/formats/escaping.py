"""Escaping of user-supplied text for spreadsheets and LaTeX."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

# Leading apostrophes match too, so that escaping is reversible.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_NEEDS_QUOTES = re.compile(r'[",;\t|\r\n]')

_TO_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    # After \\ or \item, a bare bracket or star would be read as an argument.
    | {character: "{" + character + "}" for character in "[]*"}
    | {
        sign: r"\ensuremath{\frac{" + normalize("NFKC", sign).replace("⁄", "}{") + "}}"
        for sign in "⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
    }
    | {chr(code): " " for code in (*range(32), 127)}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "≥": r"\ensuremath{\geq}",
        "≤": r"\ensuremath{\leq}",
        "≠": r"\ensuremath{\neq}",
        "→": r"\ensuremath{\rightarrow}",
        "×": r"\ensuremath{\times}",
        "−": r"\ensuremath{-}",
        "∅": r"\ensuremath{\emptyset}",
        "∞": r"\ensuremath{\infty}",
        "⊥": r"\ensuremath{\bot}",
        "¬": r"\ensuremath{\neg}",
    }
)
_FROM_LATEX = {latex: chr(code) for code, latex in _TO_LATEX.items() if latex != " "} | {"-{}": "-"}
_LATEX_ESCAPE = re.compile("|".join(map(re.escape, _FROM_LATEX)))


def escape_formula(text: str) -> str:
    """`text`, escaped so that no spreadsheet evaluates it as a formula.

    >>> escape_formula("+high")
    "'+high"
    """
    return "'" + text if _FORMULA.match(text) else text


def unescape_formula(cell: str) -> str:
    """The inverse of `escape_formula`."""
    return cell[1:].lstrip() if cell[:1] == "'" and _FORMULA.match(cell) else cell


def format_csv_cell(text: str) -> str:
    """`text`, escaped and quoted as a CSV field.

    Every common delimiter triggers quoting, which the csv module cannot do. A spreadsheet that
    splits at a different delimiter must not find a formula after it.
    """
    cell = escape_formula(text)
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def format_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """CSV that is safe to open in a spreadsheet. Strings are escaped, and numbers are not."""
    # Most cells of a long table are duplicates.
    format_cell = lru_cache(maxsize=1 << 16, typed=True)(_format_csv_value)
    return "".join(delimiter.join(map(format_cell, row)) + "\n" for row in rows)


def _format_csv_value(value: object) -> str:
    return format_csv_cell(value) if isinstance(value, str) else "" if value is None else str(value)


def escape_latex(text: str) -> str:
    r"""LaTeX that prints `text` literally.

    >>> print(escape_latex("a_b & 50%"))
    a\_b \& 50\%
    """
    return re.sub("-(?=-)", "-{}", text.translate(_TO_LATEX))


def unescape_latex(latex: str) -> str:
    """The inverse of `escape_latex`."""
    return _LATEX_ESCAPE.sub(lambda escape: _FROM_LATEX[escape[0]], latex)
