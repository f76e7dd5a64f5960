"""Formats the conditions of `analyses.wording` with the messages of the area `wording`.

A role is the grammatical function of the text: a `group` follows a plural noun ("where sex is
female"), an `outcome` is a plural predicate ("survived"), and a `label` stands alone.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

ROLES = ("group", "outcome", "label")

_OPERATOR_KEYS = {"≥": "at_least", ">": "above", "≤": "at_most", "<": "below"}
_NUMBER = re.compile(r"[$€£]?[-−+]?[\d.,]+(e[-+]?\d+)?( ?[^\W\d]*%?)")
_DATE = re.compile(r"\d{4}-\d\d(-\d\d.*)?|\d\d?:\d\d.*")
_DECIMAL = re.compile(r"(-?[1-9]\d*|-?0)(\.\d+)?")
_BAND = re.compile(r"([$€£]?\d[\d.,]*)(?: ?[-–] ?| to | bis )([$€£]?\d[\d.,]*)")
_YEAR = re.compile(r"(1[5-9]|20)\d\d")


def format_name(text: str, title: str = "") -> Markup:
    """Emphasize `text` from the data. `title` is its unabridged form."""
    if title:
        return Markup('<abbr class="fca-name" title="{}">{}</abbr>').format(title, text)
    return Markup('<b class="fca-name">{}</b>').format(text)


@dataclass(frozen=True)
class ConditionFormatter:
    """Formats conditions in the language of `translate`, which formats one message."""

    translate: Callable[..., Markup]
    join_items: Callable[[Sequence[str]], Markup]
    localize_separators: Callable[[str], str]
    stated_questions: set[str] = field(default_factory=set)
    """The questions formatted so far. One sentence quotes each only once."""

    def format_conditions(self, conditions: Sequence[Mapping[str, Any]], role: str) -> Markup:
        texts = [self._format_condition(condition, role) for condition in conditions]
        if role == "label":
            return Markup(", ").join(texts)
        connective = f"{self.translate('wording.connective')} "
        if role == "group":
            # Clauses with the shared connective come last, and only the first one keeps it.
            clauses = [text for text in texts if text.startswith(connective)]
            texts = [text for text in texts if text not in clauses] + clauses[:1]
            texts += [clause[len(connective) :] for clause in clauses[1:]]
        return self.join_items(texts)

    def _format_condition(self, condition: Mapping[str, Any], role: str) -> Markup:
        kind, text = condition["kind"], condition["column"]
        prefix = "not_" if condition["operator"] == "≠" else ""
        if kind == "flag" and role != "label":
            kind, text = self._classify_flag(text, is_negated=bool(prefix))
        elif kind == "phrase" and role != "label":
            kind, text = self._pluralize_phrase(text, is_negated=bool(prefix))
        elif kind == "value" and role == "outcome":
            kind = self._classify_value(text, condition["value"])
        elif kind == "value" and role == "group" and self._needs_quotes(condition["value"]):
            kind = "quoted_value"
        value = format_name(condition["value"].lower() if kind == "sex" else condition["value"])
        if kind in ("answer", "choice") and role != "label":
            value = self.translate("wording.quoted", value=value)
        if condition["operator"] in _OPERATOR_KEYS:
            if kind != "answer":
                kind, text = self._classify_range(text, condition["value"], role)
            value = self._format_range(condition, is_modifier=(kind, role) == ("range", "outcome"))
        if kind == "choice" and role != "label":
            kind = "further_choice" if text in self.stated_questions else kind
            self.stated_questions.add(text)
        values = {"column": format_name(text, condition["title"]), "value": value}
        html = self.translate(f"wording.{prefix}{kind}_{role}", **values)
        return self._adapt_connective(html) if role == "group" and kind != "phrase" else html

    def _adapt_connective(self, clause: Markup) -> Markup:
        """Replace the first word of `clause` by "who" or "whose" if the rows are persons."""
        noun = str(self.translate("wording.noun")).lower().rpartition(" ")[2]
        if noun not in self._list_words("person_words"):
            return clause
        connective, separator, rest = clause.partition(" ")
        return self._map_words("person_connectives").get(connective, connective) + separator + rest

    def _needs_quotes(self, value: str) -> bool:
        """Whether `value` has a word that would read as a part of the sentence."""
        return not set(value.lower().split()).isdisjoint(self._list_words("function_words"))

    def _list_words(self, key: str) -> list[str]:
        return str(self.translate(f"wording.{key}")).split()

    def _map_words(self, key: str) -> dict[str, str]:
        """Parse the message `key`, which lists pairs such as `has/have`."""
        return dict(pair.partition("/")[::2] for pair in self._list_words(key))

    def _classify_flag(self, text: str, is_negated: bool) -> tuple[str, str]:
        """Return the kind of message that suits the flag `text`, and the text to insert."""
        if "?" in text:
            return "question", text
        first_word, _, rest = text.partition(" ")
        first_word = first_word.lower()
        for kind in ("state", "possession"):
            if rest and first_word in self._list_words(f"{kind}_prefixes"):
                return kind, rest
        past_tense = self._map_words("event_words").get(text.lower(), text.lower())
        if infinitive := self._map_words("event_verbs").get(past_tense):
            return "event", infinitive if is_negated else past_tense
        if text.lower() in self._list_words("state_words"):
            return "state", text.lower()
        if text.lower().rpartition(" ")[2] in self._list_words("possession_words"):
            return "possession", text
        return "flag", text

    def _classify_range(self, column: str, bound: str, role: str) -> tuple[str, str]:
        """Return the kind of message for a threshold, and the text to insert for `column`."""
        is_count = role != "label" and bound.isdecimal() and not _YEAR.fullmatch(bound)
        pattern = self.translate("wording.count_pattern").unescape()
        count = re.fullmatch(pattern, column, re.IGNORECASE) if is_count and pattern else None
        return ("count", count[1]) if count else ("range", column)

    def _classify_value(self, column: str, value: str) -> str:
        """Return the kind of message that suits `value` in the role of an outcome."""
        if f"{column}/{value}".lower() in self._list_words("sex_words"):
            return "sex"
        return "number" if _DECIMAL.fullmatch(value) else "value"

    def _format_bound(self, text: str) -> Markup:
        """Localize the separators of a numeric `text`. Four digits may be a year, and get none."""
        if number := _DECIMAL.fullmatch(text):
            digits = f"{int(number[1]):,}" if len(number[1].lstrip("-")) > 4 else number[1]
            text = self.localize_separators(digits + (number[2] or ""))
        return format_name(text)

    def _pluralize_phrase(self, phrase: str, is_negated: bool) -> tuple[str, str]:
        """Return the kind of message for the singular `phrase`, and the text to insert."""
        verb, separator, rest = phrase.partition(" ")
        if is_negated:
            return self._classify_negated_phrase(verb, rest) or ("phrase", phrase)
        plurals = self._map_words("plural_verbs")
        if verb in plurals:
            return "plural_phrase", plurals[verb] + separator + rest
        if verb in self._map_words("event_verbs"):
            return "plural_phrase", phrase
        return "phrase", phrase

    def _classify_negated_phrase(self, verb: str, rest: str) -> tuple[str, str] | None:
        """Return the kind of flag message that negates the phrase, and the text to insert."""
        first_word = rest.partition(" ")[0]
        if not rest or first_word in self._list_words("negation_words"):
            return None
        if verb in self._list_words("state_prefixes"):
            return "state", rest
        has_article = first_word in self._list_words("article_words")
        is_possession = has_article and verb in self._list_words("possession_prefixes")
        return ("possession", rest) if is_possession else None

    def _format_range(self, condition: Mapping[str, Any], is_modifier: bool) -> Markup:
        """Format the bounds. A modifier follows a noun directly: "age of 40 or more"."""
        key, value = _OPERATOR_KEYS[condition["operator"]], condition["value"]
        if upper_bound := condition.get("upper_bound"):
            return self.translate(
                f"wording.{key}_and_{_OPERATOR_KEYS[upper_bound[0]]}",
                low=self._format_bound(value),
                high=self._format_bound(upper_bound[1]),
            )
        if not _DATE.fullmatch(value) and (band := _BAND.fullmatch(value)):
            value = band[1 if key in ("at_least", "below") else 2]
        is_year = _YEAR.fullmatch(value) and re.search("year|jahr", condition["column"].lower())
        if is_year or _DATE.fullmatch(value):
            domain = "date"
        else:
            domain = "number" if _NUMBER.fullmatch(value) else "rank"
        bound = self._format_bound(value)
        if domain == "rank" and not any(map(str.isdigit, value)):
            bound = self.translate("wording.quoted", value=bound)
        text = self.translate(f"wording.{domain}_{key}", value=bound)
        is_inclusive = key.startswith("at_")
        return self.translate("wording.bound", value=text) if is_modifier and is_inclusive else text
