"""The column types and indexes of pandas, Polars and Parquet."""

import subprocess
import sys
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading_files import PETS, collect_cells

import fcasite
from fcasite.formats.context_io import read_source
from fcasite.formats.model import ReadOptions


@pytest.fixture(params=["pandas", "pandas with Arrow types", "polars", "parquet"])
def convert_frame(request, tmp_path):
    def convert_frame(frame):
        if request.param == "parquet":
            frame.to_parquet(tmp_path / "data.parquet")
            return tmp_path / "data.parquet"
        if request.param == "pandas with Arrow types":
            return pa.table(frame).to_pandas(types_mapper=pd.ArrowDtype)
        return pl.from_pandas(frame) if request.param == "polars" else frame

    return convert_frame


def read_cells(source, name="a"):
    return fcasite.read_table(source)[name].to_list()


def test_read_float32_column_keeps_shortest_digits(convert_frame):
    single = pd.Series([1.076, 0.1, 0, 1.1e10, None], dtype="float32")
    frame = pd.DataFrame({"a": single, "category": single.astype("category")})
    frame["widened"] = single[:3].astype("float64")
    expected = ["1.076", "0.1", "0", "11000000000", ""]
    assert collect_cells(fcasite.read_table(convert_frame(frame))) == {
        "a": expected,
        "category": expected,
        "widened": [*expected[:3], "", ""],
    }


def test_read_float64_column_keeps_precision():
    for numbers in ([0.10000000149011612, 0.3], [2.0**-12, 0.5], [2.0**30, 0.25]):
        assert list(map(float, read_cells(pd.DataFrame({"a": numbers})))) == numbers


def test_read_decimal_column_strips_trailing_zeros(convert_frame):
    values = [Decimal("1.07600000"), Decimal("0E-8"), Decimal("100.00000000"), None]
    assert read_cells(convert_frame(pd.DataFrame({"a": values}))) == ["1.076", "0", "100", ""]


def test_nominal_scale_of_list_column_has_attribute_per_item(convert_frame):
    source = convert_frame(pd.DataFrame({"a": [["x;y", "z"], ["z"], [], None]}))
    context = fcasite.read_context(source, scales={"a": "nominal"})
    assert context.attributes == ("a: x;y", "a: z")
    assert context.matrix.astype(int).tolist() == [[1, 1], [0, 1], [0, 0], [0, 0]]
    assert context.unknown_matrix.any(axis=1).tolist() == [False, False, False, True]


def test_auto_scale_of_list_column_has_attribute_per_item():
    items = ["glue", "tape", "saw", "nails"]
    frame = pd.DataFrame({"a": [[items[n % 4], items[n % 3]] for n in range(24)]})
    assert fcasite.read_context(frame, scales="auto").shape == (24, 4)


def test_read_arrays_sets_and_tuples_returns_lists():
    frame = pd.DataFrame({"a": [np.array([0.1, 2], np.float32), {"c", "b"}, ("d",), np.nan, "e"]})
    assert read_cells(frame) == ["0.1; 2", "b; c", "d", "", "e"]


def test_read_struct_column_returns_column_per_field(convert_frame):
    source = convert_frame(pd.DataFrame({"a": [{"x": 5, "y": "p"}, None]}))
    assert collect_cells(fcasite.read_table(source)) == {"a.x": ["5", ""], "a.y": ["p", ""]}


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize("scales", [{"a": "ordinal"}, "auto"], ids=["declared", "proposed"])
def test_read_ordered_categories_keeps_order(tmp_path, library, is_saved, scales):
    order, cells = ["seed", "bud", "flower"], ["flower", "seed", "bud"] * 4
    if library == "pandas":
        source = pd.DataFrame({"a": pd.Categorical(cells, order, ordered=True)})
    else:
        source = pl.DataFrame({"a": pl.Series(cells, dtype=pl.Enum(order))})
    if is_saved:
        save = source.to_parquet if library == "pandas" else source.write_parquet
        save(source := tmp_path / "a.parquet")
    context = fcasite.read_context(source, scales=scales)
    assert (len(context.extent(["a ≥ bud"])), len(context.extent(["a ≥ flower"]))) == (8, 4)


def test_read_unordered_categories_has_no_order(convert_frame):
    source = convert_frame(pd.DataFrame({"a": pd.Categorical(["p", "q"])}))
    assert fcasite.read_table(source)["a"].order is None


