"""One page as the engine sees it: the outline, and what is worked out about it on demand."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from operator import attrgetter
from typing import Any

from model_scraper.page import Element, Page
from model_scraper.page.outline import SEAM, TEXT, Node, Outline
from model_scraper.page.tables import Grid
from model_scraper.records.shortcuts import lazy
from model_scraper.values.numbers import Number, find_numbers

RUN = "#run"  # a record made of several siblings
COLUMN = "#column"  # a record that runs down a table
_START, _END = attrgetter("start"), attrgetter("end")
_PARAGRAPH = 100
_SEAM_IN_DIGITS = re.compile(rf"(?<=\d){SEAM}(?=\d)")


class Scene:
    def __init__(self, page: Page, outline: Outline, locale: str | None) -> None:
        self.page = page
        self.outline = outline
        self.nodes = outline.nodes
        self.language = locale or page.language
        self.settled = locale is not None
        self._grids: dict[Node, Grid] = {}
        self._numbers: dict[tuple[str, int], tuple[int, tuple[Number, ...]]] = {}
        self.figures: dict[tuple[Any, ...], list[Any]] = {}  # the numbers or dates of each cell
        self._kinds: dict[Node, dict[str, list[Node]]] = {}

    @lazy
    def marks(self) -> list[tuple[str, str, str]]:
        """For each node, what it looks like wherever it stands: its parent's tag, its tag and its class."""
        return [(n.parent.tag if n.parent else "", n.tag, first_class(n)) for n in self.nodes]

    @lazy
    def node_of(self) -> dict[Element, Node]:
        return {node.element: node for node in reversed(self.nodes[1:])}

    @lazy
    def prose(self) -> int:
        """The most text that one element holds in paragraphs of its own."""
        sizes: dict[Node | None, int] = defaultdict(int)
        flow = self.outline.root.flow
        for node in self.nodes:
            if (
                node.end - node.start > _PARAGRAPH
                and node.flow is flow
                and (node.tag == "p" or not node.children)
            ):
                sizes[node.parent] += node.end - node.start
        return max(sizes.values(), default=0)

    def shape(self, node: Node) -> set[tuple[str, str, str]]:
        if node.tag == COLUMN:
            return set()
        return set(self.marks[node.index + (node.tag != RUN) : node.last])

    def shown_shape(self, node: Node) -> set[tuple[int, str]]:
        """Where the node has text, and whether that is more or fewer pieces than usual."""
        leaves = node.flow.leaves[node.first : node.stop]
        return {(leaf.path, first_class(leaf)) for leaf in leaves} | {(-min(len(leaves), 12), "")}

    def grid(self, table: Node) -> Grid:
        if table not in self._grids:
            self._grids[table] = Grid(table)
        return self._grids[table]

    def grid_of(self, row: Node) -> Grid | None:
        table = row.parent
        if table is not None and table.tag != "table":
            table = table.parent
        if row.tag != "tr" or table is None or table.tag != "table":
            return None
        grid = self.grid(table)
        return grid if row in grid.slots else None

    def parts(self, record: Node) -> list[Node]:
        """A record's children. A row's are its grid's, so a cell that spans rows is in each of them."""
        grid = self.grid_of(record) if record.tag == "tr" else None
        return grid.slots[record] if grid else record.children

    def numbers(self, source: str, start: int, end: int) -> list[tuple[int, Number]]:
        """The numbers that touch a span, each with its line's offset.

        They are read by the line, because a sign or a currency often stands in another element.
        """
        found = []
        line = source.rfind("\n", 0, start) + 1
        while line < end:
            if (known := self._numbers.get((source, line))) is None:
                line_end = source.find("\n", line)
                line_end = len(source) if line_end < 0 else line_end
                text = source[line:line_end]
                text = _SEAM_IN_DIGITS.sub("|", text) if SEAM in text else text
                known = self._numbers[source, line] = line_end, find_numbers(text)
            first = bisect_right(known[1], start - line, key=_END)
            found += [
                (line, n) for n in known[1][first : bisect_left(known[1], end - line, first, key=_START)]
            ]
            line = known[0] + 1
        return found

    def children_by_kind(self, parent: Node) -> dict[str, list[Node]]:
        if parent not in self._kinds:
            kinds = defaultdict(list)
            for child in parent.children:
                if child.end > child.start:
                    kinds[full_kind(child)].append(child)
            self._kinds[parent] = kinds
        return self._kinds[parent]


class Taken:
    """The parts of the page that records already cover."""

    def __init__(self, records: list[Node]) -> None:
        self._records = sorted(records, key=lambda record: record.index)
        self._starts = [record.index for record in self._records]

    def __contains__(self, node: Node) -> bool:
        position = bisect_left(self._starts, node.last)
        return position > 0 and self._records[position - 1].last > node.index


def first_class(node: Node) -> str:
    return node.classes[0] if node.classes else ""


def class_kind(node: Node) -> str:
    return f"{node.tag}.{node.classes[0]}" if node.classes else node.tag


def shape_kind(node: Node) -> str:
    """Tells siblings apart where classes do not: by what holds the first text, and a row by its cells."""
    if node.end == node.start:
        return f"{node.tag}/"
    leaf = node.flow.leaves[node.first]
    holder = leaf.parent if leaf.tag == TEXT and leaf is not node and leaf.parent else leaf
    if holder.tag == "mark" and holder is not node and holder.parent:  # a search's highlight comes and goes
        holder = holder.parent
    return f"{node.tag}/{len(node.children) if node.tag == 'tr' else ''}{holder.tag}"


def full_kind(node: Node) -> str:
    return f"{class_kind(node)} {shape_kind(node)}"


def join(tag: str, members: list[Node]) -> Node:
    """A node that stands for several, without becoming their parent."""
    head = members[0]
    assert head.parent is not None
    flow = head.parent.flow
    joined = Node(tag, head.element, head.parent, flow, head.index)
    joined.children = members
    joined.flags = head.parent.flags
    joined.path = head.parent.path
    shown = [member for member in members if member.flow is flow and member.end > member.start]
    if tag == RUN:
        joined.last = members[-1].last
    if tag == RUN and shown:
        joined.start, joined.end = shown[0].start, shown[-1].end
        joined.first, joined.stop = shown[0].first, shown[-1].stop
    return joined


def size_of(record: Node) -> int:
    if record.tag == COLUMN:
        return sum(cell.end - cell.start for cell in record.children)
    return record.end - record.start


def text_of(record: Node) -> str:
    """A record's text, with its line breaks."""
    if record.tag == COLUMN:
        return "\n".join(cell.text for cell in record.children)
    return record.flow.text[record.start : record.end]
