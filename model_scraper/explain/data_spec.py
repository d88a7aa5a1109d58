"""A spec for the main list of a page that is data: its keys, each with the type that its values have."""

from __future__ import annotations

import re
from typing import Any

from model_scraper.document import Document
from model_scraper.document.data_shapes import OWN_KEY, OWN_VALUE
from model_scraper.explain.advice import as_example
from model_scraper.keyed.columns import KeyColumn, columns_of
from model_scraper.keyed.lists import main_list
from model_scraper.keyed.words import VALUE_KEYS
from model_scraper.signature.reading import read_cells
from model_scraper.spec import Attribute
from model_scraper.spec.plan import plans_of
from model_scraper.values.types import value_type
from model_scraper.words import name_of, split_words

_MOST_ATTRIBUTES = 40
_DEEPEST = 3
_INT = re.compile(r"-?(?:0|[1-9]\d*)")
_FLOAT = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?")


def data_spec(page: Document) -> dict[str, Any] | None:
    """A key that says nothing, as a place in an array does, gets an example."""
    records = main_list(page)
    own = [c for c in columns_of(records, None) if not c.up and c.path.filled] if records else []
    attributes: dict[str, str] = {}
    example = {}
    for column in [column for column in own if len(column.keys) <= _DEEPEST][:_MOST_ATTRIBUTES]:
        name = name_of_key(column)
        if name and name not in attributes:
            kind, is_list = type_of_key(page, column, name), any(path.has_several for path in column.way)
            is_full = not is_list and len(column.path.filled) >= len(column.start.nodes)
            is_required = is_full and kind != "bool" and all(map(_is_optional, attributes.values()))
            attributes[name] = kind + "[]" * is_list + "?" * (not is_required)
            if column.path.key.isdigit() or column.path.key in (OWN_KEY, OWN_VALUE):
                example[name] = as_example(_values(page, column, name, kind)[0])
    if attributes and all(map(_is_optional, attributes.values())):
        first = next(iter(attributes))
        attributes[first] = attributes[first].removesuffix("?")
    return {"attributes": attributes} | ({"example": example} if example else {}) if attributes else None


def _is_optional(kind: str) -> bool:
    return kind.endswith("?")


def name_of_key(column: KeyColumn) -> str:
    keys = column.keys[1:] or column.keys
    if len(keys) > 1 and keys[-1] in VALUE_KEYS["text"][:3]:
        keys = keys[:-1]
    name = "_".join(word for key in keys for word in split_words(key.rpartition(":")[2]))
    return f"column_{name}" if name[:1].isdigit() else name


def type_of_key(page: Document, column: KeyColumn, name: str) -> str:
    texts = [node.text for node in column.path.filled]
    kinds = name_of(name).kinds
    if set(texts) <= {"true", "false"}:
        return "bool"
    if all(node.get("href") == node.text for node in column.samples):
        return (
            "image" if all(value_type("image").is_shown_by(n.text, name) for n in column.samples) else "url"
        )
    if kinds.get("date", 0) + kinds.get("time", 0) > 0.5 and all(map(_UNIX_TIME.fullmatch, texts)):
        return "datetime"
    if all(map(_FLOAT.fullmatch, texts)):
        is_code = any(kinds.get(kind, 0) > 0.7 for kind in ("postcode", "phone", "version"))
        is_price = "price" in split_words(name)[-1:] or name_of("price").match(name) > 0.87
        return (
            "string"
            if is_code
            else "price"
            if is_price
            else "int"
            if all(map(_INT.fullmatch, texts))
            else "float"
        )
    is_dated = all(len(node.text) < 40 and re.search(r"\d{4}", node.text) for node in column.samples)
    if is_dated and kinds.get("title", 0) < 0.5 and kinds.get("long_text", 0) < 0.5:
        for kind in ("datetime", "date"):
            values = _values(page, column, name, kind)
            if len(values) == len(column.samples) and None not in values:
                return kind
    return "string"


def _values(page: Document, column: KeyColumn, name: str, kind: str) -> list[Any]:
    (plan,) = plans_of((Attribute(name, kind),), False)
    return read_cells(page, plan, column.sample_cells(page, column.selector(plan))) or [None]
