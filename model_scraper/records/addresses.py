"""An address says where an attribute's value lies in any record of a list."""

from __future__ import annotations

from typing import NamedTuple

from lxml import etree

from model_scraper.document import Document
from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.nodes import Node
from model_scraper.records.cuts import CUTS, LIST_CUTS, Cut, tidy
from model_scraper.records.locators import Locator, find, find_all
from model_scraper.values.images import image_source
from model_scraper.values.links import is_followable

LINK = "(link)"
IMAGE = "(image)"
PLAYERS = ("audio", "video")
_OPENERS = ".:,;|·•、，/-–—(（"
_CLOSERS = ",;|·•、，/-–—)）"
_LINK_ATTRIBUTES = ("href", "data-href", "data-url", "data-link")


class Address(NamedTuple):
    locator: Locator
    source: str = ""  # the node's text if empty; else an attribute's name, LINK or IMAGE
    cuts: tuple[Cut, ...] = ()
    every: bool = False  # all the nodes that the locator finds, not only the first

    def cut(self, cut: Cut) -> Address:
        return Address(self.locator, self.source, (*self.cuts, cut), self.every)

    def cells(self, document: Document, record: Node) -> list[Cell]:
        if self.locator[0] == "pin":
            found = _pinned(document, record, self.locator[1], self.source)
            found = found if self.every else found[:1]
        elif self.every:
            found = [
                c for n in find_all(document, record, self.locator) if (c := read_source(n, self.source))
            ]
        else:
            node = find(document, record, self.locator)
            cell = node and read_source(node, self.source)
            found = [cell] if cell else []
        for cut in self.cuts:
            if cut[0] in LIST_CUTS:
                found = [part for cell in found for part in LIST_CUTS[cut[0]](document, cell)]
            else:
                found = [part for cell in found if (part := CUTS[cut[0]](document, cell, *cut[1:]))]
        return found


def read_source(node: Node, source: str) -> Cell | None:
    if not source:
        cell = cell_of(node)
        if (
            cell
            and (cell.source[cell.start] in _OPENERS or cell.source[cell.end - 1] in _CLOSERS)
            and _is_joined(cell)
        ):
            return tidy(cell, cell.start, cell.end)
        return cell
    if node.tag[0] == "#":
        return None
    if source == IMAGE:
        return attribute_cell(node, source, image_source(node.element))
    if source == LINK:
        href = next(filter(is_followable, map(node.element.get, _LINK_ATTRIBUTES)), None)
        if href is None and node.tag in PLAYERS:
            sources = (element.get("src") for element in node.element.iter(node.tag, "source"))
            href = next(filter(is_followable, sources), None)
        if href is None and node.tag == "meta" and node.get("itemprop") == "url":
            href = node.get("content")
        return Cell(href, 0, len(href), node, source) if href else None
    return attribute_cell(node, source, node.element.get(source))


def _is_joined(cell: Cell) -> bool:
    """A mark at the edge of a text may join it to its neighbour; in a block of its own only a comma does."""
    before, after = cell.source[cell.start - 1 : cell.start], cell.source[cell.end : cell.end + 1]
    return (
        before not in "\n"
        or after not in "\n"
        or cell.source[cell.start] == ","
        or cell.source[cell.end - 1] == ","
    )


def _pinned(document: Document, record: Node, xpath: str, source: str) -> list[Cell]:
    roots = [node for node in record.children if node.tag[0] != "#"] if record.tag[0] == "#" else [record]
    cells = []
    for root in roots:
        found = root.element.xpath(xpath)
        for item in found if isinstance(found, list) else [found]:
            if isinstance(item, etree._Element):
                cells.append(_within(document, document.node_of.get(item), source))
            else:
                cells.append(attribute_cell(root, "pin", str(item)))
    return [cell for cell in cells if cell]


def _within(document: Document, node: Node | None, source: str) -> Cell | None:
    """A pinned element's text, or the link or picture in it."""
    if node is None:
        return None
    if source:
        return next(
            filter(None, (read_source(n, source) for n in document.nodes[node.index : node.last])), None
        )
    return cell_of(node) or attribute_cell(node, "content", node.get("content"))
