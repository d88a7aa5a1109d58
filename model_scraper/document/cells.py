"""A cell: one value's place in the page."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from model_scraper.document.nodes import SEAM, Node

_MANY_CHILDREN = 30
_JOINERS = " \n\t,;:|·•、，："
_OPENING, _CLOSING = re.compile(r"[(（\[]"), re.compile(r"[)）\]]")


class Cell(NamedTuple):
    source: str  # the text of the node's flow, or the value of one of its attributes
    start: int
    end: int
    node: Node  # the deepest node that holds all of the cell
    attribute: str = ""
    found: Any = None  # the number or date that stands there

    @property
    def text(self) -> str:
        return self.source[self.start : self.end].replace("\n", " ").replace(SEAM, " ")

    @property
    def raw(self) -> str:
        """The text with its line breaks and seams, at the same offsets."""
        return self.source[self.start : self.end]

    def overlaps(self, other: Cell) -> bool:
        return self.start < other.end and other.start < self.end and self.source == other.source

    def part(self, start: int, end: int, found: Any = None) -> Cell:
        """The cell at these offsets of the source."""
        node = self.node
        if not self.attribute:
            while node.parent is not None and not (node.start <= start and end <= node.end):
                if node.parent.flow is not node.flow:
                    break
                node = node.parent
            node = _deepest(node, start, end)
        return new_cell((self.source, start, end, node, self.attribute, found))

    def line(self, reach: int = sys.maxsize) -> Cell:
        """The line that it stands in. A side on which that goes on past ``reach`` stays as it is."""
        start = self.source.rfind("\n", max(0, self.start - reach), self.start) + 1
        end = self.source.find("\n", self.end, self.end + reach)
        if end < 0:
            end = len(self.source) if len(self.source) < self.end + reach else self.end
        return self.part(start or (self.start if self.start > reach else 0), end)

    def leaves(self) -> list[Node]:
        node = self.node
        if self.attribute:
            return []
        leaves = node.flow.leaves
        first = bisect_right(leaves, self.start, node.first, node.stop, key=lambda leaf: leaf.end)
        return leaves[
            first : bisect_right(leaves, self.end - 1, first, node.stop, key=lambda leaf: leaf.start)
        ]


# Twice as quick as `Cell(...)`, for the places where most cells are made.
new_cell: Callable[[tuple[str, int, int, Node, str, Any]], Cell] = partial(tuple.__new__, Cell)


def cell_of(node: Node) -> Cell | None:
    start, end = node.start, node.end
    if start == end:
        return None
    return new_cell(
        (node.flow.text, start, end, _deepest(node, start, end) if node.children else node, "", None)
    )


def attribute_cell(node: Node, attribute: str, value: str | None) -> Cell | None:
    text = " ".join(value.split()) if value else ""
    return Cell(text, 0, len(text), node, attribute) if text else None


def tidy(cell: Cell, start: int, end: int) -> Cell | None:
    """A part of the cell without the marks that joined it to its neighbours."""
    source = cell.source
    while start < end and (
        source[start] in _JOINERS or (source[start] in "./-–—" and source[start + 1 : start + 2] in " \n")
    ):
        start += 1
    while start < end and (
        source[end - 1] in _JOINERS + "(（[" or (source[end - 1] in "/-–—" and source[end - 2] in " \n")
    ):
        end -= 1
    if start < end and (source[start] in "(（[" or source[end - 1] in ")）]"):
        unclosed = len(_OPENING.findall(source, start, end)) - len(_CLOSING.findall(source, start, end))
        start += unclosed > 0 and source[start] in "(（["
        end -= unclosed < 0 and source[end - 1] in ")）]"
    return cell.part(start, end) if end > start else None


def _deepest(node: Node, start: int, end: int) -> Node:
    if len(node.children) > _MANY_CHILDREN:
        leaves = node.flow.leaves
        inner = leaves[
            bisect_right(leaves, start, node.first + 1, node.stop, key=lambda leaf: leaf.start) - 1
        ]
        return next((n for n in inner.lineage() if n is node or n.start <= start <= end <= n.end), node)
    while True:
        for child in node.children:
            if child.end >= end and child.start <= start and child.flow is node.flow:
                node = child
                break
        else:
            return node
