"""A record's values in the forms that files hold."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

from itemadapter import ItemAdapter, is_item
from pydantic import AnyUrl
from scrapy.utils.serialize import ScrapyJSONEncoder

SINGLE = (str, Decimal, int, float, date, type(None))
_ENCODER = ScrapyJSONEncoder(ensure_ascii=False)
_SURROGATE = re.compile("[\ud800-\udfff]")


def mapped(write: Callable[[Any], Any], value: Any) -> Any:
    """Apply ``write`` to each single value in lists and nested records."""
    if isinstance(value, SINGLE):
        return write(value)
    if isinstance(value, list | tuple):
        return [mapped(write, inner) for inner in value]
    if isinstance(value, dict) or is_item(value):
        fields = value if isinstance(value, dict) else ItemAdapter(value)
        return {name: mapped(write, inner) for name, inner in fields.items()}
    return write(value)


def as_dict(item: Any) -> dict[str, Any]:
    """Return an item with its nested items as dicts. A flat dict, as most are, needs no adapter."""
    is_flat = type(item) is dict and all(isinstance(value, SINGLE) for value in item.values())
    return item if is_flat else ItemAdapter(item).asdict()


def for_json(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    return as_text(value) if isinstance(value, (AnyUrl, date)) else value


def json_text(value: Any) -> str:
    return _ENCODER.encode(mapped(for_json, value))


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, (list, tuple, dict)):
        return json_text(value)
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)


def storable(text: str) -> str:
    """Return the text without halves of characters, which a page's JSON may hold and UTF-8 cannot."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def joined(value: Any, separator: str) -> Any:
    """Return a list of texts as one text, if that can be split again. Any other value stays."""
    mark = separator.strip() or separator
    if isinstance(value, list | tuple) and all(isinstance(one, str) and mark not in one for one in value):
        return separator.join(value)
    return value
