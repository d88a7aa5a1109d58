"""Ways to name a node of a record, so that one name across the records makes a column."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, ClassVar

from lxml import etree

from model_scraper.document import Document
from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.flags import HEADING, HIDDEN
from model_scraper.document.labels import LONGEST_LABEL, textless_name
from model_scraper.document.nodes import RUN, TEXT, Node, class_kind, join
from model_scraper.document.tables import other_half
from model_scraper.signature.operations import Operation
from model_scraper.signature.sources import read_source

ANY_TAG = "*"
MOST_CHILDREN = 60
_TEXTLESS_VALUES = frozenset(
    ("a", "img", "meta", "time", "link", "data", "input", "source", "meter", "audio", "video")
)


@dataclass(frozen=True)
class NodeSelector(Operation):
    known: ClassVar[dict[str, type[Any]]] = {}

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        """The nodes that it names, in document order."""
        raise NotImplementedError

    def find(self, document: Document, record: Node) -> Node | None:
        return next(self.find_all(document, record), None)

    def column(self, document: Document, records: list[Node], source: str, every: bool) -> list[list[Cell]]:
        """For each record, what its first node holds in ``source``, or what every node does."""
        if every:
            found = (self.find_all(document, record) for record in records)
            return [[cell for node in nodes if (cell := read_source(node, source))] for nodes in found]
        firsts = [self.find(document, record) for record in records]
        return [[cell] if node and (cell := read_source(node, source)) else [] for node in firsts]

    @property
    def reach(self) -> int | None:
        """How many levels above the record it may look; None is anywhere on the page."""
        return 0


@dataclass(frozen=True)
class TagPath(NodeSelector):
    """By position, as ``div[2] > span[1]``. An empty path is the record itself."""

    stored_as = "path"
    path: str

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        return iter(_follow(document.parts(record), self.path, step_tag) if self.path else [record])

    def describe(self) -> str:
        return self.path or "the record"

    def check(self) -> None:
        steps_of(self.path)

    @property
    def by_position(self) -> bool:
        return bool(self.path)


@dataclass(frozen=True)
class ClassPath(NodeSelector):
    """By position among the children of one class, as ``div.meta[1] > a[*]``; * is all of them."""

    stored_as = "classes"
    path: str

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        return iter(_follow(document.parts(record), self.path, class_kind) if self.path else [record])

    def describe(self) -> str:
        return self.path or "the record"

    def check(self) -> None:
        steps_of(self.path)

    @property
    def by_position(self) -> bool:
        steps = steps_of(self.path)
        is_named = any("." in kind and not kind[-1].isdigit() for kind, _ in steps[-1:])
        return not is_named or any(nth not in (0, 1) for _, nth in steps)


@dataclass(frozen=True)
class Paragraphs(TagPath):
    """The siblings that a path such as ``div[1] > p[*]`` finds, and all between them, as one text."""

    stored_as = "paragraphs"

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        found = list(super().find_all(document, record))
        if len(found) > 1 and (parent := found[0].parent):
            found = [join(RUN, [n for n in parent.children if found[0].index <= n.index <= found[-1].index])]
        return iter(found)

    def describe(self) -> str:
        return f"{self.path}, as one text"


@dataclass(frozen=True)
class _Descendant(NodeSelector):
    def first_of(self, nodes: Iterable[Node]) -> Node | None:
        """The first of these nodes that it names."""
        raise NotImplementedError

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        return iter(partial(self.first_of, iter(document.descendants(record))), None)

    def find(self, document: Document, record: Node) -> Node | None:
        return self.first_of(document.descendants(record))


@dataclass(frozen=True)
class Mark(_Descendant):
    """A descendant of that tag, with that class or attribute value if one is named."""

    stored_as = "mark"
    tag: str
    attribute: str
    value: str
    hidden: bool = False

    def first_of(self, nodes: Iterable[Node]) -> Node | None:
        tag, attribute, value, hidden = self.tag, self.attribute, self.value, HIDDEN * self.hidden
        for node in nodes:
            if (node.tag != tag and tag != ANY_TAG) or node.flags & HIDDEN != hidden:
                continue
            is_marked = not attribute or (
                value in node.classes if attribute == "class" else node.get(attribute) == value
            )
            if is_marked and (node.end > node.start or may_hold_value(node)):
                return node
        return None

    def describe(self) -> str:
        mark = {"": "", "class": f".{self.value}"}.get(self.attribute, f'[{self.attribute}="{self.value}"]')
        return "a hidden " * self.hidden + self.tag + mark

    def stored(self) -> list[Any]:
        return ["hidden mark" if self.hidden else "mark", self.tag, self.attribute, self.value]

    @property
    def by_position(self) -> bool:
        return self.value[-1:].isdigit() if self.attribute else self.tag in ("a", "p", "time")


@dataclass(frozen=True)
class _Neighbour(NodeSelector):
    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        families = [document.parts(record), *(node.children for node in document.descendants(record))]
        size = len(getattr(self, "text", ""))  # an icon has none
        families = [one for one in families if len(one) > 1 and any(n.end - n.start == size for n in one)]
        found = [node for family in families for at, node in neighbours(family) if at == self]
        return iter(sorted(found, key=lambda node: node.index))


@dataclass(frozen=True)
class After(_Neighbour):
    stored_as = "after"
    text: str

    def describe(self) -> str:
        return f'what follows "{self.text}"'


@dataclass(frozen=True)
class Before(_Neighbour):
    stored_as = "before"
    text: str

    def describe(self) -> str:
        return f'what precedes "{self.text}"'


@dataclass(frozen=True)
class Icon(_Neighbour):
    stored_as = "icon"
    name: str

    def describe(self) -> str:
        return f'the text beside the icon "{self.name}"'


@dataclass(frozen=True)
class LinkText(_Descendant):
    stored_as = "link"
    text: str

    def first_of(self, nodes: Iterable[Node]) -> Node | None:
        return next((node for node in nodes if node.tag == "a" and node.text == self.text), None)

    def describe(self) -> str:
        return f'the link "{self.text}"'


@dataclass(frozen=True)
class TitleLink(_Descendant):
    stored_as = "title link"

    def first_of(self, nodes: Iterable[Node]) -> Node | None:
        for node in nodes:
            if node.tag == "a" and is_title_link(node):
                return node
        return None

    def describe(self) -> str:
        return "the link in or around a heading"


@dataclass(frozen=True)
class Heading(NodeSelector):
    """A path in the nearest earlier sibling of that kind, so many levels above the record."""

    stored_as = "heading"
    levels: int
    kind: str
    path: str

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        lineage = [*record.lineage()]
        heading = self.levels < len(lineage) and earlier_sibling(document, lineage[self.levels], self.kind)
        if not heading:
            return iter(())
        return iter(_follow(heading.children, self.path, step_tag) if self.path else [heading])

    def describe(self) -> str:
        return f"{self.path} in " * bool(self.path) + f"the {self.kind.partition(' ')[0]} above the record"

    def check(self) -> None:
        steps_of(self.path)
        if self.levels < 0:
            raise ValueError("a heading lies above its record")

    @property
    def reach(self) -> int:
        return self.levels + 1


@dataclass(frozen=True)
class OtherHalf(NodeSelector):
    """A path in the rest of the row, where frozen columns part a table in two."""

    stored_as = "other half"
    path: str

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        part = other_half(document, record)
        return TagPath(self.path).find_all(document, part) if part else iter(())

    def describe(self) -> str:
        return f"{self.path} in the same row of the table beside it"

    def check(self) -> None:
        steps_of(self.path)

    @property
    def by_position(self) -> bool:
        return True

    @property
    def reach(self) -> None:
        return None


@dataclass(frozen=True)
class Pinned(NodeSelector):
    """The user's own XPath, from the record. It may give texts as well as elements."""

    stored_as = "pin"
    xpath: str

    def find_all(self, document: Document, record: Node) -> Iterator[Node]:
        return (node for _, item in self._items(record) if (node := document.node_of.get(item)))

    def column(self, document: Document, records: list[Node], source: str, every: bool) -> list[list[Cell]]:
        return [self._cells(document, record, source)[: None if every else 1] for record in records]

    def _cells(self, document: Document, record: Node, source: str) -> list[Cell]:
        cells = [
            _within(document, document.node_of.get(item), source)
            if isinstance(item, etree._Element)
            else attribute_cell(root, "pin", str(item))
            for root, item in self._items(record)
        ]
        return [cell for cell in cells if cell]

    def _items(self, record: Node) -> Iterator[tuple[Node, Any]]:
        for root in [record] if record.is_element else [n for n in record.children if n.is_element]:
            found = root.element.xpath(self.xpath)
            yield from ((root, item) for item in (found if isinstance(found, list) else [found]))

    def describe(self) -> str:
        return self.xpath

    def check(self) -> None:
        etree.Element("p").xpath(self.xpath)

    @property
    def reach(self) -> None:
        return None


