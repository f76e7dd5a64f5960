"""Parses YAML into strings, lists and dicts, and records the line of every key."""

import re
import unicodedata
from pathlib import Path
from typing import TypeAlias

import yaml

from fcasite.config.text_files import read_text
from fcasite.diagnostics import Diagnostics, KeyPath, SourceMap
from fcasite.errors import InputError, Problem

MAX_BYTES = 2_000_000
MAX_VALUES = 500_000
"""The maximum number of values after all aliases are expanded."""
MAX_DEPTH = 40

YamlValue: TypeAlias = "str | list[YamlValue] | dict[str, YamlValue]"

_COMPARISON = re.compile(r"(?:^\s*|[\[{,:-]\s+|[\[{,])(>=?\s*[-+]?\d[^:,\]}#]*)")
_NO_BREAK_SPACES = re.compile(r"^[ \xa0]+|(?<=:)\xa0", re.MULTILINE)
"""Text copied from a web page contains no-break spaces, which YAML does not treat as spaces."""
_INVALID_CHARACTER = re.compile(r"[\0\ud800-\udfff]")
_BAD_ESCAPE = (
    "A backslash in double quotes starts an invalid escape sequence.",
    "Use single quotes.",
)
_QUOTING_HINT = 'Put text in double quotes if it has ": " or starts with one of > | * ? ! % @ [ {.'
_DEPTH_MESSAGE = f"The file nests more than {MAX_DEPTH} levels deep."


def read_yaml(path: Path) -> tuple[YamlValue, Diagnostics]:
    """Return the content of the file at `path`, and a collector with its non-fatal errors."""
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        cause = f"A project file may have {MAX_BYTES:,} bytes, and this has more."
        raise InputError(Problem(cause, "Keep large tables in files of their own.", str(path)))
    text, warnings = read_text(path)
    data, diagnostics = parse_yaml(text, str(path))
    diagnostics.warnings += warnings
    return data, diagnostics


def parse_yaml(text: str, file: str) -> tuple[YamlValue, Diagnostics]:
    """Like `read_yaml`, for `text`. `file` is the path that problems refer to."""
    text = _NO_BREAK_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise InputError(_describe_syntax_error(error, text.split("\n"), file)) from None
    except yaml.reader.ReaderError as error:
        cause = f"The file contains the control character U+{error.character:04X}."
        line = text.count("\n", 0, error.position) + 1
        raise InputError(Problem(cause, "Remove it.", file, line)) from None
    except (ValueError, OverflowError):
        raise InputError(Problem(*_BAD_ESCAPE, file)) from None
    except RecursionError:
        raise InputError(Problem(_DEPTH_MESSAGE, "Flatten it.", file)) from None
    converter = _NodeConverter(text, file)
    return ({} if root is None else converter.convert_node(root, ())), converter.diagnostics


def _describe_syntax_error(error: yaml.MarkedYAMLError, lines: list[str], file: str) -> Problem:
    # Report an unclosed bracket or quote at its opening line, not where parsing failed.
    is_unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    mark = error.context_mark if is_unclosed and error.context_mark else error.problem_mark
    line_index = min(mark.line, len(lines) - 1) if mark else 0
    line = lines[line_index]
    if comparison := _COMPARISON.search(line):
        cause, fix = _describe_unquoted_text(comparison[1].strip())
    elif "escape" in (error.problem or ""):
        cause, fix = _BAD_ESCAPE
    elif "'\\t'" in (error.problem or ""):
        cause, fix = "The line has a tab, which YAML does not allow here.", "Use spaces."
    else:
        details = ", ".join(filter(None, [error.context, error.problem]))
        cause = f"This is not valid YAML: {details}."
        fix = f"Check the indentation, and that brackets and quotes are closed. {_QUOTING_HINT}"
    return Problem(cause, fix, file, line_index + 1)


