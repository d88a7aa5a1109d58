"""Records merged into one template tree. Each slot of it holds one node of each record, or none."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from model_scraper.document import Document
from model_scraper.document.flags import HEADINGS, HIDDEN
from model_scraper.document.labels import LONGEST_LABEL, NAMING_ATTRIBUTES
from model_scraper.document.nodes import COLUMN, TEXT, Node, class_kind
from model_scraper.signature.node_selectors import (
    ANY_TAG,
    ClassPath,
    LinkText,
    Mark,
    NodeSelector,
    Paragraphs,
    TagPath,
    TitleLink,
    is_own_text,
    is_title_link,
    may_hold_value,
    neighbours,
    step_tag,
)
from model_scraper.values.text import COLONS

Slot: TypeAlias = tuple[Node | None, ...]

RECORD = TagPath("")
_TELLING_TAGS = frozenset((*HEADINGS, "time", "del", "ins", "address", "img", "a", "p"))
_TITLE_LINK = TitleLink()
_FIRST_TEXT = f"{TEXT}[1]"
_LEAST_PARAGRAPH = 60
_ALIKE_SIBLINGS = 8  # further ones are the items of a list, unless every record has them
_FIELDS = ("td", "dd", "dt", "tr")


class _Branch:
    """One step down from the record, by tag or by class."""

    __slots__ = ("branches", "nodes", "path")

    def __init__(self, path: str, size: int) -> None:
        self.path = path
        self.nodes: list[Node | None] = [None] * size
        self.branches: dict[tuple[str, int], _Branch] = {}

    def grow(self, step: tuple[str, int]) -> _Branch:
        own = f"{step[0]}[{step[1]}]"
        self.branches[step] = grown = _Branch(f"{self.path} > {own}" if self.path else own, len(self.nodes))
        return grown

    def walk(self) -> Iterator[_Branch]:
        pending = [self]
        while pending:
            branch = pending.pop()
            yield branch
            for (kind, nth), inner in reversed(branch.branches.items()):
                if kind == TEXT and nth == 1 and None in inner.nodes:
                    inner.nodes = _with_own_texts(inner.nodes, branch.nodes)
                if nth <= _ALIKE_SIBLINGS or kind in _FIELDS or None not in inner.nodes:
                    pending.append(inner)


class Template:
    def __init__(self, document: Document, records: list[Node]) -> None:
        self._document, self._records, self._size = document, records, len(records)
        self._by_tag, self._by_class = _Branch("", self._size), _Branch("", self._size)
        self._by_tag.nodes = list(records)
        self._marked: dict[tuple[Any, ...], list[Node | None]] = {}
        self._worded: dict[NodeSelector, list[Node | None]] = {}
        for row, record in enumerate(records):
            self._merge(document, row, record)

    def slots(self) -> dict[Slot, list[NodeSelector]]:
        """Each slot that may hold values, with all the selectors that lead to it."""
        slots: dict[Slot, list[NodeSelector]] = {}
        paths = set()
        for kind, tree in ((TagPath, self._by_tag), (ClassPath, self._by_class)):
            for branch in tree.walk():
                if branch.path not in paths and any(node and may_hold_value(node) for node in branch.nodes):
                    slots.setdefault(tuple(branch.nodes), []).append(kind(branch.path))
                paths.add(branch.path)
                if kind is TagPath and ("p", 2) in branch.branches and _is_prose(branch.branches["p", 2]):
                    joined = Paragraphs(branch.branches["p", 1].path[:-2] + "*]")
                    slots[tuple(joined.find(self._document, record) for record in self._records)] = [joined]
        slots.setdefault(tuple(self._by_tag.nodes), [RECORD])
        for key, nodes in self._marked.items():
            slots.setdefault(tuple(nodes), []).append(Mark(*key))
        for selector, nodes in self._worded.items():
            # Words that stand by one value only are another value, unless they are written as a label.
            is_label = getattr(selector, "text", "").endswith(COLONS) or tuple(nodes) in slots
            if self._size - nodes.count(None) >= min(2, self._size) or is_label:
                slots.setdefault(tuple(nodes), []).append(selector)
        return slots

    def textless_slots(self) -> dict[Slot, list[NodeSelector]]:
        """The further slots that only icons fill. An icon's class is its value, so they go by position."""
        return {
            tuple(branch.nodes): [TagPath(branch.path)]
            for branch in self._by_tag.walk()
            if not any(node and may_hold_value(node) for node in branch.nodes)
        }

    def _merge(self, document: Document, row: int, record: Node) -> None:
        named: list[Node] = []
        worded: list[tuple[NodeSelector, Node]] = []
        pending = [(document.parts(record), self._by_tag, self._by_class)]
        while pending:
            children, by_tag, by_class = pending.pop()
            tags: dict[str, int] = {}
            kinds: dict[str, int] = {}
            for child in children:
                tag, kind = step_tag(child), class_kind(child)
                tags[tag] = nth = tags.get(tag, 0) + 1
                kinds[kind] = kind_nth = kinds.get(kind, 0) + 1
                tagged = by_tag.branches.get((tag, nth)) or by_tag.grow((tag, nth))
                classed = by_class.branches.get((kind, kind_nth)) or by_class.grow((kind, kind_nth))
                tagged.nodes[row] = classed.nodes[row] = child
                if child.children:
                    pending.append((child.children, tagged, classed))
                if tag != TEXT:
                    named.append(child)
            if len(children) > 1:
                worded += neighbours(children)
                last = children[-1]
                if last.end > last.start and tags[tag := step_tag(last)] > 1:
                    (by_tag.branches.get((tag, -1)) or by_tag.grow((tag, -1))).nodes[row] = last
                    # An optional line before a last one that is always there.
                    alike = [child for child in children[-8:] if class_kind(child) == class_kind(last)]
                    if 1 < len(alike) < 4 and tag != "td":
                        step = class_kind(last), -2
                        (by_class.branches.get(step) or by_class.grow(step)).nodes[row] = alike[-2]
        if record.tag != COLUMN:
            self._mark(row, [node for node in named if record.holds(node)], worded)
        for selector, node in sorted(worded, key=lambda pair: pair[1].index):
            nodes = self._worded.get(selector) or self._worded.setdefault(selector, [None] * self._size)
            nodes[row] = nodes[row] or node

    def _mark(self, row: int, nodes: list[Node], worded: list[tuple[NodeSelector, Node]]) -> None:
        marked = self._marked
        for node in sorted(filter(may_hold_value, nodes), key=lambda node: node.index):
            for key in marks_of(node):
                slot = marked.get(key) or marked.setdefault(key, [None] * self._size)
                slot[row] = slot[row] or node
            if node.tag == "a" and node.end > node.start:
                worded += [(LinkText(node.text), node)] * (node.end - node.start <= LONGEST_LABEL)
                worded += [(_TITLE_LINK, node)] * is_title_link(node)


