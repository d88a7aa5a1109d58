"""Which of a product's variants a page shows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from lxml import etree

from model_scraper.document.document import Document
from model_scraper.document.embedded import as_list
from model_scraper.document.metadata import Thing
from model_scraper.values.booleans import read_bool

_ID_KEYS = ("sku", "id", "mpn", "gtin", "gtin13", "gtin12", "productID", "color", "size", "title", "name")
_URL_PIECES = re.compile(r"\.html?\b|[/?&#]|(?<=[?&])[^=&]*=")
_SELECTED = etree.XPath(
    "//option[@selected]/@value | //option[@selected]/text() | //input[@checked or @name='id']/@value"
)


def chosen_variant(document: Document, variants: Sequence[Thing]) -> tuple[Thing, bool]:
    """The one that the URL or else the page's form names, and True; or else the first that is to be had."""
    if len(variants) == 1:
        return variants[0], False
    marks = [set(_marks_of(variant)) for variant in variants]
    counts = Counter(mark for own in marks for mark in own)
    for named in _named_by(document):
        votes = [sum(1 / counts[mark] for mark in own & named if counts[mark] < len(marks)) for own in marks]
        if best := max(votes):
            return _first_in_stock([v for v, vote in zip(variants, votes, strict=True) if vote == best]), True
    return _first_in_stock(variants), False


def _named_by(document: Document) -> Iterator[set[str]]:
    yield set(_pieces(document.address))
    selected = _SELECTED(document.tree)
    yield {str(value).strip().lower() for value in selected} if isinstance(selected, list) else set()


def _marks_of(variant: Thing) -> Iterator[str]:
    for thing in _with_offer(variant):
        yield from (str(value).lower() for key in _ID_KEYS if isinstance(value := thing.get(key), str | int))
        yield from (piece for key in ("url", "@id") for piece in _pieces(str(thing.get(key, ""))))


def _pieces(url: str) -> list[str]:
    """The segments of a URL's path, and the values of its query."""
    return [piece for piece in _URL_PIECES.split(unquote(url).lower()) if piece]


def _first_in_stock(variants: Sequence[Thing]) -> Thing:
    def is_gone(thing: Thing) -> bool:
        said = str(thing.get("availability", thing.get("available", "")))
        return read_bool(said.rpartition("/")[2]) is False

    return next((one for one in variants if not any(map(is_gone, _with_offer(one)))), variants[0])


def _with_offer(variant: Thing) -> list[Thing]:
    return [thing for thing in (variant, *as_list(variant.get("offers"))[:1]) if isinstance(thing, dict)]
