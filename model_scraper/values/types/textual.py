"""The types, beside `String`, that are read from a text or an address."""

from __future__ import annotations

import re
from typing import Any, ClassVar

from model_scraper.values.booleans import read_bool, read_stock
from model_scraper.values.currencies import currency_code, find_currency
from model_scraper.values.hexes import find_hex
from model_scraper.values.links import ADDRESS, LINK_NAMES, PICTURE_NAMES, SHOWN_NAMES
from model_scraper.values.types.base import Cell, Column, Kind, ValueType
from model_scraper.words import split_words

_PICTURE = re.compile(r"\S*/\S+\.(?:avif|gif|jpe?g|png|svg|webp)(?:[?#]\S*)?", re.IGNORECASE)


class Url(ValueType):
    name = "url"
    kind: ClassVar[Kind] = "link"
    other_names: ClassVar[tuple[str, ...]] = ("link", "href")

    def read(self, column: Column) -> list[Any]:
        # A signature may hold a selector for the text of an attribute that is only named as a link.
        return [column.absolute(cell) if cell.attribute else cell.text for cell in column.cells]

    def is_shown_by(self, text: str, key: str) -> bool:
        return bool(ADDRESS.fullmatch(text) and text.strip("/")) and not _PICTURE.fullmatch(text)

    def is_named_by(self, key: str) -> bool:
        words = split_words(key)
        is_link = bool(words) and words[-1] in LINK_NAMES
        return is_link and SHOWN_NAMES.isdisjoint(words) and not _names_picture(words)


class Image(Url):
    name = "image"
    kind: ClassVar[Kind] = "image"
    other_names = ("img",)

    def is_shown_by(self, text: str, key: str) -> bool:
        return _PICTURE.fullmatch(text) is not None

    def is_named_by(self, key: str) -> bool:
        return _names_picture(split_words(key))


def _names_picture(words: tuple[str, ...]) -> bool:
    """``image`` and ``photo_url`` do, but ``photo_credit`` and ``docker_image_name`` do not."""
    is_address = len(words) > 1 and (words[-1] in LINK_NAMES or words[-1] == "src")
    return bool(words) and words[-1 - is_address] in PICTURE_NAMES


class Currency(ValueType):
    name = "currency"
    kind: ClassVar[Kind] = "text"

    def read(self, column: Column) -> list[Any]:
        shown = (find_currency(cell.text) if cell.end - cell.start < 60 else "" for cell in column.cells)
        return [currency_code(sign, column.language, column.url) if sign else None for sign in shown]


class Bool(ValueType):
    name = "bool"
    kind: ClassVar[Kind] = "text"
    python = bool
    other_names = ("boolean",)
    expected = "true or false"

    def read(self, column: Column) -> list[Any]:
        return [self._truth(column, cell) for cell in column.cells]

    def _truth(self, column: Column, cell: Cell) -> bool | None:
        if (fits := column.fits_pattern(cell)) is not None:
            return fits
        if cell.end - cell.start >= 80:
            return None
        if (asked := read_stock(" ".join(split_words(column.key)))) and (stock := read_stock(cell.text)):
            return stock.available == asked.available  # "Add to cart" is a no for `sold_out`
        said = read_bool(cell.text)
        if said is None and column.names("in stock") >= 0.6 and (stock := read_stock(cell.text)):
            return stock.available
        if column.names(cell.text) < 0.6:
            return said
        # For an attribute named "sold out", the words "Sold out" are a yes.
        return said is None or said == (read_bool(column.key.replace("_", " ")) is not False)

    def example(self, value: object, key: str, locale: str | None) -> object:
        return value if isinstance(value, bool) else None


class Hex(ValueType):
    name = "hex"
    kind: ClassVar[Kind] = "text"
    other_names = ("color",)
    has_range = True

    def read(self, column: Column) -> list[Any]:
        return [cell.text[slice(*span)] if (span := find_hex(cell.text)) else None for cell in column.cells]

    def is_shown_by(self, text: str, key: str) -> bool:
        is_marked = text[:2].lower() == "0x" or (text[:1] == "#" and len(text) == 7)
        return is_marked and find_hex(text) == (0, len(text))
