"""Selection of one table in a file that contains several."""

from collections.abc import Sequence

from fcasite.errors import format_names, make_input_error, quote_text


def select_table(names: Sequence[str], selector: str | None, noun: str) -> int:
    """The index in `names` of the name or number `selector`. It may be None for a single name."""
    if not names:
        raise make_input_error(f"This file has no {noun} with content.")
    if selector is None:
        if len(names) == 1:
            return 0
        cause = f"This file has {len(names):,} {noun}s: {format_names(names)}."
        raise make_input_error(cause, "Choose one with `sheet:`.")
    selector = str(selector)
    folded_names = [name.strip().casefold() for name in names]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for labels in (list(names), folded_names, numbers):
        for label in (selector, selector.strip().casefold()):
            if label in labels:
                return labels.index(label)
    raise make_input_error(
        f"There is no {noun} {quote_text(selector)}.", f"The {noun}s are {format_names(names)}."
    )
