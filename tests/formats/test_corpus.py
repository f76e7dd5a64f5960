"""Files from other programs, with the counts on which those programs agree."""

import json

from fcasite._core import bits
from fcasite.formats.context_io import read_source, serialize_context
from fcasite.formats.model import InlineText, ReadOptions


def load_expectations(directory):
    expected = json.loads((directory / "expected.json").read_text())
    assert expected
    return expected.items()


def test_corpus_contexts_have_expected_counts(corpus):
    for name, expected in load_expectations(corpus / "contexts"):
        context = read_source(corpus / "contexts" / name).data
        assert context.shape == (expected["objects"], expected["attributes"]), name
        assert bits.count_members(context.rows).sum() == expected["crosses"], name
        if expected["concepts"] is not None:
            lattice = context.lattice()
            assert len(lattice) == expected["concepts"], name
            assert len(lattice.edges) == expected["edges"], name
        if expected["stem_base"] is not None:
            assert len(context.stem_base()) == expected["stem_base"], name


def test_corpus_contexts_round_trip_in_lossless_formats(corpus):
    for name, _ in load_expectations(corpus / "contexts"):
        context = read_source(corpus / "contexts" / name).data
        for format in ("burmeister", "csv", "conexp", "json"):
            assert read_source(InlineText(serialize_context(context, format))).data == context, (
                name,
                format,
            )


def test_corpus_fimi_files_have_expected_shapes(corpus):
    for name, expected in load_expectations(corpus / "bench"):
        shape = read_source(corpus / "bench" / name).data.shape
        assert shape == (expected["objects"], expected["attributes"]), name


def test_corpus_tables_are_detected_as_many_valued(corpus):
    for name, expected in load_expectations(corpus / "tables"):
        result = read_source(corpus / "tables" / name)
        assert (result.kind, result.objects, result.diagnostics.warnings) == (
            "many-valued",
            None,
            [],
        ), name
        assert len(result.data) == expected["rows"], name
        assert len(result.data.columns) == expected["columns"], name


def test_corpus_degree_tables_take_names_from_first_column(corpus):
    for name in ("cobre32.csv", "cobre61.csv"):
        result = read_source(corpus / "graded" / name, ReadOptions(kind="degrees"))
        assert result.object_column == "object"
        assert len(result.objects) == len(result.data) == 105
