"""Packed texts, against plain lists of strings."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcasite._core.packed_texts import PackedTexts, mask_texts, pack_texts, take_texts
from fcasite._core.texts import compact_codes
from fcasite.api.reading import read_context, read_table
from fcasite.fca.tables.column import Column

TEXTS = st.text("ab\0é\ud800", max_size=20)


@given(st.lists(st.text("aé日", max_size=3), unique=True), st.sets(st.text("aé日", max_size=2)))
def test_packed_texts_match_list(texts, queries):
    assert list(pack_texts(texts)) == texts
    assert mask_texts(pack_texts(texts), queries).tolist() == [text in queries for text in texts]
    assert [text in pack_texts(texts) for text in queries] == [text in texts for text in queries]


def test_take_of_many_texts_returns_packed_texts():
    texts = [f"é{number}" for number in range(10_000)]
    subset = take_texts(pack_texts(texts), np.arange(10_000)[::-2])
    assert isinstance(subset, PackedTexts)
    assert list(subset) == texts[::-2]
    with pytest.raises(IndexError):
        take_texts(pack_texts(texts), np.array([10_000]))


def assert_encoding(encoding, cells):
    expected = Column.from_cells("", cells)
    assert (list(encoding[0]), encoding[1].tolist()) == (
        list(expected.values),
        expected.codes.tolist(),
    )


@given(st.lists(st.lists(TEXTS, max_size=12)), st.integers(0, 70))
def test_column_codes_follow_first_occurrence(rows, width):
    lengths = np.array(list(map(len, rows)), np.int64)
    texts = pack_texts(text for row in rows for text in row)
    columns = texts.encode_columns(np.cumsum(lengths) - lengths, lengths, width)
    assert len(columns) == width
    for index, encoding in enumerate(columns):
        assert_encoding(encoding, [row[index] if index < len(row) else "" for row in rows])


@pytest.mark.parametrize("value_count", [300, 20_000, 10**9])
def test_encoding_beyond_initial_hash_capacity_matches_column(value_count):
    cells = list(map(str, np.random.default_rng(0).integers(0, value_count, 40_000) ** 2))
    assert_encoding(pack_texts(cells).encode_column(np.arange(len(cells))), cells)


def test_texts_differing_in_one_byte_are_distinct():
    cells = ["a" * index + "b" + "a" * rest for index in range(40) for rest in range(40)]
    assert [pack_texts(cells).find_index(cell) for cell in cells[::7]] == list(
        range(0, len(cells), 7)
    )
    assert_encoding(pack_texts(cells).encode_column(np.arange(len(cells))), cells)


@pytest.mark.parametrize("index", [-1, 2])
def test_encoding_with_index_out_of_range_raises(index):
    with pytest.raises(IndexError):
        pack_texts(["a", "b"]).encode_column(np.array([index]))


@given(st.lists(TEXTS), st.text("aé", min_size=1, max_size=2))
def test_packed_split_matches_str_split(texts, separator):
    pieces, counts = pack_texts(texts).split_at_separator(separator)
    assert list(pieces) == [piece for text in texts for piece in text.split(separator)]
    assert counts.tolist() == [len(text.split(separator)) for text in texts]


@given(st.lists(st.integers(0, 9)))
def test_code_compaction_follows_first_occurrence(codes):
    used_codes, new_codes = compact_codes(np.array(codes, np.int32), 10)
    assert used_codes.tolist() == list(dict.fromkeys(codes))
    assert used_codes[new_codes].tolist() == codes


def test_code_compaction_with_code_out_of_range_raises():
    with pytest.raises(IndexError):
        compact_codes(np.array([3], np.int32), 3)


def test_read_long_column_returns_cells_and_scaled_extents(tmp_path):
    masses = [f"{number / 8}" if number % 100 else "" for number in range(10_000)]
    path = tmp_path / "long.csv"
    path.write_text(
        "id,mass\n" + "".join(f"é{n}, {mass} \n" for n, mass in enumerate(masses)), "utf-8"
    )
    assert read_table(path)["mass"].to_list() == masses
    context = read_context(
        path, objects="id", scales={"mass": {"type": "ordinal", "thresholds": ["1000"]}}
    )
    assert context.extent(context.attributes) == tuple(
        f"é{n}" for n in range(8000, 10_000) if n % 100
    )
