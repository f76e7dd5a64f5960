"""Rules as a LaTeX list, which breaks over lines and pages and needs no package."""

import re
from collections.abc import Sequence

from fcasite.errors import make_input_error
from fcasite.fca.rules.syntax import Rule, format_names, parse_rule
from fcasite.formats.escaping import escape_latex, unescape_latex
from fcasite.formats.input_document import InputDocument
from fcasite.formats.rules.model import (
    ParsedRule,
    RuleFileContent,
    RuleFormat,
    collect_measures,
    parse_entries,
)

_ITEM = re.compile(r"\\item (.*?)(?: \\hfill .*?(?:% confidence ([\d.]+(?:e-\d+)?))?)?")
_NON_ITEM_LINE = re.compile(r"%|\\(?:begin|end)\{enumerate\}")


def read_latex_rules(document: InputDocument) -> RuleFileContent:
    lines = enumerate(document.lines(), 1)
    return RuleFileContent(
        parse_entries(
            _parse_item,
            (entry for entry in lines if entry[1] and not _NON_ITEM_LINE.match(entry[1])),
        )
    )


def _parse_item(line: str) -> ParsedRule:
    if not (item := _ITEM.fullmatch(line)):
        raise make_input_error(
            "This line is not a rule.", "Only LaTeX written by fcasite can be read."
        )
    return ParsedRule(parse_rule(unescape_latex(item[1])), float(item[2] or 1))


def write_latex_rules(rules: Sequence[Rule]) -> str:
    items = "".join(f"  \\item {_format_item(rule)}\n" for rule in rules)
    return f"\\begin{{enumerate}}\n{items}\\end{{enumerate}}\n" if items else "% No rules.\n"


def _format_item(rule: Rule) -> str:
    rule_text = escape_latex(
        f"{format_names(rule.premise)} → {format_names(rule.conclusion)}".strip()
    )
    match collect_measures(rule):
        case {"support": support, "confidence": confidence}:
            percentage = rf"{100 * confidence:.1f}\,\%"
            return rf"{rule_text} \hfill ({support}; {percentage}) % confidence {confidence}"
        case {"support": support}:
            return rf"{rule_text} \hfill ({support})"
    return rule_text


FORMAT = RuleFormat("latex", ".tex", read_latex_rules, write_latex_rules)
