"""Pages that are data: JSON, JSON Lines and XML, told by their text and never by a content type."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from model_scraper.document.data_shapes import as_objects
from model_scraper.document.data_xml import xml_value
from model_scraper.document.json_lists import json_tree
from model_scraper.document.tree import Element, MalformedPage, PageError, check_length

# Before JSON may stand a guard against being run as a script, or the call of JSONP.
_JSON_START = re.compile(
    r"[\s\ufeff\x1e]*(?:(?:\)\]\}',?|for ?\(;;\);|while ?\(1\);|(?:/\*\*/\s*)?(?P<call>[\w$.]{1,80}\())\s*)?"
    r"""(?=\{\s*["}]|\[\s*(?:[\[\]{"]|(?:-?[\d.]+|null|true|false)\s*[,\]]))"""
)
_BETWEEN_VALUES = re.compile(r"[\s\ufeff\x1e]*")
_END_OF_CALL = re.compile(r"\)\s*;?\s*")
_MARKUP = re.compile(r"<[a-zA-Z!]")
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda _: None, strict=False)


@dataclass(frozen=True, eq=False)
class Data:
    value: Any  # as JSON's types, with its records as objects in arrays
    tree: Element
    keys: dict[str, str]  # the key that each class of the tree stands for


def data_in(text: str) -> Data | None:
    """The data that the text is, or None if it is HTML. Data that is cut off or damaged is refused."""
    try:
        value = _json_value(text) if _JSON_START.match(text) else xml_value(text)
        if value is None:
            return None
        value = as_objects(value)
        return Data(value, *json_tree(value))
    except RecursionError:
        raise PageError("the data nests its values past the depth limit") from None


def parsed_json(text: str) -> Any:
    """The value of JSON or JSON Lines with its records as objects, or None for any other text."""
    try:
        return as_objects(_json_value(text))
    except (PageError, RecursionError):
        return None


def _json_value(text: str) -> Any:
    """Several values, one after another, are an array."""
    if (start := _JSON_START.match(text)) is None:
        return None
    check_length(text)
    values, at = [], start.end()
    while at < len(text) and not (start["call"] and _END_OF_CALL.fullmatch(text, at)):
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, ArithmeticError) as error:
            if _MARKUP.match(text, getattr(error, "pos", at)):
                return None  # a stray line before a page
            raise MalformedPage(f"the JSON is damaged or cut off: {error}") from None
        values.append(value)
        at = gap.end() if (gap := _BETWEEN_VALUES.match(text, at)) else at
    return values[0] if len(values) == 1 else values
