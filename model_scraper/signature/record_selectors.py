"""A record selector finds a list's records again, by the tags from the root down."""

from __future__ import annotations

import re
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from lxml import etree

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import COLUMN, RUN, Node, class_kind
from model_scraper.document.tables import label_of, transposed
from model_scraper.signature.splits import Split

NO_CLASS = "(none)"
_FIGURES = re.compile(r"[\d.,/:-]*\d")


class Step(NamedTuple):
    tag: str
    name: str = ""  # a class that the element has, or NO_CLASS
    nth: int = 0  # its place among its siblings of that tag, from 1; 0 is any


@dataclass(frozen=True)
class RecordSelector:
    path: tuple[Step, ...] = ()  # to the records; to their parent if `split`, to their table if `transposed`
    split: Split | None = None
    transposed: bool = False
    header: tuple[str, ...] = ()  # the table's, without figures
    width: int = 0  # of a table's row, in cells
    has: tuple[str, str] | None = None  # the tag and class of a descendant
    hidden: bool = False
    threaded: bool = False  # records hold further records of their kind, as comments hold replies
    xpath: str = ""  # the user's own selector, in place of all the rest
    first_format: bool = False  # then a total was a record, and an ARIA row's children were its parts

    def find(self, document: Document) -> list[Node]:
        if self.xpath:
            return pinned_nodes(document, self.xpath)
        nodes = [document.root]
        for tag, name, nth in self.path:
            families = ([child for child in parent.children if child.tag == tag] for parent in nodes)
            nodes = [node for family in families for node in (family[nth - 1 : nth] if nth else family)]
            if name:
                nodes = [node for node in nodes if is_named(node, name)]
        nodes = [node for node in nodes if node.has_text and bool(node.flags & HIDDEN) == self.hidden]
        if self.threaded:
            nodes = [
                node
                for top in nodes
                for node in (top, *replies_in(document, top))
                if not self.first_format or class_kind(node) == class_kind(top)
            ]
        if self.split:
            nodes = [run for parent in nodes for run in self.split.runs(parent)]
        elif self.transposed:
            nodes = [column for table in nodes for column in transposed(document.grid(table))]
        if self.width:
            nodes = self._rows_among(document, nodes)
        elif self.first_format:
            nodes = [copy(node) if node.tag != "tr" and document.grid_of(node) else node for node in nodes]
        return [node for node in nodes if has_descendant(document, node, self.has)] if self.has else nodes

    def _rows_among(self, document: Document, nodes: list[Node]) -> list[Node]:
        """The records of the tables with its header, in the order in which they are shown."""
        if self.transposed:
            return [column for column in nodes if header_of(document, column) == self.header]
        found = set(nodes)
        grids = {grid: row for row in nodes if (grid := document.grid_of(row))}
        return [
            row
            for grid, one in grids.items()
            if header_of(document, one) == self.header
            for row in grid.body(with_totals=self.first_format)
            if row in found and len(grid.slots[row]) == self.width
        ]

    def describe(self) -> str:
        path = " > ".join(
            step.tag + f".{step.name}" * (step.name not in ("", NO_CLASS)) for step in self.path
        )
        return self.xpath or ("runs in " if self.split else "columns of " * self.transposed) + path

    def check(self) -> None:
        """Raise an error if fields that were read from a file cannot be used."""
        if self.xpath:
            etree.Element("p").xpath(self.xpath)
        elif not self.path:
            raise ValueError("the records have no path")
        if self.split:
            self.split.check()


def replies_in(document: Document, record: Node) -> list[Node]:
    """The elements inside it that have its class, or begin as it does: a guest's may have another class."""
    kind, opening = class_kind(record), record.has_text and _opening(record)
    alike = (node for node in document.descendants(record) if node.tag == record.tag and node.has_text)
    return [node for node in alike if class_kind(node) == kind or (opening and _opening(node) == opening)]


def _opening(record: Node) -> list[str]:
    """The tags and classes down to its first text, if they are enough to tell it by."""
    inside = takewhile(lambda node: node is not record, record.leaves[0].lineage())
    kinds = [class_kind(node) for node in inside if node.is_element]
    return kinds if len(kinds) > 1 and record.leaf_count > 2 and record.tag in ("li", "article") else []


def is_named(node: Node, name: str) -> bool:
    return not node.classes if name == NO_CLASS else name in node.classes


def pinned_nodes(document: Document, xpath: str) -> list[Node]:
    found = document.tree.xpath(xpath)
    elements = [item for item in found if isinstance(item, etree._Element)] if isinstance(found, list) else []
    return [document.node_of[element] for element in elements if element in document.node_of]


def header_of(document: Document, record: Node) -> tuple[str, ...]:
    if record.tag == COLUMN:
        return without_figures([label_of(cell.parent.children[0]) for cell in record.children if cell.parent])
    grid = document.grid_of(record)
    return _joined(grid.headers) if grid else ()


@lru_cache(maxsize=1024)
def _joined(headers: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    return without_figures([" ".join(texts) for texts in headers])


def without_figures(texts: list[str]) -> tuple[str, ...]:
    """A header may hold today's date."""
    return tuple(" ".join(_FIGURES.sub("", text).split())[:60] for text in texts)


def has_descendant(document: Document, node: Node, mark: tuple[str, str]) -> bool:
    tag, name = mark
    inside = document.nodes[node.index + (node.tag != RUN) : node.last]
    return any(n.tag == tag and (not name or name in n.classes) for n in inside)
