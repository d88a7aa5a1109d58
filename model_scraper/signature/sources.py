"""What of a node is read: its text, one of its attributes, its link, its picture or its icons."""

from __future__ import annotations

from model_scraper.document.cells import Cell, attribute_cell, cell_of, new_cell, tidy
from model_scraper.document.nodes import Node
from model_scraper.signature.icons import ICONS
from model_scraper.values.images import image_source
from model_scraper.values.links import is_followable

LINK = "(link)"
IMAGE = "(image)"
PLAYERS = ("audio", "video")
_OPENERS = ".:,;|·•、，/-–—(（"
_CLOSERS = ",;|·•、，/-–—)）"
_LINK_ATTRIBUTES = ("href", "data-href", "data-url", "data-link")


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
    if not node.is_element:
        return None
    if source == IMAGE:
        return attribute_cell(node, source, image_source(node.element))
    if source == LINK:
        href = _link_of(node)
        return new_cell((href, 0, len(href), node, source, None)) if href else None
    return attribute_cell(node, source, ICONS[source](node) if source in ICONS else node.element.get(source))


def _link_of(node: Node) -> str | None:
    for name in _LINK_ATTRIBUTES:
        if (href := node.element.get(name)) and is_followable(href):
            return href
    if node.tag in PLAYERS:
        return next(
            filter(is_followable, (e.get("src") for e in node.element.iter(node.tag, "source"))), None
        )
    return node.get("content") if node.tag == "meta" and node.get("itemprop") == "url" else None


def _is_joined(cell: Cell) -> bool:
    """A mark at the edge of a text may join it to its neighbour; in a block of its own only a comma does."""
    before, after = cell.source[cell.start - 1 : cell.start], cell.source[cell.end : cell.end + 1]
    return (
        before not in "\n"
        or after not in "\n"
        or cell.source[cell.start] == ","
        or cell.source[cell.end - 1] == ","
    )
