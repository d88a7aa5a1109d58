"""Nodes: the elements and texts of a page, each a span of the text that a reader sees."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from model_scraper.document.flags import BOLD
from model_scraper.document.tree import Element

TEXT = "#text"
RUN = "#run"  # a record made of several siblings
COLUMN = "#column"  # a record that runs down a table
# Stands where two elements meet with no space, or between two elements' digits, which never make one number.
SEAM = "\t"
_NO_CHILDREN: list[Node] = []  # shared and never changed: a list for each leaf keeps the collector busy


class Flow:
    """A run of text. The visible page is one; each hidden element has its own, so that it is in no other."""

    __slots__ = ("gap", "leaves", "parts", "size", "text")

    def __init__(self) -> None:
        self.text = ""
        self.leaves: list[Node] = []
        self.parts: list[str] = []
        self.size = self.gap = 0


class Node:
    """An element, or a text beside elements.

    ``flow.text[start:end]`` is its text, ``flow.leaves[first:stop]`` the nodes that hold that text, and
    ``document.nodes[index:last]`` itself with its descendants. Nodes with one ``path`` have the same tags
    from the root down.
    """

    __slots__ = (
        "children", "classes", "element", "end", "first", "flags", "flow", "index", "last", "parent", "path",
        "start", "stop", "tag",
    )  # fmt: skip

    tag: str
    element: Element
    parent: Node | None
    children: list[Node]
    classes: tuple[str, ...]
    flags: int
    path: int
    flow: Flow
    start: int
    end: int
    first: int
    stop: int
    index: int
    last: int

    @property
    def text(self) -> str:
        return one_line(self.flow.text[self.start : self.end])

    @property
    def size(self) -> int:
        """The length of its text."""
        return self.end - self.start

    @property
    def has_text(self) -> bool:
        return self.end > self.start

    @property
    def leaves(self) -> list[Node]:
        """The nodes that hold its text, in order."""
        return self.flow.leaves[self.first : self.stop]

    @property
    def leaf_count(self) -> int:
        return self.stop - self.first

    @property
    def is_element(self) -> bool:
        """False for a text, the root, and a node that stands for several."""
        return self.tag[0] != "#"

    @property
    def holder(self) -> Node:
        """The element that a text stands in; any other node itself."""
        return self.parent if self.tag == TEXT and self.parent else self

    @property
    def shown_children(self) -> list[Node]:
        """Those that have a part of its text."""
        return [child for child in self.children if child.end > child.start and child.flow is self.flow]

    def get(self, attribute: str) -> str | None:
        return None if self.tag[0] == "#" else self.element.get(attribute)

    def holds(self, other: Node) -> bool:
        return self.index <= other.index < self.last

    def ancestors(self) -> Iterator[Node]:
        return self.parent.lineage() if self.parent else iter(())

    def lineage(self) -> Iterator[Node]:
        """Itself, and then its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def __repr__(self) -> str:
        return f"<{'.'.join((self.tag, *self.classes[:2]))} {self.text[:40]!r}>"


def new_node(
    tag: str, element: Element, parent: Node | None, flow: Flow, index: int, flags: int, path: int
) -> Node:
    """An empty node at the end of the flow. A function is called in half the time of an ``__init__``."""
    node = Node()
    node.tag = tag
    node.element = element
    node.parent = parent
    node.children = _NO_CHILDREN
    node.classes = ()
    node.flags = flags
    node.path = path
    node.flow = flow
    node.start = node.end = flow.size
    node.first = node.stop = len(flow.leaves)
    node.index = index
    node.last = index + 1
    return node


def one_line(text: str) -> str:
    return text.replace("\n", " ").replace(SEAM, " ")


class Taken:
    """The parts of the page that records already cover."""

    def __init__(self, records: list[Node]) -> None:
        self._records = sorted(records, key=lambda record: record.index)
        self._starts = [record.index for record in self._records]

    def __contains__(self, node: Node) -> bool:
        position = bisect_left(self._starts, node.last)
        return position > 0 and self._records[position - 1].last > node.index


def is_bold(node: Node) -> bool:
    return all(leaf.flags & BOLD for leaf in node.leaves)


def first_class(node: Node) -> str:
    return node.classes[0] if node.classes else ""


def class_kind(node: Node) -> str:
    return f"{node.tag}.{node.classes[0]}" if node.classes else node.tag


def shape_kind(node: Node) -> str:
    """Tells siblings apart where classes do not: by what holds the first text, and a row by its cells."""
    if node.end == node.start:
        return f"{node.tag}/"
    leaf = node.flow.leaves[node.first]
    holder = leaf if leaf is node else leaf.holder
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
    joined = new_node(tag, head.element, head.parent, flow, head.index, head.parent.flags, head.parent.path)
    joined.children = members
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
