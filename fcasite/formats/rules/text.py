"""A rule on each line, as `a, b -> c`, or in braces as fcaR and arules print them."""

import re
from collections.abc import Sequence

from fcasite.errors import make_input_error, quote_text
from fcasite.fca.rules.syntax import Rule, parse_rule
from fcasite.formats.input_document import InputDocument
from fcasite.formats.rules.model import (
    ParsedRule,
    RuleFileContent,
    RuleFormat,
    collect_measures,
    parse_entries,
)

_BRACED_RULE = re.compile(r"(?:Rule \d+: |\[\d+\] *)?\{(.*?)\}\s*[-=]>\s*\{(.*)\}(.*)")
# Binning in R produces items such as Age=[20,30), whose comma is not a separator.
_ITEM = re.compile(r"(?:[(\[][^,()\[\]=]*,[^,()\[\]=]*[)\]]|[^,])+")
_WRAPPED_RULE = re.compile(r"(?m)^([ \t]*)Rule \d+:.*(?:\n\1  +(?!Rule \d+:)\S.*)+")
_KNITR_HEADER = re.compile(r"(?m)^(#> |## )Implication set with \d")
"""knitr and reprex put a prefix before each line of R's output."""
_CONFIDENCE = re.compile(r"confidence ([\d.]+(?:e-\d+)?)")
_COMMENT = re.compile(r"#|Implication set with \d")


def read_text_rules(document: InputDocument) -> RuleFileContent:
    lines = _unwrap_lines(document.text)
    numbered_lines = [
        (line_number, (line, lines[line_number - 2] if line_number > 1 else ""))
        for line_number, line in enumerate(lines, 1)
    ]
    rule_lines = (
        entry for entry in numbered_lines if entry[1][0] and not _COMMENT.match(entry[1][0])
    )
    return RuleFileContent(parse_entries(lambda pair: _parse_commented_line(*pair), rule_lines))


def _unwrap_lines(text: str) -> list[str]:
    """The stripped lines of `text`, with each rule that fcaR has wrapped on its first line."""
    if header_match := _KNITR_HEADER.search(text):
        text = re.sub(f"(?m)^{header_match[1]}", "", text)
    return [line.strip() for line in _WRAPPED_RULE.sub(_join_lines, text).split("\n")]


def _join_lines(rule: re.Match[str]) -> str:
    """The empty lines that follow the joined rule keep the later line numbers."""
    # stringr before 1.5 also breaks after a hyphen, even that of the arrow.
    rule_text = re.sub(r"(?:(?<=\S-)|(?<=-)(?=\n +>))\n +", "", rule[0])
    return re.sub(r"\s*\n\s+", " ", rule_text) + "\n" * rule[0].count("\n")


def _parse_commented_line(line: str, previous_line: str) -> ParsedRule:
    confidence_match = previous_line.startswith("# support ") and _CONFIDENCE.search(previous_line)
    return ParsedRule(
        parse_rule_line(line), float(confidence_match[1]) if confidence_match else 1.0
    )


def parse_rule_line(line: str) -> Rule:
    match = _BRACED_RULE.fullmatch(line)
    if match is None:
        return parse_rule(line)
    if match[3].strip():
        fix = 'From arules, save the rules with write(rules, "rules.csv", sep = ",").'
        raise make_input_error(f"{quote_text(match[3].strip())} follows the rule.", fix)
    return Rule(split_items(match[1]), split_items(match[2]))


def split_items(inside_braces: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _ITEM.findall(inside_braces))))


def write_text_rules(rules: Sequence[Rule]) -> str:
    return "".join(f"{_format_comment(rule)}{rule}\n" for rule in rules)


def _format_comment(rule: Rule) -> str:
    """A comment with the measures of an inexact rule, so that it is never read back as exact."""
    measures = collect_measures(rule)
    if measures.get("confidence", 1) == 1:
        return ""
    return "# " + ", ".join(f"{name} {value}" for name, value in measures.items()) + "\n"


FORMAT = RuleFormat("text", ".txt", read_text_rules, write_text_rules)
