"""Nested records. One is flattened into its parent's attributes; several are a list inside it."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Any

from model_scraper.spec import Attribute, Range


@lru_cache(maxsize=64)
def flattened(attributes: tuple[Attribute, ...]) -> tuple[Attribute, ...]:
    """The attributes that a record's own columns must give.

    Those of a nested list stand in as optional lists, so that their cells go to no other attribute.
    """
    flat: list[Attribute] = []
    for outer in attributes:
        if outer.type != "record":
            flat.append(outer)
            continue
        for inner in flattened(outer.attributes):
            own = replace(
                inner,
                name=f"{outer.name}.{inner.name}",
                former_name=inner.former_name and f"{outer.name}.{inner.former_name}",
                hints=(inner.read_name, *inner.hints),
                optional=inner.optional or outer.optional,
                greater_than=inner.greater_than and f"{outer.name}.{inner.greater_than}",
            )
            if outer.count is None:
                flat.append(own)
            elif not inner.optional:
                flat.append(replace(own, count=Range(min=1), optional=True, greater_than=None))
    return tuple(flat)


def nested_lists(attributes: tuple[Attribute, ...], prefix: str = "") -> dict[str, Attribute]:
    found = {}
    for attribute in attributes:
        if attribute.type == "record" and attribute.count is not None and not attribute.is_absent:
            found[prefix + attribute.name] = attribute
        elif attribute.type == "record":
            found |= nested_lists(attribute.attributes, f"{prefix}{attribute.name}.")
    return found


def assembled(attributes: tuple[Attribute, ...], values: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """A record in the spec's shape: every key, in the spec's order."""
    record = {}
    for attribute in attributes:
        value = values.get(prefix + attribute.name)
        if value is None and attribute.type == "record" and attribute.count is None:
            value = assembled(attribute.attributes, values, f"{prefix}{attribute.name}.")
            value = value if any(inner not in (None, []) for inner in value.values()) else None
        if not attribute.dont_extract:
            record[attribute.name] = [] if value is None and attribute.count is not None else value
    return record
