"""How much a feed's file holds, so that it can be compared with the one that it would replace."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from lxml import etree

from model_scraper.crawl.output.database import database_rows
from model_scraper.crawl.output.formats import EXCEL, PARQUET, SQLITE, TABLE_EXPORTERS

_UNREADABLE = (OSError, ValueError, LookupError, csv.Error, BadZipFile, etree.XMLSyntaxError, RecursionError)


def share_of(new: Path, earlier: Path, format_: str, encoding: str) -> float:
    """Return how much of the earlier file the new one has: in records or in values, whichever is less.

    Files that cannot be read as records, such as compressed ones, are compared by size.
    """
    try:
        ours, theirs = (_census(path, format_, encoding) for path in (new, earlier))
    except _UNREADABLE:
        ours, theirs = ([path.stat().st_size] for path in (new, earlier))
    return min((a / b if b else 1 for a, b in zip(ours, theirs, strict=True)), default=1)


def _census(path: Path, format_: str, encoding: str) -> list[int]:
    records = values = 0
    for record in _records(path, format_, "utf-8-sig" if encoding.lower() == "utf-8" else encoding):
        records += 1
        values += sum(value not in (None, "", [], {}) for value in record)
    return [records, values]


def _records(path: Path, format_: str, encoding: str) -> Iterator[Sequence[Any]]:
    if format_ in TABLE_EXPORTERS:
        yield from _TABLE_READERS[TABLE_EXPORTERS[format_]](path)
        return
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


def _workbook_rows(path: Path) -> Iterator[Sequence[Any]]:
    """Yield each row below a heading, with something for each cell that is filled."""
    with ZipFile(path) as book:
        for name in book.namelist():
            if name.startswith("xl/worksheets/sheet"):
                with book.open(name) as sheet:
                    for _, row in etree.iterparse(sheet, tag="{*}row", resolve_entities=False):
                        if row.get("r") != "1":
                            yield [len(cell) or None for cell in row]
                        row.clear()


def _parquet_rows(path: Path) -> Iterator[Sequence[Any]]:
    from model_scraper.crawl.output.parquet import parquet_rows

    return parquet_rows(path)


_TABLE_READERS = {EXCEL: _workbook_rows, SQLITE: database_rows, PARQUET: _parquet_rows}