@pytest.mark.skipif(not hasattr(pa, "decimal32"), reason="needs pyarrow 19")
def test_read_parquet_logical_types_returns_text(tmp_path):
    identifier = uuid.UUID(int=7)
    arrays = {
        "uuid": pa.array([identifier.bytes, None], pa.uuid()),
        "json": pa.array(['{"a": 1}', None], pa.json_()),
        "decimal32": pa.array([Decimal("0.10"), None], pa.decimal32(5, 2)),
        "decimal64": pa.array([Decimal("0.10"), None], pa.decimal64(15, 2)),
        "half": pa.array(np.array([0.1, np.nan], np.float16)),
        "binary": pa.array([b"text", None]),
    }
    pq.write_table(pa.table(arrays), tmp_path / "a.parquet")
    expected = [str(identifier), '{"a": 1}', "0.1", "0.1", "0.1", "text"]
    cells = collect_cells(fcasite.read_table(tmp_path / "a.parquet"))
    assert list(cells.values()) == [[text, ""] for text in expected]


def test_read_parquet_periods_matches_pandas_text(tmp_path):
    frequencies = ["Y", "Q", "Q-MAR", "M", "W", "W-WED", "W-SAT", "W-MON", "D", "h", "min", "s"]
    dates = pd.to_datetime(["2024-05-17 13:45:10", "1960-01-03 00:00:00"])
    frame = pd.DataFrame({frequency: dates.to_period(frequency) for frequency in frequencies})
    frame.to_parquet(path := tmp_path / "a.parquet")
    expected = {name: list(map(str, frame[name])) for name in frequencies}
    assert collect_cells(fcasite.read_table(path)) == expected
    # In a process that has not registered pandas' types, the column holds only ordinals.
    script = "import sys, fcasite; print(*fcasite.read_table(sys.argv[1])['M'].to_list())"
    output = subprocess.check_output([sys.executable, "-P", "-c", script, path], text=True)
    assert output.split() == expected["M"]


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        (pd.RangeIndex(101, 104), ("101", "102", "103")),
        (pd.Index([7, 3, 12]), ("7", "3", "12")),
        (pd.RangeIndex(3, name="number"), ("0", "1", "2")),
        (pd.MultiIndex.from_arrays([["a", "a", "b"], [1, 2, 1]]), ("a, 1", "a, 2", "b, 1")),
        (pd.Index([0, 1, 0]), ("1", "2", "3")),
        (pd.RangeIndex(3), ("1", "2", "3")),
    ],
    ids=["range", "integers", "named range", "levels", "concatenated", "default"],
)
def test_read_frame_with_integer_or_multi_index_names_rows(tmp_path, index, expected):
    frame = pd.DataFrame(PETS.matrix, index, PETS.attributes)
    frame.to_parquet(tmp_path / "a.parquet")
    for source in (frame, tmp_path / "a.parquet"):
        assert read_source(source).data == fcasite.Context(PETS.matrix, expected, PETS.attributes)


def test_read_frame_prefers_name_column_to_integer_index():
    frame = pd.DataFrame(PETS.matrix, [5, 6, 7], PETS.attributes)
    frame.insert(0, "pet", PETS.objects)
    assert read_source(frame).data == read_source(frame, ReadOptions(objects="pet")).data == PETS
    assert fcasite.read_table(frame).columns == ("pet", "purrs", "furry")


def test_read_frame_with_empty_string_returns_blank(convert_frame):
    frame = pd.DataFrame({"pet": PETS.objects, "purrs": ["x", "", ""], "furry": ["x", "x", ""]})
    assert read_source(convert_frame(frame)).data == PETS


@pytest.mark.parametrize(
    ("cells", "expected_texts"),
    [
        (pa.array([1, 2], pa.time64("ns")), ["00:00:00.000000001", "00:00:00.000000002"]),
        (pa.array([0, 10**9], pa.time64("ns")), ["00:00:00", "00:00:01"]),
        (pa.array([2_932_897, 0], pa.date32()), ["10000-01-01", "1970-01-01"]),
    ],
)
def test_read_arrow_temporal_values_keeps_precision_and_range(cells, expected_texts):
    assert fcasite.read_table(pa.table({"time": cells}))["time"].to_list() == expected_texts


def test_read_float16_column_adds_no_digits():
    frame = pd.DataFrame({"size": np.array([0.1, 2.7, np.nan], np.float16)})
    assert fcasite.read_table(frame)["size"].to_list() == ["0.1", "2.7", ""]


def test_read_frame_accepts_integer_labels_as_column_options():
    frame = pd.DataFrame([["furry", "cat"], ["purrs", "cat"], ["furry", "dog"]])
    context = fcasite.read_context(frame, kind="pairs", objects=1, attributes=0)
    assert (context.objects, context.extent(["purrs"])) == (("cat", "dog"), ("cat",))
