"""Names as people type them in rules."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from fcasite._core.arrays import Indices
from fcasite.errors import InputError, Problem
from fcasite.fca.names import Names
from fcasite.fca.rules.syntax import NEVER

_OPERATOR_SPELLINGS = {">=": "≥", "<=": "≤", "!=": "≠", "<>": "≠", "=": ":"}
_OPERATOR_PATTERN = re.compile(r"\s*(>=|<=|!=|<>|[=:≥≤≠<>])\s*")
_COLUMN_SEPARATOR = re.compile(r": | (?=[≥≤≠<>] )")
_MAX_SUGGESTIONS = 5
_MAX_SEPARATORS = 8
_RESOLVER_CACHE: "WeakKeyDictionary[Names, NameResolver]" = WeakKeyDictionary()
"""Each of a thousand rules asks for the vocabulary of its context, which is slow to index."""


class NameResolver(Names):
    """Names that accept alternative spellings, as long as those are unambiguous.

    `>=` stands for `≥`, and `Size=small` for `Size: small`. The column may be left out, and the
    case may differ. `⊥` and `never` stand for all names, unless they are names themselves.
    """

    @classmethod
    def from_names(cls, names: Names | Iterable[str], kind: str = "attribute") -> "NameResolver":
        if isinstance(names, NameResolver):
            return names
        if isinstance(names, Names):
            if names not in _RESOLVER_CACHE:
                _RESOLVER_CACHE[names] = cls(names.kind, names.count, names.explicit)
            return _RESOLVER_CACHE[names]
        explicit = tuple(names)
        return cls(kind, len(explicit), explicit)

    def indices(self, names: Iterable[str]) -> Indices:
        """Resolve `names` to indices. A single string counts as one name."""
        indices: list[int] = []
        problems = []
        for name in [names] if isinstance(names, str) else map(str, names):
            if len(matches := self._find_matches(name)) == 1:
                indices += matches
            elif self.is_never(name):
                indices += range(self.count)
            else:
                problems.append(self._describe_mismatch(name, matches))
        if problems:
            raise InputError(*problems)
        return np.array(indices, np.int32)

    def is_never(self, name: str) -> bool:
        return name in (NEVER, "never") and not self._find_matches(name)

    def _find_matches(self, name: str) -> list[int]:
        if name in self._index_by_name:
            return [self._index_by_name[name]]
        normalized_name = _normalize_name(name)
        exact, folded = self._spellings
        return exact.get(normalized_name) or folded.get(normalized_name.casefold(), [])

    @cached_property
    def _spellings(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        """The names that each spelling fits: in its own case, and in any."""
        exact, folded = defaultdict(list), defaultdict(list)
        for index, name in enumerate(self.all):
            for spelling in {_normalize_name(form) for form in self._list_forms(name)}:
                exact[spelling].append(index)
                folded[spelling.casefold()].append(index)
        return exact, folded

    def _describe_mismatch(self, name: str, matches: list[int]) -> Problem:
        if matches:
            alternatives = " or ".join(
                f'"{self.all[match]}"' for match in matches[:_MAX_SUGGESTIONS]
            )
            return Problem(f'"{name}" fits more than one {self.kind}.', f"Write {alternatives}.")
        examples = ", ".join(f'"{example}"' for example in self.all[:_MAX_SUGGESTIONS])
        fix = self.suggest_name(name) or (
            f"The {self.kind}s include {examples}." if examples else ""
        )
        return Problem(f'There is no {self.kind} "{name}".', fix)

    def _list_forms(self, name: str) -> list[str]:
        """The name, and what is left of it without its column."""
        separators = islice(_COLUMN_SEPARATOR.finditer(name), _MAX_SEPARATORS)
        return [name, *(name[separator.end() :] for separator in separators)]


def _normalize_name(name: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", name).split())
    return _OPERATOR_PATTERN.sub(lambda match: _OPERATOR_SPELLINGS.get(match[1], match[1]), text)
