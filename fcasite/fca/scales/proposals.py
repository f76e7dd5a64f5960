"""A default scale for each column, chosen to keep the lattice readable."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fcasite.errors import InputError, Problem, quote_text
from fcasite.fca.scales.axis import Axis, AxisScale
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.categorical import Flag, Nominal
from fcasite.fca.scales.checkboxes import (
    clean_question,
    is_single_value,
    is_value_in_header,
    split_header,
)
from fcasite.fca.scales.column_profile import (
    MAX_CATEGORY_COUNT,
    ColumnProfile,
    ExclusionReason,
    find_missing_markers,
)
from fcasite.fca.scales.exclusions import find_form_metadata, find_personal_columns
from fcasite.fca.scales.ordered import Ordinal
from fcasite.fca.scales.thresholds import choose_thresholds
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.table import Table
from fcasite.parsing.markers import FALSE_VALUES, TRUE_VALUES

MAX_PROPOSED_ATTRIBUTES = 150
"""The limit for a whole table. Columns that would exceed it are excluded."""

_MAX_COMMON_CATEGORIES = 6
"""In a column with too many values, this many of the most frequent get an attribute each."""
_MIN_COMMON_FRACTION = 0.03
_USUAL_FRACTION = 0.8
"""An attribute of a larger fraction of rows is uninformative, yet doubles the large concepts."""
_MIN_ROWS_FOR_USUAL = 100
"""In a smaller table, a value may exceed `_USUAL_FRACTION` by coincidence."""
_THRESHOLD_FRACTIONS = (0.5, 0.8)
"""The median and the 80th percentile. With one threshold per column, few rules hold exactly."""
_MAX_TWO_THRESHOLD_COLUMNS = 10
"""With more numeric columns than this, each gets only one threshold."""
_MAX_RANK_COUNT = 7
"""Up to this many ordered words are a threshold each. More are cut at `_THRESHOLD_FRACTIONS`."""
_MAX_ITEM_COUNT = 24
"""In a column of lists, the maximum number of items that get an attribute each."""
_BINARY_VALUES = ({"0", "1"}, {"0.0", "1.0"}, {"false", "true"}, {"falsch", "wahr"})
_CODED_HEADER = re.compile("sex|gender|geschlecht|group|gruppe|class|type|status", re.IGNORECASE)
"""Under these headers, 0 and 1 are codes for two categories and do not mean no and yes."""


class ExcludedColumn(NamedTuple):
    """A column that gets no scale, and why."""

    column: str
    reason: ExclusionReason


@dataclass(frozen=True)
class Proposal:
    """The scale for one column, or the reason to exclude it."""

    column: str
    scale: Scale | ExclusionReason
    summary: str = ""
    """A description of the values, for a comment in a generated project file."""
    attribute_count: int = 0
    can_name_rows: bool = False
    """Whether the values are unique texts, so that they could be the object names."""
    problems: tuple[Problem, ...] = ()
    """The errors that prevent parsing a column that is mostly numbers or dates."""


def propose_scales(
    table: Table, notation: AxisScale | None = None, target: str | None = None
) -> list[Proposal]:
    """A proposal for each column. `notation` supplies `missing`, `decimal` and `date_format`.

    The column `target` always gets a scale. If it can have none, `InputError` is raised.
    """
    notation = notation or Ordinal()
    markers = find_missing_markers(table[name] for name in table.columns)
    notation = notation.model_copy(update={"missing": (*notation.missing, *markers)})
    profiles = [ColumnProfile.from_table(table, name, notation) for name in table.columns]
    personal_columns, metadata_columns = find_personal_columns(table), find_form_metadata(table)
    axis_count = sum(profile.axis is not None for profile in profiles)
    fractions = (
        _THRESHOLD_FRACTIONS
        if axis_count <= _MAX_TWO_THRESHOLD_COLUMNS
        else _THRESHOLD_FRACTIONS[:1]
    )
    scaled_columns: list[Column] = []
    labels = set(table.columns)
    proposals, remaining_attributes = {}, MAX_PROPOSED_ATTRIBUTES
    named_profiles = zip(table.columns, profiles, strict=True)
    # The target comes first, so that it is neither a duplicate nor beyond the attribute limit.
    for name, profile in sorted(named_profiles, key=lambda pair: pair[0] != target):
        propose = _propose_target if name == target else _propose_column
        proposal = propose(profile, fractions, labels)
        if proposal.scale in ("identifier", "empty"):
            pass
        elif name != target and (name in personal_columns or name in metadata_columns):
            proposal = Proposal(name, "personal" if name in personal_columns else "form metadata")
        elif proposal.attribute_count and any(
            _is_recoding(table[name], other) for other in scaled_columns
        ):
            proposal = Proposal(name, "duplicate")
        elif proposal.attribute_count > remaining_attributes:
            proposal = Proposal(name, "too many columns")
        elif isinstance(proposal.scale, Scale):
            scaled_columns.append(table[name])
            scale = proposal.scale
            if scale.label is None and (label := clean_question(name)) not in labels:
                scale = scale.model_copy(update={"label": label})
            proposal = replace(proposal, scale=scale)
            labels.add(scale.label or name)
        remaining_attributes -= proposal.attribute_count
        proposals[name] = proposal
    return [proposals[name] for name in table.columns]


def _is_recoding(column: Column, other: Column) -> bool:
    """Whether the columns map one to one, with too many values for that to be a finding."""
    count = len(column.values)
    # Codes follow the order of first occurrence, so equal partitions have equal codes.
    is_candidate = MAX_CATEGORY_COUNT / 2 < count == len(other.values) < len(column.codes) / 5
    return is_candidate and np.array_equal(column.codes, other.codes)


def _propose_column(
    profile: ColumnProfile, fractions: Sequence[float], labels: Collection[str]
) -> Proposal:
    """The proposal for one column in isolation. `labels` are in use by other columns."""
    name, count = profile.cells.column, len(profile.cells.texts)
    if reason := profile.find_exclusion_reason():
        can_name_rows = (
            reason == "identifier" and count == profile.row_count and not profile.separator
        )
        problems = profile.problems if reason in ("unreadable", "ambiguous") else ()
        return Proposal(name, reason, can_name_rows=can_name_rows, problems=problems)
    return _propose_scale(profile, fractions, labels)


def _propose_target(
    profile: ColumnProfile, fractions: Sequence[float], labels: Collection[str]
) -> Proposal:
    """The proposal for the target column. Raise `InputError` if it can have no scale."""
    proposal = _propose_column(profile, fractions, labels)
    if proposal.scale == "identifier" and profile.axis:
        proposal = _propose_scale(profile, fractions, labels)
    if isinstance(proposal.scale, Scale) or proposal.scale == "ambiguous":
        return proposal
    if proposal.problems:
        raise InputError(*proposal.problems)
    defects = {"constant": "is the same in every row", "empty": "is empty"}
    defect = defects.get(proposal.scale, "has too many different values")
    cause = f"The target {quote_text(proposal.column)} {defect}."
    raise InputError(Problem(cause, "Choose a column of numbers, or of a few categories."))


def _propose_scale(
    profile: ColumnProfile, fractions: Sequence[float], labels: Collection[str]
) -> Proposal:
    if profile.order:
        return _propose_ranks(profile, fractions)
    if profile.axis and (thresholds := choose_thresholds(profile.axis, profile.weights, fractions)):
        return _propose_ordinal(profile, profile.axis, thresholds)
    if profile.separator:
        return _propose_items(profile)
    return _propose_flag(profile, labels) or _propose_nominal(profile)


def _propose_ranks(profile: ColumnProfile, fractions: Sequence[float]) -> Proposal:
    """An ordinal scale on `profile.order`, without the lowest value, which all answers reach."""
    ranks = profile.cells.find_indices(profile.order)
    words = [profile.order[rank] for rank in np.unique(ranks).tolist()]
    total = int(profile.weights.sum())
    counts_below = np.cumsum(np.bincount(ranks, profile.weights))[np.unique(ranks)[:-1]]
    cuts = list(range(len(counts_below)))
    if len(words) > _MAX_RANK_COUNT:
        cuts = sorted(
            {int(np.abs(counts_below - fraction * total).argmin()) for fraction in fractions}
        )
    thresholds = [
        words[cut + 1] for cut in cuts if not _is_usual(total - counts_below[cut], profile)
    ]
    scale = Ordinal(order=profile.order, thresholds=tuple(thresholds), missing=profile.missing)
    if len(words) == 3 and len(thresholds) < len(cuts):
        return _propose_nominal(profile)
    # Where nearly all rows are near the top, the low answers are the informative ones.
    if 2 * len(thresholds) < len(cuts):
        thresholds = [words[cut] for cut in cuts if not _is_usual(counts_below[cut], profile)]
        scale = scale.model_copy(update={"thresholds": tuple(thresholds), "direction": "at most"})
    summary = f"from {profile.order[0]} to {profile.order[-1]}"
    return Proposal(profile.cells.column, scale, summary, len(thresholds))


def _propose_items(profile: ColumnProfile) -> Proposal:
    """One attribute for each item of the column's lists, or for each of the most frequent."""
    name, texts = profile.cells.column, profile.cells.texts
    order = np.argsort(-profile.weights, kind="stable")[:_MAX_ITEM_COUNT].tolist()
    # An item that occurs once is a write-in answer, which may identify its author.
    is_complete = len(texts) <= _MAX_ITEM_COUNT and (
        profile.weights.min() > 1 or len(texts) <= MAX_CATEGORY_COUNT
    )
    scale = Nominal(separator=profile.separator, missing=profile.missing)
    if is_complete:
        return Proposal(name, scale, f"lists of {len(texts)} items", len(texts))
    min_count = max(2, _MIN_COMMON_FRACTION * profile.row_count)
    common_values = tuple(texts[index] for index in order if profile.weights[index] >= min_count)
    if not common_values:
        return Proposal(name, "too many values")
    scale = scale.model_copy(
        update={"values": common_values, "other": _choose_other_name("other", texts)}
    )
    return Proposal(
        name, scale, f"the most frequent of {len(texts):,} items", len(common_values) + 1
    )


