"""The fast paths for long columns, compared with parsing each cell individually."""

import os
import random
import re
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcasite.errors import InputError
from fcasite.fca.scales import axis
from fcasite.fca.scales.cells import Cells, split_column
from fcasite.fca.tables.column import Column
from fcasite.parsing.dates import parse_date
from fcasite.parsing.digit_patterns import DigitPatterns
from fcasite.parsing.intervals import parse_span
from fcasite.parsing.timestamps import parse_timestamps

ROUNDS = 60 * int(os.environ.get("FCASITE_FUZZ", "1"))
NUMBERS = [
    *(
        "#",
        "###",
        "-#.##",
        "+#.",
        ".###",
        "0.00#",
        "-0",
        "#,#",
        "#,###",
        "0,###",
        "#.###",
        "## ###",
    ),
    *("#,###,###.##", "#.###,##", "−#", "$##", "## %", "#e-#", "٣#", "#" * 17, "#." + "#" * 19),
]
RANGES = ["{}"] * 9 + ["<{}", "≥ {}", "> {}", "{}+", "{}..9{}", "{}<..<9{}", "{}–9{}", "{}-9{}"]
INVALID_NUMBERS = [
    "1e999",
    "nan",
    "1_0",
    ".",
    "-",
    "5..1",
    "1,2,3",
    "3\n4",
    "1,500",
    "1.500",
    "2,5",
    "7%",
]
DAYS = ["2024-0#-1#", "202#-02-29", "2#/0#/2024", "1#.1.2#", "1# May 2024", "<2024-01-1#", ""]
TIMES = [
    *(" 1#:3#", " #:30", "T1#:30:00", "  1#:00", " #:15 PM", "", "T1#", "T1#+01:00", "1#:30"),
    *("T1#:00Z", "T10:00+0#:30", " 10:00:00.#", " 2#:00", "\xa01#:00", " 10:00..2025-01-01"),
]


def fill_digits(pattern, rng):
    return re.sub("#", lambda _: rng.choice("123456789" * 5 + "0"), pattern)


def parse_or_report(texts, **options):
    cells = split_column(Column.from_cells("x", texts), None).cells
    try:
        parsed_axis = axis.parse_axis(cells, **options)
    except InputError as error:
        return error.problems
    return parsed_axis.kind, parsed_axis.low.tobytes(), parsed_axis.high.tobytes()


def check_against_slow_path(monkeypatch, texts, **options):
    """Assert that both paths agree, and return whether they parsed `texts` without an error."""
    fast_result = parse_or_report(texts, **options)
    with monkeypatch.context() as patch:
        patch.setattr(DigitPatterns, "from_texts", lambda _: None)
        patch.setattr(axis, "parse_timestamps", lambda texts, _: np.full(len(texts), np.nan))
        assert fast_result == parse_or_report(texts, **options)
    return fast_result[0] in ("number", "date")


def test_digit_patterns_on_random_numbers_and_ranges_match_slow_path(monkeypatch):
    monkeypatch.setattr("fcasite.parsing.digit_patterns._MIN_TEXTS_PER_PATTERN", 1)
    valid_count = 0
    for rng in map(random.Random, range(5 * ROUNDS)):
        templates = [rng.choice(RANGES).replace("{}", n) for n in rng.sample(NUMBERS, 2)]
        texts = [fill_digits(template, rng) for template in rng.choices(templates, [9, 1], k=40)]
        if rng.random() < 0.3:
            texts.insert(rng.randrange(40), rng.choice(INVALID_NUMBERS))
        decimal = rng.choice([None, None, ".", ","])
        valid_count += check_against_slow_path(monkeypatch, texts, decimal=decimal)
    assert valid_count >= ROUNDS


def test_digit_patterns_infer_decimal_mark_across_chunks(monkeypatch):
    monkeypatch.setattr("fcasite.parsing.digit_patterns._MAX_CHUNK_SIZE", 100)
    texts = [f"1,{number}" for number in range(100, 1000)]
    cases = {"1,5": True, "1,000.5": True, "1,000": False, "1,5e3": True, "x": False}
    for last, is_valid in cases.items():
        assert check_against_slow_path(monkeypatch, [*texts, last]) == is_valid


