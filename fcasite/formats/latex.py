"""A cross table to include in a LaTeX document."""

from fcasite.fca.context import Context
from fcasite.formats.escaping import escape_latex
from fcasite.formats.format import Format
from fcasite.formats.sheets.marks import format_mark_rows

_CELLS = str.maketrans({"X": r" & $\times$", ".": " &", "?": " & ?"})


def write_latex(context: Context) -> str:
    header = "".join(
        rf" & \rotatebox{{90}}{{{escape_latex(name)}\ }}" for name in context.attributes
    )
    rows = (
        rf"{escape_latex(name)}{marks.translate(_CELLS)} \\ \hline"
        for name, marks in zip(context.objects, format_mark_rows(context), strict=True)
    )
    lines = [
        r"% Needs \usepackage{graphicx}.",
        rf"\begin{{tabular}}{{|l||{'c|' * context.shape[1]}}}",
        r"\hline",
        rf"{header} \\ \hline\hline",
        *rows,
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


FORMAT: Format = Format("latex", (".tex",), write=write_latex)