def _propose_flag(profile: ColumnProfile, labels: Collection[str]) -> Proposal | None:
    """One attribute for a binary column, or for a checkbox whose value repeats its header."""
    name, texts = profile.cells.column, profile.cells.texts
    if len(texts) == 2 and not is_single_value(texts):
        is_binary = {text.casefold() for text in texts} in _BINARY_VALUES
        true_count = profile.weights[int(texts[1].casefold() in TRUE_VALUES)]
        if not is_binary or _is_usual(true_count, profile) or _CODED_HEADER.fullmatch(name):
            return None
        return Proposal(name, Flag(missing=profile.missing), " or ".join(sorted(texts)), 1)
    if not is_single_value(texts) or texts[0].casefold() in FALSE_VALUES:
        return None
    question, option = split_header(name, texts[0])
    if texts[0].casefold() not in TRUE_VALUES and not is_value_in_header(option or name, texts[0]):
        return None
    # A duplicate header has a numeric suffix that distinguishes it from the write-in column.
    option = re.sub(rf"(?<=^{re.escape(texts[0])}) \(\d+\)$", "", option)
    label = f"{clean_question(question)}: {option}"
    is_label_unused = option and label not in labels and question not in labels
    scale = Flag(label=label if is_label_unused else None, missing=profile.missing)
    return Proposal(name, scale, "a tick box", 1)


