"""Values and counts as a person reads them."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

# A terminal would obey these, and an editor would reorder the line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_LINE = 100


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(probability: float) -> str:
    """A probability, never rounded to a certainty."""
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"


def shown(value: Any) -> str:
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], Mapping) else ", ").join(map(shown, value))
    if isinstance(value, Mapping):
        return ", ".join(filter(None, map(shown, value.values())))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(str(value))


def brief(value: Any, size: int) -> str:
    """A value cut to a size. An address keeps its end, which is what tells it from the others."""
    text = shown(value)
    if len(text) <= size:
        return text
    return f"…{text[1 - size :]}" if re.match(r"\w+://\S+$", text) else f"{text[: size - 1]}…"


def as_json(data: Any, indent: str = "") -> str:
    """JSON as people write specs: an object of plain values stands on one line."""
    line = printable(json.dumps(data, ensure_ascii=False))
    is_flat = not isinstance(data, dict) or not any(isinstance(value, dict) for value in data.values())
    if not isinstance(data, dict) or (is_flat and len(indent) > 2 and len(line) < _LONGEST_LINE):
        return line
    inner = indent + "  "
    entries = (f"{inner}{as_json(key)}: {as_json(value, inner)}" for key, value in data.items())
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"
