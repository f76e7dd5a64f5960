"""Contexts in JSON: Boolean matrices, and the schemas of conexp-clj, FCApy and concepts."""

import json
import re
from dataclasses import replace
from itertools import chain, product
from operator import itemgetter
from typing import Any

import numpy as np

from fcasite._core.arrays import Counts
from fcasite._core.packed import unpack_names
from fcasite.diagnostics import Diagnostics
from fcasite.errors import InputError, format_names, make_input_error, quote_text
from fcasite.fca.context import Context
from fcasite.fca.tables.column import Column
from fcasite.formats import json_tables
from fcasite.formats.assembly import (
    build_named_context,
    context_of_names,
    pack_index_lists,
    pack_pairs,
)
from fcasite.formats.format import Format, ParsedContent
from fcasite.formats.input_document import InputDocument
from fcasite.formats.json_values import LINES_EXTENSIONS, parse_json
from fcasite.formats.sheets.grid import normalize_texts
from fcasite.formats.sheets.sheet import Sheet

_SHAPES_HINT = (
    'Give a list of records; or "objects", "attributes" and "incidence", a list of pairs of their'
    " names; or a file of pandas, conexp-clj, FCApy or concepts."
)
_SIGNATURE = r'\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*+" *:|\s*\[\s*\["'
_ATTRIBUTE_KEYS = ("attributes", "properties")
_MATRIX_KEYS = ("incidence", "context", "matrix", "data")


def read_json(document: InputDocument) -> ParsedContent:
    diagnostics = document.remarks
    value = parse_json(document)
    if matrix := _read_boolean_matrix(value):
        return matrix
    match value:
        case {"objects": objects, "attributes": attributes, "incidence": pairs}:
            return _read_pairs(
                _parse_names(objects), _parse_names(attributes), _require_list(pairs), diagnostics
            )
        case {"attributes": attributes, "adjacency-list": entries}:
            return _read_adjacency_lists(entries, _parse_names(attributes), diagnostics)
        case {"objects": objects, "properties": attributes, "context": rows}:
            return _read_index_lists(
                _parse_names(objects), _parse_names(attributes), _require_list(rows), diagnostics
            )
        case [{"ObjNames": objects, "Params": {"AttrNames": attributes}}, {"Data": entries}]:
            rows = _collect_members(entries, "Inds")
            return _read_index_lists(
                _parse_names(objects), _parse_names(attributes), rows, diagnostics
            )
        case {"objects": list(), "attributes": list()} | {"objects": list(), "properties": list()}:
            raise make_input_error(
                "This JSON names objects and attributes, but no incidence.", _SHAPES_HINT
            )
    table = json_tables.read_table(value, document)
    if table is None:
        raise make_input_error(
            "This JSON is not a context or a table in any known shape.", _SHAPES_HINT
        )
    return table


def _read_boolean_matrix(value: Any) -> Sheet | None:
    """The cross table in `value`, if it has names and rows of true and false, or of 1 and 0."""
    if not isinstance(value, dict):
        return None
    objects = value.get("objects")
    attributes, rows = (
        next((value[key] for key in keys if key in value), None)
        for keys in (_ATTRIBUTE_KEYS, _MATRIX_KEYS)
    )
    if not all(isinstance(member, list) and member for member in (objects, attributes, rows)):
        return None
    marks = (True, False, None, "1", "0")
    assert isinstance(objects, list) and isinstance(attributes, list) and isinstance(rows, list)
    if not all(
        isinstance(row, list) and len(row) == len(attributes) and all(map(marks.__contains__, row))
        for row in rows
    ):
        return None
    # Such rows can also be each object's attribute indices, or pairs of numeric names.
    if "context" in value and all(row in (["0"], ["0", "1"]) for row in rows):
        return None
    pairs = [
        list(pair) for pair in product("01", "01") if pair[0] in objects and pair[1] in attributes
    ]
    if "incidence" in value and all(row in pairs for row in rows):
        return None
    if len(rows) != len(objects):
        raise make_input_error(f"There are {len(rows):,} rows for {len(objects):,} objects.")
    sheet = json_tables.read_matrix(None, _parse_names(attributes), rows)
    return replace(
        sheet,
        columns=[Column.from_cells("", _parse_names(objects)), *sheet.columns],
        has_index=True,
    )


