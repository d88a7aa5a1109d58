"""Selectors for a detail page, whose values may stand anywhere in it or in its data."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from lxml import etree

from model_scraper.document import Document, Element
from model_scraper.document.cells import Cell, tidy
from model_scraper.document.declared import DataSource, Datum, subject_data
from model_scraper.document.labels import textless_name
from model_scraper.document.nodes import Node
from model_scraper.signature.node_selectors import NodeSelector
from model_scraper.signature.text_ops import TextOp

Side: TypeAlias = Literal["before", "after", "icon"]
_compiled = lru_cache(maxsize=1024)(etree.XPath)


@dataclass(frozen=True)
class PagePath(NodeSelector):
    """The elements at an XPath from the root that have this label beside them, or one of so many."""

    stored_as = "page path"
    xpath: str
    label: str = ""
    side: Side = "before"
    position: int | None = None
    among: int = 0  # with a position, how many there must be; 0 is any number

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        elements = elements_at(document, self.xpath)
        if self.position is not None:
            is_as_known = self.among in (0, len(elements))
            elements = elements[self.position : self.position + 1 or None] if is_as_known else []
        nodes = (node for element in elements if (node := document.node_of.get(element)))
        return (node for node in nodes if not self.label or label_beside(node, self.side) == self.label)

    def describe(self) -> str:
        place = "" if self.position is None or self.among == 1 else f", number {self.position + 1}"
        return self.xpath + place + f' beside "{self.label}"' * bool(self.label)

    def check(self) -> None:
        _compiled(self.xpath)(etree.Element("p"))

    @property
    def by_position(self) -> bool:
        return self.position is not None and self.among != 1

    @property
    def reach(self) -> None:
        return None


@dataclass(frozen=True)
class Declared(NodeSelector):
    """The value at a path of keys in the data about the page's subject."""

    stored_as = "declared"
    source: DataSource
    path: tuple[str, ...]

    def column(self, document: Document, records: list[Node], source: str, every: bool) -> list[list[Cell]]:
        return [self.cells_in(document, subject_data(document, self.source), every) for _ in records]

    def datum_in(self, data: Sequence[Datum]) -> Datum | None:
        return next((datum for datum in data if datum.path == self.path), None)

    def cells_in(self, document: Document, data: Sequence[Datum], every: bool) -> list[Cell]:
        datum = self.datum_in(data)
        texts = datum.texts[: None if every else 1] if datum else ()
        return [Cell(text, 0, len(text), document.root, "content") for text in texts]

    def describe(self) -> str:
        return f"{'.'.join(self.path)} in the page's {self.source}"

    @property
    def reach(self) -> None:
        return None


@dataclass(frozen=True)
class Between(TextOp):
    """What stands after some words, up to others. With no words, it begins or ends as the text does."""

    stored_as = "between"
    before: str
    after: str

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        at = cell.source.find(self.before, cell.start, cell.end)
        rest = tidy(cell, at + len(self.before), cell.end) if at >= 0 else None
        if rest is None or (self.before and self.before[-1] != "\n" and "\n" in cell.source[at : rest.start]):
            return []  # the label's own line is blank
        end = cell.source.find(self.after, rest.start, rest.end) if self.after else rest.end
        part = tidy(rest, rest.start, rest.end if end < 0 and self.after == "\n" else end)
        return [part] if part else []

    def describe(self) -> str:
        end = {"": "", "\n": " in its line"}.get(self.after, f' up to "{self.after.strip()}"')
        return (f'what follows "{self.before.strip()}"' if self.before else "the start") + end


def elements_at(document: Document, xpath: str) -> list[Element]:
    found = _compiled(xpath)(document.tree)
    return [item for item in found if isinstance(item, etree._Element)] if isinstance(found, list) else []


def label_beside(node: Node, side: Side) -> str:
    """The text just before or after the node, or the name of the icon before it."""
    if side == "icon":
        siblings = node.parent.children if node.parent else []
        at = bisect_left(siblings, node.index, key=lambda sibling: sibling.index)
        icons = [*siblings[max(0, at - 1) : at], *node.children[:1]]
        return next(filter(None, map(textless_name, icons)), "")
    leaves = node.flow.leaves
    near = (
        leaves[max(0, node.first - 2) : node.first][::-1]
        if side == "before"
        else leaves[node.stop : node.stop + 2]
    )
    return next(filter(None, (leaf.text.strip(" :：•") for leaf in near)), "")
