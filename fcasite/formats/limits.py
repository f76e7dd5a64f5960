"""The size limits of the input that fcasite reads."""

from dataclasses import dataclass

from fcasite.errors import make_input_error


@dataclass(frozen=True)
class Limit:
    maximum: int
    unit: str
    fix: str = "Split it, or remove the data that the analysis does not need."

    def check_amount(self, amount: int) -> None:
        if amount > self.maximum:
            cause = f"The input has {amount:,} {self.unit}; the limit is {self.maximum:,}."
            raise make_input_error(cause, self.fix)


FILE_BYTES = Limit(2_000_000_000, "bytes")
TREE_BYTES = Limit(250_000_000, "bytes of XML or JSON", "Save it as Burmeister or FIMI.")
NESTING = Limit(100, "levels of nesting", "Export it again from the program that made it.")
UNZIPPED_BYTES = Limit(1_000_000_000, "bytes once unzipped", "Save the sheet as CSV.")
SHEET_CELLS = Limit(
    100_000_000,
    "cells between its first and its last",
    "Delete the cells far from the table, or save the sheet as CSV.",
)
EMPTY_CELLS = Limit(20_000_000, "empty cells between its first and its last", SHEET_CELLS.fix)
TABLE_CELLS = Limit(250_000_000, "cells")
CONTEXT_CELLS = Limit(16_000_000_000, "pairs of an object and an attribute")
