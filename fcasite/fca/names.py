"""The names of a context's objects or attributes, or of a table's columns."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Flags, Indices
from fcasite._core.packed import unpack_names
from fcasite.errors import InputError, Problem, suggest_name

_MAX_SUGGESTION_CANDIDATES = 20


class PlainNames(NamedTuple):
    """The names of a context without grades, as the user's table has them."""

    objects: "Names"
    attributes: "Names"


class DistinctNames(tuple[str, ...]):
    """Names that are known to differ, which spares checking a million of them again."""


class Names:
    """Distinct names in a fixed order. The default names are the numbers from 1."""

    def __init__(self, kind: str, count: int, explicit: Iterable[object] | None = None) -> None:
        self.kind = kind
        self.count = count
        self.explicit: tuple[str, ...] | None = (
            explicit
            if explicit is None or isinstance(explicit, DistinctNames)
            else tuple(map(str, explicit))
        )
        if self.explicit is None:
            return
        if len(self.explicit) != count:
            cause = f"There are {len(self.explicit):,} names for {count:,} {kind}s."
            raise InputError(Problem(cause, f"Give one name to each {kind}."))
        if not isinstance(explicit, DistinctNames) and len(set(self.explicit)) != count:
            duplicate = Counter(self.explicit).most_common(1)[0][0]
            raise InputError(
                Problem(f'Two {kind}s are named "{duplicate}".', "Rename one of them.")
            )

    @cached_property
    def all(self) -> tuple[str, ...]:
        return tuple(map(str, range(1, self.count + 1))) if self.explicit is None else self.explicit

    @cached_property
    def _index_by_name(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.all)}

    def indices(self, names: Iterable[str]) -> Indices:
        """Look up names. A single string counts as one name.

        Args:
            names: The names.

        Returns:
            The index of each name.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        name_list = [names] if isinstance(names, str) else list(map(str, names))
        problems = [
            Problem(f'There is no {self.kind} "{name}".', self.suggest_name(name))
            for name in name_list
            if name not in self._index_by_name
        ]
        if problems:
            raise InputError(*problems)
        return np.array([self._index_by_name[name] for name in name_list], np.int32)

    def suggest_name(self, name: str) -> str:
        """Find the name most similar to an unknown one.

        Args:
            name: The unknown name.

        Returns:
            A "Did you mean" sentence, or "" if no name is similar.
        """
        from rapidfuzz import fuzz, process

        # The final metric is slow, so a similar, fast one preselects the candidates.
        forms, folded_forms = self._suggestion_forms
        candidates = process.extract(
            name.casefold(), folded_forms, scorer=fuzz.ratio, limit=_MAX_SUGGESTION_CANDIDATES
        )
        return suggest_name(name, (forms[index] for _, _, index in candidates))

    @cached_property
    def _suggestion_forms(self) -> tuple[list[str], list[str]]:
        forms = {form.casefold(): form for name in self.all for form in self._list_forms(name)}
        return list(forms.values()), list(forms)

    def _list_forms(self, name: str) -> list[str]:
        """The ways to write a name."""
        return [name]

    def pack(self, sets: Iterable[Iterable[str]]) -> Bits:
        """Pack sets of names.

        Args:
            sets: Sets of names.

        Returns:
            One packed set per row.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        members = [self.indices(names) for names in sets]
        rows = np.repeat(np.arange(len(members)), [len(get_indices) for get_indices in members])
        flat = np.concatenate(members) if members else ()
        return bits.from_pairs(rows, flat, len(members), self.count)

    @property
    def displayed(self) -> Flags:
        """For each name, whether pages offer it to the reader."""
        return np.ones(self.count, np.bool_)

    def drop_partial(self, sets: Bits) -> Bits:
        """Remove the members that belong to a fuzzy set with a degree below 1.

        Args:
            sets: Packed sets, one per row.

        Returns:
            The packed sets. Crisp sets are unchanged.
        """
        return sets

    def drop_implied(self, sets: Bits) -> Bits:
        """Remove the grades that a higher grade of the same name implies.

        Args:
            sets: Packed sets, one per row.

        Returns:
            The packed sets. Crisp sets are unchanged.
        """
        return sets

    def unpack(self, sets: Bits) -> list[tuple[str, ...]]:
        """Convert packed sets to names, without implied grades.

        Args:
            sets: Packed sets, one per row.

        Returns:
            One tuple of names per set.
        """
        return unpack_names(self.drop_implied(sets), self.all)
