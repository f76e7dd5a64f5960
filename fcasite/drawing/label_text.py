"""Label text: selects the names, truncates long lists and names, and wraps lines."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fcasite._core.arrays import Bits, Supports
from fcasite.drawing import font
from fcasite.drawing.diagram import LabelRole, ObjectLabels, get_font_face
from fcasite.drawing.style import Style
from fcasite.fca.context import Context
from fcasite.fca.selection.parts import Part

LINE_WIDTHS = (130, 75, 200)
"""In pixels. Each label is wrapped at every width, and the placement selects one."""
_MAX_NAME_WIDTH = 300
_MAX_TOOLTIP_NAMES = 40
"""The maximum number of names in `Label.full_text`."""
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


@dataclass(frozen=True)
class WrappedText:
    """The text of a label, wrapped at one of `LINE_WIDTHS`."""

    lines: tuple[str, ...]
    width: float
    split_name_count: int

    @property
    def height(self) -> float:
        return font.ASCENT + font.DESCENT + (len(self.lines) - 1) * font.LINE_HEIGHT


@dataclass(frozen=True)
class LabelText:
    """The text of a label before placement."""

    node: int
    role: LabelRole
    wrappings: tuple[WrappedText, ...]
    full_text: str


def resolve_object_labels(part: Part, style: Style) -> ObjectLabels:
    if style.objects != "auto":
        return style.objects
    names = part.context.plain_names.objects.explicit
    # A part repeats an object under several nodes, so row numbers are replaced by counts there.
    has_informative_names = names is not None and (
        part.complete or not all(map(str.isdecimal, names))
    )
    if style.object_texts is not None or has_informative_names:
        return "names"
    return "counts" if part.complete and part.context.min_degree == 1 else "supports"


def list_attribute_labels(part: Part) -> Sequence[Sequence[str]]:
    """List the names above each node."""
    return part.context.attribute_names.unpack(part.own_attributes)


def list_object_labels(part: Part, style: Style) -> Sequence[Sequence[str]]:
    """List the names or the count below each node."""
    objects = resolve_object_labels(part, style)
    if objects == "names" and style.object_texts is not None:
        return style.object_texts
    return format_object_labels(objects, part.context, part.own_objects, part.supports)


def format_object_labels(
    objects: ObjectLabels, context: Context, own_objects: Bits, supports: Supports
) -> Sequence[Sequence[str]]:
    """For each node, the names in `own_objects` or a non-zero count, as `objects` selects."""
    if objects == "names":
        return context.object_names.unpack(own_objects)
    counts = supports if objects == "supports" else context.count(own_objects)
    return [
        [format_count(count)] if count and objects != "none" else [] for count in counts.tolist()
    ]


def format_count(count: float) -> str:
    """Format an object count, which is fractional in a fuzzy context."""
    return f"{count:,.2f}".rstrip("0").rstrip(".")


def create_label_texts(
    role: LabelRole, names: Sequence[Sequence[str]], max_width: float
) -> list[LabelText]:
    """Create a label for each node with `names`, truncated to about `max_width` pixels of text."""
    return [
        _create_label_text(node, role, node_names, max_width)
        for node, node_names in enumerate(names)
        if node_names
    ]


def to_single_line(text: str) -> str:
    """Collapse whitespace and the characters that are invalid in XML or TeX to single spaces."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text).strip())


def _create_label_text(
    node: int, role: LabelRole, names: Sequence[str], max_width: float
) -> LabelText:
    face = get_font_face(role)
    tooltip_names = [to_single_line(name) for name in names[:_MAX_TOOLTIP_NAMES]]
    visible_names = [_truncate_name(name, face) for name in tooltip_names]
    cumulative_widths = np.cumsum([font.measure_width(f"{name}, ", face) for name in visible_names])
    if len(names) > 2 and (len(names) > _MAX_TOOLTIP_NAMES or cumulative_widths[-1] > max_width):
        # The overflow count replaces at least two names.
        fitting_count = int(np.searchsorted(cumulative_widths, 0.6 * max_width))
        visible_names = visible_names[: max(1, min(fitting_count, len(names) - 2))]
    items = _format_items(visible_names, len(names))
    wrappings = tuple(_wrap_items(items, width, face) for width in LINE_WIDTHS)
    full_text = (
        "" if visible_names == list(names) else " ".join(_format_items(tooltip_names, len(names)))
    )
    return LabelText(node, role, wrappings, full_text)


def _format_items(visible_names: list[str], total_count: int) -> list[str]:
    """Append commas to the names, and the number of omitted names to the list."""
    overflow = (
        [f"+{total_count - len(visible_names):,}"] if total_count > len(visible_names) else []
    )
    *leading, last = visible_names + overflow
    return [*(f"{name}," for name in leading), last]


def _truncate_name(name: str, face: font.FontFace) -> str:
    """Replace the middle of a long name by an ellipsis, as names often differ only at the end."""
    width = font.measure_width(name, face)
    if width <= _MAX_NAME_WIDTH:
        return name
    third = int(len(name) * _MAX_NAME_WIDTH / width) // 3
    return f"{name[: 2 * third]}…{name[len(name) - third :]}"


def _wrap_items(items: list[str], max_width: float, face: font.FontFace) -> WrappedText:
    """Wrap `items` greedily. An item that is wider than `max_width` is split on separate lines."""
    lines: list[str] = []
    split_name_count, can_append = 0, False
    for item in items:
        if can_append and font.measure_width(f"{lines[-1]} {item}", face) <= max_width:
            lines[-1] += f" {item}"
            continue
        pieces = _split_name(item, max_width, face)
        lines += pieces
        split_name_count += len(pieces) > 1
        can_append = len(pieces) == 1
    return WrappedText(
        tuple(lines), max(font.measure_width(line, face) for line in lines), split_name_count
    )


def _split_name(name: str, max_width: float, face: font.FontFace) -> list[str]:
    """Split `name` recursively at the spaces that best balance its lines."""
    spaces = [index for index, char in enumerate(name) if char == " "]
    if not spaces or font.measure_width(name, face) <= max_width:
        return [name]
    index = min(spaces, key=lambda index: abs(2 * index - len(name)) - 6 * (name[index - 1] == ":"))
    return _split_name(name[:index], 1.3 * max_width, face) + _split_name(
        name[index + 1 :], 1.3 * max_width, face
    )
