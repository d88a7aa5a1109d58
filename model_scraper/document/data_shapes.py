"""The many ways in which an API writes a list, each turned into the plainest: objects in an array."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from model_scraper.document.json_lists import are_alike
from model_scraper.words import name_of

OWN_KEY = "(key)"  # under which a record gets the key that it stood under
OWN_VALUE = "(value)"

_COLUMN_KEY = re.compile("col|field|head|keys|names|schema", re.IGNORECASE)
_COLUMN_NAMES = ("fieldName", "field", "name", "key", "id", "label", "title", "text")
_REPLIES = frozenset(("children", "replies", "kids", "subcategories", "outline"))
_ID = re.compile(r"[\d_.:/ -]+|(?=.*\d.*\d).{4,}|[A-Z]{2,5}")
_FIGURE = re.compile(r"\W{0,2}\d")
_IDENTIFIER = re.compile(r"[a-z]+(?:[_A-Z]\w*)?")
_ROWS_COMPARED = 20


def as_objects(value: Any, in_record: bool = False) -> Any:
    """The value with its lists as objects in arrays. Less is changed inside a record."""
    if isinstance(value, dict):
        return _of_object(value, in_record)
    if isinstance(value, list):
        return _of_array(value, in_record)
    if not in_record and isinstance(value, str) and value.startswith(('[{"', '{"')):
        with suppress(ValueError, ArithmeticError):  # JSON inside a string
            return as_objects(json.loads(value, parse_float=Decimal))
    return value


def _of_object(item: dict[str, Any], in_record: bool) -> Any:
    if not in_record and (records := _of_columns(item)):
        return _of_array(records, in_record)
    if records := _of_keyed(item, in_record):
        return _of_array(records, in_record)
    if not in_record and isinstance(item.get("included"), list):
        item = _with_included(item)
    if item.get("type") == "Point" and isinstance(place := item.get("coordinates"), list):
        item = item | dict(zip(("longitude", "latitude"), place, strict=False))
    tidied = {}
    for key, value in item.items():
        if isinstance(value, list) and value and isinstance(value[0], list):
            value = _named_rows(value, _column_names(item, len(value[0]))) or value
        is_plain = in_record and not isinstance(value, dict | list)
        tidied[key] = value if is_plain else as_objects(value, in_record)
    return tidied


def _of_array(items: list[Any], in_record: bool) -> Any:
    kinds = set(map(type, items))
    if list in kinds:
        return _of_nested_arrays(items, in_record)
    if dict not in kinds:
        return items
    if links := _by_relation(items):
        return links
    tidied = [as_objects(item, True) for item in (items if in_record else _with_replies(items))]
    return [inner for item in tidied for inner in (item if isinstance(item, list) else [item])]


def _of_nested_arrays(items: list[Any], in_record: bool) -> Any:
    arrays = [item for item in items if isinstance(item, list)]
    if all(isinstance(inner, dict) for array in arrays for inner in array):
        records = _of_array([inner for array in arrays for inner in array], in_record)
        beside = {key: value for item in items if isinstance(item, dict) for key, value in item.items()}
        return beside | {"items": records} if beside else records
    if in_record:
        return []  # such as a polygon's points, which no attribute could hold
    if _is_header(arrays[0], arrays[1:_ROWS_COMPARED]):
        return _of_array(_named_rows(arrays[1:], arrays[0]), in_record)
    return _of_array(_named_rows(arrays, [str(n + 1) for n in range(max(map(len, arrays)))]), in_record)


def _named_rows(rows: list[Any], names: list[str]) -> list[dict[str, Any]]:
    """A name that comes again, as in a joined table, gets a number."""
    if not names:
        return []
    times: dict[str, int] = {}
    keys = []
    for name in names:
        times[name] = times.get(name, 0) + 1
        keys.append(name if times[name] == 1 else f"{name} ({times[name]})")
    return [dict(zip(keys, row, strict=False)) for row in rows if isinstance(row, list)]


def _column_names(item: dict[str, Any], width: int, depth: int = 0) -> list[str]:
    """So many names of columns, from this object or from one near its top."""
    for key, value in item.items():
        if isinstance(value, list) and len(value) == width and _COLUMN_KEY.search(key):
            names = [*map(_column_name, value)]
            if all(names):
                return names
    inner = (value for value in item.values() if isinstance(value, dict) and depth < 2)
    return next(filter(None, (_column_names(value, width, depth + 1) for value in inner)), [])


def _column_name(column: Any) -> str:
    names = map(column.get, _COLUMN_NAMES) if isinstance(column, dict) else [column]
    return next((name for name in names if isinstance(name, str) and name), "")


def _is_header(first: list[Any], rows: list[list[Any]]) -> bool:
    """Words over figures, or words that are names of fields."""
    if not first or not all(isinstance(cell, str) for cell in first) or len(set(first)) < len(first):
        return False
    for at, name in enumerate(first):
        below = [str(row[at]) for row in rows if at < len(row) and row[at] not in (None, "")]
        if below and not _FIGURE.match(name) and all(map(_FIGURE.match, below)):
            return True
    is_spelt_apart = all(map(_IDENTIFIER.fullmatch, first)) and not any(
        _IDENTIFIER.fullmatch(str(cell)) for row in rows for cell in row[:1]
    )
    are_names = all(len(cell) < 30 and name_of(cell).kinds for cell in first[:_ROWS_COMPARED])
    return is_spelt_apart or are_names


def _of_columns(item: dict[str, Any]) -> list[dict[str, Any]]:
    """The records of an object that has one column under each key, as an array or by the rows' numbers."""
    columns = list(item.values())
    if len(columns) < 2:
        return []
    if all(
        isinstance(c, dict) and c.keys() == columns[0].keys() and all(map(str.isdigit, c)) for c in columns
    ):
        columns = [[column[row] for row in columns[0]] for column in columns]
    if not all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return []
    if any(isinstance(cell, dict | list) for column in columns for cell in column):
        return []
    return [dict(zip(item, row, strict=True)) for row in zip(*columns, strict=True)]


