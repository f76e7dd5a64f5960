"""The table component: first rows for the page, chunks for the browser, and a CSV file."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Literal, NotRequired, TypedDict

from fcasite.analyses.components.columns import ColumnKind, PageColumn
from fcasite.analyses.components.payload import encode_payload
from fcasite.formats.escaping import format_csv

PAGE_ROWS = 25
CHUNK_ROWS = 20_000


class ColumnHeading(TypedDict):
    key: str
    kind: ColumnKind
    label: str | None
    total: int | None


class RowLink(TypedDict):
    """A link at the end of each row, to one of the views of the context."""

    view: Literal["concept", "rule", "object", "attribute"]
    columns: dict[str, str]
    """For each parameter of the view, the key of the column that fills it."""
    constants: NotRequired[dict[str, list[str]]]
    """The parameters that are the same for all rows."""


def create_concept_link(intent: str) -> RowLink:
    """To the concept that the attributes in this column lead to."""
    return {"view": "concept", "columns": {"concept": intent}}


def create_rule_link(premise: str, conclusion: str, min_confidence: float | None = None) -> RowLink:
    """To the objects that meet the row's rule and those that break it, at `min_confidence`."""
    link: RowLink = {"view": "rule", "columns": {"if": premise, "then": conclusion}}
    if min_confidence is not None:
        link["constants"] = {"confidence": [str(min_confidence)]}
    return link


class TableModel(TypedDict):
    headings: list[ColumnHeading]
    rows: list[list[Any]]
    """The first rows."""
    count: int
    chunks: list[str]
    """The files that hold all rows. Without any, the rows are those of the context."""
    download: str | None
    links: list[RowLink]


def build_table_preview(columns: Sequence[PageColumn], links: Sequence[RowLink] = ()) -> TableModel:
    """A table's headings and first rows."""
    cells = (column.to_page_cells(slice(PAGE_ROWS)) for column in columns)
    return {
        "headings": [
            {"key": c.key, "kind": c.kind, "label": c.label, "total": c.total} for c in columns
        ],
        "rows": list(map(list, zip(*cells, strict=True))),
        "count": len(columns[0]),
        "chunks": [],
        "download": None,
        "links": list(links),
    }


def build_table(
    name: str, columns: Sequence[PageColumn], links: Sequence[RowLink] = ()
) -> tuple[TableModel, dict[str, bytes]]:
    """A table's model, and the files that it names."""
    model = build_table_preview(columns, links)
    files = {
        f"{name}-{start // CHUNK_ROWS}.js": encode_payload(
            [column.to_browser_chunk(slice(start, start + CHUNK_ROWS)) for column in columns]
        )
        for start in range(0, model["count"], CHUNK_ROWS)
    }
    model["chunks"], model["download"] = list(files), f"{name}.csv"
    header = [column.label or column.key for column in columns]
    rows = zip(*(column.to_csv_fields() for column in columns), strict=True)
    files[f"{name}.csv"] = encode_csv(format_csv(chain([header], rows)))
    return model, files


def encode_csv(text: str) -> bytes:
    """With a byte order mark, without which Excel garbles all but ASCII."""
    return text.removeprefix("\ufeff").encode("utf-8-sig")
