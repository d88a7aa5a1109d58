"""A fact: a place in the page, with the words that may name what stands there."""

from __future__ import annotations

from dataclasses import dataclass, field

from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.declared import Datum
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node

# The sources of labels that a reader sees, and of those that none does.
SHOWN = (
    "label", "header", "group", "pair", "caption", "heading", "section", "neighbour", "prefix",
    "words before", "unit", "column", "itself", "breadcrumb",
)  # fmt: skip
MARKUP = ("class", "icon", "property", "path", "entries", "data attribute")
DATA = ("JSON-LD", "state", "meta", "outer key", "prose")


@dataclass(eq=False, slots=True)
class Fact:
    cell: Cell
    labels: list[Label] = field(default_factory=list)
    items: list[Cell] | None = None  # the values of a list, where they are known beforehand
    datum: Datum | None = None  # where it stands in the page's data; then it has no place
    is_label: bool = False


class Facts:
    """A page's facts, one for each span of text."""

    def __init__(self) -> None:
        self.by_span: dict[tuple[int, int, int], Fact] = {}

    def at(self, cell: Cell) -> Fact:
        key = (id(cell.source), cell.start, cell.end)
        return self.by_span.get(key) or self.by_span.setdefault(key, Fact(cell))

    def name(self, cell: Cell | None, *labels: Label) -> None:
        if cell is not None and labels:
            self.at(cell).labels += labels


def span_of(first: Node, last: Node) -> Cell | None:
    """The text from one node to another, or the first's alone where they are not shown together."""
    cell = cell_of(first)
    return cell.part(first.start, last.end) if cell and last.flow is first.flow else cell


def is_inside(inner: Cell, outer: Cell) -> bool:
    if inner.attribute or outer.attribute:
        node = inner.node
        return not outer.attribute and outer.node.holds(node) and outer.start - 1 <= node.start <= outer.end
    return inner.source is outer.source and outer.start <= inner.start and inner.end <= outer.end
