"""One known record: the types that its values show, and those values as the engine compares them."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from model_scraper.spec.errors import SpecError, at, quoted, unknown
from model_scraper.spec.model import Attribute
from model_scraper.values.types import TYPES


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
        raise SpecError(
            f'{quoted(value)} does not show its type. Give a real value, or describe it in "attributes".'
        )
    if all(isinstance(v, dict) for v in values):
        return {"attributes": inferred_attributes(_merged(values)), "list": isinstance(value, list)}
    kinds = {_type_of(name, one) for one in values}
    if len(kinds) > 1:
        are_numbers = all(TYPES[kind].kind == "number" for kind in kinds)
        kinds = {"price" if "price" in kinds else "float"} if are_numbers else {"string"}
    return {"type": kinds.pop(), "list": isinstance(value, list)}


def _type_of(name: str, value: object) -> str:
    if isinstance(value, str):
        shown = (kind.name for kind in TYPES.values() if kind.is_shown_by(value.strip(), name))
    else:
        shown = (kind.name for kind in TYPES.values() if kind.python is type(value))
    return next(shown, "string")


def _with_values(attribute: Attribute, value: Any, locale: str | None) -> Attribute:
    with at(attribute.name):
        values = _given(value)
        if len(values) > 1 and attribute.count is None:
            raise SpecError('expected one value: the attribute has no "list": true.')
        if attribute.type != "record":
            return replace(attribute, example=tuple(_typed(v, attribute, locale) for v in values))
        if not all(isinstance(v, dict) for v in values):
            raise SpecError(f"expected an object ({{…}}) for a nested record, got {quoted(value)}.")
        return replace(attribute, attributes=with_example(attribute.attributes, _merged(values), locale))


def _typed(value: object, attribute: Attribute, locale: str | None) -> object:
    kind = TYPES[attribute.type]
    typed = kind.example(value, attribute.name, locale)
    if typed is None:
        raise SpecError(f"expected {kind.expected}, got {quoted(value)}.")
    return typed
