"""The types that are read from a number."""

from __future__ import annotations

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any, ClassVar

from model_scraper.values.currencies import is_doubtful
from model_scraper.values.number_text import Number, decimal_mark, need_mark, proven_mark, to_decimal
from model_scraper.values.number_words import SIGNED
from model_scraper.values.numbers import find_numbers, fraction_at, free_in
from model_scraper.values.text import listed, phrase_pattern, word_key
from model_scraper.values.types.base import Cell, Column, Formats, Kind, ValueType
from model_scraper.values.units import HOUR, MINUTE, SECOND, converted, in_unit, meanings, unit_in_name
from model_scraper.words import name_of, split_words

_FIGURE = re.compile(r"[-+−]?(?!0\d)\d[\d.,' ]{0,20}%?")
_SECONDS_AFTER = re.compile(r":([0-5][0-9])(?![0-9:])")
_SLASH_AFTER = re.compile(r"/[0-9]")
_KNOWN = 0.5

Values = list[Decimal | None]


class Numeric(ValueType):
    kind: ClassVar[Kind] = "number"
    expected = "a number such as 1299.5"
    has_range = True

    def formats_of(self, column: Column) -> Formats:
        marked = [cell for cell in column.cells if not cell.found.digits.isdigit()]
        return Formats(proven_mark(cell.found for cell in marked if not column.is_for_machines(cell)))

    def example(self, value: object, key: str, locale: str | None) -> object:
        if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            return Decimal(str(value))
        if not isinstance(value, str):
            return None
        numbers = find_numbers(value) or tuple(filter(None, [free_in(value)]))
        if len(numbers) != 1:
            return None
        # How 1,299 is read does not matter: the engine compares such figures by their digits.
        figure = to_decimal(numbers[0], decimal_mark(numbers, locale or "", settled=bool(locale)))
        return figure and in_unit(figure, numbers[0].unit, unit_in_name(key))

    def decimals(self, column: Column, whole: bool = False) -> Values:
        """The figures as the column's decimal mark reads them, then as the attribute wants them."""
        numbers = [cell.found for cell in column.cells]
        values = _as_written(column, numbers, whole)
        if any(number.form for number in numbers):
            pairs = zip(column.cells, values, strict=True)
            has_bare = any(n.form != "bracketed" and v for n, v in zip(numbers, values, strict=True))
            values = [self._by_form(column, cell, value, has_bare) for cell, value in pairs]
        return values

    def _by_form(self, column: Column, cell: Cell, value: Decimal | None, has_bare: bool) -> Decimal | None:
        form = cell.found.form
        if form == "stars":
            return value if column.means("rating") >= _KNOWN or column.means() < _KNOWN else None
        if form.startswith("free"):
            is_money = self.name == "price" or column.means("money") >= _KNOWN
            return value if is_money and column.roles(cell) & {"shipping"} <= column.price_roles else None
        return -value if value and form == "bracketed" and _is_loss(column, cell, has_bare) else value


class Int(Numeric):
    name = "int"
    python = int
    other_names = ("integer", "year", "duration")

    def read(self, column: Column) -> list[Any]:
        shown = self.decimals(column, whole=not column.from_example)
        values = _in_wanted_unit(column, shown)
        if column.from_example and not _are_whole(values):
            return [None if value is None else float(value) for value in values]
        is_discount = column.price_roles and column.means("percent")
        if is_discount and all(cell.found.negative and cell.found.percent for cell in column.cells):
            values = [value and -value for value in values]  # a discount is shown as -20%
        return list(map(_whole, column.cells, shown, values))

    def is_shown_by(self, text: str, key: str) -> bool:
        return any(str(value).lstrip("-").isdigit() for value in _both_readings(text, key))


class Float(Numeric):
    name = "float"
    python = float
    other_names = ("number", "double", "percent")

    def read(self, column: Column) -> list[Any]:
        values = _in_wanted_unit(column, _with_bare_fractions(column, self.decimals(column)))
        return [None if value is None else float(value) for value in values]

    def is_shown_by(self, text: str, key: str) -> bool:
        return bool(_both_readings(text, key)) and not Int().is_shown_by(text, key)


class Price(Numeric):
    name = "price"
    python = Decimal
    other_names = ("decimal", "money")

    def read(self, column: Column) -> list[Any]:
        return [
            None if cell.found.percent or cell.found.form in ("stars", "sum") else value
            for cell, value in zip(column.cells, self.decimals(column), strict=True)
        ]

    def is_shown_by(self, text: str, key: str) -> bool:
        """One amount with its currency, and no other word."""
        numbers = find_numbers(text)
        if len(numbers) != 1 or not numbers[0].currency or is_doubtful(numbers[0].currency):
            return False
        around = text[: numbers[0].start] + text[numbers[0].end :]
        return sum(map(str.isalpha, around)) <= len(numbers[0].currency)


