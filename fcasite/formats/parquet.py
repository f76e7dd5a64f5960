"""Parquet files, read by pyarrow, which comes with the `parquet` extra."""

from json import JSONDecodeError

from fcasite.errors import make_input_error
from fcasite.formats import frames
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.interrupts import use_default_sigint_handler
from fcasite.formats.limits import TABLE_CELLS
from fcasite.formats.sheets.sheet import Sheet


@use_default_sigint_handler()
def read_parquet(document: InputDocument) -> Sheet:
    try:
        import pyarrow.parquet
    except ImportError:
        fix = "Install it with: pip install pyarrow"
        raise make_input_error("Reading Parquet needs pyarrow.", fix) from None
    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(document.raw))
        TABLE_CELLS.check_amount(file.metadata.num_rows * file.metadata.num_columns)
        return frames.read_frame(file.read())
    except (pyarrow.ArrowException, OSError, UnicodeError, JSONDecodeError) as error:
        raise make_input_error(f"This Parquet file cannot be read: {error}") from None


FORMAT: Format = Format(
    "parquet",
    (".parquet", ".pq"),
    read_parquet,
    signature=lambda document: document.raw[:4] == b"PAR1" == document.raw[-4:],
)