def _within(document: Document, node: Node | None, source: str) -> Cell | None:
    """A pinned element's text, or the link or picture in it."""
    if node is None:
        return None
    if source:
        return next(filter(None, (read_source(n, source) for n in (node, *document.descendants(node)))), None)
    return cell_of(node) or attribute_cell(node, "content", node.get("content"))


def neighbours(children: list[Node]) -> Iterator[tuple[NodeSelector, Node]]:
    """Each child that a text or an icon beside it names, with that selector."""
    previous: Node | None = None
    label = icon = ""
    for child in children[:MOST_CHILDREN]:
        if not child.has_text:
            icon = textless_name(child) or icon
            label = "" if child.tag in ("dd", "td") else label  # the label's own value is empty
            continue
        text = _label_text(child)
        if label:
            yield After(label), child
        if text and previous is not None:
            yield Before(text), previous
        if icon:
            yield Icon(icon), child
        previous, label, icon = child, text, ""


def _label_text(node: Node) -> str:
    if node.size > LONGEST_LABEL:
        return ""
    text = node.text
    return text if any(map(str.isalpha, text)) and not text.lstrip("+(")[:1].isdigit() else ""


def step_tag(node: Node) -> str:
    return "td" if node.tag == "th" else node.tag


def may_hold_value(node: Node) -> bool:
    return node.has_text or node.tag in _TEXTLESS_VALUES or len(node.element.keys()) > (node.tag != "div")


