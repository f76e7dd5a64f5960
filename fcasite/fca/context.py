"""Formal contexts: which objects have which attributes."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Flags, Supports
from fcasite._core.budget import Budget
from fcasite._core.premises import count_common_objects
from fcasite.errors import InputError, Problem
from fcasite.fca.batches import split_batches
from fcasite.fca.concepts import Concept, Concepts, mine_concepts
from fcasite.fca.frames import get_frame_names, is_frame, split_nulls
from fcasite.fca.implications import Background, Implications, mine_stem_base
from fcasite.fca.lattice import Lattice, mine_lattice
from fcasite.fca.matrix import NamedMatrix, validate_matrix
from fcasite.fca.names import Names, PlainNames
from fcasite.fca.rules.associations import (
    Associations,
    mine_frequent_rules,
    mine_luxenburger_base,
    mine_rule_iceberg,
)
from fcasite.fca.rules.bases import mine_direct_base, mine_minimal_generators, mine_proper_premises
from fcasite.fca.rules.itemsets import Itemsets, select_closed_itemsets, select_maximal_itemsets
from fcasite.fca.selection.separation import Scorer, create_crisp_scorer
from fcasite.fca.significance.results import (
    SignificantRules,
    Subgroups,
    mine_significant_rules,
    mine_subgroups,
)
from fcasite.fca.support import Support, parse_fraction, resolve_min_support
from fcasite.fca.unknown import UnknownBlock, split_into_blocks

if TYPE_CHECKING:
    from fcasite.fca.fuzzy.crisp import GradeContext
    from fcasite.fca.fuzzy.table import DegreeTable


class Context(NamedMatrix):
    """A cross table.

    Args:
        matrix: One row per object and one column per attribute, of Booleans or of 0 and 1.
            A data frame also supplies the names, and its nulls are unknown cells.
        objects: The names of the rows. Without them, rows are numbered from 1.
        attributes: The names of the columns. Without them, columns are numbered from 1.
        unknown: A Boolean mask in the shape of `matrix`, true where a cell is unknown.

    >>> pets = Context([[1, 1], [0, 1]], objects=["cat", "dog"], attributes=["purrs", "furry"])
    >>> pets.closure(["purrs"])
    ('purrs', 'furry')
    """

    rows: Bits
    """Each object's attributes, packed."""
    unknown_blocks: tuple[UnknownBlock, ...] = ()
    """The cells that are unknown. None of them is a cross in `rows`."""
    concept_type = Concept
    min_degree = 1.0
    """The smallest amount by which one object can change a support."""

    def __init__(
        self,
        matrix: ArrayLike,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
        *,
        unknown: ArrayLike | None = None,
    ) -> None:
        masks = [] if unknown is None else [unknown]
        if is_frame(matrix):
            objects, attributes = get_frame_names(matrix, objects, attributes)
            matrix, nulls = split_nulls(matrix)
            masks.append(nulls)
        attributes = None if attributes is None else tuple(attributes)
        crosses = _to_boolean_matrix(matrix, len(attributes or ()))
        unknown_rows = _pack_masks(masks, crosses.shape) if masks else None
        self._initialize(
            bits.pack_flags(crosses), crosses.shape[1], objects, attributes, unknown_rows
        )

    @staticmethod
    def from_rows(
        rows: Bits,
        objects: Iterable[object] | None,
        attributes: Iterable[object],
        unknown: Bits | Iterable[UnknownBlock] | None = None,
    ) -> "Context":
        """Create a crisp context from packed rows.

        Args:
            rows: Each object's attributes, packed.
            objects: Object names. None numbers the objects from 1.
            attributes: Attribute names.
            unknown: The unknown cells: packed rows, which override crosses in `rows`, or blocks,
                which must not contain a cross.

        Returns:
            The context.

        Raises:
            ValueError: `rows` or `unknown` has the wrong width.
        """
        context = Context.__new__(Context)
        attributes = tuple(attributes)
        rows = np.ascontiguousarray(rows, np.uint64)
        context._initialize(rows, len(attributes), objects, attributes, unknown)
        return context

    def _initialize(
        self,
        rows: Bits,
        attribute_count: int,
        objects: Iterable[object] | None,
        attributes: Iterable[object] | None,
        unknown: Bits | Iterable[UnknownBlock] | None = None,
    ) -> None:
        # The kernels check no bounds, so no bit beyond `attribute_count` may be set.
        all_attributes = bits.make_full(attribute_count)[0]
        if rows.shape[1:] != all_attributes.shape or (rows[:, -1] & ~all_attributes[-1]).any():
            raise ValueError(f"`rows` does not contain packed sets of {attribute_count} attributes")
        self.object_names = Names("object", len(rows), objects)
        self.attribute_names = Names("attribute", attribute_count, attributes)
        if isinstance(unknown, np.ndarray):
            if unknown.shape != rows.shape or (unknown[:, -1] & ~all_attributes[-1]).any():
                raise ValueError(
                    f"unknown is not {len(rows)} packed sets of {attribute_count} attributes"
                )
            rows = rows & ~unknown
            unknown = split_into_blocks(np.ascontiguousarray(unknown), self.attributes)
        self.rows = rows
        self.rows.flags.writeable = False
        self.unknown_blocks = tuple(filter(None, unknown or ()))

    @property
    def size(self) -> int:
        """How many objects supports refer to. A fuzzy context has several rows for each."""
        return self.shape[0]

    def count(self, object_sets: Bits) -> Supports:
        """Count the objects in packed sets. A fuzzy context sums their degrees.

        Args:
            object_sets: Packed object sets, one per row.

        Returns:
            The support of each set.
        """
        return bits.count_members(object_sets)

    def count_by_attribute(self, object_sets: Bits) -> Supports:
        """Count the objects of packed sets that have each attribute.

        Args:
            object_sets: Packed object sets, one per row.

        Returns:
            An array of supports with one row per set and one column per attribute.
        """
        return count_common_objects(object_sets, self.columns)

    def create_separation_scorer(self, budget: Budget) -> Scorer:
        """Prepare the separation measure for this context.

        Args:
            budget: The budget that the function spends.

        Returns:
            A function from packed intents to their separations.
        """
        return create_crisp_scorer(self, budget)

    @property
    def graded(self) -> "GradeContext | None":
        """This context if it encodes a table of degrees, else None."""
        return None

    @property
    def plain_table(self) -> "Context | DegreeTable":
        """The table of degrees that this context encodes, or else the context itself."""
        return self

    @property
    def plain_names(self) -> PlainNames:
        """The object and attribute names of `plain_table`, which have no grade suffixes."""
        return PlainNames(self.plain_table.object_names, self.plain_table.attribute_names)

    def with_names(self, objects: Iterable[str] | None, attributes: Iterable[str]) -> "Context":
        """Rename the objects and attributes of `plain_table`.

        Args:
            objects: Object names. None numbers the objects from 1.
            attributes: Attribute names.

        Returns:
            A context with the same cells.

        Raises:
            InputError: The names are not distinct, or their number is wrong.
        """
        attributes = tuple(attributes)
        new_names = dict(zip(self.attributes, attributes, strict=True))
        # A block of a cross table is named after its attribute.
        blocks = [replace(b, name=new_names.get(b.name, b.name)) for b in self.unknown_blocks]
        return Context.from_rows(self.rows, objects, attributes, blocks)

    def require_crisp(self, subject: str) -> None:
        """Reject an operation that is undefined under a fuzzy logic.

        Args:
            subject: The operation, as the subject of the error message.

        Raises:
            InputError: The context has a fuzzy logic.
        """

    @cached_property
    def columns(self) -> Bits:
        """Each attribute's objects, packed."""
        return bits.transpose_sets(self.rows, self.shape[1])

    @cached_property
    def attribute_supports(self) -> Counts:
        """How many objects have each attribute."""
        return bits.count_frequencies(self.rows, self.shape[1])

    @property
    def matrix(self) -> Flags:
        """The table as a new Boolean array."""
        return bits.unpack_flags(self.rows, self.shape[1])

    @property
    def has_unknown(self) -> bool:
        """Whether any cell is unknown."""
        return bool(self.unknown_blocks)

    @property
    def incomplete_columns(self) -> list[str]:
        """The names of the source's columns that have missing cells."""
        return list(dict.fromkeys(block.name for block in self.unknown_blocks))

    @property
    def unknown_columns(self) -> Bits:
        """For each attribute, the objects for which it is unknown, as a new packed array."""
        columns = bits.make_empty(self.shape[1], self.shape[0])
        for block in self.unknown_blocks:
            columns[block.attributes] |= block.objects
        return columns

    @property
    def unknown_rows(self) -> Bits:
        """For each object, the attributes that are unknown, as a new packed array."""
        return bits.transpose_sets(self.unknown_columns, self.shape[0])

    @property
    def unknown_matrix(self) -> Flags:
        """A new Boolean array in the shape of `matrix`, true where a cell is unknown."""
        return bits.unpack_flags(self.unknown_rows, self.shape[1])

    @cached_property
    def possible_columns(self) -> Bits:
        """For each attribute, the objects that have it or may have it, packed."""
        return self.columns | self.unknown_columns if self.has_unknown else self.columns

    @cached_property
    def known_columns(self) -> Bits:
        """For each attribute, the objects that are known to have it or to lack it, packed."""
        return self.unknown_columns ^ bits.make_full(self.shape[0])

    @cached_property
    def known_counts(self) -> Counts:
        """For each attribute, the number of objects for which it is known."""
        if not self.has_unknown:
            return np.full(self.shape[1], self.shape[0], np.int64)
        return self.shape[0] - bits.count_members(self.unknown_columns)

    @property
    def universal_attributes(self) -> Flags:
        """For each attribute, whether no object is known to lack it."""
        return np.asarray(self.attribute_supports == self.known_counts)

    @property
    def presence_attributes(self) -> Flags:
        """For each attribute, whether it only means "has a value".

        Such an attribute is universal but has unknown cells, as the lowest threshold of an ordinal
        scale with missing values does.
        """
        return self.universal_attributes & (self.known_counts < self.shape[0])

    def known_extents_of(self, attribute_sets: Bits) -> Bits:
        """Find the objects for which all attributes of a set are known.

        Args:
            attribute_sets: Packed attribute sets, one per row.

        Returns:
            One packed object set per attribute set.
        """
        return bits.derive_sets(attribute_sets, self.known_columns, self.shape[0])

    def possible_extents_of(self, attribute_sets: Bits) -> Bits:
        """Find the objects that are not known to lack any attribute of a set.

        Args:
            attribute_sets: Packed attribute sets, one per row.

        Returns:
            One packed object set per attribute set.
        """
        return bits.derive_sets(attribute_sets, self.possible_columns, self.shape[0])

    def extents_of(self, attribute_sets: Bits) -> Bits:
        """Derive the extents of packed attribute sets.

        Args:
            attribute_sets: Packed attribute sets, one per row.

        Returns:
            For each set, the packed objects that have all of its attributes.
        """
        return bits.derive_sets(attribute_sets, self.columns, self.shape[0])

    def supports_of(self, attribute_sets: Bits) -> Supports:
        """Compute the supports of packed attribute sets.

        Args:
            attribute_sets: Packed attribute sets, one per row.

        Returns:
            For each set, the number of objects that have all of its attributes.
        """
        counts = [
            self.count(self.extents_of(batch))
            for batch in split_batches(attribute_sets, self.shape[0])
        ]
        return np.concatenate([np.zeros(0, np.int64), *counts])

    def intents_of(self, object_sets: Bits) -> Bits:
        """Derive the intents of packed object sets.

        Args:
            object_sets: Packed object sets, one per row.

        Returns:
            For each set, the packed attributes that all of its objects have.
        """
        return bits.derive_sets(object_sets, self.rows, self.shape[1])

    def closures_of(self, attribute_sets: Bits) -> Bits:
        """Compute the closures of packed attribute sets.

        Args:
            attribute_sets: Packed attribute sets, one per row.

        Returns:
            For each set, the packed intent of its extent.
        """
        closures = [
            self.intents_of(self.extents_of(batch))
            for batch in split_batches(attribute_sets, self.shape[0])
        ]
        return np.concatenate([self.rows[:0], *closures])

    def extent(self, attributes: Iterable[str]) -> tuple[str, ...]:
        """Derive the extent of an attribute set.

        Args:
            attributes: Attribute names.

        Returns:
            The objects that have all `attributes`.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        return self.object_names.unpack(self.extents_of(self.attribute_names.pack([attributes])))[0]

    def intent(self, objects: Iterable[str]) -> tuple[str, ...]:
        """Derive the intent of an object set.

        Args:
            objects: Object names.

        Returns:
            The attributes that all `objects` have.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        return self.attribute_names.unpack(self.intents_of(self.object_names.pack([objects])))[0]

    def closure(self, attributes: Iterable[str]) -> tuple[str, ...]:
        """Compute the closure of an attribute set.

        Args:
            attributes: Attribute names.

        Returns:
            The attributes of every object that has all `attributes`.

        Raises:
            InputError: A name is unknown or ambiguous.
        """
        closures = self.closures_of(self.attribute_names.pack([attributes]))
        return self.attribute_names.unpack(closures)[0]

    def concepts(self, min_support: Support = 0, *, budget: Budget | int | None = None) -> Concepts:
        """Mine the concepts that reach `min_support`.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The concepts. The top concept is always present, and first.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        return mine_concepts(
            self, resolve_min_support(min_support, self.shape[0]), Budget.of(budget)
        )

    def lattice(self, min_support: Support = 0, *, budget: Budget | int | None = None) -> Lattice:
        """Mine the concepts that reach `min_support`, and their cover edges.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The lattice, in the order of `concepts`.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        return mine_lattice(
            self, resolve_min_support(min_support, self.shape[0]), Budget.of(budget)
        )

    def stem_base(
        self,
        min_support: Support = 0,
        *,
        background: Background = (),
        budget: Budget | int | None = None,
    ) -> Implications:
        """Mine the Duquenne–Guigues base: the fewest implications from which all others follow.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            background: Known rules, as `Rule` objects, text or (premise, conclusion) pairs. The
                result omits what follows from them.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The implications whose premise reaches `min_support`.

        Raises:
            InputError: A limit is invalid, or the context violates a `background` rule.
            BudgetExceeded: The work exceeds `budget`.
        """
        support = resolve_min_support(min_support, self.shape[0])
        return mine_stem_base(self, support, background, Budget.of(budget))

    def proper_premises(
        self,
        min_support: Support = 0,
        *,
        of: Iterable[str] | None = None,
        max_length: int | None = None,
        background: Background = (),
        budget: Budget | int | None = None,
    ) -> Implications:
        """Mine the canonical direct base: for each attribute, the minimal sets that imply it.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            of: The attributes to conclude. None selects all.
            max_length: The maximum number of attributes in a premise. None is unlimited.
            background: Known rules, as `Rule` objects, text or (premise, conclusion) pairs. The
                result omits what follows from them.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The implications whose premise reaches `min_support`.

        Raises:
            InputError: A limit is invalid, or the context violates a `background` rule.
            BudgetExceeded: The work exceeds `budget`.
        """
        min_count = resolve_min_support(min_support, self.shape[0])
        mine = partial(mine_proper_premises, of)
        return mine_direct_base(mine, self, min_count, max_length, background, Budget.of(budget))

    def minimal_generators(
        self,
        min_support: Support = 0,
        *,
        max_length: int | None = None,
        background: Background = (),
        budget: Budget | int | None = None,
    ) -> Implications:
        """Mine a rule from each minimal generator of an intent to the rest of that intent.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            max_length: The maximum number of attributes in a premise. None is unlimited.
            background: Known rules, as `Rule` objects, text or (premise, conclusion) pairs. The
                result omits what follows from them.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The implications whose premise reaches `min_support`.

        Raises:
            InputError: A limit is invalid, or the context violates a `background` rule.
            BudgetExceeded: The work exceeds `budget`.
        """
        min_count, budget = resolve_min_support(min_support, self.shape[0]), Budget.of(budget)
        return mine_direct_base(
            mine_minimal_generators, self, min_count, max_length, background, budget
        )

    def associations(
        self,
        min_support: Support = 1,
        min_confidence: float | str = 0.8,
        *,
        budget: Budget | int | None = None,
    ) -> Associations:
        """Mine the Luxenburger base of the rules that have exceptions.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            min_confidence: The minimum confidence, as `0.8` or `"80%"`.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The rules that reach both thresholds.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        self.require_crisp("An association rule")
        min_count, budget = (
            max(1, resolve_min_support(min_support, self.shape[0])),
            Budget.of(budget),
        )
        confidence = parse_fraction(min_confidence)
        return mine_luxenburger_base(
            mine_rule_iceberg(self, min_count, budget), self, confidence, budget
        )

    def frequent_rules(
        self,
        min_support: Support = 1,
        min_confidence: float | str = 0.8,
        *,
        max_length: int | None = None,
        budget: Budget | int | None = None,
    ) -> Associations:
        """Mine all rules with a single attribute as the conclusion, as Apriori does.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            min_confidence: The minimum confidence, as `0.8` or `"80%"`.
            max_length: The maximum number of attributes in a premise. None is unlimited.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The rules that reach both thresholds, with or without exceptions.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        self.require_crisp("An association rule")
        min_count = max(1, resolve_min_support(min_support, self.shape[0]))
        return mine_frequent_rules(
            self, min_count, parse_fraction(min_confidence), max_length, Budget.of(budget)
        )

    def closed_itemsets(
        self, min_support: Support = 1, *, budget: Budget | int | None = None
    ) -> Itemsets:
        """Mine the frequent attribute sets that have no superset with equal support.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The itemsets, by descending support.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        return select_closed_itemsets(self.concepts(min_support, budget=budget))

    def maximal_itemsets(
        self, min_support: Support = 1, *, budget: Budget | int | None = None
    ) -> Itemsets:
        """Mine the frequent attribute sets that have no frequent superset.

        Args:
            min_support: The minimum support: a number of objects (`2`) or a fraction (`0.2`,
                `"20%"`).
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The itemsets, by descending support.

        Raises:
            InputError: `min_support` or another limit is invalid.
            BudgetExceeded: The work exceeds `budget`.
        """
        return select_maximal_itemsets(self.lattice(min_support, budget=budget))

    def find_subgroups(
        self,
        target: str,
        max_length: int = 3,
        top: int = 100,
        significant: bool = True,
        *,
        budget: Budget | int | None = None,
    ) -> Subgroups:
        """Find the sets of other attributes under which `target` is unusually frequent.

        Args:
            target: The name of an attribute. Objects for which it is unknown do not count.
            max_length: The maximum number of attributes in a description.
            top: The maximum number of subgroups.
            significant: Whether each attribute of a description must raise the rate, by Fisher's
                exact test at 5% after correction for the whole search.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The best subgroups, by descending weighted relative accuracy.

        Raises:
            InputError: `target` is unknown, a limit is invalid, or the context is fuzzy.
            BudgetExceeded: The work exceeds `budget`.
        """
        return mine_subgroups(self, target, max_length, top, significant, Budget.of(budget))

    def find_significant_rules(
        self, max_length: int = 2, *, budget: Budget | int | None = None
    ) -> SignificantRules:
        """Find the rules in which each attribute of the premise raises the conclusion's rate.

        Each attribute must pass Fisher's exact test at 5%, after correction for the whole search.

        Args:
            max_length: The maximum number of attributes in a premise.
            budget: The maximum number of steps, or a shared `Budget`. None is unlimited.

        Returns:
            The rules, each with one conclusion, by descending weighted relative accuracy.

        Raises:
            InputError: `max_length` is invalid, or the context is fuzzy.
            BudgetExceeded: The work exceeds `budget`.
        """
        return mine_significant_rules(self, max_length, Budget.of(budget))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return NotImplemented
        same_names = (self.attributes, self.objects) == (other.attributes, other.objects)
        if not (same_names and np.array_equal(self.rows, other.rows)):
            return False
        if not (self.has_unknown or other.has_unknown):
            return True
        return np.array_equal(self.unknown_columns, other.unknown_columns)

    def __getstate__(self) -> dict[str, object]:
        # Each of these caches is as large as the table, and quick to derive from the blocks.
        cached_names = ("known_columns", "known_counts", "possible_columns")
        return {name: value for name, value in vars(self).items() if name not in cached_names}

    def __hash__(self) -> int:
        return hash((self.shape, self.attributes))


def validate_context(context: object, operation: str) -> None:
    """Raise `InputError` unless `context` is a `Context`, as `operation` requires."""
    if not isinstance(context, Context):
        cause = f"{operation} needs a Context, but received a {type(context).__name__}."
        fix = "Convert the degrees to crosses with `.cut(threshold)`."
        raise InputError(Problem(cause, fix if isinstance(context, NamedMatrix) else ""))


def _pack_masks(masks: Iterable[ArrayLike], shape: tuple[int, ...]) -> Bits:
    """The union of Boolean `masks` as packed rows. Each must have `shape`."""
    rows = bits.make_empty(*shape)
    for mask in masks:
        flags = _to_boolean_matrix(mask, shape[1])
        if flags.shape != shape:
            cause = f"`unknown` has the shape {flags.shape}, and `matrix` has {shape}."
            raise InputError(Problem(cause, "Give one Boolean for each cell of `matrix`."))
        rows |= bits.pack_flags(flags)
    return rows


def _to_boolean_matrix(matrix: ArrayLike, attribute_count: int) -> Flags:
    """The matrix as Booleans. Values other than 0 and 1 raise, so NaN never becomes a cross."""
    fix = "Give one row per object, all of one length, with True or 1 for a cross."
    try:
        cells = np.asarray(matrix)
    except ValueError:
        raise InputError(Problem("The rows of the matrix differ in length.", fix)) from None
    if cells.shape == (0,):
        cells = cells.reshape(0, attribute_count)
    if cells.dtype == np.bool_ and cells.ndim == 2:
        return cells
    crosses: Flags = cells == 1
    validate_matrix(cells, crosses | (cells == 0), fix)
    return crosses
