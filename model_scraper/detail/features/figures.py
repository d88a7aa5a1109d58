"""Facts about a number, an amount or a date."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import islice

from model_scraper.detail import words
from model_scraper.detail.survey import Survey
from model_scraper.document.cells import Cell
from model_scraper.document.figures import dates_in, numbers_in
from model_scraper.features.scales import band
from model_scraper.signature.prices import is_reduced
from model_scraper.values.number_text import to_decimal
from model_scraper.values.text import listed, phrase_pattern, word_key

_TOP_OF_SCALE = re.compile(rf"\d\s?(?:/|{'|'.join(listed(words.OUT_OF))})\s?\Z")
_OF_SCALE = re.compile(rf"\s?(?:/|{'|'.join(listed(words.OUT_OF))})\s?(?:5|10|100)\b")
_RANGE = re.compile(rf"[^\w\n]{{0,3}}\w{{0,3}}\s?(?:{'|'.join(listed(words.RANGE_MARKS))})\s?[^\d\n]{{0,4}}")
_IN_CODE = re.compile(r"(?:[A-Za-z]-?|\d[:/x×.]|/ ?)\Z")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_REACH = 50


def number_facts(survey: Survey, cell: Cell) -> Iterator[str]:
    number, source = cell.found, cell.source
    value = abs(_size(cell))
    yield f"size={min(7, len(str(int(value))))}" if value > 1 else "one" if value == 1 else "below one"
    facts = {
        "zero": not value,
        "up to five": 0 < value <= 5,
        "whole": number.digits.isdigit(),
        "two decimals": number.digits[-3:-2] in (".", ","),
        "a year": _YEAR.fullmatch(number.digits),
        "negative": number.negative,
        "has currency": number.currency,
        "percent": number.percent,
        "has unit": number.unit,
        f"form={number.form}": number.form,
        "top of a scale": _TOP_OF_SCALE.search(source, max(0, cell.start - 10), cell.start),
        "on a scale": _OF_SCALE.match(source, cell.end),
        "in a code": not number.currency and _IN_CODE.search(source, max(0, cell.start - 2), cell.start),
    }
    yield from (name for name, holds in facts.items() if holds)
    line = cell.line(_REACH) if cell.node.parent else cell._replace(start=0, end=len(source))
    yield from _among(cell, numbers_in(survey.document, line))
    yield _prose(cell)
    if not number.currency and any(
        d.overlaps(cell) and d.found.complete for d in dates_in(survey.document, line)
    ):
        yield "in a date"
    if number.is_amount and not cell.attribute:
        yield from _amount_facts(survey, cell)


def date_facts(survey: Survey, cell: Cell) -> Iterator[str]:
    yield "whole date" if cell.found.complete else "relative date" if cell.found.shift else "part of a date"
    yield from _among(cell, dates_in(survey.document, cell.line(_REACH)))
    yield _prose(cell)


def _among(cell: Cell, figures: list[Cell]) -> Iterator[str]:
    """Its place among the figures of its line."""
    before = [figure for figure in figures if figure.end <= cell.start]
    after = [figure for figure in figures if figure.start >= cell.end]
    yield f"figures before={min(2, len(before))}"
    yield f"figures after={min(2, len(after))}"
    if before and _RANGE.fullmatch(cell.source, before[-1].end, cell.start):
        yield "ends a range"
    if after and _RANGE.fullmatch(cell.source, cell.end, after[0].start):
        yield "begins a range"


def _amount_facts(survey: Survey, cell: Cell) -> Iterator[str]:
    node = cell.node
    places = [at for at, amount in enumerate(survey.plain_amounts) if amount.overlaps(cell)]
    yield from (f"plain amount={at}" for at in places)
    near = survey.near_amounts
    yield f"amounts near the title={band(len(near))}"
    if near and near[0].overlaps(cell):
        yield "first amount"
    yield f"amounts alike={band(survey.amounts_alike[node.path, node.classes])}"
    before = cell.source[max(0, cell.start - _REACH) : cell.start].rpartition("\n")[2]
    line = word_key(f"{before} {cell.source[cell.end : cell.end + _REACH // 2].partition(chr(10))[0]}")
    names = " ".join(name for n in islice(node.lineage(), 3) if n.size < 60 for name in n.classes)
    if _pattern(words.CONDITIONS).search(f"{line} {word_key(names).replace('_', ' ')}"):
        yield "on a condition"
    if _pattern(words.THRESHOLDS).search(line):
        yield "a threshold"
    if is_reduced(cell):
        yield "marked as a sale"
    own = _size(cell)
    for other in survey.amounts:
        if other.source is cell.source and 0 < abs(other.start - cell.start) < _REACH:
            size = _size(other)
            if size != own:
                yield "a lower amount beside" if size < own else "a higher amount beside"


def _size(cell: Cell) -> Decimal:
    """The figure's value, roughly: its decimal mark is not settled yet."""
    return to_decimal(cell.found, ".") or to_decimal(cell.found, ",") or Decimal(0)


def _prose(cell: Cell) -> str:
    """How many letters its text has: a label has few, and a sentence many."""
    node = cell.node
    text = cell.source if cell.attribute else node.text
    if len(text) < 20 and not cell.attribute and node.parent and node.parent.tag == "p":
        text = cell.line(2 * _REACH).text
    return f"letters={band(sum(map(str.isalpha, text[:200])) // 4)}"


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    return phrase_pattern(listed(phrases))
