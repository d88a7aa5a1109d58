"""One known record: the types that its values show, and those values as the engine compares them."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from model_scraper.spec.errors import SpecError, at, quoted, unknown
from model_scraper.spec.model import Attribute

NUMERIC = ("int", "float", "price")

_ISO_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d[\d:.+Z-]*)?")
_LINK = re.compile(r"(?:https?:/)?/[^\s]*[^\s/]/?", re.I)
_PICTURE = re.compile(r"\S*/\S+\.(?:avif|gif|jpe?g|png|svg|webp)(?:[?#]\S*)?", re.I)
_HEX = re.compile(r"#[0-9a-f]{6}|0x[0-9a-f]+", re.I)
_AMOUNT = re.compile(r"(\D{0,5}?)\s?([-−]?\d(?:[\d.,'’\s]*\d)?)(?:[.,][-–])?\s?(\D{0,5})")


def inferred_attributes(example: dict[str, Any]) -> dict[str, Any]:
    """The `attributes` that a spec's author would have written for this record."""
    attributes = {}
    for name, value in example.items():
        with at(name):
            attributes[name] = _inferred(value)
    return attributes


def with_example(attributes: tuple[Attribute, ...], example: dict[str, Any]) -> tuple[Attribute, ...]:
    names = [attribute.name for attribute in attributes]
    for name in example:
        if name not in names:
            raise SpecError(unknown("attribute", name, names), name)
    return tuple(_with_values(attribute, example.get(attribute.name)) for attribute in attributes)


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


def _inferred(value: Any) -> dict[str, Any]:
    values = _given(value)
    if not values:
        raise SpecError(f'{quoted(value)} shows no type. Give a real value, or describe it in "attributes".')
    if all(isinstance(v, dict) for v in values):
        return {"attributes": inferred_attributes(_merged(values)), "list": isinstance(value, list)}
    kinds = set(map(_type_of, values))
    if len(kinds) > 1:
        kinds = {"price" if "price" in kinds else "float"} if kinds <= set(NUMERIC) else {"string"}
    return {"type": kinds.pop(), "list": isinstance(value, list)}


def _type_of(value: object) -> str:
    if not isinstance(value, str):
        return {bool: "bool", int: "int", float: "float", Decimal: "price"}.get(type(value), "string")
    text = value.strip()
    if iso_date(text):
        return "date"
    if (amount := _AMOUNT.fullmatch(text)) and _is_currency(amount[1] + amount[3]):
        return "price"
    shapes = {"image": _PICTURE, "url": _LINK, "hex": _HEX}
    return next((kind for kind, shape in shapes.items() if shape.fullmatch(text)), "string")


def _is_currency(text: str) -> bool:
    return any(unicodedata.category(character) == "Sc" for character in text)


def _with_values(attribute: Attribute, value: Any) -> Attribute:
    with at(attribute.name):
        values = _given(value)
        if len(values) > 1 and attribute.count is None:
            raise SpecError('expected one value: the attribute has no "list": true.')
        if attribute.type != "record":
            return replace(attribute, example=tuple(_typed(v, attribute.type) for v in values))
        if not all(isinstance(v, dict) for v in values):
            raise SpecError(f"expected an object ({{…}}) for a nested record, got {quoted(value)}.")
        return replace(attribute, attributes=with_example(attribute.attributes, _merged(values)))


def _typed(value: object, kind: str) -> object:
    typed: object
    if kind == "bool":
        typed, expected = value if isinstance(value, bool) else None, "true or false"
    elif kind == "date":
        typed, expected = iso_date(value), 'a date such as "2026-03-01"'
    elif kind in NUMERIC:
        typed, expected = _number(value), "a number such as 1299.5"
    else:
        typed, expected = None if isinstance(value, list | dict) else " ".join(str(value).split()), "a text"
    if typed is None:
        raise SpecError(f"expected {expected}, got {quoted(value)}.")
    return typed


def _number(value: object) -> Decimal | None:
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return Decimal(str(value))
    if not isinstance(value, str) or not (amount := _AMOUNT.fullmatch(value.strip())):
        return None
    whole, fraction = re.fullmatch(r"(.*?)(?:[.,](\d{1,2}|\d{4,}))?", amount[2], re.S).groups("")  # type: ignore[union-attr]
    digits = re.sub(r"\D", "", whole)
    return Decimal(f"{'-' if whole[0] in '-−' else ''}{digits}.{fraction}")
