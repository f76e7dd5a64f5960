"""The kernel that splits delimited text, against the csv module."""

import csv
import io
from itertools import pairwise

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from fcasite._core import cells
from fcasite._core.packed_texts import PackedTexts

TABLES = st.lists(st.lists(st.text('ab,;"\né日', max_size=20), max_size=4), max_size=6)


def split_rows(text, delimiter=",", normalize_cell=str):
    pack, starts, lines = cells.split_cells(text.encode(), ord(delimiter), normalize_cell)
    return [PackedTexts(*pack)[start:end] for start, end in pairwise(starts)], lines.tolist()


@given(TABLES, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_split_on_csv_writer_output_returns_rows_and_lines(rows, delimiter, quoting):
    output, lines = io.StringIO(), []
    for row in rows:
        lines.append(output.getvalue().count("\n") + 1)
        csv.writer(output, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerow(row)
    assert split_rows(output.getvalue(), delimiter) == (rows, lines)


@given(st.text('a,"\n', max_size=12))
def test_split_on_valid_text_matches_csv_reader(text):
    try:
        expected = list(csv.reader(io.StringIO(text), strict=True))
    except csv.Error:
        reject()
    assert split_rows(text)[0] == expected


@given(st.lists(st.lists(st.text("a é'\t", min_size=1, max_size=35), min_size=2), max_size=4))
def test_split_normalizes_each_distinct_cell_once(rows):
    normalized_cells = []

    def normalize_cell(cell):
        normalized_cells.append(cell)
        return 3 * cell

    def get_expected_cell(cell):
        is_plain = cell.isascii() and cell == cell.strip() and not cell.startswith("'")
        return cell if is_plain else 3 * cell

    actual_rows, _ = split_rows("\n".join(map(",".join, rows)), normalize_cell=normalize_cell)
    assert actual_rows == [[get_expected_cell(cell.lstrip(" ")) for cell in row] for row in rows]
    assert len(set(normalized_cells)) == len(normalized_cells)


@pytest.mark.parametrize("last_size", range(20))
def test_split_near_buffer_end_returns_whole_cells(last_size):
    for size in range(1, 50):
        assert split_rows(f"{'a' * size},{'b' * last_size}")[0] == [["a" * size, "b" * last_size]]


def test_split_with_inner_quotes_keeps_them():
    assert split_rows('"Big" Joe,5" disk, "a,b" \n')[0] == [['"Big" Joe', '5" disk', "a,b"]]


@pytest.mark.parametrize("text", ['a\n"b,c\nd', 'a\n"b\n"c",d\n', 'a\n"b,"c",d\n', 'a\n"'])
def test_split_with_open_quote_reports_line(text):
    with pytest.raises(cells.UnterminatedCellError, match="2"):
        split_rows(text)