def _is_prose(branch: _Branch) -> bool:
    return any(node and node.size > _LEAST_PARAGRAPH for node in branch.nodes)


def marks_of(node: Node) -> Iterator[tuple[str, str, str, bool]]:
    """The fields of each ``Mark`` that finds this node."""
    tag, classes, hidden = node.tag, node.classes, bool(node.flags & HIDDEN)
    if tag in _TELLING_TAGS:
        yield tag, "", "", hidden
    for name in classes if len(classes) < 5 else (*classes[:3], classes[-1]):
        yield tag, "class", name, hidden
    if classes and tag in HEADINGS:  # a lead story has a greater heading of the same class
        yield ANY_TAG, "class", classes[0], hidden
    for attribute in node.element.keys():  # noqa: SIM118 - an element iterates over its children
        if attribute in NAMING_ATTRIBUTES:
            yield tag, str(attribute), node.element.get(attribute, ""), hidden


def _with_own_texts(texts: list[Node | None], holders: list[Node | None]) -> list[Node | None]:
    """Where some records have a badge or a note beside the text, the others' element is the text."""
    return [
        text or (node if node and is_own_text(node) else None)
        for text, node in zip(texts, holders, strict=True)
    ]


def families(slots: dict[Slot, list[NodeSelector]]) -> list[NodeSelector]:
    """Selectors that may find several nodes of a record, for attributes that are lists."""
    found: dict[NodeSelector, None] = {}
    for nodes, selectors in slots.items():
        if any(node and node.tag == TEXT for node in nodes):
            continue
        for selector in selectors:
            if isinstance(selector, Mark):
                found[selector] = None
            elif isinstance(selector, TagPath | ClassPath) and not isinstance(selector, Paragraphs):
                found |= dict.fromkeys(_opened(type(selector), selector.path.split(" > ")))
    return list(found)


def _opened(kind: Callable[[str], NodeSelector], steps: list[str]) -> Iterator[NodeSelector]:
    """The path with one of its last steps taking every sibling, where there is a second one."""
    for depth in range(max(0, len(steps) - 4), len(steps)):
        if steps[depth].endswith("[2]"):
            yield kind(" > ".join((*steps[:depth], steps[depth][:-2] + "*]", *steps[depth + 1 :])))
