"""Formats a `Diff` as plain text, as Markdown for a pull request, or as JSON."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from fcasite.api.comparing import Diff
from fcasite.cli.console import escape_control_characters
from fcasite.fca.changes import ChangedRule, Changes, ConceptSummary, ObjectEdit, TruncatedList
from fcasite.fca.rules.syntax import Rule, format_names


@dataclass(frozen=True)
class _DiffTemplates:
    """A format string for each kind of line, and the function that quotes user data."""

    title: str
    heading: str
    item: str
    quote: Callable[[str], str]


def format_json(diff: Diff) -> str:
    contexts = {name: asdict(changes) for name, changes in diff.contexts.items()}
    body = {"contexts_came": diff.came, "contexts_went": diff.went, "contexts": contexts}
    return json.dumps({"version": 1, "changed": bool(diff), **body}, indent=2)


def format_text(diff: Diff) -> str:
    return _format_diff(diff, _DiffTemplates("\n{}", "  {}", "    {}", _escape_line))


def format_markdown(diff: Diff) -> str:
    return _format_diff(diff, _DiffTemplates("\n### {}", "\n**{}**\n", "- {}", _to_code_span))


def _escape_line(text: str) -> str:
    return escape_control_characters(text).replace("\n", "\\n")


def _to_code_span(text: str) -> str:
    """Quote `text` as a code span, in which it cannot become markup, a link or a mention."""
    backticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text or not text else ""
    return f"{backticks}{padding}{_escape_line(text)}{padding}{backticks}"


def _format_diff(diff: Diff, templates: _DiffTemplates) -> str:
    quote, lines = templates.quote, []
    for name, changes in diff.contexts.items():
        lines.append(templates.title.format(quote(name) + ("" if changes else ": no change")))
        lines += _format_changes(changes, templates)
    for verb, names in (("came", diff.came), ("went", diff.went)):
        lines += (templates.title.format(f"{quote(name)}: this context {verb}") for name in names)
    return "\n".join(lines).lstrip("\n")


def _format_changes(changes: Changes, templates: _DiffTemplates) -> Iterator[str]:
    sections: dict[str, TruncatedList[Any]] = {
        "Rules that went": changes.rules.went,
        "Rules that came": changes.rules.came,
        "Objects that came": changes.objects.came,
        "Objects that went": changes.objects.went,
        "Objects that changed": changes.changed_objects,
        "Attributes that came": changes.attributes.came,
        "Attributes that went": changes.attributes.went,
        "Concepts that came": changes.concepts.came,
        "Concepts that went": changes.concepts.went,
    }
    for heading, section in sections.items():
        if section.count:
            yield templates.heading.format(f"{heading}: {section.count:,}")
            counterexample_prefix = (
                "was broken by" if section is changes.rules.came else "broken by"
            )
            descriptions = [
                _describe_item(item, templates.quote, counterexample_prefix)
                for item in section.items
            ]
            yield from map(templates.item.format, _append_remainder(descriptions, section.count))


def _describe_item(
    item: str | ObjectEdit | ConceptSummary | ChangedRule,
    quote: Callable[[str], str],
    counterexample_prefix: str,
) -> str:
    match item:
        case ObjectEdit(name, gained, lost, now_unknown, now_absent):
            edits = (
                ("gained", gained),
                ("lost", lost),
                ("now has no value for", now_unknown),
                ("is now known to lack", now_absent),
            )
            clauses = [f"{verb} {quote(format_names(names))}" for verb, names in edits if names]
            return f"{quote(name)} {' and '.join(clauses)}"
        case ConceptSummary(intent, support):
            label = quote(format_names(intent)) if intent else "everything"
            return f"{label} {_format_support(support)}"
        case ChangedRule(premise, conclusion, support, TruncatedList(count, names), undecided):
            rule = f"{quote(str(Rule(premise, conclusion)))} {_format_support(support, undecided)}"
            counterexamples = ", ".join(_append_remainder(list(map(quote, names)), count))
            return f"{rule}, {counterexample_prefix} {counterexamples}" if count else rule
    return quote(str(item))


def _format_support(support: float, undecided: int = 0) -> str:
    suffix = f", {undecided:,} undecided" if undecided else ""
    return f"(support {round(support, 2):,}{suffix})"


def _append_remainder(items: list[str], count: int) -> list[str]:
    return [*items, f"and {count - len(items):,} more"] if count > len(items) else items
