"""Cells become typed values. Decimal mark and day order are settled for a whole column."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.flags import EMBEDDED
from model_scraper.spec.model import Conditions
from model_scraper.spec.patterns import Pattern
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.booleans import read_bool
from model_scraper.values.currencies import currency_code, find_currency
from model_scraper.values.dates import day_first, to_date
from model_scraper.values.hexes import find_hex
from model_scraper.values.numbers import decimal_mark, to_decimal

_PLACEHOLDER = re.compile(r"[\s\-–—_.…·|,:;/]*|n/a", re.IGNORECASE)
_MACHINE_ATTRIBUTES = ("content", "value", "datetime")
_MACHINE_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def read_cells(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    """One value for each cell, or None where it is not of the type or breaks a condition."""
    values = _READERS[plan.attribute.type](document, plan, cells) if cells else []
    conditions = plan.attribute.conditions
    if conditions.regexes or conditions.value or conditions.length:
        if plan.attribute.type == "bool":
            return values
        return [
            v if v is not None and meets(conditions, c, v) else None
            for c, v in zip(cells, values, strict=True)
        ]
    return values


def meets(conditions: Conditions, cell: Cell, value: Any) -> bool:
    text = value if isinstance(value, str) else cell.text
    if conditions.length and len(text) not in conditions.length:
        return False
    if conditions.value and (size := magnitude(value)) is not None and size not in conditions.value:
        return False
    return not conditions.regexes or any(_is_found(pattern, cell, text) for pattern in conditions.regexes)


def _is_found(pattern: Pattern, cell: Cell, text: str) -> bool:
    """A pattern may speak of what stands around a figure, or around the part that it picked."""
    if pattern.find(text):
        return True
    if not (cell.found or pattern.picks):
        return False
    return bool(pattern.find(_line_of(cell)) or pattern.find(cell.node.text))


def _line_of(cell: Cell) -> str:
    end = cell.source.find("\n", cell.end)
    return cell.source[cell.source.rfind("\n", 0, cell.start) + 1 : end if end >= 0 else None]


def magnitude(value: Any) -> float | None:
    if isinstance(value, date):
        return value.toordinal()
    return float(value) if isinstance(value, int | float | Decimal) else None


def _strings(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    texts = [cell.text for cell in cells]
    return [None if len(text) < 4 and _PLACEHOLDER.fullmatch(text) else text for text in texts]


def _decimals(document: Document, cells: list[Cell], whole: bool = False) -> list[Decimal | None]:
    numbers = [cell.found for cell in cells]
    mark = decimal_mark(numbers, document.language, document.has_locale)
    if all(_is_for_machines(cell) for cell in cells):
        mark = "."
    other = "," if mark == "." else "."
    # A table typed by hand may use both marks for decimals, and then it groups nothing.
    is_mixed = any(number.digits.startswith(f"0{other}") for number in numbers)
    values = [
        to_decimal(number, other if is_mixed and mark not in number.digits else mark) for number in numbers
    ]
    if whole and not _are_whole(values):
        grouped = [to_decimal(number, other) for number in numbers]
        return grouped if _are_whole(grouped) else values
    return values


def _is_for_machines(cell: Cell) -> bool:
    if not (
        cell.attribute in _MACHINE_ATTRIBUTES or cell.attribute[:5] == "data-" or cell.node.flags & EMBEDDED
    ):
        return False
    return _MACHINE_NUMBER.fullmatch(cell.source if cell.attribute else cell.node.text) is not None


def _are_whole(values: list[Decimal | None]) -> bool:
    return all(value is None or value == value.to_integral_value() for value in values)


def _prices(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    return [
        None if cell.found.percent else v for cell, v in zip(cells, _decimals(document, cells), strict=True)
    ]


def _floats(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    return [None if value is None else float(value) for value in _decimals(document, cells)]


def _ints(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    values = _decimals(document, cells, whole=not plan.from_example)
    if plan.from_example and not _are_whole(values):
        return _floats(document, plan, cells)
    if (
        plan.means("percent")
        and all(cell.found.negative and cell.found.percent for cell in cells)
        and plan.price_roles
    ):
        values = [value and -value for value in values]  # a discount is shown as -20%
    return [int(value) if value is not None and _are_whole([value]) else None for value in values]


def _dates(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    order = day_first([cell.found for cell in cells], document.language, document.has_locale)
    return [to_date(cell.found, order, document.now) for cell in cells]


def _links(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    return [document.absolute(cell.source, cell.node.element) for cell in cells]


def _currencies(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    shown = (find_currency(cell.text) if cell.end - cell.start < 60 else "" for cell in cells)
    return [currency_code(sign, document.language, document.url) if sign else None for sign in shown]


def _hexes(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    return [cell.text[slice(*span)] if (span := find_hex(cell.text)) else None for cell in cells]


def _bools(document: Document, plan: AttributePlan, cells: list[Cell]) -> list[Any]:
    patterns = plan.attribute.conditions.regexes
    if patterns:
        return [any(pattern.find(cell.text) for pattern in patterns) for cell in cells]
    return [_truth(plan, cell.text) if cell.end - cell.start < 80 else None for cell in cells]


def _truth(plan: AttributePlan, text: str) -> bool | None:
    said = read_bool(text)
    if plan.name.match(text) < 0.6:
        return said
    # For an attribute named "sold out", the words "Sold out" are a yes.
    return said is None or said == (read_bool(plan.key.replace("_", " ")) is not False)


_READERS: dict[str, Callable[[Document, AttributePlan, list[Cell]], list[Any]]] = {
    "string": _strings,
    "int": _ints,
    "float": _floats,
    "price": _prices,
    "date": _dates,
    "url": _links,
    "image": _links,
    "currency": _currencies,
    "hex": _hexes,
    "bool": _bools,
}
