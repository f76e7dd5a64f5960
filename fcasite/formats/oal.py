"""The object–attribute lists of ToscanaJ: `object:a;b`."""

import re

from fcasite.errors import Problem, combine_problems, make_input_error
from fcasite.fca.context import Context
from fcasite.formats.assembly import context_of_names
from fcasite.formats.delimited import parse_delimiter_option
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument


def read_oal(document: InputDocument) -> Context:
    """A line that starts with a colon declares attributes."""
    delimiter = _detect_delimiter(document)
    declared_attributes: list[str] = []
    intents, problems = [], []
    for line, text in enumerate(document.lines(), 1):
        name, colon, attribute_text = text.partition(":")
        attributes = tuple(filter(str.strip, attribute_text.removesuffix(";").split(delimiter)))
        if not name:
            declared_attributes += attributes
        elif colon:
            intents.append((name, attributes))
        else:
            problems.append(Problem("This line has no colon.", "Write `object:a;b`.", line=line))
    if problems:
        raise combine_problems(problems)
    return context_of_names(intents, declared_attributes, document.remarks)


def _detect_delimiter(document: InputDocument) -> str:
    """The semicolon, or the space in Colibri's `object: a b;`, where a semicolon ends the line."""
    if delimiter := parse_delimiter_option(document):
        return delimiter
    lists = [line.partition(":")[2].strip() for line in document.lines() if line]
    if document.extension == ".oal" or any(";" in items[:-1] for items in lists):
        return ";"
    if not any(" " in items.rstrip("; ") for items in lists):
        return ";"
    if document.extension == ".con" and all(items.endswith(";") for items in lists):
        return " "
    if document.options.format:
        return ";"
    cause = "It is not clear whether spaces separate the attributes after each colon."
    raise make_input_error(
        cause, 'Set `format:` to oal, and `delimiter:` to space if they do, else to ";".'
    )


def _is_attribute_list(document: InputDocument) -> bool:
    lines = [line for line in document.first_lines.split("\n") if line.strip()]
    has_only_lists = bool(lines) and all(
        re.fullmatch("[^:;,|\t]*:[^,|\t]*", line) for line in lines
    )
    return has_only_lists or document.extension == ".oal"


def _is_colibri(document: InputDocument) -> bool:
    """Whether each line is `object: a b;`, which would otherwise be detected as CSV."""
    return bool(re.fullmatch(r"([^:;,|\t\n]+: [^;,|\t\n]*;\s*+)++", document.first_lines))


FORMAT: Format = Format(
    "oal", (".oal",), read_oal, signature=_is_colibri, resembles=_is_attribute_list
)
