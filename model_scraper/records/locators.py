"""Ways to name a node of a record, so that one name across the records makes a column.

A locator is a tuple that begins with its kind:

    ("path", "div[2] > span[1]")        by position; an empty path is the record itself
    ("classes", "div.meta[1] > a[*]")   by position among the children of one class; * is all of them
    ("mark", "span", "class", "price")  the first descendant of that tag with that class or attribute value
    ("after", "Price:")                 the node that follows that text
    ("before", "reviews")               the node that precedes that text
    ("icon", "icon-pin")                the text beside that icon
    ("link", "PDF")                     the link with that text
    ("title link",)                     the link in or around a heading
    ("heading", 2, kind, path)          in the nearest earlier sibling of that kind, two levels up
    ("pin", xpath)                      the user's own selector
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from model_scraper.document import Document
from model_scraper.document.flags import HEADING, HEADINGS, HIDDEN
from model_scraper.document.labels import LONGEST_LABEL, NAMING_ATTRIBUTES, icon_of
from model_scraper.document.nodes import COLUMN, TEXT, Node, class_kind

Locator: TypeAlias = tuple[Any, ...]

BY_WORDS = ("after", "before", "icon", "link")
ANY_TAG = "*"
_TELLING_TAGS = frozenset((*HEADINGS, "time", "del", "ins", "address", "img", "a", "p"))
_TEXTLESS_VALUES = frozenset(
    ("a", "img", "meta", "time", "link", "data", "input", "source", "meter", "audio", "video")
)
_MOST_CHILDREN = 60
_MOST_NODES = 600


def name_nodes(document: Document, record: Node) -> Iterator[tuple[Locator, Node]]:
    """Every locator of every node that may hold a value, in document order."""
    yield ("path", ""), record
    pending = [(record, "", "")]
    budget = _MOST_NODES
    named: list[tuple[int, Locator, Node]] = []
    while pending and budget > 0:
        parent, path, classes = pending.pop(0)
        children = document.parts(record) if parent is record else parent.children
        counts: dict[str, int] = {}
        class_counts: dict[str, int] = {}
        for child in children[: _MOST_CHILDREN if parent is not record else None]:
            tag, kind = _step_tag(child), class_kind(child)
            counts[tag] = nth = counts.get(tag, 0) + 1
            class_counts[kind] = class_nth = class_counts.get(kind, 0) + 1
            own_path, own_classes = f"{path}{tag}[{nth}]", f"{classes}{kind}[{class_nth}]"
            if child.children:
                pending.append((child, own_path + " > ", own_classes + " > "))
            if not _may_hold_value(child):
                continue
            budget -= 1
            yield ("path", own_path), child
            if own_classes != own_path:
                yield ("classes", own_classes), child
            if record.holds(child) and record.tag != COLUMN:
                named += [(child.index, mark, child) for mark in marks_of(child)]
        if len(children) > 1:
            named += [(node.index, locator, node) for locator, node in _neighbours(children)]
            if (last := children[-1]).end > last.start and counts.get(_step_tag(last), 0) > 1:
                yield ("path", f"{path}{_step_tag(last)}[-1]"), last
    named.sort(key=lambda entry: entry[0])
    for _, locator, node in named:
        yield locator, node


def name_groups(document: Document, record: Node) -> set[Locator]:
    """Locators that may find several nodes, for attributes that are lists."""
    found: set[Locator] = set()
    for locator, node in name_nodes(document, record):
        if locator[0] == "mark":
            found.add(locator)
        elif locator[0] in ("path", "classes") and locator[1] and node.tag != TEXT:
            steps = locator[1].split(" > ")
            for depth in range(max(0, len(steps) - 3), len(steps)):
                opened = steps[depth].rpartition("[")[0] + "[*]"
                found.add((locator[0], " > ".join((*steps[:depth], opened, *steps[depth + 1 :]))))
    return found


def marks_of(node: Node) -> Iterator[Locator]:
    tag = node.tag
    if tag == TEXT:
        return
    kind = "hidden mark" if node.flags & HIDDEN else "mark"
    if tag in _TELLING_TAGS:
        yield kind, tag, "", ""
    classes = node.classes
    for name in classes if len(classes) < 5 else (*classes[:3], classes[-1]):
        yield kind, tag, "class", name
    if classes and tag in HEADINGS:  # a lead story has a greater heading of the same class
        yield kind, ANY_TAG, "class", classes[0]
    for attribute, value in node.element.items():
        if attribute in NAMING_ATTRIBUTES:
            yield kind, tag, str(attribute), str(value)
    if tag == "a" and 0 < node.end - node.start <= LONGEST_LABEL:
        yield "link", node.text
    if _is_title_link(node):
        yield ("title link",)


def _is_title_link(node: Node) -> bool:
    if node.tag != "a" or node.end == node.start:
        return False
    return any(leaf.flags & HEADING for leaf in node.flow.leaves[node.first : node.stop])


def _neighbours(children: list[Node]) -> Iterator[tuple[Locator, Node]]:
    previous: Node | None = None
    label = icon = ""
    for child in children[:_MOST_CHILDREN]:
        if child.end == child.start:
            icon = icon_of(child) or icon
            label = "" if child.tag in ("dd", "td") else label  # the label's own value is empty
            continue
        text = _label_text(child)
        if label:
            yield ("after", label), child
        if text and previous is not None:
            yield ("before", text), previous
        if icon:
            yield ("icon", icon), child
        previous, label, icon = child, text, ""


def _label_text(node: Node) -> str:
    if node.end - node.start > LONGEST_LABEL:
        return ""
    text = node.text
    return text if any(map(str.isalpha, text)) and not text.lstrip("+(")[:1].isdigit() else ""


def _step_tag(node: Node) -> str:
    return "td" if node.tag == "th" else node.tag


def _may_hold_value(node: Node) -> bool:
    return (
        node.end > node.start
        or node.tag in _TEXTLESS_VALUES
        or len(node.element.keys()) > (node.tag != "div")
    )


def find(document: Document, record: Node, locator: Locator) -> Node | None:
    return next(find_all(document, record, locator), None)


def find_all(document: Document, record: Node, locator: Locator) -> Iterator[Node]:
    return FINDERS[locator[0]](document, record, locator)


@lru_cache(maxsize=4096)
def steps_of(path: str) -> tuple[tuple[str, int], ...]:
    """Each step's tag (with its class), and its place from 1; -1 is the last and 0 is all."""
    parts = (step.rpartition("[") for step in path.split(" > ") if step)
    return tuple((kind, 0 if nth == "*]" else int(nth[:-1])) for kind, _, nth in parts)


