"""How much a feed's file holds, so that it can be compared with the one that it would replace."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree


def share_of(new: Path, earlier: Path, format_: str, encoding: str) -> float:
    """Return how much of the earlier file the new one has: in records or in values, whichever is less.

    Files that cannot be read as records, such as compressed ones, are compared by size.
    """
    try:
        ours, theirs = (_census(path, format_, encoding) for path in (new, earlier))
    except (ValueError, LookupError, csv.Error, etree.XMLSyntaxError, RecursionError):
        ours, theirs = ([path.stat().st_size] for path in (new, earlier))
    return min((a / b if b else 1 for a, b in zip(ours, theirs, strict=True)), default=1)


def _census(path: Path, format_: str, encoding: str) -> list[int]:
    records = values = 0
    for record in _records(path, format_, "utf-8-sig" if encoding.lower() == "utf-8" else encoding):
        records += 1
        values += sum(value not in (None, "", [], {}) for value in record)
    return [records, values]


def _records(path: Path, format_: str, encoding: str) -> Iterator[Sequence[Any]]:
    if format_ == "xml":
        for item in etree.parse(str(path), etree.XMLParser(resolve_entities=False, huge_tree=True)).getroot():
            yield [len(field) or field.text for field in item]
        return
    with path.open(encoding=encoding, newline="") as file:
        if format_ == "csv":
            rows = csv.reader(file)
            next(rows, None)
            yield from rows
        elif format_ in ("json", "jsonlines", "jsonl", "jl"):
            items = json.load(file) if format_ == "json" else map(json.loads, filter(str.strip, file))
            if isinstance(items, dict | int | float | str | None):
                raise ValueError("it holds no list")
            yield from (list(item.values()) if isinstance(item, dict) else [item] for item in items)
        else:
            raise LookupError(format_)
