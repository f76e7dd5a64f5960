import numpy as np
import pytest

from fcasite._core import bits
from fcasite._core.distinct import count_distinct_rows


@pytest.mark.parametrize("row_count", [0, 1, 254, 255, 256, 511, 1000])
@pytest.mark.parametrize("member_count", [0, 1, 64, 130])
def test_count_frequencies_equals_column_sums(row_count, member_count):
    flags = np.random.default_rng(row_count).random((row_count, member_count)) < np.linspace(
        1, 0, member_count
    )
    assert (
        bits.count_frequencies(bits.pack_flags(flags), member_count).tolist()
        == flags.sum(axis=0).tolist()
    )


@pytest.mark.parametrize("word_count", [1, 3])
def test_count_distinct_rows_with_duplicates_keeps_first_occurrence_order(word_count):
    rows = np.random.default_rng(word_count).integers(
        0, 4, (300, word_count), np.uint64
    ) << np.uint64(62)
    _, first_indices, counts = np.unique(rows, axis=0, return_index=True, return_counts=True)
    distinct_rows, weights = count_distinct_rows(rows)
    assert distinct_rows.tolist() == rows[np.sort(first_indices)].tolist()
    assert weights.tolist() == counts[first_indices.argsort()].tolist()