def _propose_ordinal(profile: ColumnProfile, axis: Axis, thresholds: Sequence[float]) -> Proposal:
    informative_thresholds = [
        t for t in thresholds if not _is_usual(profile.weights[axis.low >= t].sum(), profile)
    ]
    texts = tuple(map(axis.format_threshold, informative_thresholds or thresholds))
    minimum, maximum = (axis.format_value(end(axis.list_endpoints())) for end in (np.min, np.max))
    scale = Ordinal(thresholds=texts, missing=profile.missing)
    return Proposal(profile.cells.column, scale, f"from {minimum} to {maximum}", len(texts))


def _propose_nominal(profile: ColumnProfile) -> Proposal:
    name, texts = profile.cells.column, profile.cells.texts
    order = np.argsort(-profile.weights, kind="stable")[:_MAX_COMMON_CATEGORIES]
    common_values = [
        texts[index]
        for index in order
        if profile.weights[index] >= _MIN_COMMON_FRACTION * profile.weights.sum()
    ]
    usual = (
        tuple(common_values[:1])
        if len(texts) > 1 and _is_usual(profile.weights.max(), profile)
        else ()
    )
    if len(texts) <= MAX_CATEGORY_COUNT:
        summary = ", ".join(texts[index] for index in order[:4]) + (", …" if len(texts) > 4 else "")
        scale = Nominal(usual=usual, missing=profile.missing)
        return Proposal(name, scale, summary, len(texts) - len(usual))
    if not common_values:
        return Proposal(name, "too many values")
    other = _choose_other_name(
        f"not {common_values[0]}" if len(common_values) == 1 else "other", texts
    )
    scale = Nominal(values=tuple(common_values), other=other, usual=usual, missing=profile.missing)
    summary = f"the most frequent of {len(texts):,} values"
    return Proposal(name, scale, summary, len(common_values) + 1 - len(usual))


def _choose_other_name(preferred: str, texts: Sequence[str]) -> str:
    """The name for all unlisted values: `preferred`, unless that is one of `texts`."""
    return "any other value" if preferred.casefold() in map(str.casefold, texts) else preferred


def _is_usual(object_count: int, profile: ColumnProfile) -> bool:
    return (
        profile.row_count >= _MIN_ROWS_FOR_USUAL
        and object_count > _USUAL_FRACTION * profile.row_count
    )
