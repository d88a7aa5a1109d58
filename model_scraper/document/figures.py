"""The numbers and dates inside a cell, each as a cell of its own."""

from __future__ import annotations

import re
from functools import lru_cache

from model_scraper.document.cells import Cell
from model_scraper.document.document import Document
from model_scraper.document.flags import STRUCK
from model_scraper.document.nodes import one_line
from model_scraper.values.currencies import find_currency
from model_scraper.values.dates import find_dates
from model_scraper.values.numbers import Number
from model_scraper.values.prices import price_roles, roles_named
from model_scraper.words import name_of, split_words

_CENTS = re.compile(r"\s?[.,]?\s?[^\w\s%+(/:–-]?\s?(\d\d)(?![\d%]|[.,]\d)")
_WHOLE = re.compile(r"\d{1,3}(?:[., ']\d{3})*|\d+")
_LONGEST_SPLIT_PRICE = 24
_LONGEST_DATED_TEXT = 600
_REACH = 40


def numbers_in(document: Document, cell: Cell) -> list[Cell]:
    found: list[Cell] | None = document.figures.get(cell[:4])
    if found is None:
        found = document.figures[cell[:4]] = []
        for line, number in document.numbers(cell.source, cell.start, cell.end):
            if not found or line + number.start >= found[-1].end:
                start, end = line + number.start, line + number.end
                is_in_leaf = not cell.node.children and cell.node.start <= start and end <= cell.node.end
                figure = (
                    Cell(cell.source, start, end, *cell[3:5], number)
                    if is_in_leaf
                    else cell.part(start, end, number)
                )
                found.append(_with_cents(figure))
    return found


def amounts_in(document: Document, cell: Cell) -> list[Cell]:
    return [number for number in numbers_in(document, cell) if number.found.currency]


def dates_in(document: Document, cell: Cell) -> list[Cell]:
    key = (*cell[:4], "dates")
    if key not in document.figures:
        dates = find_dates(cell.text[:_LONGEST_DATED_TEXT], document.language)
        document.figures[key] = [
            cell.part(cell.start + date.start, cell.start + date.end, date) for date in dates
        ]
    return document.figures[key]


def _with_cents(cell: Cell) -> Cell:
    """Join two digits that follow in an element of their own, where a block holds just this price."""
    number: Number = cell.found
    cents = _CENTS.match(cell.source, cell.end)
    if not cents or cell.attribute or cents.start(1) < cell.node.end or not _WHOLE.fullmatch(number.digits):
        return cell
    joined = cell.part(cell.start, cents.end())
    block = joined.node
    while block.parent and block.parent.end - block.parent.start <= block.end - block.start + 4:
        block = block.parent
    if block.end - block.start > _LONGEST_SPLIT_PRICE:
        return cell
    currency = number.currency or find_currency(block.text)
    rest = block.flow.text[block.start : cell.start] + block.flow.text[cents.end() : block.end]
    alone = not any(map(str.isdigit, rest))
    marked = cell.source[cell.end : cents.start(1)].strip() in (".", ",")
    if not alone or joined.node.tag == "tr" or not (currency or marked) or rest.count(currency or "\0") > 1:
        return cell
    if currency and currency in cents[0] and currency in rest:
        return cell
    digits = re.sub(r"\D", "", number.digits) + f".{int(cents[1]):02}"
    return joined._replace(found=number._replace(digits=digits, currency=currency))


def roles_of(cell: Cell) -> frozenset[str]:
    """What an amount is, if it is not simply the price: by its look, the words around it, and its classes."""
    source, node = cell.source, cell.node
    before = source[max(0, cell.start - _REACH) : cell.start]
    after = source[cell.end : cell.end + _REACH].partition("\n")[0]
    above, newline, line = before.rpartition("\n")
    if newline and (any(map(str.isalpha, line)) or not above.endswith(":")):
        before = line
    roles = price_roles(one_line(before), one_line(after)) - {"from"}
    if node.flags & STRUCK:
        return roles | {"old"}
    for holder in (node, *node.ancestors()):
        if holder.end - holder.start > 2 * (cell.end - cell.start) + 12 or holder.tag in ("td", "li", "body"):
            break
        for name in holder.classes:
            roles |= _roles_of_class(name)
    return roles


@lru_cache(maxsize=4096)
def _roles_of_class(name: str) -> frozenset[str]:
    words = split_words(name)
    roles = roles_named(words) - {"from"}
    # "list" or "regular" speaks of a price only beside that word, or on its own.
    return roles if len(words) == 1 or name_of("price").match(name) > 0.5 else frozenset()
