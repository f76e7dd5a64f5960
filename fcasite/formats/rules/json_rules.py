"""Rules as JSON: `{"version": 1, "attributes": [...], "rules": [{"premise": [...], ...}]}`."""

import json
from collections.abc import Sequence

from fcasite.errors import make_input_error, quote_text
from fcasite.fca.rules.ruleset import RuleSet
from fcasite.fca.rules.syntax import Rule
from fcasite.formats.input_document import InputDocument
from fcasite.formats.rules.model import (
    ParsedRule,
    RuleFileContent,
    RuleFormat,
    collect_measures,
    parse_entries,
)

VERSION = 1
_SHAPE_HINT = 'Write {"rules": [{"premise": ["a", "b"], "conclusion": ["c"]}]}.'


def read_json_rules(document: InputDocument) -> RuleFileContent:
    try:
        content = json.loads(document.text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise make_input_error(
            f"This is not JSON: {getattr(error, 'msg', error)}.", line=line
        ) from None
    content = {"rules": content} if isinstance(content, list) else content
    if not isinstance(content, dict) or not isinstance(content.get("rules"), list):
        raise make_input_error("This JSON has no list of rules.", _SHAPE_HINT)
    if content.get("version", VERSION) != VERSION:
        raise make_input_error(
            "These rules are in a later version of the format.", "Upgrade fcasite."
        )
    rules = parse_entries(_parse_entry, ((None, entry) for entry in content["rules"]))
    return RuleFileContent(rules, list(_require_names(content.get("attributes", []))))


def _parse_entry(entry: object) -> ParsedRule:
    if isinstance(entry, dict) and isinstance(
        confidence := entry.get("confidence", 1), int | float
    ):
        return ParsedRule(
            Rule(_require_names(entry.get("premise")), _require_names(entry.get("conclusion"))),
            confidence,
        )
    raise make_input_error(f"{quote_text(json.dumps(entry))} is not a rule.", _SHAPE_HINT)


def _require_names(names: object) -> tuple[str, ...]:
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return tuple(names)
    raise make_input_error(
        f"Expected a list of names, but found {quote_text(json.dumps(names))}.", _SHAPE_HINT
    )


def write_json_rules(rules: Sequence[Rule]) -> str:
    entries = (
        {"premise": rule.premise, "conclusion": rule.conclusion, **collect_measures(rule)}
        for rule in rules
    )
    lines = ",".join(f"\n  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    names = json.dumps(rules.names.all if isinstance(rules, RuleSet) else [], ensure_ascii=False)
    return f'{{"version": {VERSION}, "attributes": {names}, "rules": [{lines}\n]}}\n'


FORMAT = RuleFormat("json", ".json", read_json_rules, write_json_rules)
