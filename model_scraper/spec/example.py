"""One known record: the types that its values show, and those values as the engine compares them."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from model_scraper.spec.errors import SpecError, at, quoted, unknown
from model_scraper.spec.model import Attribute
from model_scraper.values.currencies import is_doubtful
from model_scraper.values.dates import day_first, find_dates, to_date
from model_scraper.values.numbers import decimal_mark, find_numbers, to_decimal

NUMERIC = ("int", "float", "price")

_ISO_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d[\d:.+Z-]*)?")
_LINK = re.compile(r"(?:https?:/)?/[^\s]*[^\s/]/?", re.I)
_PICTURE = re.compile(r"\S*/\S+\.(?:avif|gif|jpe?g|png|svg|webp)(?:[?#]\S*)?", re.I)
_FIGURE = re.compile(r"[-+−]?(?!0\d)\d[\d.,' ]{0,20}%?")
_HEX = re.compile(r"#[0-9a-f]{6}|0x[0-9a-f]+", re.I)


def inferred_attributes(example: dict[str, Any]) -> dict[str, Any]:
    """The `attributes` that a spec's author would have written for this record."""
    attributes = {}
    for name, value in example.items():
        with at(name):
            attributes[name] = _inferred(name, value)
    return attributes


def with_example(
    attributes: tuple[Attribute, ...], example: dict[str, Any], locale: str | None
) -> tuple[Attribute, ...]:
    names = [attribute.name for attribute in attributes]
    for name in example:
        if name not in names:
            raise SpecError(unknown("attribute", name, names), name)
    return tuple(_with_values(attribute, example.get(attribute.name), locale) for attribute in attributes)


def iso_date(value: object) -> date | None:
    if isinstance(value, str) and (match := _ISO_DATE.fullmatch(value.strip())):
        with suppress(ValueError):
            return date.fromisoformat(match[1])
    return None


def _given(value: Any) -> list[Any]:
    values = value if isinstance(value, list) else [value]
    return [v for v in values if v not in (None, {}) and not (isinstance(v, str) and not v.strip())]


def _merged(records: list[dict[str, Any]]) -> dict[str, Any]:
    """One record with each key's first real value."""
    merged: dict[str, Any] = {}
    for record in records:
        merged |= {name: value for name, value in record.items() if not _given(merged.get(name))}
    return merged


def _inferred(name: str, value: Any) -> dict[str, Any]:
    values = _given(value)
    if not values:
        raise SpecError(f'{quoted(value)} shows no type. Give a real value, or describe it in "attributes".')
    if all(isinstance(v, dict) for v in values):
        return {"attributes": inferred_attributes(_merged(values)), "list": isinstance(value, list)}
    kinds = {_type_of(name, one) for one in values}
    if len(kinds) > 1:
        kinds = {"price" if "price" in kinds else "float"} if kinds <= set(NUMERIC) else {"string"}
    return {"type": kinds.pop(), "list": isinstance(value, list)}


def _type_of(name: str, value: object) -> str:
    if not isinstance(value, str):
        return {bool: "bool", int: "int", float: "float", Decimal: "price"}.get(type(value), "string")
    text = value.strip()
    if (iso_date(text) and " " not in text) or _written_date(text, None):
        return "date"
    if _is_price(text):
        return "price"
    if _FIGURE.fullmatch(text) and len(numbers := find_numbers(text)) == 1 and not _names_a_code(name):
        values = [to_decimal(numbers[0], mark) for mark in ".,"]
        if None not in values:
            return "int" if any(str(value).lstrip("-").isdigit() for value in values) else "float"
    shapes = {"image": _PICTURE, "url": _LINK, "hex": _HEX}
    return next((kind for kind, shape in shapes.items() if shape.fullmatch(text)), "string")


def _names_a_code(name: str) -> bool:
    """A postcode or a patent's number stays text, or it would lose its zeros and its marks."""
    from model_scraper.words import name_of

    return any(name_of(name).kinds.get(kind, 0) >= 0.8 for kind in ("code", "postcode", "phone", "version"))


def _written_date(value: object, locale: str | None) -> date | None:
    """A whole date as a page would show it, and nothing more."""
    text = value.strip() if isinstance(value, str) else ""
    found = find_dates(text, locale or "")
    if (
        len(found) != 1
        or not found[0].complete
        or len(text) - (found[0].end - found[0].start) > 1
        or text.isdigit()
    ):
        return None
    return to_date(found[0], day_first(found, locale or "", bool(locale)), datetime.now())


def _is_price(text: str) -> bool:
    """One amount with its currency, and no other word."""
    numbers = find_numbers(text)
    if len(numbers) != 1 or not numbers[0].currency or is_doubtful(numbers[0].currency):
        return False
    around = text[: numbers[0].start] + text[numbers[0].end :]
    return sum(map(str.isalpha, around)) <= len(numbers[0].currency)


def _with_values(attribute: Attribute, value: Any, locale: str | None) -> Attribute:
    with at(attribute.name):
        values = _given(value)
        if len(values) > 1 and attribute.count is None:
            raise SpecError('expected one value: the attribute has no "list": true.')
        if attribute.type != "record":
            return replace(attribute, example=tuple(_typed(v, attribute.type, locale) for v in values))
        if not all(isinstance(v, dict) for v in values):
            raise SpecError(f"expected an object ({{…}}) for a nested record, got {quoted(value)}.")
        return replace(attribute, attributes=with_example(attribute.attributes, _merged(values), locale))


def _typed(value: object, kind: str, locale: str | None) -> object:
    typed: object
    if kind == "bool":
        typed, expected = value if isinstance(value, bool) else None, "true or false"
    elif kind == "date":
        typed, expected = iso_date(value) or _written_date(value, locale), 'a date such as "2026-03-01"'
    elif kind in NUMERIC:
        typed, expected = _number(value, locale), "a number such as 1299.5"
    else:
        typed, expected = None if isinstance(value, list | dict) else " ".join(str(value).split()), "a text"
    if typed is None:
        raise SpecError(f"expected {expected}, got {quoted(value)}.")
    return typed


def _number(value: object, locale: str | None) -> Decimal | None:
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return Decimal(str(value))
    if not isinstance(value, str) or len(numbers := find_numbers(value)) != 1:
        return None
    # Whether 1,299 is read as thousands does not matter: the engine compares such figures by their digits.
    return to_decimal(numbers[0], decimal_mark(numbers, locale or "", settled=bool(locale)))