def _read_pairs(
    objects: list[str], attributes: list[str], pairs: list[Any], diagnostics: Diagnostics
) -> Context:
    if set(map(type, pairs)) - {list} or set(map(len, pairs)) - {2}:
        raise _make_pair_error(next(pair for pair in pairs if len(_require_list(pair)) != 2))
    object_indices, attribute_indices = (
        _find_indices(list(map(itemgetter(side), pairs)), names)
        for side, names in enumerate((objects, attributes))
    )
    if len(invalid_indices := np.flatnonzero((object_indices < 0) | (attribute_indices < 0))):
        raise _make_pair_error(pairs[invalid_indices[0]])
    rows = pack_pairs(object_indices, attribute_indices, len(objects), len(attributes))
    # Objects with the same name are indistinguishable in a pair, so they get the same row.
    return build_named_context(
        rows[_find_indices(objects, objects)], objects, attributes, diagnostics
    )


def _make_pair_error(pair: list[Any]) -> InputError:
    cause = (
        f"{quote_text(', '.join(_parse_names(pair)))} is not a pair of an object and an attribute."
    )
    return make_input_error(cause, 'List both under "objects" and "attributes".')


def _read_adjacency_lists(entries: Any, attributes: list[str], diagnostics: Diagnostics) -> Context:
    objects = _parse_names(_collect_members(entries, "object"))
    intents = list(
        zip(objects, map(_require_strings, _collect_members(entries, "attributes")), strict=True)
    )
    context = context_of_names(intents, attributes, diagnostics)
    if undeclared_attributes := context.attributes[len(set(attributes)) :]:
        diagnostics.add_warning(
            f'Names missing from "attributes" were added: {format_names(undeclared_attributes)}.'
        )
    return context


def _read_index_lists(
    objects: list[str], attributes: list[str], rows: list[Any], diagnostics: Diagnostics
) -> Context:
    if len(rows) != len(objects):
        raise make_input_error(f"There are {len(rows):,} rows for {len(objects):,} objects.")
    index_texts = list(chain.from_iterable(map(_require_list, rows)))
    attribute_indices = _find_indices(index_texts, list(map(str, range(len(attributes)))))
    if (attribute_indices < 0).any():
        invalid_index = index_texts[attribute_indices.argmin()]
        raise make_input_error(
            f"{quote_text(invalid_index)} is not the zero-based index of an attribute."
        )
    packed_rows = pack_index_lists(list(map(len, rows)), attribute_indices, len(attributes))
    return build_named_context(packed_rows, objects, attributes, diagnostics)


def _find_indices(values: list[Any], names: list[str]) -> Counts:
    """The index of each of `values` in `names`, or -1. Each distinct value is normalized once."""
    index_by_name = {name: index for index, name in enumerate(names)}
    unmatched_values = list(set(_require_strings(values)).difference(index_by_name))
    index_by_name |= {
        value: index_by_name.get(name, -1)
        for value, name in zip(unmatched_values, normalize_texts(unmatched_values), strict=True)
    }
    return np.fromiter(map(index_by_name.__getitem__, values), np.int64, len(values))


def _collect_members(entries: Any, key: str) -> list[Any]:
    if not all(isinstance(entry, dict) and key in entry for entry in _require_list(entries)):
        raise make_input_error(f'An entry has no "{key}".', _SHAPES_HINT)
    return [entry[key] for entry in entries]


def _require_list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise make_input_error("Expected a list, but found another JSON value.", _SHAPES_HINT)
    return value


def _require_strings(value: Any) -> list[str]:
    try:
        "".join(_require_list(value))
    except TypeError:
        raise make_input_error("A name is neither text nor a number.", _SHAPES_HINT) from None
    return list(value)


def _parse_names(value: Any) -> list[str]:
    return normalize_texts(_require_strings(value))


def write_json(context: Context) -> str:
    """The JSON schema of conexp-clj 1.1, with a line for each object's pairs."""
    objects, attributes = (
        list(map(json.JSONEncoder(ensure_ascii=False).encode, names))
        for names in (context.objects, context.attributes)
    )
    incidence = ",".join(
        f"\n    [{name}, " + f"], [{name}, ".join(intent) + "]"
        for name, intent in zip(objects, unpack_names(context.rows, attributes), strict=True)
        if intent
    )
    return (
        f'{{\n  "objects": [{", ".join(objects)}],\n  "attributes": [{", ".join(attributes)}],\n'
        f'  "incidence": [{incidence}\n  ]\n}}\n'
    )


def _has_signature(document: InputDocument) -> bool:
    has_json_extension = document.extension in (".json", *LINES_EXTENSIONS)
    pattern = r"\s*[\[{]" if has_json_extension else _SIGNATURE
    return bool(re.match(pattern, document.beginning))


FORMAT: Format = Format(
    "json", (".json",), read_json, write_json, signature=_has_signature, preserves_incidence=True
)
JSON_LINES_FORMAT: Format = Format("jsonl", LINES_EXTENSIONS, read_json)
