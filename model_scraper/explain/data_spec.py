"""A spec for the main list of a page that is data: its keys, each with the type that its values have."""

from __future__ import annotations

import re
from typing import Any

from model_scraper.document import Document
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
    """Only the first key that every record has is required, so that a later page loses no record."""
    records = main_list(page)
    own = [c for c in columns_of(records, None) if not c.up and c.path.filled] if records else []
    columns: dict[str, KeyColumn] = {}
    for column in own:
        if len(column.keys) <= _DEEPEST and len(columns) < _MOST_ATTRIBUTES and (name := name_of_key(column)):
            columns.setdefault(name, column)
    kinds = {name: type_of_key(page, column, name) for name, column in columns.items()}
    required = max(columns, key=lambda name: (kinds[name] != "bool", _is_full(columns[name])), default=None)
    attributes = {name: _attribute(column, kinds[name], name == required) for name, column in columns.items()}
    return {"attributes": attributes} if attributes else None


def _is_full(column: KeyColumn) -> bool:
    return not _is_list(column) and len(column.path.filled) >= len(column.start.nodes)


def _is_list(column: KeyColumn) -> bool:
    return any(path.has_several for path in column.way)


def _attribute(column: KeyColumn, kind: str, is_required: bool) -> str | dict[str, Any]:
    """A name begins with no digit, so a place in an array is given as a hint."""
    if column.path.key[:1].isdigit():
        return {
            "type": kind,
            "list": _is_list(column),
            "optional": not is_required,
            "hints": [column.path.key],
        }
    return kind + "[]" * _is_list(column) + "?" * (not is_required)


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
