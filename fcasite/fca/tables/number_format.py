"""How a spreadsheet displays the numbers of a column."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import NamedTuple

STORED_NUMBER = re.compile(r"-?\d{1,30}(?:\.\d{1,30})?(?:e[-+]?\d\d?)?")


class NumberFormat(NamedTuple):
    """A number format such as `0.0%`, `$#,##0` or `00000`."""

    prefix: str = ""
    suffix: str = ""
    decimal_count: int = 0
    integer_digits: int = 1
    """The integer part is padded with zeros to this length."""
    grouped: bool = False
    percent: bool = False
    """Whether the stored value is multiplied by 100. The sign itself is in an affix."""

    def format_number(self, text: str, *, rounded: bool = False) -> str:
        """The displayed form of a stored number. Any other `text` is returned unchanged.

        Unless `rounded` is set, digits beyond `decimal_count` are kept.

        Args:
            text: A stored cell.
            rounded: Whether to round to `decimal_count`.

        Returns:
            The displayed text.
        """
        if not STORED_NUMBER.fullmatch(text):
            return text
        with localcontext(rounding=ROUND_HALF_UP):
            number = Decimal(text).scaleb(2 * self.percent).normalize()
            required_decimals = 0 if rounded else -int(number.as_tuple().exponent)
            decimal_count = max(self.decimal_count, required_decimals)
            digits = f"{abs(number):{',' * self.grouped}.{decimal_count}f}"
        padding = "0" * (self.integer_digits - len(digits.partition(".")[0]))
        return f"{'-' * (number < 0)}{self.prefix}{padding}{digits}{self.suffix}"

    def format_values(self, texts: Sequence[str]) -> list[str]:
        """Distinct `texts` as displayed, and rounded only if they then remain distinct.

        Args:
            texts: The stored cells.

        Returns:
            The displayed text of each cell.
        """
        rounded = [self.format_number(text, rounded=True) for text in texts]
        return rounded if len(set(rounded)) == len(texts) else list(map(self.format_number, texts))

    def parse_number(self, text: str) -> str:
        """The stored form of a displayed number: `0.25` for `25%`. Other `text` is unchanged.

        Args:
            text: A displayed number.

        Returns:
            The stored text.
        """
        prefix, suffix = re.escape(self.prefix.strip()), re.escape(self.suffix.strip())
        digits = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
        match = re.fullmatch(rf"(-?){prefix}\s*({digits})\s*{suffix}", text)
        if not match or ("," in match[2] and not self.grouped):
            return text
        number = Decimal(match[1] + match[2].replace(",", "")).scaleb(-2 * self.percent)
        return f"{number.normalize():f}"

    def parse_condition(self, text: str) -> str:
        """`parse_number` for a value or a range, such as `>= 25%` or `10-20%`.

        Args:
            text: A condition on displayed numbers.

        Returns:
            The condition on stored numbers.
        """
        if not (self.percent and "%" in text):
            return self.parse_number(text)
        return re.sub(
            r"(\d+(?:[.,]\d+)?)(?:\s*%)?",
            lambda number: f"{Decimal(number[1].replace(',', '.')).scaleb(-2).normalize():f}",
            text,
        )
