"""Reading and writing rules in any of their formats."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from fcasite.diagnostics import Diagnostics, SourceMap
from fcasite.errors import InputError, attach_file, make_input_error
from fcasite.fca.names import Names
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.rules.syntax import Rule
from fcasite.fca.support import parse_fraction
from fcasite.formats.files import read_file_bytes, replace_file
from fcasite.formats.input_document import InputDocument
from fcasite.formats.model import ReadOptions
from fcasite.formats.rules import json_rules, latex, tables, text
from fcasite.formats.rules.model import RuleFileContent, RuleFormat, parse_entries

RULE_FORMATS = {
    format.name: format
    for format in (
        text.FORMAT,
        tables.ARULES_FORMAT,
        tables.FORMAT,
        json_rules.FORMAT,
        latex.FORMAT,
    )
}

_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{\]])')
_LATEX = re.compile(r"^\s*(?:\\begin\{|% No rules)", re.MULTILINE)


def load_rules(
    path: Path, names: Names | Iterable[str] | None = None, min_confidence: float | str = 1
) -> tuple[Rules, Diagnostics]:
    """The rules in `path`, and warnings. `names` defaults to the attributes in the file."""
    diagnostics = Diagnostics(SourceMap(str(path)))
    threshold = float(parse_fraction(min_confidence))
    try:
        document = InputDocument(
            read_file_bytes(path), path.suffix.lower(), ReadOptions(), diagnostics
        )
        content = (
            _detect_rule_format(document).read(document) if document.raw else RuleFileContent([])
        )
        selected_rules = [
            (line, parsed_rule.rule)
            for line, parsed_rule in content.rules
            if parsed_rule.confidence >= threshold
        ]
        if names is not None or content.attributes:
            names = NameResolver.from_names(content.attributes if names is None else names)
            parse_entries(
                lambda rule: names.indices([*rule.premise, *rule.conclusion]), selected_rules
            )
    except InputError as error:
        raise InputError(*attach_file(error.problems, str(path))) from None
    if (dropped_count := len(content.rules) - len(selected_rules)) and threshold == 1:
        rule_count = len(content.rules)
        cause = f"{dropped_count:,} of the {rule_count:,} rules have exceptions and are omitted."
        diagnostics.add_warning(cause, "Chaining such rules can lead to false ones.")
    if not content.rules:
        diagnostics.add_warning("The file contains no rules.")
    rules = Rules.of([rule for _, rule in selected_rules], names)
    return rules, diagnostics


def _detect_rule_format(document: InputDocument) -> RuleFormat:
    if document.extension == ".json" or _JSON.match(document.beginning):
        return json_rules.FORMAT
    if document.extension == ".tex" or _LATEX.search(document.beginning):
        return latex.FORMAT
    return tables.FORMAT if tables.HEADER.match(document.beginning) else text.FORMAT


def find_rule_format(name: str) -> RuleFormat:
    """The format whose name is `name`, or whose extension ends the file name `name`."""
    extension_matches = (
        format for format in RULE_FORMATS.values() if name.lower().endswith(format.extension)
    )
    if matching_format := RULE_FORMATS.get(name) or next(extension_matches, None):
        return matching_format
    raise make_input_error(
        f'"{name}" is not a rule format.', f"Choose from {', '.join(RULE_FORMATS)}."
    )


def save_rules(rules: Sequence[Rule], path: Path, format: str | None = None) -> None:
    replace_file(path, find_rule_format(format or path.name).write(rules).encode())