def _both_readings(text: str, key: str) -> Values:
    """A bare figure's value with either decimal mark. A postcode stays text, or it would lose its zeros."""
    if not _FIGURE.fullmatch(text) or len(numbers := find_numbers(text)) != 1:
        return []
    values = [to_decimal(numbers[0], mark) for mark in ".,"]
    is_code = any(name_of(key).kinds.get(kind, 0) >= 0.8 for kind in ("code", "postcode", "phone", "version"))
    return [] if is_code or None in values else values


def _as_written(column: Column, numbers: list[Number], whole: bool) -> Values:
    if not need_mark(numbers):
        return [to_decimal(number, ".") for number in numbers]
    if all(map(column.is_for_machines, column.cells)):
        mark = "."
    else:
        known = column.formats.decimal_mark
        mark = (
            (proven_mark(numbers) or known)
            if known
            else decimal_mark(numbers, column.language, column.has_locale)
        )
    other = "," if mark == "." else "."
    # A table typed by hand may use both marks for decimals, and then it groups nothing.
    is_mixed = any(number.digits.startswith(f"0{other}") and number.exact is None for number in numbers)
    values = [to_decimal(n, other if is_mixed and mark not in n.digits else mark) for n in numbers]
    # "1.500 kg" may well be no whole number before it is converted.
    if whole and not _are_whole(values) and not _is_converted(column, numbers):
        grouped = [to_decimal(number, other) for number in numbers]
        return grouped if _are_whole(grouped) else values
    return values


def _is_converted(column: Column, numbers: list[Number]) -> bool:
    wanted = unit_in_name(column.key)
    return bool(wanted) and all(in_unit(Decimal(1), number.unit, wanted) != 1 for number in numbers)


def _are_whole(values: Values) -> bool:
    return all(value is None or value == value.to_integral_value() for value in values)


def _whole(cell: Cell, shown: Decimal | None, value: Decimal | None) -> int | None:
    """What was worked out is rounded, unless that would change it much: 500 g is no whole number of kg."""
    if value is None:
        return None
    if value == (cut := int(value)):
        return cut
    in_minutes = cell.found.form == "sum" and cell.found.unit == "min" and value == shown
    is_worked_out = value != shown or cell.found.form == "sum"
    is_near = is_worked_out and abs(value) >= (1 if in_minutes else 10)
    return int(value.to_integral_value(ROUND_HALF_UP)) if is_near else None


def _is_loss(column: Column, cell: Cell, has_bare: bool) -> bool:
    """Brackets also hold counts and years, so a loss needs a name that allows it, or gains beside it."""
    if _is_signed(column.key) or column.means("change") >= _KNOWN:
        return True
    stands_alone = not any(map(str.isalpha, column.element_text(cell).replace(cell.found.currency, "")))
    is_other = column.price_roles or column.means("count", "year", "rating", "rank") >= _KNOWN
    return has_bare and stands_alone and not is_other


@lru_cache(maxsize=256)
def _is_signed(key: str) -> bool:
    return phrase_pattern(listed(SIGNED)).search(word_key(" ".join(split_words(key)))) is not None


def _with_bare_fractions(column: Column, values: Values) -> Values:
    """``3/4`` is a fraction where every such text of the column could be one."""
    slashed = [at for at, cell in enumerate(column.cells) if _SLASH_AFTER.match(cell.source, cell.end)]
    if not slashed or column.means("rating", "score", "count", "rank") >= _KNOWN:
        return values
    fractions = {}
    for at in slashed:
        fraction = fraction_at(column.cells[at].source, column.cells[at].start)
        if fraction is None or column.cells[at].source[: column.cells[at].start].endswith("/"):
            return values
        fractions[at] = fraction[0]
    return [fractions.get(at, value) for at, value in enumerate(values)]


def _in_wanted_unit(column: Column, values: Values) -> Values:
    """In the unit that the attribute's name states. With none, a length of time is in minutes."""
    pairs = zip(column.cells, values, strict=True)
    if wanted := unit_in_name(column.key):
        return [value and _in_named_unit(column, cell, value, wanted) for cell, value in pairs]
    if not any(cell.found.unit for cell in column.cells):
        return values
    units = [meanings(cell.found.unit).get("time") for cell in column.cells]
    has_sum = any(unit and cell.found.form == "sum" for cell, unit in zip(column.cells, units, strict=True))
    is_mixed = has_sum or (HOUR in units and MINUTE in units)
    if not is_mixed and column.means("duration") < _KNOWN:
        return values
    return [
        converted(value, unit, MINUTE) if value and unit and (is_mixed or unit == HOUR) else value
        for unit, value in zip(units, values, strict=True)
    ]


def _in_named_unit(column: Column, cell: Cell, value: Decimal, wanted: str) -> Decimal | None:
    number: Number = cell.found
    if number.unit or number.currency or number.percent:
        return in_unit(value, number.unit, wanted)
    if meanings(wanted).get("time") == SECOND and (seconds := _SECONDS_AFTER.match(cell.source, cell.end)):
        return value * 60 + int(seconds[1])
    return in_unit(value, unit_in_name(column.label(cell)), wanted) or value
