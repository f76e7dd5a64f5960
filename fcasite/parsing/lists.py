"""Detection of cells that list several items, as `Bus, Bike` does."""

import re
from collections.abc import Sequence

from fcasite.parsing.errors import AmbiguousTextError

_SEPARATORS = (";", "|", "\n", ",")
_SAMPLE_SIZE = 200
_MIN_MOVABLE_FRACTION = 0.3
_MAX_UNORDERED_CODE = 6
_AMBIGUITY_FIX = (
    'Set decimal: "," for numbers. For codes, set decimal: "." or give its scale separator: ",".'
)
_NUMBER_WITH_COMMA = re.compile(
    r"[^\w,]*[\d .'’]+,\d+[^\w,]*|[^\w,]*\d{1,3}(,\d{2,3})*,\d{3}(\.\d+)?[^\w,]*"
)


def find_separator(texts: Sequence[str], row_count: int, decimal: str | None) -> str | None:
    """The separator between the items of `texts`, or None if they are not lists.

    Args:
        texts: The distinct cells of a column.
        row_count: The number of rows that have one of `texts`.
        decimal: The decimal mark, if an option sets it.

    Raises:
        AmbiguousTextError: If `1,3` may be two codes or one number, and `decimal` is None.
    """
    sample = texts[:_SAMPLE_SIZE]
    for separator in _SEPARATORS:
        list_texts = [text for text in sample if separator in text]
        if not list_texts:
            continue
        item_lists = [[item.strip() for item in text.split(separator)] for text in sample]
        if not _is_list_sample([[item for item in items if item] for items in item_lists]):
            continue
        if separator != "," or not all(map(_NUMBER_WITH_COMMA.fullmatch, list_texts)):
            return separator
        if decimal == "," or not _contains_only_code_pairs(list_texts, row_count):
            return None
        if decimal is None:
            description = "can be one number or two codes"
            raise AmbiguousTextError(sample.index(list_texts[0]), description, _AMBIGUITY_FIX)
        return separator
    return None


def _is_list_sample(item_lists: Sequence[Sequence[str]]) -> bool:
    """Whether the lists vary in length, and the same items occur both first and later.

    By contrast, the parts of `Lee, Ann`, `Austin, Texas` and `Yes, often` have fixed positions.
    """
    first_items = {items[0] for items in item_lists if items}
    movable_items = first_items.intersection(item for items in item_lists for item in items[1:])
    lengths = [len(items) for items in item_lists]
    movable_count = sum(item in movable_items for items in item_lists for item in items)
    return (
        len(set(lengths)) > 1
        and len(movable_items) > 1
        and movable_count >= _MIN_MOVABLE_FRACTION * sum(lengths)
    )


def _contains_only_code_pairs(texts: Sequence[str], row_count: int) -> bool:
    """Whether each text can be two different answer codes, which `1,0` and `2,2` cannot."""
    if not all(re.fullmatch(r"[1-9]\d?,[1-9]\d?", text) for text in texts):
        return False
    pairs = [tuple(map(int, text.split(","))) for text in texts]
    if all(first < second for first, second in pairs):
        return True
    are_small = all(first != second and second <= _MAX_UNORDERED_CODE for first, second in pairs)
    return are_small and row_count >= 2 * len(pairs) >= 2 * _MAX_UNORDERED_CODE