def _describe_unquoted_text(text: str) -> tuple[str, str]:
    return f"YAML does not read {text} as text.", f'Put it in double quotes: "{text}".'


class _NodeConverter:
    """Converts YAML nodes to values. Each use of an alias is expanded, hence the limits."""

    def __init__(self, text: str, file: str) -> None:
        self._text = text
        self._lines: dict[KeyPath, int] = {}
        self._value_count = 0
        self.diagnostics = Diagnostics(SourceMap(file, self._lines))

    def convert_node(self, node: yaml.Node, path: KeyPath) -> YamlValue:
        self._lines.setdefault(path, node.start_mark.line + 1)
        self._check_limits(path)
        if node.tag.startswith("!"):
            self.diagnostics.add_error(
                *_describe_unquoted_text(self._get_source_text(node)), path=path
            )
        if isinstance(node, yaml.ScalarNode):
            return self._convert_scalar(node, path)
        if isinstance(node, yaml.SequenceNode):
            return [
                self.convert_node(item, (*path, index)) for index, item in enumerate(node.value)
            ]
        # YAML parses the missing-value marker in `[?, NA]` as the start of a mapping.
        return "?" if self._get_source_text(node) == "?" else self._convert_mapping(node, path)

    def _check_limits(self, path: KeyPath) -> None:
        self._value_count += 1
        if len(path) > MAX_DEPTH:
            cause, fix = _DEPTH_MESSAGE, "Flatten it, and let no alias refer to itself."
        elif self._value_count > MAX_VALUES:
            cause = f"With its aliases expanded, the file has over {MAX_VALUES:,} values."
            fix = "Keep large tables in files of their own, and nest fewer aliases."
        else:
            return
        raise InputError(self.diagnostics.source_map.create_problem(path[:1], cause, fix))

    def _get_source_text(self, node: yaml.Node) -> str:
        """Return the start of the source text of `node`."""
        start = node.start_mark.index
        return self._text[start : min(node.end_mark.index, start + 80)].split("\n")[0].strip()

    def _convert_scalar(self, node: yaml.ScalarNode, path: KeyPath) -> str:
        # `>5` alone is valid YAML: an empty block of text, indented by five.
        if node.style == ">" and not node.value.strip():
            self.diagnostics.add_error(
                *_describe_unquoted_text(self._get_source_text(node)), path=path
            )
            return self._get_source_text(node)
        if _INVALID_CHARACTER.search(node.value):
            raise InputError(self.diagnostics.source_map.create_problem(path, *_BAD_ESCAPE))
        if node.style == "|":
            self._lines[(*path, 0)] = node.start_mark.line + 2
        return unicodedata.normalize("NFC", node.value)

    def _convert_mapping(self, node: yaml.Node, path: KeyPath) -> dict[str, YamlValue]:
        explicit_entries: dict[str, YamlValue] = {}
        merged_entries: dict[str, YamlValue] = {}
        for key_node, value_node in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                self.diagnostics.add_error("A key must be text.", _QUOTING_HINT, line)
            elif (key := self._convert_scalar(key_node, path)) in explicit_entries:
                first_line = self._lines[(*path, key)]
                cause = f'The key "{key}" occurs twice, first on line {first_line}.'
                self.diagnostics.add_error(cause, "Keep one of them, or rename one.", line)
            elif key == "<<" and key_node.style is None:
                merged_entries |= self._resolve_merge_key(value_node, (*path, key))
            else:
                self._lines[(*path, key)] = line
                explicit_entries[key] = self.convert_node(value_node, (*path, key))
        return merged_entries | explicit_entries

    def _resolve_merge_key(self, node: yaml.Node, path: KeyPath) -> dict[str, YamlValue]:
        value = self.convert_node(node, path)
        merged_entries: dict[str, YamlValue] = {}
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, dict):
                merged_entries = part | merged_entries
            else:
                self.diagnostics.add_error("Only keys and values can be merged with <<.", path=path)
        return merged_entries