def is_own_text(node: Node) -> bool:
    """An element with nothing but text has no node for it, and so stands for its own first text."""
    return not node.children and node.end > node.start and node.tag != TEXT


def _follow(children: list[Node], path: str, kind_of: Callable[[Node], str]) -> list[Node]:
    found: list[Node] = []
    families = [children]
    for kind, nth in steps_of(path):
        found = [node for node in found if is_own_text(node)] if (kind, nth) == (TEXT, 1) else []
        for family in families:
            alike = [node for node in family if kind_of(node) == kind]
            found += alike if nth == 0 else alike[-1:] if nth < 0 else alike[nth - 1 : nth]
        families = [node.children for node in found]
    return found


def _by_path(document: Document, record: Node, locator: Locator) -> Iterator[Node]:
    kind_of = _step_tag if locator[0] == "path" else class_kind
    return iter(_follow(document.parts(record), locator[1], kind_of) if locator[1] else [record])


def _by_mark(document: Document, record: Node, locator: Locator) -> Iterator[Node]:
    kind, tag, attribute, value = locator
    hidden = HIDDEN if kind == "hidden mark" else 0
    for node in document.descendants(record):
        if tag not in (node.tag, ANY_TAG) or node.flags & HIDDEN != hidden or not _may_hold_value(node):
            continue
        if not attribute or (value in node.classes if attribute == "class" else node.get(attribute) == value):
            yield node


def _by_link_text(document: Document, record: Node, locator: Locator) -> Iterator[Node]:
    return (node for node in document.descendants(record) if node.tag == "a" and node.text == locator[1])


def _by_neighbour(document: Document, record: Node, locator: Locator) -> Iterator[Node]:
    families = [document.parts(record), *(node.children for node in document.descendants(record))]
    found = [
        node for family in families if len(family) > 1 for at, node in _neighbours(family) if at == locator
    ]
    return iter(sorted(found, key=lambda node: node.index))


def _by_heading(document: Document, record: Node, locator: Locator) -> Iterator[Node]:
    _, levels, kind, path = locator
    node: Node | None = record
    for _ in range(levels):
        node = node and node.parent
    heading = node and earlier_sibling(document, node, kind)
    if heading is None:
        return iter(())
    return iter(_follow(heading.children, path, _step_tag) if path else [heading])


def earlier_sibling(document: Document, node: Node, kind: str) -> Node | None:
    alike = document.children_by_kind(node.parent).get(kind, []) if node.parent else []
    position = bisect_left(alike, node.index, key=lambda sibling: sibling.index)
    return alike[position - 1] if position else None


FINDERS: dict[str, Callable[[Document, Node, Locator], Iterator[Node]]] = {
    "path": _by_path,
    "classes": _by_path,
    "mark": _by_mark,
    "hidden mark": _by_mark,
    "link": _by_link_text,
    "title link": lambda document, record, _: filter(_is_title_link, document.descendants(record)),
    "after": _by_neighbour,
    "before": _by_neighbour,
    "icon": _by_neighbour,
    "heading": _by_heading,
}