def is_title_link(node: Node) -> bool:
    if node.tag != "a" or node.end == node.start:
        return False
    return bool(node.flags & HEADING) or any(leaf.flags & HEADING for leaf in node.leaves)


def is_own_text(node: Node) -> bool:
    """Whether the element holds nothing but text. It then has no node for that, and stands for it."""
    return not node.children and node.has_text and node.tag != TEXT


def earlier_sibling(document: Document, node: Node, kind: str) -> Node | None:
    alike = document.children_by_kind(node.parent).get(kind, []) if node.parent else []
    position = bisect_left(alike, node.index, key=lambda sibling: sibling.index)
    return alike[position - 1] if position else None


@lru_cache(maxsize=4096)
def steps_of(path: str) -> tuple[tuple[str, int], ...]:
    """Each step's tag (with its class), and its place from 1; -1 is the last and 0 is all."""
    parts = (step.rpartition("[") for step in path.split(" > ") if step)
    return tuple((kind, 0 if nth == "*]" else int(nth[:-1])) for kind, _, nth in parts)


def _follow(children: list[Node], path: str, kind_of: Callable[[Node], str]) -> list[Node]:
    found: list[Node] = []
    families = [children]
    for kind, nth in steps_of(path):
        found = [node for node in found if is_own_text(node)] if (kind, nth) == (TEXT, 1) else []
        for family in families:
            alike = [node for node in family if kind_of(node) == kind]
            found += alike if nth == 0 else alike[nth : nth + 1 or None] if nth < 0 else alike[nth - 1 : nth]
        families = [node.children for node in found]
    return found
