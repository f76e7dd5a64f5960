"""Reads and writes the answer file of an attribute exploration."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import yaml
from pydantic import model_validator

from fcasite.config import yaml_document
from fcasite.config.validation import validate_options
from fcasite.diagnostics import Diagnostics, SourceMap
from fcasite.errors import InputError, Problem
from fcasite.fca.exploration.answers import Answer, Counterexample
from fcasite.fca.exploration.session import Exploration
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.syntax import format_names, parse_rule
from fcasite.formats.files import replace_file
from fcasite.options import Options, Texts

VERSION = "1"
SUFFIX = ".answers.yaml"

_FILE_HEADER = f"""\
# The answers of an attribute exploration, in the order in which they were given.
# You may edit them. Give reasons as `note:`, since comments go when the file is next saved.
version: {VERSION}
answers:
"""
_MAX_BYTES = min(yaml_document.MAX_BYTES, 3 * yaml_document.MAX_VALUES)
"""The largest file that is certain to be readable: each YAML value takes at least three bytes."""


class AnswerEntry(Options):
    """One entry under `answers:`."""

    rule: str
    holds: bool
    counterexample: str | None = None
    has: Texts = ()
    lacks: Texts = ()
    """Stored so that an attribute that is added to the data later is not assumed to be absent."""
    note: str = ""

    @model_validator(mode="after")
    def _validate_counterexample(self) -> Self:
        if self.holds and (self.counterexample is not None or self.has or self.lacks):
            raise ValueError("A rule that holds has no counterexample. Remove one of them.")
        if not self.holds and self.counterexample is None:
            raise ValueError("A rule that does not hold needs counterexample:, has: and lacks:.")
        return self

    def to_answer(self, attributes: NameResolver) -> Answer:
        if self.counterexample is None:
            return Answer(parse_rule(self.rule), None, self.note)
        has, lacks = (set(attributes.indices(side).tolist()) for side in (self.has, self.lacks))
        ambiguous_names = [
            name for index, name in enumerate(attributes.all) if (index in has) == (index in lacks)
        ]
        if ambiguous_names:
            names_text = format_names(ambiguous_names)
            cause = f'It is not clear whether "{self.counterexample}" has {names_text}.'
            raise InputError(Problem(cause, "List each attribute once, under has: or lacks:."))
        example = Counterexample(self.counterexample, self.has)
        return Answer(parse_rule(self.rule), example, self.note)


class _AnswerFileOptions(Options):
    version: str
    answers: tuple[AnswerEntry, ...] = ()


@dataclass(frozen=True)
class AnswerFile:
    """The entries of an answer file, with their source lines."""

    entries: tuple[AnswerEntry, ...]
    source_map: SourceMap

    @classmethod
    def from_path(cls, path: Path) -> Self:
        data, diagnostics = yaml_document.read_yaml(path)
        if isinstance(data, dict):
            _require_known_version(data, diagnostics)
            data = {key: value for key, value in data.items() if (key, value) != ("answers", "")}
        content = validate_options(
            _AnswerFileOptions, data or {"version": VERSION}, (), diagnostics
        )
        diagnostics.raise_errors()
        assert content
        return cls(content.answers, diagnostics.source_map)

    def replay_answers(self, exploration: Exploration) -> None:
        """Add each answer to `exploration`. Raise `InputError` for all that conflict with it."""
        diagnostics = Diagnostics(self.source_map)
        for index, entry in enumerate(self.entries):
            with diagnostics.capture_errors(("answers", index)):
                exploration.add(entry.to_answer(exploration.knowledge.rules.names))
        diagnostics.raise_errors()


def _require_known_version(
    data: dict[str, yaml_document.YamlValue], diagnostics: Diagnostics
) -> None:
    if (version := data.get("version", VERSION)) != VERSION:
        cause = f'The answers are of version "{version}", and this fcasite reads version {VERSION}.'
        raise InputError(
            diagnostics.source_map.create_problem(("version",), cause, "Upgrade fcasite.")
        )


def attach_answer_file(exploration: Exploration, path: Path) -> None:
    """Replay the file at `path` if it exists, and make `exploration` save each new answer to it."""
    last_content = _read_optional_file(path)
    if last_content is not None:
        AnswerFile.from_path(path).replay_answers(exploration)
    attributes = exploration.knowledge.context.attributes

    def save_answers(answers: Sequence[Answer]) -> None:
        nonlocal last_content
        content = "".join(
            [_FILE_HEADER, *(_format_answer(answer, attributes) for answer in answers)]
        ).encode()
        if _read_optional_file(path) != last_content:
            cause = "The file was changed by someone else, so this answer is not saved."
            raise InputError(Problem(cause, "Restart to resume from the file.", str(path)))
        if len(content) > _MAX_BYTES:
            cause = f"The answers would exceed their limit of {_MAX_BYTES:,} bytes."
            raise InputError(Problem(cause, "Explore fewer attributes at a time.", str(path)))
        replace_file(path, content)
        last_content = content

    exploration.save = save_answers


def _read_optional_file(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.exists() else None
    except OSError as error:
        raise InputError(Problem(f"It cannot be read: {error.strerror}.", file=str(path))) from None


@lru_cache(maxsize=1 << 16)
def _format_answer(answer: Answer, attributes: tuple[str, ...]) -> str:
    entry: dict[str, object] = {"rule": str(answer.rule), "holds": answer.counterexample is None}
    if example := answer.counterexample:
        lacks = [name for name in attributes if name not in example.attributes]
        entry |= {"counterexample": example.name, "has": list(example.attributes), "lacks": lacks}
    if answer.note:
        entry["note"] = answer.note
    return yaml.dump([entry], Dumper=_AnswerDumper, allow_unicode=True, sort_keys=False, width=1000)


class _AnswerDumper(yaml.SafeDumper):
    """Writes lists of strings in flow style."""

    def represent_names(self, items: list[object]) -> yaml.Node:
        is_name_list = all(isinstance(item, str) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_name_list)


_AnswerDumper.add_representer(list, _AnswerDumper.represent_names)