def _of_keyed(item: dict[str, Any], in_record: bool) -> list[dict[str, Any]]:
    """The records that stand under their ids, their names or their groups' names."""
    first = next(iter(item.values()), None)
    if isinstance(first, int | Decimal | str) and not in_record:
        are_figures = all(_FIGURE.match(str(value)) for value in item.values())
        is_table = len(item) > 1 and are_figures and all(map(_ID.fullmatch, item))
        return [{OWN_KEY: key, OWN_VALUE: value} for key, value in item.items()] if is_table else []
    if not isinstance(first, dict | list) or not all(type(value) is type(first) for value in item.values()):
        return []
    by_ids = all(map(_ID.fullmatch, item))
    if not by_ids and (in_record or len(item) < 2):
        return []
    groups = ((key, value if isinstance(value, list) else [value]) for key, value in item.items())
    members = [(key, member) for key, group in groups for member in group]
    if not members or not all(isinstance(member, dict) for _, member in members):
        return []
    usual = members[len(members) // 2][1]
    if by_ids:
        is_list = 2 * sum(are_alike(member, usual) for _, member in members) >= len(members)
    elif isinstance(first, list):
        is_list = sum(map(bool, item.values())) > 1 and all(one.keys() == usual.keys() for _, one in members)
    else:
        is_list = sum(are_alike(member, usual) for _, member in members) > 0.7 * len(members)
    return [member | {OWN_KEY: key} for key, member in members] if is_list else []


def _by_relation(items: list[Any]) -> dict[str, Any]:
    """Links such as ``{"rel": "next", "href": …}``, each under its relation."""
    links: dict[str, Any] = {}
    for item in items:
        if not isinstance(item, dict) or len(item) > 4:
            return {}
        relation, address = item.get("rel") or item.get("relation"), item.get("href") or item.get("url")
        if not isinstance(relation, str) or not isinstance(address, str) or relation in links:
            return {}
        links[relation] = address
    return links


def _with_replies(items: list[Any]) -> list[Any]:
    """The records, each followed by the like records that it holds at any depth."""
    found = []
    for item in items:
        found.append(item)
        for key in sorted(_REPLIES.intersection(item)) if isinstance(item, dict) else ():
            inner = item[key] if isinstance(item[key], list) else [item[key]]
            if all(isinstance(one, dict) and 2 * len(one.keys() & item.keys()) > len(one) for one in inner):
                found += _with_replies(inner)
    return found


def _with_included(item: dict[str, Any]) -> dict[str, Any]:
    """A JSON:API document in which a record's relationships have the attributes of what they refer to."""

    def reference(value: dict[str, Any]) -> tuple[str, str]:
        return str(value.get("type")), str(value.get("id"))

    def resolved(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(resolved, value)]
        if not isinstance(value, dict):
            return value
        if value.keys() == {"type", "id"} and reference(value) in included:
            return value | {"attributes": included[reference(value)]}
        return {key: resolved(inner) for key, inner in value.items()}

    included = {reference(one): one.get("attributes") for one in item["included"] if isinstance(one, dict)}
    return item | {"data": resolved(item.get("data"))}
