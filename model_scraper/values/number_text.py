"""A number as a text states it, and the value that this means. A column decides the decimal mark."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from model_scraper.values.currencies import possible_codes
from model_scraper.values.currency_words import THREE_DECIMALS
from model_scraper.values.locales import conventions, is_default

LONGEST_FIGURE = 40
GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '])(?:[0-9]{3}\1)*[0-9]{3}|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")
MARKS = re.compile("[., ']")
_UNDECIDED = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_WITH_CENTS = re.compile(r"([0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)\.([0-9]{1,2})")
_OTHER_MARK = {".": ",", ",": "."}

# A "sum" is "1 h 10 min". What is "bracketed" may be a loss, as accountants write it.
Form = Literal["", "sum", "fraction", "bracketed", "stars", "free", "free shipping"]


class Number(NamedTuple):
    start: int  # the span covers sign, digits and scale word; of a sum, its units too
    end: int
    digits: str  # ASCII, with its marks as written
    negative: bool = False
    scale: int = 1  # a multiplier: 1000 for "1.2k"
    currency: str = ""
    percent: bool = False
    unit: str = ""  # a word that values/units.py knows
    form: Form = ""
    exact: Decimal | None = None  # the value, where it was worked out and `digits` only shows it

    @property
    def is_amount(self) -> bool:
        return bool(self.currency) or self.form.startswith("free")

    def worth(self, value: Decimal, end: int, form: Form) -> Number:
        """This number as the start of a longer one, whose value is known."""
        value = tidied(value)
        return self._replace(end=end, digits=f"{float(value):.8g}", form=form, exact=value)


@lru_cache(maxsize=8192)
def parts_of(digits: str, mark: str) -> tuple[str, str, str] | None:
    """The whole part, the decimal mark that the figure shows or implies, and the fraction."""
    if len(digits) > LONGEST_FIGURE:
        return None
    if digits.isdigit():
        return digits, "", ""
    if usual := _WITH_CENTS.fullmatch(digits):
        return usual[1].replace(",", ""), ".", usual[2]
    at = max(digits.rfind("."), digits.rfind(","))
    if GROUPED.fullmatch(digits) and not (_UNDECIDED.fullmatch(digits) and digits[at] == mark):
        return MARKS.sub("", digits), _OTHER_MARK[digits[at]] if at > 0 else "", ""
    whole, fraction = digits[:at] or "0", digits[at + 1 :]
    if at < 0 or digits[at] in whole or not fraction.isdigit():
        return None
    return (
        (MARKS.sub("", whole), digits[at], fraction) if whole.isdigit() or GROUPED.fullmatch(whole) else None
    )


def to_decimal(number: Number, mark: str) -> Decimal | None:
    """The value, or None for a figure such as ``12.03.2024``. Only ``1.299`` and its like need ``mark``."""
    value = number.exact
    if value is None:
        if (parts := parts_of(number.digits, mark)) is None:
            return None
        value = Decimal(f"{parts[0]}.{parts[2]}" if parts[2] else parts[0])
    if number.scale != 1:
        value = tidied(value * number.scale)
    return value.copy_negate() if number.negative and value else value


def tidied(value: Decimal) -> Decimal:
    """A computed value without trailing zeros or an exponent."""
    return Decimal(int(value)) if value == int(value) else value.normalize()


def need_mark(numbers: list[Number]) -> bool:
    """Whether any has two readings, as ``1.299`` has."""
    return any(map(_UNDECIDED.fullmatch, [number.digits for number in numbers]))


def proven_mark(numbers: Iterable[Number]) -> str:
    """The decimal mark of most figures that can be read one way only, or an empty string."""
    marks = [
        parts[1]
        for number in numbers
        if not number.digits.isdigit()
        and number.exact is None
        and not _UNDECIDED.fullmatch(number.digits)
        and (parts := parts_of(number.digits, "."))
    ]
    lead = marks.count(".") - marks.count(",")
    return "" if not lead else "." if lead > 0 else ","


def decimal_mark(numbers: Iterable[Number], language: str, settled: bool = False) -> str:
    """Decide between ``.`` and ``,`` for a column.

    What the figures prove comes first. Then comes a locale that the user gave (``settled``), then the look
    of the column, and last the page's language.
    """
    column = [number for number in numbers if number.exact is None]
    if mark := proven_mark(column):
        return mark
    undecided = [number for number in column if _UNDECIDED.fullmatch(number.digits)]
    usual = conventions(language).decimal
    if settled or not undecided:
        return usual
    shown = Counter(number.digits[-4] for number in undecided).most_common(1)[0][0]
    return _OTHER_MARK[shown] if _groups_thousands(shown, undecided, column, language) else shown


def _groups_thousands(shown: str, undecided: list[Number], column: list[Number], language: str) -> bool:
    codes = {code for number in undecided for code in possible_codes(number.currency)[:1]}
    usual = conventions(language)
    has_three_decimals = "TND" in codes or (shown in (".", usual.decimal) and codes & set(THREE_DECIMALS))
    if has_three_decimals or any(number.percent for number in undecided):
        return False
    if shown == usual.group:
        return True
    # A column of three decimals would write 980 as 980.000, and would not end in zeros throughout.
    if any(number.digits.isdigit() and len(number.digits) in (2, 3) for number in column):
        return True
    if len(undecided) > 2 and all(number.digits.endswith("00") for number in undecided):
        return True
    if shown != usual.decimal:
        return bool(codes) or all(number.digits.endswith("0") for number in undecided)
    # Fuel and shares cost a few dollars or pounds to three places; little else does.
    small = codes <= {"USD", "GBP"} and all(len(number.digits) == 5 for number in undecided)
    return is_default(language) and bool(codes) and not small
