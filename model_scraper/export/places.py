"""Where an exported spider finds an attribute.

A signature may choose by meaning ("the price that is paid"), which XPath cannot. So its own addresses are
tried first, and where they give other values than the engine did, so are the other ways to the same cells.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import Node
from model_scraper.export.plain import cuts
from model_scraper.export.plain.reading import Field, Value
from model_scraper.export.steps import Reader, Step, cut_steps
from model_scraper.signature.node_selectors import (
    Pinned,
)
from model_scraper.signature.reading import Formats
from model_scraper.signature.rows import Row
from model_scraper.signature.template import Template
from model_scraper.signature.text_ops import (
    NthAmount,
    NthDate,
    NthNumber,
    TextOp,
)
from model_scraper.signature.value_selectors import IMAGE, LINK, ValueSelector
from model_scraper.signature.xpaths import node_xpath, value_xpath
from model_scraper.spec.plan import AttributePlan

_MOST_PLACES = 4
_MOST_WAYS = 300
_USUAL_ATTRIBUTES = {LINK: "@href", IMAGE: "@src"}
_IN_STYLE = r"""url\(\s*["']?(?P<value>[^"')]+)"""
_IN_SRCSET = r"[^\s,]\S*(?=\s+[\d.]+[wx]\b)"


@dataclass(frozen=True)
class Column:
    """One attribute on the page: each of the engine's rows, with the element that the spider has for it."""

    document: Document
    plan: AttributePlan
    pairs: list[tuple[Row, Any]]
    formats: Formats

    @property
    def expected(self) -> list[Any]:
        absent: Any = [] if self.plan.many else None
        values = (row.values[self.plan.key] if self.plan.key in row.cells else None for row, _ in self.pairs)
        return [absent if value is None else value for value in values]

    def read_by(self, places: list[Value]) -> list[Any]:
        field = Field(places, many=self.plan.many, link=self.plan.kind in ("link", "image"))
        return [field.read(element, self.document.base_url) for _, element in self.pairs]

    def score(self, places: list[Value]) -> int:
        return sum(a == b for a, b in zip(self.read_by(places), self.expected, strict=True))

    def cells(self) -> Iterator[tuple[Node, Cell, Any]]:
        for row, _ in self.pairs:
            value = row.values[self.plan.key]
            for position, cell in enumerate(row.cells.get(self.plan.key, ())):
                yield row.node, cell, value[position] if self.plan.many else value


def places_for(column: Column, addresses: tuple[ValueSelector, ...]) -> list[Value]:
    reader = Reader(
        column.document, column.plan, [(cell, value) for _, cell, value in column.cells()], column.formats
    )
    own = [way for address in addresses for way in _ways(column, reader, address)]
    plain = _pruned(column, own, keep=len(addresses))
    if column.score(plain) == len(column.pairs):
        return plain
    others = (
        way for address in _other_addresses(column, addresses) for way in _ways(column, reader, address)
    )
    unique = {(way.xpath, repr(way.steps)): way for way in (*own, *others)}
    chain = _chain(column, list(unique.values())[:_MOST_WAYS])
    return chain if column.score(chain) > column.score(plain) else plain


def _pruned(column: Column, ways: list[Value], keep: int) -> list[Value]:
    """Without the ways that add nothing, down to one for each of the signature's addresses."""
    for way in reversed(ways):
        rest = [other for other in ways if other is not way]
        is_spare = any(other.xpath == way.xpath for other in rest)
        if len(ways) > keep and is_spare and column.score(rest) >= column.score(ways):
            ways = rest
    return ways


def _chain(column: Column, ways: list[Value]) -> list[Value]:
    """In turn, the way that fills the most of what is left, and nothing wrongly."""
    expected, readings = column.expected, [column.read_by([way]) for way in ways]
    left = set(range(len(expected)))
    chain: list[Value] = []
    while len(chain) < _MOST_PLACES:
        filled = [{row for row in left if values[row] not in (None, [])} for values in readings]
        right = [
            rows if all(values[row] == expected[row] for row in rows) else set()
            for rows, values in zip(filled, readings, strict=True)
        ]
        best = max(range(len(ways)), key=lambda at: len(right[at]), default=None)
        if best is None or not right[best]:
            break
        chain.append(ways[best])
        left -= right[best]
    return chain


def _ways(column: Column, reader: Reader, address: ValueSelector) -> Iterator[Value]:
    for xpath, first in _sources(column, address):
        for ending in reader.endings(address.ops):
            yield Value(xpath, *first, *cut_steps(address.ops), *ending)


def _sources(column: Column, address: ValueSelector) -> Iterator[tuple[str, list[Step]]]:
    """The XPaths of an address. A link or a picture may be in any of several attributes."""
    if address.source not in _USUAL_ATTRIBUTES:
        yield value_xpath(address), []
        return
    element, is_pin = node_xpath(address.node), isinstance(address.node, Pinned)
    if is_pin:
        yield element, []
        element = f"({element})/descendant-or-self::*"
    found: dict[str, list[Step]] = {}
    for _, cell, _ in column.cells():
        for name, value in _attributes_near(cell.node):
            if cell.source in value and re.fullmatch(r"(?:[./\w]+/)?@[A-Za-z][\w-]*", name):
                pattern = _IN_STYLE if "url(" in value else _IN_SRCSET
                found.setdefault(name, [] if value.strip() == cell.source else [(cuts.part, pattern, -1)])
    # A lazy picture's own attribute comes before the stand-in in src.
    for name in sorted(found or [_USUAL_ATTRIBUTES[address.source]], key=lambda name: name.endswith("@src")):
        yield name if element == "." else f"{element}/{name}", found.get(name, [])


def _attributes_near(node: Node) -> Iterator[tuple[str, str]]:
    around = {"": [node.element]}
    if node.tag == "picture":
        around |= {f"{tag}/": node.element.findall(tag) for tag in ("img", "source")}
    elif node.parent and node.parent.tag == "picture":
        around["../source/"] = node.parent.element.findall("source")
    for step, elements in around.items():
        yield from (
            (f"{step}@{name!s}", str(value)) for element in elements for name, value in element.items()
        )


def _other_addresses(column: Column, addresses: tuple[ValueSelector, ...]) -> Iterator[ValueSelector]:
    """Every way to the nodes that hold the values, by class and label before position."""
    found: dict[ValueSelector, None] = {}
    endings: list[tuple[TextOp, ...]] = [(), *(address.ops for address in addresses)]
    if column.plan.kind in ("number", "date") and not column.plan.many:
        kinds = (NthNumber, NthAmount) if column.plan.kind == "number" else (NthDate,)
        endings += [(kind(position),) for kind in kinds for position in (-1, 1, 2)]
    for record, cell, value in column.cells():
        slots = Template(column.document, [record]).slots().items()
        for locator, node in ((one, node) for (node,), selectors in slots if node for one in selectors):
            if node is cell.node or node is cell.node.parent:
                found[ValueSelector(locator, cell.attribute if node is cell.node else "")] = None
            if isinstance(value, str) and value != cell.text:  # a text cut short, which a tooltip has in full
                names = (
                    name for name in ("title", "aria-label", "alt", "content") if node.get(name) == value
                )
                found |= dict.fromkeys(ValueSelector(locator, name) for name in names)
    ranks = {"mark": 0, "after": 1, "classes": 2, "path": 4}
    bases = [*addresses, *sorted(found, key=lambda address: ranks.get(address.node.stored_as, 3))]
    return (replace(base, ops=ending) for ending in dict.fromkeys(endings) for base in bases)
