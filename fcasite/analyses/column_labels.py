"""Readable labels for column headers: identifiers as words, and long questions shortened."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from fcasite.fca.scales.checkboxes import clean_question

MAX_QUESTION_LENGTH = 72
_MIN_ELIDED_WORD_COUNT = 5
"""Eliding fewer words obscures a question and saves little."""
_HEAD_WORD_COUNT = 4
_WORD_BOUNDARY = re.compile(
    r"_+|(?<=[^\W\d_])\.+(?=\w)|(?<=\d)\.(?=[^\W\d_])"
    r"|(?<=[a-zäöüß]{2})(?=[A-ZÄÖÜ])|(?<=[A-Z][a-z])(?=[A-Z][a-z])"
    r"|(?<=[A-Z])(?=[A-Z][a-z]{3})"
)
"""A camelCase boundary needs two letters before it, so that pH and kWh stay whole."""
_QUESTION_WITH_OPTION = re.compile(r"(.+\?.*?)(?::\s|\s+[-–]\s|\s*\[)(.+?)\]?")
_INTRODUCTION = re.compile(r"^.*[.:!]\s+(?=[A-ZÄÖÜ].*\?)")
_LEADING_CLAUSE = re.compile(
    r"^.*,\s+(?=(?:who|what|which|when|where|why|how|is|are|do|does|did|have|has|would|should"
    r"|will|can|could)\b.*\?)"
)


def split_identifier(name: str) -> str:
    """Convert snake_case, dotted and camelCase `name` to words. Acronyms keep their case."""
    if " " in name:
        return " ".join(name.replace("_", " ").split())
    words = _WORD_BOUNDARY.sub(" ", name).split()
    if len(words) < 2:
        return words[0] if words else name
    return " ".join(
        word.lower() if word.istitle() and word[1:].islower() else word for word in words
    )


def split_question(header: str) -> tuple[str, str]:
    """Split `header` into its survey question and its option, which may be empty."""
    parts = _QUESTION_WITH_OPTION.fullmatch(header)
    return (clean_question(parts[1]), parts[2]) if parts else (clean_question(header), "")


@lru_cache(maxsize=16)
def create_labels(headers: tuple[str, ...]) -> Mapping[str, str]:
    """Map each of `headers` to its label. Headers whose labels would be equal stay unchanged."""
    parts = {header: split_question(header) for header in headers if "?" in header}
    questions = _shorten_questions([*dict.fromkeys(question for question, _ in parts.values())])
    labels = {header: split_identifier(header) for header in headers}
    for header, (question, option) in parts.items():
        labels[header] = questions[question] + (f": {option}" if option else "")
    counts = Counter(labels.values())
    return {header: label if counts[label] == 1 else header for header, label in labels.items()}


def _shorten_questions(questions: Sequence[str]) -> dict[str, str]:
    """Map each of `questions` to its shortest abbreviation that no other question has."""
    candidates = {question: _list_abbreviations(question) for question in questions}
    counts = Counter(text for texts in candidates.values() for text in set(texts))
    return {
        question: next((text for text in texts if counts[text] == 1), question)
        for question, texts in candidates.items()
    }


def _list_abbreviations(question: str) -> list[str]:
    """List abbreviations of `question`, from the most to the least preferred."""
    if len(question) <= MAX_QUESTION_LENGTH:
        return [question]
    last_sentence = _INTRODUCTION.sub("", question)
    main_clause = _LEADING_CLAUSE.sub("", last_sentence)
    return [
        *(_elide_words(text[:1].upper() + text[1:]) for text in (main_clause, last_sentence)),
        _elide_words(question),
    ]


def _elide_words(text: str) -> str:
    """Replace words after the first few by an ellipsis, until `text` is within the limit."""
    words = text.split()
    head, tail = words[:_HEAD_WORD_COUNT], words[_HEAD_WORD_COUNT:]
    while len(tail) > 1 and len(" ".join(head + tail)) > MAX_QUESTION_LENGTH:
        del tail[0]
    elided_count = len(words) - len(head + tail)
    return text if elided_count < _MIN_ELIDED_WORD_COUNT else " ".join([*head, "…", *tail])
