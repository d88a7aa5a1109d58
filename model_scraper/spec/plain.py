"""Any spec as the data that JSON could have held, within limits, so that later steps meet nothing odd."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from model_scraper.spec.errors import SpecError, at

MAX_DEPTH = 32
LARGEST_NUMBER = 10**30

_REPEATED = object()


def from_pairs(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is marked here and refused by `plain`, which knows its place."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        data[key] = _REPEATED if key in data else value
    return data


def plain(value: Any, depth: int = 0) -> Any:
    """Tuples become lists, dates and paths texts. A Decimal stays, as it marks a price."""
    if value is _REPEATED:
        raise SpecError("this key is given twice; keep one.")
    if depth > MAX_DEPTH:
        raise SpecError(f"nested more than {MAX_DEPTH} deep.")
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise SpecError("every key must be a string.")
        return {plain(key): _plain_at(key, inner, depth) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain_at(index, inner, depth) for index, inner in enumerate(value)]
    if isinstance(value, int | float | Decimal):
        if not (Decimal(value).is_finite() and -LARGEST_NUMBER < value < LARGEST_NUMBER):
            raise SpecError("expected a finite number of at most 30 digits.")
        return value
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise SpecError("a string has an invalid character: it was not read as UTF-8.")
    if isinstance(value, date | os.PathLike):
        return value.isoformat() if isinstance(value, date) else str(value)
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, type):
        raise SpecError('write a type as a string, such as "string", "int" or "price".')
    raise SpecError(f"expected a string, number, list or dict, got {type(value).__name__}.")


def _plain_at(step: str | int, value: Any, depth: int) -> Any:
    with at(step):
        return plain(value, depth + 1)
