"""Rules as CSV: with a column for each side, or as R's arules writes them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from fcasite.errors import make_input_error
from fcasite.fca.implications import Implications
from fcasite.fca.rules.associations import Associations
from fcasite.fca.rules.syntax import NEVER, Rule, format_names, parse_names
from fcasite.fca.support import parse_fraction
from fcasite.formats import delimited
from fcasite.formats.escaping import format_csv
from fcasite.formats.input_document import InputDocument
from fcasite.formats.rules import text
from fcasite.formats.rules.model import (
    ParsedRule,
    RuleFileContent,
    RuleFormat,
    collect_measures,
    parse_entries,
)

_HEADER_KEYS = ("rules", "lhs", "premise", "together")
# Matches up to a line with a header key as a cell. Titles may precede it, but no rule.
_PLAIN_LINE = r"(?!.*(?:[-=]>|[→⇒]))"
HEADER = re.compile(
    rf"(?:{_PLAIN_LINE}.*\n)*?(?!#){_PLAIN_LINE}(?:.*?[,;\t])?? *"
    rf'"?(?:{"|".join(_HEADER_KEYS)})"?(?: *[,;\t\n]|( )"|\Z)',
    re.IGNORECASE,
)


def read_csv_rules(document: InputDocument) -> RuleFileContent:
    if (header_match := HEADER.match(document.beginning)) and header_match[1]:
        document.options = replace(document.options, delimiter="space")
    grid = delimited.read_delimited(document)
    rows = [
        (int(grid.lines[index]), grid.get_row(index))
        for index in grid.non_empty_rows.nonzero()[0].tolist()
    ]
    rows = list(
        dropwhile(lambda row: not any(cell.lower() in _HEADER_KEYS for cell in row[1]), rows)
    )
    if not rows:
        raise make_input_error("The delimiter cannot be detected.", "Save it with commas.")
    header = [name.lower() for name in rows[0][1]]
    # R omits the column of row numbers from the header.
    if len(rows) > 1 and len(rows[1][1]) == len(header) + 1 and header[0] in ("rules", "lhs"):
        header.insert(0, "")
    return RuleFileContent(parse_entries(lambda cells: _parse_row(header, cells), rows[1:]))


def _parse_row(header: list[str], cells: list[str]) -> ParsedRule:
    if any(cells[len(header) :]):
        raise make_input_error(
            "This row is longer than the header.", "Quote a cell that lists names."
        )
    row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    confidence = float(parse_fraction(row.get("confidence", "").replace(",", ".") or 1))
    return ParsedRule(_extract_rule(row), confidence)


def _extract_rule(row: dict[str, str]) -> Rule:
    match row:
        case {"premise": premise, "conclusion": conclusion}:
            return Rule(parse_names(premise), parse_names(conclusion))
        case {"together": together}:
            return Rule(parse_names(together), (NEVER,))
        case {"lhs": left, "rhs": right}:
            return Rule(
                *(
                    text.split_items(side.removeprefix("{").removesuffix("}"))
                    for side in (left, right)
                )
            )
        case {"rules": rule}:
            return text.parse_rule_line(rule)
    fix = 'Name two columns "premise" and "conclusion", or one column "rules".'
    raise make_input_error("The header has no rule columns.", fix)


def write_csv_rules(rules: Sequence[Rule]) -> str:
    header = ["premise", "conclusion", *(collect_measures(rules[0]) if len(rules) else ())]
    rows = (
        [
            format_names(rule.premise),
            format_names(rule.conclusion),
            *collect_measures(rule).values(),
        ]
        for rule in rules
    )
    return format_csv([header, *rows])


def write_arules(rules: Sequence[Rule]) -> str:
    if isinstance(rules, Implications) and rules.supports.all():
        rules = Associations(rules.context, rules.sides, rules.supports, rules.supports)
    if not isinstance(rules, Associations):
        return format_csv([["rules"], *([_format_arules_rule(rule)] for rule in rules)])
    totals = rules.counts.known.tolist()
    rows = (
        [
            _format_arules_rule(rule),
            rule.support / total,
            rule.confidence,
            coverage / total,
            rule.lift,
            rule.support,
        ]
        for rule, coverage, total in zip(rules, rules.coverages.tolist(), totals, strict=True)
    )
    return format_csv([["rules", "support", "confidence", "coverage", "lift", "count"], *rows])


def _format_arules_rule(rule: Rule) -> str:
    rule_text = f"{{{','.join(rule.premise)}}} => {{{','.join(rule.conclusion)}}}"
    if text.parse_rule_line(rule_text) != Rule(rule.premise, rule.conclusion):
        raise make_input_error(
            f"The arules format cannot represent the names in `{rule}`.", "Use the format csv."
        )
    return rule_text


FORMAT = RuleFormat("csv", ".csv", read_csv_rules, write_csv_rules)
ARULES_FORMAT = RuleFormat("arules", ".arules.csv", read_csv_rules, write_arules)
