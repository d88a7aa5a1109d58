"""Selectors for a page that is data: a value is known by its path of keys, and needs no guess at its form."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from itertools import islice

from model_scraper.document import Document
from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.figures import dates_in
from model_scraper.document.json_lists import NUMBER_MARK, own_text
from model_scraper.document.nodes import Node
from model_scraper.signature.node_selectors import ClassPath, steps_of
from model_scraper.signature.sources import IMAGE, LINK
from model_scraper.signature.text_ops import TextOp
from model_scraper.values.date_text import DateText
from model_scraper.values.links import is_followable
from model_scraper.values.numbers import Number, find_numbers, free_in

OBJECT = "(object)"  # the source of a map: all that stands under a key

_NUMBER = re.compile(r"[-+]?[0-9]{1,400}(\.[0-9]+)?(?:[eE][-+]?[0-9]{1,2})?")
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")  # as a text, it may be a thousand and more
_NO_FIGURE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|https?:|/")
_UNIX_TIME = re.compile(r"(?:/Date\()?(-?[0-9]{9,19})(?:\.[0-9]+|(?:[-+][0-9]{4})?\)/)?")
_COMPACT_DATE = re.compile(r"((?:19|20)[0-9]{6})(?:T?([0-9]{6}) ?(Z|[-+][0-9]{4})?)?")
_WITHOUT_SCHEME = re.compile(r"www\.|[\w.-]+\.(?:com|org|net|edu|gov|info|io)(?:/|$)", re.IGNORECASE)
_RELATIVE = re.compile(r"(?=.*[/?]|.*\.[a-zA-Z]{2}|[a-z]+:)[^\s<>]+")
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_LONGEST_FIGURE = 48
_LONGEST_DATE = 80


@dataclass(frozen=True)
class Key(ClassPath):
    """A path of keys, from the record or from the object so many levels around it.

    Where one value is asked for and the path takes all of an array, their texts are joined by commas.
    """

    stored_as = "key"
    up: int = 0

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        nodes = list(islice(record.ancestors(), self.up - 1, self.up)) if self.up else [record]
        for kind, nth in steps_of(self.path):
            classes = (kind[4:],)
            nodes = [child for node in nodes for child in node.children if child.classes == classes]
            nodes = nodes[:1] if nth else nodes
        return map(own_text, nodes)

    def column(self, document: Document, records: list[Node], source: str, every: bool) -> list[list[Cell]]:
        found = [
            [cell for node in self.find_all(document, record) if (cell := _cell(node, source))]
            for record in records
        ]
        return found if every else [cells if len(cells) < 2 else _joined(cells) for cells in found]

    def describe(self) -> str:
        keys = ".".join(kind[4:] for kind, _ in steps_of(self.path))
        return "../" * self.up + keys or "the record"

    def check(self) -> None:
        super().check()
        if self.up < 0:
            raise ValueError("a key lies in its record or around it")

    @property
    def by_position(self) -> bool:
        return False

    @property
    def reach(self) -> int:
        return self.up + 1


def _cell(node: Node, source: str) -> Cell | None:
    if node.children:
        is_wanted = source == OBJECT and node.has_text
        return Cell(node.flow.text, node.start, node.end, node) if is_wanted else None
    if source == OBJECT:
        return None
    if source not in (LINK, IMAGE):
        return cell_of(node)
    address = node.get("data-image") if source == IMAGE else None
    if source == LINK or node.get("href") == node.text:
        address = node.get("href")
    if address is None and _WITHOUT_SCHEME.match(node.text):
        return cell_of(node)  # it stays as it is written
    address = address or (
        node.text if _RELATIVE.fullmatch(node.text) and not _NUMBER.fullmatch(node.text) else ""
    )
    return attribute_cell(node, source, address) if is_followable(address) else None


def _joined(cells: list[Cell]) -> list[Cell]:
    text = ", ".join(cell.text for cell in cells)
    return [Cell(text, 0, len(text), cells[0].node, "joined")]


@dataclass(frozen=True)
class AsNumber(TextOp):
    """A number as programs write it is taken digit for digit. A short text gives its first figure."""

    stored_as = "as number"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        text = cell.text
        if _NUMBER.fullmatch(text) and (
            cell.node.get(NUMBER_MARK) is not None or not _GROUPED.fullmatch(text)
        ):
            value = Decimal(text)
            size = value.copy_abs()
            return [cell._replace(found=Number(0, len(text), str(int(size)), value < 0, exact=size))]
        is_figure = len(text) <= _LONGEST_FIGURE and not _NO_FIGURE.match(text)
        # Unlike a page's, a value's figure never goes on in the next element.
        number = next(iter(find_numbers(text)), None) or free_in(text) if is_figure else None
        return [cell.part(cell.start + number.start, cell.start + number.end, number)] if number else []

    def describe(self) -> str:
        return "as a number"


@dataclass(frozen=True)
class AsDate(TextOp):
    """A date in any form, or a Unix time in seconds or in thousandths, millionths or billionths of them."""

    stored_as = "as date"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        text = cell.text
        if compact := _COMPACT_DATE.fullmatch(text):
            moment = _compact_moment(*compact.groups(""))
            stated = moment if compact[2] else None
        elif unix := _UNIX_TIME.fullmatch(text):
            seconds = int(unix[1])
            while abs(seconds) >= 10**10:
                seconds //= 1000
            stated = moment = _EPOCH + timedelta(seconds=seconds)
        else:
            is_date = len(text) <= _LONGEST_DATE and not _NUMBER.fullmatch(text) and not cell.node.get("href")
            return dates_in(document, cell)[:1] if is_date else []
        found = moment and DateText(0, len(text), moment.year, moment.month, moment.day, moment=stated)
        return [cell._replace(found=found)] if found else []

    def describe(self) -> str:
        return "as a date"


def _compact_moment(day: str, clock: str, zone: str) -> datetime | None:
    try:
        return datetime.strptime(day + clock + zone, "%Y%m%d" + "%H%M%S" * bool(clock) + "%z" * bool(zone))
    except ValueError:
        return None
