"""Features of columns of numbers and of dates."""

from __future__ import annotations

import re
from collections.abc import Iterator

from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.figures import amounts_in, dates_in, roles_of
from model_scraper.document.flags import STRUCK
from model_scraper.document.nodes import Node
from model_scraper.features.scales import band, order_of, shares
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import Features
from model_scraper.values.numbers import Number
from model_scraper.values.times import find_times

_JOINED_BEFORE = re.compile(r"(?:[A-Za-z]|[^\W\d][-/_]|\d{3}[-/]|\d[.,])\Z")
_JOINED_AFTER = re.compile(r"[-/_][^\W\d]{1,3}\d|[A-Za-z]{1,2}\d|[-/]\d{3}|[.,]\d")
_SCALE = re.compile(r"\s?(?:/|(?:[^\W\d]+ ){1,2})\s?(?:5|10|100)(?:[.,]0)?(?![\d/.,-])")
_RANGE_ON = re.compile(r"\s?[^\w\s]?\s?[-–—~～]\s?[^\w\s]?\d")
_RANGE_BEFORE = re.compile(r"\d\s?\w?\s?[-–—~～]\s?[^\w\s]?\s?\Z")
_DECIMALS = re.compile(r"[.,](\d\d?|\d{4,})$|^0[.,](\d+)")
_NOT_DIGITS, _NOT_LETTERS = re.compile(r"\D"), re.compile(r"[\W\d]+")


def rough_size(cell: Cell) -> float:
    """A number's or a date's size, before the column has settled its decimal mark or its day order."""
    found = cell.found
    if not isinstance(found, Number):
        return (found.year or 0) * 372.0 + (found.month or 0) * 31 + (found.day or 0)
    decimals = _DECIMALS.search(found.digits)
    places = len(decimals[1] or decimals[2]) if decimals else 0
    return float(_NOT_DIGITS.sub("", found.digits)[:30] or 0) / 10.0 ** min(places, 30) * float(found.scale)


def figure_features(table: ColumnTable, column: Column) -> Features:
    document = table.document
    facts_of = _number_facts if isinstance(column.present[0].found, Number) else _date_facts
    probes = [(cell, table.records[row]) for row, cell in column.probes]
    frames = {_NOT_LETTERS.sub("", _around(cell).raw)[:30] for cell, _ in probes}
    sizes = [rough_size(cell) for cell in column.present]
    amounts = [cell for cell in column.present if facts_of is _number_facts and cell.found.currency]
    return {
        **shares([facts_of(document, cell, record) for cell, record in probes]),
        **order_of(sizes),
        "some lack a currency": facts_of is _number_facts
        and len({c.found.is_amount for c in column.present}) > 1,
        "some with a role": 0 < sum(bool(roles_of(cell)) for cell in amounts) < len(amounts),
        "some lack a year": facts_of is _date_facts
        and len({cell.found.complete for cell in column.present}) > 1,
        "some struck": len({cell.node.flags & STRUCK for cell in column.present}) > 1,
        "in varied words": (len(frames) - 1) / len(probes),
        "counts rows": facts_of is _number_facts and _counts_rows(table, column, sizes),
        "some with decimals": facts_of is _number_facts and any(size % 1 for size in sizes),
        f"greatest={len(str(int(max(sizes))))}": facts_of is _number_facts,
        "at most 5": max(sizes) <= 5,
    }


def _around(cell: Cell) -> Cell:
    """The element, or attribute, that the figure stands in."""
    start, end = (0, len(cell.source)) if cell.attribute else (cell.node.start, cell.node.end)
    return Cell(
        cell.source, max(start, cell.start - 150), min(end, cell.end + 150), cell.node, cell.attribute
    )


def _number_facts(document: Document, cell: Cell, record: Node) -> Iterator[str]:
    number: Number = cell.found
    source, around, size = cell.source, _around(cell), rough_size(cell)
    rest = around.end - around.start - (cell.end - cell.start)
    decimals = _DECIMALS.search(number.digits)
    before = source[max(0, cell.start - 12) : cell.start]
    yield f"words around={band(rest // 2)}"
    yield f"magnitude={min(8, len(str(int(size))))}"
    yield f"decimals={min(3, len(decimals[1] or decimals[2])) if decimals else 0}"
    tests = {
        "has currency": number.is_amount,
        f"form={number.form}": number.form,
        "percent": number.percent,
        "negative": number.negative,
        "multiplied": number.scale != 1,
        "zero": not size,
        "like a year": len(number.digits) == 4 and 1500 < size < 2100,
        "leading zero": number.digits[:1] == "0" and number.digits.isdigit() and size,
        "bracketed": before.rfind("(") > max(before.rfind(")"), before.rfind("\n")),
        "out of a scale": _SCALE.match(source, cell.end),
        "opens range": _RANGE_ON.match(source, cell.end),
        "ends range": _RANGE_BEFORE.search(before),
        "in code": not number.currency
        and (_JOINED_BEFORE.search(before) or _JOINED_AFTER.match(source, cell.end)),
    }
    yield from (name for name, holds in tests.items() if holds)
    if rest and not number.currency and not number.percent:
        if any(cell.overlaps(date) for date in dates_in(document, around)):
            yield "in date"
        elif any(start <= cell.start - around.start < end for start, end in find_times(around.text)):
            yield "in time"
    if number.unit:
        yield "has unit"
    if number.currency or decimals:
        yield from (f"role={role}" for role in roles_of(cell))
    if number.currency and (whole := cell_of(record)):
        yield from _among_amounts(cell, size, amounts_in(document, whole)[:12])


def _among_amounts(cell: Cell, size: float, amounts: list[Cell]) -> Iterator[str]:
    sizes = [rough_size(amount) for amount in amounts]
    yield f"amounts={min(3, len(set(sizes)))}"
    if len(set(sizes)) > 1:
        yield (
            "least amount"
            if size <= min(sizes)
            else "greatest amount"
            if size >= max(sizes)
            else "middle amount"
        )
        yield "first amount" if size == sizes[0] else "later amount"
        for amount, other in zip(amounts, sizes, strict=True):
            if (
                amount.source is cell.source
                and min(abs(amount.start - cell.end), abs(cell.start - amount.end)) < 16
            ):
                if 0.25 * size < other < size:
                    yield "beside a lower amount"
                elif size < other < 4 * size:
                    yield "beside a higher amount"


def _date_facts(document: Document, cell: Cell, record: Node) -> Iterator[str]:
    date, around = cell.found, _around(cell)
    yield f"words around={band((around.end - around.start - cell.end + cell.start) // 2)}"
    yield (
        "relative"
        if date.relative
        else "whole date"
        if date.complete
        else "no day"
        if date.day is None
        else "no year"
    )
    if date.order:
        yield "in figures"
    if find_times(around.text):
        yield "with a time"
    if (shown := cell_of(cell.node) if cell.attribute else None) and (dates := dates_in(document, shown)):
        yield "repeats the text" if dates[0].found.complete else "completes the text"
    beside = dates_in(document, around)
    if len(beside) > 1:
        yield "first date of several" if beside[0].start == cell.start else "later date of several"


def _counts_rows(table: ColumnTable, column: Column, sizes: list[float]) -> bool:
    """The numbers rise with the records' places."""
    if len(sizes) < 3 or not 0 < sizes[-1] - sizes[0] <= 2 * len(table.everyone):
        return False
    places = [place for place, cell in zip(table.places, column.cells, strict=True) if cell]
    offsets = [size - place for size, place in zip(sizes, places, strict=True)]
    return max(offsets) - min(offsets) <= len(table.everyone) // 25
