"""Interface text: a directory of catalogues for each language, with a file for each area.

The message `area.name` is the key `name` in `text/LANGUAGE/area.yaml`. It is plain text with
`{placeholders}`, or a mapping of `one` and `other`, from which the value `n` selects.
The script text.js formats messages in the same way, except for the placeholders of findings.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml
from markupsafe import Markup, escape

from fcasite.errors import InputError, Problem
from fcasite.site.conditions import ROLES, ConditionFormatter, format_name

Messages = Mapping[str, str | Mapping[str, str]]

_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")


def load_messages(directories: Iterable[Path], language: str) -> Messages:
    """Load the catalogues in `directories`. Later ones take precedence; English is the fallback."""
    directories = list(directories)
    languages = sorted({path.name for directory in directories for path in directory.glob("*/")})
    if language not in languages:
        cause = f'There is no interface text in the language "{language}".'
        fix = f"Choose one of {', '.join(languages)}, or add text/{language}/ to a theme."
        raise InputError(Problem(cause, fix))
    messages: dict[str, str | Mapping[str, str]] = {}
    for code in dict.fromkeys(["en", language]):
        for file in (
            file for directory in directories for file in sorted(directory.glob(f"{code}/*.yaml"))
        ):
            messages |= {f"{file.stem}.{key}": text for key, text in _read_catalogue(file).items()}
    return messages


def _read_catalogue(file: Path) -> Messages:
    fix = "Write one `key: text` to a line, and quote text that starts with a brace."
    try:
        catalogue = yaml.load(file.read_bytes(), yaml.CBaseLoader) or {}
    except yaml.YAMLError as error:
        cause = f"The catalogue is not valid YAML: {' '.join(str(error).split())}."
        raise InputError(Problem(cause, fix, str(file))) from None
    if not isinstance(catalogue, dict):
        raise InputError(Problem("The catalogue is not a mapping of keys to text.", fix, str(file)))
    for key, message in catalogue.items():
        if not isinstance(message, str) and sorted(message) != ["one", "other"]:
            cause = f'The message "{key}" must be text, or a mapping of `one` and `other`.'
            raise InputError(Problem(cause, fix, str(file)))
    return catalogue


@dataclass(frozen=True)
class Translator:
    """Formats messages as HTML. It is the template variable `t`.

    Besides its own values, a message can use `{object}`, `{objects}` and `{Objects}`, the
    project's nouns for its rows, and `{value:objects}`, which gives "1 planet" or "9 planets".
    Findings also use `{row}`, `{rows}`, `{Rows}` and `{value:rows}`, which default to "row",
    `{fraction:percent}`, and `{conditions:ROLE}` for the roles of `site.conditions`.
    """

    messages: Messages
    nouns: tuple[str, str] | None = None

    def bind_nouns(self, nouns: tuple[str, str] | None) -> "Translator":
        return replace(self, nouns=nouns)

    def __contains__(self, key: str) -> bool:
        return key in self.messages

    def __call__(self, key: str, /, **values: Any) -> Markup:
        message = self.messages[key]
        if not isinstance(message, str):
            # Babel's plural rules would add 57 ms to every build (import and locale data), and
            # catalogues have only these two forms.
            message = message["one" if values.get("n") == 1 else "other"]
        singular, plural = self.nouns or (
            self._get_common("object"),
            self._get_common("objects"),
        )
        row, rows = self.nouns or (self._get_wording("row"), self._get_wording("rows"))
        values = {
            "row": row,
            "rows": rows,
            "Rows": rows[:1].upper() + rows[1:],
            "object": singular,
            "objects": plural,
            "Objects": plural[:1].upper() + plural[1:],
            **values,
        }

        formatter: ConditionFormatter | None = None

        def fill_placeholder(match: re.Match[str]) -> str:
            nonlocal formatter
            value = values.get(match[1], match[0])
            if match[2] in ROLES and isinstance(value, dict):
                formatter = formatter or self._create_formatter()
                return formatter.format_conditions(value["conditions"], match[2])
            if match[2] == "percent" and isinstance(value, int | float):
                return escape(self.format_rate(value))
            nouns = {"objects": (singular, plural), "rows": (row, rows)}.get(match[2])
            return self._format_value(value) + (f" {nouns[value != 1]}" if nouns else "")

        return Markup(_PLACEHOLDER.sub(fill_placeholder, escape(message)))

    def format_plain(self, key: str, /, **values: Any) -> str:
        """Format the message `key` as plain text instead of HTML."""
        return self(key, **values).striptags()

    def format_message(self, sentence: Mapping[str, Any]) -> Markup:
        """Format a `Sentence` of an analysis."""
        values = {
            name: self._format_phrases(name, value["phrases"])
            if isinstance(value, dict) and "phrases" in value
            else value
            for name, value in sentence["values"].items()
        }
        is_survey = any(isinstance(v, dict) and v.get("is_survey") for v in values.values())
        if is_survey and not self.nouns:
            nouns = self._get_wording("respondent"), self._get_wording("respondents")
            return self.bind_nouns(nouns)(sentence["key"], **values)
        return self(sentence["key"], **values)

    def format_conditions(self, conditions: Mapping[str, Any], role: str = "label") -> Markup:
        """Format `Conditions` of an analysis in `role`: "group", "outcome" or "label"."""
        return self._create_formatter().format_conditions(conditions["conditions"], role)

    def list_glossary_terms(self) -> list[tuple[str, str, str]]:
        """List the key, term and definition of each message `AREA.define_KEY`, sorted by term."""
        entries = [
            (key.partition(".define_")[2], *str(message).partition(": ")[::2])
            for key, message in self.messages.items()
            if ".define_" in key
        ]
        return sorted(entries, key=lambda entry: entry[1].casefold())

    def format_number(self, value: float) -> str:
        """Format `value` with localized separators and up to two decimals (three below 0.1)."""
        decimals = 2 if abs(value) >= 0.1 else 3
        english = f"{value:,.{decimals}f}".rstrip("0").rstrip(".")
        return self._localize_separators(english)

    def _localize_separators(self, english: str) -> str:
        separators = {
            ",": self._get_common("thousands"),
            ".": self._get_common("decimal"),
        }
        return english.translate(str.maketrans(separators))

    def format_percent(self, fraction: float) -> str:
        """Format `fraction` as a percentage. Only exactly 0 and 1 become 0% and 100%."""
        amount = (
            round(100 * fraction, 1) if fraction in (0, 1) else min(max(100 * fraction, 0.1), 99.9)
        )
        return self._get_common("percent").replace("{n}", self.format_number(round(amount, 1)))

    def format_rate(self, fraction: float) -> str:
        """Format `fraction` as a whole percentage, or with a decimal below 1% and above 99%."""
        return self.format_percent(round(fraction, 2) if 0.01 <= fraction <= 0.99 else fraction)

    def format_names(self, names: Sequence[str]) -> Markup:
        """Format `names` from the data as an emphasized list."""
        return self.join_items([format_name(name) for name in names])

    def join_items(self, items: Sequence[str]) -> Markup:
        """Join `items` as in "a, b and c"."""
        if len(items) < 2:
            return Markup("").join(items)
        return self("common.and", first=Markup(", ").join(items[:-1]), last=items[-1])

    def _format_phrases(self, role: str, phrases: Sequence[str | Mapping[str, str]]) -> Markup:
        """Join the project's `phrases`. An attribute without a phrase is `{"name": ...}`."""
        strong = Markup('<strong class="fca-{}">{}</strong>')
        texts = [p if isinstance(p, str) else self("findings.has", name=p["name"]) for p in phrases]
        return self.join_items([strong.format(role, text) for text in texts])

    def _get_common(self, name: str) -> str:
        return str(self.messages[f"common.{name}"])

    def _create_formatter(self) -> ConditionFormatter:
        return ConditionFormatter(self, self.join_items, self._localize_separators)

    def _get_wording(self, name: str) -> str:
        return str(self.messages[f"wording.{name}"])

    def _format_value(self, value: object) -> Markup:
        if isinstance(value, dict):
            if "conditions" in value:
                return self.format_conditions(value)
            if "columns" in value:
                return self.join_items([format_name(*column) for column in value["columns"]])
            return self.format_message(value)
        if isinstance(value, int | float):
            return escape(self.format_number(value))
        return self.format_names(value) if isinstance(value, list) else escape(value)
