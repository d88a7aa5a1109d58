"""A fact: a place in the page, with the words that may name what stands there."""

from __future__ import annotations

from dataclasses import dataclass, field

from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node

MARKUP = (
    "class",
    "icon",
    "key",
    "meta",
    "path",
    "entries",
    "data attribute",
)  # sources of cues that no reader sees


@dataclass(eq=False)
class Fact:
    cell: Cell
    cues: list[Label] = field(default_factory=list)
    declared: bool = False  # it comes from the page's data about its subject, and has no place
    items: list[Cell] | None = None  # the values of a list, where they are known beforehand
    members: list[list[Fact]] | None = None  # in data, the facts of each object that it stands for
    is_label: bool = False


class Facts:
    """A page's facts, one for each span of text."""

    def __init__(self) -> None:
        self.by_span: dict[tuple[int, int, int], Fact] = {}

    def at(self, cell: Cell) -> Fact:
        key = (id(cell.source), cell.start, cell.end)
        return self.by_span.get(key) or self.by_span.setdefault(key, Fact(cell))

    def name(self, cell: Cell | None, *cues: Label) -> None:
        if cell is not None:
            self.at(cell).cues += cues


def span_of(first: Node, last: Node) -> Cell | None:
    """The text from one node to another, or the first's alone where they are not shown together."""
    cell = cell_of(first)
    return cell.part(first.start, last.end) if cell and last.flow is first.flow else cell


def is_inside(inner: Cell, outer: Cell) -> bool:
    if inner.attribute or outer.attribute:
        node = inner.node
        return not outer.attribute and outer.node.holds(node) and outer.start - 1 <= node.start <= outer.end
    return inner.source is outer.source and outer.start <= inner.start and inner.end <= outer.end
