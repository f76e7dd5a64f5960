"""Contexts, tables and results as HTML fragments, for notebooks."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from hashlib import sha256
from typing import Any

import numpy as np
from markupsafe import Markup

from fcasite._core import bits
from fcasite.drawing import draw, render_inline_svg, select_default_part
from fcasite.fca.context import Context
from fcasite.fca.fuzzy.table import DegreeTable
from fcasite.fca.lattice import Lattice
from fcasite.fca.tables.table import Table

_MAX_GRID_SIZE = 30
"""The maximum number of rows, and of columns, to render."""


@singledispatch
def to_html(thing: object) -> str:
    """Render an object as an HTML fragment, as a notebook displays it.

    Args:
        thing: A context or a table, of which the first 30 rows and columns are rendered, or a
            lattice, which is drawn as a diagram.

    Returns:
        The HTML fragment.

    Raises:
        TypeError: If `thing` has another type.
    """
    raise TypeError(f"expected a context, a table or a lattice, got {type(thing).__name__}")


@to_html.register
def _render_context(context: Context) -> str:
    crosses = bits.unpack_flags(context.rows[:_MAX_GRID_SIZE], context.shape[1])
    unknown = bits.unpack_flags(context.unknown_rows[:_MAX_GRID_SIZE], context.shape[1])
    cells = np.select([crosses, unknown], ["×", "?"], "")
    return _render_grid(context.objects, context.attributes, cells)


@to_html.register
def _render_degrees(table: DegreeTable) -> str:
    return _render_grid(
        table.objects, table.attributes, np.char.mod("%.3g", table.matrix[:_MAX_GRID_SIZE])
    )


@to_html.register
def _render_table(table: Table) -> str:
    head = table.take(np.arange(min(len(table), _MAX_GRID_SIZE), dtype=np.int32))
    rows = zip(*(head[name].to_list() for name in table.columns), strict=True)
    return _render_grid(range(1, len(table) + 1), table.columns, map(list, rows))


@to_html.register
def _render_lattice(lattice: Lattice) -> str:
    part = select_default_part(lattice)
    caption = f"{len(lattice):,} concepts"
    if lattice.min_support:
        caption += f" with a support of at least {lattice.min_support:,}"
    if len(part) < len(lattice):
        caption = f"The {len(part):,} largest of {caption}"
    svg = render_inline_svg(
        draw(part), f"fca-{sha256(part.intents.tobytes()).hexdigest()[:8]}", caption
    )
    # The diagram's colours need a light background, also in a dark notebook theme.
    figure = '<figure style="background:#fff;color:#222">{}<figcaption>{}</figcaption></figure>'
    return Markup(figure).format(Markup(svg), caption)


def _render_grid(rows: Sequence[object], columns: Sequence[str], cells: Iterable[Any]) -> str:
    def render_row(heading: object, tag: str, items: Sequence[object]) -> Markup:
        markup = Markup(f"<{tag}>{{}}</{tag}>")
        body = Markup().join(map(markup.format, items[:_MAX_GRID_SIZE]))
        return Markup("<tr><th>{}</th>{}</tr>").format(heading, body)

    caption = f"{len(rows):,} × {len(columns):,}"
    if max(len(rows), len(columns)) > _MAX_GRID_SIZE:
        row_count, column_count = (min(len(axis), _MAX_GRID_SIZE) for axis in (rows, columns))
        caption = f"The first {row_count} × {column_count} of {caption}"
    body = Markup().join(
        render_row(name, "td", row) for name, row in zip(rows, cells, strict=False)
    )
    table = Markup("<table><caption>{}</caption><thead>{}</thead><tbody>{}</tbody></table>")
    return table.format(caption, render_row("", "th", columns), body)