def test_digit_patterns_with_degenerate_example_range_match_slow_path(monkeypatch):
    assert check_against_slow_path(monkeypatch, [f"10..{high}" for high in range(10, 99)])


def test_random_timestamps_match_slow_path(monkeypatch):
    valid_count = 0
    for rng in map(random.Random, range(ROUNDS)):
        days, times = rng.sample(DAYS + DAYS[:1] * 5, 2), rng.sample(TIMES, 2)
        templates = [rng.choices(parts, [20, rng.randrange(4)], k=200) for parts in (days, times)]
        texts = [fill_digits(day + time, rng) for day, time in zip(*templates, strict=True)]
        check_against_slow_path(monkeypatch, texts)
        # Most columns have an invalid cell, and then only their errors are compared.
        if iso_texts := [text for text in texts if parse_span(text, parse_date)]:
            valid_count += check_against_slow_path(monkeypatch, iso_texts)
    assert valid_count >= ROUNDS / 3


def test_timestamps_in_mixed_formats_match_slow_path(monkeypatch):
    texts = [f"2024-01-{day} {hour}:15 PM" for day in range(10, 20) for hour in range(1, 10)]
    assert not check_against_slow_path(monkeypatch, [*texts, "2024-04-11  11:00"])


def test_timestamps_with_year_after_time_match_slow_path(monkeypatch):
    texts = [f"Mar {day} 10:00 {year}" for day in range(1, 20) for year in range(2020, 2026)]
    assert check_against_slow_path(monkeypatch, texts, date_format="%b %d %H:%M %Y")


@pytest.mark.parametrize("template", ["{}.25", "-{}", "{0}..<9{0}", "> {}"])
def test_digit_patterns_parse_common_formats_without_fallback(template):
    texts = [template.format(number) for number in range(1000, 2000)]
    low, high = DigitPatterns.from_texts(texts).parse_spans(texts[:1])
    assert (low <= high).all()


def test_parse_timestamps_handles_iso_format_without_fallback():
    texts = [f"2024-01-{day} {hour}:30+01:00" for day in range(10, 30) for hour in range(10, 20)]
    assert parse_timestamps(texts, parse_date).tolist() == list(map(parse_date, texts))


def test_parse_axis_near_rounding_ties_matches_float():
    floats = np.random.default_rng(0).uniform(1, 9, 100 * ROUNDS).tolist()
    ties = [Decimal(number) + Decimal(np.spacing(number)) / 2 for number in floats]
    texts = [*map(repr, floats), *(f"{tie:.18f}" for tie in ties), str(2**53 + 1)]
    assert axis.parse_axis(Cells.from_texts("x", texts)).low.tolist() == list(map(float, texts))


@given(st.lists(st.integers(0, 9), min_size=1), st.floats(-0.1, 1.1))
def test_quantile_minimizes_distance_to_fraction(numbers, fraction):
    cells = split_column(Column.from_cells("x", map(str, numbers)), None).cells
    (quantile,) = axis.parse_axis(cells).compute_quantiles(
        np.array([fraction]), cells.count_objects()
    )
    candidates = sorted(set(numbers))[1:] or numbers[:1]
    distances = {value: abs(np.mean(np.array(numbers) < value) - fraction) for value in candidates}
    assert distances[quantile] == pytest.approx(min(distances.values()))


@given(st.lists(st.text("ab ;?", max_size=8)), st.sampled_from([";", "; ", " "]))
def test_split_column_with_separator_deduplicates_parts(cells, separator):
    column = Column.from_cells("x", cells)
    result = split_column(column, None, ["?"], separator)
    expected = [{part.strip() for part in cell.split(separator)} - {"", "?"} for cell in cells]
    cell_parts = np.split(np.array([*result.cells.texts, None])[result.parts], result.starts[1:])
    assert [sorted(cell_parts[code]) for code in column.codes] == [
        sorted(w) or [None] for w in expected
    ]
    for index, text in enumerate(result.cells.texts):
        rows = [row for row, parts in enumerate(expected, 1) if text in parts]
        assert (result.cells.count_objects()[index], result.cells.get_line(index)) == (
            len(rows),
            rows[0],
        )
